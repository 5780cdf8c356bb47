//! The moves that a tip can name: a verb, an end of the hand, and a kind of card.

use std::fmt;
use std::ops::RangeInclusive;

use super::sets::Set;
use crate::tips::{Action, Pattern, Term};

/// A word, with the cards that it stands for. Pairs are in English and in Italian.
#[derive(Debug, PartialEq, Eq)]
struct Word {
    text: &'static str,
    set: Set,
    meaning: [&'static str; 2],
    /// Its part of a sentence. An Italian noun has its article, and an adjective `#` for its last letter.
    says: [&'static str; 2],
}

const fn word(text: &'static str, set: Set, meaning: [&'static str; 2], says: [&'static str; 2]) -> Word {
    Word { text, set, meaning, says }
}

static VERBS: [Word; 3] = [
    word("lead", Set::Hand, ["open a trick", "apri una presa"], ["[Lead|Never lead]", "[Apri|Non aprire mai] con"]),
    word(
        "take with",
        Set::Taking,
        ["answer with a card that wins the trick", "rispondi con una carta che prende"],
        ["[Take the|Never take a] trick with", "[Prendi|Non prendere mai] con"],
    ),
    word(
        "duck with",
        Set::Ducking,
        ["answer with a card that loses the trick", "rispondi con una carta che non prende"],
        ["[Give up the|Never give up a] trick with", "[Lascia la|Non lasciare mai una] presa con"],
    ),
];

static ENDS: [Word; 2] = [
    word(
        "lowest",
        Set::Below,
        [
            "the weakest such card; any trump is above any plain card",
            "la più debole; una briscola supera ogni altra carta",
        ],
        ["lowest", "più bass#"],
    ),
    word("highest", Set::Above, ["the strongest such card", "la più forte"], ["highest", "più alt#"]),
];

static SUITS: [Word; 3] = [
    word("plain", Set::Plain, ["a card that is no trump", "una carta non di briscola"], ["plain", "non di briscola"]),
    word("trump", Set::Trump, ["a trump", "una briscola"], ["trump", "di briscola"]),
    word(
        "safe",
        Set::Safe,
        [
            "a plain card that no unseen ace or three of its suit beats",
            "una carta non di briscola che nessun carico non visto supera nel seme",
        ],
        ["safe", "in un seme sicuro"],
    ),
];

static RANKS: [Word; 6] = [
    word("card", Set::Hand, ["any card", "una carta qualsiasi"], ["card", "una carta"]),
    word("blank", Set::Blank, ["a card without points", "una carta senza punti"], ["blank", "una scartina"]),
    word(
        "court",
        Set::Court,
        ["a knave, knight or king", "un fante, un cavallo o un re"],
        ["court card", "una figura"],
    ),
    word("ace", Set::Ace, ["an ace", "un asso"], ["ace", "un asso"]),
    word("three", Set::Three, ["a three", "un tre"], ["three", "un tre"]),
    word("heavy", Set::Heavy, ["an ace or a three", "un asso o un tre"], ["ace or three", "un carico"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    verb: &'static Word,
    end: Option<&'static Word>,
    suit: Option<&'static Word>,
    rank: &'static Word,
}

impl Play {
    fn suit(self) -> Set {
        self.suit.map_or(Set::Hand, |suit| suit.set)
    }

    fn spelled(self, kinds: [Option<&Word>; 2]) -> String {
        let words = [Some(self.verb), self.end].into_iter().chain(kinds).flatten();
        Vec::from_iter(words.map(|word| word.text)).join(" ")
    }

    /// The rank, unless the suit says all.
    fn spoken_rank(self) -> Option<&'static Word> {
        Some(self.rank).filter(|rank| rank.set != Set::Hand || self.suit.is_none())
    }

    /// The end, unless all such cards are alike.
    fn spoken_end(self) -> Option<&'static Word> {
        self.end.filter(|_| self.suit.is_none() || !matches!(self.rank.set, Set::Ace | Set::Three))
    }

    fn in_english(self) -> String {
        let noun = match (self.suit, self.spoken_rank()) {
            (Some(suit), None) if suit.set == Set::Trump => suit.says[0].into(),
            (Some(suit), _) => format!("{} {}", suit.says[0], self.rank.says[0]),
            (None, _) => self.rank.says[0].into(),
        };
        match self.spoken_end() {
            Some(end) => format!("your {} {noun}", end.says[0]),
            None => format!("{} {noun}", if noun.starts_with('a') { "an" } else { "a" }),
        }
    }

    fn in_italian(self) -> String {
        let (noun, suit) = match (self.suit, self.spoken_rank()) {
            (Some(suit), None) if suit.set == Set::Trump => (suit.meaning[1], String::new()),
            (suit, _) => (self.rank.says[1], suit.map_or_else(String::new, |suit| format!(" {}", suit.says[1]))),
        };
        match (self.spoken_end(), noun.split_once(' ')) {
            (Some(end), Some(("una", noun))) => format!("la tua {noun} {}{suit}", end.says[1].replace('#', "a")),
            (Some(end), Some((_, noun))) => format!("il tuo {noun} {}{suit}", end.says[1].replace('#', "o")),
            _ => format!("{noun}{suit}"),
        }
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled([self.suit, self.spoken_rank()]))
    }
}

impl Action for Play {
    const MOMENTS: &[[&str; 2]] = &[["When you lead", "Quando apri"], ["When you answer", "Quando rispondi"]];
    const SYNONYMS: &[(&str, &str)] = &[
        ("non-trump", "plain"),
        ("briscola", "trump"),
        ("give", "duck"),
        ("3", "three"),
        ("carico", "heavy"),
        ("low", "lowest"),
        ("high", "highest"),
    ];

    fn all() -> Vec<Play> {
        let or_none = |words: &'static [Word]| words.iter().map(Some).chain([None]);
        let mut all = Vec::new();
        for verb in &VERBS {
            for end in or_none(&ENDS) {
                for suit in [None].into_iter().chain(SUITS.iter().map(Some)) {
                    all.extend(RANKS.iter().map(|rank| Play { verb, end, suit, rank }));
                }
            }
        }
        all
    }

    fn terms() -> Vec<Term> {
        let parts: [(_, &[Word]); 4] = [
            (["Moves", "Mosse"], &VERBS),
            (["Then which card, which `never` may leave out", "Poi quale carta, facoltativo dopo `never`"], &ENDS),
            (["Then a kind, or two as in `plain ace`", "Poi un tipo, o due come in `plain ace`"], &SUITS),
            (["Then a kind, or two as in `plain ace`", "Poi un tipo, o due come in `plain ace`"], &RANKS),
        ];
        let term = |part, word: &Word| Term { part, words: word.text, meaning: word.meaning.map(String::from) };
        parts.into_iter().flat_map(|(part, words)| words.iter().map(move |word| term(part, word))).collect()
    }

    fn spellings(self) -> Vec<String> {
        vec![self.to_string(), self.spelled([self.spoken_rank(), self.suit])]
    }

    fn moment(self) -> usize {
        (self.verb.set != Set::Hand).into()
    }

    fn is_definite(self) -> bool {
        self.end.is_some()
    }

    fn pattern(self) -> Pattern {
        let sets = [self.verb.set, self.suit(), self.rank.set].map(|set| set as usize);
        Pattern { sets, others: 0, rivals: self.end.map(|end| end.set as usize) }
    }

    fn exists(self) -> bool {
        (self.verb.set, self.suit(), self.rank.set) != (Set::Ducking, Set::Trump, Set::Ace)
    }

    fn implies(self) -> Vec<(&'static str, RangeInclusive<i16>)> {
        let mut facts = match (self.verb.set, self.suit()) {
            (Set::Hand, _) => vec![("leads", 1..=1), ("table_points", 0..=0), ("table_trump", 0..=0)],
            (Set::Taking, Set::Plain | Set::Safe) => {
                vec![("leads", 0..=0), ("table_trump", 0..=0), ("table_points", 0..=10)]
            }
            (Set::Ducking, Set::Trump) => vec![("leads", 0..=0), ("table_trump", 1..=1)],
            _ => vec![("leads", 0..=0)],
        };
        facts.extend(self.suit.map(|suit| ("trumps", if suit.set == Set::Trump { 1..=3 } else { 0..=2 })));
        facts
    }

    fn covers(self, other: Play) -> bool {
        let includes = |wide, narrow| {
            wide == narrow
                || matches!(
                    (wide, narrow),
                    (Set::Hand, _) | (Set::Heavy, Set::Ace | Set::Three) | (Set::Plain, Set::Safe)
                )
        };
        self.verb == other.verb && includes(self.suit(), other.suit()) && includes(self.rank.set, other.rank.set)
    }

    fn order(self) -> [String; 2] {
        [format!("{} {}", self.verb.says[0], self.in_english()), format!("{} {}", self.verb.says[1], self.in_italian())]
    }
}
