//! `mazzo._core`, the native half of the Python package. The Python half checks arguments and gives results their
//! types, so what crosses between the two is plain: JSON text, bytes and dicts.

/// Evaluates an expression with `G` standing for the game of this name.
macro_rules! with_game {
    ($name:expr, $body:expr) => {
        engine::with_game!($name, $body).unwrap_or_else(|| Err($crate::unknown_game($name)))
    };
}

mod batch;
mod bots;
mod entrants;
mod job;
mod live;
mod question;
mod run;
mod tree;
mod v0;
mod worlds;

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

pyo3::create_exception!(mazzo, IllegalMove, PyValueError, "A move or an action that the rules do not allow now.");

fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn unknown_game(name: &str) -> PyErr {
    bad_value(format_args!("the game is \"{}\", not {name:?}", _core::GAMES.join("\" or \"")))
}

fn from_json<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(bad_value)
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("views, records and summaries are plain JSON")
}

/// The value in a mutex that is never locked: it is there because a Python class must be `Sync`.
fn unshared<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        IllegalMove,
        batch::Batch,
        job::{compare_bots, describe, has_external, merge},
        live::LiveGame,
        run::{Run, run_here},
        tree::Tree,
        v0::{actions, layout, observe},
        worlds::Worlds,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    pub const GAMES: &[&str] = &engine::each_game!(<G as engine::game::Game>::NAME);
    #[pymodule_export]
    const MAX_GAMES: u64 = engine::sim::MAX_GAMES;
    #[pymodule_export]
    const MAX_SAMPLES: usize = engine::ai::MAX_SAMPLES;
    #[pymodule_export]
    const MAX_SHARDS: u64 = engine::sim::MAX_SHARDS;
    #[pymodule_export]
    const MAX_THREADS: usize = engine::sim::MAX_THREADS;
}
