//! A game that people play, under the terminal, the server and Python.

use std::sync::OnceLock;

use super::driver::{Driver, Seated};
use super::{Bot, BySeat, Chance, Entropy, Forfeit, Game, Illegal, Next, Record, Seat, Seeded, View};
use crate::cards::{BotRng, Card, Deck, fresh_seed};

/// A game in play and where its shuffles come from. All that matters is in the record, so a game that is rebuilt
/// from a saved record goes on exactly as the first would have.
#[derive(Clone, Debug)]
pub struct LiveGame<G: Game> {
    /// The game so far. Deals and moves must go through the live game.
    pub record: Record<G>,
    dealer: Dealer,
    /// The present round's, once they have been asked for. With them, a step costs the same however long the game is.
    events: OnceLock<Vec<G::Event>>,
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

impl<G: Game> LiveGame<G> {
    /// A game that waits for its first deal, with a first player drawn at random.
    pub fn new(rules: &G::Rules, players: BySeat<String>, seed: Option<u64>) -> LiveGame<G> {
        let coin = seed.map_or_else(fresh_seed, |seed| Seeded::new(seed, 0).bot_seeds(1)[Seat::Zero]);
        LiveGame::resume(Record::new(rules, Seat::Zero.other_if(coin % 2 == 1), players), seed)
    }

    /// A game that goes on from a record, with the seed that it had.
    pub fn resume(record: Record<G>, seed: Option<u64>) -> LiveGame<G> {
        LiveGame { record, dealer: Dealer(seed), events: OnceLock::new() }
    }

    /// Whose move it is.
    pub fn turn(&self) -> Option<Seat> {
        if let Next::Move(seat) = self.record.next() { Some(seat) } else { None }
    }

    /// Deals the next round, if one is due.
    pub fn deal(&mut self) -> Option<G::Event> {
        let deck = (self.record.next() == Next::Deal).then(|| self.dealer.deck(self.record.game().rounds()))?;
        self.deal_from(&deck)
    }

    pub(crate) fn deal_from(&mut self, deck: &Deck) -> Option<G::Event> {
        let event = self.record.deal(deck).ok()?;
        if let Some(events) = self.events.get_mut() {
            *events = vec![event];
        }
        Some(event)
    }

    /// Makes a move for the seat whose turn it is.
    pub fn play(&mut self, mv: G::Move) -> Result<G::Event, Illegal> {
        self.play_with(mv, &mut self.dealer.clone())
    }

    pub(crate) fn play_with(&mut self, mv: G::Move, chance: &mut impl Chance) -> Result<G::Event, Illegal> {
        let event = self.record.play(mv, chance)?;
        if let Some(events) = self.events.get_mut() {
            events.push(event);
        }
        Ok(event)
    }

    /// Goes back to the turn that followed this many moves.
    pub(crate) fn rewind(&mut self, moves: usize) {
        let mut record = self.record.first_moves(moves);
        record.extra = std::mem::take(&mut self.record.extra);
        *self = LiveGame::resume(record, self.dealer.0);
    }

    /// The whole events of the present round.
    pub fn events(&self) -> &[G::Event] {
        self.events.get_or_init(|| self.record.rounds_of_events().pop().unwrap_or_default())
    }

    /// The legal move that a bot would make for the seat whose turn it is, from that seat's knowledge alone.
    pub fn consult(&self, bot: &mut dyn Bot<G>) -> Result<G::Move, Forfeit> {
        let seat = self.turn().ok_or_else(Forfeit::illegal_move)?;
        consult(bot, self.record.game(), seat, &self.record.events(seat), self.bot_seed())
    }

    /// Lets bots play the game to its end, each making the moves that [`consult`](LiveGame::consult) would.
    pub fn play_out(&mut self, bots: BySeat<&mut dyn Bot<G>>) -> Result<(), (Seat, Forfeit)> {
        let seed = self.bot_seed();
        let BySeat([zero, one]) = bots;
        let seeds = Seeded::new(seed, 0).bot_seeds(0);
        let mut seats = BySeat([Consulted::new(zero, Seat::Zero, seeds), Consulted::new(one, Seat::One, seeds)]);
        self.record.replay(|_, _, event| {
            for seat in Seat::ALL {
                seats[seat].observe(G::redact(event, Some(seat)));
            }
        });
        let seats = seats.map(|bot| Some(Seated { bot, rng: BotRng::new(0) }));
        self.events.take();
        let mut driver = Driver::start(&mut self.record, seats, self.dealer);
        driver.advance();
        driver.forfeit.map_or(Ok(()), Err)
    }

    /// Without a seed, the first deck stands in for one, so that a bot forgets the same cards at every move.
    fn bot_seed(&self) -> u64 {
        self.dealer.0.unwrap_or_else(|| self.record.rounds().first().map_or(0, |round| round.deck.digest()))
    }
}

/// The legal move that a bot would make for `seat`, once it has seen that seat's part of `events`.
pub fn consult<G: Game>(
    bot: &mut dyn Bot<G>,
    game: &G,
    seat: Seat,
    events: &[G::Event],
    seed: u64,
) -> Result<G::Move, Forfeit> {
    let mut bot = Consulted::new(bot, seat, Seeded::new(seed, 0).bot_seeds(0));
    for &event in events {
        bot.observe(G::redact(event, Some(seat)));
    }
    let view = game.view(seat);
    let mv = bot.choose(view, &mut BotRng::new(0))?;
    if view.legal().as_ref().contains(&mv) { Ok(mv) } else { Err(Forfeit::illegal_move()) }
}

/// A started bot whose random numbers follow from the count of events, so that it may be started afresh at any move.
struct Consulted<'a, G> {
    bot: &'a mut dyn Bot<G>,
    rng: BotRng,
}

impl<'a, G: Game> Consulted<'a, G> {
    fn new(bot: &'a mut dyn Bot<G>, seat: Seat, seeds: BySeat<u64>) -> Consulted<'a, G> {
        let mut rng = BotRng::new(seeds[seat]);
        bot.start(seat, rng.next_u64());
        Consulted { bot, rng }
    }
}

impl<G: Game> Bot<G> for Consulted<'_, G> {
    fn observe(&mut self, event: G::Event) {
        self.bot.observe(event);
        self.rng.next_u64();
    }

    fn choose(&mut self, view: G::View<'_>, _: &mut BotRng) -> Result<G::Move, Forfeit> {
        self.bot.choose(view, &mut BotRng::new(self.rng.clone().next_u64()))
    }
}
