// The tab's title, and calling back a player who has looked away.

import { settings } from "./settings.js";
import { sound } from "./sound.js";

let [title, news] = ["", ""];
/** @type {Notification | undefined} */
let notification;

/** @param {string} text */
export function setTitle(text) {
  title = text;
  document.title = news ? `● ${news} · ${title}` : title;
}

/** @param {string} text What the player is wanted for. It is not told to one who is looking. */
export function callBack(text) {
  if (news || (!document.hidden && document.hasFocus())) return;
  news = text;
  setTitle(title);
  sound("call");
  if (!settings.notify || !canNotify() || Notification.permission !== "granted") return;
  try {
    notification = new Notification("mazzo", { body: text, icon: "icon.svg" });
    notification.onclick = () => focus();
  } catch {
    // Phones let only a service worker notify. The title and the sound remain.
  }
}

export function canNotify() {
  return isSecureContext && "Notification" in window;
}

/** Waits until the page is in sight. */
export async function inSight() {
  while (document.hidden) await new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));
}

for (const type of ["visibilitychange", "focus"]) {
  addEventListener(type, () => {
    if (document.hidden) return;
    news = "";
    notification?.close();
    setTitle(title);
  });
}
