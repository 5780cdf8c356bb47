//! A command's part of a bot's fingerprint.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::BotCommand;
use crate::text::hex;

/// A larger file is known by this much of it, and by its size.
const HASHED_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommandFingerprint {
    /// Each path in it is cut down to its last part.
    command: String,
    /// The SHA-256 of each file that the command names and does not write.
    files: BTreeMap<String, String>,
}

/// When each file that a command names was last written.
pub type Stamps = BTreeMap<PathBuf, Option<SystemTime>>;

/// A word of a command that names something on disk: as a whole, or as the value in `--model=a.bin`.
struct Mention<'a> {
    flag: &'a str,
    name: String,
    path: PathBuf,
    /// Whether it is a file of the bot's, and neither a folder nor an interpreter.
    is_own_file: bool,
}

impl BotCommand {
    fn mention(&self, place: usize) -> Option<Mention<'_>> {
        let word = &self.words[place];
        let folder = self.folder.as_deref().unwrap_or(Path::new("."));
        let start = if folder.join(word).exists() { 0 } else { word.find('=').map_or(0, |at| at + 1) };
        let (flag, value) = word.split_at(start);
        let path = folder.join(value);
        if !path.exists() || (place == 0 && !word.contains(path::is_separator)) {
            return None;
        }
        let name = Path::new(value).file_name()?.to_string_lossy().into_owned();
        let is_interpreter = place == 0 && self.words.len() > 1 && is_system_program(&path);
        Some(Mention { flag, name, is_own_file: path.is_file() && !is_interpreter, path })
    }

    /// The files that it names.
    pub(super) fn named_files(&self) -> Vec<PathBuf> {
        let mentions = (0..self.words.len()).filter_map(|place| self.mention(place));
        mentions.filter(|mention| mention.is_own_file).map(|mention| mention.path).collect()
    }

    pub fn stamps(&self) -> Stamps {
        self.named_files().into_iter().map(|path| (path.clone(), last_written(&path))).collect()
    }
}

impl CommandFingerprint {
    /// The fingerprint of a command that has run since `stamps` were taken. What it has written, such as a log, is no
    /// part of it.
    pub fn of(command: &BotCommand, stamps: &Stamps) -> CommandFingerprint {
        let mut words = command.words.clone();
        let mut files = BTreeMap::new();
        for (place, word) in words.iter_mut().enumerate() {
            let Some(Mention { flag, name, path, .. }) = command.mention(place) else { continue };
            *word = format!("{flag}{name}");
            if stamps.get(&path) == Some(&last_written(&path)) {
                let key = if files.contains_key(&name) { format!("{name} (word {})", place + 1) } else { name };
                files.insert(key, hash(&path).unwrap_or_else(|_| "unreadable".into()));
            }
        }
        CommandFingerprint { command: shell_words::join(words), files }
    }

    /// Forgets the files that the other does not know.
    pub fn keep_files_of(&mut self, other: &CommandFingerprint) {
        self.files.retain(|name, _| other.files.contains_key(name));
    }
}

fn last_written(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

/// Whether the system has a program of this name, as it does an interpreter. Its bytes differ from machine to machine.
fn is_system_program(program: &Path) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let has_it =
        |folder: PathBuf| folder.is_absolute() && folder.join(program.file_name().unwrap_or_default()).is_file();
    std::env::split_paths(&folders).any(has_it)
}

fn hash(path: &Path) -> io::Result<String> {
    let file = File::open(path)?;
    let mut hasher = Sha256::new();
    let mut block = vec![0; 1 << 16];
    let mut start = (&file).take(HASHED_BYTES);
    while let count @ 1.. = start.read(&mut block)? {
        hasher.update(&block[..count]);
    }
    if start.limit() == 0 {
        hasher.update(file.metadata()?.len().to_le_bytes());
    }
    Ok(hex(&hasher.finalize()))
}
