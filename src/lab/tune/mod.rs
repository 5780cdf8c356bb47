//! Tuning a bot's parameters against a pool of opponents, and proving the gain on fresh deals.

mod report;
mod spsa;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use engine::ai::{BadBot, Entrant, HasBots, Param};
use engine::cards::BotRng;
use engine::checkpoint::Work;
use engine::identity::Lineup;
use engine::sim::{Sim, Summary};
use engine::support::threads::{in_parallel, stop_requested};
use report::Step;
pub use report::Tuned;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use spsa::Spsa;

use super::{Checkpoint, Monitor};

/// A run has at most this many steps; a larger budget makes each step surer.
const MAX_STEPS: u64 = 250;
/// Each step tries at least this many directions, which averages out the other parameters' effects.
const MIN_PROBES: usize = 16;
/// The fewest games that one side of a probe is worth playing.
const MIN_GAMES: u64 = 2;

pub struct Tuning<G: HasBots> {
    pub bot: Entrant<G>,
    /// The parameters that may move.
    pub params: Vec<Param>,
    pub pool: Vec<Entrant<G>>,
    pub rules: G::Rules,
    /// The budget of the search.
    pub games: u64,
    /// The games that the bot plays against each opponent afterwards, as it was and as it is.
    pub check_games: u64,
}

/// All that a resumed run needs.
#[derive(Serialize, Deserialize)]
pub struct Progress {
    spsa: Spsa,
    steps: Vec<Step>,
}

impl Progress {
    pub fn games(&self) -> u64 {
        self.steps.last().map_or(0, |step| step.games)
    }
}

impl<G: HasBots> Tuning<G> {
    /// The bot that is tuned, and then its opponents.
    pub fn bots(&self) -> impl Iterator<Item = &Entrant<G>> {
        std::iter::once(&self.bot).chain(&self.pool)
    }

    /// Opens the checkpoint, with the progress that it holds if the file exists.
    pub fn open(&self, path: Option<&Path>, seed: Option<u64>) -> Result<(Checkpoint<G>, Option<Progress>)> {
        let params: Vec<_> = self.params.iter().map(|param| (&param.name, &param.range)).collect();
        let job = json!({"game": G::NAME, "rules": self.rules, "params": params, "games": self.games});
        let bots = Lineup::new(self.bots().filter(|_| path.is_some()), self.rules);
        let work = Work { command: "tune", format: 1, seed, job, free: &["params"], bots, stopped: &stop_requested };
        Checkpoint::open(path, work, |saved| {
            let saved = saved.parse()?;
            self.take_over(saved.job.get("params").context("it is damaged")?, &json!(params), saved.state)
        })
    }

    /// The progress of a search of the parameters `before`, without any of them that is held `now`.
    fn take_over(&self, before: &Value, now: &Value, mut progress: Progress) -> Result<Progress> {
        let names = Vec::<(String, IgnoredAny)>::deserialize(before).context("it is damaged")?;
        let size = names.len();
        let whole = progress.spsa.vectors().iter().all(|values| values.len() == size)
            && progress.steps.iter().all(|step| step.values.len() == size);
        ensure!(whole, "it is damaged: it does not have {size} parameters");
        let is_held =
            |name: &str| self.bot.params().declared(name).is_ok_and(|param| param.held && !self.params.contains(param));
        let kept: Vec<usize> = (0..size).filter(|&at| !is_held(&names[at].0)).collect();
        ensure!(
            Value::from_iter(kept.iter().map(|&at| before[at].clone())) == *now,
            "it was made with params {before}, not {now}"
        );
        let keep = |values: &mut Vec<f64>| *values = kept.iter().map(|&at| values[at]).collect();
        progress.spsa.vectors().into_iter().for_each(keep);
        progress.steps.iter_mut().for_each(|step| keep(&mut step.values));
        Ok(progress)
    }

    /// Every opponent gets as many probes as any other.
    fn probes(&self) -> usize {
        MIN_PROBES.next_multiple_of(self.pool.len())
    }

    /// The number of steps, and the games on each side of a probe.
    fn plan(&self) -> (u64, u64) {
        let sides = 2 * self.probes() as u64;
        let games = self.games.div_ceil(MAX_STEPS * sides).next_multiple_of(MIN_GAMES);
        ((self.games / (games * sides)).max(1), games)
    }

    pub fn games_left(&self, saved: Option<&Progress>) -> u64 {
        let (steps, games) = self.plan();
        let steps = steps.saturating_sub(saved.map_or(0, |saved| saved.steps.len() as u64));
        2 * (steps * games * self.probes() as u64 + self.check_games * self.pool.len() as u64)
    }

    /// The better of the bot and the tuned bot, and the report, or nothing if the run was stopped.
    pub fn run(
        &self,
        checkpoint: &mut Checkpoint<G>,
        saved: Option<Progress>,
        monitor: Monitor<'_>,
    ) -> Result<Option<(Entrant<G>, Tuned)>> {
        let start = self.params.iter().map(|param| share_of(param, self.bot.params()[&param.name])).collect();
        let mut progress = saved.unwrap_or_else(|| Progress { spsa: Spsa::new(start), steps: Vec::new() });
        let seed = checkpoint.seed();
        let searched = self.search(&mut progress, checkpoint, monitor);
        checkpoint.save(&progress);
        searched?;
        let tuned = self.at(&self.bot, progress.spsa.point())?;
        let check = |bot: &Entrant<G>| -> Result<Vec<Summary>> {
            let sim = |other: &Entrant<G>| Sim::new([bot.clone(), other.clone()], self.check_games, seed);
            self.pool.iter().map(|other| Ok(sim(other).rules(self.rules).run_with(monitor.watch())?)).collect()
        };
        let before = check(&self.bot)?;
        let after = check(&tuned)?;
        if stop_requested() {
            return Ok(None);
        }
        let report = Tuned::new([&self.bot, &tuned], &self.params, progress.steps, [before, after]);
        Ok(Some((if report.is_no_better() { self.bot.clone() } else { tuned }, report)))
    }

    fn search(&self, progress: &mut Progress, checkpoint: &mut Checkpoint<G>, monitor: Monitor<'_>) -> Result<()> {
        let (steps, games) = self.plan();
        // The two sides of a probe share their deals, so they must not share an external bot's process.
        let sides = [(); 2].map(|()| {
            (self.bot.keeping_processes(), self.pool.iter().map(Entrant::keeping_processes).collect::<Vec<_>>())
        });
        // The two sides of a probe must round to different whole numbers, or they would tell nothing.
        let least_nudge = |param: &Param| if param.integer { share_of(param, param.range.start() + 0.5) } else { 0.0 };
        let least_nudges: Vec<f64> = self.params.iter().map(least_nudge).collect();
        for step in progress.steps.len() as u64..steps {
            let done = step as f64 / steps as f64;
            let mut rng = BotRng::stream(checkpoint.seed(), step);
            let probes: Vec<_> = (0..self.probes())
                .map(|_| (rng.next_u64(), progress.spsa.probe(done, &least_nudges, &mut rng)))
                .collect();
            let play = |at: usize| -> Result<f64> {
                let (seed, probe) = &probes[at / 2];
                let (bot, pool) = &sides[at % 2];
                let bots = [self.at(bot, &probe.sides[at % 2])?, pool[at / 2 % pool.len()].clone()];
                Ok(Sim::new(bots, games, *seed).rules(self.rules).run_with(monitor.watch())?.score.unwrap_or_default())
            };
            let scores = in_parallel(0..2 * probes.len(), play)?;
            if stop_requested() {
                break;
            }
            let results = probes.iter().zip(scores.chunks(2)).map(|((_, probe), pair)| (probe, pair[0] - pair[1]));
            progress.spsa.step(done, results);
            let played = games * scores.len() as u64;
            progress.steps.push(Step {
                games: (step + 1) * played,
                score: scores.iter().sum::<f64>() / scores.len() as f64,
                values: self.params.iter().zip(progress.spsa.point()).map(|(param, &at)| value_at(param, at)).collect(),
            });
            checkpoint.offer(progress);
        }
        Ok(())
    }

    fn at(&self, bot: &Entrant<G>, point: &[f64]) -> Result<Entrant<G>, BadBot> {
        let mut bot = bot.clone();
        for (param, &share) in self.params.iter().zip(point) {
            bot = bot.with_param(&param.name, value_at(param, share))?;
        }
        Ok(bot)
    }
}

/// Where a value lies in its parameter's range, from 0 to 1.
fn share_of(param: &Param, value: f64) -> f64 {
    (value - param.range.start()) / (param.range.end() - param.range.start())
}

/// The value at a share of the range, rounded to a whole number or else to about a ten-thousandth of the range.
fn value_at(param: &Param, share: f64) -> f64 {
    let low = *param.range.start();
    let high = *param.range.end();
    let decimals = if param.integer { 0.0 } else { (4.0 - (high - low).log10().round()).clamp(0.0, 300.0) };
    let scale = 10f64.powf(decimals);
    (((low + share * (high - low)) * scale).round() / scale).clamp(low, high) + 0.0
}
