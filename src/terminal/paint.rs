//! Cards as boxes of text.

use console::{Alignment, Style, measure_text_width, pad_str, style};
use engine::cards::{Card, Face, Suit};

use crate::lang::Lang;

pub const WIDTH: usize = 79;
/// The most full-size cards in a row.
const WIDE_CARDS: usize = 8;

/// Five lines of equal width.
#[derive(Clone)]
pub struct Tile([String; 5]);

/// Draws cards of one size.
#[derive(Clone, Copy)]
pub struct Brush {
    lang: Lang,
    /// The columns inside the frame.
    inner: usize,
    /// The figure in a card's corner.
    corner: fn(Card) -> String,
}

impl Brush {
    pub fn new(lang: Lang, corner: fn(Card) -> String) -> Brush {
        Brush { lang, inner: 7, corner }
    }

    /// The size at which this many cards fit in a row.
    pub fn fitting(self, cards: usize) -> Brush {
        if cards > WIDE_CARDS { Brush { inner: 2, ..self } } else { self }
    }

    /// A card, or an empty place, with a label in its lower edge.
    pub fn card(self, face: Option<Face>, label: &str) -> Tile {
        match face {
            Some(Face::Up(card)) => self.framed(self.face(card), label, &ink(card.suit())),
            Some(Face::Down) => self.framed([(); 3].map(|()| "░".repeat(self.inner)), label, &Style::new().magenta()),
            None => self.framed(Default::default(), label, &Style::new().dim()),
        }
    }

    fn face(self, card: Card) -> [String; 3] {
        let corner = (self.corner)(card);
        let sign = sign(card.suit());
        let suit = self.lang.suit(card.suit());
        match self.inner {
            2 => [corner, sign.into(), suit[..2].into()],
            _ => [format!("{corner:<6}{sign}"), self.lang.rank(card).into(), suit.into()],
        }
    }

    fn framed(self, rows: [String; 3], label: &str, ink: &Style) -> Tile {
        let row = |text: String| ink.apply_to(format!("│{text:^0$}│", self.inner)).to_string();
        let [top, middle, bottom] = rows.map(row);
        let rule = self.inner.saturating_sub(label.chars().count());
        let left = format!("╰{}", "─".repeat(rule / 2));
        let right = format!("{}╯", "─".repeat(rule.div_ceil(2)));
        let lower = format!("{}{}{}", ink.apply_to(left), style(label).bold(), ink.apply_to(right));
        Tile([ink.apply_to(format!("╭{}╮", "─".repeat(self.inner))).to_string(), top, middle, bottom, lower])
    }
}

impl Tile {
    /// Up to five lines of text, in a column of this width.
    pub fn text(lines: &[String], width: usize) -> Tile {
        Tile(std::array::from_fn(|row| fit(lines.get(row).map_or("", String::as_str), width)))
    }
}

/// Tiles side by side.
pub fn row(tiles: impl IntoIterator<Item = Tile>) -> [String; 5] {
    let tiles: Vec<Tile> = tiles.into_iter().collect();
    std::array::from_fn(|line| tiles.iter().map(|tile| &*tile.0[line]).collect::<Vec<_>>().join(" ").trim_end().into())
}

/// Text padded or cut to a width.
pub fn fit(text: &str, width: usize) -> String {
    pad_str(text, width, Alignment::Left, (measure_text_width(text) > width).then_some("…")).into()
}

/// A player's name and standing on the left, marked if it is their turn, and a remark on the right.
pub fn nameplate(name: &str, standing: &str, to_move: bool, remark: &str) -> String {
    let left = format!("{}{}  {standing}", if to_move { "▶ " } else { "" }, style(name).bold());
    format!("{}{}", fit(&left, WIDTH - measure_text_width(remark)), style(remark).dim()).trim_end().into()
}

pub fn sign(suit: Suit) -> &'static str {
    ["∪", "◉", "❚", "†"][suit as usize]
}

pub fn ink(suit: Suit) -> Style {
    let style = Style::new().bold();
    match suit {
        Suit::Coppe => style.red(),
        Suit::Denari => style.yellow(),
        Suit::Bastoni => style.green(),
        Suit::Spade => style.cyan(),
    }
}
