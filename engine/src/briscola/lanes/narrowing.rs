//! Tips in the lanes.

use std::hint::select_unpredictable;

use super::card::Code;
use super::question::Question;
use crate::ai::Strategy;
use crate::briscola::Briscola;
use crate::briscola::judging::facts::Outlook;
use crate::briscola::tips::sets::{self, SETS};
use crate::lanes::{LANES, Row, row};
use crate::tips::{Checklist, Moves, Reading};

/// The tips of a run's two bots, and the rows that they work in.
pub(crate) struct Narrowing<'a> {
    /// One list serves both bots if they have the same.
    tips: Vec<&'a Checklist>,
    readings: Vec<Row<u8>>,
    sets: [Row<u8>; SETS],
    choices: [Row<Code>; 3],
}

impl<'a> Narrowing<'a> {
    pub(crate) fn new([first, second]: &'a [Strategy<Briscola>; 2]) -> Narrowing<'a> {
        let mut tips = vec![&first.tips, &second.tips];
        tips.dedup();
        Narrowing { tips, readings: Vec::new(), sets: [Row::all(0); SETS], choices: [Row::all(Code::default()); 3] }
    }

    /// The cards that tips leave to each mover in a pair's even or odd game, if there are tips for now.
    #[inline(always)]
    pub(crate) fn choices(&mut self, question: &Question<'_>, game: usize) -> Option<&[Row<Code>; 3]> {
        match question.led {
            _ if self.tips.iter().all(|tips| tips.at(question.led.is_some().into()).is_empty()) => return None,
            None => self.narrow(
                question,
                game,
                #[inline(always)]
                move |lane| question.outlook(lane, None),
            ),
            Some(led) => self.narrow(
                question,
                game,
                #[inline(always)]
                move |lane| question.outlook(lane, Some(led)),
            ),
        }
        Some(&self.choices)
    }

    #[inline(always)]
    fn narrow(&mut self, question: &Question<'_>, game: usize, outlook: impl Fn(usize) -> Outlook<Code> + Copy) {
        let Narrowing { tips, readings, sets, choices } = self;
        let simd = question.games.simd;
        simd.run(
            #[inline(always)]
            || fill(sets, outlook),
        );
        let mut left = Row::all(0);
        for (bot, list) in tips.iter().enumerate() {
            let page = list.at(question.led.is_some().into());
            page.read_lanes(
                simd,
                readings,
                #[inline(always)]
                move |Reading { fact, origin }| Outlook::fact_of_each(fact, origin, outlook),
            );
            let (is_shared, is_zero, is_last) = (tips.len() == 1, bot == game, bot + 1 == tips.len());
            simd.run(
                #[inline(always)]
                || {
                    let hands = row!(|lane| sets[0][lane].only_if(is_shared | (question.zero_moves[lane] == is_zero)));
                    let narrowed = page.narrow_lanes(readings, sets, hands);
                    let told = &narrowed.told;
                    // Of the cards that a tip tells, the first is played.
                    left =
                        row!(|lane| left[lane] | narrowed.at(lane).open() | (told[lane] & told[lane].wrapping_neg()));
                    if is_last {
                        *choices = only(left, *question.choices);
                    }
                },
            );
        }
    }
}

#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "the outer loop is over the lanes of all the rows")]
fn fill(rows: &mut [Row<u8>; SETS], outlook: impl Fn(usize) -> Outlook<Code>) {
    for lane in 0..LANES {
        let sets = sets::of(outlook(lane));
        for set in 0..SETS {
            rows[set][lane] = sets[set];
        }
    }
}

/// The cards in some places of each hand, the first of which fills the other places.
#[inline(always)]
fn only(places: Row<u8>, mut hands: [Row<Code>; 3]) -> [Row<Code>; 3] {
    for lane in 0..LANES {
        let or = |place: usize, other| select_unpredictable(places[lane] & 1 << place != 0, hands[place][lane], other);
        let first = or(0, or(1, hands[2][lane]));
        [hands[0][lane], hands[1][lane], hands[2][lane]] = [first, or(1, first), or(2, first)];
    }
    hands
}
