//! A folder with a log for each bot that is a program.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use engine::ai::{Entrant, HasBots};
use engine::exec::Log;
use engine::files::{Claim, cannot};

/// The end of a longer name is kept, since that is where a script's own name stands.
const NAME_CHARS: usize = 50;

pub struct Logs {
    /// By the bot's place.
    paths: Vec<Option<PathBuf>>,
    folder: PathBuf,
    _claim: Claim,
}

impl Logs {
    /// Makes the folder, and claims it for this run.
    pub fn new<G: HasBots>(folder: &Path, bots: &[Entrant<G>]) -> Result<Logs> {
        fs::create_dir_all(folder).with_context(|| cannot("write", folder))?;
        let claim = Claim::for_saving(&folder.join("logs"))?;
        let _claim = claim.with_context(|| format!("another run is using {}", folder.display()))?;
        let mut taken = HashSet::new();
        let path = |bot: &Entrant<G>| {
            let stem = Some(file_stem(bot.name())).filter(|_| bot.is_external())?;
            let mut stems = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
            // Some systems take no notice of case.
            stems.find(|stem| taken.insert(stem.to_lowercase())).map(|stem| folder.join(stem + ".log"))
        };
        Ok(Logs { paths: bots.iter().map(path).collect(), folder: folder.into(), _claim })
    }

    pub fn paths(&self) -> Vec<Option<&Path>> {
        self.paths.iter().map(Option::as_deref).collect()
    }

    /// The logs that are in the folder already. Those of absent bots may tell of the same deals.
    pub fn existing(&self) -> Result<Vec<PathBuf>> {
        let entries = fs::read_dir(&self.folder).with_context(|| cannot("read", &self.folder))?;
        let paths = entries.flatten().map(|entry| entry.path());
        Ok(paths.filter(|path| path.extension().is_some_and(|extension| extension == "log")).collect())
    }

    /// The log of the bot in this place, if it has one.
    pub(super) fn open(&self, place: usize, goes_on: bool) -> Result<Option<Arc<Log>>> {
        let open = |path: &PathBuf| {
            // Windows cannot empty a file through a handle that appends.
            let file = if goes_on { File::options().append(true).create(true).open(path) } else { File::create(path) }?;
            Log::new(file).map(Arc::new)
        };
        self.paths[place].as_ref().map(|path| open(path).with_context(|| cannot("write", path))).transpose()
    }
}

/// A bot's name as that of a file on any system.
fn file_stem(name: &str) -> String {
    let words: Vec<&str> = name
        .trim_start_matches("exec:")
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let stem: Vec<char> = words.join("-").chars().collect();
    let stem: String = stem[stem.len().saturating_sub(NAME_CHARS)..].iter().skip_while(|&&c| c == '-').collect();
    if stem.is_empty() { "bot".into() } else { stem }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leaves_the_folder() {
        let stems = ["exec:python3 ../class/Zoë.py", "..", "/"].map(file_stem);
        assert_eq!(stems, ["python3-class-Zoë-py", "bot", "bot"]);
        assert_eq!(file_stem(&"é".repeat(300)).chars().count(), NAME_CHARS);
    }
}
