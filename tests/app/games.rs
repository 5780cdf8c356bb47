//! The truth behind a game in a terminal, read from its save, and a player who is sure to finish it.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use mazzo::briscola::Briscola;
use mazzo::cactus::{Cactus, Slot};
use mazzo::cards::Card;
use mazzo::game::{Game, Next, Record, Seat, View};

use crate::support::Folder;

pub const NAMES: [&str; 2] = ["Ada", "Bruno"];
pub const HOT_SEAT: &str = "--names Ada Bruno";
pub const VS_BOT: &str = "--names Ada Bruno --vs-bot easy";

/// Cards in the notation of records.
pub type Cards = BTreeSet<String>;

pub trait Played: Game {
    /// The command that starts one seeded round.
    const PLAY: &str;

    /// The cards that a seat may look at for as long as it likes.
    fn in_hand(&self, seat: Seat) -> Cards;

    /// The cards that the end of a round turns up.
    fn turned_up(&self) -> Cards;
}

impl Played for Briscola {
    const PLAY: &str = "briscola play --seed 1";

    fn in_hand(&self, seat: Seat) -> Cards {
        cards(self.hand(seat).iter())
    }

    fn turned_up(&self) -> Cards {
        Cards::new()
    }
}

impl Played for Cactus {
    const PLAY: &str = "cactus play --single --seed 1";

    fn in_hand(&self, seat: Seat) -> Cards {
        cards(self.view(seat).drawn())
    }

    fn turned_up(&self) -> Cards {
        let field = |seat| (1..=16).filter_map(Slot::new).filter_map(move |slot| self.card(seat, slot));
        cards(Seat::ALL.into_iter().flat_map(field).filter(|_| self.round_points().is_some()))
    }
}

pub fn cards(cards: impl IntoIterator<Item = Card>) -> Cards {
    cards.into_iter().map(|card| card.to_string()).collect()
}

/// The saves of a game, the oldest first.
pub fn saves<G: Game>(folder: &Folder) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.path("mazzo").join(G::NAME)).into_iter().flatten();
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("jsonl".as_ref()));
    paths.collect::<BTreeSet<_>>().into_iter().collect()
}

pub fn save_text<G: Game>(folder: &Folder) -> String {
    fs::read_to_string(saves::<G>(folder).last().expect("a save")).unwrap()
}

pub fn saved<G: Game>(folder: &Folder) -> Record<G> {
    save_text::<G>(folder).parse().unwrap()
}

pub fn mover<G: Game>(record: &Record<G>) -> Option<Seat> {
    if let Next::Move(seat) = record.next() { Some(seat) } else { None }
}

/// A legal move that depends on the game alone. In Cactus it uses every effect, tries some matches, and calls late.
pub fn next_move<G: Game>(record: &Record<G>) -> Option<String> {
    let view = record.game().view(mover(record)?);
    let turns = record.game().turns() as usize;
    let legal: Vec<String> = view.legal().as_ref().iter().map(ToString::to_string).collect();
    let opening = if turns % 5 == 2 { "match" } else { "draw" };
    let closing = if turns >= 22 { "cactus" } else { "end" };
    let wanted = legal.iter().find(|mv| ["spy", "look", "swap", opening, closing].iter().any(|v| mv.starts_with(v)));
    Some(wanted.unwrap_or(&legal[turns % legal.len()]).clone())
}

/// The cards that each step has shown to a seat, or to everybody.
pub fn shown<G: Game>(record: &Record<G>, to: Option<Seat>) -> Vec<Cards> {
    let mut steps = Vec::new();
    record.replay(|_, _, event| {
        let json = serde_json::to_string(&G::redact(event, to)).unwrap();
        steps.push(cards(Card::ALL.into_iter().filter(|card| json.contains(&format!("\"{card}\"")))));
    });
    steps
}

/// The cards that are no secret, in a game of one round.
pub fn public<G: Played>(record: &Record<G>) -> Cards {
    shown(record, None).into_iter().flatten().chain(record.game().turned_up()).collect()
}

/// Every card in some English output: by name, in notation, or drawn at full size.
pub fn cards_in(output: &str) -> Cards {
    const RANKS: [&str; 10] = ["ace", "2", "3", "4", "5", "6", "7", "knave", "knight", "king"];
    const SUITS: [&str; 4] = ["cups", "coins", "batons", "swords"];
    let text = console::strip_ansi_codes(output);
    let lines: Vec<&str> = text.lines().collect();
    let columns = |line: &str, word: &str| -> BTreeSet<usize> {
        line.match_indices(&format!("│{word:^7}│")).map(|(at, _)| line[..at].chars().count()).collect()
    };
    cards(Card::ALL.into_iter().filter(|card| {
        let rank = RANKS[usize::from(card.number()) - 1];
        let suit = SUITS[card.suit() as usize];
        text.contains(&format!("{rank} of {suit}"))
            || text.split_whitespace().any(|word| word == card.to_string())
            || lines.windows(2).any(|pair| !columns(pair[0], rank).is_disjoint(&columns(pair[1], suit)))
    }))
}
