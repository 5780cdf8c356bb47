//! Storing what changed, and only then saying so.

use std::mem::take;
use std::time::Instant;

use engine::game::BySeat;
use foldhash::{HashMap, HashSet};

use super::Hub;
use crate::protocol::{Cause, Parting, Reply};
use crate::server::ids::{Code, PlayerId};
use crate::server::store::Change;
use crate::server::table::Table;

impl Hub {
    /// Makes a changed table the present one and stores it whole, or closes it if nobody is left there.
    pub(super) fn put(&mut self, table: Table) {
        if table.people().next().is_none() {
            return self.close(table.code);
        }
        self.pending.batch.changes.push(Change::whole(&table));
        self.put_stepped(table);
    }

    /// Makes a table the present one, when its steps are already in the batch and nothing else has changed.
    pub(super) fn put_stepped(&mut self, table: Table) {
        let code = table.code;
        let old = self.replace(table);
        self.note_change(code, old);
    }

    pub(super) fn close(&mut self, code: Code) {
        let Some(old) = self.tables.remove(code) else { return };
        self.pending.batch.changes.push(Change::Closed { number: old.number });
        self.note_change(code, Some(old));
    }

    fn note_change(&mut self, code: Code, old: Option<Table>) {
        self.thinking.withdraw(code);
        self.pending.undo.entry(code).or_insert(old);
    }

    /// Stores every change in one transaction, and sends the replies.
    pub fn commit(&mut self) {
        let undo = take(&mut self.pending.undo);
        if !undo.is_empty() || !self.pending.batch.changes.is_empty() {
            let challenged = Vec::from_iter(self.pending.batch.changes.iter().filter_map(Change::challenged));
            if let Some(unfiled) = self.store.write(take(&mut self.pending.batch)) {
                self.unfiled.extend(unfiled);
                challenged.into_iter().for_each(|game| self.publish_attempt(game));
                for (code, before) in undo {
                    self.publish_seats(code, before.as_ref());
                    self.follow_up(code);
                }
            } else {
                self.roll_back(undo);
            }
        }
        self.pending.askers.clear();
        // Dropping a slow reader tells its opponent, which may fill the outbox again.
        while !self.pending.outbox.is_empty() {
            for (to, _, text) in take(&mut self.pending.outbox) {
                if self.clients.get(&to).is_some_and(|client| client.outlet.try_send(text).is_err()) {
                    tracing::debug!("dropped a slow reader");
                    self.drop_client(to);
                }
            }
        }
    }

    fn follow_up(&mut self, code: Code) {
        if self.tables.get(code).is_some() {
            return self.wake_bot(code);
        }
        self.dismiss_audience(code, Parting::Closed);
    }

    pub(super) fn dismiss_audience(&mut self, code: Code, reason: Parting) {
        for spectator in self.audiences.remove(&code).unwrap_or_default() {
            self.stop_looking_on(spectator);
            self.tell(spectator, None, &Reply::Left { reason: Some(reason) });
        }
    }

    /// Puts the tables back, and tells everyone who was about to hear of them how they really stand.
    fn roll_back(&mut self, undo: HashMap<Code, Option<Table>>) {
        self.last_outage = Instant::now();
        let untrue =
            self.pending.outbox.extract_if(.., |(_, about, _)| about.is_some_and(|code| undo.contains_key(&code)));
        let misled: HashSet<PlayerId> = untrue.map(|(to, ..)| to).collect();
        for (code, table) in undo {
            self.thinking.withdraw(code);
            let Some(mut table) = table else {
                self.tables.remove(code);
                continue;
            };
            table.transient.gone = self.tables.get(code).map_or(BySeat([Instant::now(); 2]), |now| now.transient.gone);
            table.rewind_game();
            self.replace(table);
        }
        let refusal = Cause::Storage.because("the server could not save that, so it did not happen; try again");
        for player in misled {
            if self.pending.askers.contains(&player) {
                self.pending.send(player, None, refusal.to_text());
            }
            self.sync(player);
        }
    }
}
