//! English and Italian.

use std::fmt::{self, Write};

use engine::cards::{Card, Suit};

/// The language of everything that a player reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Lang {
    /// English
    #[default]
    #[value(alias = "english")]
    En,
    /// Italiano
    #[value(aliases = ["italian", "italiano"])]
    It,
}

/// Formats a sentence in English or in Italian. The two stand side by side, so that neither can be missing.
macro_rules! tr {
    ($lang:expr, $en:literal, $it:literal $(, $arg:expr)* $(,)?) => {
        match $lang {
            $crate::lang::Lang::En => $crate::lang::sentence(format_args!($en $(, $arg)*)),
            $crate::lang::Lang::It => $crate::lang::sentence(format_args!($it $(, $arg)*)),
        }
    };
}
pub(crate) use tr;

/// `format!` would grow a sentence several times over, and the server words every move.
pub fn sentence(words: fmt::Arguments<'_>) -> String {
    let mut text = String::with_capacity(64);
    text.write_fmt(words).expect("a string takes any text");
    text
}

impl Lang {
    pub const ALL: [Lang; 2] = [Lang::En, Lang::It];

    /// Italian if the system's locale is, and otherwise English.
    pub fn from_locale() -> Lang {
        if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("it")) { Lang::It } else { Lang::En }
    }

    /// A suit's name.
    pub fn suit(self, suit: Suit) -> &'static str {
        let names = match self {
            Lang::En => ["cups", "coins", "batons", "swords"],
            Lang::It => ["coppe", "denari", "bastoni", "spade"],
        };
        names[suit as usize]
    }

    /// A card's rank: its number, or the name of an ace or a court card.
    pub fn rank(self, card: Card) -> &'static str {
        let names = match self {
            Lang::En => ["ace", "2", "3", "4", "5", "6", "7", "knave", "knight", "king"],
            Lang::It => ["asso", "2", "3", "4", "5", "6", "7", "fante", "cavallo", "re"],
        };
        names[usize::from(card.number()) - 1]
    }

    /// A card's name: "ace of cups".
    pub fn card(self, card: Card) -> String {
        tr!(self, "{} of {}", "{} di {}", self.rank(card), self.suit(card.suit()))
    }

    /// A card's name in a sentence: "the ace of cups".
    pub fn the_card(self, card: Card) -> String {
        let article = match self {
            Lang::En => "the ",
            Lang::It if card.number() == 1 => "l'",
            Lang::It => "il ",
        };
        tr!(self, "{article}{} of {}", "{article}{} di {}", self.rank(card), self.suit(card.suit()))
    }
}
