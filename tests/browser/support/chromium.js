// The system's Chromium, and a watch for what no page may ever do.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const PHONE = { width: 360, height: 640 };
export const DESKTOP = { width: 1280, height: 800 };

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  // The shell needs a fifth less processor time than the whole browser.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM || paths.find((path) => existsSync(path));
  if (!path) throw new Error("no chromium on PATH: install it, or set CHROMIUM to its path");
  return path;
}

export function launch() {
  // Left on, these features start two idle renderers for each profile.
  const idle = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess";
  const args = ["--disable-gpu", "--disable-software-rasterizer", "--disable-quic", `--disable-features=${idle}`];
  return chromium.launch({ executablePath: findChromium(), args });
}

/** Returns a list that grows with each console error, exception, CSP violation and request outside `url`. */
export async function watchFaults(context, url) {
  const faults = [];
  const checkAddress = (address) => {
    if (!address.replace(/^ws/, "http").startsWith(url)) faults.push(`request outside ${url}: ${address}`);
  };
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(`console: ${message.text()} (${message.location().url})`);
  });
  context.on("weberror", (error) => faults.push(`exception: ${error.error().stack}`));
  context.on("request", (request) => checkAddress(request.url()));
  context.on("page", (page) => page.on("websocket", (socket) => checkAddress(socket.url())));
  await context.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => console.error(`CSP violation: ${event.violatedDirective}`));
  });
  return faults;
}
