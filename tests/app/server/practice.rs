//! What helps a player against a bot: hints, playing a decided game out, and going on from an old position.

use serde_json::{Value, json};

use super::support::{Server, moves_of, play_out};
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
        assert!((1..=3).contains(&moves.len()) && moves[0]["move"] == hint["move"], "{hint}");
        assert!(moves.iter().all(|tried| ada.legal().contains(&tried["move"].as_str().unwrap())));
        let chances: Vec<f64> = moves.iter().rev().map(|tried| tried["chance"].as_f64().unwrap()).collect();
        assert!(chances.is_sorted() && chances[chances.len() - 1] - chances[0] < 0.05, "it lists a blunder: {hint}");
        assert!(game != "cactus" || moves.len() == 1, "all peeks come to the same: {hint}");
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
        // The moves before it are not this game's.
        let review = server.get(&format!("{}/review?round={round}", ada.table["record"].as_str().unwrap())).json();
        let is_judged = |at: usize| review["analysis"]["moves"][at]["chance"].is_number();
        assert!(!is_judged(2) && is_judged(3), "{review}");
        assert_eq!((ada.history().len(), ada.table["tally"].take()), (1, json!({"wins": [0, 0], "draws": 0})));
    }
}

#[test]
fn practice_takes_either_seat_and_goes_on_from_its_own_game() {
    let server = Server::start("");
    for game in GAMES {
        let mut pair = server.pair(game);
        play_out(&mut pair);
        let [_, bea] = &mut pair;
        let mut records = vec![server.record(bea).json()];
        for _ in 0..2 {
            let id = bea.table["record"].as_str().unwrap().rsplit('/').next().unwrap().to_owned();
            let from = json!({"id": id, "round": 1, "moves": 4, "seat": 1});
            bea.ask(json!({"type": "create", "game": game, "bot": "easy", "practice": from}), "table");
            bea.play_the_bot();
            records.push(server.record(bea).json());
        }
        let starts: Vec<_> =
            records.iter().map(|record| &record["rounds"][0]).map(|it| [&it["first"], &it["deck"]]).collect();
        assert!(starts[0] == starts[2] && starts[0][0] != starts[1][0] && starts[0][1] != starts[1][1], "{starts:?}");
        assert_eq!(moves_of(&records[0])[..4], moves_of(&records[1])[..4]);
    }
}

#[test]
fn a_challenge_deals_the_same_cards_shows_nothing_beforehand_and_does_not_count() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    ada.create(json!({"game": "cactus", "rules": {"limit": 60}, "bot": "medium"}));
    ada.play_the_bot();
    let played = server.record(&mut ada).json();
    let path = ada.table["record"].as_str().unwrap();
    let key = server.get(&format!("{path}/challenge")).json()["challenge"].as_str().unwrap().to_owned();
    let invitation = json!({"game": "cactus", "rules": played["rules"], "name": "Ada", "bot": "medium"});
    assert_eq!(server.get(&format!("api/challenges/{key}")).json(), invitation);
    for guess in [format!("api/records/{}", &key[2..]), format!("api/challenges/1-{}", "0".repeat(32))] {
        assert_eq!(server.get(&guess).status, 404);
    }

    let mut bea = server.player("Bea");
    bea.create(json!({"game": "cactus", "challenge": key}));
    bea.wait(|bea| !bea.legal().is_empty());
    assert_eq!(bea.table["challenger"], json!({"name": "Ada", "result": null, "earlier_tries": 0}));
    let server = Server::start_in(server.kill(), "");
    let mut bea = server.returning(&bea.token);
    bea.play_the_bot();
    let again = server.record(&mut bea).json();
    let rounds = |record: &Value| record["rounds"].as_array().unwrap().clone();
    for (one, other) in rounds(&played).iter().zip(rounds(&again)) {
        assert_eq!([&one["first"], &one["deck"]], [&other["first"], &other["deck"]]);
    }
    assert_eq!(bea.table["challenger"]["result"]["totals"], played["totals"]);
    assert_eq!((&again["players"][1], bea.history().len()), (&json!("Medium bot"), 0));
}

#[test]
fn a_summary_is_worked_out_once_and_a_game_between_people_is_no_challenge() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    play_out(&mut pair);
    server.record(&mut pair[0]);
    let path = pair[0].table["record"].as_str().unwrap();
    assert_eq!(server.get(&format!("{path}/challenge")).status, 404);
    let summary = server.get(&format!("{path}/summary")).json();
    let analysis = &server.get(&format!("{path}/review")).json()["analysis"];
    assert_eq!([&summary["luck"], &summary["cost"]], [&analysis["luck"], &analysis["cost"]]);

    let server = Server::start_in(server.terminate(), "");
    assert_eq!(server.get(&format!("{path}/summary")).json(), summary);
    let foreign = include_str!("../../fixtures/game-summary-v2.json").replace(r#""ply":2"#, r#""ply":99"#);
    assert_eq!(server.database().execute("UPDATE summaries SET summary = ?", [foreign]), Ok(1));
    assert_eq!(server.get(&format!("{path}/verdict")).status, 500);
    let stored = include_str!("../../fixtures/game-summary-v1.json");
    assert_eq!(server.database().execute("UPDATE summaries SET summary = ?", [stored]), Ok(1));
    assert_eq!(server.get(&format!("{path}/summary")).body, stored);
    // It has no verdict, so that is worked out afresh.
    assert!(server.get(&format!("{path}/verdict")).json()["to_others"]["says"][1][0].to_string().contains("Accuracy"));
    assert_eq!(server.get(&format!("{path}/summary")).json(), summary);
}

#[test]
fn a_habit_recurs_in_recent_games_and_a_trend_must_be_clear() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    for _ in 0..12 {
        ada.create(json!({"game": "briscola", "bot": "easy"}));
        ada.say("resign");
        ada.ask(json!({"type": "leave"}), "left");
    }
    let erring: Value = include_str!("../../fixtures/game-summary-v2.json").parse().unwrap();
    // Each game gets an accuracy, and perhaps the fixture's mistake.
    let mut progress = |games: [(f64, bool); 12]| {
        for (nth, (accuracy, errs)) in (0..).zip(games) {
            let mut summary = erring.clone();
            summary["verdict"]["accuracy"][0] = accuracy.into();
            summary["leaks"].as_array_mut().unwrap().retain(|_| errs);
            let store = "REPLACE INTO summaries SELECT id, ? FROM games ORDER BY number LIMIT 1 OFFSET ?";
            assert_eq!(server.database().execute(store, (summary.to_string(), nth)), Ok(1));
        }
        ada.ask(json!({"type": "account", "game": "briscola"}), "account")["figures"].take()
    };
    let with = |errors: &[usize], accuracy: fn(usize) -> f64| {
        std::array::from_fn(|nth| (accuracy(nth), errors.contains(&nth)))
    };

    let improving = progress(with(&[3, 5, 8], |nth| if nth < 6 { 0.5 } else { 0.9 }));
    assert_eq!((&improving["trend"]["clear"], &improving["results"]), (&json!(true), &json!([0, 0, 12])));
    let habit = &improving["habits"][0];
    assert_eq!(
        (&habit["remedy"][0], &habit["games"]),
        (&json!("Let cheap tricks go, and save your trumps."), &json!(3))
    );
    // Too few, too long ago, and given up.
    for errors in [&[10, 11][..], &[0, 1, 10, 11], &[3, 4, 5, 6, 7]] {
        let steady = progress(with(errors, |nth| 0.6 + 0.05 * (nth % 5) as f64));
        assert_eq!((&steady["habits"], &steady["trend"]["clear"]), (&json!([]), &json!(false)), "{errors:?}");
    }
}

#[test]
fn a_step_brings_its_sentences_to_a_player_who_asked_for_them() {
    let server = Server::start("");
    for with_words in [false, true] {
        let mut client = server.connect().hello_with(json!({"nickname": "Ada", "with_words": with_words}));
        let deal = client.ask(json!({"type": "create", "game": "briscola", "bot": "easy"}), "step");
        assert_eq!(deal["says"]["full"].as_array().map(Vec::len), with_words.then_some(2));
    }
}
