//! The lobby server. It is generic over the game: the command line hands it the kinds of table that it hosts.
//!
//! One thread serves every socket and owns every table. Messages change tables in memory and queue their replies; one
//! transaction then stores all that changed, and only then are the replies sent. Bots and analyses have other threads.

mod analyses;
mod bots;
mod challenge;
mod config;
mod connection;
mod cookie;
mod failure;
mod gate;
mod hub;
mod ids;
mod limits;
mod listen;
mod live;
mod offer;
mod origin;
mod owner_key;
mod progress;
mod qr;
mod rate;
mod routes;
mod share;
mod socket;
mod store;
mod summary;
mod table;
mod workers;

use std::sync::{Arc, Mutex, MutexGuard};

use analyses::Analyses;
pub use config::Config;
use engine::support::threads::lock;
use gate::Gate;
use hub::Hub;
pub use ids::{is_token, secret};
pub use limits::Limits;
pub use listen::Server;
pub use offer::Offer;
pub use owner_key::OwnerKey;
use share::Shares;
pub use store::filed_games;
use tokio::sync::Notify;

/// What every connection shares.
struct Shared {
    config: Config,
    limits: Limits,
    /// Whether only this machine can connect.
    loopback: bool,
    gate: Gate,
    shares: Shares,
    analyses: Arc<Analyses>,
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
