//! A bot that a Python policy plays for, in many games at once.

use std::sync::Arc;

use mazzo::bindings::BatchBot;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use crate::IllegalMove;
use crate::question::{Answer, Ask, Question};
use crate::v0::{self, Actions, Observe};

/// The positions of one call of a policy.
#[derive(Default)]
pub struct Rows {
    bot: Arc<str>,
    /// The move of each action.
    moves: Arc<[String]>,
    observations: Vec<u8>,
    masks: Vec<u8>,
    legal: Vec<Actions>,
    /// The index of each row's game, as a native 64-bit integer.
    games: Vec<[u8; 8]>,
}

impl Rows {
    pub fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let [observations, masks] = [&self.observations, &self.masks].map(|bytes| PyByteArray::new(py, bytes));
        (observations, masks, PyBytes::new(py, self.games.as_flattened())).into_bound_py_any(py)
    }

    /// The actions, which are a native 64-bit integer for each row, if all are legal.
    pub fn checked(&self, actions: &[u8]) -> PyResult<Vec<usize>> {
        let actions = actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes));
        let check = |(row, (action, legal)): (usize, (i64, &Actions))| {
            if legal.contains(action as usize) { Ok(action as usize) } else { Err(self.refusal(row, action)) }
        };
        actions.zip(&self.legal).enumerate().map(check).collect()
    }

    #[cold]
    fn refusal(&self, row: usize, action: i64) -> PyErr {
        let named = |action: usize| self.moves.get(action).map_or(String::new(), |mv| format!(" (\"{mv}\")"));
        let legal = (0..self.moves.len()).filter(|&action| self.legal[row].contains(action));
        let legal: Vec<String> = legal.map(|action| format!("{action}{}", named(action))).collect();
        let (bot, game) = (&self.bot, u64::from_ne_bytes(self.games[row]));
        IllegalMove::new_err(format!(
            "bot {bot} chose action {action}{} in row {row}, which is game {game}; the legal actions were {}",
            named(action as usize),
            legal.join(", ")
        ))
    }
}

pub struct Policy<G: Observe> {
    ask: Ask,
    /// Whether it is the first bot or the second.
    place: usize,
    moves: Vec<G::Move>,
    rows: Rows,
}

impl<G: Observe> Policy<G> {
    pub fn new(name: &str, place: usize, ask: Ask) -> Policy<G> {
        let rows =
            Rows { bot: name.into(), moves: G::moves().iter().map(ToString::to_string).collect(), ..Rows::default() };
        Policy { ask, place, moves: G::moves(), rows }
    }
}

impl<G: Observe> BatchBot<G> for Policy<G> {
    fn ask(&mut self, game: u64, view: G::View<'_>) {
        let Rows { observations, masks, legal, games, .. } = &mut self.rows;
        let row = games.len();
        observations.resize((row + 1) * G::SIZE, 0);
        masks.resize((row + 1) * G::ACTIONS, 0);
        legal.push(v0::write::<G>(view, &mut observations[row * G::SIZE..], &mut masks[row * G::ACTIONS..]));
        games.push(game.to_ne_bytes());
    }

    fn answer(&mut self) -> Option<Vec<G::Move>> {
        let Answer::Actions(actions, rows) = (self.ask)(self.place, Question::Rows(std::mem::take(&mut self.rows)))?
        else {
            return None;
        };
        self.rows = rows;
        let Rows { observations, masks, legal, games, .. } = &mut self.rows;
        observations.clear();
        masks.clear();
        legal.clear();
        games.clear();
        Some(actions.into_iter().map(|action| self.moves[action]).collect())
    }
}
