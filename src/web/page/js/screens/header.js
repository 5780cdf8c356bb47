// The bar on every screen: the way Home, the rules, the language and the settings.

/** @import { Game } from "../games.js" */
/** @import { StrategyCard } from "../protocol.js" */

import { GAMES, gameNamed } from "../games.js";
import { request } from "../lib/api.js";
import { button, fixture, h, redraw } from "../lib/dom.js";
import { checkbox, choice } from "../lib/fields.js";
import { dialog } from "../lib/overlay.js";
import { remember, settings } from "../lib/settings.js";
import { t } from "../lib/words.js";

/** Made anew, its picture would be missing whenever the server is. */
const icon = h("img", { src: "icon.svg", alt: "" });
const logo = h("span", { class: "logo" });

/**
 * @param {object} page
 * @param {() => Game | undefined} page.game The game on the screen.
 * @param {() => void} page.changed Redraws the page after a change of settings.
 * @param {() => void} page.deviceLink
 * @param {(() => void) | undefined} page.home The way there, from any other screen.
 * @param {number} page.awaited At how many other tables the player is wanted.
 */
export function drawHeader({ game, changed, deviceLink, home, awaited }) {
  /** @param {Partial<typeof settings>} changes */
  const change = (changes) => {
    remember(changes);
    changed();
  };
  const lang = t("it", "en");
  document.documentElement.lang = t("en", "it");
  document.body.classList.toggle("indexed", settings.index);
  const count = awaited > 0 && h("span", { class: "note" }, String(awaited));
  const way = home && h("button", { type: "button", "data-key": "home", click: home }, t("‹ Home", "‹ Inizio"), count);
  redraw(logo, icon, way || "mazzo");
  redraw(
    fixture("header"),
    logo,
    button("rules", t("Rules", "Regole"), () => showRules(game() ?? GAMES[0])),
    button("settings", t("Settings", "Opzioni"), () => showSettings(change, deviceLink)),
    button("language", t("Italiano", "English"), () => change({ lang }), { lang }),
  );
}

/**
 * It stays empty while the server is away.
 * @param {Game} game
 */
function strategyCard(game) {
  const section = h("section", { class: "strategy" });
  request(`api/strategy/${game.name}`).then((/** @type {StrategyCard[] | undefined} */ cards) => {
    if (!cards) return;
    const { note, moments } = t(cards[0], cards[1]);
    const lists = moments.flatMap(({ heading, tips }) => [
      h("h4", {}, heading),
      h("ol", {}, ...tips.map((tip) => h("li", {}, tip))),
    ]);
    section.append(h("h3", {}, t("A strategy to remember", "Una strategia da ricordare")), h("p", {}, note), ...lists);
  });
  return section;
}

/** @param {Game} first */
function showRules(first) {
  const text = h("div");
  const fair = t(
    "A bot sees only what you would in its seat.",
    "Un bot vede solo quello che vedresti tu al suo posto.",
  );
  /** @param {string} name */
  const show = (name) => {
    const game = gameNamed(name);
    redraw(
      text,
      h("div", { class: `rules ${game.name}` }, ...game.primer(), strategyCard(game), h("p", { class: "muted" }, fair)),
    );
  };
  const titles = Object.fromEntries(GAMES.map((game) => [game.name, game.title]));
  show(first.name);
  dialog(t("How to play", "Come si gioca"), choice("primer", t("Game", "Gioco"), titles, first.name, show), text);
}

/**
 * @param {(changes: Partial<typeof settings>) => void} change
 * @param {() => void} deviceLink
 */
function showSettings(change, deviceLink) {
  const paces = { slow: t("Calm", "Calmo"), normal: t("Normal", "Normale"), fast: t("Brisk", "Svelto") };
  const keys = [
    ["1 – 9", t("Choose one of your cards", "Scegli una delle tue carte")],
    ["← →", t("Move between cards and buttons", "Spostati tra carte e pulsanti")],
    [t("Enter", "Invio"), t("Choose, or go on", "Scegli, o prosegui")],
    ["D E C", t("Draw, end the turn, call Cactus", "Pesca, passa, chiama Cactus")],
    ["H M L", t("Hint; latest moves; last trick or score sheet", "Consiglio; ultime mosse; ultima presa o punteggi")],
  ].flatMap(([key, effect]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, effect)]);
  const toggle = (/** @type {"index" | "sound" | "score"} */ name, /** @type {string} */ label) =>
    checkbox(name, label, settings[name], (on) => change({ [name]: on }));
  const moveOn = () => {
    box.close();
    deviceLink();
  };
  const box = dialog(
    t("Settings", "Opzioni"),
    choice("pace", t("Pace of play", "Ritmo di gioco"), paces, settings.pace, (pace) => change({ pace })),
    toggle("index", t("Corner index on the cards", "Indice nell'angolo delle carte")),
    toggle("sound", t("Sounds", "Suoni")),
    toggle("score", t("Running score in Briscola", "Punteggio in corso a Briscola")),
    button("device", t("Play on another device", "Gioca su un altro dispositivo"), moveOn),
    h("h3", {}, t("Keyboard", "Tastiera")),
    h("dl", { class: "keys" }, ...keys),
  );
}
