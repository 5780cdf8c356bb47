//! Cactus in the words of tips.

mod action;
mod moves;
pub(super) mod sets;

use sets::{Moment, Set};

use super::bots::Plain;
use super::judging::facts::{FACTS, MOST_TOTAL, Outlook};
use super::rules::move_set::{MoveSet, other};
use super::{Cactus, CactusView, Phase, Rules, Slots};
use crate::game::Fact;
use crate::tips::{Coachable, Deviation, Pattern, TakesTips};

impl TakesTips for Cactus {
    type Action = &'static action::Phrase;
    type Moves = MoveSet<Slots>;
    type Sets = [MoveSet<Slots>; sets::SETS];
    type Plain = Plain;

    const PLAIN: [&'static str; 2] = [
        "draw, replace your highest known card or else an unknown one, and do not call.",
        "pesca, sostituisci la tua carta nota più alta o altrimenti una ignota, e non chiamare.",
    ];
    const EXAMPLE: &'static str = "never call if unknown_cards > 1";
    const FACTS: &'static [Fact<Cactus>] = FACTS;

    fn fixed_facts(rules: Rules) -> &'static [(&'static str, i16)] {
        let in_one_round = &[("round", 1), ("total", 0), ("their_total", 0), ("to_limit", MOST_TOTAL)];
        if rules.limit.is_some() { &[] } else { in_one_round }
    }

    fn moment(view: CactusView<'_>) -> Option<usize> {
        match view.phase() {
            Phase::Start if !view.pile().is_empty() => Some(Moment::Start as usize),
            Phase::Play => Some(Moment::Play as usize),
            Phase::Finish => Some(Moment::Finish as usize),
            _ => None,
        }
    }

    fn sets(view: Self::View<'_>, moment: usize) -> Self::Sets {
        sets::of(Outlook::of(view), Moment::ALL[moment])
    }

    fn with_only(view: Self::View<'_>, moves: MoveSet<Slots>) -> Self::View<'_> {
        view.ruling_out(!moves)
    }

    fn recalled(view: Self::View<'_>) -> Self::View<'_> {
        view.recalled()
    }
}

impl Coachable for Cactus {
    const CLOCK: &'static [(&'static str, u8)] = &[("round", 1), ("turn", 2)];
    const CLEAR_LEAD: f32 = 12.0;
    const MOMENTS_INTERACT: bool = true;

    /// There is none for `match unknown`, which the lanes cannot play on from.
    fn deviations(rules: Rules) -> Vec<Deviation> {
        const START: &[usize] = &[Moment::Start as usize];
        const PLAY: &[usize] = &[Moment::Play as usize];
        const FINISH: &[usize] = &[Moment::Finish as usize];
        let mut moves = vec![
            (START, Set::Best, 0),
            (START, Set::Nothing, other::PASS),
            (PLAY, Set::Best, 0),
            (PLAY, Set::Unknown, 0),
            // No card has two of these effects.
            (PLAY, Set::Nothing, other::LOOK | other::SPY | other::HIGHEST_FOR_LOWEST),
            (PLAY, Set::Nothing, other::HIGHEST_FOR_UNKNOWN),
            (PLAY, Set::Nothing, other::UNKNOWN_FOR_LOWEST),
            (PLAY, Set::Nothing, other::UNKNOWN_FOR_UNKNOWN),
            (FINISH, Set::Nothing, other::CALL),
            (FINISH, Set::Nothing, other::PASS),
        ];
        moves.extend(rules.limit.map(|_| (PLAY, Set::ToLimit, 0)));
        moves.extend(rules.free_discard.then_some((PLAY, Set::Nothing, other::PASS)));
        let deviation = |(moments, set, others): (_, Set, _)| Deviation {
            moments,
            pattern: Pattern { sets: [set as usize; 3], others, rivals: None },
        };
        moves.into_iter().map(deviation).collect()
    }

    /// A match has about a round for each 12 points of its limit, and each round is played again for every other.
    fn coach_games(rules: Rules) -> u64 {
        rules.limit.map_or(2_000_000, |limit| (150_000_000 / u64::from(limit.get().max(50)).pow(2)).max(2000))
    }
}
