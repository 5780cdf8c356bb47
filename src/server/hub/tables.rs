//! Every table, with indexes that spare a request from looking through them all.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::time::Instant;

use engine::game::Seat;

use crate::server::ids::{Code, PlayerId};
use crate::server::table::Table;

#[derive(Default)]
pub struct Tables {
    by_code: HashMap<Code, Entry>,
    seated: HashMap<PlayerId, Code>,
    /// The public tables, by whether they are open and then by number.
    listed: BTreeMap<(bool, i64), Code>,
    by_record: HashMap<String, Code>,
    /// `None` has the tables from before a restart.
    by_creator: HashMap<Option<IpAddr>, Holdings>,
}

/// The tables made from one address.
#[derive(Default)]
pub struct Holdings {
    /// How many wait for an opponent, or have a player connected.
    pub in_use: u32,
    /// The rest.
    parked: BTreeMap<Parked, Code>,
}

/// A table whose players have all lost their sockets. The least is the first to give way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Parked {
    pub moves_at_stake: usize,
    /// When its last socket closed.
    pub since: Instant,
    number: i64,
}

struct Entry {
    table: Table,
    keys: Keys,
}

/// A table's places in the indexes.
#[derive(PartialEq)]
struct Keys {
    people: [Option<PlayerId>; 2],
    listed: Option<(bool, i64)>,
    record_id: Option<String>,
    creator: Option<IpAddr>,
    parked: Option<Parked>,
}

impl Holdings {
    pub fn parked(&self) -> usize {
        self.parked.len()
    }

    /// The parked table that has least to lose.
    pub fn least_parked(&self) -> Option<(Parked, Code)> {
        self.parked.first_key_value().map(|(&parked, &code)| (parked, code))
    }
}

impl Tables {
    pub fn count(&self) -> usize {
        self.by_code.len()
    }

    pub fn all(&self) -> impl Iterator<Item = &Table> {
        self.by_code.values().map(|entry| &entry.table)
    }

    pub fn get(&self, code: Code) -> Option<&Table> {
        self.by_code.get(&code).map(|entry| &entry.table)
    }

    pub fn of_player(&self, player: PlayerId) -> Option<&Table> {
        self.get(*self.seated.get(&player)?)
    }

    /// The table whose latest game has this record.
    pub fn with_record(&self, id: &str) -> Option<&Table> {
        self.get(*self.by_record.get(id)?)
    }

    /// The public tables that wait for a player or have a game in play: open ones first, then the newest.
    pub fn listed(&self) -> impl Iterator<Item = &Table> {
        self.listed.values().rev().filter_map(|&code| self.get(code))
    }

    pub fn made_from(&self, address: IpAddr) -> Option<&Holdings> {
        self.by_creator.get(&Some(address))
    }

    /// The holdings of the address that has the most parked tables.
    pub fn most_parked(&self) -> Option<&Holdings> {
        let known = self.by_creator.iter().filter(|(address, _)| address.is_some());
        known.map(|(_, holdings)| holdings).max_by_key(|holdings| holdings.parked())
    }

    /// Of all the parked tables, the one that has least to lose.
    pub fn least_parked(&self) -> Option<(Parked, Code)> {
        self.by_creator.values().filter_map(Holdings::least_parked).min_by_key(|&(parked, _)| parked)
    }

    /// Sets a table, and returns what was there. It is `attended` if any of its players has a socket.
    pub fn insert(&mut self, table: Table, attended: bool) -> Option<Table> {
        let code = table.code;
        let old = self.by_code.remove(&table.code);
        let parked = || Parked {
            moves_at_stake: table.moves_at_stake(),
            since: old.as_ref().and_then(|old| old.keys.parked).map_or_else(Instant::now, |parked| parked.since),
            number: table.number,
        };
        let keys = Keys {
            people: Seat::ALL.map(|seat| table.person(seat)),
            listed: table.is_listed(attended).then(|| (table.is_open(), table.number)),
            record_id: table.record_id.clone(),
            creator: table.transient.creator,
            parked: (!attended && !table.is_open()).then(parked),
        };
        if old.as_ref().is_none_or(|old| old.keys != keys) {
            if let Some(old) = &old {
                self.unindex(code, &old.keys);
            }
            self.index(code, &keys);
        }
        self.by_code.insert(code, Entry { table, keys });
        old.map(|old| old.table)
    }

    pub fn remove(&mut self, code: Code) -> Option<Table> {
        let old = self.by_code.remove(&code)?;
        self.unindex(code, &old.keys);
        Some(old.table)
    }

    fn index(&mut self, code: Code, keys: &Keys) {
        self.seated.extend(keys.people.iter().flatten().map(|&player| (player, code)));
        self.listed.extend(keys.listed.map(|place| (place, code)));
        self.by_record.extend(keys.record_id.clone().map(|id| (id, code)));
        let holdings = self.by_creator.entry(keys.creator).or_default();
        if let Some(parked) = keys.parked {
            holdings.parked.insert(parked, code);
        } else {
            holdings.in_use += 1;
        }
    }

    fn unindex(&mut self, code: Code, keys: &Keys) {
        for player in keys.people.iter().flatten() {
            // After a rollback the player may already be back at an earlier table.
            if self.seated.get(player) == Some(&code) {
                self.seated.remove(player);
            }
        }
        if let Some(place) = &keys.listed {
            self.listed.remove(place);
        }
        if let Some(id) = &keys.record_id {
            self.by_record.remove(id);
        }
        let holdings = self.by_creator.entry(keys.creator).or_default();
        if let Some(parked) = &keys.parked {
            holdings.parked.remove(parked);
        } else {
            holdings.in_use -= 1;
        }
        if holdings.in_use == 0 && holdings.parked.is_empty() {
            self.by_creator.remove(&keys.creator);
        }
    }
}
