//! Every limit of the server.

use std::time::Duration;

use clap::value_parser;

/// The longest message from a client.
pub const MESSAGE_BYTES: usize = 4096;
/// The longest head of an HTTP request.
pub const HEADER_BYTES: usize = 16 << 10;
/// A client may send this many seconds' worth of messages at once.
pub const BURST_SECONDS: f64 = 5.0;
/// A reader that falls this many messages behind is dropped.
pub const QUEUED_MESSAGES: usize = 256;
/// The most moves in a game, each of which stores the whole record. A match of 500 ordinary rounds has half as many.
pub const MOVES: usize = 25_000;
pub const SPECTATORS: usize = 100;
/// The most tables in the lobby list, and games in a player's history.
pub const LISTED: usize = 100;
/// The life of a plain HTTP connection.
pub const HTTP_TIME: Duration = Duration::from_secs(60);
/// How long a socket may block a write.
pub const WRITE_TIME: Duration = Duration::from_secs(10);
/// A quiet socket is pinged this often, and dropped if it is still quiet at the next.
pub const PING_TIME: Duration = Duration::from_secs(20);
/// How long sockets get to close at shutdown.
pub const DRAIN_TIME: Duration = Duration::from_secs(5);

const YEAR: i64 = 365 * 24 * 3600;

/// The limits that an operator can set.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// How long a player may be disconnected before the other can claim the win
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=YEAR))]
    pub away_seconds: u32,
    /// How long a player may take over a move before the other can claim the win
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = value_parser!(u32).range(1..=YEAR))]
    pub idle_seconds: u32,
    /// How long a waiting or finished table outlives its players' sockets
    #[arg(long, value_name = "N", default_value_t = 900, value_parser = value_parser!(u32).range(1..=YEAR))]
    pub lobby_seconds: u32,
    /// How long a game in play outlives its players' sockets
    #[arg(long, value_name = "N", default_value_t = 86_400, value_parser = value_parser!(u32).range(1..=YEAR))]
    pub abandon_seconds: u32,
    /// How long a client may take over its request's headers, and then over its hello
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..30))]
    pub header_seconds: u32,
    /// Connections in all
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..))]
    pub max_connections: u32,
    /// Connections from one address, and tables made from it
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = value_parser!(u32).range(1..))]
    pub max_per_address: u32,
    /// Tables in all
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..))]
    pub max_tables: u32,
    /// Messages a second on one socket; five seconds' worth may come at once
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    pub max_rate: u32,
    /// How long finished games are kept
    #[arg(long, value_name = "N", default_value_t = 365, value_parser = value_parser!(u32).range(1..=36_500))]
    pub history_days: u32,
    /// The most finished games kept; the oldest go first
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u32).range(1..))]
    pub max_history: u32,
}

pub fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}
