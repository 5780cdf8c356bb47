//! Where shuffles come from.

use chacha20::{ChaCha8Rng, ChaCha20Rng};
use rand::{Rng, SeedableRng};

use super::BySeat;
use crate::cards::{BotRng, Card, Deck, os_key, shuffle};

/// Where shuffles come from. Rounds count from 0.
pub trait Chance {
    /// The deck for a round.
    fn deck(&mut self, round: u16) -> Deck;

    /// Puts the pile in the drawing order of a new stock, for a round's `nth` reshuffle, counted from 1.
    fn reshuffle(&mut self, round: u16, nth: u8, pile: &mut [Card]);
}

/// The shuffles of one pair of games in a seeded run.
///
/// Each shuffle has its own ChaCha8 key, made of the seed, the pair, the round and the reshuffle's number. So nothing
/// that happens in a game changes a later deal.
#[derive(Clone, Debug)]
pub struct Seeded {
    seed: u64,
    pair: u64,
    /// Both games of a pair open with this deck, so it is shuffled once.
    opening: Deck,
    bot_seeds: [BySeat<u64>; 2],
}

impl Seeded {
    /// The chance of games `2 * pair` and `2 * pair + 1` in the run with this seed.
    #[inline]
    pub fn new(seed: u64, pair: u64) -> Seeded {
        let mut rng = keyed([seed, pair, 0, 0]);
        let opening = Deck::shuffled(&mut rng);
        // Cipher output, so that a bot cannot work back from its seed to the deal.
        let bot_seeds = [(); 2].map(|()| BySeat::from_fn(|_| rng.next_u64()));
        Seeded { seed, pair, opening, bot_seeds }
    }

    /// The bots' seeds for the game with this index.
    #[inline]
    pub(crate) fn bot_seeds(&self, index: u64) -> BySeat<u64> {
        self.bot_seeds[(index % 2) as usize]
    }
}

#[inline]
fn keyed(words: [u64; 4]) -> ChaCha8Rng {
    let mut key = [0; 32];
    key.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
    ChaCha8Rng::from_seed(key)
}

impl Chance for Seeded {
    #[inline]
    fn deck(&mut self, round: u16) -> Deck {
        if round == 0 { self.opening } else { Deck::shuffled(&mut keyed([self.seed, self.pair, round.into(), 0])) }
    }

    fn reshuffle(&mut self, round: u16, nth: u8, pile: &mut [Card]) {
        let mut rng = keyed([self.seed, self.pair, round.into(), nth.into()]);
        shuffle(pile, || rng.next_u32());
    }
}

/// Shuffles that nobody can predict: each is keyed anew by the operating system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entropy;

impl Chance for Entropy {
    fn deck(&mut self, _round: u16) -> Deck {
        Deck::shuffled(&mut ChaCha20Rng::from_seed(os_key()))
    }

    fn reshuffle(&mut self, _round: u16, _nth: u8, pile: &mut [Card]) {
        let mut rng = ChaCha20Rng::from_seed(os_key());
        shuffle(pile, || rng.next_u32());
    }
}

/// Shuffles for the games that a bot imagines.
impl Chance for BotRng {
    fn deck(&mut self, _round: u16) -> Deck {
        Deck::shuffled(&mut keyed([self.next_u64(), 0, 0, 0]))
    }

    fn reshuffle(&mut self, _round: u16, _nth: u8, pile: &mut [Card]) {
        self.shuffle(pile);
    }
}
