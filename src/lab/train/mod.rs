//! Reinforcement learning: an actor-critic that learns from each batch of its own games once.

mod episode;
mod optimizer;
mod report;
mod rollout;
mod settings;

use std::sync::Arc;

use anyhow::{Error, Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use report::Trained;
pub use settings::Settings;

use super::{Checkpoint, Heading, Monitor};
use crate::ai::{Entrant, HasBots, Policy};
use crate::cards::BotRng;
use crate::game::Seat;
use crate::game::driver::Seated;
use crate::net::{Evaluator, Network, Weights};
use crate::sim::{Sim, Summary, Watch};
use crate::stop;
use optimizer::{Optimizer, initialize};
use report::CurvePoint;
use rollout::Rollout;

/// A batch is split into shares of this many games, whose gradients are added in order on any number of threads.
pub const SHARE_GAMES: u64 = 32;
/// The backward pass runs at this many decisions: enough for fast products, and few enough to stay in the cache.
const ROLLOUT_DECISIONS: usize = 192;
/// The points of the learning curve after its first. Measuring them takes about a hundredth as many games again.
const CURVE_POINTS: u64 = 25;
/// The steps over which the rate first rises.
const WARM_UP: f32 = 50.0;

pub struct Training<G: HasBots> {
    /// The network to start from, or one of zeros for a fresh start.
    pub start: Network,
    pub fresh: bool,
    /// The frozen opponent. Without one the network plays itself.
    pub against: Option<Entrant<G>>,
    /// The opponent of the learning curve.
    pub yardstick: Entrant<G>,
    /// Without them, each game has rules of its own.
    pub rules: Option<G::Rules>,
    pub games: u64,
    pub check_games: u64,
    pub settings: Settings,
}

/// All that a resumed run needs.
#[derive(Serialize, Deserialize)]
pub struct Progress {
    steps: u64,
    values: Vec<f32>,
    optimizer: Optimizer,
    curve: Vec<CurvePoint>,
}

impl<G: HasBots> Training<G> {
    /// What a checkpoint must agree with.
    pub fn job(&self) -> Result<serde_json::Value> {
        let from = (!self.fresh)
            .then(|| Weights::of::<G>(&self.start).map_err(Error::msg))
            .transpose()?
            .map(|weights| weights.hash);
        Ok(serde_json::json!({
            "game": G::NAME, "encoding": G::VERSION, "rules": self.rules, "layers": self.start.widths(), "from": from,
            "against": self.against.as_ref().map(Entrant::identity), "games": self.games, "settings": self.settings,
        }))
    }

    fn steps(&self) -> u64 {
        self.games.div_ceil(self.settings.batch)
    }

    pub fn games_left(&self, saved: Option<&Progress>) -> u64 {
        self.steps().saturating_sub(saved.map_or(0, |saved| saved.steps)) * self.settings.batch
    }

    /// The trained network and its report, or nothing if the run was stopped.
    pub fn run(
        &self,
        checkpoint: &mut Checkpoint,
        saved: Option<Progress>,
        monitor: Monitor<'_>,
    ) -> Result<Option<(Arc<Network>, Trained)>> {
        let (seed, mut network) = (checkpoint.seed(), self.start.clone());
        if self.fresh {
            initialize(&mut network, &mut BotRng::new(seed));
        }
        let (values, optimizer) = (network.values.to_vec(), Optimizer::new(&network));
        let mut progress = saved.unwrap_or(Progress { steps: 0, values, optimizer, curve: Vec::new() });
        let whole = progress.values.len() == network.values.len() && progress.optimizer.fits(&network);
        ensure!(whole, "the checkpoint is damaged: its network has the wrong size");
        network.values.copy_from_slice(&progress.values);

        let mut network = Arc::new(network);
        self.learn(&mut network, &mut progress, checkpoint, monitor)?;
        checkpoint.save(&progress)?;
        let check = self.measure(&network, self.check_games, seed, monitor)?;
        let report = Trained {
            heading: Heading::of(&check).with_games(self.games_left(None)),
            self_play: self.against.is_none(),
            layers: network.widths(),
            settings: self.settings,
            curve: progress.curve,
            check,
        };
        Ok((!monitor.stopped()).then_some((network, report)))
    }

    fn learn(
        &self,
        network: &mut Arc<Network>,
        progress: &mut Progress,
        checkpoint: &mut Checkpoint,
        monitor: Monitor<'_>,
    ) -> Result<()> {
        let (seed, steps, batch) = (checkpoint.seed(), self.steps(), self.settings.batch);
        let rival = self.against.as_ref().map(Entrant::keeping_processes);
        let mut shares: Vec<_> =
            (0..batch / SHARE_GAMES).map(|_| (Rollout::default(), progress.values.clone())).collect();
        loop {
            if progress.steps * CURVE_POINTS >= progress.curve.len() as u64 * steps {
                let games = (self.games / (100 * CURVE_POINTS)).max(200);
                let run = self.measure(network, games, !seed, monitor)?;
                let point = CurvePoint {
                    games: progress.steps * batch,
                    score: run.score.unwrap_or_default(),
                    score_ci: run.score_ci,
                };
                progress.curve.extend(Some(point).filter(|_| !monitor.stopped()));
            }
            if progress.steps >= steps || monitor.stopped() {
                return Ok(());
            }
            let done = progress.steps as f32 / steps as f32;
            let first = progress.steps * shares.len() as u64;
            shares.par_iter_mut().enumerate().try_for_each(|(at, (rollout, gradient))| {
                self.play_share(
                    network,
                    rival.as_ref(),
                    done,
                    BotRng::stream(seed, first + at as u64),
                    rollout,
                    gradient,
                )
            })?;
            // A stop may have ended an external bot in mid-game.
            if monitor.stopped() {
                return Ok(());
            }
            let ((_, sum), others) = shares.split_first_mut().expect("a batch has a share");
            others.iter().for_each(|(_, gradient)| rollout::add(sum, 1.0, gradient));
            progress.steps += 1;
            let rate = self.settings.rate * (1.0 - done) * (progress.steps as f32 / WARM_UP).min(1.0);
            progress.optimizer.step(Arc::make_mut(network), sum, rate);
            progress.values.copy_from_slice(&network.values);
            ensure!(progress.values.iter().sum::<f32>().is_finite(), "training diverged; try a lower --rate");
            (monitor.progress)(batch);
            checkpoint.offer(progress)?;
        }
    }

    fn play_share(
        &self,
        network: &Arc<Network>,
        rival: Option<&Entrant<G>>,
        done: f32,
        mut rng: BotRng,
        rollout: &mut Rollout,
        gradient: &mut [f32],
    ) -> Result<()> {
        if stop::requested() {
            return Ok(());
        }
        let [entropy_bonus, greed] =
            [self.settings.entropy, self.settings.greed].map(|[from, to]| from + (to - from) * done);
        let mut evaluator = Evaluator::new(network.clone());
        gradient.fill(0.0);
        for seat in Seat::ALL {
            let mut seats = episode::Rival::<G>::default();
            if let Some(rival) = rival {
                let bot = rival.seated(self.rules.unwrap_or_default(), seat)?;
                seats[seat] = Some(Seated { bot, rng: BotRng::new(0) });
            }
            for _ in 0..SHARE_GAMES / 2 {
                let rules = self.rules.unwrap_or_else(|| G::self_play_rules(&mut rng));
                episode::play_episode(&mut evaluator, &mut seats, rules, greed, &mut rng, rollout);
                if rollout.decisions.len() >= ROLLOUT_DECISIONS {
                    rollout.backward(network, entropy_bonus, gradient);
                }
            }
        }
        rollout.backward(network, entropy_bonus, gradient);
        Ok(())
    }

    /// Plays the network's best-scored moves against the yardstick.
    fn measure(&self, network: &Network, games: u64, seed: u64, monitor: Monitor<'_>) -> Result<Summary> {
        let bot = Entrant::from(Policy::kind())
            .with_weights(Weights::of::<G>(network).map_err(Error::msg)?)?
            .named("trained");
        let sim = Sim::new([bot, self.yardstick.clone()], games, seed).rules(self.rules.unwrap_or_default());
        Ok(sim.run_with(Watch { progress: None, ..monitor.watch() })?)
    }
}
