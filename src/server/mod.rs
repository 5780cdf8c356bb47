//! The lobby server. It is generic over the game: the command line hands it the kinds of table that it hosts.
//!
//! One thread serves every socket and owns every table. Messages change tables in memory and queue their replies; one
//! transaction then stores all that changed, and only then are the replies sent. Bots think on other threads.

mod gate;
mod hub;
mod ids;
mod limits;
mod listen;
mod live;
mod protocol;
mod public_url;
mod room;
mod routes;
mod signals;
mod socket;
mod store;

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use tokio::sync::Notify;

pub use limits::Limits;
pub use listen::Server;
pub use live::{Offer, offer};
pub use public_url::PublicUrl;
pub use signals::Stopped;

use crate::sync::lock;
use gate::Gate;
use hub::Hub;

pub struct Config {
    pub host: String,
    pub port: u16,
    pub public_url: Option<PublicUrl>,
    pub db: PathBuf,
    pub trusted_proxies: Vec<IpAddr>,
    pub limits: Limits,
}

/// What every connection shares.
struct Shared {
    config: Config,
    /// Whether only this machine can connect.
    loopback: bool,
    gate: Gate,
    hub: Mutex<Hub>,
    /// Tells the committer that the hub may have something to store or to send.
    changed: Notify,
}

impl Shared {
    fn hub(&self) -> MutexGuard<'_, Hub> {
        lock(&self.hub)
    }

    fn change<T>(&self, change: impl FnOnce(&mut Hub) -> T) -> T {
        self.changed.notify_one();
        change(&mut self.hub())
    }
}
