//! Games from the greeting to the record.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::support::{Server, moves_of, play_out, rematch, turn};
use crate::support::{GAMES, assert_holds};

#[test]
fn two_players_finish_a_game_whose_record_replays() {
    let server = Server::start("");
    for (game, rules) in [("briscola", json!({})), ("cactus", json!({"limit": 60, "free_discard": true}))] {
        let mut pair = server.pair_at(json!({"game": game, "rules": rules}));
        let moves = play_out(&mut pair);
        let download = server.record(&mut pair[0]);
        assert_holds(&download.head, &["content-disposition: attachment"]);
        server.folder.write("game.jsonl", &download.body);
        let record = server.folder.run(&format!("{game} replay game.jsonl --json")).json();
        assert_eq!(moves_of(&record), moves);
        assert_eq!((&record["players"], &record["rules"]), (&json!(["Ada", "Bea"]), &rules));
        assert_eq!(record["finished"], true);
        for (seat, client) in pair.iter_mut().enumerate() {
            let result = client.scene["result"].clone();
            assert_eq!((&result["winner"], &result["totals"]), (&record["winner"], &record["totals"]));
            let wins = [0, 1].map(|seat| u8::from(record["winner"] == seat));
            assert_eq!(client.table["tally"], json!({"wins": wins, "draws": u8::from(record["winner"].is_null())}));
            let [entry] = &client.history()[..] else { panic!("one game was played") };
            assert_eq!((&entry["game"], &entry["seat"], &entry["result"]), (&json!(game), &json!(seat), &result));
            assert_eq!(entry["record"], client.table["record"]);
            client.ask(json!({"type": "leave"}), "left");
        }
    }
    assert_eq!(server.get("healthz").json()["tables"], 0);
}

#[test]
fn deals_and_first_leaders_vary() {
    let server = Server::start("");
    let scenes: Vec<Value> = (0..30).map(|_| server.pair("briscola")[0].scene.clone()).collect();
    let distinct = |key: &str| scenes.iter().map(|scene| scene[key].to_string()).collect::<HashSet<_>>().len();
    assert_eq!(distinct("turn"), 2);
    assert!(distinct("board") > 25);
}

#[test]
fn resigning_loses_and_the_tally_runs_over_rematches() {
    let server = Server::start("");
    for game in GAMES {
        let mut pair = server.pair(game);
        pair[0].refused(json!({"type": "rematch"}), "not_now");
        for loser in [0, 1, 0] {
            pair[loser].say("resign");
            let record = server.record(&mut pair[1]);
            assert_eq!(record.json()["forfeit"], json!({"seat": loser, "reason": "resigned"}));
            server.folder.feed(&format!("{game} replay -"), &record.body).ok();
            let result = &pair[1].scene["result"];
            assert_eq!((&result["winner"], &result["forfeit"]), (&json!(1 - loser), &json!("resigned")));
            rematch(&mut pair);
        }
        let table = pair[0].sync();
        assert_eq!(table["tally"], json!({"wins": [1, 2], "draws": 0}));
        assert_eq!((&table["rematch"], &table["record"]), (&json!([false, false]), &Value::Null));
        assert_eq!(pair[0].history().len(), 3);
    }
}

#[test]
fn one_offer_is_shown_and_starts_nothing() {
    let server = Server::start("");
    let [mut ada, mut bea] = server.pair("briscola");
    ada.say("resign");
    ada.say("rematch");
    ada.say("rematch");
    bea.wait(|bea| bea.table["rematch"] == json!([true, false]));
    assert!(bea.sync()["scene"]["result"].is_object());
}

#[test]
fn leaving_resigns_and_rules_out_a_rematch() {
    let server = Server::start("");
    let [mut ada, mut bea] = server.pair("briscola");
    bea.ask(json!({"type": "leave"}), "left");
    ada.wait(|ada| ada.table["players"][1]["left"] == true);
    assert_eq!(ada.scene["result"]["winner"], 0);
    ada.refused(json!({"type": "rematch"}), "not_now");
    server.player("Cleo").refused(json!({"type": "join", "code": ada.code()}), "table_full");
    assert_eq!(bea.history()[0]["result"]["forfeit"], "resigned");
    assert_eq!(bea.sync()["type"], "left");
}

#[test]
fn a_bot_of_each_level_takes_the_empty_seat_and_plays_to_the_end() {
    let server = Server::start("");
    let welcome = server.player("Ada").ask(json!({"type": "rename", "nickname": "Ada"}), "welcome");
    assert_eq!(welcome["levels"], json!(["easy", "medium", "hard"]));
    for (game, level) in GAMES.into_iter().flat_map(|game| ["easy", "medium", "hard"].map(|level| (game, level))) {
        let mut ada = server.player("Ada");
        ada.create(json!({"game": game, "rules": if game == "cactus" { json!({"limit": null}) } else { json!({}) }}));
        ada.ask(json!({"type": "add_bot", "level": level}), "step");
        assert_eq!(ada.table["players"][1]["bot"], level);
        ada.play_the_bot();
        assert_eq!(server.record(&mut ada).json()["forfeit"], Value::Null);
        ada.ask(json!({"type": "rematch"}), "step");
        assert!(!ada.is_over());
    }
}

#[test]
fn hints_are_legal_and_only_against_a_bot() {
    let server = Server::start("");
    for game in GAMES {
        let mut ada = server.player("Ada");
        ada.create(json!({"game": game, "bot": "easy"}));
        assert_eq!(ada.table["private"], true);
        ada.wait(|ada| !ada.legal().is_empty());
        let hint = ada.ask(json!({"type": "hint"}), "hint");
        assert_eq!(hint["ply"], ada.ply);
        assert!(ada.legal().contains(&hint["move"].as_str().unwrap()));

        let mut pair = server.pair(game);
        let seat = turn(&mut pair).unwrap();
        pair[seat].refused(json!({"type": "hint"}), "not_now");
        pair[seat].refused(json!({"type": "add_bot", "level": "easy"}), "table_full");
    }
}

#[test]
fn a_hot_seat_table_shows_a_hand_only_between_look_and_the_turn_s_end() {
    let server = Server::start("");
    let mut both = server.player("Ada");
    both.create(json!({"game": "briscola", "guest": "Bea"}));
    both.reach(1);
    assert_eq!((&both.table["hot_seat"], &both.table["private"]), (&json!(true), &json!(true)));
    let mut last = Value::Null;
    while !both.is_over() {
        let turn = both.scene["turn"].clone();
        if turn != last {
            assert_eq!((&both.scene["seat"], both.legal().len()), (&Value::Null, 0), "{}", both.scene);
            both.ask(json!({"type": "look"}), "table");
        }
        assert_eq!(both.scene["seat"], turn);
        both.play();
        last = turn;
    }
    assert_eq!(server.record(&mut both).json()["players"], json!(["Ada", "Bea"]));
}

#[test]
fn a_spectator_follows_and_cannot_act() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    let mut spectator = server.spectator(&pair[0].code());
    assert_eq!(spectator.table["seat"], Value::Null);
    assert_eq!(spectator.scene["board"]["hands"], json!([["?", "?", "?"], ["?", "?", "?"]]));
    let seat = turn(&mut pair).unwrap();
    spectator.refused(pair[seat].some_move(), "not_seated");
    for kind in ["resign", "claim", "rematch", "hint", "look"] {
        spectator.refused(json!({"type": kind}), "not_seated");
    }
    play_out(&mut pair);
    spectator.reach(pair[0].ply);
    assert_eq!(spectator.scene["result"], pair[0].scene["result"]);
    spectator.ask(json!({"type": "leave"}), "left");
    assert_eq!(spectator.history(), [Value::Null; 0]);
}

#[test]
fn unknown_paths_and_records_are_not_found() {
    let server = Server::start("");
    let [ada, _bea] = server.pair("briscola");
    for path in ["api/nothing", "api/records/1", &format!("api/records/{}", ada.code())] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}

#[test]
fn a_hot_seat_move_is_refused_until_its_player_looks() {
    let server = Server::start("");
    let mut both = server.player("Ada");
    both.create(json!({"game": "cactus", "guest": "Bea"}));
    for ply in [1, 2] {
        both.reach(ply);
        let peek = json!({"type": "move", "ply": ply, "move": "peek 1 2"});
        both.refused(peek.clone(), "not_now");
        both.ask(json!({"type": "look"}), "table");
        assert!(both.ask(peek, "step")["event"]["cards"][0].is_string());
    }
}

#[test]
fn each_of_several_quick_hints_is_answered() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    ada.create(json!({"game": "briscola", "bot": "easy"}));
    ada.wait(|ada| !ada.legal().is_empty());
    for _ in 0..3 {
        ada.say("hint");
    }
    for _ in 0..3 {
        assert_eq!(ada.expect("hint")["ply"], ada.ply);
    }
}
