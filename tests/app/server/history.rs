//! Which finished games are kept.

use serde_json::{Value, json};

use super::support::{Client, Server, mover_first, moves_of, rematch};
use crate::support::wait_until;

/// The fewest moves of a game that is not empty.
const REAL: usize = 7;

fn begin_in_earnest(pair: &mut [Client; 2]) {
    for _ in 0..REAL {
        mover_first(pair)[0].play();
    }
}

#[test]
fn history_is_newest_first_and_bounded() {
    let server = Server::start("--max-history 2");
    let mut pair = server.pair("briscola");
    let mut records = Vec::new();
    for _ in 0..3 {
        begin_in_earnest(&mut pair);
        pair[0].ask(json!({"type": "resign"}), "table");
        records.insert(0, pair[0].table["record"].clone());
        rematch(&mut pair);
    }
    wait_until("the oldest is pruned", || server.get(records[2].as_str().unwrap()).status == 404);
    let kept: Vec<Value> = pair[0].history().iter().map(|game| game["record"].clone()).collect();
    assert_eq!(kept, records[..2]);
}

#[test]
fn old_games_expire() {
    let server = Server::start("--history-days 2");
    let [old, recent] = [3, 1].map(|days| {
        let [mut ada, _bea] = server.pair("briscola");
        let path = ada.ask(json!({"type": "resign"}), "table")["record"].as_str().unwrap().to_string();
        let age = "UPDATE games SET ended = ended - ? * 86400 WHERE 'api/records/' || id = ?";
        assert_eq!(server.database().execute(age, (days, &path)), Ok(1));
        path
    });
    wait_until("the old game is pruned", || server.get(&old).status == 404);
    assert_eq!(server.get(&recent).status, 200);
}

#[test]
fn by_default_no_game_expires() {
    let server = Server::start("");
    let [mut ada, _bea] = server.pair("briscola");
    ada.ask(json!({"type": "resign"}), "table");
    assert_eq!(server.database().execute("UPDATE games SET ended = 0", ()), Ok(1));
    let server = Server::start_in(server.kill(), "--lobby-seconds 1");
    wait_until("sweeps have run", || server.get("healthz").json()["tables"] == 0);
    assert_eq!(server.returning(&ada.token).history().len(), 1);
}

#[test]
fn a_long_history_is_listed_a_hundred_games_at_a_time() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    flood(&mut ada, 103, 0);
    let latest = ada.history();
    let mut before = |record: &Value| ada.ask(json!({"type": "history", "before": record}), "history")["games"].take();
    let earlier = before(&latest[98]["record"]);
    assert_eq!((latest.len(), earlier.as_array().unwrap().len(), &earlier[0]), (100, 4, &latest[99]));
    assert_eq!(before(&json!("api/records/unknown")), json!([]));
}

/// Resigns this many games at a hot-seat table, each after this many moves.
fn flood(client: &mut Client, games: usize, moves: usize) {
    client.create(json!({"game": "briscola", "guest": "Bea"}));
    client.expect("step");
    for game in 0..games {
        if game > 0 {
            client.say("resign");
            client.ask(json!({"type": "rematch"}), "step");
        }
        for _ in 0..moves {
            client.ask(json!({"type": "look"}), "table");
            client.play();
        }
    }
    client.ask(json!({"type": "leave"}), "left");
}

fn player_with(server: &Server, games: usize, moves: usize) -> Client {
    player_from(server, "192.0.2.1", games, moves)
}

fn player_from(server: &Server, address: &str, games: usize, moves: usize) -> Client {
    let mut client = server.player_at(address);
    flood(&mut client, games, moves);
    client
}

/// The number of games kept, once the database's own counts are found to be true.
fn kept(server: &Server) -> u32 {
    let count = |query| server.database().query_row(query, [], |row| row.get::<_, u32>(0)).unwrap();
    let places = "SELECT count(player0) + count(nullif(player1, coalesce(player0, ''))) FROM games";
    assert_eq!(count("SELECT sum(games) FROM players"), count(places));
    assert_eq!(count("SELECT sum(games) FROM origins"), count("SELECT count(origin) FROM games"));
    assert_eq!(count("SELECT games FROM totals"), count("SELECT count(*) FROM games"));
    count("SELECT games FROM totals")
}

#[test]
fn a_flood_of_empty_games_costs_nobody_a_real_one() {
    for moves in [0, 1] {
        let server = Server::start("--max-history 20");
        let mut veteran = player_with(&server, 3, REAL);
        let before = veteran.history();
        let flood_under_new_tokens = || {
            for _ in 0..12 {
                player_with(&server, 2, moves);
            }
        };
        flood_under_new_tokens();
        let mut newcomer = player_with(&server, 2, REAL);
        flood_under_new_tokens();
        flood(&mut newcomer, 1, moves);
        assert_eq!(veteran.history(), before);
        let games = newcomer.history();
        assert_eq!((games.len(), kept(&server)), (2, 20));
        for game in games {
            assert_eq!(moves_of(&server.get(game["record"].as_str().unwrap()).json()).len(), REAL);
        }
    }
}

#[test]
fn the_address_that_has_filled_the_history_gives_way_even_after_a_restart() {
    let flags = "--max-history 20 --trusted-proxy 127.0.0.1";
    let server = Server::start(flags);
    let veteran = player_from(&server, "192.0.2.2", 3, REAL);
    let neighbour = player_with(&server, 1, REAL + 1);
    for _ in 0..20 {
        player_with(&server, 1, REAL);
    }
    let late_neighbour = player_with(&server, 1, REAL + 1);
    let server = Server::start_in(server.kill(), flags);
    let newcomer = player_from(&server, "192.0.2.3", 2, REAL);
    let games_of = |player: Client| server.returning(&player.token).history().len();
    assert_eq!([veteran, neighbour, late_neighbour, newcomer].map(games_of), [3, 1, 1, 2]);
    assert_eq!(kept(&server), 20);
}

#[test]
fn a_flood_displaces_only_its_own_games_and_makes_way_for_newcomers() {
    let server = Server::start("--max-history 40");
    let mut early = player_with(&server, 3, REAL);
    let mut pair = server.pair("briscola");
    begin_in_earnest(&mut pair);
    let [mut greedy, mut opponent] = pair;
    greedy.ask(json!({"type": "leave"}), "left");
    let before = [early.history(), opponent.history()];
    flood(&mut greedy, 50, REAL);
    let mut late = player_with(&server, 2, REAL);
    assert_eq!([early.history(), opponent.history()], before);
    assert_eq!([&mut early, &mut opponent, &mut late, &mut greedy].map(|client| client.history().len()), [3, 1, 2, 34]);
    assert_eq!(kept(&server), 40);
}

#[test]
fn a_flood_under_ever_new_tokens_displaces_nobody() {
    let server = Server::start("--max-history 40");
    let mut early = player_with(&server, 4, REAL);
    let before = early.history();
    for _ in 0..45 {
        player_with(&server, 1, REAL);
    }
    assert_eq!((early.history(), kept(&server)), (before.clone(), 40));

    flood(&mut early, 1, REAL);
    assert_eq!(early.history()[1..], before[..3], "a player's new game replaces its own oldest");
    let mut pair = server.pair("briscola");
    begin_in_earnest(&mut pair);
    let [mut late, _opponent] = pair;
    late.say("resign");
    assert_eq!(server.record(&mut late).json()["finished"], true, "a game that is not kept is still at its table");
    assert_eq!((late.history().len(), kept(&server)), (0, 40));
    wait_until("the operator is told", || server.log().contains("raise --max-history"));
}

#[test]
fn the_newest_100_games_are_listed_and_a_lowered_limit_deletes_the_oldest() {
    let server = Server::start("");
    let mut ada = player_with(&server, 120, 0);
    let listed = ada.history();
    assert_eq!((listed.len(), kept(&server)), (100, 120));
    let server = Server::start_in(server.kill(), "--max-history 5");
    let mut ada = server.returning(&ada.token);
    wait_until("the excess is pruned", || ada.history() == listed[..5]);
    assert_eq!(kept(&server), 5);
}
