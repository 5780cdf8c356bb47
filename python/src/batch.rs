//! Many games that step together. One that ends gives way to a new one at once.

use std::sync::Mutex;

use mazzo::ai::{Entrant, Roster};
use mazzo::bindings::{Driver, Pause, Seated, is_external};
use mazzo::cards::BotRng;
use mazzo::game::{Bot, BySeat, Seat, Seeded};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::v0::{self, Actions, Observe};
use crate::{IllegalMove, bad_value, from_json, unshared};

/// The seat of the built-in bot, if there is one.
const RIVAL: Seat = Seat::One;
/// The bytes of a game beside its observation and mask: the seat to move, whether a game ended, and who won it.
const STATUS: usize = 3;
const NOBODY: u8 = 2;

/// A batch of either game. Its reports hold every observation, then every mask, then every status.
#[pyclass(module = "mazzo._core")]
pub struct Batch(Mutex<Box<dyn AnyBatch>>);

#[pymethods]
impl Batch {
    #[new]
    fn new(game: &str, rules: &str, size: u64, opponent: Option<&str>) -> PyResult<Batch> {
        with_game!(game, Ok(Batch(Mutex::new(Box::new(Games::<G>::new(from_json(rules)?, size, opponent)?)))))
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: u64) -> PyResult<Bound<'py, PyByteArray>> {
        let games = unshared(&mut self.0);
        PyByteArray::new_with(py, games.report_size(), |report| py.detach(|| games.reset(seed, report)))
    }

    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let games = unshared(&mut self.0);
        PyByteArray::new_with(py, games.report_size(), |report| games.observe(report))
    }

    /// `actions` holds a native 64-bit integer for each game.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<Bound<'py, PyByteArray>> {
        let (games, actions) = (unshared(&mut self.0), actions.as_chunks().0);
        PyByteArray::new_with(py, games.report_size(), |report| py.detach(|| games.step(actions, report)))
    }
}

trait AnyBatch: Send {
    fn report_size(&self) -> usize;
    fn reset(&mut self, seed: u64, report: &mut [u8]) -> PyResult<()>;
    fn observe(&mut self, report: &mut [u8]) -> PyResult<()>;
    fn step(&mut self, actions: &[[u8; 8]], report: &mut [u8]) -> PyResult<()>;
}

struct Games<G: Observe> {
    envs: Vec<Env<G>>,
    /// The move of each action.
    moves: Vec<G::Move>,
    seed: u64,
}

/// A place in the batch. Environment `i` of `n` plays the deals `i`, `i + n`, `i + 2n`, whatever happens in the others.
struct Env<G: Observe> {
    driver: Driver<G, G, Bots<G>, Seeded>,
    legal: Actions,
    deal: u64,
}

type Bots<G> = BySeat<Option<Seated<Box<dyn Bot<G>>>>>;

impl<G: Observe> Games<G> {
    fn new(rules: G::Rules, size: u64, opponent: Option<&str>) -> PyResult<Games<G>> {
        let rival = opponent.map(|spec| Roster::<G>::default().resolve(spec)).transpose().map_err(bad_value)?;
        if rival.as_ref().is_some_and(is_external) {
            return Err(bad_value("a batch cannot play against a program, which would run once for each game"));
        }
        let env = |deal| {
            let mut bots = Bots::default();
            let rival = rival.as_ref().map(Entrant::bot).transpose().map_err(bad_value)?;
            bots[RIVAL] = rival.map(|bot| Seated { bot, rng: BotRng::new(0) });
            let driver = Driver::start(G::new(&rules, Seat::Zero), bots, Seeded::new(0, deal));
            Ok(Env { driver, legal: Actions::default(), deal })
        };
        Ok(Games { envs: (0..size).map(env).collect::<PyResult<_>>()?, moves: G::moves(), seed: 0 })
    }

    #[cold]
    fn refusal(&self, at: usize, action: i64) -> PyErr {
        let trial = |&mv| Some((mv, self.envs[at].driver.board.clone().play(mv, &mut BotRng::new(0)).err()?));
        IllegalMove::new_err(match self.moves.get(action as usize).and_then(trial) {
            Some((mv, why)) => format!("actions[{at}] is {action} (\"{mv}\"), which is illegal: {why}"),
            None => format!("actions[{at}] is {action}, and an action is from 0 to {}", G::ACTIONS - 1),
        })
    }

    /// Lets `act` change each env, plays on until a move is wanted, and reports.
    fn advance(&mut self, report: &mut [u8], mut act: impl FnMut(usize, &mut Env<G>)) -> PyResult<()> {
        let size = self.envs.len();
        let (observations, rest) = report.split_at_mut(size * G::SIZE);
        let (masks, statuses) = rest.split_at_mut(size * G::ACTIONS);
        let rows = observations.chunks_exact_mut(G::SIZE).zip(masks.chunks_exact_mut(G::ACTIONS));
        let rows = rows.zip(statuses.as_chunks_mut::<STATUS>().0);
        for (at, (env, ((observation, mask), status))) in self.envs.iter_mut().zip(rows).enumerate() {
            act(at, env);
            let mut ended = None;
            let seat = loop {
                match env.driver.advance() {
                    Pause::Choose(seat) => break seat,
                    Pause::Over(_) if env.driver.forfeit.is_some() => {
                        return Err(PyRuntimeError::new_err("the opponent found no legal move"));
                    }
                    Pause::Over(outcome) => {
                        ended = Some(outcome);
                        env.begin(self.seed, env.deal + size as u64);
                    }
                }
            };
            env.legal = v0::write::<G>(env.driver.board.view(seat), observation, mask);
            let winner = ended.and_then(|outcome| outcome.winner).map_or(NOBODY, u8::from);
            *status = [seat.into(), ended.is_some().into(), winner];
        }
        Ok(())
    }
}

impl<G: Observe> AnyBatch for Games<G> {
    fn report_size(&self) -> usize {
        self.envs.len() * (G::SIZE + G::ACTIONS + STATUS)
    }

    fn reset(&mut self, seed: u64, report: &mut [u8]) -> PyResult<()> {
        self.seed = seed;
        self.advance(report, |at, env| env.begin(seed, at as u64))
    }

    fn observe(&mut self, report: &mut [u8]) -> PyResult<()> {
        self.advance(report, |_, _| {})
    }

    fn step(&mut self, actions: &[[u8; 8]], report: &mut [u8]) -> PyResult<()> {
        if actions.len() != self.envs.len() {
            return Err(bad_value("there must be one action for each game"));
        }
        // All are checked first, so that one bad action leaves every game as it was.
        let action = |at: usize| i64::from_ne_bytes(actions[at]);
        if let Some(at) = (0..actions.len()).find(|&at| !self.envs[at].legal.contains(action(at) as usize)) {
            return Err(self.refusal(at, action(at)));
        }
        let moves = self.moves.clone();
        self.advance(report, |at, env| env.driver.answer(moves[action(at) as usize]))
    }
}

impl<G: Observe> Env<G> {
    fn begin(&mut self, seed: u64, deal: u64) {
        let mut rng = BotRng::new(BotRng::new(seed).next_u64() ^ deal);
        let game = G::new(&self.driver.board.rules(), Seat::ALL[rng.below(2)]);
        if let Some(rival) = &mut self.driver.seats[RIVAL] {
            rival.rng = rng;
        }
        self.deal = deal;
        self.driver.restart(game, Seeded::new(seed, deal));
    }
}
