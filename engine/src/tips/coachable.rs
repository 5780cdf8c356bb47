//! What a game provides so that a coach can find tips for it.

use super::{Pattern, TakesTips};

/// A way to make some other move than a bot would.
#[derive(Clone, Copy)]
pub struct Deviation {
    pub moments: &'static [usize],
    pub pattern: Pattern,
}

pub trait Coachable: TakesTips {
    /// Facts that count from 1, each with a stride. Within one stride of each, a bot meets each moment at most once.
    const CLOCK: &'static [(&'static str, u8)];
    /// Any greater lead in points is no clearer a win.
    const CLEAR_LEAD: f32;

    /// Whether the best tips for one moment depend so much on those for another that each should be found a second time.
    const MOMENTS_INTERACT: bool;

    /// Together they make every move that a tip can tell. Where two make the same move, the first is taken.
    fn deviations(rules: Self::Rules) -> Vec<Deviation>;

    /// The games behind each of the coach's figures, where they are played in lanes.
    fn coach_games(rules: Self::Rules) -> u64;
}
