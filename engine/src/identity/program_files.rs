//! The files that a program is known by: those that its command names, and those under their folders.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use super::digests::HASHED_BYTES;
use crate::exec::{BotCommand, Mention};
use crate::files::{Content, is_code, is_stderr, is_stdout};

/// A program may lie in a folder of any size, such as a home. The nearest files are taken, and code before others.
const MAX_FILES: usize = 2000;
const MAX_BYTES: u64 = 1 << 30;
const MAX_ENTRIES: usize = 20_000;

const CACHES: [&str; 3] = ["__pycache__", "node_modules", "site-packages"];
/// A folder that holds one of these is a cache, such as Cargo's `target`, or an environment.
const CACHE_MARKS: [&str; 3] = ["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta"];

/// Each file goes by its path under one of the `folders`, so that the bot is the same wherever it lies.
#[derive(Default)]
pub(super) struct ProgramFiles {
    named: BTreeMap<String, PathBuf>,
    folders: Vec<PathBuf>,
    /// What only other entrants' commands name.
    foreign: BTreeSet<PathBuf>,
}

impl ProgramFiles {
    pub(crate) fn of_command(command: &BotCommand, entrants: &BTreeSet<PathBuf>) -> ProgramFiles {
        let mut files = ProgramFiles::of_mentions(command.mentions());
        let beside = files.named.values().filter_map(|file| file.parent());
        // The rest of a build's folder is what the build left there.
        files.folders.extend(beside.filter(|folder| !folder.ancestors().any(is_cache)).map(PathBuf::from));
        if !files.named.values().any(|file| is_program(file)) {
            files.folders.extend(command.working_folder().canonicalize());
        }
        files.folders.sort_unstable();
        files.folders.dedup();
        let mut unread = Vec::from_iter(ProgramFiles::named_by(command));
        files.foreign = entrants.iter().filter(|path| !unread.contains(path)).cloned().collect();
        // One entrant may build on another.
        while let Some(own) = unread.pop() {
            let source = is_code(&own).then(|| fs::read_to_string(own).ok()).flatten().unwrap_or_default();
            unread.extend(files.foreign.extract_if(.., |other| loads(&source, other)));
        }
        files
    }

    /// The files and folders that a bot file lists in their place.
    pub(crate) fn of_list(paths: &[PathBuf]) -> ProgramFiles {
        let mention = |(place, path): (usize, &PathBuf)| Mention {
            place,
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            path: path.clone(),
        };
        ProgramFiles::of_mentions(paths.iter().enumerate().map(mention).collect())
    }

    fn of_mentions(mentions: Vec<Mention>) -> ProgramFiles {
        let mut files = ProgramFiles::default();
        for Mention { place, name, path } in mentions {
            match path.canonicalize() {
                Ok(folder) if folder.is_dir() => files.folders.push(folder),
                Ok(file) if file.is_file() => {
                    let name =
                        if files.named.contains_key(&name) { format!("{name} (word {})", place + 1) } else { name };
                    files.named.insert(name, file);
                }
                _ => {}
            }
        }
        files
    }

    pub(crate) fn named_by(command: &BotCommand) -> BTreeSet<PathBuf> {
        command.mentions().into_iter().flat_map(|mention| mention.path.canonicalize()).collect()
    }

    /// The files that go by a name: none if it is gone, and several if it is under several of the folders.
    pub(crate) fn locate(&self, name: &str) -> Vec<PathBuf> {
        let paths = match self.named.get(name) {
            Some(path) => vec![path.clone()],
            None => self.folders.iter().map(|folder| folder.join(name)).collect(),
        };
        paths.into_iter().filter(|path| path.is_file()).collect()
    }

    /// Whether the file at a path is no part of the bot, although it lies in its folders.
    pub(crate) fn leaves_out(&self, path: &Path) -> bool {
        let is_output = || match Content::of(path) {
            None | Some(Content::Code | Content::Settings | Content::Weights) => is_stdout(path) || is_stderr(path),
            Some(_) => true,
        };
        !self.is_named(path) && (path.ancestors().any(|way| self.is_foreign(way)) || is_output())
    }

    fn is_named(&self, path: &Path) -> bool {
        self.named.values().any(|named| named == path)
    }

    /// Another's command may name a folder that this bot lies in.
    fn is_foreign(&self, path: &Path) -> bool {
        self.foreign.contains(path) && !self.folders.iter().any(|folder| folder.starts_with(path))
    }

    /// The names of its files, and whether those are all.
    pub(crate) fn list(&self) -> (Vec<String>, bool) {
        let (mut found, mut is_whole) = self.walk();
        found.sort_by_key(|(_, path)| !is_code(path));
        let mut names: Vec<String> = self.named.keys().cloned().collect();
        let mut room = MAX_BYTES;
        for (name, path) in found {
            let bytes = path.metadata().map_or(0, |metadata| metadata.len().min(HASHED_BYTES));
            // An empty file may be waiting for the result of another run.
            if (bytes == 0 && !is_code(&path)) || self.is_named(&path) || self.leaves_out(&path) {
                continue;
            }
            if names.len() >= MAX_FILES {
                return (names, false);
            }
            if bytes > room {
                is_whole = false;
                continue;
            }
            room -= bytes;
            names.push(if self.named.contains_key(&name) { format!("./{name}") } else { name });
        }
        (names, is_whole)
    }

    /// The files under the folders with their names, the nearest first, and whether those are all.
    fn walk(&self) -> (Vec<(String, PathBuf)>, bool) {
        let mut files = Vec::new();
        let mut seen: BTreeSet<PathBuf> = self.folders.iter().cloned().collect();
        let mut waiting: VecDeque<_> = self.folders.iter().map(|folder| (String::new(), folder.clone())).collect();
        let mut room = MAX_ENTRIES;
        while let Some((prefix, folder)) = waiting.pop_front() {
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten().take(room);
            let names: BTreeSet<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
            room -= names.len();
            // Editors keep hidden files, and backups that end in a tilde.
            for name in names.iter().filter(|name| !name.starts_with('.') && !name.ends_with('~')) {
                let path = folder.join(name);
                if path.is_file() {
                    files.push((format!("{prefix}{name}"), path));
                } else if path.is_dir() && !is_cache(&path) && path.canonicalize().is_ok_and(|real| seen.insert(real)) {
                    waiting.push_back((format!("{prefix}{name}/"), path));
                }
            }
            if room == 0 {
                return (files, false);
            }
        }
        (files, true)
    }
}

/// Whether some source names a file, or imports it as a module.
fn loads(source: &str, file: &Path) -> bool {
    let [name, module] = [file.file_name(), file.file_stem()].map(|part| part.unwrap_or_default().to_string_lossy());
    let has = |line: &str, word: &str| {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let stands_alone =
            |(at, _)| !line[..at].ends_with(is_in_word) && !line[at + word.len()..].starts_with(is_in_word);
        line.match_indices(word).any(stands_alone)
    };
    let imports = |line: &str| (has(line, "import") || has(line, "require")) && has(line, &module);
    source.lines().any(|line| imports(line) || (name != module && has(line, &name)))
}

fn is_cache(folder: &Path) -> bool {
    CACHES.iter().any(|name| folder.ends_with(name)) || CACHE_MARKS.iter().any(|mark| folder.join(mark).exists())
}

/// Whether it is source or an executable. A command that names neither, as `python3 -m bot`, finds its code where it runs.
fn is_program(file: &Path) -> bool {
    #[cfg(unix)]
    if file.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::mode(&metadata) & 0o111 != 0) {
        return true;
    }
    is_code(file) || file.extension().is_some_and(|extension| extension == "jar" || extension == "exe")
}
