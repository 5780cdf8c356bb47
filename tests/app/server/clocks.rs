//! Claims and sweeps, with limits of a second or two.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::durability::set_failing;
use super::support::{Client, Server, mover_first};
use crate::support::{GAMES, wait_until};

/// Claims until the server allows it, and checks the win.
fn claim_in_the_end(client: &mut Client) {
    wait_until("the claim is granted", || {
        client.say("claim");
        let answer = client.expect_any(&["table", "error"]);
        assert!(answer["type"] == "table" || answer["code"] == "not_now", "{answer}");
        client.is_over()
    });
    let result = &client.scene["result"];
    assert_eq!((&result["winner"], &result["forfeit"]), (&client.table["seat"], &json!("timeout")));
}

/// Checks that a clock of `full` seconds has lost no time from before `moment`, however slowly the test runs.
#[track_caller]
pub fn assert_started_after(moment: Instant, full: u64, clock: &Value) {
    let least = full.saturating_sub(moment.elapsed().as_secs());
    assert!((least..=full).contains(&clock["seconds"].as_u64().unwrap()), "{clock}");
}

fn tables(server: &Server) -> Value {
    server.get("healthz").json()["tables"].take()
}

#[test]
fn an_away_player_has_a_visible_countdown_that_coming_back_stops() {
    let server = Server::start("--away-seconds 100 --idle-seconds 500");
    let [mut ada, bea] = server.pair("briscola");
    let token = bea.token.clone();
    let left = Instant::now();
    drop(bea);
    ada.wait(|ada| ada.table["players"][1]["away"] == true);
    let clock = &ada.table["clocks"][1];
    assert_eq!(clock["reason"], "away");
    assert_started_after(left, 100, clock);
    ada.refused(json!({"type": "claim"}), "not_now");
    let _bea = server.returning(&token);
    ada.wait(|ada| ada.table["players"][1]["away"] == false);
    assert_ne!(ada.table["clocks"][1]["reason"], "away");
}

#[test]
fn a_player_away_too_long_loses_to_a_claim() {
    let server = Server::start("--away-seconds 1");
    let [mut ada, bea] = server.pair("cactus");
    let token = bea.token.clone();
    drop(bea);
    claim_in_the_end(&mut ada);
    assert_eq!(server.record(&mut ada).json()["forfeit"], json!({"seat": 1, "reason": "timeout"}));
    assert_eq!(server.returning(&token).ask(json!({"type": "history"}), "history")["games"][0]["result"]["winner"], 0);
}

#[test]
fn only_the_player_to_move_is_idle() {
    let server = Server::start("--idle-seconds 1");
    let mut pair = server.pair("briscola");
    let [mover, other] = mover_first(&mut pair);
    let seat = mover.table["seat"].as_u64().unwrap() as usize;
    let clocks = other.sync()["clocks"].take();
    assert_eq!((&clocks[seat]["reason"], &clocks[1 - seat]), (&json!("idle"), &Value::Null));
    wait_until("the clock runs out", || mover.sync()["clocks"][seat]["seconds"] == 0);
    mover.refused(json!({"type": "claim"}), "not_now");
    // Coming back is no move.
    *mover = server.returning(&mover.token);
    assert_eq!(mover.table["clocks"][seat]["seconds"], 0);
    claim_in_the_end(other);
}

#[test]
fn the_waiting_player_s_reload_gives_a_staller_no_more_time() {
    let server = Server::start("--idle-seconds 1");
    let mut pair = server.pair("briscola");
    let [staller, other] = mover_first(&mut pair);
    let seat = staller.table["seat"].as_u64().unwrap() as usize;
    let token = other.token.clone();
    wait_until("the clock runs out", || other.sync()["clocks"][seat]["seconds"] == 0);
    *other = server.player("Cleo");
    staller.wait(|staller| staller.table["players"][1 - seat]["away"] == true);
    let mut back = server.returning(&token);
    assert_eq!(back.table["clocks"][seat]["seconds"], 0);
    claim_in_the_end(&mut back);
}

#[test]
fn bot_and_hot_seat_tables_have_no_clock() {
    let server = Server::start("");
    for (game, other) in GAMES.into_iter().flat_map(|game| [(game, "bot"), (game, "guest")]) {
        let mut ada = server.player("Ada");
        ada.create(json!({"game": game, other: "easy"}));
        ada.reach(1);
        assert_eq!(ada.sync()["clocks"], json!([null, null]));
        ada.refused(json!({"type": "claim"}), "not_now");
    }
}

#[test]
fn a_waiting_lobby_outlives_its_creator_s_socket() {
    let server = Server::start("--away-seconds 1 --idle-seconds 1");
    let mut ada = server.player("Ada");
    let code = ada.create(json!({"game": "briscola", "private": true}));
    let token = ada.token.clone();
    drop(ada);
    sleep(Duration::from_millis(1500));
    let mut bea = server.player("Bea");
    let joined = Instant::now();
    bea.join(&code);
    assert_started_after(joined, 1, &bea.expect("step")["clocks"][0]);
    assert_eq!(server.returning(&token).table["players"][1]["name"], "Bea");
}

#[test]
fn a_lobby_does_not_outlive_a_creator_who_never_comes_back() {
    let server = Server::start("--lobby-seconds 1");
    let [mut stays, mut goes] = ["Ada", "Bea"].map(|name| server.player(name));
    let kept = stays.create(json!({"game": "briscola"}));
    let code = goes.create(json!({"game": "briscola"}));
    let token = goes.token.clone();
    drop(goes);
    wait_until("the lobby is swept", || tables(&server) == 1);
    assert_eq!(stays.sync()["code"], kept);
    server.returning(&token).refused(json!({"type": "join", "code": code}), "no_table");
}

#[test]
fn abandoned_tables_are_swept_from_the_disk_too() {
    let server = Server::start("--abandon-seconds 1");
    let pair = server.pair("briscola");
    let mut spectator = server.spectator(&pair[0].code());
    let token = pair[0].token.clone();
    drop((server.pair("cactus"), pair));
    spectator.expect("left");
    wait_until("both tables are swept", || tables(&server) == 0);
    let server = Server::start_in(server.terminate(), "");
    assert_eq!(server.returning(&token).table, Value::Null);
    assert_eq!(tables(&server), 0);
}

#[test]
fn downtime_is_not_held_against_the_players() {
    let server = Server::start("");
    let [ada, bea] = server.pair("briscola");
    let folder = server.kill();
    sleep(Duration::from_secs(3));
    let restarted = Instant::now();
    let server = Server::start_in(folder, "--away-seconds 100 --idle-seconds 500");
    let mut ada = server.returning(&ada.token);
    assert_started_after(restarted, 100, &ada.table["clocks"][1]);
    ada.refused(json!({"type": "claim"}), "not_now");
    let mut pair = [ada, server.returning(&bea.token)];
    let [mover, _] = mover_first(&mut pair);
    let seat = mover.table["seat"].as_u64().unwrap() as usize;
    assert_started_after(restarted, 500, &mover.sync()["clocks"][seat]);
    mover.play();
}

#[test]
fn a_game_against_a_bot_or_on_one_device_is_kept_while_there_is_room() {
    let server = Server::start("--abandon-seconds 1");
    let tokens = ["bot", "guest"].map(|other| {
        let mut ada = server.player("Ada");
        ada.create(json!({"game": "briscola", other: "easy"}));
        ada.token
    });
    drop(server.pair("briscola"));
    wait_until("the later table is swept", || tables(&server).as_u64() < Some(3));
    for token in tokens {
        assert!(server.returning(&token).scene["turn"].is_u64());
    }
}

#[test]
fn whoever_is_back_first_from_an_outage_of_both_cannot_claim_at_once() {
    let server = Server::start("--away-seconds 100 --idle-seconds 500");
    let began = Instant::now();
    let [ada, mut bea] = server.pair("briscola");
    drop(ada);
    bea.wait(|bea| bea.table["players"][0]["away"] == true);
    drop(bea.socket);
    wait_until("both have gone", || server.get("healthz").json()["connections"] == 1);
    let used = began.elapsed();
    sleep(Duration::from_millis(2100));
    let back = Instant::now();
    assert_started_after(back - used, 100, &server.returning(&bea.token).table["clocks"][0]);
}

#[test]
fn time_in_which_no_move_could_be_stored_is_not_held_against_the_mover() {
    let server = Server::start("--idle-seconds 100");
    let mut pair = server.pair("briscola");
    let [mover, other] = mover_first(&mut pair);
    set_failing(&server, true);
    sleep(Duration::from_millis(2100));
    let refused = Instant::now();
    mover.refused(mover.some_move(), "storage");
    set_failing(&server, false);
    assert_started_after(refused, 100, &other.sync()["clocks"][mover.table["seat"].as_u64().unwrap() as usize]);
}
