use std::fmt::{self, Display};

use super::Briscola;
use crate::game::{Columns, View, joined, or_empty};

impl Columns for Briscola {
    const COLUMNS: &'static str = "trick,hand,trump,table,stock,points,their_points,gone";

    fn cells(view: Self::View<'_>) -> impl Display {
        fmt::from_fn(move |f| {
            let [hand, gone] = [view.hand(), view.taken()].map(|cards| joined(cards.iter(), " "));
            let (trick, trump, table) = (view.taken().len() / 2 + 1, view.trump(), or_empty(view.table()));
            let [points, their_points] = [view.seat(), !view.seat()].map(|seat| view.points()[seat]);
            write!(f, "{trick},{hand},{trump},{table},{},{points},{their_points},{gone}", view.stock())
        })
    }
}
