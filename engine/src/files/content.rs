//! What a file holds, judged by its name and its start.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::support::text::decoded;

/// More than the longest record of a single round, or a checkpoint's heading.
const START_BYTES: u64 = 16 << 10;
const CODE_EXTENSIONS: [&str; 24] = [
    "c", "cc", "cjs", "clj", "cpp", "cs", "go", "h", "hs", "java", "jl", "js", "kt", "lua", "mjs", "ml", "php", "pl",
    "py", "r", "rb", "rs", "sh", "ts",
];
const REPORT_EXTENSIONS: [&str; 5] = ["err", "html", "log", "out", "svg"];
/// How mazzo's plots, pages, tables and printed results begin.
const REPORT_STARTS: [&str; 9] = [
    "<svg",
    "<!DOCTYPE html>",
    "index,seed,",
    "rank,bot,elo,",
    "player,games,figure,",
    "games,score,",
    "briscola: ",
    "cactus: ",
    "cactus, ",
];
/// What a sweep's header holds, and the text that `tee` keeps of a run or a review.
const REPORT_PHRASES: [&str; 6] = [
    ",score,score_low,score_high,",
    " games/s, ",
    "Going on from ",
    "warning: bot ",
    " as the reference.",
    " come riferimento.",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Records,
    Save,
    BotFile,
    Weights,
    Checkpoint,
    Spool,
    Database,
    /// What a command printed as JSON, such as the summary of a shard.
    Results,
    /// A program's source.
    Code,
    /// Any other JSON or TOML, such as a view or a damaged bot file.
    Settings,
    /// A table, plot, page or log, which mazzo never reads.
    Report,
}

impl Content {
    /// `None` for an empty file, and for one that mazzo can make nothing of.
    pub fn of(path: &Path) -> Option<Content> {
        // Opening a pipe could wait for ever.
        let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
        let mut start = Vec::new();
        decoded(file).take(START_BYTES).read_to_end(&mut start).ok()?;
        let start = String::from_utf8_lossy(&start);
        let start = start.trim_start();
        let json = start.trim_start_matches('[').trim_start().starts_with('{').then(|| Content::of_json(start));
        match json {
            _ if start.is_empty() => None,
            Some(content) if content != Content::Settings => Some(content),
            _ if start.starts_with("SQLite format 3") => Some(Content::Database),
            _ if REPORT_STARTS.iter().any(|known| start.starts_with(known)) => Some(Content::Report),
            _ if is_code(path) || start.starts_with("#!") => Some(Content::Code),
            _ if has_extension(path, &["toml"]) => Some(Content::of_toml(start)),
            None if is_log(path, start) => Some(Content::Report),
            json => json,
        }
    }

    fn of_toml(start: &str) -> Content {
        let mut keys = start.lines().filter_map(|line| Some(line.split_once('=')?.0.trim()));
        if keys.any(|key| ["base", "command", "tips"].contains(&key)) { Content::BotFile } else { Content::Settings }
    }

    fn of_json(start: &str) -> Content {
        let telling_keys: [(Content, &[&str]); 6] = [
            (Content::Checkpoint, &["format", "command", "job"]),
            (Content::Spool, &["format", "spool"]),
            (Content::Weights, &["format", "encoding", "layers"]),
            (Content::Save, &["deck", "moves", "seed_given"]),
            (Content::Records, &["deck", "moves"]),
            (Content::Results, &["format", "game", "seed"]),
        ];
        let has = |key: &&str| start.contains(&format!("\"{key}\""));
        telling_keys
            .into_iter()
            .find(|(_, keys)| keys.iter().all(has))
            .map_or(Content::Settings, |(content, _)| content)
    }

    pub(super) fn in_words(self) -> &'static str {
        match self {
            Content::Records => "records",
            Content::Save => "a saved game",
            Content::BotFile => "a bot",
            Content::Weights => "a network's weights",
            Content::Checkpoint => "a checkpoint",
            Content::Spool => "a checkpoint's games",
            Content::Database => "a database",
            Content::Results => "results as JSON",
            Content::Code => "a program",
            Content::Settings => "other JSON or TOML",
            Content::Report => "a report",
        }
    }
}

/// Whether a file is named as a program's source is.
pub(crate) fn is_code(path: &Path) -> bool {
    has_extension(path, &CODE_EXTENSIONS)
}

fn is_log(path: &Path, start: &str) -> bool {
    let is_text = !start.contains('\0');
    is_text && (has_extension(path, &REPORT_EXTENSIONS) || REPORT_PHRASES.iter().any(|phrase| start.contains(phrase)))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}
