//! Every table, with indexes that spare a request from looking through them all.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Instant;

use engine::game::Seat;
use foldhash::HashMap;

use crate::server::ids::{Code, PlayerId};
use crate::server::table::{Stake, Table};

#[derive(Default)]
pub struct Tables {
    by_code: HashMap<Code, Entry>,
    /// The table at which each player sits, and all at which they have a seat.
    seated: HashMap<PlayerId, Code>,
    seats: HashMap<PlayerId, Vec<Code>>,
    /// The public tables, by whether they are open and then by number.
    listed: BTreeMap<(bool, i64), Code>,
    by_record: HashMap<String, Code>,
    /// `None` has the tables from before a restart.
    by_creator: HashMap<Option<IpAddr>, Holdings>,
}

/// The tables made from one address.
#[derive(Default)]
pub struct Holdings {
    /// How many have a player there.
    pub in_use: u32,
    /// How many have none.
    pub parked: usize,
    /// The parked tables that may give way, in two orders.
    by_stake: BTreeMap<(Stake, Instant, i64), Parked>,
    by_age: BTreeMap<(Instant, i64), Parked>,
}

/// A table whose players are all away.
#[derive(Clone, Copy, PartialEq)]
pub struct Parked {
    pub code: Code,
    pub stake: Stake,
    /// When the last of them went.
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
    sitters: [Option<PlayerId>; 2],
    listed: Option<(bool, i64)>,
    record_id: Option<String>,
    creator: Option<IpAddr>,
    parked: Option<Parked>,
}

impl Holdings {
    /// How many may give way.
    pub fn spare(&self) -> usize {
        self.by_stake.len()
    }

    /// Of those, the one that has least to lose.
    pub fn least(&self) -> Option<Parked> {
        self.by_stake.values().next().copied()
    }

    /// Of those, the one that has been parked longest.
    pub fn oldest(&self) -> Option<Parked> {
        self.by_age.values().next().copied()
    }

    fn add(&mut self, parked: Option<Parked>) {
        let Some(parked @ Parked { stake, since, number, .. }) = parked else { return self.in_use += 1 };
        self.parked += 1;
        if stake != Stake::TwoPlayers {
            self.by_stake.insert((stake, since, number), parked);
            self.by_age.insert((since, number), parked);
        }
    }

    fn remove(&mut self, parked: Option<Parked>) {
        let Some(Parked { stake, since, number, .. }) = parked else { return self.in_use -= 1 };
        self.parked -= 1;
        self.by_stake.remove(&(stake, since, number));
        self.by_age.remove(&(since, number));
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

    /// Every table at which a player has a seat.
    pub fn kept_by(&self, player: PlayerId) -> impl Iterator<Item = &Table> {
        self.seats.get(&player).into_iter().flatten().filter_map(|&code| self.get(code))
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

    /// Each address's tables. Those from before a restart count as one address's.
    pub fn holdings(&self) -> impl Iterator<Item = &Holdings> + Clone {
        self.by_creator.values()
    }

    /// Sets a table, and returns what was there. It is `attended` if any of its players is there.
    pub fn insert(&mut self, table: Table, attended: bool) -> Option<Table> {
        let code = table.code;
        let old = self.by_code.remove(&table.code);
        let parked = || Parked {
            code,
            stake: table.stake(),
            since: old.as_ref().and_then(|old| old.keys.parked).map_or_else(Instant::now, |parked| parked.since),
            number: table.number,
        };
        let keys = Keys {
            people: Seat::ALL.map(|seat| table.person(seat)),
            sitters: Seat::ALL.map(|seat| table.sitter(seat)),
            listed: table.is_listed(attended).then(|| (table.is_open(), table.number)),
            record_id: table.record_id.clone(),
            creator: table.transient.creator,
            parked: (!attended).then(parked),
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
        self.seated.extend(keys.sitters.iter().flatten().map(|&player| (player, code)));
        for &player in keys.people.iter().flatten() {
            let codes = self.seats.entry(player).or_default();
            codes.extend(Some(code).filter(|code| !codes.contains(code)));
        }
        self.listed.extend(keys.listed.map(|place| (place, code)));
        self.by_record.extend(keys.record_id.clone().map(|id| (id, code)));
        self.by_creator.entry(keys.creator).or_default().add(keys.parked);
    }

    fn unindex(&mut self, code: Code, keys: &Keys) {
        for player in keys.people.iter().flatten() {
            // After a rollback the player may already be back at an earlier table.
            if self.seated.get(player) == Some(&code) {
                self.seated.remove(player);
            }
            if let Some(codes) = self.seats.get_mut(player) {
                codes.retain(|&other| other != code);
                if codes.is_empty() {
                    self.seats.remove(player);
                }
            }
        }
        if let Some(place) = &keys.listed {
            self.listed.remove(place);
        }
        if let Some(id) = &keys.record_id {
            self.by_record.remove(id);
        }
        let holdings = self.by_creator.entry(keys.creator).or_default();
        holdings.remove(keys.parked);
        if holdings.in_use == 0 && holdings.parked == 0 {
            self.by_creator.remove(&keys.creator);
        }
    }
}
