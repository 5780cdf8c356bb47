//! Reinforcement learning: an actor-critic that learns from each batch of its own games once.

mod backward;
mod buffer;
mod episode;
mod optimizer;
mod share;

pub use backward::Backward;
pub use buffer::{Buffer, Losses};
pub use optimizer::{Optimizer, initialize};
pub use share::{Lesson, SHARE_GAMES, Share};
