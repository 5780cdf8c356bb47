//! Some pairs of games between a bot and one opponent, on one thread.

use std::ops::Range;

use crate::ai::{BadBot, Entrant, HasBots, Strategy};
use crate::cards::BotRng;
use crate::game::driver::{Board, Bots, Driver, Pause, Seated};
use crate::game::{Bot, BySeat, Scoreline, Seat, Seeded};
use crate::lanes::Batch;
use crate::support::simd::Simd;

/// They are the games of a simulation with the same seed.
pub(super) struct Duel<'a, G: HasBots> {
    pub bot: &'a Entrant<G>,
    pub opponent: &'a Entrant<G>,
    pub rules: G::Rules,
    pub seed: u64,
    pub pairs: Range<u64>,
}

/// The bot's seat in the game with this index.
pub(super) fn seat_in(index: u64) -> Seat {
    Seat::ALL[(index % 2) as usize]
}

impl<G: HasBots> Duel<'_, G> {
    pub(super) fn games(&self) -> Range<u64> {
        2 * self.pairs.start..2 * self.pairs.end
    }

    pub(super) fn strategies(&self) -> Option<[Strategy<G>; 2]> {
        Some([self.bot.strategy()?, self.opponent.strategy()?])
    }

    /// Each game that the lanes can finish.
    pub(super) fn in_lanes(&self, bots: &[Strategy<G>; 2]) -> Vec<Option<Scoreline>> {
        let mut games = vec![[None; 2]; self.pairs.clone().count()];
        let batch = Batch { simd: Simd::widest(), seed: self.seed, first_pair: self.pairs.start, games: &mut games };
        G::play_in_lanes(bots, self.rules, batch);
        games.into_flattened()
    }

    /// The bot's score in each pair, in quarters.
    pub(super) fn scores(&self) -> Result<Vec<i8>, BadBot> {
        let played = self.strategies().map(|bots| self.in_lanes(&bots)).unwrap_or_default();
        let mut seatings = None;
        let mut scores = vec![0; self.pairs.clone().count()];
        for (place, index) in self.games().enumerate() {
            let scoreline = match (played.get(place).copied().flatten(), &mut seatings) {
                (Some(scoreline), _) => scoreline,
                (None, Some(seatings)) => self.play(seatings, self.blank(), index)?,
                (None, None) => {
                    let seated = seatings.insert(self.seatings(|seat| self.bot.seated(self.rules, seat))?);
                    self.play(seated, self.blank(), index)?
                }
            };
            scores[place / 2] += (2.0 * scoreline.outcome.score(seat_in(index))) as i8;
        }
        Ok(scores)
    }

    pub(super) fn blank(&self) -> G {
        G::new(&self.rules, Seat::Zero)
    }

    /// The seats of the even games and of the odd ones, given how to make the bot for a seat.
    pub(super) fn seatings(
        &self,
        bot: impl Fn(Seat) -> Result<Box<dyn Bot<G>>, BadBot>,
    ) -> Result<[Bots<G>; 2], BadBot> {
        let mut seatings: [Bots<G>; 2] = Default::default();
        for (seats, seat) in seatings.iter_mut().zip(Seat::ALL) {
            seats[seat] = Some(Seated { bot: bot(seat)?, rng: BotRng::new(0) });
            seats[!seat] = Some(Seated { bot: self.opponent.seated(self.rules, !seat)?, rng: BotRng::new(0) });
        }
        Ok(seatings)
    }

    /// Plays one game on the scalar engine. A forfeit would pass for bad play, so it is an error.
    pub(super) fn play(
        &self,
        seatings: &mut [Bots<G>; 2],
        board: impl Board<G>,
        index: u64,
    ) -> Result<Scoreline, BadBot> {
        let (chance, seats) = (Seeded::new(self.seed, index / 2), &mut seatings[(index % 2) as usize]);
        let BySeat(seeds) = chance.bot_seeds(index);
        for (seated, seed) in seats.0.iter_mut().flatten().zip(seeds) {
            seated.rng = BotRng::new(seed);
        }
        let mut driver = Driver::start(board, std::mem::take(seats), chance);
        let Pause::Over(outcome) = driver.advance() else { unreachable!("both seats have a bot") };
        *seats = driver.seats;
        match driver.forfeit {
            Some((seat, why)) => {
                let bot = if seat == seat_in(index) { self.bot } else { self.opponent };
                Err(BadBot(format!("{} forfeits: {why}", bot.name())))
            }
            None => Ok(Scoreline::of(driver.board.game(), outcome)),
        }
    }
}
