//! Players' names.

use engine::game::{BySeat, Game, Record, Seat};
use engine::text::{is_steering, printable};

pub const MAX_NAME_CHARS: usize = 24;

/// A name in any script with its spaces tidied, unless it is empty, invisible, too long or could steer a terminal.
pub fn clean_name(text: &str) -> Option<String> {
    let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let fits = name.chars().count() <= MAX_NAME_CHARS && console::measure_text_width(&name.replace(' ', "")) > 0;
    (fits && !name.contains(is_steering)).then_some(name)
}

/// Any two names, safe to print and told apart.
pub fn distinct(players: &BySeat<String>) -> BySeat<String> {
    let names =
        BySeat::from_fn(|seat| console::truncate_str(&printable(&players[seat]), MAX_NAME_CHARS, "…").into_owned());
    if names[Seat::Zero] == names[Seat::One] {
        BySeat::from_fn(|seat| format!("{} ({})", names[seat], seat.index() + 1))
    } else {
        names
    }
}

pub fn names<G: Game>(record: &Record<G>) -> BySeat<String> {
    distinct(&record.players)
}
