//! The games of a batch: what they are told, and what they report.

use std::time::Instant;

use engine::ai::Roster;
use engine::cards::BotRng;
use engine::exec;
use engine::game::live::consult;
use engine::game::{Game, Next, Seat, View};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::env::{Ending, Env, Opponent, RIVAL, Setup, Snapshot};
use crate::bots::Player;
use crate::boundary::{IllegalMove, bad_value};
use crate::entrants;
use crate::question::{Answer, Question, Rows};
use crate::run::TICK;
use crate::v0::{self, Observe};

/// The seat to move, how a game has ended, the opponent, and the two final totals, as native 16-bit integers.
type Status = [[u8; 2]; 5];

/// A place in the batch, and the seed and deal of its new game.
pub type Start = (usize, u64, u64);

pub trait AnyBatch: Send {
    fn reset(&mut self, starts: &[Start]) -> PyResult<()>;
    fn deal_next(&mut self, places: &[usize]) -> PyResult<()>;
    fn act(&mut self, actions: &[[u8; 8]]) -> PyResult<()>;
    fn question(&mut self) -> PyResult<Option<(usize, &Question)>>;
    fn answer(&mut self, answer: &Bound<'_, PyAny>) -> PyResult<()>;
    fn report_size(&self) -> usize;
    fn report(&mut self, report: &mut [u8]) -> PyResult<()>;
    fn state_size(&self) -> usize;
    fn write_states(&mut self, states: &mut [u8]);
    fn suggest(&self, bot: &str) -> PyResult<Vec<usize>>;
    fn views<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>>;
    fn snapshots(&mut self) -> Vec<Snapshot>;
    fn restore(&mut self, snapshots: Vec<Snapshot>) -> PyResult<()>;
}

pub struct Games<G: Observe> {
    setup: Setup<G>,
    envs: Vec<Env<G>>,
    /// The move of each action.
    moves: Vec<G::Move>,
    /// For each opponent, the envs that are known to wait for it.
    waiting: Vec<Vec<usize>>,
    /// The latest question, and the envs that it is about.
    asked: Option<(Question, Vec<usize>)>,
}

impl<G: Observe> Games<G> {
    pub fn new(rules: G::Rules, size: u64, opponents: Vec<Player>, is_gymnasium: bool) -> PyResult<Games<G>> {
        let roster = Roster::<G>::default();
        let mut pool = Vec::new();
        for opponent in opponents {
            pool.push(match opponent {
                Player::Named(spec) => Opponent::Bot(entrants::resolve(&roster, &spec)?.sharing_processes().into()),
                Player::Function(_) => Opponent::Function,
                Player::Batch(name, rows) => Opponent::Policy(name, rows),
            });
        }
        let waiting = vec![Vec::new(); pool.len()];
        let setup = Setup { rules, size, pool, is_gymnasium };
        let envs = (0..size).map(|_| Env::new(&setup)).collect::<PyResult<_>>()?;
        Ok(Games { setup, envs, moves: G::moves(), waiting, asked: None })
    }

    #[cold]
    fn refusal(&self, at: usize, action: i64) -> PyErr {
        let trial = |&mv| Some((mv, Game::play(&mut self.envs[at].game().clone(), mv, &mut BotRng::new(0)).err()?));
        IllegalMove::new_err(match self.moves.get(action as usize).and_then(trial) {
            Some((mv, why)) => format!("actions[{at}] is {action} (\"{mv}\"), which is illegal: {why}"),
            None => format!("actions[{at}] is {action}, and an action is from 0 to {}", G::ACTIONS - 1),
        })
    }

    /// The next question for an opponent that some envs wait for, and the envs that it is about.
    fn ask(&mut self, opponent: usize) -> (Question, Vec<usize>) {
        let waiting = &mut self.waiting[opponent];
        if let Opponent::Policy(name, most) = &self.setup.pool[opponent] {
            let places = waiting.split_off(waiting.len().saturating_sub(*most));
            let mut rows = Rows::new::<G>(name);
            for &at in &places {
                rows.push::<G>(at as u64, self.envs[at].game().view(RIVAL));
            }
            return (Question::Rows(rows), places);
        }
        let at = waiting.pop().expect("an env waits");
        let env = &mut self.envs[at];
        let game = env.game().clone();
        let message = exec::Question::<G>::new(game.view(RIVAL), &env.events(RIVAL), Default::default(), &mut env.rng);
        (Question::Move(Box::new(message)), vec![at])
    }
}

impl<G: Observe> AnyBatch for Games<G> {
    fn reset(&mut self, starts: &[Start]) -> PyResult<()> {
        self.waiting.fill(Vec::new());
        for &(place, seed, deal) in starts {
            self.envs[place].ending = None;
            self.envs[place].begin(&self.setup, seed, deal)?;
        }
        Ok(())
    }

    fn deal_next(&mut self, places: &[usize]) -> PyResult<()> {
        places.iter().try_for_each(|&place| self.envs[place].begin_next(&self.setup))
    }

    fn act(&mut self, actions: &[[u8; 8]]) -> PyResult<()> {
        if actions.len() != self.envs.len() {
            return Err(bad_value("there must be one action for each game"));
        }
        for (at, (env, &bytes)) in self.envs.iter_mut().zip(actions).enumerate() {
            let action = i64::from_ne_bytes(bytes);
            if env.legal.contains(action as usize) {
                env.chosen = Some(self.moves[action as usize]);
            } else if self.setup.is_gymnasium {
                env.lose_by_illegal_action();
            } else {
                // One bad action leaves every game as it was.
                for env in &mut self.envs {
                    env.chosen = None;
                }
                return Err(self.refusal(at, action));
            }
        }
        Ok(())
    }

    fn question(&mut self) -> PyResult<Option<(usize, &Question)>> {
        if self.waiting.iter().all(Vec::is_empty) {
            for (at, env) in self.envs.iter_mut().enumerate() {
                if env.play(&self.setup)? == RIVAL {
                    self.waiting[env.opponent].push(at);
                }
            }
        }
        let Some(opponent) = self.waiting.iter().position(|envs| !envs.is_empty()) else { return Ok(None) };
        let asked = self.ask(opponent);
        Ok(Some((opponent, &self.asked.insert(asked).0)))
    }

    fn answer(&mut self, answer: &Bound<'_, PyAny>) -> PyResult<()> {
        let Some((question, places)) = self.asked.take() else { return Ok(()) };
        let moves = match question.answered(answer)? {
            Answer::Move(mv) => vec![mv.parse().map_err(bad_value)?],
            Answer::Actions(actions, _) => actions.into_iter().map(|action| self.moves[action]).collect(),
        };
        for (at, mv) in places.into_iter().zip(moves) {
            self.envs[at].chosen = Some(mv);
        }
        Ok(())
    }

    fn report_size(&self) -> usize {
        self.envs.len() * (size_of::<Status>() + G::SIZE + G::ACTIONS)
    }

    fn report(&mut self, report: &mut [u8]) -> PyResult<()> {
        let (statuses, rest) = report.split_at_mut(self.envs.len() * size_of::<Status>());
        let (observations, masks) = rest.split_at_mut(self.envs.len() * G::SIZE);
        let rows = observations.chunks_exact_mut(G::SIZE).zip(masks.chunks_exact_mut(G::ACTIONS));
        let rows = rows.zip(statuses.as_chunks_mut().0.as_chunks_mut().0);
        for (env, ((observation, mask), out)) in self.envs.iter_mut().zip(rows) {
            let seat = env.play(&self.setup)?;
            env.legal = v0::write::<G>(env.game().view(seat), observation, mask);
            if env.is_over {
                // The next action is ignored, and a policy cannot choose among none.
                mask.fill(1);
            }
            *out = status(seat, env.opponent, env.ending.take());
        }
        Ok(())
    }

    fn state_size(&self) -> usize {
        self.envs.len() * v0::state_size::<G>()
    }

    fn write_states(&mut self, states: &mut [u8]) {
        for (env, state) in self.envs.iter().zip(states.chunks_exact_mut(v0::state_size::<G>())) {
            v0::write_state(env.game(), state);
        }
    }

    fn suggest(&self, spec: &str) -> PyResult<Vec<usize>> {
        let mut bot = entrants::bot::<G>(spec)?;
        let mut checked = Instant::now();
        let suggestion = |env: &Env<G>| {
            if checked.elapsed() > TICK {
                Python::attach(|py| py.check_signals())?;
                checked = Instant::now();
            }
            let Next::Move(seat) = env.game().next() else { return Err(PyRuntimeError::new_err("call reset first")) };
            let seed = BotRng::new(BotRng::new(env.seed).next_u64() ^ !env.deal).next_u64();
            let mv = consult(&mut *bot, env.game(), seat, &env.events(seat), seed);
            mv.map(G::action).map_err(|why| entrants::forfeit(spec, &why))
        };
        self.envs.iter().map(suggestion).collect()
    }

    fn views<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        self.envs.iter().map(|env| G::to_dict(py, &env.game().view(!RIVAL).describe(&env.events(!RIVAL)))).collect()
    }

    fn snapshots(&mut self) -> Vec<Snapshot> {
        self.envs.iter_mut().map(Env::snapshot).collect()
    }

    fn restore(&mut self, snapshots: Vec<Snapshot>) -> PyResult<()> {
        if snapshots.len() != self.envs.len() {
            return Err(bad_value("there must be one stored game for each place"));
        }
        self.envs.iter_mut().zip(snapshots).try_for_each(|(env, game)| env.restore(&self.setup, game, &self.moves))
    }
}

/// The codes of the endings are those of `_games.py`.
#[inline(always)]
fn status(seat: Seat, opponent: usize, ending: Option<Ending>) -> Status {
    let seat = seat.index() as u16;
    let numbers = match ending {
        None => [seat, 0, opponent as u16, 0, 0],
        Some(Ending { winner, is_by_illegal_action, totals, opponent }) => {
            let code = match winner {
                _ if is_by_illegal_action => 4,
                Some(Seat::Zero) => 1,
                Some(Seat::One) => 2,
                None => 3,
            };
            [seat, code, opponent as u16, totals[Seat::Zero], totals[Seat::One]]
        }
    };
    numbers.map(u16::to_ne_bytes)
}
