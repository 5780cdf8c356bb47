//! The flags that describe a position of Briscola.

use engine::briscola::{Briscola, BriscolaView, Recalled, Rules};
use engine::cards::{Card, Named};
use engine::game::{BySeat, View};
use engine::judge::Decision;

use super::flags::{Recall, at_most_one, named, pair};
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
            "Mano {trick}, con {trump} come briscola. Hai {own} punti e l'avversario {theirs}.\n{task}"
        )
    }
}

fn cards(flag: &str, values: &[String]) -> Result<Vec<Card>, String> {
    let whole = |named| match named {
        Named::Card(card) => Ok(card),
        Named::Number(number) => Err(format!("--{flag}: the {number} needs its suit, as in {number}c")),
        Named::Unknown => Err(format!("--{flag}: every card must be named")),
    };
    named(flag, values)?.into_iter().map(whole).collect()
}
