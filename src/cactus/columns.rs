use std::fmt::{self, Display};

use super::{Cactus, Phase, wire};
use crate::game::{Columns, View, joined, or_empty};

impl Columns for Cactus {
    const COLUMNS: &'static str = "turn,phase,field,known_points,unknown_cards,total,\
        their_field,their_known_points,their_unknown_cards,their_total,drawn,top,pile,stock,called";

    fn cells(view: Self::View<'_>) -> impl Display {
        fmt::from_fn(move |f| {
            let phase = match view.phase() {
                Phase::Peek => "peek",
                Phase::Play => "play",
                Phase::Finish => "finish",
                Phase::Start | Phase::Draw | Phase::Shown => "start",
            };
            write!(f, "{},{phase},", view.turns() + 1)?;
            for owner in [view.seat(), !view.seat()] {
                // A gap is not `-`, with which a spreadsheet would begin a formula.
                let face = |slot: &Option<wire::Face>| {
                    slot.map_or("_".into(), |face| face.0.map_or("?".into(), |card| card.to_string()))
                };
                let (field, known) = (wire::field(view, owner), view.field(owner));
                let (points, unknown) = (known.known_total(), known.unknown().len());
                write!(f, "{},{points},{unknown},{},", joined(field.iter().map(face), " "), view.totals()[owner])?;
            }
            let (drawn, top, pile) = (or_empty(view.drawn()), or_empty(view.pile().last()), joined(view.pile(), " "));
            write!(f, "{drawn},{top},{pile},{},{}", view.stock(), view.caller().is_some())
        })
    }
}
