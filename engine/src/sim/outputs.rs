//! A run that writes its games to files, each of which appears whole or not at all.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::{Error, Sim, Summary, Watch};
use crate::ai::{Entrant, HasBots};
use crate::files::{self, OutputFile, Reserved, cannot};

/// The files that a run is to write.
#[derive(Default, serde::Deserialize)]
pub struct Outputs {
    pub csv: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub decisions: Option<PathBuf>,
}

/// The same files, as drafts. Dropping them leaves any older files as they were.
pub struct Drafts([Option<OutputFile>; 3], #[expect(dead_code, reason = "it is only held")] Reserved);

impl Outputs {
    /// Fails at once if a file cannot be written, or is one that the run reads.
    pub fn open<G: HasBots>(&self, sim: &Sim<G>) -> Result<Drafts> {
        let paths = [&self.csv, &self.record, &self.decisions].map(Option::as_deref);
        let reserved = files::check(sim.bots.iter().flat_map(Entrant::files), &[&paths])?;
        let [csv, record, decisions] = paths.map(|path| path.map(OutputFile::create).transpose());
        Ok(Drafts([csv?, record?, decisions?], reserved))
    }
}

impl Drafts {
    /// Plays a run into the drafts. Any writers of `watch` are left out.
    pub fn fill<G: HasBots>(&mut self, sim: &Sim<G>, watch: Watch<'_>) -> Result<Summary> {
        let [csv, records, decisions] =
            self.0.each_mut().map(|file| file.as_mut().map(|file| file as &mut (dyn Write + Send)));
        let Watch { stop, progress, evidence, in_lanes, .. } = watch;
        let result = sim.run_with(Watch { csv, records, decisions, stop, progress, evidence, in_lanes });
        result.map_err(|error| match (error, &self.0) {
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
        self.0.into_iter().flatten().try_for_each(OutputFile::finish)
    }
}
