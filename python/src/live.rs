//! One game, stepped from Python.

use std::any::Any;

use mazzo::bindings::{self, evaluate, recorded_view, unnamed};
use mazzo::game::{BySeat, Record, Seat, View};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::relay::Relay;
use crate::v0::{self, Observe};
use crate::worlds::Worlds;
use crate::{IllegalMove, bad_value, entrants, from_json, to_json, to_python};

/// A live game of either game. Rounds are dealt as soon as they are due.
#[pyclass(module = "mazzo._core")]
pub struct LiveGame {
    game: Box<dyn AnyGame>,
    #[pyo3(get)]
    seed: u64,
}

#[pymethods]
impl LiveGame {
    #[new]
    fn new(game: &str, rules: &str, seed: u64) -> PyResult<LiveGame> {
        with_game!(
            game,
            Ok(LiveGame::of(bindings::LiveGame::<G>::new(&from_json(rules)?, unnamed(), Some(seed)).record, seed))
        )
    }

    #[staticmethod]
    fn resume(game: &str, record: &str, seed: u64) -> PyResult<LiveGame> {
        with_game!(game, Ok(LiveGame::of::<G>(record.parse().map_err(bad_value)?, seed)))
    }

    /// A copy, whose bots and later shuffles follow from the seed if there is one.
    #[pyo3(signature = (seed = None))]
    fn copy(&self, seed: Option<u64>) -> LiveGame {
        self.game.reseeded(seed.unwrap_or(self.seed))
    }

    fn name(&self) -> &'static str {
        self.game.name()
    }

    fn rules(&self) -> String {
        self.game.rules()
    }

    fn turn(&self) -> Option<usize> {
        self.game.turn().map(Seat::index)
    }

    fn winner(&self) -> Option<usize> {
        self.game.winner().map(Seat::index)
    }

    fn totals(&self) -> (u16, u16) {
        self.game.totals().0.into()
    }

    fn legal(&self) -> Vec<String> {
        self.game.legal()
    }

    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.game.play(r#move).map_err(IllegalMove::new_err)
    }

    fn view<'py>(&self, py: Python<'py>, seat: u8) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.game.view(seat.try_into().map_err(bad_value)?))
    }

    fn observe<'py>(&self, py: Python<'py>, seat: u8) -> PyResult<Bound<'py, PyByteArray>> {
        Ok(PyByteArray::new(py, &self.game.observe(seat.try_into().map_err(bad_value)?)))
    }

    fn record(&self) -> String {
        self.game.record()
    }

    /// The move of the bot with this name.
    fn consult(&self, py: Python<'_>, bot: &str) -> PyResult<String> {
        py.detach(|| self.game.consult(bot))
    }

    /// The protocol's move message, if the mover has a choice.
    fn question(&self) -> Option<String> {
        self.game.question()
    }

    /// A copy that the bots with these names have played to its end.
    fn playout(&self, py: Python<'_>, zero: &str, one: &str, seed: Option<u64>) -> PyResult<LiveGame> {
        let mut copy = self.copy(seed);
        py.detach(|| copy.game.play_out(BySeat([zero, one])))?;
        Ok(copy)
    }

    fn evaluate(&self, bot: &str) -> PyResult<String> {
        self.game.evaluate(bot)
    }

    fn worlds(&self, seat: u8) -> PyResult<Worlds> {
        Ok(self.game.worlds(seat.try_into().map_err(bad_value)?))
    }
}

impl LiveGame {
    pub fn of<G: Observe>(record: Record<G>, seed: u64) -> LiveGame {
        let mut live = bindings::LiveGame::resume(record, Some(seed));
        live.deal();
        LiveGame { game: Box::new(live), seed }
    }

    /// The record, if this is a game of `G`.
    pub fn record_of<G: Observe>(&self) -> Option<&Record<G>> {
        Some(&(&*self.game as &dyn Any).downcast_ref::<bindings::LiveGame<G>>()?.record)
    }
}

trait AnyGame: Any + Send + Sync {
    fn reseeded(&self, seed: u64) -> LiveGame;
    fn name(&self) -> &'static str;
    fn rules(&self) -> String;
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
    fn play_out(&mut self, bots: BySeat<&str>) -> PyResult<()>;
    fn evaluate(&self, bot: &str) -> PyResult<String>;
    fn worlds(&self, seat: Seat) -> Worlds;
}

impl<G: Observe> AnyGame for bindings::LiveGame<G> {
    fn reseeded(&self, seed: u64) -> LiveGame {
        LiveGame::of(self.record.clone(), seed)
    }

    fn name(&self) -> &'static str {
        G::NAME
    }

    fn rules(&self) -> String {
        to_json(&self.record.game().rules())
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
        let mv = self.consult(&mut *entrants::bot::<G>(spec)?).map_err(|why| entrants::forfeit(spec, &why))?;
        Ok(mv.to_string())
    }

    fn question(&self) -> Option<String> {
        let mut question = None;
        let _ = self.consult(&mut Relay::new(|message| question.replace(message)));
        question
    }

    fn play_out(&mut self, specs: BySeat<&str>) -> PyResult<()> {
        let (mut zero, mut one) = (entrants::bot::<G>(specs[Seat::Zero])?, entrants::bot::<G>(specs[Seat::One])?);
        self.play_out(BySeat([&mut *zero, &mut *one])).map_err(|(seat, why)| entrants::forfeit(specs[seat], &why))
    }

    fn evaluate(&self, spec: &str) -> PyResult<String> {
        Ok(to_json(&evaluate(&self.record, &*entrants::entrant(spec)?).map_err(bad_value)?))
    }

    fn worlds(&self, seat: Seat) -> Worlds {
        Worlds::of(mazzo::ai::Worlds::from_record(self.record.clone(), seat))
    }
}
