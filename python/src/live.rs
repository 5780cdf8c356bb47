//! One game, stepped from Python.

use std::any::Any;

use engine::ai::Decision;
use engine::game::{self, BySeat, Game, Record, Seat, View};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use serde_json::{Map, json};

use crate::bots::Relay;
use crate::boundary::{IllegalMove, bad_value, from_json, to_json};
use crate::entrants;
use crate::question::Message;
use crate::v0::{self, Observe};

/// A live game of either game. Rounds are dealt as soon as they are due.
#[pyclass(module = "mazzo._core")]
pub struct LiveGame {
    name: &'static str,
    /// The engine's live game of the game with that name.
    live: Box<dyn Any + Send + Sync>,
    #[pyo3(get)]
    seed: u64,
}

/// Evaluates an expression with `G` standing for a live game's own game.
macro_rules! typed {
    ($game:expr, $body:expr) => {
        engine::with_game!($game.name(), $body).expect("a live game is of one of the games")
    };
}
pub(crate) use typed;

#[pymethods]
impl LiveGame {
    #[new]
    fn new(game: &str, rules: &str, seed: u64) -> PyResult<LiveGame> {
        with_game!(game, {
            let live = game::LiveGame::<G>::new(&from_json(rules)?, BySeat::unnamed(), Some(seed));
            Ok(LiveGame::of(live.record, seed))
        })
    }

    #[staticmethod]
    fn resume(game: &str, record: &str, seed: u64) -> PyResult<LiveGame> {
        with_game!(game, Ok(LiveGame::of::<G>(record.parse().map_err(bad_value)?, seed)))
    }

    /// A copy, whose bots and later shuffles follow from the seed if there is one.
    #[pyo3(signature = (seed = None))]
    fn copy(&self, seed: Option<u64>) -> LiveGame {
        typed!(self, LiveGame::of(self.live::<G>().record.clone(), seed.unwrap_or(self.seed)))
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    fn rules(&self) -> String {
        typed!(self, to_json(&self.live::<G>().record.game().rules()))
    }

    fn turn(&self) -> Option<usize> {
        typed!(self, self.live::<G>().turn()).map(Seat::index)
    }

    fn winner(&self) -> Option<usize> {
        typed!(self, self.live::<G>().record.outcome())?.winner.map(Seat::index)
    }

    fn totals(&self) -> (u16, u16) {
        typed!(self, self.live::<G>().record.game().totals()).0.into()
    }

    fn legal(&self) -> Vec<String> {
        typed!(self, legal(self.live::<G>()))
    }

    fn play(&mut self, r#move: &str) -> PyResult<()> {
        typed!(self, play(self.live_mut::<G>(), r#move)).map_err(IllegalMove::new_err)
    }

    fn view<'py>(&self, py: Python<'py>, seat: u8) -> PyResult<Bound<'py, PyDict>> {
        let seat = seat.try_into().map_err(bad_value)?;
        typed!(self, G::to_dict(py, &self.live::<G>().record.describe(seat)))
    }

    fn observe<'py>(&self, py: Python<'py>, seat: u8) -> PyResult<Bound<'py, PyByteArray>> {
        let seat = seat.try_into().map_err(bad_value)?;
        typed!(self, {
            PyByteArray::new_with(py, G::SIZE + G::ACTIONS, |bytes| {
                let (observation, mask) = bytes.split_at_mut(G::SIZE);
                v0::write::<G>(self.live::<G>().record.game().view(seat), observation, mask);
                Ok(())
            })
        })
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        typed!(self, {
            PyByteArray::new_with(py, v0::state_size::<G>(), |state| {
                v0::write_state(self.live::<G>().record.game(), state);
                Ok(())
            })
        })
    }

    fn record(&self) -> String {
        typed!(self, to_json(&self.live::<G>().record))
    }

    /// The move of the bot with this name.
    fn consult(&self, py: Python<'_>, bot: &str) -> PyResult<String> {
        py.detach(|| {
            typed!(self, {
                let mv = self.live::<G>().consult(&mut *entrants::bot::<G>(bot)?);
                Ok(mv.map_err(|why| entrants::forfeit(bot, &why))?.to_string())
            })
        })
    }

    /// The protocol's move message, if the mover has a choice.
    fn question<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        typed!(self, {
            let mut question = None;
            let _unanswered = self.live::<G>().consult(&mut Relay::new(|asked| {
                question = Some(asked);
                None
            }));
            question.map(|question| question.to_python(py)).transpose()
        })
    }

    /// A copy that the bots with these names have played to its end.
    fn playout(&self, py: Python<'_>, zero: &str, one: &str, seed: Option<u64>) -> PyResult<LiveGame> {
        let mut copy = self.copy(seed);
        py.detach(|| typed!(self, play_out(copy.live_mut::<G>(), BySeat([zero, one]))))?;
        Ok(copy)
    }

    /// The mover's chance by a bot's network, and the probability that the network gives each legal move.
    fn evaluate(&self, bot: &str) -> PyResult<String> {
        typed!(self, evaluate(&self.live::<G>().record, bot))
    }
}

impl LiveGame {
    pub fn of<G: Observe>(record: Record<G>, seed: u64) -> LiveGame {
        let mut live = game::LiveGame::resume(record, Some(seed));
        live.deal();
        LiveGame { name: G::NAME, live: Box::new(live), seed }
    }

    /// The record, if this is a game of `G`.
    pub fn record_of<G: Game>(&self) -> Option<&Record<G>> {
        (self.name == G::NAME).then(|| &self.live::<G>().record)
    }

    pub fn live<G: Game>(&self) -> &game::LiveGame<G> {
        self.live.downcast_ref().expect("it is of the game that it names")
    }

    fn live_mut<G: Game>(&mut self) -> &mut game::LiveGame<G> {
        self.live.downcast_mut().expect("it is of the game that it names")
    }
}

fn legal<G: Game>(live: &game::LiveGame<G>) -> Vec<String> {
    let Some(seat) = live.turn() else { return Vec::new() };
    live.record.game().view(seat).legal().as_ref().iter().map(ToString::to_string).collect()
}

fn play<G: Game>(live: &mut game::LiveGame<G>, mv: &str) -> Result<(), String> {
    let mv = mv.parse::<G::Move>().map_err(|cause| cause.to_string())?;
    live.turn().ok_or_else(|| format!("\"{mv}\" is illegal: the game is over"))?;
    live.play(mv).map_err(|why| format!("\"{mv}\" is illegal: {why} (legal: {})", legal(live).join(", ")))?;
    live.deal();
    Ok(())
}

fn play_out<G: Observe>(live: &mut game::LiveGame<G>, specs: BySeat<&str>) -> PyResult<()> {
    let mut zero = entrants::bot::<G>(specs[Seat::Zero])?;
    let mut one = entrants::bot::<G>(specs[Seat::One])?;
    live.play_out(BySeat([&mut *zero, &mut *one])).map_err(|(seat, why)| entrants::forfeit(specs[seat], &why))
}

fn evaluate<G: Observe>(record: &Record<G>, spec: &str) -> PyResult<String> {
    let bot = entrants::entrant::<G>(spec)?;
    let weights = bot.weights().map_err(bad_value)?;
    let weights =
        weights.ok_or_else(|| bad_value(format_args!("bot {} has no network to evaluate with", bot.name())))?;
    let decision = Decision::after(record, record.count_moves()).filter(|_| record.outcome().is_none());
    let decision = decision.ok_or_else(|| bad_value("the game is over, so there is nothing to evaluate"))?;
    let (chance, moves) = decision.evaluate(weights);
    let moves: Map<_, _> = moves.into_iter().map(|(mv, share)| (mv.to_string(), share.into())).collect();
    Ok(json!({"chance": chance, "moves": moves}).to_string())
}
