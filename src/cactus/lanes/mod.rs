//! Cactus between two scripts, with a pair of games in each lane.
//!
//! The lanes play one round at a time. After each, the pairs that go on close ranks, so long matches leave few lanes idle.

mod field;
mod round;

use super::score::Score;
use super::{Cactus, Rules};
use crate::ai::Script;
use crate::game::{BySeat, Scoreline};
use crate::lanes::{Batch, Deals, LANES, Row, row};

/// A pair with a game that goes on.
#[derive(Clone, Copy)]
struct OpenPair {
    /// Its place in the batch.
    at: usize,
    games: [Option<Standing>; 2],
}

#[derive(Clone, Copy, Default)]
struct Standing {
    score: Score,
    turns: u32,
}

pub fn play(bots: &[Script<Cactus>; 2], rules: Rules, batch: Batch<'_>) {
    let mut open: Vec<_> =
        (0..batch.games.len()).map(|at| OpenPair { at, games: [Some(Standing::default()); 2] }).collect();
    let (mut deals, mut round) = (Deals::new(), 0);
    while !open.is_empty() {
        let starter = usize::from(round % 2);
        for pairs in open.chunks_mut(LANES) {
            deals.deal(
                batch.simd,
                batch.seed,
                &row!(|lane| batch.first_pair + pairs.get(lane).map_or(0, |pair| pair.at as u64)),
                round,
            );
            let deck = deals.coded(batch.simd, value);
            for game in 0..2 {
                let (mut wanted, mut totals) = (Row::all(false), [Row::all(0); 2]);
                for (lane, pair) in pairs.iter().enumerate() {
                    if let Some(Standing { score, .. }) = pair.games[game] {
                        wanted[lane] = !deals.doubtful[lane];
                        (totals[0][lane], totals[1][lane]) = (score.totals.0[starter], score.totals.0[1 - starter]);
                    }
                }
                let scripts = [&bots[game ^ starter], &bots[1 - (game ^ starter)]];
                let ends = round::play(batch.simd, scripts, starter, &deck, &totals, rules, &wanted);
                for (lane, pair) in pairs.iter_mut().enumerate() {
                    let Some(Standing { mut score, turns }) = pair.games[game].take().filter(|_| ends.turns[lane] > 0)
                    else {
                        continue;
                    };
                    let turns = turns + u32::from(ends.turns[lane]);
                    let points = BySeat([ends.points[starter][lane].into(), ends.points[1 - starter][lane].into()]);
                    score.rounds += 1;
                    match score.add(points, rules.limit) {
                        Some(outcome) => {
                            batch.games[pair.at][game] =
                                Some(Scoreline { outcome, totals: score.totals, turns, rounds: score.rounds })
                        }
                        None => pair.games[game] = Some(Standing { score, turns }),
                    }
                }
            }
        }
        open.retain(|pair| pair.games.iter().any(Option::is_some));
        round += 1;
    }
}

/// The value of the card with this index in `Card::ALL`: its number, but 0 for the re.
#[inline(always)]
fn value(index: u8) -> u8 {
    // The remainder by 10, without the multiplication that bytes lack.
    let less = |rest: u8, part: u8| rest.min(rest.wrapping_sub(part));
    less(less(less(index + 1, 20), 10), 10)
}
