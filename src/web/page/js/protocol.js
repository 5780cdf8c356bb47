// The shapes of the server's messages. docs/protocol.md explains them, and CI checks real messages against them.

/** @typedef {number} Seat 0 or 1. */
/** @typedef {string} Face A card such as "7c", or "?" for one face down. */
/** @typedef {{limit?: number | null, free_discard?: boolean}} Rules */
/** @typedef {{winner: Seat | null, totals: number[], capped: boolean, forfeit: string | null}} Result */
/** @typedef {{name: string, bot: string | null, away: boolean, left: boolean, unaware: boolean}} Player */
/** @typedef {{reason: "away" | "idle", seconds: number} | null} Clock */
/** @typedef {{code: string, game: string, rules: Rules, players: string[], open: boolean, no_clock?: boolean}} Listing */
/** @typedef {Listing & {your_turn: boolean, awaited: boolean, timed: boolean, over: boolean, moves: number}} KeptSeat */
/** @typedef {{game: string, names: string[], results: Result[], own: number, earlier_tries: number, ended: number}} Attempt */
/** @typedef {{table: Listing | null, state: Invited | null, own: boolean, waits_seconds: number}} Invitation */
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
 * @property {{name: string, result: Result | null, earlier_tries: number} | null} challenger
 * @property {boolean} no_clock
 * @property {number} waits_seconds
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
 *   | {type: "hint", ply: number, move: string, moves: {move: string, says: Words}[]}} TableMessage
 */

/**
 * @typedef {TableMessage
 *   | Refusal
 *   | {type: "welcome", token: string, nickname: string, seated: boolean, address: string | null, page: string,
 *       owner?: boolean}
 *   | {type: "lobbies", tables: Listing[]}
 *   | {type: "seats", tables: KeptSeat[]}
 *   | {type: "recap", steps: PastStep[], seen: number}
 *   | Invitation & {type: "invitation"}
 *   | {type: "history", games: PastGame[], before?: string, unfinished?: Listing[]}
 *   | {type: "challenges", attempts: Attempt[]}
 *   | {type: "account", game: string, figures: Progress | null}
 *   | {type: "left", reason?: string}
 *   | {type: "qr", rows: string[]}
 *   | {type: "pong"}} Message
 */

/** @typedef {string[]} Words In English and in Italian, where `{0}` and `{1}` stand for the players. */
/** @typedef {{note: string, moments: {heading: string, tips: string[]}[]}} StrategyCard */
/** @typedef {{seat: Seat, round: number, ply: number}} Moment */
/** @typedef {{says: Words[], moment: Moment | null}} Telling */
/** @typedef {Moment & {place: Words, says: Words}} Mistake */
/** @typedef {{to_seats: Telling[], to_others: Telling, scale: Words, mistakes: Mistake[]}} Verdict */
/** @typedef {Moment & {remedy: Words, games: number, record: string}} Habit */

/**
 * @typedef {object} Progress
 * @property {number[]} results The games won, drawn and lost.
 * @property {number[]} accuracies
 * @property {number[]} levels
 * @property {Words} scale
 * @property {{before: number, lately: number, clear: boolean} | null} trend
 * @property {number} recent
 * @property {Habit[]} habits
 */

/** @typedef {{ply: number, seat: Seat, chance?: number, cost?: number}} Judged */
/** @typedef {{task: Words, answers: Record<string, Words[]>}} Retry */

/**
 * @typedef {object} Note
 * @property {Words | null} place
 * @property {Words | null} to_mover
 * @property {Words | null} to_other
 * @property {Words | null} luck
 * @property {Face[]} unseen
 * @property {Face[]} better
 * @property {Face[]} lucky
 * @property {Retry | null} retry
 */

/**
 * @typedef {{game: string, players: string[], rounds: number, round: number, steps: Step[],
 *   analysis: {moves: Judged[]}, notes: Note[]}} Round
 */

/** @typedef {{type: string} & Record<string, unknown>} Request */
/** @typedef {(request: Request) => void} Send */

export const VERSION = 1;
export const NICKNAME_LENGTH = 24;
export const LEVELS = ["easy", "medium", "hard"];
