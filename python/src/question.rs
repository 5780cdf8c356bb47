//! What a run asks of a Python bot, and what it is told.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::message::message_to_python;
use crate::rows::Rows;

/// Gets the answer of the first or second bot, unless the run is ending.
pub type Ask = Arc<dyn Fn(usize, Question) -> Option<Answer> + Send + Sync>;

pub enum Question {
    /// The protocol's move message, as JSON.
    Move(String),
    Rows(Rows),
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
            Question::Move(message) => message_to_python(py, message),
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
