//! A run as Python describes it, and its summary.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use engine::ai::{Entrant, HasBots, Kind, Roster};
use engine::coach::{Aim, Coach, Progress};
use engine::files::Clash;
use engine::sim::outputs::Outputs;
use engine::sim::{Error, Sim, Sprt, Summary, Watch};
use engine::support::threads::{cores, pool};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::bots::{Player, Policy, Relay};
use crate::boundary::{bad_value, from_json, to_json};
use crate::entrants::{self, Tips};
use crate::question::{Answer, Ask, Question};
use crate::v0::Observe;

#[derive(Deserialize)]
pub struct Job {
    game: String,
    rules: Value,
    /// The two bots, and then any baseline.
    bots: Vec<Player>,
    /// By its place, the digests that a Python bot is known by, if the run stores any.
    parts: BTreeMap<usize, BTreeMap<String, String>>,
    /// By its place, the tips on top of a Python bot.
    tips: BTreeMap<usize, Tips>,
    games: u64,
    seed: u64,
    is_seed_given: bool,
    luck: bool,
    precision: Option<f64>,
    threads: Option<usize>,
    move_timeout: Option<f64>,
    sprt: Option<Sprt>,
    shard: Option<[u64; 2]>,
    outputs: Outputs,
    /// With this, the first bot is coached against the others, and no simulation is run.
    coaching: Option<Coaching>,
}

#[derive(Deserialize)]
struct Coaching {
    tips: usize,
    sayings: Option<Vec<String>>,
    games: Option<u64>,
    memory: Option<f64>,
    lang: usize,
}

impl Job {
    fn entrants<G: Observe>(&self, ask: &Ask) -> PyResult<Vec<Entrant<G>>> {
        let timeout = self.move_timeout.map(Duration::try_from_secs_f64).transpose().map_err(bad_value)?;
        let mut roster = Roster::<G>::default();
        if let Some(timeout) = timeout {
            roster = roster.move_timeout(timeout);
        }
        let known = |kind: Kind<G>, bot| kind.known_by(self.parts.get(&bot).cloned().unwrap_or_default()).into();
        let entrant = |bot: usize| match &self.bots[bot] {
            Player::Named(spec) => entrants::resolve(&roster, spec),
            Player::Function(name) => Ok(known(function(name, bot, ask.clone()), bot)),
            Player::Batch(name, size) => {
                let own = name.clone();
                let ask = ask.clone();
                Ok(known(Kind::batched(name, *size, move || Box::new(Policy::<G>::new(&own, bot, ask.clone()))), bot))
            }
        };
        let tipped = |bot| self.tips.get(&bot).into_iter().try_fold(entrant(bot)?, |base, tips| tips.over(base));
        (0..self.bots.len()).map(tipped).collect()
    }

    fn sim<G: Observe>(&self, entrants: Vec<Entrant<G>>, rules: G::Rules) -> PyResult<Sim<G>> {
        let mut entrants = entrants.into_iter();
        let bots = entrants.next().zip(entrants.next()).ok_or_else(|| bad_value("a run has two bots"))?;
        // Never rayon's global pool, which would have no threads in a forked process.
        let mut sim =
            Sim::new(bots.into(), self.games, self.seed).rules(rules).threads(self.threads.unwrap_or_else(cores));
        if self.luck {
            sim = sim.luck();
        }
        if let Some(bot) = entrants.next() {
            sim = sim.baseline(bot);
        }
        if let Some(points) = self.precision {
            sim = sim.precision(points);
        }
        if let Some(test) = self.sprt {
            sim = sim.sprt(test);
        }
        if let Some([index, count]) = self.shard {
            sim = sim.shard(index, count);
        }
        Ok(sim)
    }

    pub fn run(&self, ask: &Ask, stop: &AtomicBool) -> PyResult<String> {
        with_game!(&*self.game, self.run_in::<G>(ask, stop))
    }

    fn run_in<G: Observe>(&self, ask: &Ask, stop: &AtomicBool) -> PyResult<String> {
        let rules = G::Rules::deserialize(&self.rules).map_err(bad_value)?;
        let mut bots = self.entrants::<G>(ask)?;
        let mut warnings = Vec::from_iter(bots.iter().flat_map(|bot| bot.warnings_under(rules)));
        let Some(&Coaching { tips, ref sayings, games, memory, lang }) = self.coaching.as_ref() else {
            return self.write(self.sim(bots, rules)?, &warnings, stop).map_err(raised);
        };
        let bot = memory.into_iter().try_fold(bots.remove(0), Entrant::with_memory).map_err(bad_value)?;
        let coach = Coach { bot, opponents: bots, rules, games, seed: self.seed, lang };
        let aim = sayings.clone().map_or(Aim::Find(tips), Aim::Try);
        warnings.extend(coach.warnings(&aim).map_err(bad_value)?);
        let pool = Some(self.threads.unwrap_or_else(cores)).filter(|&threads| threads > 1).map(pool).transpose()?;
        let taught = coach.teach(&aim, Progress { pool: pool.as_ref(), stop, played: &|_| {}, proved: &|_| {} });
        let (lesson, _) = taught.map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?;
        Ok(to_json(&json!({"summary": lesson, "warnings": warnings, "welcome": null, "failure": null})))
    }

    /// A run that is stopped gives Python no summary, so it leaves no files either.
    fn write<G: HasBots>(&self, mut sim: Sim<G>, warnings: &[String], stop: &AtomicBool) -> anyhow::Result<String> {
        let mut drafts = self.outputs.open(&mut sim, self.is_seed_given, &|| stop.load(Relaxed))?;
        let mut watch = Watch::default();
        watch.stop = Some(stop);
        let summary = drafts.fill(&sim, watch)?;
        let welcome = drafts.checkpoint.as_ref().and_then(|checkpoint| checkpoint.welcome(drafts.reused));
        let failure = if stop.load(Relaxed) { None } else { drafts.finish().err().map(|error| format!("{error:#}")) };
        Ok(to_json(&json!({"summary": summary, "warnings": warnings, "welcome": welcome, "failure": failure})))
    }
}

fn raised(error: anyhow::Error) -> PyErr {
    match error.downcast_ref() {
        Some(Error::Bot(_) | Error::Threads(_)) => PyRuntimeError::new_err(error.to_string()),
        None if !error.is::<Clash>() => PyOSError::new_err(format!("{error:#}")),
        _ => bad_value(error),
    }
}

fn function<G: Observe>(name: &str, bot: usize, ask: Ask) -> Kind<G> {
    let make = move |_: &_| {
        let ask = ask.clone();
        Relay::<G, _>::new(move |message| match ask(bot, Question::Move(Box::new(message)))? {
            Answer::Move(mv) => Some(mv),
            Answer::Actions(..) => None,
        })
    };
    Kind::new(name, "A Python function", &[], make)
}

/// Whether a job has a bot that is a program, which may keep a thread waiting for seconds.
#[pyfunction]
pub fn has_external(job: &str) -> PyResult<bool> {
    let job: Job = from_json(job)?;
    let nobody: Ask = Arc::new(|_, _| None);
    with_game!(&*job.game, Ok(job.entrants::<G>(&nobody)?.iter().any(Entrant::is_external)))
}

/// The summary of a job before its first game: all that names the run.
#[pyfunction]
pub fn describe(job: &str) -> PyResult<String> {
    let nobody: Ask = Arc::new(|_, _| None);
    Job { threads: Some(1), shard: Some([1, 1]), outputs: Outputs::default(), ..from_json(job)? }
        .run(&nobody, &AtomicBool::new(true))
}

/// What shows that two shards did not have the same bots, if anything does.
#[pyfunction]
pub fn compare_bots(one: &str, other: &str) -> PyResult<Option<String>> {
    Ok(from_json::<Summary>(one)?.difference_in_bots(&from_json(other)?))
}

#[pyfunction]
pub fn merge(shards: Vec<String>) -> PyResult<String> {
    #[derive(Deserialize)]
    struct Heading {
        game: String,
    }
    let read = |(at, text): (usize, &String)| {
        let name = format!("summaries[{at}]");
        let Heading { game } =
            serde_json::from_str(text).map_err(|cause| bad_value(format_args!("{name} is not a summary: {cause}")))?;
        let summary = with_game!(&*game, Ok(Summary::read::<G>(text)))?;
        Ok((name.clone(), summary.map_err(|why| bad_value(format_args!("{name} {why}")))?))
    };
    let shards = shards.iter().enumerate().map(read).collect::<PyResult<Vec<_>>>()?;
    Ok(to_json(&Summary::merge(shards).map_err(bad_value)?))
}
