//! The records that a file or a folder holds.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use walkdir::WalkDir;

use super::{Content, Indexes, cannot, objects};
use crate::game::{Game, Record};
use crate::support::text::warn;

/// Shows `visit` each record with its file and its index there. Gives the number of a folder's objects that are no record
/// of this game.
pub(crate) fn visit_records<G: Game>(
    path: &Path,
    mut visit: impl FnMut(Record<G>, &str, u64) -> Result<()>,
) -> Result<u64> {
    let (files, others) = files_in(path)?;
    let holds_games = |file: &&PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.contains(".jsonl.") || matches!(Content::of(file), Some(Content::Records | Content::Save))
    };
    for file in others.iter().filter(holds_games) {
        warn(format_args!("{} is skipped, since in a folder only the visible .jsonl files are read", file.display()));
    }
    let mut foreign = 0;
    for file in files {
        let name = file.to_string_lossy();
        let mut indexes = Indexes::default();
        for object in objects(&file, "record")? {
            let (line, text) = object?;
            let is_foreign = || game_of(&text).is_ok_and(|game| game.is_none_or(|game| game != G::NAME));
            match text.parse() {
                Ok(record) => {
                    let index = indexes.next(&record);
                    visit(record, &name, index)?;
                }
                Err(_) if path.is_dir() && is_foreign() => foreign += 1,
                Err(fault) => return Err(fault).with_context(|| format!("{name}, line {line}")),
            }
        }
    }
    Ok(foreign)
}

/// A file itself, or the `.jsonl` files anywhere in a folder, by name.
pub fn record_files(path: &Path) -> Result<Vec<PathBuf>> {
    Ok(files_in(path)?.0)
}

/// Those, and the folder's other files.
fn files_in(path: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    if !path.is_dir() {
        return Ok((vec![path.into()], Vec::new()));
    }
    let (mut files, mut others) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(path).sort_by_file_name() {
        let file = entry.with_context(|| cannot("read", path))?.into_path();
        // A Mac leaves `._NAME` beside a file that it has copied.
        let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if file.is_file()
            && !is_hidden
            && file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jsonl"))
        {
            files.push(file);
        } else {
            others.push(file);
        }
    }
    Ok((files, others))
}

/// The game of a file's first record, unless the file holds something else.
pub fn game_in(file: &Path) -> Result<Option<String>> {
    let Some((line, text)) = objects(file, "record")?.next().transpose()? else { return Ok(None) };
    game_of(&text).with_context(|| format!("{}, line {line}, is not a record", file.display()))
}

fn game_of(object: &str) -> serde_json::Result<Option<String>> {
    #[derive(Deserialize)]
    struct Heading {
        game: Option<String>,
        rounds: Option<serde::de::IgnoredAny>,
    }
    serde_json::from_str(object).map(|heading: Heading| heading.rounds.and(heading.game))
}
