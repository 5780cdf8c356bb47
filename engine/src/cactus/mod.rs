//! Cactus: a memory game in which each player tries to hold the lower total of face-down cards.

mod bots;
mod critic;
mod description;
mod event;
mod field;
mod lanes;
mod leaks;
mod made_up_rounds;
mod moves;
mod recalled;
mod rules;
mod score;
mod search;
mod simulation;
mod slots;
mod state;
mod view;
mod witness;
mod worlds;

pub use description::{Description, Shown};
pub use event::Event;
pub use field::Knowledge;
pub use moves::Move;
pub use recalled::Recalled;
pub use rules::{BadLimit, Limit, Rules, value};
pub use score::halved;
pub use slots::{Slot, Slots};
pub use state::{Cactus, Phase};
pub use view::CactusView;
