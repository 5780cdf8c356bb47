//! A Cactus table as a person sees it.

use serde::{Deserialize, Serialize};

use super::score::halved;
use super::{Cactus, Phase, Rules, Slots};
use crate::cards::Card;
use crate::game::{BySeat, Game, Record, Seat};
use crate::scene::{Face, Present, Sight};

/// A scene carries this many of the latest rounds, so that its size is bounded.
const SHEET_ROUNDS: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub rules: Rules,
    pub round: u16,
    pub phase: Phase,
    /// By slot, with `None` for a gap. The four dealt slots are always listed.
    pub fields: BySeat<Vec<Option<Face>>>,
    /// The card in the mover's hand.
    pub drawn: Option<Face>,
    /// The top of the pile.
    pub pile: Option<Card>,
    pub stock: usize,
    pub caller: Option<Seat>,
    pub totals: BySeat<u16>,
    pub sheet: Vec<SheetLine>,
}

/// A finished round on the score sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SheetLine {
    pub round: u16,
    pub points: BySeat<u16>,
    pub totals: BySeat<u16>,
    pub halved: BySeat<bool>,
}

impl Present for Cactus {
    type Board = Board;

    fn board(record: &Record<Cactus>, sight: Sight) -> Board {
        let game = record.game();
        let drawn =
            Seat::ALL.into_iter().find_map(|seat| Some(Face::of(game.drawn_by(seat)?, sight.sees_hand_of(seat))));
        Board {
            rules: game.rules(),
            round: game.rounds(),
            phase: game.phase(),
            fields: BySeat::from_fn(|owner| field(game, owner, sight)),
            drawn,
            pile: game.pile().last().copied(),
            stock: game.stock_len(),
            caller: game.caller(),
            totals: game.totals(),
            sheet: sheet(record),
        }
    }
}

fn field(game: &Cactus, owner: Seat, sight: Sight) -> Vec<Option<Face>> {
    let visible = |slot| match sight {
        Sight::All => true,
        Sight::Practice(seat) => game.view(seat).card(owner, slot).is_some(),
        Sight::Player(_) | Sight::Public => game.phase() == Phase::Shown,
    };
    let slots = (game.field(owner).filled() | Slots::DEALT).iter().last().map_or(0, |slot| slot.number().into());
    Slots::ALL.iter().take(slots).map(|slot| Some(Face::of(game.card(owner, slot)?, visible(slot)))).collect()
}

fn sheet(record: &Record<Cactus>) -> Vec<SheetLine> {
    let limit = record.game().rules().limit;
    let mut totals = BySeat([0; 2]);
    let line = |(round, points): (u16, BySeat<u16>)| {
        let sums = BySeat::from_fn(|seat| totals[seat] + points[seat]);
        totals = sums.map(|sum| halved(sum, limit));
        SheetLine { round, points, totals, halved: BySeat::from_fn(|seat| totals[seat] != sums[seat]) }
    };
    let mut lines: Vec<SheetLine> =
        (1..).zip(record.rounds().iter().filter_map(|round| round.points)).map(line).collect();
    lines.split_off(lines.len().saturating_sub(SHEET_ROUNDS))
}
