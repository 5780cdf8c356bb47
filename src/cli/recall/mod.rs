//! A position typed from memory, for `advise`.

mod briscola;
mod cactus;
mod flags;

pub use briscola::BriscolaRecall;
pub use cactus::CactusRecall;
pub use flags::Recall;
