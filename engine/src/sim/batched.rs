//! The engine for bots that choose in many games at once. A thread keeps a batch of games under way, starts another
//! whenever one ends, and hands the results in by their order.

use std::collections::VecDeque;
use std::ops::Range;

use super::played_pairs::PlayedPairs;
use super::queue::Queue;
use super::tally::{Played, bot_at};
use super::{Error, Sim};
use crate::ai::{Entrant, HasBots, SAMPLED_PAIRS};
use crate::cards::{BotRng, Deck};
use crate::game::driver::{Board, Bots, Driver, Pause, Seated};
use crate::game::{BatchBot, Chance, Game, Illegal, Record, Scoreline, Seat, Seeded, forced};

/// No pair is started while this many for each row wait behind one long game.
const BACKLOG: usize = 8;

/// One thread's share of a run in which either bot has a batch.
pub(super) fn work<G: HasBots>(sim: &Sim<G>, queue: &Queue<'_>) -> Result<(), Error> {
    let mut askers = sim.bots.each_ref().map(|bot| bot.batch_size().zip(bot.batch_bot()));
    let mut games = Games::new(sim, queue, askers.iter().flatten().map(|&(size, _)| size).max().unwrap_or(1));
    while games.start_more()? && !queue.halted() {
        for (bot, asker) in askers.iter_mut().enumerate() {
            let Some((size, asker)) = asker else { continue };
            for places in std::mem::take(&mut games.waiting[bot]).chunks(*size) {
                if !games.consult(&mut **asker, places) {
                    return Ok(());
                }
            }
        }
        games.hand_in()?;
    }
    Ok(())
}

struct Games<'a, 'q, G: HasBots> {
    sim: &'a Sim<G>,
    queue: &'a Queue<'q>,
    /// The run's bots, whose programs serve all the games of this thread.
    bots: [Entrant<G>; 2],
    rows: usize,
    places: Vec<Place<G>>,
    /// The places without a game, for the even games and for the odd ones. No bot changes seats.
    idle: [Vec<usize>; 2],
    /// For each bot, the places that wait for its move.
    waiting: [Vec<usize>; 2],
    /// The pairs that this thread has claimed and not yet started.
    claim: Range<u64>,
    /// The pairs that are started and not yet handed in, in order.
    started: VecDeque<Pair<G>>,
    handed_in: usize,
    part: PlayedPairs,
}

/// Where one game after another is played.
struct Place<G: HasBots> {
    driver: Driver<G, Sheet<G>, Bots<G>, Seeded>,
    index: u64,
    mover: Seat,
    /// How many pairs this thread started before this game's.
    serial: usize,
}

struct Pair<G: HasBots> {
    number: u64,
    ends_chunk: bool,
    unfinished: u8,
    games: [Option<Played>; 2],
    records: [Option<Box<Record<G>>>; 2],
}

impl<'a, 'q, G: HasBots> Games<'a, 'q, G> {
    fn new(sim: &'a Sim<G>, queue: &'a Queue<'q>, rows: usize) -> Self {
        Games {
            sim,
            queue,
            bots: sim.bots.each_ref().map(Entrant::sharing_processes),
            rows,
            places: Vec::new(),
            idle: Default::default(),
            waiting: Default::default(),
            claim: 0..0,
            started: VecDeque::new(),
            handed_in: 0,
            part: queue.part(0),
        }
    }

    /// Starts pairs until the batch is full. Returns whether any pair is yet to be handed in.
    fn start_more(&mut self) -> Result<bool, Error> {
        while self.started.len() < BACKLOG * self.rows && !self.queue.halted() {
            let is_short = self.idle.iter().any(Vec::is_empty);
            if is_short && self.places.len() >= self.rows {
                break;
            }
            if self.claim.is_empty() {
                let Some(claim) = self.queue.claim() else { break };
                self.claim = claim;
            }
            if is_short {
                for parity in 0..2 {
                    self.add_place(parity)?;
                }
            }
            self.start_pair();
        }
        Ok(!self.started.is_empty())
    }

    fn add_place(&mut self, parity: u64) -> Result<(), Error> {
        let mut bots = Bots::default();
        for seat in Seat::ALL {
            let entrant = &self.bots[bot_at(seat, parity)];
            if entrant.batch_size().is_none() {
                bots[seat] = Some(Seated { bot: entrant.seated(self.sim.rules, seat)?, rng: BotRng::new(0) });
            }
        }
        let driver = Driver::start(Sheet::Bare(G::new(&self.sim.rules, Seat::Zero)), bots, Seeded::new(0, 0));
        self.idle[parity as usize].push(self.places.len());
        self.places.push(Place { driver, index: parity, mover: Seat::Zero, serial: 0 });
        Ok(())
    }

    fn start_pair(&mut self) {
        let number = self.claim.start;
        let serial = self.handed_in + self.started.len();
        self.claim.start += 1;
        let chance = Seeded::new(self.sim.seed, number);
        let indexes = 2 * number..self.sim.games.min(2 * number + 2);
        let ends_chunk = self.claim.is_empty();
        let unfinished = (indexes.end - indexes.start) as u8;
        self.started.push_back(Pair { number, ends_chunk, unfinished, games: [None, None], records: [None, None] });
        for index in indexes {
            let at = self.idle[(index % 2) as usize].pop().expect("each game of a pair has a place");
            let is_recorded = self.part.wants_moves() || (serial < SAMPLED_PAIRS && self.sim.wants_first_games());
            let place = &mut self.places[at];
            for seat in Seat::ALL {
                if let Some(seated) = &mut place.driver.seats[seat] {
                    seated.rng = BotRng::new(chance.bot_seeds(index)[seat]);
                }
            }
            let sheet = match is_recorded {
                true => Sheet::Recorded(Box::new(self.sim.blank_record(index))),
                false => Sheet::Bare(G::new(&self.sim.rules, Seat::Zero)),
            };
            place.index = index;
            place.serial = serial;
            place.driver.restart(sheet, chance.clone());
            self.advance(at);
        }
    }

    /// Makes a bot's move in each of these places. Returns whether it answered.
    fn consult(&mut self, bot: &mut dyn BatchBot<G>, places: &[usize]) -> bool {
        for place in places.iter().map(|&at| &self.places[at]) {
            bot.ask(place.index, place.driver.board.game().view(place.mover));
        }
        let Some(moves) = bot.answer() else { return false };
        for (&at, mv) in places.iter().zip(moves) {
            self.places[at].driver.answer(mv);
            self.advance(at);
        }
        true
    }

    /// Plays on until a bot with a batch has a choice, or the game is over.
    fn advance(&mut self, at: usize) {
        let Place { driver, index, mover, serial } = &mut self.places[at];
        let outcome = loop {
            match driver.advance() {
                Pause::Over(outcome) => break outcome,
                Pause::Choose(seat) => *mover = seat,
            }
            match forced::<G>(driver.board.game().view(*mover)) {
                Some(mv) => driver.answer(mv),
                None => return self.waiting[bot_at(*mover, *index)].push(at),
            }
        };
        let scoreline = Scoreline::of(driver.board.game(), outcome);
        let forfeit = driver.forfeit.take();
        // A stop makes a bot that is thinking forfeit, which must not count against it.
        if forfeit.is_some() && self.queue.halted() {
            return;
        }
        let pair = &mut self.started[*serial - self.handed_in];
        let parity = (*index % 2) as usize;
        if let Sheet::Recorded(record) = &mut driver.board {
            if let Some((seat, why)) = &forfeit {
                record.forfeit(*seat, why.clone());
            }
            pair.records[parity] = Some(record.clone());
        }
        pair.games[parity] = Some(Played { index: *index, scoreline, forfeit });
        pair.unfinished -= 1;
        self.idle[parity].push(at);
    }

    /// Hands in the finished pairs that no unfinished one comes before.
    fn hand_in(&mut self) -> Result<(), Error> {
        while let Some(pair) = self.started.pop_front_if(|pair| pair.unfinished == 0) {
            self.handed_in += 1;
            if self.part.pairs.is_empty() {
                self.part.pairs = pair.number..pair.number;
            }
            for (index, record) in (2 * pair.number..).zip(pair.records.iter().flatten()) {
                self.part.add_moves(record, index, self.sim.seed);
                if self.handed_in <= SAMPLED_PAIRS {
                    self.sim.offer_first_game(record, index);
                }
            }
            self.part.add_pair(pair.games);
            if pair.ends_chunk || self.part.is_full() {
                self.queue.submit(std::mem::replace(&mut self.part, self.queue.part(0)))?;
            }
        }
        Ok(())
    }
}

/// A game, with its record if the run writes moves.
enum Sheet<G: Game> {
    Bare(G),
    Recorded(Box<Record<G>>),
}

impl<G: Game> Board<G> for Sheet<G> {
    #[inline]
    fn game(&self) -> &G {
        match self {
            Sheet::Bare(game) => game,
            Sheet::Recorded(record) => record.game(),
        }
    }

    fn deal(&mut self, deck: &Deck) -> Result<G::Event, Illegal> {
        match self {
            Sheet::Bare(game) => Game::deal(game, deck),
            Sheet::Recorded(record) => record.deal(deck),
        }
    }

    #[inline]
    fn play(&mut self, mv: G::Move, chance: &mut impl Chance) -> Result<G::Event, Illegal> {
        match self {
            Sheet::Bare(game) => Game::play(game, mv, chance),
            Sheet::Recorded(record) => record.play(mv, chance),
        }
    }
}
