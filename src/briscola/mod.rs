//! Two-player Briscola: take tricks with three cards in hand, and win with 61 of the 120 points.

mod bots;
mod columns;
pub(crate) mod endgame;
mod event;
mod history;
mod lanes;
#[cfg(feature = "app")]
pub(crate) mod recalled;
#[cfg(feature = "app")]
pub(crate) mod scene;
mod state;
#[cfg(feature = "app")]
mod text;
mod trick;
mod view;
mod wire;
mod worlds;

pub use event::Event;
pub use state::{Briscola, Rules};
pub use trick::{beats, points, strength};
pub use view::BriscolaView;
