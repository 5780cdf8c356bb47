//! The bot file that `tune`, `train` or `coach` ends in.

use std::path::{Path, PathBuf};

use anyhow::Result;
use engine::ai::{Entrant, HasBots};
use engine::files;
use engine::support::text::printable;

use super::exit::{note, usage};

/// Where a new bot file goes. One that exists is replaced only if it was asked for by name.
pub(super) struct BotFile<'a> {
    pub path: &'a Path,
    named: bool,
}

impl<'a> BotFile<'a> {
    pub fn new(named: Option<&'a Path>, usual: &'a str) -> Result<BotFile<'a>> {
        if named.is_none() && Path::new(usual).exists() {
            return Err(usage(format_args!("{usual} exists; name the file with --out")));
        }
        BotFile::or_free(named, usual)
    }

    /// The same, but a usual name that is taken gets a number.
    pub fn or_free(named: Option<&'a Path>, usual: &'a str) -> Result<BotFile<'a>> {
        let path = named.unwrap_or(Path::new(usual));
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            return Err(usage(format_args!("--out {}: a bot file's name ends in .toml", path.display())));
        }
        Ok(BotFile { path, named: named.is_some() })
    }

    pub fn write<G: HasBots>(&self, bot: &Entrant<G>, about: &str) -> Result<()> {
        let text = bot.to_toml(about, &self.path.with_file_name(""));
        if self.named {
            files::write(self.path, text.as_bytes())?;
            tell(self.path);
        } else {
            tell(&files::write_new(self.path, text.as_bytes())?);
        }
        Ok(())
    }

    /// Writes a file that goes with the bot file, under the same stem unless another file has that name.
    pub fn write_beside(&self, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
        files::write_new(&self.path.with_extension(extension), bytes).inspect(|path| tell(path))
    }
}

fn tell(written: &Path) {
    note(format_args!("Wrote {}.", printable(&written.to_string_lossy())));
}
