//! Players who go and come back, look away, or share a browser.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::clocks::assert_started_after;
use super::support::{Client, Server, mover_first};
use crate::support::wait_until;

fn greeted(server: &Server, mut keys: Value) -> (Client, Value) {
    keys["type"] = "hello".into();
    keys["protocol"] = 1.into();
    keys["nickname"] = "Ada".into();
    let mut client = server.connect();
    client.send(keys);
    let answer = client.expect_any(&["welcome", "error"]);
    (client, answer)
}

fn listed(server: &Server) -> usize {
    server.get("api/lobbies").json()["tables"].as_array().unwrap().len()
}

#[test]
fn waiting_for_an_absent_opponent_costs_no_time() {
    let server = Server::start("--idle-seconds 100 --away-seconds 100");
    let began = Instant::now();
    let mut pair = server.pair("briscola");
    let [mover, other] = mover_first(&mut pair);
    let seat = mover.table["seat"].as_u64().unwrap() as usize;
    let token = other.token.clone();
    *other = server.player("Cleo");
    mover.wait(|mover| mover.table["players"][1 - seat]["away"] == true);
    assert_eq!(mover.table["clocks"][seat], Value::Null);
    let used = began.elapsed();
    // Giving up the wait costs none either.
    *mover = server.player("Dora");
    sleep(Duration::from_millis(2100));
    let back = Instant::now();
    assert_started_after(back - used, 100, &server.returning(&token).table["clocks"][seat]);
}

#[test]
fn a_game_that_the_host_never_saw_is_called_off_and_not_lost() {
    let server = Server::start("--away-seconds 1 --idle-seconds 1");
    for way in ["claim", "leave", "resign"] {
        let mut ada = server.player("Ada");
        let mut bea = server.player("Bea");
        let code = ada.create(json!({"game": "cactus"}));
        let token = ada.token.clone();
        drop(ada);
        wait_until("a table without its host is unlisted", || listed(&server) == 0);
        bea.join(&code);
        wait_until("the host's time is up", || bea.sync()["clocks"][0]["seconds"] == 0);
        assert_eq!((&bea.table["players"][0]["unaware"], &bea.table["clocks"][1]), (&true.into(), &Value::Null));
        bea.ask(json!({"type": way}), "left");
        let mut ada = server.returning(&token);
        assert_eq!((&ada.table["players"][1], &ada.table["scene"], listed(&server)), (&Value::Null, &Value::Null, 1));
        assert!(ada.history().is_empty() && bea.history().is_empty());
        ada.ask(json!({"type": "leave"}), "left");
    }
}

#[test]
fn the_clocks_of_a_host_who_looked_away_start_at_the_first_look() {
    let server = Server::start("--idle-seconds 100");
    let mut ada = server.player("Ada");
    let mut bea = server.player("Bea");
    let code = ada.create(json!({"game": "briscola"}));
    ada.send(json!({"type": "attend", "looking": false}));
    ada.sync();
    bea.join(&code);
    assert_eq!(bea.table["players"][0]["unaware"], true);
    sleep(Duration::from_millis(2100));
    let looked = Instant::now();
    ada.send(json!({"type": "attend", "looking": true}));
    bea.wait(|bea| bea.table["players"][0]["unaware"] == false);
    assert_started_after(looked, 100, &bea.table["clocks"][bea.scene["turn"].as_u64().unwrap() as usize]);
}

#[test]
fn a_host_turns_a_guest_away_only_before_moving() {
    let server = Server::start("");
    let [mut ada, mut bea] = server.pair("cactus");
    let code = ada.code();
    bea.refused(json!({"type": "turn_away"}), "not_now");
    ada.say("turn_away");
    bea.expect("left");
    bea.refused(json!({"type": "join", "code": code}), "no_table");
    assert!(ada.history().is_empty());

    let mut pair = [ada, server.player("Cleo")];
    pair[1].join(&code);
    for _ in 0..2 {
        for client in pair.iter_mut() {
            client.sync();
        }
        mover_first(&mut pair)[0].play();
    }
    pair[0].refused(json!({"type": "turn_away"}), "not_now");
}

#[test]
fn an_offer_of_a_rematch_is_withdrawn_on_request_or_with_its_maker() {
    let server = Server::start("");
    let [mut ada, mut bea] = server.pair("briscola");
    ada.say("resign");
    for (request, offers) in [("rematch", true), ("withdraw", false), ("rematch", true)] {
        ada.say(request);
        bea.wait(|bea| bea.is_over() && bea.table["rematch"][0] == offers);
    }
    drop(ada);
    bea.wait(|bea| bea.table["rematch"][0] == false);
    assert!(bea.ask(json!({"type": "rematch"}), "table")["record"].is_string());
}

#[test]
fn a_recap_keeps_back_a_card_that_has_been_seen_or_played_on_from() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    let code = ada.create(json!({"game": "cactus", "bot": "easy"}));
    ada.wait(|ada| !ada.legal().is_empty());
    let peek = ada.ask(ada.some_move(), "step");
    ada.wait(|ada| !ada.legal().is_empty());
    let peeked = |ada: &mut Client, seen: u64| {
        let steps = ada.ask(json!({"type": "recap", "code": code, "seen": seen}), "recap")["steps"].take();
        assert_eq!(steps.as_array().unwrap().last().unwrap()["ply"], ada.expect("table")["ply"]);
        steps.as_array().unwrap().iter().find(|step| step["ply"] == peek["ply"]).unwrap()["event"]["cards"].clone()
    };
    let ply = peek["ply"].as_u64().unwrap();
    assert_eq!((peeked(&mut ada, ply - 1), peeked(&mut ada, ply)), (peek["event"]["cards"].clone(), Value::Null));
    ada.play();
    assert_eq!(peeked(&mut ada, 0), Value::Null);
}

#[test]
fn a_tab_takes_a_player_from_another_only_if_it_insists() {
    let server = Server::start("");
    let (_first, welcome) = greeted(&server, json!({"tab": "one"}));
    let token = &welcome["token"];
    assert_eq!(greeted(&server, json!({"tab": "two", "token": token})).1["code"], "in_use");
    let (mut again, _) = greeted(&server, json!({"tab": "one", "token": token}));
    assert_eq!(greeted(&server, json!({"tab": "two", "token": token, "insist": true})).1["token"], *token);
    again.expect_error("replaced");
}

#[test]
fn a_device_finds_the_seat_and_the_games_of_any_of_its_players() {
    let server = Server::start("");
    let [mut ada, mut bea] = server.pair("briscola");
    let mut cleo = server.player("Cleo");
    ada.ask(json!({"type": "leave"}), "left");
    bea.ask(json!({"type": "leave"}), "left");
    cleo.create(json!({"game": "cactus", "bot": "hard"}));
    cleo.ask(json!({"type": "leave"}), "left");
    let code = cleo.create(json!({"game": "cactus"}));
    let tokens = [ada, bea, cleo].map(|client| client.token);
    wait_until("all have gone", || listed(&server) == 0);

    let (mut tab, welcome) = greeted(&server, json!({"token": tokens[0], "others": ["?", tokens[1], tokens[2]]}));
    assert_eq!((&welcome["token"], tab.expect("table")["code"].as_str()), (&json!(tokens[2]), Some(&*code)));
    let games = tab.ask(json!({"type": "history", "others": tokens}), "history")["games"].take();
    assert_eq!(
        games.as_array().unwrap().iter().map(|game| &game["bot"]).collect::<Vec<_>>(),
        [&json!("hard"), &Value::Null]
    );
    tab.refused(json!({"type": "history", "others": vec![""; 101]}), "bad_message");
}
