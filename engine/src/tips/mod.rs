//! Strategies in words. A tip is a move with the conditions under which to make it, or never to.
//!
//! Tips only narrow a bot's choice. Those that say `never` take moves away, and the first other one that fits leaves
//! just its own move. The base then chooses among what is left.

mod action;
mod bot;
mod checklist;
mod coachable;
mod moves;
mod parse;
mod reach;
mod sentence;
#[cfg(test)]
mod tests;
mod tip;

pub use action::{Action, TakesTips, Term};
pub use bot::{Ruling, plainest};
pub(crate) use bot::{Tipped, TippedBatch};
pub use checklist::Checklist;
pub(crate) use checklist::{Page, Reading};
pub use coachable::{Coachable, Deviation};
pub(crate) use moves::MoveRows;
pub use moves::{Moves, Pattern};
pub use parse::{MAX_CONDITIONS, MAX_TIPS};
pub(crate) use sentence::in_form;
pub use tip::{Comparison, Condition, Number, Tip};
