// The games, and what the rest of the page needs from each. None knows the rules: the server lists the legal moves.

/** @import { Face, Rules, Scene, Step } from "./protocol.js" */
/** @import { Child } from "./lib/dom.js" */
/** @import { Question, Stage } from "./table/stage.js" */

import { briscola } from "./briscola/game.js";
import { cactus } from "./cactus/game.js";
import { settings } from "./lib/settings.js";
import { t } from "./lib/words.js";

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {Face[]} emblem
 * @property {boolean} endsInShowdown Whether cards lie on the table beside its result.
 * @property {(totals: number[]) => number} lead By how many points seat 0 is ahead.
 * @property {() => string} pitch
 * @property {() => Child[]} primer The illustrated rules.
 * @property {() => Child[]} options Controls for what players agree on.
 * @property {() => Rules} rules What the controls now say.
 * @property {(rules: Rules) => string} describe
 * @property {(step: Step, names: string[]) => string} narrate What a log may say of it.
 * @property {(step: Step) => boolean} isNews Whether it tells more than that the turn has passed.
 * @property {(step: Step) => boolean} isGlimpse Whether it shows its mover a card, once.
 * @property {(step: Step) => boolean} isExposure Whether it shows both players a card, once.
 * @property {() => boolean} hidesScore Whether the player wants to do the counting.
 * @property {(scene: Scene, names: string[]) => string | null} decided Says so, if someone is sure to win.
 * @property {(scene: Scene, names: string[]) => string[]} epilogue What more there is to say of a result.
 * @property {(move: string) => string} moveName
 * @property {(stage: Stage, move: (move: string) => void) => Board} board
 */

/** @typedef {"mover" | "seated" | "spectator"} Role Who is watching a step. */

/**
 * One game's cards on a stage.
 * @typedef {object} Board
 * @property {(scene: Scene) => Question} show Draws a scene at rest, and says what its player may do.
 * @property {(step: Step, role: Role) => Promise<void>} play Acts a step out. It waits only for the seated.
 * @property {(step: Step) => void} recall Takes in a step that was acted out before a reload, and leaves what it left.
 * @property {(step: Step, wanted: Face[]) => void} still Draws a step for review, with the wanted cards in sight.
 * @property {(move: string) => void} suggest Marks a move in the next drawing.
 */

export const GAMES = [briscola, cactus];

/** @param {string} name */
export function isGame(name) {
  return GAMES.some((game) => game.name === name);
}

/** @param {string} name */
export function gameNamed(name) {
  const game = GAMES.find((game) => game.name === name);
  if (!game) throw new Error(noSuchGame(name));
  return game;
}

/** @param {string} name */
export function noSuchGame(name) {
  return t(`This page has no game called “${name}”.`, `Questa pagina non ha un gioco chiamato «${name}».`);
}

/** Every game's title, as a phrase. */
export function allTitles() {
  return new Intl.ListFormat(settings.lang).format(GAMES.map((game) => game.title));
}
