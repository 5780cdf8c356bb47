//! A game as OpenSpiel wants it: a tree in which chance makes moves too.

mod node;

use engine::game::Seat;
use node::{AnyNode, Node, Turn};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::boundary::{IllegalMove, bad_value, from_json};
use crate::live::LiveGame;

/// The numbers that OpenSpiel gives these players.
const CHANCE: i8 = -1;
const TERMINAL: i8 = -4;

/// A node of either game's tree.
#[pyclass(module = "mazzo._core")]
pub struct Tree(Box<dyn AnyNode>);

#[pymethods]
impl Tree {
    /// The root of a whole game or, unless that is empty, of an endgame.
    #[new]
    fn new(game: &str, rules: &str, endgame: &str) -> PyResult<Tree> {
        with_game!(game, Ok(Tree(Box::new(Node::<G>::root(from_json(rules)?, endgame).map_err(bad_value)?))))
    }

    fn copy(&self) -> Tree {
        Tree(self.0.copy())
    }

    fn player(&self) -> i8 {
        match self.0.turn() {
            Turn::Move(seat) => seat.index() as i8,
            Turn::Over(_) => TERMINAL,
            Turn::Starter | Turn::Hands | Turn::Card(_) => CHANCE,
        }
    }

    fn returns(&self) -> [f64; 2] {
        let Turn::Over(Some(winner)) = self.0.turn() else { return [0.0; 2] };
        Seat::ALL.map(|seat| if seat == winner { 1.0 } else { -1.0 })
    }

    /// In rising order. At a chance node, all are equally likely.
    fn actions(&self) -> Vec<usize> {
        self.0.actions()
    }

    fn apply(&mut self, action: i64) -> PyResult<()> {
        self.0.apply(action as usize).ok_or_else(|| IllegalMove::new_err(format!("action {action} is not legal now")))
    }

    /// What an action of chance's means here.
    fn outcome(&self, action: usize) -> String {
        self.0.outcome(action)
    }

    /// The actions that lead from this node, which is a root, to a game as it stands.
    fn path_to(&self, game: &LiveGame) -> PyResult<Vec<usize>> {
        self.0.path_to(game).ok_or_else(|| bad_value("the game is not one of this OpenSpiel game's"))
    }

    /// The game so far. The cards that chance has yet to choose lie in no particular order.
    fn game(&self, seed: u64) -> PyResult<LiveGame> {
        self.0.game(seed).ok_or_else(|| bad_value("chance is to move"))
    }

    /// A line for what each seat holds and sees now.
    fn describe(&self) -> String {
        self.0.describe()
    }

    /// All that a seat has seen, in the order in which it saw it.
    fn recall(&self, seat: u8) -> PyResult<String> {
        Ok(self.0.recall(seat.try_into().map_err(bad_value)?))
    }

    fn recall_tensor<'py>(&self, py: Python<'py>, seat: u8) -> PyResult<Bound<'py, PyByteArray>> {
        Ok(PyByteArray::new(py, &self.0.recall_tensor(seat.try_into().map_err(bad_value)?)))
    }

    fn view(&self, seat: u8) -> PyResult<String> {
        Ok(self.0.view(seat.try_into().map_err(bad_value)?))
    }

    fn observe<'py>(&self, py: Python<'py>, seat: u8) -> PyResult<Bound<'py, PyByteArray>> {
        Ok(PyByteArray::new(py, &self.0.observe(seat.try_into().map_err(bad_value)?)))
    }
}
