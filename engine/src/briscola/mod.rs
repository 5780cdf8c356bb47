//! Two-player Briscola: take tricks with three cards in hand, and win with 61 of the 120 points.

mod bots;
mod critic;
mod description;
mod endgame;
mod event;
mod history;
mod lanes;
mod leaks;
mod recalled;
mod search;
mod simulation;
mod state;
mod trick;
mod view;
mod worlds;

pub use description::{Description, Trick};
pub use endgame::Endgame;
pub use event::Event;
pub use recalled::Recalled;
pub use state::{Briscola, Rules};
pub use trick::{beats, points, strength};
pub use view::BriscolaView;
