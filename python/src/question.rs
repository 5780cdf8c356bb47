//! What a run asks of a Python bot, and what it is told.

use std::sync::Arc;

use engine::exec;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyList};
use pyo3::{IntoPyObjectExt, intern};

use crate::boundary::IllegalMove;
use crate::v0::{self, Actions, Observe};

/// Gets the answer of the first or second bot, unless the run is ending.
pub type Ask = Arc<dyn Fn(usize, Question) -> Option<Answer> + Send + Sync>;

pub enum Question {
    Move(Box<dyn Message>),
    Rows(Rows),
}

/// The protocol's move message, of either game.
pub trait Message: Send + Sync {
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>>;
}

impl<G: Observe> Message for exec::Question<G> {
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let message = PyDict::new(py);
        message.set_item(intern!(py, "seed"), self.seed)?;
        message.set_item(intern!(py, "params"), PyDict::new(py))?;
        message.set_item(intern!(py, "view"), G::to_dict(py, &self.view)?)?;
        message.set_item(intern!(py, "legal"), PyList::new(py, self.legal.iter().map(|&mv| G::word(py, mv)))?)?;
        if !self.ruled_out.is_empty() {
            message.set_item("ruled_out", Vec::from_iter(self.ruled_out.iter().map(|&mv| G::word(py, mv))))?;
        }
        Ok(message.into_any())
    }
}

pub enum Answer {
    Move(String),
    /// A legal action for each row. The rows come back, so that their memory can be used again.
    Actions(Vec<usize>, Rows),
}

impl Question {
    /// A dict for a move message, and a tuple for rows.
    pub fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Question::Move(message) => message.to_python(py),
            Question::Rows(rows) => rows.to_python(py),
        }
    }

    pub fn answered(self, answer: &Bound<'_, PyAny>) -> PyResult<Answer> {
        match self {
            Question::Move(_) => Ok(Answer::Move(answer.extract()?)),
            Question::Rows(rows) => Ok(Answer::Actions(rows.checked(answer.extract()?)?, rows)),
        }
    }
}

/// The positions of one call of a policy.
#[derive(Default)]
pub struct Rows {
    bot: Arc<str>,
    /// The move of each action.
    moves: Option<fn() -> Vec<String>>,
    observations: Vec<u8>,
    masks: Vec<u8>,
    legal: Vec<Actions>,
    /// The index of each row's game, as a native 64-bit integer.
    games: Vec<[u8; 8]>,
}

impl Rows {
    pub fn new<G: Observe>(bot: &str) -> Rows {
        Rows { bot: bot.into(), moves: Some(v0::move_names::<G>), ..Rows::default() }
    }

    #[inline]
    pub fn push<G: Observe>(&mut self, game: u64, view: G::View<'_>) {
        let row = self.games.len();
        self.observations.resize((row + 1) * G::SIZE, 0);
        self.masks.resize((row + 1) * G::ACTIONS, 0);
        self.legal.push(v0::write::<G>(
            view,
            &mut self.observations[row * G::SIZE..],
            &mut self.masks[row * G::ACTIONS..],
        ));
        self.games.push(game.to_ne_bytes());
    }

    pub fn clear(&mut self) {
        self.observations.clear();
        self.masks.clear();
        self.legal.clear();
        self.games.clear();
    }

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
        let moves = self.moves.map(|moves| moves()).unwrap_or_default();
        let named = |action: usize| moves.get(action).map_or(String::new(), |mv| format!(" (\"{mv}\")"));
        let legal = (0..moves.len()).filter(|&action| self.legal[row].contains(action));
        let legal: Vec<String> = legal.map(|action| format!("{action}{}", named(action))).collect();
        let bot = &self.bot;
        let game = u64::from_ne_bytes(self.games[row]);
        IllegalMove::new_err(format!(
            "bot {bot} chose action {action}{} in row {row}, which is game {game}; the legal actions were {}",
            named(action as usize),
            legal.join(", ")
        ))
    }
}
