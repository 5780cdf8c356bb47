//! The one loop that plays a game. It deals, asks the bots, tells each what it may see, and settles forfeits. It pauses
//! whenever a seat without a bot must choose, so any number of games can go on side by side.

use std::marker::PhantomData;

use super::{Bot, BySeat, Chance, Forfeit, Game, Illegal, Next, Outcome, Record, Seat};
use crate::cards::{BotRng, Deck};

/// A game under way, with its seats and its shuffles.
pub struct Driver<G, B, S, C> {
    /// The game, or its record.
    pub board: B,
    /// Who plays.
    pub seats: S,
    /// Where the shuffles come from.
    pub chance: C,
    /// Who has forfeited the game, and why.
    pub forfeit: Option<(Seat, Forfeit)>,
    game: PhantomData<G>,
}

/// Why a driver has stopped.
#[derive(Clone, Copy)]
pub enum Pause {
    /// It waits for an [`answer`](Driver::answer) for this seat.
    Choose(Seat),
    /// The game has ended.
    Over(Outcome),
}

/// A bot in a seat.
pub struct Seated<B> {
    /// The bot.
    pub bot: B,
    /// Its random numbers for this game.
    pub rng: BotRng,
}

/// Any bot or none in each seat.
pub type Bots<G> = BySeat<Option<Seated<Box<dyn Bot<G>>>>>;

/// Who sits in the two seats.
pub trait Seats<G: Game> {
    /// The type of their bots.
    type Bot: Bot<G>;
    /// Whether anyone heeds the events. If not, the driver saves the work of making them.
    const OBSERVED: bool = true;

    /// The bot in a seat, or `None` if the driver's caller answers for it.
    fn bot(&mut self, seat: Seat) -> Option<&mut Seated<Self::Bot>>;

    /// Is told of every event as a spectator sees it.
    fn watch(&mut self, _event: G::Event) {}
}

impl<G: Game, B: Bot<G>> Seats<G> for BySeat<Option<Seated<B>>> {
    type Bot = B;

    #[inline(always)]
    fn bot(&mut self, seat: Seat) -> Option<&mut Seated<B>> {
        self[seat].as_mut()
    }
}

impl<G: Game, B: Board<G>, S: Seats<G>, C: Chance> Driver<G, B, S, C> {
    /// Starts the bots on a game that waits for its first deal.
    #[inline(always)]
    pub fn start(board: B, seats: S, chance: C) -> Self {
        let mut driver = Driver { board, seats, chance, forfeit: None, game: PhantomData };
        driver.start_bots();
        driver
    }

    /// Starts another game between the same seats.
    pub fn restart(&mut self, board: B, chance: C) {
        self.board = board;
        self.chance = chance;
        self.forfeit = None;
        self.start_bots();
    }

    #[inline(always)]
    fn start_bots(&mut self) {
        for seat in Seat::ALL {
            if let Some(Seated { bot, rng }) = self.seats.bot(seat) {
                bot.start(seat, rng.next_u64());
            }
        }
    }

    /// Plays on until a seat without a bot must choose, or the game is over.
    #[inline(always)]
    pub fn advance(&mut self) -> Pause {
        self.advance_until(|_| None)
    }

    /// The same, but the game is over as soon as `ended` gives an outcome.
    #[inline(always)]
    pub(crate) fn advance_until(&mut self, ended: impl Fn(&G) -> Option<Outcome>) -> Pause {
        if let Some((seat, _)) = self.forfeit {
            return Pause::Over(Outcome::forfeited_by(seat));
        }
        loop {
            match ended(self.board.game()).map_or(self.board.game().next(), Next::Over) {
                Next::Move(seat) => {
                    let Some(Seated { bot, rng }) = self.seats.bot(seat) else { return Pause::Choose(seat) };
                    if let Err(why) = bot.choose(self.board.game().view(seat), rng).and_then(|mv| self.play(mv)) {
                        self.forfeit = Some((seat, why));
                        return Pause::Over(Outcome::forfeited_by(seat));
                    }
                }
                Next::Deal => {
                    let deck = self.chance.deck(self.board.game().rounds());
                    let event = self.board.deal(&deck).expect("a deal is due");
                    self.tell(event);
                }
                Next::Over(outcome) => return Pause::Over(outcome),
            }
        }
    }

    /// Makes the move of the seat whose turn it is. An illegal one forfeits the game.
    #[inline(always)]
    pub fn answer(&mut self, mv: G::Move) {
        if let Next::Move(seat) = self.board.game().next()
            && let Err(why) = self.play(mv)
        {
            self.forfeit = Some((seat, why));
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: G::Move) -> Result<(), Forfeit> {
        let event = self.board.play(mv, &mut self.chance).map_err(|_| Forfeit::illegal_move())?;
        self.tell(event);
        Ok(())
    }

    /// Tells each seat its part of an event.
    #[inline(always)]
    pub fn tell(&mut self, event: G::Event) {
        if !S::OBSERVED {
            return;
        }
        self.seats.watch(G::redact(event, None));
        for seat in Seat::ALL {
            if let Some(Seated { bot, .. }) = self.seats.bot(seat) {
                bot.observe(G::redact(event, Some(seat)));
            }
        }
    }
}

/// A game, bare or recorded, so that one loop serves both and the bare one pays nothing.
pub trait Board<G: Game> {
    /// The game as it stands.
    fn game(&self) -> &G;
    /// As [`Game::deal`].
    fn deal(&mut self, deck: &Deck) -> Result<G::Event, Illegal>;
    /// As [`Game::play`].
    fn play(&mut self, mv: G::Move, chance: &mut impl Chance) -> Result<G::Event, Illegal>;
}

impl<G: Game> Board<G> for G {
    #[inline(always)]
    fn game(&self) -> &G {
        self
    }

    #[inline(always)]
    fn deal(&mut self, deck: &Deck) -> Result<G::Event, Illegal> {
        Game::deal(self, deck)
    }

    #[inline(always)]
    fn play(&mut self, mv: G::Move, chance: &mut impl Chance) -> Result<G::Event, Illegal> {
        Game::play(self, mv, chance)
    }
}

impl<G: Game> Board<G> for &mut Record<G> {
    fn game(&self) -> &G {
        Record::game(self)
    }

    fn deal(&mut self, deck: &Deck) -> Result<G::Event, Illegal> {
        Record::deal(self, deck)
    }

    #[inline(always)]
    fn play(&mut self, mv: G::Move, chance: &mut impl Chance) -> Result<G::Event, Illegal> {
        Record::play(self, mv, chance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::Random;
    use crate::cactus::{Cactus, Limit, Move, Rules};
    use crate::game::{Seeded, View};

    type Open = Driver<Cactus, Cactus, BySeat<Option<Seated<Random>>>, Seeded>;

    fn driver(pair: u64, bots: [bool; 2]) -> Open {
        let game = Cactus::new(&Rules::default().with_limit(Limit::USUAL), Seat::Zero);
        let seats = BySeat(bots).map(|bot| bot.then(|| Seated { bot: Random, rng: BotRng::new(pair) }));
        Driver::start(game, seats, Seeded::new(1, pair))
    }

    #[test]
    fn games_that_pause_side_by_side_end_as_they_would_alone() {
        let mut paused: Vec<_> = (0..8).map(|pair| (driver(pair, [false, true]), BotRng::new(pair))).collect();
        for (_, rng) in &mut paused {
            rng.next_u64();
        }
        let step = |(driver, rng): &mut (Open, BotRng)| {
            let Pause::Choose(seat) = driver.advance() else { return 0 };
            driver.answer(driver.board.view(seat).random_move(rng).unwrap());
            1
        };
        while paused.iter_mut().map(step).sum::<u32>() > 0 {}
        for (pair, (paused, _)) in (0..).zip(paused) {
            let mut alone = driver(pair, [true, true]);
            assert!(matches!(alone.advance(), Pause::Over(_)));
            assert_eq!(format!("{:?}", paused.board), format!("{:?}", alone.board));
        }
    }

    #[test]
    fn an_illegal_answer_forfeits_the_game() {
        let mut driver = driver(0, [false, true]);
        assert!(matches!(driver.advance(), Pause::Choose(Seat::Zero)));
        driver.answer(Move::End);
        assert!(matches!(driver.advance(), Pause::Over(Outcome { winner: Some(Seat::One), .. })));
    }
}
