//! Many games that step together. One that ends gives way to a new one at once.

use std::sync::Mutex;
use std::time::Instant;

use engine::ai::{Entrant, Roster};
use engine::cards::{BotRng, Deck};
use engine::game::driver::{Board, Driver, Pause, Seated};
use engine::game::live::consult;
use engine::game::{Bot, BySeat, Chance, Game, Illegal, Next, Seat, Seeded};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::boundary::{IllegalMove, bad_value, from_json, unshared};
use crate::entrants;
use crate::run::TICK;
use crate::v0::{self, Actions, Observe};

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
        let games = unshared(&mut self.0);
        let actions = actions.as_chunks().0;
        PyByteArray::new_with(py, games.report_size(), |report| py.detach(|| games.step(actions, report)))
    }

    /// The action of the bot with this name in each game.
    fn suggest(&mut self, py: Python<'_>, bot: &str) -> PyResult<Vec<usize>> {
        let games = unshared(&mut self.0);
        py.detach(move || games.suggest(bot))
    }
}

trait AnyBatch: Send {
    fn report_size(&self) -> usize;
    fn reset(&mut self, seed: u64, report: &mut [u8]) -> PyResult<()>;
    fn observe(&mut self, report: &mut [u8]) -> PyResult<()>;
    fn step(&mut self, actions: &[[u8; 8]], report: &mut [u8]) -> PyResult<()>;
    fn suggest(&self, bot: &str) -> PyResult<Vec<usize>>;
}

struct Games<G: Observe> {
    envs: Vec<Env<G>>,
    /// The move of each action.
    moves: Vec<G::Move>,
    seed: u64,
}

/// A place in the batch. Environment `i` of `n` plays the deals `i`, `i + n`, `i + 2n`, whatever happens in the others.
struct Env<G: Observe> {
    driver: Driver<G, Logged<G>, Bots<G>, Seeded>,
    legal: Actions,
    deal: u64,
}

/// A game and its moves, from which its events can be had again. That is cheaper than keeping them.
struct Logged<G: Game> {
    game: G,
    first: Seat,
    moves: Vec<G::Move>,
}

impl<G: Game> Board<G> for Logged<G> {
    #[inline(always)]
    fn game(&self) -> &G {
        &self.game
    }

    #[inline(always)]
    fn deal(&mut self, deck: &Deck) -> Result<G::Event, Illegal> {
        Game::deal(&mut self.game, deck)
    }

    #[inline(always)]
    fn play(&mut self, mv: G::Move, chance: &mut impl Chance) -> Result<G::Event, Illegal> {
        self.moves.push(mv);
        Game::play(&mut self.game, mv, chance)
    }
}

type Bots<G> = BySeat<Option<Seated<Box<dyn Bot<G>>>>>;

impl<G: Observe> Games<G> {
    fn new(rules: G::Rules, size: u64, opponent: Option<&str>) -> PyResult<Games<G>> {
        let rival = opponent.map(|spec| Roster::<G>::default().resolve(spec)).transpose().map_err(bad_value)?;
        if rival.as_ref().is_some_and(Entrant::is_external) {
            return Err(bad_value("a batch cannot play against a program, which would run once for each game"));
        }
        let env = |deal| {
            let mut bots = Bots::default();
            let rival = rival.as_ref().map(Entrant::bot).transpose().map_err(bad_value)?;
            bots[RIVAL] = rival.map(|bot| Seated { bot, rng: BotRng::new(0) });
            let driver = Driver::start(
                Logged { game: G::new(&rules, Seat::Zero), first: Seat::Zero, moves: Vec::new() },
                bots,
                Seeded::new(0, deal),
            );
            Ok(Env { driver, legal: Actions::default(), deal })
        };
        Ok(Games { envs: (0..size).map(env).collect::<PyResult<_>>()?, moves: G::moves(), seed: 0 })
    }

    #[cold]
    fn refusal(&self, at: usize, action: i64) -> PyErr {
        let trial =
            |&mv| Some((mv, Game::play(&mut self.envs[at].driver.board.game.clone(), mv, &mut BotRng::new(0)).err()?));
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
            env.legal = v0::write::<G>(env.driver.board.game.view(seat), observation, mask);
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

    fn suggest(&self, spec: &str) -> PyResult<Vec<usize>> {
        let mut bot = entrants::bot::<G>(spec)?;
        let mut events = Vec::new();
        let mut checked = Instant::now();
        let suggestion = |env: &Env<G>| {
            if checked.elapsed() > TICK {
                Python::attach(|py| py.check_signals())?;
                checked = Instant::now();
            }
            env.replay(&mut events);
            let game = &env.driver.board.game;
            let Next::Move(seat) = game.next() else { return Err(PyRuntimeError::new_err("call reset first")) };
            let seed = BotRng::new(BotRng::new(self.seed).next_u64() ^ !env.deal).next_u64();
            consult(&mut *bot, game, seat, &events, seed).map(G::action).map_err(|why| entrants::forfeit(spec, &why))
        };
        self.envs.iter().map(suggestion).collect()
    }
}

impl<G: Observe> Env<G> {
    /// Fills `events` with those of the game so far.
    fn replay(&self, events: &mut Vec<G::Event>) {
        let log = &self.driver.board;
        let mut chance = self.driver.chance.clone();
        let mut game = G::new(&log.game.rules(), log.first);
        let mut moves = log.moves.iter();
        let next = || match game.next() {
            Next::Deal => {
                let deck = chance.deck(game.rounds());
                Game::deal(&mut game, &deck).ok()
            }
            _ => Game::play(&mut game, *moves.next()?, &mut chance).ok(),
        };
        events.clear();
        events.extend(std::iter::from_fn(next));
    }

    fn begin(&mut self, seed: u64, deal: u64) {
        let mut rng = BotRng::new(BotRng::new(seed).next_u64() ^ deal);
        let first = Seat::ALL[rng.below(2)];
        let mut moves = std::mem::take(&mut self.driver.board.moves);
        moves.clear();
        let game = Logged { game: G::new(&self.driver.board.game.rules(), first), first, moves };
        if let Some(rival) = &mut self.driver.seats[RIVAL] {
            rival.rng = rng;
        }
        self.deal = deal;
        self.driver.restart(game, Seeded::new(seed, deal));
    }
}
