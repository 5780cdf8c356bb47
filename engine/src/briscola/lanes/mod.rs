//! Briscola between two scripts, with a pair of games in each lane.

mod card;
mod games;
mod narrowing;
mod players;
mod question;
mod unplayed;

use card::Code;
use games::{Games, TRICKS};
use narrowing::Narrowing;
use players::Players;

use super::Briscola;
use crate::ai::Strategy;
use crate::game::{BySeat, Outcome, Scoreline};
use crate::lanes::{Batch, Deals, LANES, row};

pub(crate) fn play(bots: &[Strategy<Briscola>; 2], batch: Batch<'_>) {
    let simd = batch.simd;
    let mut deals = Deals::new();
    let mut narrowing = Narrowing::new(bots);
    for (first_pair, pairs) in (batch.first_pair..).step_by(LANES).zip(batch.games.chunks_mut(LANES)) {
        deals.deal(simd, batch.seed, &row!(|lane| first_pair + lane as u64), 0);
        let deck = deals.coded(simd, Code::new);
        for game in 0..2 {
            let mut games = Games::dealt(simd, &deck);
            let mut players = Players::new([game, 1 - game].map(|bot| bots[bot].script.as_ref()), game, &deals, &games);
            // Between the steps, rows are copied. A vector that was written in narrower parts is slow to read.
            simd.run(
                #[inline(always)]
                || {
                    while games.tricks < TRICKS {
                        let led = players.choose(&games, &mut narrowing, None);
                        let reply = players.choose(&games, &mut narrowing, Some(&led));
                        players.see_trick(simd, &led, &reply);
                        games.play_trick(&led, &reply, &deck);
                    }
                },
            );
            let points = games.first_seat_points();
            for (lane, pair) in pairs.iter_mut().enumerate() {
                pair[game] = (!players.doubtful[lane]).then_some(scoreline(points[lane].into()));
            }
        }
    }
}

fn scoreline(first_seat_points: u16) -> Scoreline {
    let totals = BySeat([first_seat_points, 120 - first_seat_points]);
    Scoreline { outcome: Outcome::by_highest(totals, false), totals, turns: 2 * TRICKS as u32, rounds: 1 }
}
