//! The bot file that `tune` or `train` ends in.

use std::path::Path;

use anyhow::Result;

use super::exit::{note, usage};
use crate::ai::{Entrant, HasBots};
use crate::files;
use crate::text::printable;

/// Where a new bot file goes. One that exists is replaced only if it was asked for by name.
pub(super) fn path<'a>(named: Option<&'a Path>, usual: &'a str) -> Result<&'a Path> {
    match named {
        Some(path) if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) => Ok(path),
        Some(path) => Err(usage(format_args!("--out {}: a bot file's name ends in .toml", path.display()))),
        None if Path::new(usual).exists() => Err(usage(format_args!("{usual} exists; name the file with --out"))),
        None => Ok(Path::new(usual)),
    }
}

pub(super) fn write<G: HasBots>(path: &Path, bot: &Entrant<G>, about: &str) -> Result<()> {
    files::write(path, bot.to_toml(about, &path.with_file_name("")).as_bytes())?;
    note(format_args!("Wrote {}.", printable(&path.to_string_lossy())));
    Ok(())
}
