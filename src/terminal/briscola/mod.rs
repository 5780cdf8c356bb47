//! Briscola on a text screen.

mod typing;

use super::paint::{Brush, Tile, ink, nameplate, row, sign};
use super::{Show, Viewer};
use crate::briscola::scene::Board;
use crate::briscola::{Briscola, points};
use crate::cards::Card;
use crate::game::Seat;
use crate::lang::{Lang, tr};
use crate::scene::{Ending, Face, Scene};

impl Show for Briscola {
    fn draw(scene: &Scene<Briscola>, viewer: &Viewer) -> Vec<String> {
        let (board, lang) = (&scene.board, viewer.lang);
        let brush =
            Brush::new(lang, |card| if points(card) > 0 { format!("{}p", points(card)) } else { String::new() });
        let hand = |seat: Seat| {
            let label = |place: usize| if scene.seat == Some(seat) { format!(" {place} ") } else { String::new() };
            row((1..).zip(&board.hands[seat]).map(|(place, &face)| brush.card(Some(face), &label(place))))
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

    fn tell(scene: &Scene<Briscola>, Viewer { names, lang, .. }: &Viewer) -> Vec<String> {
        let (board, [zero, one]) = (&scene.board, &names.0);
        let ([zero_points, one_points], trump) = (board.points.0, lang.suit(board.trump.suit()));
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
        lines.extend(board.last_trick.map(|trick| {
            let ([led, reply], winner) = (trick.cards.map(|card| lang.card(card)), &names[trick.winner]);
            tr!(lang, "Last trick: {led} and {reply}, to {winner}.", "Ultima presa: {led} e {reply}, a {winner}.")
        }));
        lines.extend(board.table.map(|led| tr!(lang, "On the table: {}.", "In tavola: {}.", lang.card(led))));
        for seat in Seat::ALL {
            let held = (1..)
                .zip(&board.hands[seat])
                .filter_map(|(place, face)| Some(format!("{place}) {}", lang.card(face.card()?))));
            let held = held.collect::<Vec<_>>().join(", ");
            lines.extend(
                (!held.is_empty()).then(|| tr!(lang, "{}'s hand: {held}.", "Mano di {}: {held}.", names[seat])),
            );
        }
        lines
    }

    fn options(scene: &Scene<Briscola>, lang: Lang) -> String {
        let verb = match scene.board.table {
            Some(_) => tr!(lang, "Answer with", "Rispondi con"),
            None => tr!(lang, "Lead", "Apri con"),
        };
        match scene.legal.len() {
            1 => tr!(lang, "{verb} your last card: press Enter.", "{verb} l'ultima carta: premi Invio."),
            2 => tr!(lang, "{verb} a card: type 1, 2 or its name.", "{verb} una carta: scrivi 1, 2 o il suo nome."),
            _ => {
                tr!(lang, "{verb} a card: type 1, 2, 3 or its name.", "{verb} una carta: scrivi 1, 2, 3 o il suo nome.")
            }
        }
    }

    fn read_move(words: &[String], scene: &Scene<Briscola>, lang: Lang) -> Result<Card, String> {
        typing::read_card(words, &scene.legal, lang)
    }

    fn spell(card: Card, lang: Lang) -> String {
        lang.card(card)
    }

    fn rules_page(lang: Lang) -> &'static str {
        [include_str!("rules.en.txt"), include_str!("rules.it.txt")][lang as usize]
    }

    fn moves_page(lang: Lang) -> &'static str {
        [include_str!("moves.en.txt"), include_str!("moves.it.txt")][lang as usize]
    }

    fn final_score(ending: &Ending, _scene: &Scene<Briscola>, viewer: &Viewer) -> String {
        let top = ending.winner.unwrap_or(Seat::Zero);
        tr!(viewer.lang, "{} points to {}.", "{} punti a {}.", ending.totals[top], ending.totals[!top])
    }
}

/// The stock with the trump card, the open trick and the last one.
fn middle(board: &Board, brush: Brush, Viewer { names, lang, .. }: &Viewer) -> Vec<Tile> {
    let suit = board.trump.suit();
    let trumps = ink(suit).apply_to(format!("{} {}", sign(suit), lang.suit(suit))).to_string();
    let left = tr!(lang, "{} to draw", "{} nel mazzo", board.stock);
    let mut tiles = vec![
        brush.card((board.stock > 0).then_some(Face::Down), &tr!(lang, "stock", "mazzo")),
        brush.card((board.stock > 0).then_some(Face::Up(board.trump)), ""),
        Tile::text(&[String::new(), tr!(lang, "Trumps:", "Briscola:"), trumps, left], 13),
        brush.card(board.table.map(Face::Up), &tr!(lang, "table", "tavolo")),
    ];
    if let Some(trick) = board.last_trick {
        let taken = tr!(lang, "{} points to", "{} punti a", trick.points);
        let caption = [String::new(), tr!(lang, "Last trick:", "Ultima presa:"), taken, names[trick.winner].clone()];
        tiles.extend([Tile::text(&[], 1), Tile::text(&caption, 13)]);
        tiles.extend(trick.cards.map(|card| brush.card(Some(Face::Up(card)), "")));
    }
    tiles
}
