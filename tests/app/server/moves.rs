//! Messages that must change nothing.

use serde_json::json;
use tungstenite::Message;

use super::support::{Server, mover_first, moves_of, play_out, turn};
use crate::support::{GAMES, assert_holds};

#[test]
fn the_server_checks_both_turn_and_ownership() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    let [mover, other] = mover_first(&mut pair);
    let theirs = &other.scene["board"]["hands"][other.table["seat"].as_u64().unwrap() as usize][0];
    let theirs = json!({"type": "move", "ply": 1, "move": theirs});
    other.refused(theirs.clone(), "not_your_turn");
    other.refused(mover.some_move(), "not_your_turn");
    mover.refused(theirs, "illegal_move");
    for nonsense in ["11c", "draw", ""] {
        mover.refused(json!({"type": "move", "ply": 1, "move": nonsense}), "illegal_move");
    }
    server.player("Cleo").refused(mover.some_move(), "not_seated");
    assert_eq!(mover.sync()["ply"], 1);
}

#[test]
fn a_resent_move_applies_once() {
    let server = Server::start("");
    for game in GAMES {
        let mut pair = server.pair(game);
        let mut moves = Vec::new();
        while let Some(seat) = turn(&mut pair) {
            let message = pair[seat].some_move();
            pair[seat].send(message.clone());
            pair[seat].ask(message.clone(), "ack");
            moves.push(message["move"].clone());
        }
        assert_eq!(moves_of(&server.record(&mut pair[0]).json()), moves);
    }
}

#[test]
fn a_stale_move_is_refused_and_followed_by_the_table() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    let [leader, follower] = mover_first(&mut pair);
    let unplayed: Vec<String> = leader.legal().into_iter().map(String::from).collect();
    let played = leader.play();
    follower.reach(2);
    let other = unplayed.iter().find(|card| played["move"] != **card).unwrap();
    leader.refused(json!({"type": "move", "ply": 1, "move": other}), "stale");
    assert_eq!(leader.expect("table")["ply"], 2);
    for ply in [0, 1, 3, u32::MAX] {
        follower.refused(json!({"type": "move", "ply": ply, "move": follower.legal()[0]}), "stale");
        assert_eq!(follower.expect("table")["ply"], 2);
    }
}

#[test]
fn nothing_is_played_after_the_end() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    let [mover, other] = mover_first(&mut pair);
    let late = mover.some_move();
    other.ask(json!({"type": "resign"}), "table");
    mover.ask(late, "error");
    mover.refused(json!({"type": "resign"}), "not_now");
    assert_eq!(moves_of(&server.record(mover).json()).len(), 0);
    assert_eq!(mover.sync()["scene"]["result"]["winner"], mover.table["seat"]);
}

#[test]
fn malformed_messages_are_refused_and_the_game_goes_on() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    let deep = "[".repeat(4000);
    let texts = [
        "",
        "hello",
        "null",
        "[]",
        "{}",
        &deep,
        r#"{"type": "move", "ply": 1"#,
        r#"{"type": 7}"#,
        r#"{"type": "dance"}"#,
        r#"{"type": "move"}"#,
        r#"{"type": "move", "ply": -1, "move": "1c"}"#,
        r#"{"type": "move", "ply": 1e99, "move": "1c"}"#,
        r#"{"type": "move", "ply": 1, "move": ["1c"]}"#,
        r#"{"type": "rename", "nickname": "\ud800"}"#,
    ];
    for frame in texts.map(Message::text).into_iter().chain([Message::binary(vec![0xff, 0])]) {
        pair[0].socket.send(frame).unwrap();
        pair[0].expect_error("bad_message");
    }
    pair[0].ask(json!({"type": "ping", "a later key": 1}), "pong");
    assert_eq!(play_out(&mut pair).len(), 40);
}

#[test]
fn unknown_games_levels_and_rules_open_no_table() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    for mut keys in [
        json!({"game": "scopa"}),
        json!({"game": "briscola", "bot": "exec:true"}),
        json!({"game": "briscola", "bot": "easy", "guest": "Bea"}),
        json!({"game": "cactus", "rules": {"limit": 0}}),
        json!({"game": "cactus", "rules": {"limit": 10_001}}),
        json!({"game": "cactus", "rules": 7}),
    ] {
        keys["type"] = "create".into();
        ada.refused(keys, "bad_message");
    }
    assert_eq!(server.get("healthz").json()["tables"], 0);
}

#[test]
fn a_refused_rule_is_explained() {
    let server = Server::start("");
    let error =
        server.player("Ada").ask(json!({"type": "create", "game": "cactus", "rules": {"limit": "ten"}}), "error");
    assert_holds(error["message"].as_str().unwrap(), &["bad rules", "ten"]);
    let error = server.player("Ada").ask(json!({"type": "create", "game": "cactus", "rules": {"limt": 50}}), "error");
    assert_holds(error["message"].as_str().unwrap(), &["bad rules", r#"unknown rule "limt"; the nearest is "limit""#]);
}

#[test]
fn the_greeting_comes_first_once_and_well_formed() {
    let server = Server::start("");
    let mut client = server.connect();
    client.refused(json!({"type": "create", "game": "briscola"}), "hello_first");
    client.refused(json!({"type": "hello", "protocol": 2, "nickname": "Ada"}), "bad_protocol");
    for token in ["", "Ada"] {
        client.refused(json!({"type": "hello", "protocol": 1, "nickname": "Ada", "token": token}), "bad_token");
    }
    client.hello("Ada", None).refused(json!({"type": "hello", "protocol": 1, "nickname": "Bea"}), "hello_first");
}
