//! A command's part of a bot's fingerprint.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::text::hex;

/// A larger file is known by this much of it, and by its size.
const HASHED_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommandPrint {
    /// Each path in it is cut down to its last part.
    command: String,
    /// The SHA-256 of each file that the command names.
    files: BTreeMap<String, String>,
}

impl CommandPrint {
    /// The print of a command that runs in `folder`, and the files that it names.
    pub fn of(command: &[String], folder: &Path) -> (CommandPrint, Vec<PathBuf>) {
        let (mut words, mut files, mut paths) = (Vec::new(), BTreeMap::new(), Vec::new());
        for (place, word) in command.iter().enumerate() {
            // A path is a whole word, or the value in `--model=a.bin`.
            let start = if folder.join(word).exists() { 0 } else { word.find('=').map_or(0, |at| at + 1) };
            let (flag, path) = (&word[..start], folder.join(&word[start..]));
            let is_path = path.exists() && (place > 0 || word.contains(path::is_separator));
            let Some(name) =
                Path::new(&word[start..]).file_name().filter(|_| is_path).map(|name| name.to_string_lossy())
            else {
                words.push(word.clone());
                continue;
            };
            words.push(format!("{flag}{name}"));
            if path.is_file() && !(place == 0 && command.len() > 1 && is_system_program(&path)) {
                let key = if files.contains_key(&*name) { format!("{name} (word {})", place + 1) } else { name.into() };
                files.insert(key, hash(&path).unwrap_or_else(|_| "unreadable".into()));
                paths.push(path);
            }
        }
        (CommandPrint { command: shell_words::join(words), files }, paths)
    }
}

/// Whether the system has a program of this name, as it does an interpreter. Its bytes differ from machine to machine.
fn is_system_program(program: &Path) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let has_it =
        |folder: PathBuf| folder.is_absolute() && folder.join(program.file_name().unwrap_or_default()).is_file();
    std::env::split_paths(&folders).any(has_it)
}

fn hash(path: &Path) -> io::Result<String> {
    let (file, mut hasher, mut block) = (File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
    let mut start = (&file).take(HASHED_BYTES);
    while let count @ 1.. = start.read(&mut block)? {
        hasher.update(&block[..count]);
    }
    if start.limit() == 0 {
        hasher.update(file.metadata()?.len().to_le_bytes());
    }
    Ok(hex(&hasher.finalize()))
}
