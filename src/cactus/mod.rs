//! Cactus: a memory game in which each player tries to hold the lower total of face-down cards.

mod bots;
mod columns;
mod earlier;
mod event;
mod field;
mod lanes;
mod moves;
#[cfg(feature = "app")]
pub(crate) mod recalled;
mod rules;
#[cfg(feature = "app")]
pub(crate) mod scene;
mod score;
mod slots;
mod state;
#[cfg(feature = "app")]
pub(crate) mod text;
mod view;
mod wire;
mod witness;
mod worlds;

pub use event::Event;
pub use field::Knowledge;
pub use moves::Move;
pub use rules::{BadLimit, Limit, Rules, value};
pub use slots::{Slot, Slots};
pub use state::{Cactus, Phase};
pub use view::CactusView;
