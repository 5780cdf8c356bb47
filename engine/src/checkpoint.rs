//! The one envelope in which long work saves its state.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::ai::HasBots;
use crate::cards::fresh_seed;
use crate::files::{Claim, cannot, write};
use crate::identity::{Fingerprint, FirstFormat, Lineup, Recognition};
use crate::support::json::Keys;
use crate::support::text::{counted, printable, warn};
use crate::support::threads::stop_requested;

/// Several times the state of the largest network that can be trained.
const MAX_BYTES: u64 = 1 << 30;
/// Saves are at least this far apart, and take at most this share of the time.
const PAUSE: Duration = Duration::from_secs(1);
const TIME_SHARE: u32 = 100;
/// Where the first checkpoints name their bots. Later ones have fingerprints.
const BOT_KEYS: [&str; 3] = ["bot", "bots", "against"];

/// The work that a checkpoint is of.
pub struct Work<'a, G: HasBots> {
    pub command: &'a str,
    /// The latest format of its state.
    pub format: u32,
    /// Without one, the file's is taken, or else a fresh one.
    pub seed: Option<u64>,
    /// An object of the settings that decide the result.
    pub job: Value,
    /// The keys of the job that may change from run to run.
    pub free: &'a [&'a str],
    /// The bots that must stay the same.
    pub bots: Lineup<G>,
    /// Tells whether the run has been asked to end.
    pub stopped: &'a dyn Fn() -> bool,
}

/// A checkpoint's file, once it is known to be of the same work.
pub struct Saved<'a> {
    pub format: u32,
    bytes: &'a [u8],
}

impl Saved<'_> {
    pub fn parse<State: DeserializeOwned>(&self) -> Result<Envelope<State>> {
        serde_json::from_slice(self.bytes).context("it is damaged")
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Envelope<State> {
    format: u32,
    command: String,
    seed: u64,
    /// Everything else that decides the result.
    pub job: Map<String, Value>,
    /// A tournament has none, since it keeps its bots in its state.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fingerprints: Vec<Fingerprint>,
    pub state: State,
}

/// Where a command's work is saved, if anywhere. The same command with the same file goes on from there.
///
/// A save that fails does not end the work, whose result is then all that is left. [`failure`](Self::failure) tells of it.
pub struct Checkpoint<G: HasBots> {
    path: Option<PathBuf>,
    /// No second run may go on from the same file.
    _claim: Option<Claim>,
    heading: Envelope<()>,
    bots: Lineup<G>,
    due: Instant,
    /// Why the latest save failed.
    unsaved: Option<String>,
    /// Which bot was edited during the run. Nothing is saved after that.
    edit: Option<String>,
}

impl<G: HasBots> Checkpoint<G> {
    /// Opens the checkpoint of some work. If the file exists, `resume` reads the state from it.
    pub fn open<State>(
        path: Option<&Path>,
        mut work: Work<'_, G>,
        resume: impl FnOnce(Saved<'_>) -> Result<State>,
    ) -> Result<(Checkpoint<G>, Option<State>)> {
        let mut heading = Envelope {
            format: work.format,
            command: work.command.into(),
            seed: work.seed.unwrap_or_else(fresh_seed),
            job: serde_json::from_value(work.job.clone())?,
            fingerprints: Vec::new(),
            state: (),
        };
        let mut state = None;
        let mut _claim = None;
        if let Some(path) = path {
            _claim =
                Some(Claim::for_saving(path)?.with_context(|| format!("another run is using {}", path.display()))?);
            work.bots.keep_games();
            let read_state = || -> Result<Option<State>> {
                let Some(bytes) = read(path)? else { return Ok(None) };
                let saved = work.agree(&bytes)?;
                heading.seed = saved.seed;
                resume(Saved { format: saved.format, bytes: &bytes }).map(Some)
            };
            state = read_state().with_context(|| cannot("resume from", path))?;
        }
        let path = path.map(PathBuf::from);
        let due = Instant::now();
        Ok((Checkpoint { path, _claim, heading, bots: work.bots, due, unsaved: None, edit: None }, state))
    }

    pub fn seed(&self) -> u64 {
        self.heading.seed
    }

    /// What to tell someone whose run goes on from so many games.
    pub fn welcome(&self, games: u64) -> Option<String> {
        let path = self.path.as_ref().filter(|_| games > 0)?;
        Some(printable(&format!("Going on from {}, which saves playing {}.", path.display(), counted(games, "game"))))
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether it is long enough since the last save.
    pub fn is_due(&self) -> bool {
        self.path.is_some() && Instant::now() >= self.due
    }

    /// Saves, unless that was done a moment ago.
    pub fn offer(&mut self, state: &impl Serialize) {
        if self.is_due() {
            self.save(state);
        }
    }

    pub fn save(&mut self, state: &impl Serialize) {
        self.save_after(|| Ok(()), state);
    }

    /// Saves, once whatever the state counts on has reached the disk.
    pub fn save_after(&mut self, prepare: impl FnOnce() -> Result<()>, state: &impl Serialize) {
        let is_edited = self.is_edited();
        let started = Instant::now();
        if let Some(path) = self.path.as_ref().filter(|_| !is_edited) {
            let Envelope { format, command, seed, job, .. } = self.heading.clone();
            let envelope = Envelope { format, command, seed, job, fingerprints: self.bots.fingerprints(), state };
            let saved = prepare().and_then(|()| write(path, (serde_json::to_string(&envelope)? + "\n").as_bytes()));
            let unsaved = saved.err().map(|error| format!("{error:#}"));
            if let (None, Some(cause)) = (&self.unsaved, &unsaved) {
                warn(format_args!("{cause}; the run goes on, and tries to save again"));
            }
            self.unsaved = unsaved;
        }
        self.due = Instant::now() + PAUSE.max(started.elapsed() * TIME_SHARE);
    }

    /// Looks at the bots' files again.
    pub fn is_edited(&mut self) -> bool {
        if self.edit.is_none() {
            self.edit = self.bots.check_unedited(&stop_requested).err();
            if let Some(edit) = self.edit.as_ref().filter(|_| self.path.is_some()) {
                warn(format_args!("{edit}; no more is saved"));
            }
        }
        self.edit.is_some()
    }

    /// Fails if the latest work is not saved.
    pub fn failure(&self) -> Result<()> {
        self.edit.as_ref().or(self.unsaved.as_ref()).map_or(Ok(()), |cause| Err(anyhow!(cause.clone())))
    }
}

impl<G: HasBots> Work<'_, G> {
    /// A saved envelope, if it is of this very work.
    fn agree(&mut self, bytes: &[u8]) -> Result<Envelope<IgnoredAny>> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
            command: Option<String>,
        }
        let Versioned { format, command } = serde_json::from_slice(bytes).context("it is not a checkpoint")?;
        if let Some(command) = command.filter(|command| command != self.command) {
            bail!("it is a checkpoint of `{command}`");
        }
        let latest = self.format;
        ensure!(
            (1..=latest).contains(&format),
            "it has format {format}, and this version of mazzo reads format {latest}"
        );
        let keys: Keys = serde_json::from_slice(bytes).context("it is not a checkpoint")?;
        keys.check_small(&["job"]).map_err(anyhow::Error::msg)?;
        let saved: Envelope<IgnoredAny> = serde_json::from_slice(bytes).context("it is not a checkpoint")?;
        ensure!(self.seed.is_none_or(|seed| seed == saved.seed), "it was made with seed {}", saved.seed);
        // Only the saved keys count, so that a later release may add a setting.
        for (key, was) in &saved.job {
            let now = &self.job[key];
            let may_differ = self.free.contains(&key.as_str()) || BOT_KEYS.contains(&key.as_str());
            ensure!(now == was || may_differ, "it was made with {key} {was}, not {now}");
        }
        if self.bots.bots().next().is_some() {
            self.agree_on_bots(&saved)?;
        }
        Ok(saved)
    }

    fn agree_on_bots(&mut self, saved: &Envelope<IgnoredAny>) -> Result<()> {
        let names: Vec<String> = self.bots.bots().map(|bot| bot.name().into()).collect();
        let mut prints = saved.fingerprints.clone();
        if prints.is_empty() {
            for (bot, name) in saved.bots_of_first_format()?.into_iter().zip(names.iter().cycle()) {
                ensure!(bot.0 == *name, "it was made with bot {}, not {name}", bot.0);
                prints.push(bot.into());
            }
        }
        ensure!(prints.len() == names.len(), "it was made with {}", counted(prints.len() as u64, "bot"));
        let earlier: Vec<_> = prints.iter().enumerate().collect();
        for (name, recognition) in names.iter().zip(self.bots.recognize(&earlier, self.stopped)?) {
            match recognition {
                Recognition::Same => {}
                Recognition::Changed(how) => bail!(changed(name, &how)),
                Recognition::NotStarted(cause) => bail!(cause),
            }
        }
        Ok(())
    }
}

impl<State> Envelope<State> {
    pub fn bots_of_first_format(&self) -> Result<Vec<FirstFormat>> {
        let mut bots = Vec::new();
        for value in BOT_KEYS.iter().filter_map(|&key| self.job.get(key)) {
            match value {
                Value::Null => {}
                Value::Array(_) if value[0].is_string() => bots.push(FirstFormat::deserialize(value)?),
                _ => bots.extend(Vec::deserialize(value)?),
            }
        }
        Ok(bots)
    }
}

/// Says that a bot differs from the checkpoint's in this way.
pub fn changed(name: &str, how: &str) -> String {
    format!("bot {name} has changed: in the checkpoint and now, {how}")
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
