//! The built-in Cactus bots.

mod belief;
mod encoding;
mod forgetful;
mod heuristic;
mod imagined;
pub(super) mod judgement;
mod novice;
mod plain;
mod trail;

pub(super) use belief::belief;
pub(super) use forgetful::{Forgetful, Memory};
pub(super) use heuristic::Heuristic;
pub(super) use novice::Novice;
pub(super) use plain::Plain;
