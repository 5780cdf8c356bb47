//! Cactus in the words of tips.

mod action;
mod moves;
pub(super) mod sets;

use sets::Moment;

use super::bots::Plain;
use super::judging::facts::{FACTS, Outlook};
use super::rules::move_set::MoveSet;
use super::{Cactus, CactusView, Phase, Slots};
use crate::game::Fact;
use crate::tips::TakesTips;

impl TakesTips for Cactus {
    type Action = &'static action::Phrase;
    type Moves = MoveSet<Slots>;
    type Plain = Plain;

    const PLAIN: [&'static str; 2] = [
        "draw, replace your highest known card or else an unknown one, and do not call.",
        "pesca, sostituisci la tua carta nota più alta o altrimenti una ignota, e non chiamare.",
    ];
    const EXAMPLE: &'static str = "never call if unknown_cards > 1";
    const FACTS: &'static [Fact<Cactus>] = FACTS;

    fn moment(view: CactusView<'_>) -> Option<usize> {
        match view.phase() {
            Phase::Start if !view.pile().is_empty() => Some(Moment::Start as usize),
            Phase::Play => Some(Moment::Play as usize),
            Phase::Finish => Some(Moment::Finish as usize),
            _ => None,
        }
    }

    fn sets(view: Self::View<'_>, moment: usize) -> impl AsRef<[MoveSet<Slots>]> {
        sets::of(Outlook::of(view), Moment::ALL[moment])
    }

    fn with_only(view: Self::View<'_>, moves: MoveSet<Slots>) -> Self::View<'_> {
        view.ruling_out(!moves)
    }

    fn recalled(view: Self::View<'_>) -> Self::View<'_> {
        view.recalled()
    }
}
