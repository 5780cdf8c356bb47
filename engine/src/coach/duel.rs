//! Some pairs of games between a bot and one opponent, on one thread.

use std::ops::Range;

use crate::ai::{BadBot, Entrant, HasBots, Strategy};
use crate::game::driver::{Board, Seated};
use crate::game::{Bot, BySeat, Scoreline, Seat, Seeded};
use crate::lanes::Batch;
use crate::sim::scalar::{play_out, seated};
use crate::support::simd::Simd;

/// The seats of the even games and of the odd ones.
pub(super) type Seatings<G> = [BySeat<Seated<Box<dyn Bot<G>>>>; 2];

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

    /// `bot` makes the bot for a seat.
    pub(super) fn seatings(
        &self,
        bot: impl Fn(Seat) -> Result<Box<dyn Bot<G>>, BadBot>,
    ) -> Result<Seatings<G>, BadBot> {
        let opponent = |seat| self.opponent.seated(self.rules, seat);
        Ok([[bot(Seat::Zero)?, opponent(Seat::One)?], [opponent(Seat::Zero)?, bot(Seat::One)?]].map(seated))
    }

    /// Plays one game on the scalar engine. A forfeit would pass for bad play, so it is an error.
    pub(super) fn play(
        &self,
        seatings: &mut Seatings<G>,
        board: impl Board<G>,
        index: u64,
    ) -> Result<Scoreline, BadBot> {
        let seats = &mut seatings[(index % 2) as usize];
        let played = play_out::<G, true>(board, seats, index, &Seeded::new(self.seed, index / 2));
        let Some((seat, why)) = played.forfeit else { return Ok(played.scoreline) };
        let bot = if seat == seat_in(index) { self.bot } else { self.opponent };
        Err(BadBot(format!("{} forfeits: {why}", bot.name())))
    }
}
