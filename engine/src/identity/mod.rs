//! Telling whether a bot is still the one that played some stored games.
//!
//! A bot is known by its [`Fingerprint`]: its settings and its files. A [`Lineup`] takes those of a run's bots, compares
//! them with earlier ones, and replays a few stored games to catch a change in anything else.
//!
//! - A program's files are those that its command names, apart from an interpreter, and all under their folders. If it
//!   names no code, as `python3 -m bot` does, they are all under its working folder. They leave out hidden files,
//!   environments, caches, logs, mazzo's outputs, bot files, and what only another entrant's command names, unless the
//!   program imports that. A file that has only appeared since is no change, but one that is gone is.
//! - What a bot itself writes is left out too. A file counts as such if it is not code, and changes again while the bot
//!   plays a pair. In Python, it is a variable that changes during the run.
//! - In a folder with over 2,000 files or 1 GiB, the code and the nearest files are taken, with a warning. A file is known
//!   by its size and its first 256 MiB.
//! - A Rust bot is known by its executable. A shard adds the digest of a pair against random moves, which shows a value
//!   that the bot was given at run time.
//! - A checkpoint also stores the start of each bot's first six games, and a resumed run asks for those moves again, for
//!   up to 5 seconds. A bot that does not repeat itself is judged by its files alone.
//! - The files are looked at again after each pairing, point and shard, and before each save. If they were edited, a
//!   tournament plays that bot's pairings again, up to three times. Any other run stores no more, and fails.
//! - A fingerprint of format 1 has only the files that a command named, so only those are compared.

mod digests;
mod fingerprint;
mod lineup;
mod program_files;
mod replay;

pub use fingerprint::{Fingerprint, FirstFormat};
pub use lineup::{Interrupted, Lineup, Recognition};
