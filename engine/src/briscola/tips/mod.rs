//! Briscola in the words of tips.

mod action;
pub(super) mod sets;

use super::bots::Plain;
use super::judging::facts::{FACTS, Outlook};
use super::{Briscola, BriscolaView};
use crate::game::Fact;
use crate::tips::TakesTips;

impl TakesTips for Briscola {
    type Action = action::Play;
    type Moves = u8;
    type Plain = Plain;

    const PLAIN: [&'static str; 2] =
        ["play your lowest card, but aces and threes last.", "gioca la tua carta più bassa, ma i carichi per ultimi."];
    const EXAMPLE: &'static str = "never lead trump if trick < 11";
    const FACTS: &'static [Fact<Briscola>] = FACTS;

    fn moment(view: BriscolaView<'_>) -> Option<usize> {
        Some(view.table().is_some().into())
    }

    fn sets(view: Self::View<'_>, _: usize) -> impl AsRef<[u8]> {
        sets::of(Outlook::of(view))
    }

    fn with_only(view: Self::View<'_>, places: u8) -> Self::View<'_> {
        let others = view.hand().iter().enumerate().filter(|(place, _)| places >> place & 1 == 0);
        view.ruling_out(others.map(|(_, card)| card).collect())
    }
}
