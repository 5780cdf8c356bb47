// The tab's title, and calling back a player who has looked away.

import { settings } from "./settings.js";
import { sound } from "./sound.js";

let [title, news] = ["", ""];

/** @param {string} text */
export function setTitle(text) {
  title = text;
  document.title = news ? `● ${news} · ${title}` : title;
}

/** @param {string} text What the player is wanted for now, if anything. It is not told to one who is looking. */
export function callBack(text) {
  const wanted = document.hidden || !document.hasFocus() ? text : "";
  if (wanted === news) return;
  news = wanted;
  setTitle(title);
  if (news) sound("call");
  if (settings.notify && canNotify() && Notification.permission === "granted") notify(news);
}

/** Phones let only a service worker notify, and only a secure page has one. */
export function canNotify() {
  return isSecureContext && "serviceWorker" in navigator && window.Notification && Notification.permission !== "denied";
}

/** @param {string} body Nothing takes the last notification back. */
async function notify(body) {
  try {
    await navigator.serviceWorker.register("worker.js");
    const worker = await navigator.serviceWorker.ready;
    for (const shown of await worker.getNotifications()) shown.close();
    if (body && body === news) await worker.showNotification("mazzo", { body, icon: "icon-192.png" });
  } catch {
    // The title and the sound remain.
  }
}

/** Waits until the page is in sight. */
export async function inSight() {
  while (document.hidden) await new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));
}

for (const type of ["visibilitychange", "focus"]) {
  addEventListener(type, () => {
    if (!document.hidden) callBack("");
  });
}
