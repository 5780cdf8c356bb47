//! What helps a player against a bot: hints, playing a decided game out, and going on from an old position.

use serde_json::{Value, json};

use super::support::{Server, moves_of};
use crate::support::GAMES;

#[test]
fn a_hint_gives_the_chances_of_legal_moves_with_the_best_first() {
    let server = Server::start("");
    for game in GAMES {
        let mut ada = server.player("Ada");
        ada.create(json!({"game": game, "bot": "easy"}));
        ada.wait(|ada| !ada.legal().is_empty());
        let hint = ada.ask(json!({"type": "hint"}), "hint");
        let moves = hint["moves"].as_array().unwrap();
        assert!((3..=5).contains(&moves.len()) && moves[0]["move"] == hint["move"], "{hint}");
        assert!(moves.iter().all(|tried| ada.legal().contains(&tried["move"].as_str().unwrap())));
        assert!(moves.iter().rev().map(|tried| tried["chance"].as_f64().unwrap()).is_sorted());
    }
}

#[test]
fn only_a_decided_game_is_played_out() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    // Now and then a game is decided only by its last trick.
    let points = loop {
        ada.ask(json!({"type": "leave"}), "left");
        ada.create(json!({"game": "briscola", "bot": "medium"}));
        let points = loop {
            ada.wait(|ada| ada.is_over() || !ada.legal().is_empty());
            let points = [0, 1].map(|seat| ada.scene["board"]["points"][seat].as_u64().unwrap());
            if points[0].max(points[1]) > 60 || points == [60; 2] {
                break points;
            }
            ada.refused(json!({"type": "play_out"}), "not_now");
            ada.play();
        };
        if !ada.is_over() && points != [60; 2] {
            break points;
        }
    };
    ada.say("play_out");
    let record = server.record(&mut ada).json();
    assert_eq!((moves_of(&record).len(), &record["winner"]), (40, &json!(u8::from(points[1] > 60))));
}

#[test]
fn practice_goes_on_from_any_position_and_counts_for_nothing() {
    let server = Server::start("");
    for (game, rules, round) in [("briscola", json!({}), 1), ("cactus", json!({"limit": 100}), 2)] {
        let mut ada = server.player("Ada");
        ada.create(json!({"game": game, "rules": rules, "bot": "easy"}));
        ada.play_the_bot();
        let played = server.record(&mut ada).json();
        let id = ada.table["record"].as_str().unwrap().rsplit('/').next().unwrap().to_owned();
        ada.ask(json!({"type": "leave"}), "left");
        let from = |round: usize, moves: usize| json!({"type": "create", "game": game, "bot": "easy", "practice": {"id": id, "round": round, "moves": moves}});
        for (round, moves) in [(0, 0), (1000, 0), (1, 1000)] {
            ada.refused(from(round, moves), "not_now");
        }

        let table = ada.ask(from(round, 3), "table");
        assert_eq!((&table["practice"], &table["rules"]), (&true.into(), &played["rules"]));
        ada.play_the_bot();
        let practised = server.record(&mut ada).json();
        let start = |record: &Value| {
            let round = &record["rounds"][round - 1];
            (round["deck"].clone(), round["moves"].as_array().unwrap()[..3].to_vec())
        };
        assert_eq!(start(&practised), start(&played));
        assert_eq!((ada.history().len(), ada.table["tally"].take()), (1, json!({"wins": [0, 0], "draws": 0})));
    }
}
