//! What a review says of each step of a game.

use std::collections::BTreeMap;

use engine::ai::HasBots;
use engine::cards::Card;
use engine::game::{BySeat, Next, Seat};
use engine::judge::{Analysis, Judged, Mistake, Prospect, Stroke};
use serde::Serialize;

use super::{Positions, Present, capitalized, chance_in_words};
use crate::lang::{Lang, tr};

/// Of a round's luck, only each player's best stroke is named, and only if it is worth this share of a win.
const LEAST_LUCK: f64 = 0.05;
/// A retry that gains less is no better.
const LEAST_GAIN: f64 = 0.02;

/// In English and in Italian.
type Words = [String; 2];

#[derive(Default, Serialize)]
pub struct Note {
    place: Option<Words>,
    /// What the mover is told, and of a mistake what the other player is.
    pub to_mover: Option<Words>,
    pub to_other: Option<Words>,
    pub luck: Option<Words>,
    /// The cards that the mover had not seen, those of the better move, and those that brought the luck.
    unseen: Vec<Card>,
    better: Vec<Card>,
    lucky: Vec<Card>,
    retry: Option<Retry>,
}

/// What is said to a player who tries a mistake's position again: first, and then after each legal move.
#[derive(Serialize)]
struct Retry {
    task: Words,
    answers: BTreeMap<String, [Words; 2]>,
}

/// The notes of an analysed round, from its deal on.
pub fn notes<G: Present + HasBots>(
    positions: &Positions<G>,
    analysis: &Analysis<G>,
    round: usize,
    names: &BySeat<String>,
) -> Vec<Note> {
    let mut notes = vec![Note::default()];
    let moves = analysis.moves.iter().filter(|judged| judged.round == round);
    notes.extend(moves.map(|judged| Note::of_move(judged, positions, names)));
    for seat in Seat::ALL {
        let gain = |stroke: &Stroke| if seat == Seat::Zero { stroke.luck } else { -stroke.luck };
        let strokes = analysis.strokes.iter().filter(|stroke| stroke.round == round && gain(stroke) >= LEAST_LUCK);
        if let Some(stroke) = strokes.max_by(|one, other| gain(one).total_cmp(&gain(other))) {
            let note = &mut notes[stroke.ply];
            note.luck = Some(Lang::ALL.map(|lang| luck_in_words(stroke, seat, positions, names, lang)));
            note.lucky.clone_from(&stroke.cards);
        }
    }
    notes
}

impl Note {
    fn of_move<G: Present + HasBots>(judged: &Judged<G>, positions: &Positions<G>, names: &BySeat<String>) -> Note {
        let (game, seat) = (positions.after(judged.round, judged.ply - 1), judged.seat);
        let place = Some(Lang::ALL.map(|lang| capitalized(&game.place(lang))));
        let note = Note { place, unseen: game.hidden_from(seat), ..Note::default() };
        let Some(worth) = &judged.worth else { return note };
        let Some(mistake) = judged.mistake() else {
            let chance = |lang| format!("{}: {}.", names[seat], chance_in_words(worth.chance, worth.certain, lang));
            return Note { to_mover: Some(Lang::ALL.map(chance)), ..note };
        };
        let marked = |words: fn(&Positions<G>, &Mistake<G>, Lang) -> String| {
            Some(Lang::ALL.map(|lang| tr!(lang, "A mistake. {}", "Un errore. {}", words(positions, &mistake, lang))))
        };
        Note {
            to_mover: marked(Positions::mistake_in_words),
            to_other: marked(Positions::others_mistake_in_words),
            better: game.cards_of_move(seat, mistake.best.mv),
            retry: Some(Retry::of(&mistake, &worth.advice.moves, positions)),
            ..note
        }
    }
}

impl Retry {
    fn of<G: Present>(mistake: &Mistake<G>, moves: &[Prospect<G>], positions: &Positions<G>) -> Retry {
        let before = |lang| positions.rated_in_words(mistake, &mistake.played, lang);
        let heading = |tried: &Prospect<G>, lang| match tried.chance - mistake.played.chance {
            _ if !tried.is_mistake() => tr!(lang, "A good move", "Una buona mossa"),
            0.0 => tr!(lang, "The same mistake", "Lo stesso errore"),
            LEAST_GAIN.. => tr!(lang, "Better, but still a mistake", "Meglio, ma è ancora un errore"),
            _ => tr!(lang, "No better", "Non va meglio"),
        };
        let comparison = |tried: &Prospect<G>, lang| {
            let now = positions.rated_in_words(mistake, &tried.rated(), lang);
            tr!(lang, "Now: {now}. Before: {}.", "Ora: {now}. In partita: {}.", before(lang))
        };
        let answer = |tried: &Prospect<G>| {
            (
                tried.mv.to_string(),
                [Lang::ALL.map(|lang| heading(tried, lang)), Lang::ALL.map(|lang| comparison(tried, lang))],
            )
        };
        let task = |lang| {
            tr!(lang, "Before: {}. Find a better move.", "In partita: {}. Trova una mossa migliore.", before(lang))
        };
        Retry { task: Lang::ALL.map(task), answers: moves.iter().map(answer).collect() }
    }
}

/// Names the cards of a stroke that favoured a seat, by whose they were.
fn luck_in_words<G: Present>(
    stroke: &Stroke,
    favoured: Seat,
    positions: &Positions<G>,
    names: &BySeat<String>,
    lang: Lang,
) -> String {
    let after = positions.after(stroke.round, stroke.ply);
    let before = stroke.ply.checked_sub(1).map(|step| positions.after(stroke.round, step));
    let holder = |game: &G, card| Seat::ALL.into_iter().find(|&seat| game.holding(seat).contains(&card));
    // A card that nobody holds, before or after, has passed through the mover's hand.
    let mover = before.and_then(|game| if let Next::Move(seat) = game.next() { Some(seat) } else { None });
    let owner = |card| holder(after, card).or_else(|| holder(before?, card)).or(mover);
    let cards_of = |seat: Seat| {
        let cards = stroke.cards.iter().filter(|&&card| owner(card) == Some(seat));
        match &Vec::from_iter(cards.map(|&card| lang.the_card(card)))[..] {
            [others @ .., last] if !others.is_empty() => tr!(lang, "{} and {last}", "{} e {last}", others.join(", ")),
            few => few.concat(),
        }
    };
    let are_drawn = before.is_some_and(|game| stroke.cards.iter().all(|&card| holder(game, card).is_none()));
    let share = |seat: Seat| match (&names[seat], cards_of(seat)) {
        (_, cards) if cards.is_empty() => None,
        (name, cards) if are_drawn => Some(tr!(lang, "{name} drew {cards}", "{name} ha pescato {cards}")),
        (name, cards) => Some(tr!(lang, "{name} had {cards}", "{name} aveva {cards}")),
    };
    let (name, shares) =
        (&names[favoured], Vec::from_iter([favoured, !favoured].into_iter().filter_map(share)).join("; "));
    match before {
        None => tr!(lang, "The deal favoured {name}: {shares}.", "Le carte date hanno favorito {name}: {shares}."),
        Some(_) if after.round_points().is_some() => tr!(
            lang,
            "When the cards were turned up, luck favoured {name}: {shares}.",
            "Scoperte le carte, la fortuna ha favorito {name}: {shares}."
        ),
        Some(_) => tr!(lang, "Luck favoured {name}: {shares}.", "La fortuna ha favorito {name}: {shares}."),
    }
}
