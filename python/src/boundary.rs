//! What crosses to and from Python: errors, JSON text and the names of the games.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use engine::game::Game;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

pub const GAMES: &[&str] = &engine::each_game!(G::NAME);

pyo3::create_exception!(mazzo, IllegalMove, PyValueError, "A move or an action that the rules do not allow now.");

pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn unknown_game(name: &str) -> PyErr {
    bad_value(format_args!("the game is \"{}\", not {name:?}", GAMES.join("\" or \"")))
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(bad_value)
}

pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("views, records and summaries are plain JSON")
}

/// The value in a mutex that is never locked: it is there because a Python class must be `Sync`.
pub fn unshared<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}

/// The rules that each game declares, as JSON.
#[pyfunction]
pub fn rules() -> String {
    to_json(&std::collections::BTreeMap::from(engine::each_game!((G::NAME, G::RULES))))
}
