//! A table on the server: who sits there, and how their games stand.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use engine::game::{BySeat, Seat};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::challenge::Challenge;
use super::ids::{Code, PlayerId};
use super::live::Live;
use crate::players::GamesWon;
use crate::protocol::{Cause, Refusal};
use crate::scene::Sight;
use engine::games::Step;

/// Its JSON is a stored format: a new field needs a default.
#[derive(Clone, Serialize, Deserialize)]
pub struct Table {
    /// Its row in the database and its name in the log. Newer tables have higher numbers.
    pub number: i64,
    pub code: Code,
    pub game: Arc<str>,
    pub rules: Arc<Value>,
    pub private: bool,
    /// Whether the game went on from a position of another, and so counts for nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub practice: bool,
    /// The game whose cards this one has, and so counts for nothing too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Arc<Challenge>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_clock: bool,
    /// The guests whom the host did not want, the latest last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turned_away: Vec<PlayerId>,
    pub seats: BySeat<Option<Occupant>>,
    pub ply: u64,
    pub tally: GamesWon,
    /// The ID of the latest game's record, once that game is over.
    pub record_id: Option<String>,
    /// The latest game, which is stored as a record and steps. All copies of the table share it.
    #[serde(skip)]
    pub live: Option<Arc<Live>>,
    /// The moves made in that game, as far as this copy knows.
    #[serde(skip)]
    pub moves: usize,
    #[serde(skip)]
    pub transient: Transient,
}

/// What a restart forgets. So clocks start afresh, and downtime is held against nobody.
#[derive(Clone, Copy)]
pub struct Transient {
    /// When the mover's time began, put off by as long as its clock has stood still.
    pub stepped: Instant,
    /// When each seat's absence began, put off by as long as nobody has waited for it. It means nothing while its player is here.
    pub gone: BySeat<Instant>,
    /// Whose cards a hot-seat client is looking at.
    pub looking: Option<Seat>,
    pub creator: Option<IpAddr>,
}

impl Default for Transient {
    fn default() -> Transient {
        let now = Instant::now();
        Transient { stepped: now, gone: BySeat([now; 2]), looking: None, creator: None }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Occupant {
    pub name: Arc<str>,
    pub who: Who,
    pub left: bool,
    /// Whether the player has gone elsewhere and kept the seat. A player is at one table at most.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stepped_away: bool,
    /// At a table with a clock, an offer ends when its maker goes. After a restart it is void until its maker is back.
    pub rematch: bool,
    /// Whether this game began while the player was not looking, who has not looked since. It cannot be lost.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unaware: bool,
    /// The seat's latest move with its ply, so that a resent one is known.
    pub last_move: Option<(u64, Arc<str>)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    Person(PlayerId),
    Bot(Arc<str>),
}

/// What would be lost with a table, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stake {
    /// Its game is finished, is practice, or has had no move from a person.
    Nothing,
    /// It waits for a guest.
    Invitation,
    /// A game against a bot or on a shared device, with this many moves.
    Moves(usize),
    /// A game between two players, which never gives way to another.
    TwoPlayers,
}

impl Occupant {
    pub fn new(name: &str, who: Who) -> Occupant {
        Occupant {
            name: name.into(),
            who,
            left: false,
            stepped_away: false,
            rematch: false,
            unaware: false,
            last_move: None,
        }
    }

    pub fn player(&self) -> Option<PlayerId> {
        if let Who::Person(player) = self.who { Some(player) } else { None }
    }

    pub fn level(&self) -> Option<&str> {
        if let Who::Bot(level) = &self.who { Some(level) } else { None }
    }
}

impl Table {
    /// The person in a seat, unless they have left.
    pub fn person(&self, seat: Seat) -> Option<PlayerId> {
        self.seats[seat].as_ref().filter(|occupant| !occupant.left)?.player()
    }

    /// The same, unless they have stepped away.
    pub fn sitter(&self, seat: Seat) -> Option<PlayerId> {
        self.seats[seat].as_ref().filter(|occupant| !occupant.left && !occupant.stepped_away)?.player()
    }

    /// Each person with a seat, once.
    pub fn people(&self) -> impl Iterator<Item = PlayerId> + use<> {
        each_once(Seat::ALL.map(|seat| self.person(seat)))
    }

    pub fn sitters(&self) -> impl Iterator<Item = PlayerId> + use<> {
        each_once(Seat::ALL.map(|seat| self.sitter(seat)))
    }

    /// Takes note that a player has gone, with or without the seat.
    pub fn note_gone(&mut self, player: PlayerId) {
        for seat in Seat::ALL {
            if self.sitter(seat) == Some(player) {
                self.transient.gone[seat] = Instant::now();
            }
        }
        let keeps_offers = self.no_clock;
        for occupant in self.occupants_mut(player) {
            occupant.rematch &= keeps_offers;
        }
    }

    pub fn set_stepped_away(&mut self, player: PlayerId, is_away: bool) {
        for occupant in self.occupants_mut(player) {
            occupant.stepped_away = is_away;
        }
    }

    pub fn level(&self, seat: Seat) -> Option<&str> {
        self.seats[seat].as_ref()?.level()
    }

    pub fn names(&self) -> BySeat<String> {
        BySeat::from_fn(|seat| self.seats[seat].as_ref().map_or(String::new(), |occupant| occupant.name.to_string()))
    }

    pub fn is_open(&self) -> bool {
        self.seats[Seat::One].is_none()
    }

    /// Whether it belongs in the lobby list. It is `attended` if any of its players is there.
    pub fn is_listed(&self, attended: bool) -> bool {
        !self.private && attended && (self.is_open() || self.turn().is_some())
    }

    pub fn is_unaware(&self, seat: Seat) -> bool {
        self.record_id.is_none() && self.seats[seat].as_ref().is_some_and(|occupant| occupant.unaware)
    }

    /// Whether this is a host who has yet to make a move against this guest.
    pub fn may_turn_away(&self, player: PlayerId) -> bool {
        let is_new_host = |host: &Occupant| host.player() == Some(player) && host.last_move.is_none();
        self.people().count() == 2
            && self.tally == GamesWon::default()
            && self.seats[Seat::Zero].as_ref().is_some_and(is_new_host)
    }

    pub fn is_hot_seat(&self) -> bool {
        matches!(&self.seats.0, [Some(zero), Some(one)] if zero.who == one.who)
    }

    /// Whether its game enters the history and the tally.
    pub fn counts(&self) -> bool {
        !self.practice && self.challenge.is_none()
    }

    /// Deals the next round, if one is due.
    pub fn deal(&self) -> Option<Step> {
        let live = self.live.as_ref()?;
        match self.challenge.as_ref().and_then(|challenge| challenge.deck(live.game().count_rounds())) {
            Some(deck) => Some(Step::Deal(deck)).filter(|deal| live.game().repeat(deal)),
            None => live.game().deal(),
        }
    }

    /// Whether two people play here against the clock, each on their own screen.
    pub fn has_clocks(&self) -> bool {
        !self.no_clock && self.people().count() == 2 && self.turn().is_some()
    }

    /// Whose move it is. Deals follow at once, so there is one for as long as a game is in play.
    pub fn turn(&self) -> Option<Seat> {
        self.live.as_ref()?.game().turn()
    }

    /// The game in play, and whose move it is.
    pub fn in_play(&self) -> Result<(&Arc<Live>, Seat), Refusal> {
        self.live.as_ref().zip(self.turn()).ok_or_else(|| Cause::NotNow.because("no game is in play"))
    }

    /// What closing this table would lose.
    pub fn stake(&self) -> Stake {
        if self.is_open() {
            return Stake::Invitation;
        }
        if self.practice || self.turn().is_none() {
            return Stake::Nothing;
        }
        if self.people().count() == 2 {
            return Stake::TwoPlayers;
        }
        // A bot's opening move is no loss.
        match self.moves.saturating_sub(self.level(Seat::One).is_some().into()) {
            0 => Stake::Nothing,
            moves => Stake::Moves(moves),
        }
    }

    /// Takes note of a step that the game has taken.
    pub fn count(&mut self, step: &Step, mover: Option<Seat>) {
        if let Step::Move { mv, .. } = step
            && let Some(occupant) = mover.and_then(|seat| self.seats[seat].as_mut())
        {
            occupant.unaware = false;
            occupant.last_move = Some((self.ply, mv.as_str().into()));
            self.moves += 1;
        }
        self.ply += 1;
    }

    /// Whether this is the latest move of one of a player's seats, however it is spelt.
    pub fn is_resent(&self, player: PlayerId, ply: u64, mv: &str) -> bool {
        let Some(live) = &self.live else { return false };
        let own = self.seats.0.iter().flatten().filter(|occupant| occupant.player() == Some(player));
        let mut last_moves = own.filter_map(|occupant| occupant.last_move.as_ref());
        let notation = |mv| live.game().notation(mv).ok();
        last_moves.any(|(at, last)| *at == ply && notation(last) == notation(mv))
    }

    /// Undoes whatever has happened in the game since this copy of the table was made.
    pub fn rewind_game(&self) {
        if let Some(live) = self.live.as_ref().filter(|_| self.record_id.is_none()) {
            live.game().rewind(self.moves);
        }
    }

    /// The seat that a player acts for: at a hot-seat table, whichever is to move.
    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        let first = self.turn().unwrap_or(Seat::Zero);
        [first, !first].into_iter().find(|&seat| self.person(seat) == Some(player))
    }

    pub fn sight_of(&self, player: PlayerId) -> Sight {
        let seat =
            self.seat_of(player).and_then(|seat| if self.is_hot_seat() { self.transient.looking } else { Some(seat) });
        seat.map_or(Sight::Public, if self.practice { Sight::Practice } else { Sight::Player })
    }

    /// The seats that a player holds.
    pub fn occupants_mut(&mut self, player: PlayerId) -> impl Iterator<Item = &mut Occupant> {
        self.seats.0.iter_mut().flatten().filter(move |occupant| occupant.player() == Some(player))
    }
}

fn each_once([zero, one]: [Option<PlayerId>; 2]) -> impl Iterator<Item = PlayerId> {
    [zero, one.filter(|_| zero != one)].into_iter().flatten()
}

/// The seed of a table's present game, if `MAZZO_TEST_SEED` is a number. Each table and each rematch has its own.
/// Only a debug build reads it, so nothing can make a released server's deals predictable.
#[cfg(debug_assertions)]
pub fn test_seed(table: &Table) -> Option<u64> {
    let seed: u64 = std::env::var("MAZZO_TEST_SEED").ok()?.parse().ok()?;
    let games_played = table.tally.wins.0.iter().sum::<u32>() + table.tally.draws;
    Some(seed ^ (table.number.cast_unsigned() << 32) ^ u64::from(games_played))
}

#[cfg(not(debug_assertions))]
pub fn test_seed(_: &Table) -> Option<u64> {
    None
}
