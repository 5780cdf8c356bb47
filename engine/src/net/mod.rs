//! A small neural network over sparse inputs, which scores a position and the moves in it.
//!
//! It is a multilayer perceptron with ReLU activations. Its inputs count the cards, and hold the clues that the opponent's
//! play gives. Its outputs are a logit for each move, the expected result, and the lead in card points that is yet to be
//! gained. Training samples from the softmax of the logits, while `policy` by default plays the highest.
//!
//! `bots/GAME/policy.weights` came from `briscola train --games 9M --seed 1` and `cactus train --games 7M --seed 1` in
//! mazzo 0.1.0, in 36 and 15 minutes on one core. Later versions round differently, and give other weights.

pub mod block;
mod encoding;
mod evaluator;
mod network;
mod quantized;
mod weights;

pub use encoding::{Candidate, Encoding, MOVES};
pub(crate) use encoding::{Encode, Input, LEAD, RESULT};
pub(crate) use evaluator::Evaluator;
pub use network::Network;
pub(crate) use network::{Matrix, Shape};
pub(crate) use quantized::Quantized;
pub use weights::Weights;
