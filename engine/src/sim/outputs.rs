//! A run that writes its games to files, each of which appears whole or not at all.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, anyhow, bail};

use super::{Error, Sim, Summary, Tally, Watch};
use crate::ai::{Entrant, HasBots};
use crate::checkpoint::{Checkpoint, Work};
use crate::files::{self, Clash, Content, OutputFile, Reserved, all_written, cannot};
use crate::identity::Lineup;
use crate::support::threads::lock;

/// The files that a run is to write.
#[derive(Default, serde::Deserialize)]
pub struct Outputs {
    pub csv: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub decisions: Option<PathBuf>,
    pub checkpoint: Option<PathBuf>,
}

/// The same files, as drafts. Dropping them leaves any older files as they were.
pub struct Drafts<G: HasBots> {
    files: [Option<OutputFile>; 3],
    pub checkpoint: Option<Checkpoint<G>>,
    pub reserved: Reserved,
    /// The games that the checkpoint held.
    pub reused: u64,
    /// Why a file took no more, which ended the run.
    failure: Option<anyhow::Error>,
}

impl Outputs {
    /// Fails at once if a file cannot be written, or must not be. The run then goes on from any checkpoint, with its
    /// seed unless `is_seed_given`.
    #[inline(never)]
    pub fn open<G: HasBots>(
        &self,
        sim: &mut Sim<G>,
        is_seed_given: bool,
        stopped: &dyn Fn() -> bool,
    ) -> Result<Drafts<G>> {
        let paths = [&self.csv, &self.record, &self.decisions].map(Option::as_deref);
        let checkpoint = self.checkpoint.as_deref();
        if checkpoint.is_some() && paths.iter().any(Option::is_some) {
            bail!(Clash("a checkpoint holds only totals, so it does not go with a CSV, records or decisions".into()));
        }
        let outputs = [Content::Report, Content::Records, Content::Report].into_iter().zip(paths);
        let reserved =
            files::check(sim.entrants().flat_map(Entrant::files), outputs.chain([(Content::Checkpoint, checkpoint)]))?;
        let [csv, record, decisions] = paths.map(|path| path.map(OutputFile::create).transpose());
        let checkpoint = checkpoint.map(|_| self.resume(sim, is_seed_given, stopped)).transpose()?;
        Ok(Drafts {
            files: [csv?, record?, decisions?],
            checkpoint,
            reserved,
            reused: sim.resumed.games,
            failure: None,
        })
    }

    fn resume<G: HasBots>(
        &self,
        sim: &mut Sim<G>,
        is_seed_given: bool,
        stopped: &dyn Fn() -> bool,
    ) -> Result<Checkpoint<G>> {
        sim.share()?;
        let job = serde_json::json!({
            "game": G::NAME, "rules": sim.rules, "games": sim.games, "shard": sim.shard, "sprt": sim.sprt,
            "precision": sim.precision, "luck": sim.luck,
        });
        let bots = Lineup::new(sim.entrants(), sim.rules);
        let seed = is_seed_given.then_some(sim.seed);
        let work = Work { command: "sim", format: 1, seed, job, free: &[], bots, stopped };
        let (checkpoint, _) =
            Checkpoint::open(self.checkpoint.as_deref(), work, |saved| sim.resume(&saved.parse()?.state))?;
        sim.seed = checkpoint.seed();
        Ok(checkpoint)
    }
}

impl<G: HasBots> Drafts<G> {
    /// Plays a run into the drafts. Any writers of `watch` are left out. If a file fails, the summary is of the games
    /// until then, and [`finish`](Drafts::finish) gives the cause.
    #[inline(never)]
    pub fn fill(&mut self, sim: &Sim<G>, watch: Watch<'_>) -> Result<Summary> {
        let [csv, records, decisions] =
            self.files.each_mut().map(|file| file.as_mut().map(|file| file as &mut (dyn Write + Send)));
        let books = Mutex::new((&mut self.checkpoint, sim.resumed.clone()));
        let standing = |tally: &Tally| {
            if let Some(tell) = watch.standing {
                tell(tally);
            }
            let (checkpoint, latest) = &mut *lock(&books);
            latest.clone_from(tally);
            if let Some(checkpoint) = checkpoint.as_mut().filter(|checkpoint| checkpoint.is_due()) {
                checkpoint.save(&sim.standing(tally));
            }
        };
        let Watch { stop, progress, evidence, in_lanes, .. } = watch;
        let standing = Some(&standing as &(dyn Fn(&Tally) + Sync));
        let result = sim.run_with(Watch { csv, records, decisions, stop, progress, evidence, standing, in_lanes });
        let latest = sim.standing(&lock(&books).1);
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.save(&latest);
        }
        match (result, &self.files) {
            (Err(Error::Csv(cause)), [Some(file), ..])
            | (Err(Error::Records(cause)), [_, Some(file), _])
            | (Err(Error::Decisions(cause)), [.., Some(file)]) => {
                self.failure = Some(anyhow::Error::new(cause).context(cannot("write", file.path())));
                Ok(Summary { interrupted: true, ..latest })
            }
            (result, _) => Ok(result?),
        }
    }

    /// Puts the files in their places, unless one of them cut the run short.
    pub fn finish(self) -> Result<()> {
        let files: Vec<OutputFile> = self.files.into_iter().flatten().collect();
        match self.failure {
            Some(error) if files.len() > 1 => Err(anyhow!("{error:#}; the run ended there, and replaced no file")),
            Some(error) => Err(error),
            None => {
                all_written(files.into_iter().map(OutputFile::finish).chain(self.checkpoint.map(|it| it.failure())))
            }
        }
    }
}
