//! One game, stepped from Python.

use std::any::Any;

use engine::game::{self, BySeat, Game, Record, Seat, View};
use engine::games::AnyGame;
use engine::judge::Decision;
use engine::tips::{Ruling, plainest};
use engine::typed;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use serde_json::{Map, json};

use crate::bots::Relay;
use crate::boundary::{IllegalMove, bad_value, from_json};
use crate::entrants;
use crate::question::Message;
use crate::v0::{self, Observe};

/// A live game of either game. Rounds are dealt as soon as they are due.
#[pyclass(module = "mazzo._core")]
pub struct LiveGame {
    pub game: AnyGame,
    #[pyo3(get)]
    seed: u64,
}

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
        typed!(&self.game, |live| LiveGame::of(live.record.clone(), seed.unwrap_or(self.seed)))
    }

    fn name(&self) -> &'static str {
        self.game.name()
    }

    fn rules(&self) -> String {
        self.game.rules().to_string()
    }

    fn turn(&self) -> Option<usize> {
        self.game.turn().map(Seat::index)
    }

    fn winner(&self) -> Option<usize> {
        self.game.outcome()?.winner.map(Seat::index)
    }

    fn totals(&self) -> (u16, u16) {
        self.game.totals().0.into()
    }

    fn legal(&self) -> Vec<String> {
        self.game.legal()
    }

    fn play(&mut self, r#move: &str) -> PyResult<()> {
        if let Err(why) = self.game.play(r#move) {
            let mv = self.game.notation(r#move).map_err(IllegalMove::new_err)?;
            let why = self
                .turn()
                .map_or("the game is over".into(), |_| format!("{why} (legal: {})", self.legal().join(", ")));
            return Err(IllegalMove::new_err(format!("\"{mv}\" is illegal: {why}")));
        }
        self.game.deal();
        Ok(())
    }

    fn view<'py>(&self, py: Python<'py>, seat: u8) -> PyResult<Bound<'py, PyDict>> {
        let seat = seat.try_into().map_err(bad_value)?;
        typed!(&self.game, |live| G::to_dict(py, &live.record.describe(seat)))
    }

    fn observe<'py>(&self, py: Python<'py>, seat: u8) -> PyResult<Bound<'py, PyByteArray>> {
        let seat = seat.try_into().map_err(bad_value)?;
        typed!(&self.game, |live| PyByteArray::new_with(py, G::SIZE + G::ACTIONS, |bytes| {
            let (observation, mask) = bytes.split_at_mut(G::SIZE);
            v0::write::<G>(live.record.game().view(seat), observation, mask);
            Ok(())
        }))
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        typed!(&self.game, |live| PyByteArray::new_with(py, v0::state_size::<G>(), |state| {
            v0::write_state(live.record.game(), state);
            Ok(())
        }))
    }

    fn record(&self) -> String {
        self.game.record()
    }

    /// The move of the bot with this name.
    fn consult(&self, py: Python<'_>, bot: &str) -> PyResult<String> {
        py.detach(|| {
            let mv = typed!(&self.game, |live| live.consult(&mut *entrants::bot::<G>(bot)?).map(|mv| mv.to_string()));
            mv.map_err(|why| entrants::forfeit(bot, &why))
        })
    }

    /// The protocol's move message, if the mover has a choice.
    fn question<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        typed!(&self.game, |live| {
            let mut question = None;
            let _unanswered = live.consult(&mut Relay::new(|asked| {
                question = Some(asked);
                None
            }));
            question.map(|question| question.to_python(py)).transpose()
        })
    }

    /// The moves among which some tips leave a base to choose, and the one to play if it fails to or there are none.
    fn narrow(&self, tips: &str) -> PyResult<(Vec<String>, String)> {
        typed!(&self.game, |live| {
            let bot = entrants::entrant::<G>(tips)?;
            if bot.tips().iter().any(|tip| tip.names("round")) {
                return Err(bad_value(
                    "a turn does not tell the round, so only simulate can play such a tip over a function",
                ));
            }
            let view = live.record.game().view(live.turn().ok_or_else(|| bad_value("the game is over"))?);
            Ok(match bot.checklist().rule::<G>(view) {
                Ruling::Play(mv) => (Vec::new(), mv.to_string()),
                Ruling::Ask(view) => {
                    (view.legal().as_ref().iter().map(ToString::to_string).collect(), plainest::<G>(view).to_string())
                }
            })
        })
    }

    /// A copy that the bots with these names have played to its end.
    fn playout(&self, py: Python<'_>, zero: &str, one: &str, seed: Option<u64>) -> PyResult<LiveGame> {
        let mut copy = self.copy(seed);
        py.detach(|| typed!(&mut copy.game, |live| play_out(live, BySeat([zero, one]))))?;
        Ok(copy)
    }

    /// The mover's chance by a bot's network, and the probability that the network gives each legal move.
    fn evaluate(&self, bot: &str) -> PyResult<String> {
        typed!(&self.game, |live| evaluate(live, bot))
    }
}

impl LiveGame {
    pub fn of<G: Game>(record: Record<G>, seed: u64) -> LiveGame {
        let mut live = game::LiveGame::resume(record, Some(seed));
        live.deal();
        LiveGame { game: AnyGame::new(live), seed }
    }

    /// The record, if this is a game of `Wanted`.
    pub fn record_of<Wanted: Game>(&self) -> Option<&Record<Wanted>> {
        typed!(&self.game, |live| &live.record as &dyn Any).downcast_ref()
    }
}

fn play_out<G: Observe>(live: &mut game::LiveGame<G>, specs: BySeat<&str>) -> PyResult<()> {
    let mut zero = entrants::bot::<G>(specs[Seat::Zero])?;
    let mut one = entrants::bot::<G>(specs[Seat::One])?;
    live.play_out(BySeat([&mut *zero, &mut *one])).map_err(|(seat, why)| entrants::forfeit(specs[seat], &why))
}

fn evaluate<G: Observe>(live: &game::LiveGame<G>, spec: &str) -> PyResult<String> {
    let bot = entrants::entrant::<G>(spec)?;
    if !bot.tips().is_empty() {
        return Err(bad_value(format_args!("{} has tips, and only a bare network can evaluate", bot.name())));
    }
    let weights = bot.weights().map_err(bad_value)?;
    let weights =
        weights.ok_or_else(|| bad_value(format_args!("bot {} has no network to evaluate with", bot.name())))?;
    let decision = Decision::of(live).ok_or_else(|| bad_value("the game is over, so there is nothing to evaluate"))?;
    let (chance, moves) = decision.evaluate(weights);
    let moves: Map<_, _> = moves.into_iter().map(|(mv, share)| (mv.to_string(), share.into())).collect();
    Ok(json!({"chance": chance, "moves": moves}).to_string())
}
