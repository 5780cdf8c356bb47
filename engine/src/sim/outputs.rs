//! A run that writes its games to files, each of which appears whole or not at all.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, anyhow, bail, ensure};

use super::merge::recount;
use super::{Error, Sim, Summary, Tally, Watch};
use crate::ai::{Entrant, HasBots};
use crate::checkpoint::{Checkpoint, Work};
use crate::files::{self, Clash, OutputFile, Reserved, cannot};
use crate::threads::lock;

/// The files that a run is to write.
#[derive(Default, serde::Deserialize)]
pub struct Outputs {
    pub csv: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub decisions: Option<PathBuf>,
    pub checkpoint: Option<PathBuf>,
}

/// The same files, as drafts. Dropping them leaves any older files as they were.
pub struct Drafts {
    files: [Option<OutputFile>; 3],
    checkpoint: Option<Checkpoint>,
    _reserved: Reserved,
}

impl Outputs {
    /// Fails at once if a file cannot be written, or is one that the run reads. The run then goes on from any
    /// checkpoint, with its seed unless `is_seed_given`.
    #[inline(never)]
    pub fn open<G: HasBots>(
        &self,
        sim: &mut Sim<G>,
        is_seed_given: bool,
        stopped: &dyn Fn() -> bool,
    ) -> Result<Drafts> {
        let paths = [&self.csv, &self.record, &self.decisions].map(Option::as_deref);
        let checkpoint = self.checkpoint.as_deref();
        if checkpoint.is_some() && paths.iter().any(Option::is_some) {
            bail!(Clash("a checkpoint holds only totals, so it does not go with a CSV, records or decisions".into()));
        }
        let _reserved = files::check(sim.entrants().flat_map(Entrant::files), &[&paths, &[checkpoint]])?;
        let [csv, record, decisions] = paths.map(|path| path.map(OutputFile::create).transpose());
        let checkpoint = checkpoint.map(|_| self.resume(sim, is_seed_given, stopped)).transpose()?;
        Ok(Drafts { files: [csv?, record?, decisions?], checkpoint, _reserved })
    }

    fn resume<G: HasBots>(
        &self,
        sim: &mut Sim<G>,
        is_seed_given: bool,
        stopped: &dyn Fn() -> bool,
    ) -> Result<Checkpoint> {
        let share = sim.share()?;
        let job = serde_json::json!({
            "game": G::NAME, "rules": sim.rules, "games": sim.games, "shard": sim.shard, "sprt": sim.sprt,
            "precision": sim.precision, "luck": sim.luck,
        });
        let bots = sim.entrants().map(|bot| (bot.name(), bot.fingerprint(sim.rules, stopped))).collect();
        let work = Work { command: "sim", format: 1, seed: is_seed_given.then_some(sim.seed), job, free: &[], bots };
        let (checkpoint, tally) = Checkpoint::open(self.checkpoint.as_deref(), work, |saved| {
            let summary: Summary = saved.parse()?.state;
            let all = share.end - share.start;
            ensure!(
                summary.games == all || (summary.games < all && summary.games.is_multiple_of(2)),
                "it is damaged: it has {} games",
                summary.games
            );
            ensure!(
                summary.luck == sim.luck && summary.baseline.is_some() == sim.baseline.is_some(),
                "it is damaged: its sums are of another run"
            );
            recount(&summary).map_err(|fault| anyhow!("it is damaged: {fault}"))
        })?;
        sim.seed = checkpoint.seed();
        sim.resumed = tally.unwrap_or_default();
        Ok(checkpoint)
    }
}

impl Drafts {
    /// Plays a run into the drafts. Any writers of `watch` are left out.
    #[inline(never)]
    pub fn fill<G: HasBots>(&mut self, sim: &Sim<G>, watch: Watch<'_>) -> Result<Summary> {
        let [csv, records, decisions] =
            self.files.each_mut().map(|file| file.as_mut().map(|file| file as &mut (dyn Write + Send)));
        let saving = self.checkpoint.as_mut().map(|checkpoint| Mutex::new((checkpoint, sim.resumed.clone())));
        let state = |tally: &Tally| Summary::new(sim, tally.clone(), None);
        let standing = |tally: &Tally| {
            if let Some(tell) = watch.standing {
                tell(tally);
            }
            if let Some((checkpoint, latest)) = saving.as_ref().map(lock).as_deref_mut() {
                latest.clone_from(tally);
                if checkpoint.is_due() {
                    // The last save reports what fails.
                    let _ = checkpoint.save(&state(tally));
                }
            }
        };
        let Watch { stop, progress, evidence, in_lanes, .. } = watch;
        let result = sim.run_with(Watch {
            csv,
            records,
            decisions,
            stop,
            progress,
            evidence,
            standing: Some(&standing),
            in_lanes,
        });
        if let Some((checkpoint, latest)) = saving.as_ref().map(lock).as_deref_mut() {
            checkpoint.save(&state(latest))?;
        }
        result.map_err(|error| match (error, &self.files) {
            (Error::Csv(cause), [Some(file), ..])
            | (Error::Records(cause), [_, Some(file), _])
            | (Error::Decisions(cause), [.., Some(file)]) => {
                anyhow::Error::new(cause).context(cannot("write", file.path()))
            }
            (error, _) => error.into(),
        })
    }

    /// Puts the files in their places.
    pub fn finish(self) -> Result<()> {
        self.files.into_iter().flatten().try_for_each(OutputFile::finish)
    }
}
