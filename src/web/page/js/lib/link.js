// The socket to the server, which greets it and comes back by itself after a break.

/** @import { Message, Request } from "../protocol.js" */

import { VERSION } from "../protocol.js";
import { adopt, token } from "./identity.js";
import { remember, settings } from "./settings.js";
import { t } from "./words.js";

const RETRY_MS = [250, 500, 1000, 2000, 4000];
/** A socket that is silent this long is pinged, and given up after as long again. */
const QUIET_MS = 6000;

/** @typedef {"up" | "down" | "replaced"} State */

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #greeted = false;
  #failures = 0;
  #timer = 0;
  /** @type {((accepted: boolean) => void) | undefined} */
  #renaming;
  #receive;
  #report;

  /**
   * @param {(message: Message) => void} receive
   * @param {(state: State) => void} report
   */
  constructor(receive, report) {
    this.#receive = receive;
    this.#report = report;
  }

  connect() {
    this.#close();
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    const nickname = settings.nickname || t("Player", "Giocatore");
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: VERSION, nickname, token }));
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    this.#watch();
  }

  /**
   * @param {Request} request
   * @returns {boolean} Whether it went out.
   */
  send(request) {
    if (this.#greeted) this.#socket?.send(JSON.stringify(request));
    return this.#greeted;
  }

  /**
   * Takes a nickname, and remembers it if the server accepts it.
   * @param {string} nickname
   * @returns {Promise<boolean>}
   */
  rename(nickname) {
    return new Promise((resolve) => {
      if (this.#renaming || !this.send({ type: "rename", nickname })) resolve(false);
      else this.#renaming = resolve;
    });
  }

  /** @param {Message} message */
  #hear(message) {
    this.#watch();
    const refusal = message.type === "error" ? message.code : "";
    if (message.type === "welcome" && this.#greeted) {
      remember({ nickname: message.nickname });
      this.#renamed(true);
    } else if (message.type === "welcome") {
      [this.#greeted, this.#failures] = [true, 0];
      adopt(message.token);
      this.#report("up");
      this.#receive(message);
    } else if (refusal === "replaced") {
      this.#close();
      this.#report("replaced");
    } else if (!this.#greeted && (refusal === "bad_token" || refusal === "bad_nickname")) {
      if (refusal === "bad_token") adopt(undefined);
      else remember({ nickname: "" });
      this.#retry();
    } else if (refusal !== "shutting_down") {
      if (refusal) this.#renamed(false);
      this.#receive(message);
    }
  }

  /** @param {boolean} accepted */
  #renamed(accepted) {
    this.#renaming?.(accepted);
    this.#renaming = undefined;
  }

  /** A phone that changes network leaves a socket that looks open for minutes. */
  #watch() {
    this.#after(QUIET_MS, () => {
      this.send({ type: "ping" });
      this.#after(QUIET_MS, () => this.#retry());
    });
  }

  #retry() {
    this.#close();
    this.#report("down");
    this.#after(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)], () => this.connect());
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#greeted = false;
    this.#renamed(false);
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
