// The socket to the server, which greets it and comes back by itself after a break.

/** @import { Message, Request } from "../protocol.js" */

import { VERSION } from "../protocol.js";
import { exchangeToken, isServerUp } from "./api.js";
import { adopt, credentials, isGuest, keepKey, keepName } from "./identity.js";
import { settings } from "./settings.js";
import { setPublicAddress } from "./share.js";
import { usualName } from "./words.js";

const RETRY_MS = [250, 500, 1000, 2000, 4000];
/** A socket that is silent this long is pinged, and given up after as long again. */
const QUIET_MS = 6000;

/** @typedef {"up" | "down" | "elsewhere"} State */

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #greeted = false;
  /** Whether to take the player from another tab. After a reload, that can only be this tab's past self. */
  #insists = performance.getEntriesByType("navigation").some((entry) => "type" in entry && entry.type === "reload");
  #failures = 0;
  #hasCookie = false;
  /** The version of the page's files at the first greeting. */
  #version = "";
  #timer = 0;
  #probe = new AbortController();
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
    document.addEventListener("visibilitychange", () => this.send({ type: "attend", looking: !document.hidden }));
  }

  /** Goes on here, though the player is in another tab. */
  insist() {
    [this.#insists, this.#hasCookie] = [true, false];
    this.connect();
  }

  connect() {
    this.#close();
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => {
      const hello = { type: "hello", protocol: VERSION, nickname: settings.nickname || usualName("host") };
      const wishes = { insist: this.#insists, hidden: document.hidden, with_words: true };
      socket.send(JSON.stringify({ ...hello, ...credentials(), ...wishes }));
    };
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
   * @param {string} nickname Nothing is the usual name, in the present language.
   * @returns {Promise<boolean>}
   */
  async rename(nickname) {
    if (this.#renaming || !this.send({ type: "rename", nickname: nickname || usualName("host") })) return false;
    const accepted = await new Promise((resolve) => {
      this.#renaming = resolve;
    });
    if (accepted) keepName(nickname);
    return accepted;
  }

  /** @param {Message} message */
  #hear(message) {
    this.#watch();
    const refusal = message.type === "error" ? message.code : "";
    if (message.type === "welcome" && this.#greeted) {
      this.#renamed(true);
    } else if (message.type === "welcome") {
      [this.#greeted, this.#insists, this.#failures] = [true, false, 0];
      adopt(message.token);
      if (message.owner) keepKey();
      if (!isGuest && !this.#hasCookie) exchangeToken(message.token);
      this.#hasCookie = true;
      this.#version ||= message.page;
      if (this.#version !== message.page) return location.reload();
      setPublicAddress(message.address);
      this.#report("up");
      this.send({ type: "attend", looking: !document.hidden });
      this.#receive(message);
    } else if (refusal === "replaced" || refusal === "in_use") {
      this.#close();
      this.#report("elsewhere");
    } else if (!this.#greeted) {
      if (refusal === "bad_token") adopt(undefined);
      if (refusal === "bad_nickname") keepName("");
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
    this.#after(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)], () => this.#reconnect());
  }

  /** Firefox holds a socket back for up to a minute after others have failed, so none is opened in vain. */
  async #reconnect() {
    this.#probe = new AbortController();
    const { signal } = this.#probe;
    this.#after(QUIET_MS, () => this.#retry());
    const isUp = await isServerUp(signal);
    if (signal.aborted) return;
    if (isUp) this.connect();
    else this.#retry();
  }

  #close() {
    clearTimeout(this.#timer);
    this.#probe.abort();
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
