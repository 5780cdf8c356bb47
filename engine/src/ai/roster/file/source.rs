//! Where a bot's files lie: inside the program, or on disk.

use std::borrow::Cow;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::ai::BadBot;
use crate::support::text::grouped;

macro_rules! embed {
    ($($path:literal,)*) => {
        &[$(($path, include_bytes!(concat!(env!("SHIPPED_BOTS"), "/", $path))),)*]
    };
}

/// The files under `bots/` that the program carries, in the order in which their bots are listed.
static SHIPPED: &[(&str, &[u8])] = embed![
    "briscola/tuned.toml",
    "briscola/basic.toml",
    "briscola/coached.toml",
    "briscola/easy.toml",
    "briscola/medium.toml",
    "briscola/hard.toml",
    "cactus/tuned.toml",
    "cactus/basic.toml",
    "cactus/easy.toml",
    "cactus/medium.toml",
    "cactus/hard.toml",
];

#[derive(Clone, Debug, PartialEq)]
pub(in crate::ai) enum Source {
    /// A path under `bots/`.
    Shipped(PathBuf),
    Disk(PathBuf),
}

impl Source {
    /// A game's shipped bot files, each with the name that selects it.
    pub(crate) fn shipped(game: &str) -> impl Iterator<Item = (&'static str, Source)> {
        SHIPPED.iter().filter_map(move |&(path, _)| {
            let name = path.strip_prefix(game)?.strip_prefix('/')?.strip_suffix(".toml")?;
            Some((name, Source::Shipped(path.into())))
        })
    }

    /// The file that `path` means when this file names it.
    pub(crate) fn sibling(&self, path: &str) -> Source {
        match self {
            Source::Shipped(own) => Source::Shipped(own.with_file_name(path)),
            Source::Disk(own) => Source::Disk(own.with_file_name(path)),
        }
    }

    /// The folder of a file on disk.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        match self {
            Source::Shipped(_) => None,
            Source::Disk(path) => path.parent().map(Path::to_owned),
        }
    }

    /// The one spelling of a file on disk that exists.
    pub(crate) fn canonical(&self) -> Option<PathBuf> {
        match self {
            Source::Shipped(_) => None,
            Source::Disk(path) => path.canonicalize().ok(),
        }
    }

    /// The contents, unless there are more than `limit` bytes.
    pub(crate) fn read(&self, limit: u64) -> Result<Cow<'static, [u8]>, BadBot> {
        let contents = match self {
            Source::Shipped(path) => read_shipped(path).map(Cow::Borrowed),
            Source::Disk(path) => read_disk(path, limit).map(Cow::Owned),
        };
        contents.map_err(|cause| BadBot(format!("cannot read {self}: {cause}")))
    }
}

fn read_shipped(path: &Path) -> io::Result<&'static [u8]> {
    let file = SHIPPED.iter().find(|(shipped, _)| path == Path::new(shipped));
    Ok(file.ok_or(io::ErrorKind::NotFound)?.1)
}

fn read_disk(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut contents = Vec::new();
    if File::open(path)?.take(limit + 1).read_to_end(&mut contents)? as u64 > limit {
        return Err(io::Error::other(format!("it is over the limit of {} bytes", grouped(limit))));
    }
    Ok(contents)
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Source::Shipped(path) => write!(f, "the shipped {}", path.display()),
            Source::Disk(path) => path.display().fmt(f),
        }
    }
}
