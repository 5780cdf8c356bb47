//! Following tips, in one game or in all the lanes.

use super::moves::{Narrowed, in_all, unrivalled};
use super::tip::Span;
use super::{Action, Condition, Deviation, MoveRows, Moves, Pattern, TakesTips, Tip};
use crate::game::Fact;
use crate::lanes::{LANES, Row};
use crate::support::simd::Simd;

/// A bot's tips with their numbers settled, sorted by the moment at which each can fit.
#[derive(Clone, PartialEq)]
pub struct Checklist(Vec<Page>);

/// The tips for one moment.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Page {
    readings: Vec<Reading>,
    lines: Vec<Line>,
}

/// A fact as a byte. One whose values do not fit a byte is read near the number with which it is compared.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Reading {
    pub fact: usize,
    pub origin: i16,
}

#[derive(Clone, PartialEq)]
struct Line {
    never: bool,
    pattern: Pattern,
    checks: Vec<Check>,
}

/// A reading passes if it lies at most `width` above `from`, counting on from 255 to 0.
#[derive(Clone, Copy, PartialEq)]
struct Check {
    reading: usize,
    from: u8,
    width: u8,
}

impl Check {
    #[inline(always)]
    fn passes(self, reading: u8) -> bool {
        reading.wrapping_sub(self.from) <= self.width
    }
}

impl Checklist {
    pub fn new<G: TakesTips>(tips: &[Tip<G>], param: impl Fn(&str) -> f64) -> Checklist {
        let mut pages = vec![Page::default(); G::Action::MOMENTS.len()];
        for tip in tips {
            pages[tip.action.moment()].add::<G>(tip.never, tip.action.pattern(), &tip.conditions, &param);
        }
        Checklist(pages)
    }

    /// Puts a deviation before all the tips, for where some conditions hold.
    pub(crate) fn begin_with<G: TakesTips>(&mut self, deviation: &Deviation, conditions: &[Condition]) {
        for &moment in deviation.moments {
            let page = &mut self.0[moment];
            let count = page.lines.len();
            page.add::<G>(false, deviation.pattern, conditions, |_| 0.0);
            page.lines.rotate_left(count);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(Page::is_empty)
    }

    pub(crate) fn at(&self, moment: usize) -> &Page {
        &self.0[moment]
    }

    /// The view with only the moves that the tips leave, and whether a tip tells them. It is `None` if they change nothing.
    pub(crate) fn narrow<'a, G: TakesTips>(&self, view: G::View<'a>) -> Option<(G::View<'a>, bool)> {
        let moment = G::moment(view)?;
        let page = Some(self.at(moment)).filter(|page| !page.is_empty())?;
        let sets = G::sets(view, moment);
        let sets = sets.as_ref();
        let passes = |check: &Check| {
            let Reading { fact, origin } = page.readings[check.reading];
            check.passes(Fact::<G>::byte((G::FACTS[fact].of)(view), origin))
        };
        let mut left = Narrowed { allowed: sets[0], told: G::Moves::default() };
        for Line { never, pattern, checks } in &page.lines {
            let named = pattern.moves(sets, left.open());
            if !named.is_none() && checks.iter().all(passes) {
                left = left.after(*never, named);
            }
        }
        let is_narrowed = !(sets[0] & !left.open()).is_none();
        is_narrowed.then(|| (G::with_only(view, left.open() | left.told), !left.told.is_none()))
    }
}

impl Page {
    /// Leaves out a tip that cannot fit with these parameters, and a condition that always holds.
    fn add<G: TakesTips>(
        &mut self,
        never: bool,
        pattern: Pattern,
        conditions: &[Condition],
        param: impl Fn(&str) -> f64,
    ) {
        let mut checks = Vec::new();
        for condition in conditions {
            let fact = &G::FACTS[condition.fact];
            let Span { range, is_outside } = condition.span(&param);
            let (low, high) = (*range.start().max(fact.range().start()), *range.end().min(fact.range().end()));
            match (low > high, is_outside) {
                (true, false) => return,
                (true, true) => continue,
                (false, _) => {}
            }
            let bound = if low > *fact.range().start() { low } else { high };
            let origin = if Fact::<G>::fits_a_byte(fact.values) { 0 } else { bound - 128 };
            let [low, high] = [low, high].map(|end| Fact::<G>::byte(end, origin));
            let (from, to) = if is_outside { (high.wrapping_add(1), low.wrapping_sub(1)) } else { (low, high) };
            let reading = self.place_of(Reading { fact: condition.fact, origin });
            checks.push(Check { reading, from, width: to.wrapping_sub(from) });
        }
        self.lines.push(Line { never, pattern, checks });
    }

    fn place_of(&mut self, reading: Reading) -> usize {
        self.readings.iter().position(|&known| known == reading).unwrap_or_else(|| {
            self.readings.push(reading);
            self.readings.len() - 1
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Fills a row for each fact that its tips name. `read` must be `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn read_lanes(&self, simd: Simd, rows: &mut Vec<Row<u8>>, read: impl Fn(Reading) -> [u8; LANES] + Copy) {
        if rows.len() < self.readings.len() {
            rows.resize(self.readings.len(), Row::all(0));
        }
        if self.readings.is_empty() {
            return;
        }
        simd.run(
            #[inline(always)]
            || {
                for (row, &reading) in rows.iter_mut().zip(&self.readings) {
                    **row = read(reading);
                }
            },
        );
    }

    /// Narrows the legal moves of every lane, a tip at a time.
    #[inline(always)]
    pub(crate) fn narrow_lanes<R: MoveRows>(&self, readings: &[Row<u8>], sets: &[R], legal: R) -> Narrowed<R> {
        let mut left = Narrowed { allowed: legal, told: R::none() };
        for &Line { never, pattern, ref checks } in &self.lines {
            let mut named = left.allowed;
            let (first, second, third) = (&sets[pattern.sets[0]], &sets[pattern.sets[1]], &sets[pattern.sets[2]]);
            for lane in 0..LANES {
                named.put(
                    lane,
                    named.at(lane) & in_all([first.at(lane), second.at(lane), third.at(lane)], pattern.others),
                );
            }
            for &check in checks {
                let reading = &readings[check.reading];
                for lane in 0..LANES {
                    named.put(lane, named.at(lane).only_if(check.passes(reading[lane])));
                }
            }
            if let Some([first, second, third]) = pattern.rivals.and_then(|first| sets[first..].first_chunk()) {
                for lane in 0..LANES {
                    named.put(lane, unrivalled(named.at(lane), [first.at(lane), second.at(lane), third.at(lane)]));
                }
            }
            if never {
                follow(&mut left, true, &named);
            } else {
                follow(&mut left, false, &named);
            }
        }
        left
    }
}

#[inline(always)]
fn follow<R: MoveRows>(left: &mut Narrowed<R>, never: bool, named: &R) {
    for lane in 0..LANES {
        let after = left.at(lane).after(never, named.at(lane));
        left.allowed.put(lane, after.allowed);
        left.told.put(lane, after.told);
    }
}
