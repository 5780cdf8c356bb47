//! Finding a table and keeping one's seat.

use std::sync::Barrier;
use std::thread;

use serde_json::{Value, json};

use super::support::{Client, Server, play_out, rematch};

/// Reads lists until one passes `done`.
fn list_where(browser: &mut Client, done: impl Fn(&[Value]) -> bool) -> Vec<Value> {
    let lists = std::iter::repeat_with(|| browser.expect("lobbies")["tables"].as_array().unwrap().clone());
    lists.into_iter().find(|tables| done(tables)).unwrap()
}

#[test]
fn the_live_list_follows_public_tables() {
    let server = Server::start("");
    let mut browser = server.player("Cleo");
    assert_eq!(browser.ask(json!({"type": "browse"}), "lobbies")["tables"], json!([]));
    let mut hosts = ["Ada", "Bea", "Dino"].map(|name| server.player(name));
    let codes = hosts.each_mut().map(|host| host.create(json!({"game": "briscola"})));
    let mut guest = server.player("Eva");
    guest.join(&codes[2]);
    let entry = |index: usize, players: &[&str]| json!({"code": codes[index], "game": "briscola", "rules": {}, "players": players, "open": players.len() == 1});
    let tables = list_where(&mut browser, |tables| tables.iter().any(|table| table["open"] == false));
    assert_eq!(tables, [entry(1, &["Bea"]), entry(0, &["Ada"]), entry(2, &["Dino", "Eva"])]);
    assert_eq!(server.get("api/lobbies").json(), json!({"tables": tables}));
    hosts[0].ask(json!({"type": "leave"}), "left");
    assert_eq!(
        list_where(&mut browser, |tables| tables.len() == 2),
        tables[..1].iter().chain(&tables[2..]).cloned().collect::<Vec<_>>()
    );
}

#[test]
fn the_list_has_the_newest_100_tables() {
    let server = Server::start("");
    let mut hosts: Vec<_> = (0..120).map(|_| server.player("Ada")).collect();
    let mut codes: Vec<Value> = hosts.iter_mut().map(|host| host.create(json!({"game": "cactus"})).into()).collect();
    codes.reverse();
    let list = server.player("Bea").ask(json!({"type": "browse"}), "lobbies");
    let tables = list["tables"].as_array().unwrap();
    assert_eq!(tables.iter().map(|table| table["code"].clone()).collect::<Vec<_>>(), codes[..100]);
}

#[test]
fn a_private_table_is_unlisted_and_its_code_ignores_case() {
    let server = Server::start("--public-url https://cards.example/briscola/");
    let mut ada = server.player("Ada");
    let mut bea = server.player("Bea");
    let code = ada.create(json!({"game": "cactus", "private": true}));
    let invite = ada.table["invite"].as_str().unwrap();
    assert!(invite.starts_with("https://cards.example/briscola/") && invite.ends_with(&code), "{invite}");
    assert_eq!(bea.ask(json!({"type": "browse"}), "lobbies")["tables"], json!([]));
    assert_eq!(server.get("api/lobbies").json()["tables"], json!([]));
    for kind in ["join", "watch"] {
        bea.refused(json!({"type": kind, "code": "AAAAAAAAAA"}), "no_table");
    }
    bea.join(&code.to_lowercase());
    assert_eq!(bea.expect("step")["event"]["type"], "deal");
}

#[test]
fn simultaneous_joins_never_seat_three() {
    let server = Server::start("");
    let mut host = server.player("Host");
    let code = host.create(json!({"game": "briscola"}));
    let racers = (0..100).map(|index| server.player(&format!("Racer {index}")));
    let start = Barrier::new(100);
    let mut racers: Vec<Client> = racers.collect();
    let answers: Vec<Value> = thread::scope(|scope| {
        let race = |racer: &mut Client| {
            start.wait();
            racer.send(json!({"type": "join", "code": code}));
            racer.expect_any(&["table", "error"])
        };
        let threads: Vec<_> = racers.iter_mut().map(|racer| scope.spawn(move || race(racer))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(answers.iter().filter(|answer| answer["code"] == "table_full").count(), 99);
    let winner = answers.iter().position(|answer| answer["seat"] == 1).unwrap();
    host.reach(1);
    assert_eq!(host.table["players"][1]["name"], format!("Racer {winner}"));
    assert_eq!(play_out(&mut [host, racers.swap_remove(winner)]).len(), 40);
}

#[test]
fn a_join_between_listing_and_subscribing_is_not_missed() {
    let server = Server::start("");
    let [mut ada, mut bea, mut browser] = ["Ada", "Bea", "Cleo"].map(|name| server.player(name));
    let code = ada.create(json!({"game": "briscola"}));
    assert_eq!(server.get("api/lobbies").json()["tables"][0]["open"], true);
    bea.join(&code);
    browser.say("browse");
    let tables = list_where(&mut browser, |tables| tables.iter().any(|table| table["open"] == false));
    assert_eq!(tables[0]["players"], json!(["Ada", "Bea"]));
}

#[test]
fn a_returning_player_gets_its_own_seat_and_never_both() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    let code = ada.create(json!({"game": "briscola"}));
    let mut back = server.returning(&ada.token);
    ada.expect_error("replaced");
    ada.drain();
    back.refused(json!({"type": "join", "code": code}), "already_seated");
    let table = back.sync();
    assert_eq!((&table["seat"], &table["players"][1]), (&json!(0), &Value::Null));
    assert_eq!(table["players"][0]["away"], false);
}

#[test]
fn after_a_refresh_one_s_own_nickname_is_not_taken() {
    let server = Server::start("");
    let [ada, bea] = server.pair("briscola");
    let token = bea.token.clone();
    let scene = bea.scene.clone();
    drop(bea);
    let bea = server.connect().hello("Bea", Some(&token));
    assert_eq!((&bea.token, &bea.scene), (&token, &scene));
    assert_eq!(play_out(&mut [ada, bea]).len(), 40);
}

#[test]
fn a_nickname_is_not_an_identity() {
    let server = Server::start("");
    let mut first = server.player("Ada");
    let mut second = server.player("Ada");
    assert_ne!(first.token, second.token);
    second.join(&first.create(json!({"game": "briscola"})));
    assert_eq!(second.table["seat"], 1);
    assert_eq!(server.player("Ada").sync()["type"], "left");
}

#[test]
fn two_rematch_offers_that_cross_start_one_game() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    for _ in 0..10 {
        pair[0].ask(json!({"type": "resign"}), "table");
        let ply = pair[0].ply;
        rematch(&mut pair);
        assert_eq!(pair[0].sync()["ply"], ply + 1);
        assert!(!pair[0].is_over());
    }
}

#[test]
fn nicknames_are_trimmed_and_may_be_in_any_script() {
    let server = Server::start("");
    let mut client = server.player("Ada");
    for name in ["Niccolò", "李小龙", "مريم", "अनुष्का", "<b>'; DROP TABLE --", "🂡 Asso", &"è".repeat(24)]
    {
        let welcome = client.ask(json!({"type": "rename", "nickname": format!("  {name} ")}), "welcome");
        assert_eq!(welcome["nickname"], name);
        client.create(json!({"game": "briscola"}));
        assert_eq!(client.table["players"][0]["name"], name);
        client.ask(json!({"type": "leave"}), "left");
    }
    let welcome = client.ask(json!({"type": "rename", "nickname": "Ada\r\n\t\u{2028}Rossi"}), "welcome");
    assert_eq!(welcome["nickname"], "Ada Rossi");
}

#[test]
fn nicknames_are_bounded_and_carry_no_control_or_direction_characters() {
    let server = Server::start("");
    let mut client = server.player("Ada");
    let hidden = "\0\u{8}\u{1b}\u{7f}\u{9b}\u{61c}\u{200e}\u{200f}\u{202a}\u{202e}\u{2066}\u{2069}".chars();
    for name in hidden.map(|hidden| format!("A{hidden}da")).chain([String::new(), "   ".into(), "a".repeat(25)]) {
        server.connect().refused(json!({"type": "hello", "protocol": 1, "nickname": name}), "bad_nickname");
        client.refused(json!({"type": "rename", "nickname": name}), "bad_nickname");
        client.refused(json!({"type": "create", "game": "briscola", "guest": name}), "bad_nickname");
    }
}
