//! Many games that step together.
//!
//! A step has three parts: the caller's actions are taken, any opponents in Python answer their questions, and the games
//! are played on and reported. Rust never calls Python, which may end a thread by unwinding through it.

mod env;
mod games;

use std::sync::Mutex;

use games::{AnyBatch, Games, Start};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

use crate::boundary::{from_json, to_json, unshared};

/// A batch of either game.
#[pyclass(module = "mazzo._core")]
pub struct Batch(Mutex<Box<dyn AnyBatch>>);

#[pymethods]
impl Batch {
    /// Under Gymnasium's customs an illegal action loses the game, and a game that has ended stays until it is replaced.
    #[new]
    fn new(game: &str, rules: &str, size: u64, opponents: &str, is_gymnasium: bool) -> PyResult<Batch> {
        with_game!(game, {
            let games = Games::<G>::new(from_json(rules)?, size, from_json(opponents)?, is_gymnasium)?;
            Ok(Batch(Mutex::new(Box::new(games))))
        })
    }

    fn reset(&mut self, py: Python<'_>, starts: Vec<Start>) -> PyResult<()> {
        let games = unshared(&mut self.0);
        py.detach(|| games.reset(&starts))
    }

    /// Replaces the games in these places with their next ones, and forgets any action just taken there.
    fn deal_next(&mut self, py: Python<'_>, places: Vec<usize>) -> PyResult<()> {
        let games = unshared(&mut self.0);
        py.detach(|| games.deal_next(&places))
    }

    /// `actions` holds a native 64-bit integer for each game.
    fn act(&mut self, py: Python<'_>, actions: &[u8]) -> PyResult<()> {
        let games = unshared(&mut self.0);
        py.detach(|| games.act(actions.as_chunks().0))
    }

    /// The place of an opponent in Python that must move, and what it is asked.
    fn question<'py>(&mut self, py: Python<'py>) -> PyResult<Option<(usize, Bound<'py, PyAny>)>> {
        let games = unshared(&mut self.0);
        let asked = py.detach(|| games.question())?;
        asked.map(|(place, question)| Ok((place, question.to_python(py)?))).transpose()
    }

    fn answer(&mut self, answer: &Bound<'_, PyAny>) -> PyResult<()> {
        unshared(&mut self.0).answer(answer)
    }

    /// Every status, then every observation, then every mask.
    fn report<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let games = unshared(&mut self.0);
        PyByteArray::new_with(py, games.report_size(), |report| py.detach(|| games.report(report)))
    }

    fn state<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let games = unshared(&mut self.0);
        PyByteArray::new_with(py, games.state_size(), |states| {
            py.detach(|| games.write_states(states));
            Ok(())
        })
    }

    /// The action of the bot with this name in each game.
    fn suggest(&mut self, py: Python<'_>, bot: &str) -> PyResult<Vec<usize>> {
        let games = unshared(&mut self.0);
        py.detach(move || games.suggest(bot))
    }

    /// What seat 0 sees of each game.
    fn views<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        unshared(&mut self.0).views(py)
    }

    /// The games as they were last reported, in JSON.
    fn snapshot(&mut self) -> String {
        to_json(&unshared(&mut self.0).snapshots())
    }

    fn restore(&mut self, py: Python<'_>, snapshot: &str) -> PyResult<()> {
        let games = unshared(&mut self.0);
        py.detach(|| games.restore(from_json(snapshot)?))
    }
}
