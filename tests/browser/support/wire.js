// What passes over a tab's sockets: the truth against which the page is checked.

import { keepSample } from "./samples.js";

const wires = new WeakMap();

export function tapWire(page) {
  const messages = [];
  wires.set(page, messages);
  page.on("websocket", (socket) => {
    for (const way of ["framesent", "framereceived"])
      socket.on(way, ({ payload }) => messages.push(JSON.parse(payload)));
    socket.on("framereceived", ({ payload }) => keepSample("Message", JSON.parse(payload)));
  });
  page.on("response", async (response) => {
    const type = { verdict: "Verdict", review: "Round" }[new URL(response.url()).pathname.split("/").at(-1)];
    // The page may close before the body is read.
    const body = type && response.ok() && (await response.json().catch(() => undefined));
    if (body) keepSample(type, body);
  });
}

/** The messages of one type so far, sent or received. */
export function messages(page, type) {
  return wires.get(page).filter((message) => message.type === type);
}

export function lastScene(page) {
  return wires.get(page).findLast((message) => message.scene).scene;
}

export function movesSent(page) {
  return messages(page, "move").map(({ move }) => move);
}
