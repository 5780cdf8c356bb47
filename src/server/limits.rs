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
/// The most moves in a game. A match of 500 ordinary rounds has half as many.
pub const MOVES: usize = 25_000;
/// The most moves in a record that is sent with its table.
pub const SENT_MOVES: usize = 2000;
/// The most tables at which one player has a seat.
pub const SEATS: usize = 32;
/// The most attempts at one challenge that are kept.
pub const ATTEMPTS: u32 = 1000;
pub const SPECTATORS: usize = 100;
/// The most guests that a table remembers having turned away.
pub const TURNED_AWAY: usize = 100;
/// The longest text of a QR code.
pub const QR_BYTES: usize = 600;
/// A table without a clock outlives its players' sockets for at least this long.
pub const NO_CLOCK_SECONDS: u32 = 7 * 24 * 3600;
/// The most tables in the lobby list, and games in a player's history.
pub const LISTED: usize = 100;
/// The most further tokens that one message may name.
pub const OTHER_TOKENS: usize = 100;
/// The steps of a recap. A player who is away misses a turn, the end of a round, a deal and a peek at most.
pub const RECAP_STEPS: usize = 16;
/// The most hints that a player may be waiting for.
pub const HINTS: usize = 32;
/// The most tables made from one address that are kept with no player connected.
pub const PARKED_TABLES: usize = 2000;
/// No game is played to its end in fewer moves than a Cactus round that is called at once.
pub const REAL_GAME_MOVES: u32 = 7;
/// The most old games deleted at once, so that a sweep never stalls the tables.
pub const PRUNED_AT_ONCE: u32 = 500;
/// Failing storage counts as working again only with room for this much more than it refused.
pub const SPARE_DISK_BYTES: u32 = 1 << 20;
/// The work that one address may get into a pass of the tables' thread. Most requests count 1.
pub const WORK_PER_PASS: u32 = 32;
/// The work of a request that reads a list or a record.
pub const LOOKUP_WORK: u32 = 8;
/// The most analyses that may be waiting, in all and for one address.
pub const ANALYSES: u32 = 256;
pub const ANALYSES_PER_ADDRESS: u32 = 32;
pub const ANALYSIS_CACHE_BYTES: usize = 8 << 20;
/// How long an analysis gives way to thinking bots each time that it takes its turn.
pub const ANALYSIS_PAUSE: Duration = Duration::from_millis(50);
/// How long a client may take to read an HTTP answer.
pub const HTTP_TIME: Duration = Duration::from_secs(60);
/// How long a socket may block a write.
pub const WRITE_TIME: Duration = Duration::from_secs(10);
/// A quiet socket is pinged this often, and dropped if it is still quiet at the next.
pub const PING_TIME: Duration = Duration::from_secs(20);
/// How long sockets get to close at shutdown.
pub const DRAIN_TIME: Duration = Duration::from_secs(5);

/// A class of fifty can load the page at once, from one address.
const USUAL_HTTP_RATE: u32 = 500;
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
    /// How long a game between two players outlives their sockets; any other stays while there is room
    #[arg(long, value_name = "N", default_value_t = 86_400, value_parser = value_parser!(u32).range(1..=YEAR))]
    pub abandon_seconds: u32,
    /// How long a client may take over its request's headers, and then over its hello
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..30))]
    pub header_seconds: u32,
    /// Connections in all
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..))]
    pub max_connections: u32,
    /// Connections from one address, and tables in use that were made from it
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = value_parser!(u32).range(1..))]
    pub max_per_address: u32,
    /// Tables in all
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..))]
    pub max_tables: u32,
    /// Messages a second on one socket; five seconds' worth may come at once
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    pub max_rate: u32,
    /// HTTP requests a second from one address; five seconds' worth may come at once [default: 500, or --max-rate if higher]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub max_http_rate: Option<u32>,
    /// How long finished games are kept [default: while there is room]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=36_500))]
    pub history_days: Option<u32>,
    /// The most finished games kept; empty ones give way first, then those of whoever has most
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u32).range(1..))]
    pub max_history: u32,
}

impl Limits {
    pub fn http_rate(&self) -> u32 {
        self.max_http_rate.unwrap_or(self.max_rate.max(USUAL_HTTP_RATE))
    }

    /// How many games a player may have without giving any up: all that `history` lists, unless it is tiny.
    pub fn safe_games(&self) -> u32 {
        (self.max_history / 10).clamp(1, LISTED as u32)
    }

    /// How many games an address may have in a full history without giving any up.
    pub fn fair_share(&self) -> u32 {
        (self.max_history / 100).max(self.safe_games())
    }

    /// How many parked games an address may have on a full server without giving any up.
    pub fn safe_tables(&self) -> usize {
        (self.max_tables as usize / 20).clamp(1, PARKED_TABLES / 2)
    }

    /// The same limits, except that no game is ever deleted for its age or to make room in the history.
    pub fn keeping_every_game(self) -> Limits {
        Limits { abandon_seconds: u32::MAX, history_days: None, max_history: u32::MAX, ..self }
    }
}

pub fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}
