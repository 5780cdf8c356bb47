//! A player has several seats, and linked tokens are one player.

use serde_json::{Value, json};

use super::support::{Client, Server, fetch, mover_first};
use crate::support::{Folder, wait_until};

fn step_away(client: &mut Client) {
    client.ask(json!({"type": "step_away"}), "left");
}

fn seats(client: &mut Client) -> Vec<Value> {
    // Lists that came unasked are passed over.
    client.ask(json!({"type": "ping"}), "pong");
    client.ask(json!({"type": "seats"}), "seats")["tables"].as_array().unwrap().clone()
}

fn codes(client: &mut Client) -> Vec<String> {
    seats(client).iter().map(|seat| seat["code"].as_str().unwrap().into()).collect()
}

fn against_bot(client: &mut Client) -> String {
    client.create(json!({"game": "briscola", "bot": "easy"}))
}

fn without_clock(server: &Server) -> [Client; 2] {
    server.pair_at(json!({"game": "briscola", "private": true, "no_clock": true}))
}

#[test]
fn seats_are_kept_through_a_restart_and_those_that_wait_come_first() {
    let server = Server::start("");
    let mut pair = without_clock(&server);
    let [mover, other] = mover_first(&mut pair);
    let (friendly, token) = (other.code(), other.token.clone());
    let hand = other.sync()["scene"]["board"]["hands"][other.table["seat"].as_u64().unwrap() as usize].clone();
    step_away(other);
    let lonely = against_bot(other);
    step_away(other);
    let open = other.create(json!({"game": "cactus"}));
    step_away(other);
    assert_eq!(server.get("api/lobbies").json()["tables"], json!([]));
    assert_eq!(seats(other).iter().find(|seat| seat["code"] == friendly).unwrap()["your_turn"], false);

    mover.play();
    while other.expect("seats")["tables"][0]["awaited"] != true {}
    let server = Server::start_in(server.kill(), "");
    let mut back = server.connect();
    let hello = json!({"type": "hello", "protocol": 1, "nickname": "Bea", "token": token});
    assert_eq!(back.ask(hello, "welcome")["seated"], false);
    wait_until("the bot has moved", || codes(&mut back) == [&*friendly, &*lonely, &*open]);
    let first = seats(&mut back).remove(0);
    assert_eq!(
        [&first["game"], &first["players"], &first["your_turn"], &first["moves"]],
        [&json!("briscola"), &json!(["Ada", "Bea"]), &json!(true), &json!(1)]
    );
    let table = back.ask(json!({"type": "join", "code": friendly}), "table");
    assert_eq!(table["scene"]["legal"], hand);
    back.refused(json!({"type": "join", "code": lonely}), "already_seated");
}

#[test]
fn stepping_away_from_a_clock_is_being_away_and_hears_no_more_of_the_table() {
    let server = Server::start("--away-seconds 1");
    let mut pair = server.pair("briscola");
    let [mover, other] = mover_first(&mut pair);
    let (code, seat) = (other.code(), other.table["seat"].as_u64().unwrap() as usize);
    step_away(other);
    assert_eq!(seats(other)[0]["timed"], true);
    mover.play();
    other.refused(json!({"type": "resign"}), "not_seated");
    wait_until("the clock has run out", || mover.sync()["clocks"][seat] == json!({"reason": "away", "seconds": 0}));
    mover.ask(json!({"type": "claim"}), "table");
    other.send(json!({"type": "ping"}));
    while let Some(message) = other.receive().filter(|message| message["type"] != "pong") {
        assert_eq!(message["type"], "seats");
    }
    let table = other.ask(json!({"type": "watch", "code": code}), "table");
    assert_eq!((&table["seat"], &table["scene"]["result"]["forfeit"]), (&json!(seat), &json!("timeout")));
}

#[test]
fn friends_who_are_never_there_together_have_a_rematch() {
    let server = Server::start("");
    let [mut ada, mut bea] = without_clock(&server);
    let (code, tokens) = (ada.code(), [ada.token.clone(), bea.token.clone()]);
    step_away(&mut bea);
    ada.say("resign");
    ada.say("rematch");
    ada.wait(|ada| ada.table["rematch"][0] == true);
    drop([ada, bea]);
    let server = Server::start_in(server.terminate(), "");
    let mut bea = server.connect().hello("Bea", Some(&tokens[1]));
    let seat = seats(&mut bea).remove(0);
    assert_eq!([&seat["over"], &seat["awaited"]], [true, true]);
    assert_eq!(bea.ask(json!({"type": "join", "code": code}), "table")["scene"]["result"]["winner"], 1);
    bea.ask(json!({"type": "rematch"}), "step");
    assert_eq!(server.returning(&tokens[0]).table["record"], Value::Null);
}

#[test]
fn a_player_has_at_most_32_seats() {
    let server = Server::start("");
    let code = server.player("Bea").create(json!({"game": "cactus"}));
    let mut ada = server.player("Ada");
    for _ in 0..32 {
        ada.create(json!({"game": "cactus"}));
        step_away(&mut ada);
    }
    ada.refused(json!({"type": "create", "game": "cactus"}), "limit");
    ada.refused(json!({"type": "join", "code": code}), "limit");
    let own = codes(&mut ada).remove(0);
    ada.ask(json!({"type": "join", "code": own}), "table");
    ada.ask(json!({"type": "leave"}), "left");
    ada.ask(json!({"type": "join", "code": code}), "step");
}

#[test]
fn linked_tokens_stay_one_player_with_the_games_of_both() {
    let server = Server::start("");
    let [mut desk, mut phone] = ["Ada", "Ada"].map(|name| server.player(name));
    let mut begun = Vec::new();
    for device in [&mut desk, &mut phone] {
        against_bot(device);
        device.ask(json!({"type": "leave"}), "left");
        begun.push(against_bot(device));
    }
    let mut linked = server.connect();
    linked.ask(
        json!({"type": "hello", "protocol": 1, "nickname": "Ada", "token": desk.token, "also": [phone.token]}),
        "table",
    );
    assert_eq!(linked.code(), begun[0]);
    phone.expect_error("replaced");

    let server = Server::start_in(server.kill(), "");
    let mut phone = server.returning(&phone.token);
    let mut kept = codes(&mut phone);
    kept.sort();
    begun.sort();
    assert_eq!((kept, phone.history().len()), (begun, 2));
    let counts = "SELECT group_concat(games) FROM players";
    assert_eq!(server.database().query_row(counts, [], |row| row.get::<_, String>(0)).unwrap(), "2");
}

#[test]
fn both_sides_keep_a_challenge_and_a_second_try_is_marked() {
    let server = Server::start("");
    let [mut ada, mut bea] = ["Player", "Bea"].map(|name| server.player(name));
    against_bot(&mut ada);
    ada.ask(json!({"type": "leave"}), "left");
    let record = ada.history()[0]["record"].as_str().unwrap().to_owned();
    let key = server.get(&format!("{record}/challenge")).json()["challenge"].take();
    let keys = json!({"game": "briscola", "challenge": key, "challenger": "Ada"});
    assert_eq!(ada.ask(json!({"type": "seats"}), "challenges")["attempts"], json!([]));
    for earlier in [0, 1] {
        let code = bea.create(keys.clone());
        assert_eq!(bea.table["challenger"]["earlier_tries"], earlier);
        step_away(&mut bea);
        assert_eq!(bea.create(keys.clone()), code);
        bea.ask(json!({"type": "leave"}), "left");
        assert_eq!(ada.expect("challenges")["attempts"][0]["earlier_tries"], earlier);
    }
    for (own, client) in [&mut ada, &mut bea].into_iter().enumerate() {
        let challenges = client.ask(json!({"type": "seats"}), "challenges")["attempts"].take();
        let told = |it: &Value| json!([it["names"], it["own"], it["earlier_tries"], it["results"][1]["forfeit"]]);
        let expected = [1, 0].map(|earlier| json!([["Ada", "Bea"], own, earlier, "resigned"]));
        assert_eq!(Vec::from_iter(challenges.as_array().unwrap().iter().map(told)), expected);
    }
    ada.create(keys);
    assert_eq!(ada.table["challenger"]["earlier_tries"], 1);
}

#[test]
fn a_deserted_game_is_not_listed_and_no_person_passes_for_a_bot() {
    let server = Server::start("");
    let [mut bot, mut bea] = ["easy BOT", "Bea"].map(|name| server.player(name));
    let code = bot.create(json!({"game": "briscola"}));
    bea.join(&code);
    step_away(&mut bea);
    assert_eq!(server.get("api/lobbies").json()["tables"][0]["players"], json!(["“easy BOT”", "Bea"]));
    step_away(&mut bot);
    assert_eq!(server.get("api/lobbies").json()["tables"], json!([]));
}

#[test]
fn a_cookie_gives_its_token_back() {
    let server = Server::start("");
    let ask = |header: &str| fetch(server.port, "GET", "api/mazzo-player/token", &[header]);
    let token = server.player("Ada").token.clone();
    let page = ask(&format!("Mazzo-Token: {token}"));
    let (cookie, attributes) = page.header("set-cookie").unwrap().split_once("; ").unwrap();
    assert_eq!(attributes, "max-age=34560000; httponly; samesite=strict");
    assert_eq!(ask(&format!("Cookie: other=1; {cookie}")).json()["token"], token);
    assert_eq!(ask(&format!("Cookie: mazzo-0={token}")).json()["token"], Value::Null);
    assert_eq!(ask("Mazzo-Token: a; Path=/").header("set-cookie"), None);
}

#[test]
fn a_database_of_schema_5_opens_whole() {
    let folder = Folder::new();
    let database = rusqlite::Connection::open(folder.path("server.db")).unwrap();
    database.execute_batch(include_str!("../../fixtures/server-v5.sql")).unwrap();
    let server = Server::start_in(folder, "");
    let mut phone = server.connect().hello("Ada", Some(&"c".repeat(32)));
    let told = |seat: &Value| json!([seat["players"], seat["awaited"]]);
    let kept = Vec::from_iter(seats(&mut phone).iter().map(told));
    assert_eq!(kept, [json!([["Ada", "Bea"], true]), json!([["Ada", "Medium bot"], false])]);
    assert_eq!(phone.expect("challenges")["attempts"][0]["names"], json!(["Ada", "Bea"]));
    assert_eq!(phone.history().len(), 2);
}
