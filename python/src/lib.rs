//! `mazzo._core`, the native half of the Python package. The Python half checks arguments and gives results their
//! types, so what crosses between the two is plain: JSON text, bytes and dicts.

/// Evaluates an expression with `G` standing for the game of this name.
macro_rules! with_game {
    ($name:expr, $body:expr) => {
        engine::with_game!($name, $body).unwrap_or_else(|| Err($crate::boundary::unknown_game($name)))
    };
}

mod batch;
mod bots;
mod boundary;
mod entrants;
mod job;
mod live;
mod question;
mod review;
mod run;
mod tree;
mod v0;
mod worlds;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        batch::Batch,
        boundary::{IllegalMove, rules},
        entrants::check_tips,
        job::{compare_bots, describe, has_external, merge},
        live::LiveGame,
        review::review,
        run::{Run, run_here},
        tree::Tree,
        v0::{actions, layouts, observe},
        worlds::Worlds,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const GAMES: &[&str] = crate::boundary::GAMES;
    #[pymodule_export]
    const MAX_GAMES: u64 = engine::sim::MAX_GAMES;
    #[pymodule_export]
    const MAX_SAMPLES: usize = engine::judge::MAX_SAMPLES;
    #[pymodule_export]
    const MAX_SHARDS: u64 = engine::sim::MAX_SHARDS;
    #[pymodule_export]
    const MAX_THREADS: usize = engine::sim::MAX_THREADS;
}
