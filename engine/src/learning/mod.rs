//! Reinforcement learning: an actor-critic that learns from each batch of its own games once.
//!
//! It has an entropy bonus, generalised advantage estimation (λ = 0.7) and AdamW. The learning rate warms up over 50 steps,
//! and then falls linearly to 0. With a lookahead, the advantages come instead from trying every likely move with the same
//! hidden cards, so that each move gets a gradient.
//!
//! Cactus self-play mixes the rules. Four games in five are single rounds, and the rest are matches, mostly to 50. One game
//! in eight allows the free discard. With a rule flag or another bot as the opponent, every game has the same rules.

mod backward;
mod buffer;
mod episode;
mod optimizer;
mod share;

pub use backward::Backward;
pub use buffer::{Buffer, Losses};
pub use optimizer::{Optimizer, initialize};
pub use share::{Lesson, SHARE_GAMES, Share};
