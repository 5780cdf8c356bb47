//! Cactus on a text screen.

mod sheet;
mod typing;

use anyhow::Result;
use console::style;
use engine::cactus::{Cactus, Event, Limit, Move, Phase, Rules, value};
use engine::cards::Face;
use engine::game::Seat;

use super::paint::{Brush, Tile, nameplate, row};
use super::screen::ask;
use super::{Console, Show, Viewer};
use crate::lang::{Lang, tr};
use crate::scene::cactus::{Board, valued};
use crate::scene::{Ending, Present, Scene};

impl Show for Cactus {
    const RULES_PAGE: [&str; 2] = [include_str!("rules.en.txt"), include_str!("rules.it.txt")];
    const MOVES_PAGE: [&str; 2] = [include_str!("moves.en.txt"), include_str!("moves.it.txt")];

    fn draw(scene: &Scene<Cactus>, viewer: &Viewer) -> Vec<String> {
        let board = &scene.board;
        let lang = viewer.lang;
        let brush = Brush::new(lang, |card| value(card).to_string());
        let field = |seat: Seat| {
            let brush = brush.fitting(board.fields[seat].len());
            row((1..).zip(&board.fields[seat]).map(|(slot, &face): (u8, _)| brush.card(face, &slot.to_string())))
        };
        let plate = |seat: Seat, remark: &str| {
            nameplate(&viewer.names[seat], &standing(board, seat, lang), scene.turn == Some(seat), remark)
        };
        let mut lines = vec![plate(!viewer.near, &Cactus::describe(&board.rules, lang))];
        lines.extend(field(!viewer.near));
        lines.extend(if board.phase == Phase::Shown {
            sheet::draw(board, viewer)
        } else {
            row(middle(board, brush, viewer))
        });
        lines.extend(field(viewer.near));
        lines.push(plate(viewer.near, viewer.commands()));
        lines
    }

    fn tell(scene: &Scene<Cactus>, viewer: &Viewer) -> Vec<String> {
        let board = &scene.board;
        let lang = viewer.lang;
        let field = |seat: Seat| {
            let card = |(slot, face): (u8, &Option<Face>)| {
                Some((*face)?.card().map_or(slot.to_string(), |card| format!("{slot}: {}", valued(card, lang))))
            };
            let cards: Vec<String> = (1..).zip(&board.fields[seat]).filter_map(card).collect();
            let cards = if cards.is_empty() { tr!(lang, "none", "nessuna") } else { cards.join(", ") };
            let line = tr!(
                lang,
                "{}'s cards: {cards}. {}",
                "Carte di {}: {cards}. {}",
                viewer.names[seat],
                standing(board, seat, lang)
            );
            line.trim_end().to_owned()
        };
        let mut lines = vec![field(!viewer.near), field(viewer.near)];
        if board.phase == Phase::Shown {
            lines.extend(sheet::tell(board, viewer));
            return lines;
        }
        let pile = board.pile.map_or_else(|| tr!(lang, "empty", "nessuno"), |card| valued(card, lang));
        lines.push(tr!(lang, "Stock: {}. Pile: {pile}.", "Mazzo: {}. Scarti: {pile}.", board.stock));
        lines.extend(
            board.drawn.and_then(Face::card).map(|card| tr!(lang, "Drawn: {}.", "Pescata: {}.", valued(card, lang))),
        );
        lines.extend(scene.turn.map(|seat| tr!(lang, "{} to move.", "Tocca a {}.", viewer.names[seat])));
        lines
    }

    fn options(scene: &Scene<Cactus>, viewer: &Viewer) -> String {
        typing::options(scene, viewer.lang)
    }

    fn read_move(words: &[String], scene: &Scene<Cactus>, viewer: &Viewer) -> Result<Move, String> {
        typing::read_move(words, scene, viewer.lang)
    }

    fn usual_move(scene: &Scene<Cactus>) -> Option<Move> {
        scene.legal.contains(&Move::Draw).then_some(Move::Draw)
    }

    fn spell(mv: Move, lang: Lang) -> String {
        typing::spell(mv, lang)
    }

    fn final_score(ending: &Ending, scene: &Scene<Cactus>, Viewer { names, lang, .. }: &Viewer) -> String {
        let low = ending.winner.unwrap_or(Seat::Zero);
        let least = ending.totals[low];
        let most = ending.totals[!low];
        let loser = &names[!low];
        match scene.board.rules.limit.map(Limit::get).filter(|&limit| most > limit && ending.winner.is_some()) {
            Some(limit) => tr!(
                lang,
                "{loser} passes {limit} and loses, {most} to {least}.",
                "{loser} supera {limit} e perde, {most} a {least}."
            ),
            None => tr!(lang, "{least} points to {most}.", "{least} punti a {most}."),
        }
    }

    fn ask_rules(rules: Rules, console: &mut Console) -> Result<Rules> {
        let lang = console.lang;
        let question = tr!(
            lang,
            "1) A single round, or 2) a match of many? (Enter for 1)",
            "1) Una mano singola, o 2) una partita a più mani? (Invio per 1)"
        );
        let is_match = ask::<Cactus, _>(console, &question, |line| match line.to_lowercase().as_str() {
            "" | "1" | "r" | "round" | "s" | "single" | "mano" | "singola" => Ok(false),
            "2" | "m" | "match" | "p" | "partita" => Ok(true),
            _ => Err(tr!(lang, "Answer 1 or 2.", "Rispondi 1 o 2.")),
        })?;
        if !is_match {
            return Ok(rules);
        }
        let question = tr!(
            lang,
            "Whoever passes the limit loses. Which limit? (Enter for 50)",
            "Chi supera il limite perde. Quale limite? (Invio per 50)"
        );
        ask::<Cactus, _>(console, &question, |line| {
            let limit = if line.is_empty() { Ok(Limit::USUAL) } else { line.parse() };
            limit
                .map(|limit| rules.with_limit(limit))
                .map_err(|_| tr!(lang, "A limit is a number from 1 to 10000.", "Il limite è un numero da 1 a 10000."))
        })
    }

    fn glimpse(event: Event, board: &Board) -> Option<Board> {
        let shown = match event {
            Event::Peek { seat, slots: [a, b], cards: Some([first, second]) } => {
                vec![(seat, a, first), (seat, b, second)]
            }
            Event::Look { seat, slot, seen: Some(card), .. } | Event::Mismatch { seat, slot, card, .. } => {
                vec![(seat, slot, card)]
            }
            Event::Spy { seat, slot, seen: Some(card), .. } => vec![(!seat, slot, card)],
            _ => return None,
        };
        let mut board = board.clone();
        for (owner, slot, card) in shown {
            *board.fields[owner].get_mut(slot.index())? = Some(Face::Up(card));
        }
        Some(board)
    }

    fn is_fleeting(board: &Board) -> bool {
        matches!(board.drawn, Some(Face::Up(_)))
    }

    fn is_news(event: Event) -> bool {
        !matches!(event, Event::Draw { reshuffled: false, .. } | Event::End { .. })
    }
}

/// A player's total in a match, and whether they have called.
fn standing(board: &Board, seat: Seat, lang: Lang) -> String {
    let total = board.totals[seat];
    let total = board.rules.limit.map(|limit| match limit.get().checked_sub(total) {
        Some(room) => tr!(lang, "Total {total}, {room} to the limit.", "Totale {total}, {room} al limite."),
        None => tr!(lang, "Total {total}.", "Totale {total}."),
    });
    let call = (board.caller == Some(seat)).then(|| tr!(lang, "Called Cactus!", "Ha chiamato Cactus!"));
    total.into_iter().chain(call).collect::<Vec<_>>().join(" ")
}

/// The stock, the pile and the drawn card.
fn middle(board: &Board, brush: Brush, viewer: &Viewer) -> Vec<Tile> {
    let lang = viewer.lang;
    let mut remarks = vec![String::new(), tr!(lang, "{} to draw", "{} nel mazzo", board.stock)];
    remarks.extend(board.rules.limit.map(|_| tr!(lang, "Round {}", "Mano {}", board.round)));
    remarks.extend(board.caller.map(|_| style(tr!(lang, "Last turn!", "Ultimo turno!")).yellow().bold().to_string()));
    let mut tiles = vec![
        brush.card((board.stock > 0).then_some(Face::Down), &tr!(lang, "stock", "mazzo")),
        brush.card(board.pile.map(Face::Up), &tr!(lang, "pile", "scarti")),
        Tile::text(&remarks, 19),
    ];
    if let Some(drawn) = board.drawn {
        let arrow = style(tr!(lang, "◀ the drawn card", "◀ la carta pescata")).yellow().bold().to_string();
        tiles.extend([brush.card(Some(drawn), ""), Tile::text(&[String::new(), String::new(), arrow], 20)]);
    }
    tiles
}
