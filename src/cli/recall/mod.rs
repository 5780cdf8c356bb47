//! A position typed from memory, for `advise`, and a game typed from notes, for `replay`.

mod briscola;
mod cactus;
mod flags;

pub use briscola::{BriscolaRecall, BriscolaWritten};
pub use cactus::{CactusRecall, CactusWritten};
pub use flags::{Recall, Write};
