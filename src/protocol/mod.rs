//! The messages between the lobby server and its clients. `docs/protocol.md` explains them to the writer of a client.
//!
//! # What only mazzo's own page needs
//!
//! - The server of `gui` has an *owner*, whose token is the `key` in the printed address. A `hello` with that `key` is
//!   greeted as the owner, who takes over the seats of `token` if that has no socket, and `welcome` says whether this is the
//!   `owner`. A browser that `gui` opens gets a pass instead, which serves as `key` once, because other users can read a
//!   command line. The owner's `history` has everyone's games, and lists as `unfinished` those in play whose absent player
//!   the owner can replace with `join`.
//! - An `account` has `game`, and `figures` or `null`: the `results` won, drawn and lost, each game's `accuracies`, the
//!   `levels`' with a sentence as `scale`, any `trend` (`before`, `lately`, `clear`), and the `habits` of the `recent` games.
//!   Each habit has a `remedy`, its `games`, and a case's `record`, `seat`, `round` and `ply`.
//! - `api/strategy/GAME` has the tips of the bot `basic`, in English and then in Italian: a `note`, and `moments` that each
//!   have a `heading` and `tips`.
//! - `api/records/ID/verdict` has what is told `to_seats` and `to_others`: the lines that it `says`, and any `moment` that
//!   mattered most. Its `mistakes` have `seat`, `round`, `ply`, `place` and `says`, and `scale` is a sentence on accuracy.
//! - A review has one of its `notes` for each step: the step's `place`, what is said `to_mover`, `to_other` and of its
//!   `luck`, and the cards that were `unseen`, `better` or `lucky`. At a mistake, `retry` has a `task`, and for each legal
//!   move a heading and a sentence in `answers`.
//! - `api/mazzo-player/token` copies the token in the header `Mazzo-Token` to a cookie, or else tells the cookie's `token`.

mod refusal;
mod reply;
mod request;

pub use refusal::{Cause, Refusal};
pub use reply::{
    Attempt, Challenger, Clock, ClockReason, Invited, KeptSeat, Listing, Parting, PastGame, PlayerState, Prospect,
    Reply, ShownStep, TableState, record_path,
};
pub use request::{Hello, NewTable, Position, Request, USUAL_PORT, VERSION};
