//! Opening a table: for a new game, for practice, or for a challenge.

use std::sync::Arc;

use engine::game::BySeat;

use super::{Answer, Hub, nickname_of, unreadable};
use crate::lang::Lang;
use crate::players::{GamesWon, LEVELS, bot_name};
use crate::protocol::{Cause, NewTable, Position, Refusal};
use crate::server::challenge::{self, Challenge};
use crate::server::ids::{Code, PlayerId};
use crate::server::live::Live;
use crate::server::table::{Occupant, Table, Transient, Who};

impl Hub {
    pub(super) fn create(&mut self, player: PlayerId, wanted: NewTable) -> Answer {
        // Practice may go on from the game that has just ended at the player's own table, which is then left.
        let finished =
            self.table_of(player).ok().filter(|table| wanted.practice.is_some() && table.record_id.is_some());
        if finished.is_none() {
            self.ensure_unseated(player)?;
            if self.begun_challenge(player, &wanted).is_some_and(|code| self.return_to(player, code)) {
                return Ok(());
            }
            self.ensure_spare_seat(player)?;
        }
        let address = self.client(player).address;
        let rules = self.offer(&wanted.game)?.complete(&wanted.rules).map_err(|why| Cause::BadMessage.because(why))?;
        let host = self.client(player).nickname.clone();
        let mut challenge = None;
        let (opponent, live) = match (&wanted.bot, &wanted.guest, &wanted.practice, &wanted.challenge) {
            (None, None, None, None) => (None, None),
            (Some(level), None, None, None) => (Some(bot(level)?), None),
            (None, Some(guest), None, None) => (Some(Occupant::new(&nickname_of(guest)?, Who::Person(player))), None),
            (Some(level), None, Some(from), None) => {
                let bot = bot(level)?;
                let live = self.practise(&wanted.game, from, BySeat([host, bot.name.to_string()]))?;
                (Some(bot), Some(live))
            }
            (None, None, None, Some(key)) => {
                let (bot, live, mut taken) = self.take_up(&wanted.game, key, host)?;
                taken.name = wanted.challenger.as_deref().map_or(Ok(taken.name), nickname_of)?;
                taken.of = challenge::number_in(key);
                taken.earlier_tries = self.store.tries(taken.of, player).map_err(|_| unreadable())?;
                challenge = Some(Arc::new(taken));
                (Some(bot), Some(live))
            }
            _ => return Err(Cause::BadMessage.because("a table has a bot, a guest or a challenge, and practice a bot")),
        };
        if wanted.no_clock && !wanted.private {
            return Err(Cause::BadMessage.because("only a private table can have no clock"));
        }
        self.make_room(address)?;
        if let Some(table) = finished {
            self.give_up_seat(player, table);
        }
        self.last_number += 1;
        let table = Table {
            number: self.last_number,
            code: std::iter::repeat_with(Code::random)
                .find(|&code| self.tables.get(code).is_none())
                .expect("it repeats"),
            game: wanted.game.into(),
            rules: Arc::new(live.as_ref().map_or(rules, |live| live.game().rules())),
            practice: wanted.practice.is_some(),
            challenge,
            no_clock: wanted.no_clock,
            turned_away: Vec::new(),
            private: wanted.private || opponent.is_some(),
            seats: BySeat([Some(self.sit(player)), opponent]),
            ply: 0,
            tally: GamesWon::default(),
            record_id: None,
            live: None,
            moves: 0,
            transient: Transient { creator: Some(address), ..Transient::default() },
        };
        tracing::debug!(table = table.number, game = &*table.game, "opened");
        let Some(live) = live else { return self.start_if_full(table) };
        self.start(table, live);
        Ok(())
    }

    /// The table at which the player is playing this very challenge, which is then not dealt again.
    fn begun_challenge(&self, player: PlayerId, wanted: &NewTable) -> Option<Code> {
        let number = challenge::number_in(wanted.challenge.as_deref()?)?;
        let is_it = |table: &&Table| table.challenge.as_ref().is_some_and(|challenge| challenge.of == Some(number));
        self.tables.kept_by(player).filter(is_it).find(|table| table.turn().is_some()).map(|table| table.code)
    }

    fn practise(&mut self, game: &str, from: &Position, players: BySeat<String>) -> Result<Arc<Live>, Refusal> {
        let found = self.record(&from.id).map_err(|_| unreadable())?;
        let offer = self.offer(game)?;
        let live = found.and_then(|(_, record)| offer.practise(&record, from, players));
        live.ok_or_else(|| Cause::NotNow.because("there is no such position to play on from"))
    }

    fn take_up(&self, game: &str, key: &str, host: String) -> Result<(Occupant, Arc<Live>, Challenge), Refusal> {
        let missing = || Cause::NotNow.because("there is no such challenge");
        let (past, record) = self.store.challenged(key).map_err(|_| unreadable())?.ok_or_else(missing)?;
        let bot = bot(&past.bot.unwrap_or_default())?;
        let players = BySeat([host, bot.name.to_string()]);
        let (live, challenge) = self.offer(game)?.challenge(&record, players).ok_or_else(missing)?;
        Ok((bot, live, challenge))
    }
}

pub(super) fn bot(level: &str) -> Result<Occupant, Refusal> {
    if !LEVELS.contains(&level) {
        return Err(Cause::BadMessage.because(format_args!("the levels are {}", LEVELS.join(", "))));
    }
    Ok(Occupant::new(&bot_name(level, Lang::En), Who::Bot(level.into())))
}
