//! Briscola in the words of tips.

mod action;
pub(super) mod sets;

use sets::Set;

use super::bots::Plain;
use super::judging::facts::{FACTS, Outlook};
use super::{Briscola, BriscolaView, Rules};
use crate::game::Fact;
use crate::tips::{Coachable, Deviation, Pattern, TakesTips};

impl TakesTips for Briscola {
    type Action = action::Play;
    type Moves = u8;
    type Sets = [u8; sets::SETS];
    type Plain = Plain;

    const PLAIN: [&'static str; 2] =
        ["play your lowest card, but aces and threes last.", "gioca la tua carta più bassa, ma i carichi per ultimi."];
    const EXAMPLE: &'static str = "never lead trump if trick < 11";
    const FACTS: &'static [Fact<Briscola>] = FACTS;

    fn moment(view: BriscolaView<'_>) -> Option<usize> {
        Some(view.table().is_some().into())
    }

    fn sets(view: Self::View<'_>, _: usize) -> Self::Sets {
        sets::of(Outlook::of(view))
    }

    fn with_only(view: Self::View<'_>, places: u8) -> Self::View<'_> {
        let others = view.hand().iter().enumerate().filter(|(place, _)| places >> place & 1 == 0);
        view.ruling_out(others.map(|(_, card)| card).collect())
    }
}

impl Coachable for Briscola {
    const CLOCK: &'static [(&'static str, u8)] = &[("trick", 1)];
    const CLEAR_LEAD: f32 = 30.0;
    const MOMENTS_INTERACT: bool = false;

    /// The card in each place of the hand.
    fn deviations(_: Rules) -> Vec<Deviation> {
        let no_card = [Set::Plain, Set::Trump, Set::Hand].map(|set| set as usize);
        let play = |place: u8| Deviation {
            moments: &[0, 1],
            pattern: Pattern { sets: no_card, others: 1_u8 << place, rivals: None },
        };
        (0..3).map(play).collect()
    }

    fn coach_games(_: Rules) -> u64 {
        1_000_000
    }
}
