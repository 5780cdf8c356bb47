//! A small neural network over sparse inputs, which scores a position and the moves in it.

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
