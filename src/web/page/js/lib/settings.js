// What the page remembers of a visitor's choices.

import { load, save } from "./storage.js";

export const settings = {
  nickname: "",
  guest: "",
  lang: navigator.language.startsWith("it") ? "it" : "en",
  index: true,
  pace: "normal",
  game: "",
  match: false,
  limit: 50,
  freeDiscard: false,
  private: false,
  noClock: false,
  sound: true,
  notify: false,
  score: true,
};

for (const [name, usual] of Object.entries(settings)) {
  const stored = load("localStorage", "settings")[name];
  if (typeof stored === typeof usual) Object.assign(settings, { [name]: stored });
}

if (settings.lang !== "it") settings.lang = "en";

/** @param {Partial<typeof settings>} changes */
export function remember(changes) {
  Object.assign(settings, changes);
  save("localStorage", "settings", { ...load("localStorage", "settings"), ...changes });
}
