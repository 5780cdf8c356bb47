//! One game, stepped from Python.

use mazzo::ai::Roster;
use mazzo::bindings::{self, recorded_view};
use mazzo::game::{BySeat, Seat, View};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::relay::Relay;
use crate::v0::{self, Observe};
use crate::{IllegalMove, bad_value, from_json, to_json};

/// A live game of either game. Rounds are dealt as soon as they are due.
#[pyclass(module = "mazzo._core")]
pub struct LiveGame(Box<dyn AnyGame>);

#[pymethods]
impl LiveGame {
    #[new]
    fn new(game: &str, rules: &str, seed: u64) -> PyResult<LiveGame> {
        let players = BySeat::from_fn(|seat| format!("seat {seat}"));
        with_game!(game, Ok(LiveGame::dealt(bindings::LiveGame::<G>::new(&from_json(rules)?, players, Some(seed)))))
    }

    #[staticmethod]
    fn resume(game: &str, record: &str, seed: u64) -> PyResult<LiveGame> {
        with_game!(
            game,
            Ok(LiveGame::dealt(bindings::LiveGame::<G>::resume(record.parse().map_err(bad_value)?, Some(seed))))
        )
    }

    fn copy(&self) -> LiveGame {
        LiveGame(self.0.copy())
    }

    /// A copy whose bots and later shuffles follow from another seed.
    fn reseeded(&self, seed: u64) -> LiveGame {
        LiveGame(self.0.reseeded(seed))
    }

    fn turn(&self) -> Option<usize> {
        self.0.turn().map(Seat::index)
    }

    fn winner(&self) -> Option<usize> {
        self.0.winner().map(Seat::index)
    }

    fn totals(&self) -> (u16, u16) {
        self.0.totals().0.into()
    }

    fn legal(&self) -> Vec<String> {
        self.0.legal()
    }

    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.0.play(r#move).map_err(IllegalMove::new_err)
    }

    fn view(&self, seat: u8) -> PyResult<String> {
        Ok(self.0.view(seat.try_into().map_err(bad_value)?))
    }

    fn observe<'py>(&self, py: Python<'py>, seat: u8) -> PyResult<Bound<'py, PyByteArray>> {
        Ok(PyByteArray::new(py, &self.0.observe(seat.try_into().map_err(bad_value)?)))
    }

    fn record(&self) -> String {
        self.0.record()
    }

    /// The move of the bot with this name.
    fn consult(&self, py: Python<'_>, bot: &str) -> PyResult<String> {
        py.detach(|| self.0.consult(bot))
    }

    /// The protocol's move message, if the mover has a choice.
    fn question(&self) -> Option<String> {
        self.0.question()
    }
}

impl LiveGame {
    fn dealt<G: Observe>(mut live: bindings::LiveGame<G>) -> LiveGame {
        live.deal();
        LiveGame(Box::new(live))
    }
}

trait AnyGame: Send + Sync {
    fn copy(&self) -> Box<dyn AnyGame>;
    fn reseeded(&self, seed: u64) -> Box<dyn AnyGame>;
    fn turn(&self) -> Option<Seat>;
    fn winner(&self) -> Option<Seat>;
    fn totals(&self) -> BySeat<u16>;
    fn legal(&self) -> Vec<String>;
    fn play(&mut self, mv: &str) -> Result<(), String>;
    fn view(&self, seat: Seat) -> String;
    fn observe(&self, seat: Seat) -> Vec<u8>;
    fn record(&self) -> String;
    fn consult(&self, bot: &str) -> PyResult<String>;
    fn question(&self) -> Option<String>;
}

impl<G: Observe> AnyGame for bindings::LiveGame<G> {
    fn copy(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }

    fn reseeded(&self, seed: u64) -> Box<dyn AnyGame> {
        Box::new(bindings::LiveGame::resume(self.record.clone(), Some(seed)))
    }

    fn turn(&self) -> Option<Seat> {
        self.turn()
    }

    fn winner(&self) -> Option<Seat> {
        self.record.outcome()?.winner
    }

    fn totals(&self) -> BySeat<u16> {
        self.record.game().totals()
    }

    fn legal(&self) -> Vec<String> {
        let moves = |seat| self.record.game().view(seat).legal().as_ref().iter().map(ToString::to_string).collect();
        self.turn().map_or_else(Vec::new, moves)
    }

    fn play(&mut self, mv: &str) -> Result<(), String> {
        let mv = mv.parse::<G::Move>().map_err(|cause| cause.to_string())?;
        self.turn().ok_or_else(|| format!("\"{mv}\" is illegal: the game is over"))?;
        self.play(mv).map_err(|why| format!("\"{mv}\" is illegal: {why} (legal: {})", self.legal().join(", ")))?;
        self.deal();
        Ok(())
    }

    fn view(&self, seat: Seat) -> String {
        to_json(&recorded_view(&self.record, seat))
    }

    fn observe(&self, seat: Seat) -> Vec<u8> {
        let mut bytes = vec![0; G::SIZE + G::ACTIONS];
        let (observation, mask) = bytes.split_at_mut(G::SIZE);
        v0::write::<G>(self.record.game().view(seat), observation, mask);
        bytes
    }

    fn record(&self) -> String {
        to_json(&self.record)
    }

    fn consult(&self, spec: &str) -> PyResult<String> {
        let entrant = Roster::<G>::default().resolve(spec).map_err(bad_value)?;
        let mut bot = entrant.bot().map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?;
        let mv =
            self.consult(&mut bot).map_err(|why| PyRuntimeError::new_err(format!("bot {spec} forfeits: {why}")))?;
        Ok(mv.to_string())
    }

    fn question(&self) -> Option<String> {
        let mut question = None;
        let _ = self.consult(&mut Relay::new(|message| question.replace(message)));
        question
    }
}
