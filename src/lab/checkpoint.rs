//! The one envelope in which long work saves its state.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::cards::fresh_seed;
use crate::files::{OutputFile, cannot, write};
use crate::text::printable;

const FORMAT: u32 = 1;
/// Several times the state of the largest network that can be trained.
const MAX_BYTES: u64 = 1 << 30;
/// Saves are at least this far apart, and take at most this share of the time.
const PAUSE: Duration = Duration::from_secs(1);
const TIME_SHARE: u32 = 100;

#[derive(Serialize, Deserialize)]
struct Envelope<State> {
    format: u32,
    command: String,
    seed: u64,
    /// Everything else that decides the result.
    job: Map<String, Value>,
    state: State,
}

/// Where a command's work is saved, if anywhere. The same command with the same file goes on from there.
pub struct Checkpoint {
    path: Option<PathBuf>,
    heading: Envelope<()>,
    due: Instant,
}

impl Checkpoint {
    /// Opens the checkpoint of `command`, with the state that it holds if the file exists. `job` is an object of the
    /// settings that decide the result. Without a `seed`, the file's is taken, or else a fresh one.
    pub fn open<State: DeserializeOwned>(
        path: Option<&Path>,
        command: &str,
        seed: Option<u64>,
        job: Value,
    ) -> Result<(Checkpoint, Option<State>)> {
        let job = serde_json::from_value(job)?;
        let mut heading =
            Envelope { format: FORMAT, command: command.into(), seed: seed.unwrap_or_else(fresh_seed), job, state: () };
        let mut state = None;
        if let Some(path) = path {
            let mut resume = || {
                let Some(bytes) = read(path)? else { return Ok(None) };
                heading.seed = heading.agree(&bytes, seed)?;
                anyhow::Ok(Some(serde_json::from_slice::<Envelope<State>>(&bytes).context("it is damaged")?.state))
            };
            state = resume().with_context(|| cannot("resume from", path))?;
            // A path that cannot be written is found before any work is done.
            OutputFile::create(path)?;
        }
        Ok((Checkpoint { path: path.map(PathBuf::from), heading, due: Instant::now() }, state))
    }

    pub fn seed(&self) -> u64 {
        self.heading.seed
    }

    /// What to tell someone who stopped the work.
    pub fn farewell(&self) -> String {
        match &self.path {
            Some(path) => format!("Interrupted. The same command goes on from {}.", printable(&path.to_string_lossy())),
            None => "Interrupted; nothing was written. With --checkpoint FILE a run can be resumed.".into(),
        }
    }

    /// Saves, unless that was done a moment ago.
    pub fn offer(&mut self, state: &impl Serialize) -> Result<()> {
        if Instant::now() < self.due { Ok(()) } else { self.save(state) }
    }

    pub fn save(&mut self, state: &impl Serialize) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let started = Instant::now();
        let Envelope { format, command, seed, job, state: () } = &self.heading;
        let envelope = Envelope { format: *format, command: command.clone(), seed: *seed, job: job.clone(), state };
        write(path, (serde_json::to_string(&envelope)? + "\n").as_bytes())?;
        self.due = Instant::now() + PAUSE.max(started.elapsed() * TIME_SHARE);
        Ok(())
    }
}

impl Envelope<()> {
    /// The seed of a saved envelope, if it is of this very work.
    fn agree(&self, bytes: &[u8], seed: Option<u64>) -> Result<u64> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let Versioned { format } = serde_json::from_slice(bytes).context("it is not a checkpoint")?;
        ensure!(format == FORMAT, "it has format {format}, and this version of mazzo reads format {FORMAT}");
        let saved: Envelope<serde::de::IgnoredAny> = serde_json::from_slice(bytes).context("it is not a checkpoint")?;
        ensure!(saved.command == self.command, "it is a checkpoint of `{}`", saved.command);
        ensure!(seed.is_none_or(|seed| seed == saved.seed), "it was made with seed {}", saved.seed);
        // Only the saved keys count, so that a later release may add a setting.
        for (key, was) in &saved.job {
            let now = self.job.get(key).unwrap_or(&Value::Null);
            if now != was {
                bail!("it was made with {key} {was}, not {now}");
            }
        }
        Ok(saved.seed)
    }
}

/// The file's bytes, unless it is missing or empty.
fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        file => file?,
    };
    let metadata = file.metadata()?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(metadata.len() <= MAX_BYTES, "a checkpoint is at most {} MiB", MAX_BYTES >> 20);
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| !bytes.is_empty()))
}
