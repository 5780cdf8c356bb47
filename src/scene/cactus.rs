//! A Cactus table as a person sees it, and its events in words.

use engine::cactus::{Cactus, CactusView, Event, Move, Phase, Rules, Slot, halved, lands_on_limit, value};
use engine::cards::{Card, Face};
use engine::game::{BySeat, Game, Record, Seat, View};
use serde::{Deserialize, Serialize};

use super::{Present, Sight};
use crate::lang::{Lang, tr};

/// A scene carries this many of the latest rounds, so that its size is bounded.
const SHEET_ROUNDS: usize = 30;
const DEALT_SLOTS: u8 = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub rules: Rules,
    pub round: u16,
    pub phase: Phase,
    /// By slot, with `None` for a gap. The four dealt slots are always listed.
    pub fields: BySeat<Vec<Option<Face>>>,
    /// The card in the mover's hand.
    pub drawn: Option<Face>,
    /// The top of the pile.
    pub pile: Option<Card>,
    pub stock: usize,
    pub caller: Option<Seat>,
    pub totals: BySeat<u16>,
    pub sheet: Vec<SheetLine>,
}

/// A finished round on the score sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SheetLine {
    pub round: u16,
    pub points: BySeat<u16>,
    pub totals: BySeat<u16>,
    pub halved: BySeat<bool>,
}

impl Present for Cactus {
    type Board = Board;

    fn board(record: &Record<Cactus>, sight: Sight) -> Board {
        let game = record.game();
        let drawn =
            Seat::ALL.into_iter().find_map(|seat| Some(Face::of(game.view(seat).drawn()?, sight.sees_hand_of(seat))));
        let public = game.view(Seat::Zero);
        Board {
            rules: game.rules(),
            round: game.rounds(),
            phase: public.phase(),
            fields: BySeat::from_fn(|owner| field(game, owner, sight)),
            drawn,
            pile: public.pile().last().copied(),
            stock: public.stock(),
            caller: public.caller(),
            totals: game.totals(),
            sheet: sheet(record),
        }
    }

    fn describe(rules: &Rules, lang: Lang) -> String {
        let house = if rules.free_discard { tr!(lang, ", free discard", ", scarto libero") } else { String::new() };
        match rules.limit {
            Some(limit) => tr!(lang, "Cactus, match to {}{house}", "Cactus, partita a {}{house}", limit.get()),
            None => tr!(lang, "Cactus, single round{house}", "Cactus, mano singola{house}"),
        }
    }

    #[warn(clippy::wildcard_enum_match_arm, reason = "each event needs words")]
    fn narrate(event: Event, names: &BySeat<String>, lang: Lang) -> String {
        let the = |card| valued(card, lang);
        let seeing = |card: Option<Card>| card.map_or(String::new(), |card| format!(": {}", the(card)));
        let reshuffle = |happened| {
            if happened {
                tr!(lang, " The pile was shuffled into a new stock.", " Gli scarti, rimescolati, sono il nuovo mazzo.")
            } else {
                String::new()
            }
        };
        match event {
            Event::Deal { first } => tr!(lang, "{} starts the round.", "{} comincia la mano.", names[first]),
            Event::Peek { seat, slots: [a, b], cards } => {
                let seen = cards.map_or(String::new(), |[a, b]| tr!(lang, ": {} and {}", ": {} e {}", the(a), the(b)));
                tr!(lang, "{} peeks at cards {a} and {b}{seen}.", "{} sbircia le carte {a} e {b}{seen}.", names[seat])
            }
            Event::Match { seat, slot, discarded } => {
                tr!(lang, "{} matches card {slot}, {}.", "{} abbina la carta {slot}, {}.", names[seat], the(discarded))
            }
            Event::Mismatch { seat, slot, card, penalty, reshuffled } => {
                mismatch_in_words(&names[seat], slot, Some(card), penalty, lang) + &reshuffle(reshuffled)
            }
            Event::Draw { seat, card, reshuffled } => {
                let card = card.map_or_else(|| tr!(lang, "a card", "una carta"), the);
                tr!(lang, "{} draws {card}.{}", "{} pesca {card}.{}", names[seat], reshuffle(reshuffled))
            }
            Event::Replace { seat, slot, discarded } => tr!(
                lang,
                "{} replaces card {slot} and discards {}.",
                "{} sostituisce la carta {slot} e scarta {}.",
                names[seat],
                the(discarded)
            ),
            Event::Spy { seat, slot, seen, .. } => tr!(
                lang,
                "{0} uses a 6 to spy on {1}'s card {slot}{2}.",
                "{0} usa un 6 e spia la carta {slot} di {1}{2}.",
                names[seat],
                names[!seat],
                seeing(seen)
            ),
            Event::Look { seat, slot, seen, .. } => tr!(
                lang,
                "{} uses a 7 to look at own card {slot}{}.",
                "{} usa un 7 e guarda la propria carta {slot}{}.",
                names[seat],
                seeing(seen)
            ),
            Event::Swap { seat, own, theirs, .. } => tr!(
                lang,
                "{} uses an 8 to swap own card {own} with {}'s card {theirs}.",
                "{} usa un 8 e scambia la propria carta {own} con la {theirs} di {}.",
                names[seat],
                names[!seat]
            ),
            Event::Discard { seat, discarded } => {
                tr!(lang, "{} discards {}.", "{} scarta {}.", names[seat], the(discarded))
            }
            Event::End { seat } => tr!(lang, "{} ends the turn.", "{} passa il turno.", names[seat]),
            Event::Cactus { seat } => tr!(lang, "{} calls Cactus!", "{} chiama Cactus!", names[seat]),
            _ => unreachable!("each event has words"),
        }
    }

    /// The card of a wrong match is shown to both, but only for a moment.
    fn narrate_discreetly(event: Event, names: &BySeat<String>, lang: Lang) -> Option<String> {
        if let Event::Mismatch { seat, slot, penalty, .. } = event {
            return Some(mismatch_in_words(&names[seat], slot, None, penalty, lang));
        }
        let public = Self::redact(event, None);
        (public != event).then(|| Self::narrate(public, names, lang))
    }

    const WORDS_OF_TIPS: [&'static str; 2] = [
        "A known card is one that you have seen and still remember. An 8 is a knave.",
        "Una carta nota è una che hai visto e ricordi ancora. Un 8 è un fante.",
    ];

    #[warn(clippy::wildcard_enum_match_arm, reason = "each move needs words")]
    fn move_in_words(mv: Move, lang: Lang) -> String {
        match mv {
            Move::Peek(a, b) => tr!(lang, "peek at cards {a} and {b}", "sbircia le carte {a} e {b}"),
            Move::Match(slot) => tr!(lang, "match card {slot}", "abbina la carta {slot}"),
            Move::Draw => tr!(lang, "draw", "pesca"),
            Move::Replace(slot) => tr!(lang, "replace card {slot}", "sostituisci la carta {slot}"),
            Move::Spy(slot) => tr!(lang, "spy on the opponent's card {slot}", "spia la carta avversaria {slot}"),
            Move::Look(slot) => tr!(lang, "look at card {slot}", "guarda la carta {slot}"),
            Move::Swap { own, theirs } => {
                tr!(
                    lang,
                    "swap card {own} with the opponent's card {theirs}",
                    "scambia la carta {own} con la {theirs} avversaria"
                )
            }
            Move::Discard => tr!(lang, "discard", "scarta"),
            Move::End => tr!(lang, "end the turn", "passa"),
            Move::Cactus => tr!(lang, "call Cactus", "chiama Cactus"),
            _ => unreachable!("each move has words"),
        }
    }

    fn move_in_view(view: CactusView<'_>, mv: Move, lang: Lang) -> String {
        let known = |(owner, slot)| match view.card(owner, slot).map(value) {
            Some(value) => tr!(lang, "worth {value}", "che vale {value}"),
            None if view.field(owner).known_to_opponent().contains(slot) => {
                tr!(lang, "known only to the opponent", "nota solo all'avversario")
            }
            None => tr!(lang, "an unknown one", "ignota"),
        };
        let words = match (mv, &Vec::from_iter(slots_of(view.seat(), mv).into_iter().map(known))[..]) {
            (Move::Swap { own, theirs }, [given, taken]) => tr!(
                lang,
                "swap card {own}, {given}, with the opponent's card {theirs}, {taken}",
                "scambia la carta {own}, {given}, con la {theirs} avversaria, {taken}"
            ),
            (_, [known]) => format!("{}, {known}", Self::move_in_words(mv, lang)),
            _ => Self::move_in_words(mv, lang),
        };
        if lands_on_limit(view, mv) {
            tr!(lang, "{words}, to land on the limit", "{words}, per finire sul limite")
        } else {
            words
        }
    }

    fn place(&self, lang: Lang) -> String {
        let (turn, round) = (self.view(Seat::Zero).turns() + 1, self.rounds());
        match self.rules().limit {
            Some(_) => tr!(lang, "turn {turn} of round {round}", "turno {turn} della mano {round}"),
            None => tr!(lang, "turn {turn}", "turno {turn}"),
        }
    }

    fn cards_of_move(&self, seat: Seat, mv: Move) -> Vec<Card> {
        slots_of(seat, mv).into_iter().filter_map(|(owner, slot)| self.card(owner, slot)).collect()
    }

    fn hidden_from(&self, seat: Seat) -> Vec<Card> {
        let places = Seat::ALL.into_iter().flat_map(|owner| (1..).map_while(Slot::new).map(move |slot| (owner, slot)));
        let hidden = places.filter(|&(owner, slot)| self.view(seat).card(owner, slot).is_none());
        hidden.filter_map(|(owner, slot)| self.card(owner, slot)).collect()
    }

    const ACCURACY_OF_LEVELS: [u8; 3] = [64, 78, 95];

    fn cards_in_view(view: CactusView<'_>, lang: Lang) -> Vec<(String, Vec<Option<Face>>)> {
        let face_up = |card| vec![Some(Face::of(card, true))];
        let fields = view.describe(&[]).fields;
        let opponent = if view.caller() == Some(!view.seat()) {
            tr!(lang, "The opponent, who has called", "L'avversario, che ha chiamato")
        } else {
            tr!(lang, "The opponent", "L'avversario")
        };
        let mut groups =
            vec![(tr!(lang, "Own cards, from slot 1", "Le proprie carte, dal posto 1"), fields[view.seat()].clone())];
        groups.extend(view.drawn().map(|card| (tr!(lang, "Drawn", "Pescata"), face_up(card))));
        groups.extend(view.pile().last().map(|&card| (tr!(lang, "Pile", "Scarti"), face_up(card))));
        groups.push((opponent, fields[!view.seat()].clone()));
        groups
    }

    fn holding(&self, seat: Seat) -> Vec<Card> {
        (1..).map_while(Slot::new).filter_map(|slot| self.card(seat, slot)).collect()
    }
}

/// The slots that a seat's move chooses among others, each with its owner.
fn slots_of(seat: Seat, mv: Move) -> Vec<(Seat, Slot)> {
    match mv {
        Move::Match(slot) | Move::Replace(slot) | Move::Look(slot) => vec![(seat, slot)],
        Move::Spy(slot) => vec![(!seat, slot)],
        Move::Swap { own, theirs } => vec![(seat, own), (!seat, theirs)],
        _ => Vec::new(),
    }
}

fn field(game: &Cactus, owner: Seat, sight: Sight) -> Vec<Option<Face>> {
    let visible = |slot| match sight {
        Sight::All => true,
        Sight::Practice(seat) => game.view(seat).card(owner, slot).is_some(),
        Sight::Player(_) | Sight::Public => game.view(owner).phase() == Phase::Shown,
    };
    let slots = game.view(owner).own().filled().iter().last().map_or(0, Slot::number).max(DEALT_SLOTS);
    (1..=slots).filter_map(Slot::new).map(|slot| Some(Face::of(game.card(owner, slot)?, visible(slot)))).collect()
}

fn sheet(record: &Record<Cactus>) -> Vec<SheetLine> {
    let limit = record.game().rules().limit;
    let mut totals = BySeat([0; 2]);
    let line = |(round, points): (u16, BySeat<u16>)| {
        let sums = BySeat::from_fn(|seat| totals[seat] + points[seat]);
        totals = sums.map(|sum| halved(sum, limit));
        SheetLine { round, points, totals, halved: BySeat::from_fn(|seat| totals[seat] != sums[seat]) }
    };
    let mut lines: Vec<SheetLine> =
        (1..).zip(record.rounds().iter().filter_map(|round| round.points)).map(line).collect();
    lines.split_off(lines.len().saturating_sub(SHEET_ROUNDS))
}

/// A card in a sentence, with its value where the name does not tell it.
pub fn valued(card: Card, lang: Lang) -> String {
    let name = lang.the_card(card);
    if (2..=7).contains(&card.number()) { name } else { format!("{name} ({})", value(card)) }
}

fn mismatch_in_words(name: &str, slot: Slot, card: Option<Card>, penalty: Option<Slot>, lang: Lang) -> String {
    let card = card.map_or(String::new(), |card| format!(", {}", valued(card, lang)));
    let penalty =
        penalty.map_or(String::new(), |slot| tr!(lang, " Penalty: card {slot}.", " Penalità: la carta {slot}."));
    tr!(
        lang,
        "{name} fails to match card {slot}{card}.{penalty}",
        "{name} sbaglia ad abbinare la carta {slot}{card}.{penalty}"
    )
}
