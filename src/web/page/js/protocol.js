// The shapes of the server's messages. docs/protocol.md explains them, and CI checks real messages against them.

/** @typedef {number} Seat 0 or 1. */
/** @typedef {string} Face A card such as "7c", or "?" for one face down. */
/** @typedef {{limit?: number | null, free_discard?: boolean}} Rules */
/** @typedef {{winner: Seat | null, totals: number[], capped: boolean, forfeit: string | null}} Result */
/** @typedef {{name: string, bot: string | null, away: boolean, left: boolean, unaware: boolean}} Player */
/** @typedef {{reason: "away" | "idle", seconds: number} | null} Clock */
/** @typedef {{code: string, game: string, rules: Rules, players: string[], open: boolean}} Listing */
/** @typedef {{game: string, players: string[], seat: Seat, bot: string | null}} Pairing */
/** @typedef {Pairing & {hot_seat: boolean, result: Result, ended: number, record: string}} PastGame */
/** @typedef {"open" | "host_away" | "turned_away" | "playing" | "over"} Invited */
/** @typedef {Step & {ply: number}} PastStep */
/** @typedef {{type: "error", code: string, message: string}} Refusal */

/**
 * @template [Board=any]
 * @typedef {object} Scene
 * @property {Seat | null} seat
 * @property {Seat | null} turn
 * @property {string[]} legal
 * @property {Board} board
 * @property {boolean} [decided]
 * @property {Result | null} result
 */

/**
 * @template [Board=any], [Event=any]
 * @typedef {{event: Event, scene: Scene<Board>, says: {full: string[], discreet?: string[]}}} Step
 */

/**
 * @typedef {object} TableState
 * @property {"table"} type
 * @property {string} code
 * @property {string} game
 * @property {Rules} rules
 * @property {boolean} private
 * @property {boolean} hot_seat
 * @property {boolean} practice
 * @property {{name: string, result: Result | null} | null} challenger
 * @property {boolean} no_clock
 * @property {boolean} may_turn_away
 * @property {string | null} invite
 * @property {Seat | null} seat
 * @property {(Player | null)[]} players
 * @property {number} ply
 * @property {Scene | null} scene
 * @property {Clock[]} clocks
 * @property {{wins: number[], draws: number}} tally
 * @property {boolean[]} rematch
 * @property {string | null} record
 */

/**
 * @typedef {TableState
 *   | Step & {type: "step", ply: number, clocks: Clock[]}
 *   | {type: "hint", ply: number, move: string, moves: {move: string, chance: number}[]}} TableMessage
 */

/**
 * @typedef {TableMessage
 *   | Refusal
 *   | {type: "welcome", token: string, nickname: string, seated: boolean, address: string | null, page: string,
 *       owner?: boolean}
 *   | {type: "lobbies", tables: Listing[]}
 *   | {type: "recap", steps: PastStep[]}
 *   | {type: "invitation", table: Listing | null, state: Invited | null}
 *   | {type: "history", games: PastGame[], before?: string, unfinished?: Listing[]}
 *   | {type: "account", game: string, figures: Figures | null}
 *   | {type: "left", reason?: string}
 *   | {type: "qr", rows: string[]}
 *   | {type: "pong"}} Message
 */

/** @typedef {{says: string[][], says_of: string[][]}} Verdict */
/** @typedef {{note: string, moments: {heading: string, tips: string[]}[]}} StrategyCard */
/** @typedef {{cost: number[]}} Summary */
/** @typedef {{record: string, seat: Seat, round: number, ply: number, cost: number}} Example */
/** @typedef {{kind: string, kind_in_italian: string, times: number, cost: number, examples: Example[]}} Leak */
/** @typedef {{games: number, adjusted: number, adjusted_ci: number[], cost: number, cost_ci: number[]}} Period */
/** @typedef {Period & {score: number, leaks: Leak[], trend: Period[]}} Figures */

/** @typedef {{ply: number, seat: Seat, move: string, chance: number, cost: number}} Judged */
/** @typedef {{moves: Judged[], costliest: number[], strokes: {ply: number, luck: number}[]}} Analysis */

/**
 * @typedef {{game: string, players: string[], rounds: number, round: number, steps: Step[], analysis: Analysis,
 *   better: string[][]}} Round
 */

/** @typedef {{type: string} & Record<string, unknown>} Request */
/** @typedef {(request: Request) => void} Send */

export const VERSION = 1;
export const NICKNAME_LENGTH = 24;
export const LEVELS = ["easy", "medium", "hard"];
