// What a link asks before play: whether to take a seat, try a challenge or join another device's player.

/** @import { Screen } from "./app.js" */
/** @import { Link } from "./lib/link.js" */
/** @import { Invitation, Request } from "./protocol.js" */

import { isGame, noSuchGame } from "./games.js";
import { address, setAddress } from "./lib/address.js";
import { insist } from "./lib/api.js";
import { takeIn } from "./lib/identity.js";
import { toast } from "./lib/overlay.js";
import { settings } from "./lib/settings.js";
import { playerIn } from "./lib/share.js";
import { explain, parting, t } from "./lib/words.js";
import { NICKNAME_LENGTH } from "./protocol.js";
import { challengedScreen, codeIn, InvitedScreen } from "./screens/invited.js";
import { arrivalScreen, loadingScreen } from "./screens/pauses.js";

/**
 * @typedef {object} Doors
 * @property {(nickname: string, request: Request) => void} enter Sends a request under a nickname.
 * @property {(why: () => string) => void} tell Says on Home why a question has gone.
 * @property {() => void} changed
 */

/** How often an open invitation asks what has become of its table. */
const INSPECT_MS = 3000;

/** Takes any invitation or challenge out of the address. */
export function forgetInvitation() {
  setAddress({ table: "", challenge: "", from: "" });
}

export class Questions {
  /** @type {Screen | undefined} The one that is being asked. */
  screen;
  #link;
  #doors;

  /**
   * @param {Link} link
   * @param {Doors} doors
   */
  constructor(link, doors) {
    this.#link = link;
    this.#doors = doors;
    setInterval(() => this.screen instanceof InvitedScreen && this.#inspect(), INSPECT_MS);
  }

  /** @param {Screen} screen */
  ask(screen) {
    this.screen = screen;
    this.#doors.changed();
  }

  /** Asks about the table or the challenge in the address, if there is one. */
  raise() {
    if (address("table")) this.#inspect();
    else if (address("challenge")) this.#challenge();
  }

  /** @param {string} link One that was pasted. Tells whether it is a challenge or a device's link. */
  follow(link) {
    const [player, keys] = [playerIn(link), new URLSearchParams(link.trim().split("?")[1])];
    if (player) {
      this.offerLink(player, () => this.#decline());
    } else if (keys.get("challenge")) {
      setAddress({ challenge: keys.get("challenge") ?? "", from: keys.get("from") ?? "" });
      this.#challenge();
    }
    return Boolean(player ?? keys.get("challenge"));
  }

  /**
   * @param {{token: string, nickname: string}} player One from another device.
   * @param {() => void} decline
   */
  offerLink(player, decline) {
    const accept = () => {
      takeIn(player);
      this.#link.insist();
      toast(t("The devices are linked.", "I dispositivi sono collegati."));
    };
    this.ask(arrivalScreen(player.nickname, accept, decline));
  }

  /** @param {Invitation} invitation */
  invite({ table, state, own, waits_seconds }) {
    if (!address("table")) return;
    if (!table || !state) return this.#decline(() => explain({ code: "no_table" }));
    if (!isGame(table.game)) return this.#decline(() => noSuchGame(table.game));
    if (state === "turned_away") return this.#decline(() => parting(state));
    if (own) return this.#doors.enter(settings.nickname, { type: "join", code: table.code });
    const shown = { table, state, waits_seconds };
    if (this.screen instanceof InvitedScreen) this.screen.update(shown);
    else this.ask(new InvitedScreen(shown, this.#doors.enter, () => this.#decline()));
  }

  #inspect() {
    this.#link.send({ type: "inspect", code: codeIn(address("table")) });
  }

  /** @param {() => string} why */
  #decline(why = () => "") {
    this.screen = undefined;
    forgetInvitation();
    this.#doors.tell(why);
    this.#doors.changed();
  }

  async #challenge() {
    if (this.screen) return;
    const [key, from] = [address("challenge"), address("from").slice(0, NICKNAME_LENGTH)];
    const loading = new AbortController();
    const placeholder = loadingScreen(t("Opening the challenge…", "Apro la sfida…"), () => {
      loading.abort();
      this.#decline();
    });
    this.ask(placeholder);
    const found = await insist(`api/challenges/${encodeURIComponent(key)}`, loading.signal);
    if (this.screen !== placeholder) return;
    if (!found || !isGame(found.game)) {
      return this.#decline(() => t("That challenge could not be found.", "Non trovo quella sfida."));
    }
    const request = { type: "create", game: found.game, challenge: key, challenger: from.trim() || undefined };
    const challenge = { ...found, name: request.challenger ?? found.name };
    const accept = (/** @type {string} */ nickname) => this.#doors.enter(nickname, request);
    this.ask(challengedScreen(challenge, accept, () => this.#decline()));
  }
}
