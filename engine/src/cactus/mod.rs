//! Cactus: a memory game in which each player tries to hold the lower total of face-down cards.

mod bots;
mod judging;
mod lanes;
mod rules;
mod search;
mod simulation;
mod tips;
mod worlds;

pub use judging::leaks::lands_on_limit;
pub use rules::description::{Description, Shown};
pub use rules::event::Event;
pub use rules::field::Knowledge;
pub use rules::moves::Move;
pub use rules::score::halved;
pub use rules::slots::{Slot, Slots};
pub use rules::state::{Cactus, Phase};
pub use rules::view::CactusView;
pub use rules::{BadLimit, Limit, Rules, value};
pub use worlds::recalled::Recalled;
