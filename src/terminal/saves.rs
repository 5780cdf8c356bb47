//! Games on disk. A save is a record with a few more keys.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail};
use engine::files::{self, Claim, cannot};
use engine::game::{BySeat, Game, Record, Seat};
use engine::support::json;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::players::GamesWon;

/// What resuming needs beyond the cards and the moves. A bare record resumes as a game between two people.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sitting {
    pub seed: Option<u64>,
    /// Whether the players chose the seed, so that the next game takes the next one.
    pub seed_given: bool,
    pub bots: BySeat<Option<String>>,
    pub practice: bool,
    /// The games before this one.
    pub tally: GamesWon,
}

/// The person's seat, in a game that was saved against a bot.
pub fn lone_person<G: Game>(record: &Record<G>) -> Option<Seat> {
    match serde_json::from_str::<BySeat<Option<String>>>(record.extra.get("bots")?.get()).ok()? {
        BySeat([None, Some(_)]) => Some(Seat::Zero),
        BySeat([Some(_), None]) => Some(Seat::One),
        _ => None,
    }
}

fn folder<G: Game>() -> Result<PathBuf> {
    Ok(crate::players::data_folder()?.join(G::NAME))
}

/// The file of a game in play, which no other process can open meanwhile.
pub struct Save {
    pub path: PathBuf,
    _claim: Claim,
}

impl Save {
    pub fn open(path: PathBuf) -> Result<Save> {
        let claim = Claim::for_saving(&path)?;
        let _claim =
            claim.with_context(|| format!("the game in {} is open elsewhere; quit it there first", path.display()))?;
        Ok(Save { path, _claim })
    }

    /// A new game's save, named by the time in UTC.
    pub fn new<G: Game>() -> Result<Save> {
        let folder = folder::<G>()?;
        fs::create_dir_all(&folder).with_context(|| cannot("create", &folder))?;
        let time = humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace([':', '.'], "-");
        Save::open(folder.join(format!("{time}-{}.jsonl", std::process::id())))
    }

    pub fn write<G: Game>(&self, record: &mut Record<G>, sitting: &Sitting) -> Result<()> {
        if let Value::Object(keys) = serde_json::to_value(sitting)? {
            for (key, value) in &keys {
                record.extra.set(key, value);
            }
        }
        files::write(&self.path, (serde_json::to_string(record)? + "\n").as_bytes())
    }
}

pub fn read<G: Game>(path: &Path) -> Result<(Record<G>, Sitting)> {
    let mut records = files::records::<G>(path)?;
    let record = records.next().with_context(|| format!("{} holds no game", path.display()))??;
    if records.next().is_some() {
        bail!("{} holds more than one game, so it is not a save", path.display());
    }
    let sitting = serde_json::from_str(&serde_json::to_string(&record.extra)?)
        .map_err(|error| anyhow!(json::cause(&error)))
        .with_context(|| format!("{} is a damaged save", path.display()))?;
    Ok((record, sitting))
}

/// The saves, the latest first.
pub fn all<G: Game>() -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder::<G>()?).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = paths.filter(|path| path.extension() == Some("jsonl".as_ref())).collect();
    paths.sort_by_cached_key(|path| (fs::metadata(path).and_then(|file| file.modified()).ok(), path.clone()));
    paths.reverse();
    Ok(paths)
}

/// The latest unfinished game. A damaged save on the way is an error: it may be the one that the player wants.
pub fn latest<G: Game>() -> Result<PathBuf> {
    for path in all::<G>()? {
        if read::<G>(&path)?.0.outcome().is_none() {
            return Ok(path);
        }
    }
    bail!("there is no unfinished game in {}", folder::<G>()?.display())
}
