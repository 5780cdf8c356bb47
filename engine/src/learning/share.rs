//! The games of a batch that one thread plays and learns from at a time.

use std::sync::Arc;

use super::backward::Backward;
use super::buffer::{Buffer, Losses};
use super::episode::Episode;
use crate::ai::{BadBot, Entrant, HasBots};
use crate::cards::BotRng;
use crate::game::Seat;
use crate::game::driver::{Bots, Seated};
use crate::net::{Evaluator, Network, block};
use crate::support::threads::stop_requested;

/// A batch is split into shares of this many games, whose gradients are added in order on any number of threads.
pub const SHARE_GAMES: u64 = 32;
/// The backward pass runs at this many decisions, so that it and the games each have the cache to themselves for a while.
const BUFFER_DECISIONS: usize = 192;

/// How a share's games are played and judged.
pub struct Lesson<'a, G: HasBots> {
    /// A frozen opponent, or nothing for the network itself.
    pub rival: Option<&'a Entrant<G>>,
    /// Without them, each game has rules of its own.
    pub rules: Option<G::Rules>,
    pub entropy_bonus: f32,
    pub greed: f32,
    pub lookahead: usize,
}

#[derive(Default)]
pub struct Share {
    buffer: Buffer,
    pass: Backward,
    gradient: Vec<f32>,
}

impl Share {
    /// Plays the share's games, and works out their gradient.
    #[inline(never)]
    pub fn play<G: HasBots>(
        &mut self,
        network: &Arc<Network>,
        lesson: Lesson<'_, G>,
        mut rng: BotRng,
    ) -> Result<(), BadBot> {
        let Share { buffer, pass, gradient } = self;
        let Lesson { rival, rules, entropy_bonus, greed, lookahead } = lesson;
        if stop_requested() {
            return Ok(());
        }
        let mut evaluator = Evaluator::new(network.clone());
        gradient.clear();
        gradient.resize(network.values().len(), 0.0);
        for seat in Seat::ALL {
            let mut seats = Bots::<G>::default();
            if let Some(rival) = rival {
                let bot = rival.seated(rules.unwrap_or_default(), seat)?;
                seats[seat] = Some(Seated { bot, rng: BotRng::new(0) });
            }
            for _ in 0..SHARE_GAMES / 2 {
                let rules = rules.unwrap_or_else(|| G::self_play_rules(&mut rng));
                Episode { rules, greed, lookahead }.play(&mut evaluator, &mut seats, &mut rng, buffer);
                if buffer.decisions.len() >= BUFFER_DECISIONS {
                    buffer.backward(network, entropy_bonus, pass, gradient);
                }
            }
        }
        buffer.backward(network, entropy_bonus, pass, gradient);
        Ok(())
    }

    /// The gradient of a batch whose shares have all been played. Their losses are added to `losses`.
    pub fn sum<'a>(shares: &'a mut [Share], losses: &mut Losses) -> &'a [f32] {
        for share in &mut *shares {
            losses.add(std::mem::take(&mut share.buffer.losses));
        }
        let (first, others) = shares.split_first_mut().expect("a batch has a share");
        for share in others {
            block::add(&mut first.gradient, 1.0, &share.gradient);
        }
        &first.gradient
    }
}
