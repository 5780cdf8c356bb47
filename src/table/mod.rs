//! A live game among people and bots: the one driver under every front end.

mod lang;

mod names;
mod narrate;
pub mod request;
mod scene;
mod tally;
mod transcript;

pub use lang::Lang;
pub use names::{MAX_NAME_CHARS, clean_name, distinct, names};
pub use narrate::Narrate;
pub use scene::{Ending, Face, Present, Scene, Sight, Step};
pub use tally::Tally;
pub use transcript::{transcript, verdict};

pub(crate) use lang::tr;

use std::ops::RangeInclusive;

use crate::cards::{BotRng, Card, Deck, fresh_seed};
use crate::game::{Bot, BySeat, Chance, Entropy, Forfeit, Illegal, Next, Record, Seat, Seeded, View};

/// A game in play and where its shuffles come from. All that matters is in the record, so a table that is rebuilt
/// from a saved record goes on exactly as the first would have.
#[derive(Clone, Debug)]
pub struct Table<G: Present> {
    pub record: Record<G>,
    dealer: Dealer,
}

/// Shuffles from a seed, or from the operating system where there is none.
#[derive(Clone, Copy, Debug)]
struct Dealer(Option<u64>);

impl Chance for Dealer {
    fn deck(&mut self, round: u16) -> Deck {
        self.0.map_or_else(|| Entropy.deck(round), |seed| Seeded::new(seed, 0).deck(round))
    }

    fn reshuffle(&mut self, round: u16, nth: u8, pile: &mut [Card]) {
        match self.0 {
            Some(seed) => Seeded::new(seed, 0).reshuffle(round, nth, pile),
            None => Entropy.reshuffle(round, nth, pile),
        }
    }
}

impl<G: Present> Table<G> {
    /// A table that waits for its first deal, with a first player drawn at random.
    pub fn new(rules: &G::Rules, players: BySeat<String>, seed: Option<u64>) -> Table<G> {
        let coin = seed.map_or_else(fresh_seed, |seed| Seeded::new(seed, 0).bot_seeds(1)[Seat::Zero]);
        Table::resume(Record::new(rules, Seat::Zero.other_if(coin % 2 == 1), players), seed)
    }

    pub fn resume(record: Record<G>, seed: Option<u64>) -> Table<G> {
        Table { record, dealer: Dealer(seed) }
    }

    /// Whose move it is.
    pub fn turn(&self) -> Option<Seat> {
        if let Next::Move(seat) = self.record.next() { Some(seat) } else { None }
    }

    /// Deals the next round, if one is due.
    pub fn deal(&mut self) -> Option<G::Event> {
        let deck = (self.record.next() == Next::Deal).then(|| self.dealer.deck(self.record.game().rounds()))?;
        self.record.deal(&deck).ok()
    }

    /// Makes a move for the seat whose turn it is.
    pub fn play(&mut self, mv: G::Move) -> Result<G::Event, Illegal> {
        self.record.play(mv, &mut self.dealer)
    }

    pub fn scene(&self, sight: Sight) -> Scene<G> {
        Scene::of(&self.record, sight)
    }

    /// The latest event as `sight` may see it, with the scene that it left.
    pub fn step(&self, event: G::Event, sight: Sight) -> Step<G> {
        Step::of(&self.record, event, sight)
    }

    /// The legal move that a bot would make for the seat whose turn it is, from that seat's knowledge alone.
    pub fn consult(&self, bot: &mut dyn Bot<G>) -> Result<G::Move, Forfeit> {
        let seat = self.turn().ok_or_else(Forfeit::illegal_move)?;
        // Without a seed, the first deck stands in for one, so that a bot forgets the same cards at every move.
        let seed = self.dealer.0.unwrap_or_else(|| self.record.rounds().first().map_or(0, |round| round.deck.digest()));
        let mut rng = BotRng::new(Seeded::new(seed, 0).bot_seeds(0)[seat]);
        bot.start(seat, rng.next_u64());
        self.record.replay(|_, _, event| {
            bot.observe(G::redact(event, Some(seat)));
            rng.next_u64();
        });
        let view = self.record.game().view(seat);
        let mv = bot.choose(view, &mut BotRng::new(rng.next_u64()))?;
        if view.legal().as_ref().contains(&mv) { Ok(mv) } else { Err(Forfeit::illegal_move()) }
    }
}

/// Every step of a recorded game, as `sight` sees it.
pub fn review<G: Present>(record: &Record<G>, sight: Sight) -> Vec<Step<G>> {
    review_rounds(record, sight, 1..=record.rounds().len())
}

/// The steps of some rounds, which count from 1.
pub fn review_rounds<G: Present>(record: &Record<G>, sight: Sight, rounds: RangeInclusive<usize>) -> Vec<Step<G>> {
    let mut steps = Vec::new();
    record.retrace(|so_far, event| {
        if rounds.contains(&so_far.rounds().len()) {
            steps.push(Step::of(so_far, event, sight));
        }
    });
    // A forfeit is no event, so only the whole record knows of it.
    if let Some(last) = steps.last_mut().filter(|_| rounds.contains(&record.rounds().len())) {
        last.scene = Scene::of(record, sight);
    }
    steps
}
