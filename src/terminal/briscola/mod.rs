//! Briscola on a text screen.

mod typing;

use engine::briscola::{Briscola, points};
use engine::cards::{Card, Face};
use engine::game::Seat;

use super::paint::{Brush, Tile, ink, nameplate, row, sign};
use super::{Show, Viewer};
use crate::lang::{Lang, tr};
use crate::scene::briscola::{Board, LastTrick};
use crate::scene::{Ending, Scene};

impl Show for Briscola {
    const RULES_PAGE: [&str; 2] = [include_str!("rules.en.txt"), include_str!("rules.it.txt")];
    const MOVES_PAGE: [&str; 2] = [include_str!("moves.en.txt"), include_str!("moves.it.txt")];

    fn draw(scene: &Scene<Briscola>, viewer: &Viewer) -> Vec<String> {
        let board = &scene.board;
        let lang = viewer.lang;
        let brush =
            Brush::new(lang, |card| if points(card) > 0 { format!("{}p", points(card)) } else { String::new() });
        let hand = |seat: Seat| {
            let card = |(place, face): (usize, Option<Face>)| {
                let is_trump = face.and_then(Face::card).is_some_and(|card| card.suit() == board.trump.suit());
                let label = match (scene.seat == Some(seat) && face.is_some(), is_trump) {
                    (false, _) => String::new(),
                    (true, false) => format!(" {place} "),
                    (true, true) => format!(" {place} ★ "),
                };
                brush.card(face, &label)
            };
            row((1..).zip(held(board, seat, viewer)).map(card))
        };
        let plate = |seat: Seat, remark: &str| {
            let points = tr!(lang, "{} points", "{} punti", board.points[seat]);
            nameplate(&viewer.names[seat], &points, scene.turn == Some(seat), remark)
        };
        let mut lines =
            vec![plate(!viewer.near, &tr!(lang, "Briscola: 61 points win", "Briscola: si vince con 61 punti"))];
        lines.extend(hand(!viewer.near));
        lines.extend(row(middle(board, brush, viewer)));
        lines.extend(hand(viewer.near));
        lines.push(plate(viewer.near, viewer.commands()));
        lines
    }

    fn tell(scene: &Scene<Briscola>, viewer @ Viewer { names, lang, .. }: &Viewer) -> Vec<String> {
        let board = &scene.board;
        let [zero, one] = &names.0;
        let [zero_points, one_points] = board.points.0;
        let trump = lang.suit(board.trump.suit());
        let stock = match board.stock {
            0 => tr!(lang, "The stock is empty.", "Il mazzo è finito."),
            left => tr!(
                lang,
                "Stock: {left} cards, the last {}.",
                "Mazzo: {left} carte, l'ultima è {}.",
                lang.the_card(board.trump)
            ),
        };
        let mut lines = vec![tr!(
            lang,
            "Trumps: {trump}. {stock} Points: {zero} {zero_points}, {one} {one_points}.",
            "Briscola: {trump}. {stock} Punti: {zero} {zero_points}, {one} {one_points}.",
        )];
        lines.extend(board.last_trick.map(|LastTrick { trick, .. }| {
            let [led, reply] = trick.cards.map(|card| lang.card(card));
            let winner = &names[trick.winner];
            tr!(lang, "Last trick: {led} and {reply}, to {winner}.", "Ultima presa: {led} e {reply}, a {winner}.")
        }));
        lines.extend(board.table.map(|led| tr!(lang, "On the table: {}.", "In tavola: {}.", lang.card(led))));
        for seat in Seat::ALL {
            let held = (1..)
                .zip(held(board, seat, viewer))
                .filter_map(|(place, face)| Some(format!("{place}) {}", lang.card(face?.card()?))));
            let held = held.collect::<Vec<_>>().join(", ");
            lines.extend(
                (!held.is_empty()).then(|| tr!(lang, "{}'s hand: {held}.", "Mano di {}: {held}.", names[seat])),
            );
        }
        lines
    }

    fn options(scene: &Scene<Briscola>, viewer: &Viewer) -> String {
        let lang = viewer.lang;
        let verb = match scene.board.table {
            Some(_) => tr!(lang, "Answer with", "Rispondi con"),
            None => tr!(lang, "Lead", "Apri con"),
        };
        let places: Vec<String> = (1..)
            .zip(playable(scene, viewer))
            .filter_map(|(place, card): (u8, _)| card.map(|_| place.to_string()))
            .collect();
        let task = match &places[..] {
            [_] => tr!(lang, "{verb} your last card: press Enter.", "{verb} l'ultima carta: premi Invio."),
            _ => tr!(
                lang,
                "{verb} a card: type {} or its name.",
                "{verb} una carta: scrivi {} o il suo nome.",
                places.join(", ")
            ),
        };
        let Some(winner) = Seat::ALL.into_iter().find(|&seat| scene.board.points[seat] > 60) else { return task };
        let name = &viewer.names[winner];
        let offer = if viewer.hints {
            tr!(lang, " Type finish to skip ahead.", " Scrivi finisci per chiudere.")
        } else {
            String::new()
        };
        tr!(lang, "{name} has 61 and wins.{offer}\n{task}", "{name} ha 61 e vince.{offer}\n{task}")
    }

    fn read_move(words: &[String], scene: &Scene<Briscola>, viewer: &Viewer) -> Result<Card, String> {
        typing::read_card(words, &playable(scene, viewer), viewer.lang)
    }

    /// Cards stay where they are, and a new one fills the gap.
    fn arrange(board: &Board, viewer: &mut Viewer) {
        for seat in Seat::ALL.into_iter().filter(|&seat| !board.hands[seat].contains(&Face::Down)) {
            let hand = &board.hands[seat];
            let places = &mut viewer.places[seat];
            places.resize(3, None);
            for place in places.iter_mut() {
                *place = place.filter(|&card| hand.contains(&Face::Up(card)));
            }
            for card in hand.iter().filter_map(|face| face.card()) {
                if !places.contains(&Some(card))
                    && let Some(gap) = places.iter_mut().find(|place| place.is_none())
                {
                    *gap = Some(card);
                }
            }
        }
    }

    fn spell(card: Card, lang: Lang) -> String {
        lang.card(card)
    }

    fn final_score(ending: &Ending, _scene: &Scene<Briscola>, viewer: &Viewer) -> String {
        let top = ending.winner.unwrap_or(Seat::Zero);
        tr!(viewer.lang, "{} points to {}.", "{} punti a {}.", ending.totals[top], ending.totals[!top])
    }
}

/// A seat's hand, place by place.
fn held(board: &Board, seat: Seat, viewer: &Viewer) -> Vec<Option<Face>> {
    match &viewer.places[seat] {
        places if places.is_empty() || board.hands[seat].contains(&Face::Down) => {
            board.hands[seat].iter().copied().map(Some).collect()
        }
        places => places.iter().map(|card| card.map(Face::Up)).collect(),
    }
}

fn playable(scene: &Scene<Briscola>, viewer: &Viewer) -> Vec<Option<Card>> {
    let hand = scene.seat.map(|seat| held(&scene.board, seat, viewer)).unwrap_or_default();
    hand.into_iter().map(|face| face?.card()).collect()
}

/// The stock with the trump card, the open trick and the last one.
fn middle(board: &Board, brush: Brush, Viewer { names, lang, .. }: &Viewer) -> Vec<Tile> {
    let suit = board.trump.suit();
    let trumps = ink(suit).apply_to(format!("{} {} ★", sign(suit), lang.suit(suit))).to_string();
    let (left, [stock, face_up]) = match board.stock {
        0 => (String::new(), [(); 2].map(|()| Tile::text(&[], 9))),
        left => (
            tr!(lang, "{left} to draw", "{left} nel mazzo"),
            [brush.card(Some(Face::Down), &tr!(lang, "stock", "mazzo")), brush.card(Some(Face::Up(board.trump)), "")],
        ),
    };
    let mut tiles = vec![
        stock,
        face_up,
        Tile::text(&[String::new(), tr!(lang, "Trumps:", "Briscola:"), trumps, left], 13),
        brush.card(board.table.map(Face::Up), &tr!(lang, "table", "tavolo")),
    ];
    if let Some(LastTrick { trick, points: taken }) = board.last_trick {
        let taken = tr!(lang, "{} points to", "{} punti a", taken);
        let caption = [String::new(), tr!(lang, "Last trick:", "Ultima presa:"), taken, names[trick.winner].clone()];
        tiles.extend([Tile::text(&[], 1), Tile::text(&caption, 13)]);
        tiles.extend(trick.cards.map(|card| brush.card(Some(Face::Up(card)), "")));
    }
    tiles
}
