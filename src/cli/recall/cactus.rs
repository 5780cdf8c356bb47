//! The flags that describe a position of Cactus.

use engine::cactus::{Cactus, CactusView, Recalled, Rules, Slot};
use engine::cards::{Card, Named};
use engine::game::{BySeat, View};
use engine::judge::Decision;

use super::flags::{Recall, Write, at_most_one, named, pair};
use crate::lang::{Lang, tr};

/// What stands for an empty slot.
const GAP: [char; 2] = ['-', '_'];

#[derive(clap::Args)]
#[group(id = "recall")]
pub struct CactusRecall {
    /// Your cards by slot, such as "3c 9 ? -": a suit may be left out, ? is a card that you do not know, and - a gap
    #[arg(long, value_name = "CARD", num_args = 1..)]
    field: Vec<String>,
    /// The opponent's cards, likewise [default: "? ? ? ?"]
    #[arg(long, value_name = "CARD", num_args = 1..)]
    theirs: Vec<String>,
    /// The discards that you remember, with the top one last
    #[arg(long, value_name = "CARD", num_args = 1..)]
    pile: Vec<String>,
    /// The card that you have drawn; without it, your turn begins
    #[arg(long, value_name = "CARD", num_args = 1..)]
    drawn: Vec<String>,
    /// You have played your card, and may end the turn or call
    #[arg(long, conflicts_with = "drawn")]
    played: bool,
    /// The opponent has called Cactus
    #[arg(long)]
    called: bool,
    /// In a match, your total and then the opponent's
    #[arg(long, value_name = "POINTS", num_args = 1..=2)]
    totals: Vec<String>,
    /// The finished turns of the round, counting both players' [default: judged from the pile]
    #[arg(long, value_name = "N")]
    turns: Option<u8>,
}

/// Nobody notes every slot and hidden card of a Cactus game.
#[derive(clap::Args)]
#[group(id = "written")]
pub struct CactusWritten {}

impl Write<Cactus> for CactusWritten {}

impl Recall<Cactus> for CactusRecall {
    const EXAMPLES: &str = r#"Examples:
  cactus advise --field "3c 9d ? ?" --drawn 5d
  cactus advise --field "1 2 king -" --theirs "? ? 6 ?" --pile 9 8 7 7 6 --played
  cactus advise --field "3 4 ? 1" --pile 9 5 --drawn 8 --called --limit 50 --totals 38 21
  cactus advise games.jsonl --move 12"#;

    fn decision(&self, rules: Rules) -> Result<Decision<Cactus>, String> {
        if self.field.is_empty() {
            return Err("give a record, --view, or at least --field".into());
        }
        let theirs =
            if self.theirs.is_empty() { vec![Some(Named::Unknown); 4] } else { field("theirs", &self.theirs)? };
        let recalled = Recalled {
            rules,
            fields: BySeat([field("field", &self.field)?, theirs]),
            pile: named("pile", &self.pile)?,
            drawn: at_most_one("drawn", named("drawn", &self.drawn)?)?,
            totals: BySeat(pair("totals", &self.totals)?.unwrap_or_default()),
            called: self.called,
            played: self.played,
            turns: self.turns,
        };
        recalled.decision()
    }

    fn describe(view: CactusView<'_>, lang: Lang) -> String {
        // A card is worth its number, except for the king.
        let rank = |card: Card| if card.number() == 10 { lang.rank(card).into() } else { card.number().to_string() };
        let [own, theirs] = [view.seat(), !view.seat()].map(|owner| {
            let filled = view.field(owner).filled();
            let blank = |slot| if filled.contains(slot) { "?" } else { "-" };
            let face = |slot| view.card(owner, slot).map_or_else(|| blank(slot).into(), rank);
            let slots = (1..=filled.iter().last().map_or(1, Slot::number)).filter_map(Slot::new);
            slots.map(face).collect::<Vec<_>>().join(" ")
        });
        let fields = tr!(lang, "Your cards: {own}\nThe opponent's: {theirs}", "Le tue carte: {own}\nLe sue: {theirs}");
        let pile = view.pile().last().map(|&top| tr!(lang, "On the pile: {}", "Sugli scarti: {}", rank(top)));
        let drawn = view.drawn().map(|card| tr!(lang, "Drawn: {}", "Pescata: {}", rank(card)));
        let call = view.caller().map(|_| tr!(lang, "The opponent has called.", "L'avversario ha chiamato."));
        let [own, theirs] = [view.seat(), !view.seat()].map(|seat| view.totals()[seat]);
        let totals = view.rules().limit.map(u16::from).map(|limit| {
            tr!(
                lang,
                "In a match to {limit}, you have {own} and the opponent {theirs}.",
                "Nella partita a {limit} hai {own} e l'avversario {theirs}."
            )
        });
        [Some(fields), pile, drawn, call, totals].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

fn field(flag: &str, values: &[String]) -> Result<Vec<Option<Named>>, String> {
    let mut slots = Vec::new();
    for stretch in values.join(" ").split(GAP) {
        slots.extend(named(flag, &[stretch.into()])?.into_iter().map(Some).chain([None]));
    }
    slots.pop();
    Ok(slots)
}
