//! The one envelope in which long work saves its state.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::ai::{Entrant, Fingerprint, HasBots};
use crate::cards::fresh_seed;
use crate::files::{Claim, cannot, write};
use crate::json::Keys;
use crate::text::printable;

/// Several times the state of the largest network that can be trained.
const MAX_BYTES: u64 = 1 << 30;
/// Saves are at least this far apart, and take at most this share of the time.
const PAUSE: Duration = Duration::from_secs(1);
const TIME_SHARE: u32 = 100;
/// These hold names, which may be paths, so fingerprints take their place where there are any.
const BOT_KEYS: [&str; 3] = ["bot", "bots", "against"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Envelope<State> {
    format: u32,
    command: String,
    seed: u64,
    /// Everything else that decides the result.
    pub job: Map<String, Value>,
    /// The first checkpoints have none, and know their bots only by the job's `BOT_KEYS`. Nor has a tournament,
    /// which keeps its bots in its state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprints: Option<Vec<Fingerprint>>,
    pub state: State,
}

/// Where a command's work is saved, if anywhere. The same command with the same file goes on from there.
pub struct Checkpoint {
    path: Option<PathBuf>,
    /// No second run may go on from the same file.
    _claim: Option<Claim>,
    heading: Envelope<()>,
    due: Instant,
}

impl Checkpoint {
    /// Opens the checkpoint of `command`, with the state that it holds if the file exists. `job` is an object of the
    /// settings that decide the result. Without a `seed`, the file's is taken, or else a fresh one.
    pub fn open<G: HasBots, State: DeserializeOwned>(
        path: Option<&Path>,
        command: &str,
        seed: Option<u64>,
        job: Value,
        bots: &[Entrant<G>],
    ) -> Result<(Checkpoint, Option<State>)> {
        Checkpoint::open_steerable(path, command, seed, job, (bots, &[]), |saved| Ok(saved.state))
    }

    /// The same, but the job's `free` keys may have changed, and `resume` decides what follows from that.
    pub fn open_steerable<G: HasBots, State: DeserializeOwned>(
        path: Option<&Path>,
        command: &str,
        seed: Option<u64>,
        job: Value,
        (bots, free): (&[Entrant<G>], &[&str]),
        resume: impl FnOnce(Envelope<State>) -> Result<State>,
    ) -> Result<(Checkpoint, Option<State>)> {
        let fingerprints = Some(bots.iter().map(Entrant::fingerprint).collect());
        let names: Vec<&str> = bots.iter().map(Entrant::name).collect();
        let heading = Envelope::heading(1, command, job, fingerprints)?;
        Checkpoint::with(path, heading, seed, &names, free, |bytes, _| resume(Envelope::parse(bytes)?))
    }

    /// Opens the checkpoint of a command whose bots may change between runs, and whose state has this `format`. `read`
    /// gets the state from the file's bytes and the format that they have.
    pub fn open_for_any_bots<State>(
        path: Option<&Path>,
        (command, format): (&str, u32),
        seed: Option<u64>,
        job: Value,
        read: impl FnOnce(&[u8], u32) -> Result<State>,
    ) -> Result<(Checkpoint, Option<State>)> {
        Checkpoint::with(path, Envelope::heading(format, command, job, None)?, seed, &[], &[], read)
    }

    fn with<State>(
        path: Option<&Path>,
        mut heading: Envelope<()>,
        seed: Option<u64>,
        names: &[&str],
        free: &[&str],
        state_in: impl FnOnce(&[u8], u32) -> Result<State>,
    ) -> Result<(Checkpoint, Option<State>)> {
        heading.seed = seed.unwrap_or_else(fresh_seed);
        let (mut state, mut _claim) = (None, None);
        if let Some(path) = path {
            _claim =
                Some(Claim::for_saving(path)?.with_context(|| format!("another run is using {}", path.display()))?);
            let resume = || {
                let Some(bytes) = read(path)? else { return Ok(None) };
                let saved = heading.agree(&bytes, seed, names, free)?;
                heading.seed = saved.seed;
                state_in(&bytes, saved.format).map(Some)
            };
            state = resume().with_context(|| cannot("resume from", path))?;
        }
        Ok((Checkpoint { path: path.map(PathBuf::from), _claim, heading, due: Instant::now() }, state))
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

    /// Whether it is long enough since the last save.
    pub fn is_due(&self) -> bool {
        self.path.is_some() && Instant::now() >= self.due
    }

    /// Saves, unless that was done a moment ago.
    pub fn offer(&mut self, state: &impl Serialize) -> Result<()> {
        if self.is_due() { self.save(state) } else { Ok(()) }
    }

    pub fn save(&mut self, state: &impl Serialize) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let started = Instant::now();
        let Envelope { format, command, seed, job, fingerprints, state: () } = self.heading.clone();
        let envelope = Envelope { format, command, seed, job, fingerprints, state };
        write(path, (serde_json::to_string(&envelope)? + "\n").as_bytes())?;
        self.due = Instant::now() + PAUSE.max(started.elapsed() * TIME_SHARE);
        Ok(())
    }
}

impl<State: DeserializeOwned> Envelope<State> {
    pub fn parse(bytes: &[u8]) -> Result<Envelope<State>> {
        serde_json::from_slice(bytes).context("it is damaged")
    }
}

impl Envelope<()> {
    fn heading(format: u32, command: &str, job: Value, fingerprints: Option<Vec<Fingerprint>>) -> Result<Envelope<()>> {
        Ok(Envelope {
            format,
            command: command.into(),
            seed: 0,
            job: serde_json::from_value(job)?,
            fingerprints,
            state: (),
        })
    }

    /// A saved envelope, if it is of this very work.
    fn agree(&self, bytes: &[u8], seed: Option<u64>, names: &[&str], free: &[&str]) -> Result<Envelope<IgnoredAny>> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
            command: Option<String>,
        }
        let Versioned { format, command } = serde_json::from_slice(bytes).context("it is not a checkpoint")?;
        if let Some(command) = command.filter(|command| *command != self.command) {
            bail!("it is a checkpoint of `{command}`");
        }
        let latest = self.format;
        ensure!(
            (1..=latest).contains(&format),
            "it has format {format}, and this version of mazzo reads format {latest}"
        );
        let keys: Keys = serde_json::from_slice(bytes).context("it is not a checkpoint")?;
        keys.check_small(&["job", "fingerprints"]).map_err(anyhow::Error::msg)?;
        let saved: Envelope<IgnoredAny> = serde_json::from_slice(bytes).context("it is not a checkpoint")?;
        ensure!(seed.is_none_or(|seed| seed == saved.seed), "it was made with seed {}", saved.seed);
        let printed =
            saved.fingerprints.as_ref().zip(self.fingerprints.as_ref()).filter(|(was, now)| was.len() == now.len());
        for (name, (was, now)) in names.iter().zip(printed.into_iter().flat_map(|(was, now)| was.iter().zip(now))) {
            if let Some(change) = was.change(now, name) {
                bail!(change);
            }
        }
        let bots_are_settled = printed.is_some() || self.fingerprints.is_none();
        // Only the saved keys count, so that a later release may add a setting.
        for (key, was) in saved.job.iter().filter(|(key, _)| !bots_are_settled || !BOT_KEYS.contains(&key.as_str())) {
            let now = self.job.get(key).unwrap_or(&Value::Null);
            if now != was && !free.contains(&key.as_str()) {
                bail!("it was made with {key} {was}, not {now}");
            }
        }
        Ok(saved)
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
