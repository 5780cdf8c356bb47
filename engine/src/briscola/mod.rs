//! Two-player Briscola: take tricks with three cards in hand, and win with 61 of the 120 points.

mod bots;
mod judging;
mod lanes;
mod rules;
mod search;
mod simulation;
mod tips;
mod worlds;

pub use rules::Rules;
pub use rules::description::{Description, Trick};
pub use rules::event::Event;
pub use rules::state::Briscola;
pub use rules::trick::{beats, points, strength};
pub use rules::view::BriscolaView;
pub use worlds::endgame::Endgame;
pub use worlds::recalled::Recalled;
pub use worlds::written::Written;
