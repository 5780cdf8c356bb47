//! Cactus between two scripts, with a pair of games in each lane.
//!
//! The lanes play one round at a time. After each, the pairs that go on close ranks, so long matches leave few lanes idle.

mod field;
mod lapses;
mod round;
mod table;
mod tipped;
mod turn;

use lapses::Lapses;
use round::{Deck, Side};
use tipped::Desk;

use super::bots::Memory;
use super::rules::score::Score;
use super::{Cactus, Limit, Rules};
use crate::ai::Strategy;
use crate::game::{BySeat, Scoreline};
use crate::lanes::{Batch, Deals, LANES, Row, lanes_where, row};

/// A pair in each lane, between two rounds.
struct Group {
    /// Each pair's place in the batch.
    places: Row<u32>,
    games: [Standings; 2],
}

/// The even or the odd game of each pair. Pairs of rows are by seat.
#[derive(Clone, Copy)]
struct Standings {
    open: Row<bool>,
    totals: [Row<u16>; 2],
    turns: Row<u32>,
    /// For [`Lapses`].
    seeds: [Row<u64>; 2],
}

pub(crate) fn play(bots: &[Strategy<Cactus>; 2], rules: Rules, mut batch: Batch<'_>) {
    let mut deals = Deals::new();
    let mut desk = Desk::new();
    let mut groups = Vec::new();
    let mut round = 0;
    for first in (0..batch.games.len()).step_by(LANES) {
        let mut group = Group::opening(first, LANES.min(batch.games.len() - first));
        group.play_round(bots, rules, round, &mut deals, &mut desk, &mut batch);
        if group.goes_on() {
            groups.push(group);
        }
    }
    loop {
        close_ranks(&mut groups);
        if groups.is_empty() {
            return;
        }
        round += 1;
        for group in &mut groups {
            group.play_round(bots, rules, round, &mut deals, &mut desk, &mut batch);
        }
    }
}

/// Fills the lanes whose pairs have ended from the last group, and drops the groups that this empties.
fn close_ranks(groups: &mut Vec<Group>) {
    let mut full = 0;
    while let Some((last, others)) = groups.split_last_mut() {
        match others.get_mut(full) {
            _ if !last.goes_on() => _ = groups.pop(),
            Some(group) => {
                group.fill_from(last);
                full += usize::from(last.goes_on());
            }
            None => break,
        }
    }
}

impl Group {
    fn opening(first: usize, size: usize) -> Group {
        let open = row!(|lane| lane < size);
        let standings = Standings { open, totals: [Row::all(0); 2], turns: Row::all(0), seeds: [Row::all(0); 2] };
        Group { places: row!(|lane| (first + lane) as u32), games: [standings; 2] }
    }

    fn play_round(
        &mut self,
        bots: &[Strategy<Cactus>; 2],
        rules: Rules,
        round: u16,
        deals: &mut Deals,
        desk: &mut Desk,
        batch: &mut Batch<'_>,
    ) {
        deals.deal(batch.simd, batch.seed, &row!(|lane| batch.first_pair + u64::from(self.places[lane])), round);
        let deck = deals.coded(batch.simd, value);
        for (game, standings) in self.games.iter_mut().enumerate() {
            let seated = [&bots[game], &bots[1 - game]];
            if round == 0 && bots.iter().any(|bot| Memory::fading(bot.memory).is_some()) {
                standings.seeds = deals.bot_seeds(game).map(|seeds| row!(|lane| Lapses::first_seed(seeds[lane])));
            }
            standings.open = row!(|lane| standings.open[lane] & !deals.doubtful[lane]);
            let points = standings.play_round(batch, seated, rules, round, &deck, desk);
            let ended = batch.simd.run(
                #[inline(always)]
                || standings.add(points, round, rules.limit),
            );
            for lane in lanes_where(&ended) {
                let (score, turns) = (standings.score(lane, round), standings.turns[lane]);
                let scoreline = |outcome| Scoreline { outcome, totals: score.totals, turns, rounds: score.rounds };
                batch.games[self.places[lane] as usize][game] = score.outcome(rules.limit).map(scoreline);
            }
        }
    }

    fn open(&self) -> Row<bool> {
        row!(|lane| self.games[0].open[lane] | self.games[1].open[lane])
    }

    fn goes_on(&self) -> bool {
        self.open().iter().fold(false, |any, &open| any | open)
    }

    /// Moves pairs that go on from the other group into idle lanes, until either runs out.
    fn fill_from(&mut self, other: &mut Group) {
        let open = self.open();
        for (to, from) in lanes_where(&row!(|lane| !open[lane])).zip(lanes_where(&other.open())) {
            self.places[to] = other.places[from];
            for (new, old) in self.games.iter_mut().zip(&mut other.games) {
                new.open[to] = std::mem::take(&mut old.open[from]);
                new.turns[to] = old.turns[from];
                for seat in 0..2 {
                    new.totals[seat][to] = old.totals[seat][from];
                    new.seeds[seat][to] = old.seeds[seat][from];
                }
            }
        }
    }
}

impl Standings {
    #[inline(always)]
    fn score(&self, lane: usize, round: u16) -> Score {
        Score { totals: BySeat([self.totals[0][lane], self.totals[1][lane]]), rounds: round + 1, capped: false }
    }

    /// Adds a round's points, and says which games they end.
    #[inline(always)]
    fn add(&mut self, points: [Row<u8>; 2], round: u16, limit: Option<Limit>) -> Row<bool> {
        row!(|lane| {
            let mut score = self.score(lane, round);
            let ends = score.add(BySeat([points[0][lane].into(), points[1][lane].into()]), limit).is_some();
            [self.totals[0][lane], self.totals[1][lane]] = score.totals.0;
            let was_open = self.open[lane];
            self.open[lane] = was_open & !ends;
            was_open & ends
        })
    }

    /// Gives each seat's points. A game whose round the lanes could not finish is no longer open.
    fn play_round(
        &mut self,
        batch: &Batch<'_>,
        bots: [&Strategy<Cactus>; 2],
        rules: Rules,
        round: u16,
        deck: &Deck,
        desk: &mut Desk,
    ) -> [Row<u8>; 2] {
        let starter = usize::from(round % 2);
        let side = |seat: usize| {
            let lapses =
                Memory::fading(bots[seat].memory).map(|memory| Lapses { memory, seat, seeds: self.seeds[seat] });
            Side { bot: bots[seat], totals: self.totals[seat], lapses }
        };
        let mut sides = [side(starter), side(1 - starter)];
        let ends = round::play(batch.simd, &mut sides, round, deck, rules, &self.open, desk);
        for lapses in sides.iter().flat_map(|side| &side.lapses) {
            self.seeds[lapses.seat] = lapses.seeds;
        }
        self.open = row!(|lane| ends.turns[lane] > 0);
        self.turns = row!(|lane| self.turns[lane] + u32::from(ends.turns[lane]));
        [ends.points[starter], ends.points[1 - starter]]
    }
}

/// The value of the card with this index in `Card::ALL`: its number, but 0 for the re.
#[inline(always)]
fn value(index: u8) -> u8 {
    // The remainder by 10, without the multiplication that bytes lack.
    let less = |rest: u8, part: u8| rest.min(rest.wrapping_sub(part));
    less(less(less(index + 1, 20), 10), 10)
}
