//! Helpers that know nothing of cards.

pub mod cells;
pub mod interval;
pub mod json;
pub mod simd;
pub mod text;
pub mod threads;
