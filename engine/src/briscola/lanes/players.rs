//! Asks the scripts for a card in every lane.

use std::hint::select_unpredictable;
use std::mem::discriminant;

use super::card::Code;
use super::games::{Games, TRICKS};
use super::narrowing::Narrowing;
use super::question::Question;
use super::unplayed::Unplayed;
use crate::ai::Script;
use crate::briscola::Briscola;
use crate::briscola::bots::{Heuristic, Novice, Plain, ending};
use crate::cards::BotRng;
use crate::lanes::{Deals, Row, below, row, word};
use crate::support::simd::Simd;

/// The scripts in seats 0 and 1, and what they keep during a game.
pub(crate) struct Players<'a> {
    scripts: [Option<&'a Script<Briscola>>; 2],
    /// 0 for the even game of a pair, and 1 for the odd.
    game: usize,
    seeds: [Row<u64>; 2],
    unplayed: Unplayed,
    /// Where the sampler was unsure, in the deal or for `random`.
    pub doubtful: Row<bool>,
}

impl<'a> Players<'a> {
    pub(crate) fn new(
        scripts: [Option<&'a Script<Briscola>>; 2],
        game: usize,
        deals: &Deals,
        games: &Games,
    ) -> Players<'a> {
        let seeds = deals.bot_seeds(game);
        let unplayed = Unplayed::new(games.simd, &games.face_up);
        Players { scripts, game, seeds, unplayed, doubtful: deals.doubtful }
    }

    /// The card of each leader, or of each follower once a card is `led`.
    #[inline(always)]
    pub(crate) fn choose(&mut self, games: &Games, tips: &mut Narrowing<'_>, led: Option<&Row<Code>>) -> Row<Code> {
        let mover = if led.is_some() { &games.follower } else { &games.leader };
        if games.tricks == TRICKS - 1 {
            return row!(|lane| mover.hand(lane)[0]);
        }
        let zero_moves = &row!(games.simd, |lane| games.zero_leads[lane] == led.is_none());
        let choices = tips.choices(&Question { games, mover, choices: &mover.cards, zero_moves, led }, self.game);
        let question = &Question { games, mover, choices: choices.unwrap_or(&mover.cards), zero_moves, led };
        match self.scripts {
            [Some(Script::Heuristic(zero)), Some(Script::Heuristic(one))] => {
                let zero = *zero;
                let one = *one;
                self.heuristic(
                    question,
                    #[inline(always)]
                    move |zero_moves| Heuristic::either(zero_moves, &zero, &one),
                )
            }
            [zero, one] if zero.map(discriminant) == one.map(discriminant) => self.ask(zero, question),
            // Each script answers in all lanes, and its card is kept where it is to move.
            [zero, one] => {
                let zero = self.ask(zero, question);
                let one = self.ask(one, question);
                row!(games.simd, |lane| select_unpredictable(zero_moves[lane], zero[lane], one[lane]))
            }
        }
    }

    #[inline(always)]
    pub(crate) fn see_trick(&mut self, simd: Simd, led: &Row<Code>, reply: &Row<Code>) {
        if self.scripts.iter().any(|script| matches!(script, Some(Script::Heuristic(_)))) {
            self.unplayed.remove(simd, led, reply);
        }
    }

    #[inline(always)]
    fn ask(&mut self, script: Option<&Script<Briscola>>, question: &Question<'_>) -> Row<Code> {
        match script {
            None => plain(question),
            Some(Script::Random) => self.random(question),
            Some(Script::Novice(_)) => novice(question),
            Some(&Script::Heuristic(bot)) => self.heuristic(question, move |_| bot),
        }
    }

    fn random(&mut self, Question { games, mover, zero_moves, .. }: &Question<'_>) -> Row<Code> {
        let [zero, one] = &self.seeds;
        let size = (TRICKS - games.tricks).min(3) as u8;
        let words = row!(games.simd, |lane| {
            let seed = select_unpredictable(zero_moves[lane], zero[lane], one[lane]);
            // A generator's first output goes to `Bot::start`, and then one to each move.
            word(BotRng::seed_after(seed, 1 + games.tricks as u64))
        });
        self.doubtful = row!(games.simd, |lane| self.doubtful[lane] | below(size, words[lane]).1);
        row!(games.simd, |lane| {
            let [a, b, c] = mover.hand(lane);
            let (place, _) = below(size, words[lane]);
            select_unpredictable(place == 0, a, select_unpredictable(place == 1, b, c))
        })
    }

    /// `bot` gives the weights, from whether seat 0 is to move.
    #[inline(always)]
    fn heuristic(&self, question: &Question<'_>, bot: impl Fn(bool) -> Heuristic + Copy) -> Row<Code> {
        let Question { games: games @ Games { simd, .. }, mover, choices, zero_moves, led } = *question;
        match (games.stock(), led) {
            (0, _) => solved(question),
            (_, None) => {
                let unseen = simd.run(
                    #[inline(always)]
                    || self.unplayed.seen_from(mover, choices),
                );
                row!(simd, |lane| bot(zero_moves[lane]).lead(
                    question.outlook(lane, None),
                    question.choices(lane),
                    unseen.threats(lane)
                ))
            }
            (_, Some(led)) => simd.run(
                #[inline(always)]
                || {
                    // In the loop, a weight that only one trick needs would take a masked load, which SSE2 lacks.
                    let weights = bot;
                    row!(|lane| weights(zero_moves[lane]).answer(
                        question.outlook(lane, Some(led)),
                        question.choices(lane),
                        led[lane]
                    ))
                },
            ),
        }
    }
}

#[inline(always)]
fn plain(question @ Question { games, .. }: &Question<'_>) -> Row<Code> {
    row!(games.simd, |lane| cheapest(question.choices(lane), |card| Plain::cost(card, games.face_up[lane])))
}

#[inline(always)]
fn novice(question @ Question { games, led, .. }: &Question<'_>) -> Row<Code> {
    let Games { simd, face_up, .. } = games;
    match led {
        None => row!(simd, |lane| cheapest(question.choices(lane), |card| Novice::cost(card, None, face_up[lane]))),
        Some(led) => row!(simd, |lane| {
            cheapest(
                question.choices(lane),
                #[inline(always)]
                |card| Novice::cost(card, Some(led[lane]), face_up[lane]),
            )
        }),
    }
}

#[inline(always)]
fn cheapest([a, b, c]: [Code; 3], cost: impl Fn(Code) -> u8) -> Code {
    let costs = [cost(a), cost(b), cost(c)];
    select_unpredictable(costs[2] < costs[0].min(costs[1]), c, select_unpredictable(costs[1] < costs[0], b, a))
}

fn solved(question @ Question { games, led, .. }: &Question<'_>) -> Row<Code> {
    let Games { simd, leader, follower, face_up, .. } = games;
    let two = |[a, b, _]: [Code; 3]| [a, b];
    let may = |lane| {
        let [a, b, c] = question.choices(lane);
        move |card| (card == a) | (card == b) | (card == c)
    };
    match (TRICKS - games.tricks, led) {
        (3, None) => {
            row!(simd, |lane| ending::lead_of_three(leader.hand(lane), follower.hand(lane), face_up[lane], may(lane)).0)
        }
        (_, None) => row!(simd, |lane| {
            ending::lead_of_two(two(leader.hand(lane)), two(follower.hand(lane)), face_up[lane], may(lane)).0
        }),
        (3, Some(led)) => row!(simd, |lane| {
            let rest = leader.hand_without(lane, led[lane]);
            ending::reply_of_three(follower.hand(lane), led[lane], rest, face_up[lane], may(lane)).0
        }),
        (_, Some(led)) => row!(simd, |lane| {
            let [last, _] = leader.hand_without(lane, led[lane]);
            ending::reply_of_two(two(follower.hand(lane)), led[lane], last, face_up[lane], may(lane)).0
        }),
    }
}
