//! A view as the cells of a CSV row.

use std::fmt::{self, Display};

use super::Game;

/// A game whose views can be written in plain columns. No cell needs quotes.
pub trait Columns: Game {
    /// The columns' names, with commas between them.
    const COLUMNS: &'static str;

    /// The cells, with commas between them.
    fn cells(view: Self::View<'_>) -> impl Display;
}

/// The items with a separator between them, as one cell.
pub(crate) fn joined<T: Display>(items: impl IntoIterator<Item = T> + Clone, separator: &str) -> impl Display {
    fmt::from_fn(move |f| {
        for (at, item) in items.clone().into_iter().enumerate() {
            f.write_str(if at > 0 { separator } else { "" })?;
            item.fmt(f)?;
        }
        Ok(())
    })
}

/// A cell that is empty if there is nothing.
pub(crate) fn or_empty(item: Option<impl Display>) -> impl Display {
    fmt::from_fn(move |f| item.as_ref().map_or(Ok(()), |item| item.fmt(f)))
}
