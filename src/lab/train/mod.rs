//! A run of training: its batches, its learning curve and its checkpoint.

mod plan;
mod report;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Error, Result, ensure};
use engine::ai::{Entrant, HasBots, policy};
use engine::cards::BotRng;
use engine::checkpoint::Work;
use engine::identity::Lineup;
use engine::learning::{Lesson, Optimizer, SHARE_GAMES, Share, initialize};
use engine::net::{Network, Weights};
use engine::sim::{Sim, Summary};
use engine::support::threads::{in_parallel, stop_requested};
use plan::CurvePoint;
pub use plan::{Plan, Progress, Settings};
pub use report::Trained;

use super::{Checkpoint, Heading, Monitor};

/// The points of a run's curve after its first. Measuring them takes about a hundredth as many games again.
const CURVE_POINTS: u64 = 25;
/// The games of a point, if only time limits the run.
const TIMED_POINT_GAMES: u64 = 1000;
/// The steps over which the rate first rises.
const WARM_UP: f32 = 50.0;

/// Takes the network at a point of the curve, with the games that it has learnt from.
pub type Snapshot<'a> = &'a (dyn Fn(u64, &Network) + Sync);

pub struct Training<G: HasBots> {
    /// The network to start from, or one of zeros for a fresh start.
    pub start: Network,
    pub fresh: bool,
    /// The opponents, who take turns. Each is a frozen bot, or nothing for the network itself.
    pub pool: Vec<Option<Entrant<G>>>,
    /// The opponent of the learning curve.
    pub yardstick: Entrant<G>,
    /// Without them, each game has rules of its own.
    pub rules: Option<G::Rules>,
    /// Without a number, a fiftieth of the games learnt from.
    pub check_games: Option<u64>,
    pub plan: Plan,
}

impl<G: HasBots> Training<G> {
    /// Opens the checkpoint, with the progress that it holds if the file exists.
    pub fn open(&self, path: Option<&Path>, seed: Option<u64>) -> Result<(Checkpoint<G>, Option<Progress>)> {
        let from = (!self.fresh).then(|| Weights::of::<G>(&self.start).map_err(Error::msg)).transpose()?;
        let Plan { games, seconds, settings } = self.plan;
        let job = serde_json::json!({
            "game": G::NAME, "encoding": G::VERSION, "rules": self.rules, "layers": self.start.widths(),
            "from": from.map(|weights| weights.hash),
            "pool": self.pool.iter().map(|rival| if rival.is_some() { "bot" } else { "self" }).collect::<Vec<_>>(),
            "games": games, "seconds": seconds, "settings": settings,
        });
        let bots = Lineup::new(self.pool.iter().flatten().filter(|_| path.is_some()), self.rules.unwrap_or_default());
        let work = Work { command: "train", format: 1, seed, job, free: &Plan::KEYS, bots, stopped: &stop_requested };
        Checkpoint::open(path, work, |saved| {
            let saved = saved.parse()?;
            self.plan.take_over(&serde_json::from_value(saved.job.into()).context("it is damaged")?, saved.state)
        })
    }

    /// The trained network and its report, or nothing if the run was stopped.
    pub fn run(
        &self,
        checkpoint: &mut Checkpoint<G>,
        saved: Option<Progress>,
        snapshot: Snapshot<'_>,
        monitor: Monitor<'_>,
    ) -> Result<Option<(Arc<Network>, Trained)>> {
        let seed = checkpoint.seed();
        let mut network = self.start.clone();
        if self.fresh {
            initialize(&mut network, &mut BotRng::new(seed));
        }
        let mut progress = saved.unwrap_or_else(|| Progress {
            steps: 0,
            values: network.values().to_vec(),
            optimizer: Optimizer::new(&network),
            curve: Vec::new(),
            losses: Default::default(),
            seconds: 0.0,
            earlier: Default::default(),
        });
        let whole = progress.values.len() == network.values().len() && progress.optimizer.fits(&network);
        ensure!(whole, "the checkpoint is damaged: its network has the wrong size");
        network.update(|values| values.copy_from_slice(&progress.values));

        let mut network = Arc::new(network);
        self.learn(&mut network, &mut progress, checkpoint, snapshot, monitor)?;
        checkpoint.save(&progress);
        let games = self.plan.played(&progress);
        let check_games = self.check_games.unwrap_or((self.plan.games.unwrap_or(games).min(games) / 50).max(1000));
        let check = self.measure(&network, check_games, seed, monitor)?;
        let report = Trained {
            heading: Heading::of(&check).with_games(games),
            self_play: self.pool.iter().all(Option::is_none),
            pool: self.pool.iter().map(|rival| rival.as_ref().map_or("self", Entrant::name).into()).collect(),
            layers: network.widths(),
            settings: self.plan.settings,
            curve: progress.curve,
            check,
        };
        Ok((!stop_requested()).then_some((network, report)))
    }

    fn learn(
        &self,
        network: &mut Arc<Network>,
        progress: &mut Progress,
        checkpoint: &mut Checkpoint<G>,
        snapshot: Snapshot<'_>,
        monitor: Monitor<'_>,
    ) -> Result<()> {
        let seed = checkpoint.seed();
        let Settings { batch, rate, .. } = self.plan.settings;
        let started = Instant::now();
        let seconds_before = progress.seconds;
        let pool: Vec<_> = self.pool.iter().map(|rival| rival.as_ref().map(Entrant::keeping_processes)).collect();
        let mut shares: Vec<_> = (0..batch / SHARE_GAMES).map(|_| Share::default()).collect();
        loop {
            self.extend_curve(network, progress, !seed, snapshot, monitor)?;
            let done = self.plan.done(progress);
            if done >= 1.0 || stop_requested() {
                return Ok(());
            }
            let first = self.plan.played(progress) / SHARE_GAMES;
            in_parallel(shares.iter_mut().enumerate(), |(at, share)| {
                let number = first + at as u64;
                share.play(network, self.lesson(&pool, number, done as f32), BotRng::stream(seed, number))
            })?;
            // A stop may have ended an external bot in mid-game.
            if stop_requested() {
                return Ok(());
            }
            let sum = Share::sum(&mut shares, &mut progress.losses);
            progress.steps += 1;
            let rate = rate * (1.0 - done as f32) * (progress.steps as f32 / WARM_UP).min(1.0);
            progress.optimizer.step(Arc::make_mut(network), sum, rate);
            progress.values.copy_from_slice(network.values());
            ensure!(network.is_finite(), "training diverged; try a lower --rate");
            progress.seconds = seconds_before + started.elapsed().as_secs_f64();
            (monitor.progress)(batch);
            checkpoint.offer(progress);
        }
    }

    /// Measures a point and takes its snapshot, if one is due.
    fn extend_curve(
        &self,
        network: &Network,
        progress: &mut Progress,
        seed: u64,
        snapshot: Snapshot<'_>,
        monitor: Monitor<'_>,
    ) -> Result<()> {
        let games = self.plan.played(progress);
        let points = progress.curve.len().saturating_sub(progress.earlier.points);
        let is_new = progress.curve.last().is_none_or(|last| last.games != games);
        if is_new && self.plan.done(progress) >= points as f64 / CURVE_POINTS as f64 {
            let trial = self.plan.games.filter(|_| self.plan.seconds.is_none());
            let trial = trial.map_or(TIMED_POINT_GAMES, |games| (games / (100 * CURVE_POINTS)).max(200));
            let Summary { score, score_ci, .. } = self.measure(network, trial, seed, monitor)?;
            if !stop_requested() {
                snapshot(games, network);
                let [entropy, value_loss] = std::mem::take(&mut progress.losses).means();
                progress.curve.push(CurvePoint {
                    games,
                    score: score.unwrap_or_default(),
                    score_ci,
                    entropy,
                    value_loss,
                });
            }
        }
        Ok(())
    }

    /// How the share with this number is played, when so much of the run is done.
    fn lesson<'a>(&self, pool: &'a [Option<Entrant<G>>], number: u64, done: f32) -> Lesson<'a, G> {
        let Settings { entropy, greed, lookahead, .. } = self.plan.settings;
        let [entropy_bonus, greed] = [entropy, greed].map(|[from, to]| from + (to - from) * done);
        let rival = pool[(number % pool.len() as u64) as usize].as_ref();
        Lesson { rival, rules: self.rules, entropy_bonus, greed, lookahead }
    }

    /// Plays the network's best-scored moves against the yardstick.
    fn measure(&self, network: &Network, games: u64, seed: u64, monitor: Monitor<'_>) -> Result<Summary> {
        let bot =
            Entrant::from(policy()).with_weights(Weights::of::<G>(network).map_err(Error::msg)?)?.named("trained");
        let sim = Sim::new([bot, self.yardstick.clone()], games, seed).rules(self.rules.unwrap_or_default());
        Ok(sim.run_with(monitor.quiet_watch())?)
    }
}
