//! The built-in Briscola bots.

mod belief;
mod encoding;
pub(super) mod ending;
mod heuristic;
mod novice;
mod plain;

pub(super) use belief::belief;
pub(super) use heuristic::{Heuristic, Threats};
pub(super) use novice::Novice;
pub(super) use plain::Plain;
