//! Every table and every client. A request either is refused and changes nothing, or changes tables and queues replies
//! that wait for the next commit.

mod absence;
mod bots;
mod commit;
mod lobby;
mod opening;
mod owner;
mod past;
mod pending;
mod play;
mod seats;
mod sessions;
mod sweep;
mod tables;
mod tell;
mod thinking;

use std::net::IpAddr;
use std::time::Instant;

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use pending::Pending;
pub use sessions::Session;
use tables::Tables;
pub use thinking::{Thinking, Thought};
use tokio::sync::mpsc;
use tungstenite::Utf8Bytes;

use super::ids::{Code, PlayerId};
use super::limits::Limits;
use super::store::{Restored, Store};
use super::table::Table;
use super::{Config, Offer, OwnerKey};
use crate::lang::Lang;
use crate::players::{LEVELS, MAX_NAME_CHARS, bot_name, clean_name, data_folder};
use crate::protocol::{Cause, Refusal};

type Answer = Result<(), Refusal>;

pub struct Hub {
    offers: Vec<Offer>,
    limits: Limits,
    /// The server's address as others reach it.
    invite_base: Option<String>,
    /// Only if the server is one person's.
    owner_key: Option<OwnerKey>,
    pub store: Store,
    /// When storage last failed. Nobody could move then, so each mover's time starts afresh.
    last_outage: Instant,
    tables: Tables,
    last_number: i64,
    /// The records for which the history had no room. Each can be had until its table moves on.
    unfiled: HashSet<String>,
    clients: HashMap<PlayerId, Client>,
    sockets_seen: u64,
    /// When each player with a seat and no socket lost it.
    offline_since: HashMap<PlayerId, Instant>,
    audiences: HashMap<Code, Vec<PlayerId>>,
    browsers: HashSet<PlayerId>,
    /// The lobby list as last sent.
    listed: Utf8Bytes,
    thinking: Thinking,
    pending: Pending,
    pub is_shut_down: bool,
}

struct Client {
    socket: u64,
    outlet: mpsc::Sender<Utf8Bytes>,
    address: IpAddr,
    token: String,
    nickname: String,
    watching: Option<Code>,
    /// The name that a page gave itself, and whether it is out of sight.
    tab: Option<String>,
    hidden: bool,
    with_records: bool,
    with_words: bool,
    /// Whether it has asked for its seats, and so hears of their changes.
    follows_seats: bool,
}

impl Hub {
    pub fn open(
        config: &Config,
        limits: Limits,
        offers: Vec<Offer>,
        invite_base: Option<String>,
        thinking: Thinking,
    ) -> Result<Hub> {
        let db = config.db.clone().map_or_else(|| data_folder().map(|folder| folder.join("server.db")), Ok)?;
        let (store, Restored { tables, last_number }) = Store::open(&db, limits, &offers)?;
        let mut hub = Hub {
            offers,
            limits,
            invite_base,
            owner_key: config.owner_key.clone(),
            store,
            last_outage: Instant::now(),
            tables: Tables::default(),
            last_number,
            unfiled: HashSet::default(),
            clients: HashMap::default(),
            sockets_seen: 0,
            offline_since: HashMap::default(),
            audiences: HashMap::default(),
            browsers: HashSet::default(),
            listed: Utf8Bytes::default(),
            thinking,
            pending: Pending::default(),
            is_shut_down: false,
        };
        for table in tables {
            hub.offline_since.extend(table.people().map(|player| (player, Instant::now())));
            hub.replace(table);
        }
        Ok(hub)
    }

    pub fn tables(&self) -> usize {
        self.tables.count()
    }

    /// A finished game's name and record.
    pub fn record(&mut self, id: &str) -> Result<Option<(String, String)>> {
        match self.tables.with_record(id).filter(|table| !table.counts() || self.unfiled.contains(id)) {
            Some(table) => Ok(table.live.as_ref().map(|live| (table.game.to_string(), live.game().record()))),
            None => self.store.record(id),
        }
    }

    fn client(&mut self, player: PlayerId) -> &mut Client {
        self.clients.get_mut(&player).expect("requests come only from current sessions")
    }

    /// A copy of the table at which a player sits, to change and then [`put`](Hub::put) back.
    fn table_of(&self, player: PlayerId) -> Result<Table, Refusal> {
        self.tables.of_player(player).cloned().ok_or_else(not_seated)
    }

    /// Sets a table in memory only, and returns what was there.
    fn replace(&mut self, table: Table) -> Option<Table> {
        let attended = table.sitters().any(|player| self.clients.contains_key(&player));
        self.tables.insert(table, attended)
    }
}

fn not_seated() -> Refusal {
    Cause::NotSeated.because("you have no seat at a table")
}

fn unreadable() -> Refusal {
    Cause::Storage.because("the history cannot be read")
}

/// A person who takes the name of a bot gets it in quotes.
fn nickname_of(text: &str) -> Result<String, Refusal> {
    let rule =
        format_args!("a nickname is 1 to {MAX_NAME_CHARS} visible characters, without control or direction marks");
    let name = clean_name(text).ok_or_else(|| Cause::BadNickname.because(rule))?;
    let is_a_bots = |level| Lang::ALL.iter().any(|&lang| bot_name(level, lang).eq_ignore_ascii_case(&name));
    Ok(if LEVELS.into_iter().any(is_a_bots) { format!("“{name}”") } else { name })
}
