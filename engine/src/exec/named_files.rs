//! The files and folders that a command names.

use std::path::{self, Path, PathBuf};

use super::BotCommand;

/// A word of a command that names something on disk: as a whole, or as the value in `--model=a.bin`.
pub struct Mention {
    /// Which word, from 0.
    pub place: usize,
    pub name: String,
    pub path: PathBuf,
}

impl BotCommand {
    pub(crate) fn working_folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }

    /// What precedes the path in a word, and the path, if it exists.
    fn path_in(&self, place: usize) -> Option<(&str, Mention)> {
        let word = &self.words[place];
        let folder = self.working_folder();
        let start = if folder.join(word).exists() { 0 } else { word.find('=').map_or(0, |at| at + 1) };
        let (flag, value) = word.split_at(start);
        let path = folder.join(value);
        if value.is_empty() || !path.exists() || (place == 0 && !word.contains(path::is_separator)) {
            return None;
        }
        let name = Path::new(value).file_name().map_or(value.into(), |name| name.to_string_lossy().into_owned());
        Some((flag, Mention { place, name, path }))
    }

    /// All that it names, but for an interpreter, whose bytes differ from machine to machine.
    pub fn mentions(&self) -> Vec<Mention> {
        let mut mentions: Vec<_> = (0..self.words.len()).filter_map(|place| Some(self.path_in(place)?.1)).collect();
        match &self.words[..] {
            [name] if mentions.is_empty() => {
                mentions.extend(installed(name).map(|path| Mention { place: 0, name: name.clone(), path }));
            }
            [_] => {}
            _ => mentions.retain(|mention| mention.place > 0 || installed(&mention.name).is_none()),
        }
        mentions
    }

    pub(super) fn named_files(&self) -> Vec<PathBuf> {
        self.mentions().into_iter().map(|mention| mention.path).filter(|path| path.is_file()).collect()
    }

    /// The command with each path cut down to its last part, so that it is the same in any folder.
    pub(crate) fn without_folders(&self) -> String {
        let word = |place: usize| match self.path_in(place) {
            Some((flag, mention)) => format!("{flag}{}", mention.name),
            None => self.words[place].clone(),
        };
        shell_words::join((0..self.words.len()).map(word))
    }
}

/// Where the system has a program of this name.
fn installed(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.is_absolute() && path.is_file())
}
