//! A card that is wanted in every lane.

use super::card::Code;
use super::games::{Games, Side};
use crate::briscola::judging::facts::Outlook;
use crate::lanes::Row;

pub(crate) struct Question<'a> {
    pub games: &'a Games,
    pub mover: &'a Side,
    /// The cards that the mover may play. Where tips have taken one away, another fills its place.
    pub choices: &'a [Row<Code>; 3],
    pub zero_moves: &'a Row<bool>,
    pub led: Option<&'a Row<Code>>,
}

impl Question<'_> {
    /// `led` is the question's own. Passed in, it is known outside the loop over the lanes.
    #[inline(always)]
    pub(crate) fn outlook(&self, lane: usize, led: Option<&Row<Code>>) -> Outlook<Code> {
        let Question { games, mover, .. } = self;
        let waiter = if led.is_some() { &games.leader } else { &games.follower };
        Outlook {
            hand: mover.hand(lane),
            led: led.map(|led| led[lane]),
            face_up: games.face_up[lane],
            tricks: games.tricks as u8,
            taken: [mover.points[lane], waiter.points[lane]],
            trumps_gone: games.trumps_gone[lane],
            heavies_gone: games.heavies_gone[lane],
        }
    }

    #[inline(always)]
    pub(crate) fn choices(&self, lane: usize) -> [Code; 3] {
        [self.choices[0][lane], self.choices[1][lane], self.choices[2][lane]]
    }
}
