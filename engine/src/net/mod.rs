//! A small neural network over sparse inputs, which scores a position and the moves in it.

pub mod block;
mod encoding;
mod evaluator;
mod network;
mod quantized;
mod weights;

pub use encoding::{Candidate, Encode, Encoding, Input, LEAD, MOVES, RESULT};
pub use evaluator::Evaluator;
pub use network::{Matrix, Network, Shape};
pub use quantized::Quantized;
pub use weights::Weights;
