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
    assert_eq!(bea.expect("left")["reason"], "turned_away");
    let mut dora = server.player("Dora");
    dora.join(&code);
    ada.say("turn_away");
    dora.expect("left");
    for guest in [&mut bea, &mut dora] {
        guest.refused(json!({"type": "join", "code": code}), "turned_away");
        assert_eq!(guest.ask(json!({"type": "inspect", "code": code}), "invitation")["state"], "turned_away");
    }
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
    let token = ada.token.clone();
    drop(ada);
    bea.wait(|bea| bea.table["rematch"][0] == false);
    assert!(bea.ask(json!({"type": "rematch"}), "table")["record"].is_string());
    let server = Server::start_in(server.kill(), "");
    let mut ada = server.returning(&token);
    assert_eq!(ada.table["rematch"], json!([false, false]));
    assert!(ada.ask(json!({"type": "rematch"}), "table")["record"].is_string());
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

#[test]
fn a_rematch_that_is_called_off_leaves_nobody_as_a_host() {
    let server = Server::start("");
    let [mut cleo, mut ada] = server.pair("briscola");
    let mut onlooker = server.spectator(&cleo.code());
    cleo.say("resign");
    cleo.say("rematch");
    cleo.send(json!({"type": "attend", "looking": false}));
    cleo.sync();
    ada.say("rematch");
    ada.ask(json!({"type": "leave"}), "left");
    for client in [&mut cleo, &mut onlooker] {
        assert_eq!(client.expect("left")["reason"], "called_off");
    }
    assert_eq!(listed(&server), 0);
}

#[test]
fn an_invitation_says_what_has_become_of_its_table() {
    let server = Server::start("");
    let [mut ada, mut bea] = ["Ada", "Bea"].map(|name| server.player(name));
    let code = ada.create(json!({"game": "cactus"}));
    let token = ada.token.clone();
    let state = || server.player("Cleo").ask(json!({"type": "inspect", "code": code}), "invitation")["state"].take();
    assert_eq!(state(), "open");
    drop(ada);
    wait_until("the host has gone", || state() == "host_away");
    let _ada = server.returning(&token);
    bea.join(&code);
    assert_eq!(state(), "playing");
    bea.ask(json!({"type": "resign"}), "table");
    wait_until("it is over", || state() == "over");
}

#[test]
fn a_table_without_a_clock_waits_for_both_players() {
    let server = Server::start("--away-seconds 1 --idle-seconds 1 --abandon-seconds 1 --lobby-seconds 1");
    server.player("Cleo").refused(json!({"type": "create", "game": "cactus", "no_clock": true}), "bad_message");
    let tokens =
        server.pair_at(json!({"game": "cactus", "private": true, "no_clock": true})).map(|player| player.token);
    drop(server.pair("cactus"));
    wait_until("the table with a clock is closed", || server.get("healthz").json()["tables"] == 1);
    let mut ada = server.returning(&tokens[0]);
    assert_eq!(ada.table["clocks"], json!([null, null]));
    ada.refused(json!({"type": "claim"}), "not_now");
}

#[test]
fn a_guest_who_stopped_waiting_for_the_host_does_not_lose() {
    let server = Server::start("--away-seconds 1 --idle-seconds 1");
    for closes_the_page in [true, false] {
        let [mut ada, mut bea] = ["Ada", "Bea"].map(|name| server.player(name));
        let code = ada.create(json!({"game": "briscola"}));
        drop(ada.socket);
        wait_until("the host has gone", || listed(&server) == 0);
        bea.join(&code);
        bea.send(json!({"type": "attend", "looking": false}));
        bea.sync();
        let token = bea.token.clone();
        let _open = (!closes_the_page).then_some(bea);
        let mut ada = server.returning(&ada.token);
        assert_eq!(ada.sync()["players"][1]["unaware"], true);
        if ada.scene["turn"] == 0 {
            ada.play();
        }
        wait_until("the guest's time is up", || ada.sync()["clocks"][1]["seconds"] == 0);
        ada.ask(json!({"type": "claim"}), "left");
        assert!(ada.history().is_empty() && server.returning(&token).history().is_empty());
    }
}

#[test]
fn without_a_clock_a_game_counts_though_its_players_never_meet() {
    let server = Server::start("");
    let all_gone = || wait_until("all have gone", || server.get("healthz").json()["connections"] == 1);
    let mut ada = server.player("Ada");
    let code = ada.create(json!({"game": "briscola", "private": true, "no_clock": true}));
    drop(ada.socket);
    all_gone();
    server.player("Bea").join(&code);
    all_gone();
    let mut ada = server.returning(&ada.token);
    assert_eq!(ada.ask(json!({"type": "resign"}), "table")["scene"]["result"]["winner"], 1);
}
