//! The threads on which bots think.

use std::io;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use super::workers::Workers;
use crate::players::LEVELS;

/// The address of a bot's opponent, if that player is connected.
pub type Opponent = Option<IpAddr>;

/// Each level has its own threads. A thought cannot be interrupted, so a quick bot would otherwise wait for a slow one.
pub struct Bots(Vec<Workers<Opponent>>);

impl Bots {
    pub fn start() -> io::Result<Bots> {
        // One core is left to the tables, however many slow bots are thinking.
        let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        LEVELS.iter().map(|level| Workers::start(level, threads)).collect::<Result<_, _>>().map(Bots)
    }

    /// A level that is unknown forfeits at once, so any threads will do for it.
    pub fn of_level(&self, level: &str) -> &Workers<Opponent> {
        &self.0[LEVELS.iter().position(|&known| known == level).unwrap_or_default()]
    }

    /// Blocks until no bot has anything to do, but for no longer than `patience`.
    pub fn wait_until_idle(&self, patience: Duration) {
        let began = Instant::now();
        for workers in &self.0 {
            workers.wait_until_idle(patience.saturating_sub(began.elapsed()));
        }
    }
}
