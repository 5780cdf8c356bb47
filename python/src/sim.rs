//! A run on threads of its own. The caller's thread stays free to answer for Python bots and to notice Ctrl-C, and no
//! other thread touches the interpreter.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use mazzo::ai::{Entrant, HasBots, Kind, Roster};
use mazzo::sim::{Error, Sim, Sprt, Summary, Watch};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use crate::relay::Relay;
use crate::{bad_value, from_json, to_json};

/// How long Ctrl-C may go unnoticed.
const TICK: Duration = Duration::from_millis(20);

#[derive(Deserialize)]
struct Job {
    game: String,
    rules: Value,
    bots: [Player; 2],
    games: u64,
    seed: u64,
    threads: Option<usize>,
    move_timeout: Option<f64>,
    sprt: Option<Sprt>,
    shard: Option<[u64; 2]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Player {
    Named(String),
    /// A Python function, under this name.
    Function(String),
}

enum Message {
    Question { bot: usize, text: String, reply: SyncSender<String> },
    Done(Box<Result<Summary, Error>>),
}

impl Job {
    fn sim<G: HasBots>(&self, caller: &Sender<Message>) -> PyResult<Sim<G>> {
        let timeout = self.move_timeout.map(Duration::try_from_secs_f64).transpose().map_err(bad_value)?;
        let roster = timeout.into_iter().fold(Roster::<G>::default(), Roster::move_timeout);
        let entrant = |bot: usize| match &self.bots[bot] {
            Player::Named(spec) => roster.resolve(spec).map_err(bad_value),
            Player::Function(name) => Ok(function(name, bot, caller.clone())),
        };
        let rules = G::Rules::deserialize(&self.rules).map_err(bad_value)?;
        // Always a pool of its own: rayon's global one would have no threads in a forked process.
        let cores = || thread::available_parallelism().map_or(1, |cores| cores.get().min(mazzo::sim::MAX_THREADS));
        let sim = Sim::new([entrant(0)?, entrant(1)?], self.games, self.seed).rules(rules);
        let sim = self.sprt.into_iter().fold(sim.threads(self.threads.unwrap_or_else(cores)), Sim::sprt);
        Ok(self.shard.into_iter().fold(sim, |sim, [index, count]| sim.shard(index, count)))
    }
}

fn function<G: HasBots>(name: &str, bot: usize, caller: Sender<Message>) -> Entrant<G> {
    let make = move |_: &_| {
        let caller = caller.clone();
        Relay::<G, _>::new(move |text| {
            let (reply, answer) = mpsc::sync_channel(1);
            caller.send(Message::Question { bot, text, reply }).ok()?;
            answer.recv().ok()
        })
    };
    Kind::new(name, "A Python function", &[], make).into()
}

/// Stops the run however the caller leaves. Nobody waits for the threads, so a slow bot cannot hold Ctrl-C up.
struct Running(Arc<AtomicBool>);

impl Running {
    fn start<G: HasBots>(sim: Sim<G>, caller: Sender<Message>) -> PyResult<Running> {
        let stop = Arc::new(AtomicBool::new(false));
        let running = Running(stop.clone());
        thread::Builder::new().spawn(move || {
            let mut watch = Watch::default();
            watch.stop = Some(&stop);
            let _ = caller.send(Message::Done(sim.run_with(watch).into()));
        })?;
        Ok(running)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Plays a job. `answer(bot, message)` gives the moves of its Python bots.
#[pyfunction]
pub fn simulate(job: &str, answer: &Bound<'_, PyAny>) -> PyResult<String> {
    let (job, py): (Job, _) = (from_json(job)?, answer.py());
    let (caller, mut inbox) = mpsc::channel();
    let _running = with_game!(&*job.game, Running::start(job.sim::<G>(&caller)?, caller))?;
    loop {
        py.check_signals()?;
        match wait(py, &mut inbox) {
            Ok(Message::Question { bot, text, reply }) => _ = reply.send(answer.call1((bot, text))?.extract()?),
            Ok(Message::Done(result)) => return result.map(|summary| to_json(&summary)).map_err(failure),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the simulation panicked")),
        }
    }
}

fn wait(py: Python<'_>, inbox: &mut Receiver<Message>) -> Result<Message, RecvTimeoutError> {
    py.detach(move || inbox.recv_timeout(TICK))
}

fn failure(error: Error) -> PyErr {
    match error {
        Error::Bot(_) | Error::Threads(_) => PyRuntimeError::new_err(error.to_string()),
        _ => bad_value(error),
    }
}

/// The summary of a job before its first game: all that names the run.
#[pyfunction]
pub fn describe(job: &str) -> PyResult<String> {
    let (job, stop): (Job, _) = (from_json(job)?, AtomicBool::new(true));
    let mut watch = Watch::default();
    watch.stop = Some(&stop);
    let summary = with_game!(&*job.game, job.sim::<G>(&mpsc::channel().0)?.threads(1).run_with(watch).map_err(failure));
    Ok(to_json(&summary?))
}

#[pyfunction]
pub fn merge(shards: Vec<String>) -> PyResult<String> {
    let read = |(at, text): (usize, &String)| {
        let name = format!("summaries[{at}]");
        let summary = serde_json::from_str::<Value>(text).and_then(Summary::deserialize);
        Ok((name.clone(), summary.map_err(|cause| bad_value(format_args!("{name} is not a summary: {cause}")))?))
    };
    let shards = shards.iter().enumerate().map(read).collect::<PyResult<Vec<_>>>()?;
    Ok(to_json(&Summary::merge(shards).map_err(bad_value)?))
}
