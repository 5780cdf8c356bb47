//! The flags that describe a position or a whole game of Briscola.

use engine::briscola::{Briscola, BriscolaView, Recalled, Rules, Written};
use engine::cards::{Card, Named};
use engine::game::{BySeat, Record, View};
use engine::judge::Decision;

use super::flags::{Recall, Write, at_most_one, named, pair};
use crate::lang::{Lang, tr};

#[derive(clap::Args)]
#[group(id = "recall")]
pub struct BriscolaRecall {
    /// Your cards, such as 1d 3c 7b or "asso di denari"
    #[arg(long, value_name = "CARD", num_args = 1..)]
    hand: Vec<String>,
    /// The card that was turned face up, even if it has been drawn
    #[arg(long, value_name = "CARD", num_args = 1..)]
    trump: Vec<String>,
    /// The card that the opponent has led, unless you lead
    #[arg(long, value_name = "CARD", num_args = 1..)]
    table: Vec<String>,
    /// The cards of the finished tricks, in the order played
    #[arg(long, value_name = "CARD", num_args = 1..)]
    tricks: Vec<String>,
    /// In place of --tricks: those cards in any order
    #[arg(long, value_name = "CARD", num_args = 1.., conflicts_with = "tricks", requires = "score")]
    gone: Vec<String>,
    /// Your points, and then the opponent's
    #[arg(long, value_name = "POINTS", num_args = 1..=2)]
    score: Vec<String>,
}

impl Recall<Briscola> for BriscolaRecall {
    const EXAMPLES: &str = "Examples:
  briscola advise --hand 1d 3c 7b --trump 4b --table 3s
  briscola advise --hand 1d 3c 7b --trump 4b --tricks 10c 5d 2s 9s
  briscola advise --hand 1d 3c 7b --trump 4b --gone 2s 5d 9s 10c --score 3 4
  briscola advise games.jsonl --move 12";

    fn decision(&self, _: Rules) -> Result<Decision<Briscola>, String> {
        let hand = cards("hand", &self.hand)?;
        let trump = at_most_one("trump", cards("trump", &self.trump)?)?;
        let trump =
            trump.filter(|_| !hand.is_empty()).ok_or("give a record, --view, or at least --hand and --trump")?;
        let recalled = Recalled { hand, trump, table: at_most_one("table", cards("table", &self.table)?)? };
        match pair("score", &self.score)?.map(BySeat) {
            Some(score) if !self.gone.is_empty() => recalled.with_gone(&cards("gone", &self.gone)?, score),
            score => recalled.after_tricks(&cards("tricks", &self.tricks)?, score),
        }
    }

    fn describe(view: BriscolaView<'_>, lang: Lang) -> String {
        let trick = view.taken().len() / 2 + 1;
        let trump = lang.the_card(view.trump());
        let [own, theirs] = [view.seat(), !view.seat()].map(|seat| view.points()[seat]);
        let task = match view.table().map(|led| lang.the_card(led)) {
            Some(led) => tr!(lang, "The opponent has led {led}.", "L'avversario ha aperto con {led}."),
            None => tr!(lang, "You lead.", "Apri tu."),
        };
        tr!(
            lang,
            "Trick {trick}, with {trump} as the trump card. You have {own} points and the opponent {theirs}.\n{task}",
            "Presa {trick}, con {trump} come briscola. Hai {own} punti e l'avversario {theirs}.\n{task}"
        )
    }
}

#[derive(clap::Args)]
#[group(id = "written")]
pub struct BriscolaWritten {
    /// The card that was turned face up, such as 8c or "fante di coppe"
    #[arg(long, value_name = "CARD", num_args = 1..)]
    trump: Vec<String>,
    /// The three cards that you were dealt
    #[arg(long, value_name = "CARD", num_args = 1..)]
    hand: Vec<String>,
    /// The cards that you drew, in order; with these and --hand, your moves are judged
    #[arg(long, value_name = "CARD", num_args = 1.., requires = "hand")]
    drew: Vec<String>,
    /// Both players' cards, in the order played
    #[arg(long, value_name = "CARD", num_args = 1..)]
    tricks: Vec<String>,
}

impl Write<Briscola> for BriscolaWritten {
    fn record(&self, lang: Lang) -> Result<Option<Record<Briscola>>, String> {
        if [&self.trump, &self.hand, &self.tricks].into_iter().all(Vec::is_empty) {
            return Ok(None);
        }
        let trump = at_most_one("trump", cards("trump", &self.trump)?)?;
        let trump =
            trump.filter(|_| !self.tricks.is_empty()).ok_or("a real game needs at least --trump and --tricks")?;
        let tricks = cards("tricks", &self.tricks).map_err(|why| in_its_trick(&self.tricks, &why))?;
        let written = Written { trump, hand: cards("hand", &self.hand)?, drew: cards("drew", &self.drew)?, tricks };
        let players = match written.hand[..] {
            [] => [1, 2].map(|number| tr!(lang, "Player {number}", "Giocatore {number}")),
            _ => [tr!(lang, "Player", "Giocatore"), tr!(lang, "Opponent", "Avversario")],
        };
        written.record(BySeat(players)).map(Some)
    }
}

/// Adds to a refusal of some tricks the trick in which their reading stopped.
fn in_its_trick(values: &[String], why: &str) -> String {
    let text = values.join(" ");
    let words = Vec::from_iter(text.split([' ', ',', ';', '\n']).map(String::from));
    let read = (0..words.len().min(200)).rev().find_map(|count| cards("tricks", &words[..count]).ok());
    format!("in trick {}, {why}", read.map_or(0, |cards| cards.len()) / 2 + 1)
}

fn cards(flag: &str, values: &[String]) -> Result<Vec<Card>, String> {
    let whole = |named| match named {
        Named::Card(card) => Ok(card),
        Named::Number(number) => Err(format!("--{flag}: the {number} needs its suit, as in {number}c")),
        Named::Unknown => Err(format!("--{flag}: every card must be named")),
    };
    named(flag, values)?.into_iter().map(whole).collect()
}
