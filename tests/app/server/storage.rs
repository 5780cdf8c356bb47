//! What the database holds, and opening one that an earlier server wrote.

use rusqlite::Connection;
use serde_json::{Value, json};

use super::durability::set_failing;
use super::support::{Client, Server, mover_first, moves_of, play_out, rematch, turn};
use crate::support::{Folder, wait_until};

/// Plays Cactus without matching or calling, so that the stock runs out.
fn dawdle(pair: &mut [Client; 2], moves: usize) {
    for _ in 0..moves {
        let [mover, _] = mover_first(pair);
        let legal = mover.legal();
        let mv = ["draw", "discard", "end"].into_iter().find(|mv| legal.contains(mv)).unwrap_or(legal[0]);
        mover.ask(json!({"type": "move", "ply": mover.ply, "move": mv}), "step");
    }
}

fn count(server: &Server, rows: &str) -> u32 {
    server.database().query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
}

#[test]
fn a_move_adds_one_row_and_leaves_the_game_s_own_alone() {
    let server = Server::start("");
    let mut pair = server.pair("cactus");
    let forbid = "CREATE TRIGGER kept BEFORE UPDATE ON tables BEGIN SELECT RAISE(FAIL, 'stored again'); END";
    server.database().execute_batch(forbid).unwrap();
    dawdle(&mut pair, 120);
    assert_eq!([count(&server, "steps"), count(&server, "steps WHERE cards != ''")], [120, 1]);
    server.database().execute_batch("DROP TRIGGER kept").unwrap();

    let server = Server::start_in(server.kill(), "");
    turn(&mut pair);
    let mut back = pair.each_ref().map(|client| server.returning(&client.token));
    assert_eq!((&back[0].scene, &back[1].scene), (&pair[0].scene, &pair[1].scene));
    play_out(&mut back);
    assert_eq!(count(&server, "steps"), 0);
}

#[test]
fn every_refused_move_of_a_match_is_taken_back() {
    let server = Server::start("");
    let mut pair = server.pair_at(json!({"game": "cactus", "rules": {"limit": 150}}));
    let mut moves = Vec::new();
    while let Some(seat) = turn(&mut pair) {
        let mover = &mut pair[seat];
        // A round's last move is followed by a deal, and its first follows one.
        if mover.scene["board"]["caller"].is_u64() || mover.scene["board"]["phase"] == "peek" {
            let scene = mover.scene.clone();
            set_failing(&server, true);
            mover.refused(mover.some_move(), "storage");
            assert_eq!(mover.expect("table")["scene"], scene);
            set_failing(&server, false);
        }
        moves.push(mover.play()["move"].take());
    }
    assert_eq!(moves_of(&server.record(&mut pair[0]).json()), moves);
}

#[test]
fn a_table_with_a_damaged_step_is_reported_and_the_others_go_on() {
    let server = Server::start("");
    let mut pairs = [server.pair("cactus"), server.pair("cactus")];
    for pair in &mut pairs {
        dawdle(pair, 5);
    }
    server.database().execute("UPDATE steps SET move = 'end' WHERE table_number = 1 AND ply = 3", ()).unwrap();
    let server = Server::start_in(server.kill(), "");
    wait_until("the damage is logged", || server.log().contains("step after ply 2 does not replay"));
    assert_eq!(pairs.map(|pair| server.returning(&pair[0].token).ply), [0, 6]);
}

/// Checks that each player of a stored database is told what it was told then, and can play on.
fn opens_whole(dump: &str, told: &str) {
    let folder = Folder::new();
    Connection::open(folder.path("server.db")).unwrap().execute_batch(dump).unwrap();
    let flags = "--history-days 36500";
    let server = Server::start_in(Server::start_in(folder, flags).kill(), flags);
    let mut clients = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|digit| server.returning(&digit.to_string().repeat(32)));
    assert_eq!(told.lines().count(), clients.len());
    for (client, told) in clients.iter_mut().zip(told.lines()) {
        let mut table = client.sync();
        let history = client.history();
        table["clocks"] = Value::Null;
        let players = table["players"].as_array_mut().unwrap().iter_mut();
        for player in players.filter(|player| player.is_object()) {
            player["away"] = Value::Null;
        }
        let now = json!({"table": table, "history": history});
        let told = told.parse().unwrap();
        assert_eq!(with_keys_of(&told, now), told);
        for game in history {
            let path = game["record"].as_str().unwrap();
            let record = server.get(path).json();
            assert_eq!(record["totals"], game["result"]["totals"]);
            let counted =
                format!("games WHERE 'api/records/' || id = '{path}' AND moves = {}", moves_of(&record).len());
            assert_eq!(count(&server, &counted), 1);
        }
    }
    assert_eq!(count(&server, "totals WHERE games = 4"), 1);
    assert_eq!(count(&server, "players WHERE games = 1"), 6);

    let [ada, bea, cleo, dino, mut eva, mut fede, ivo, lia, mia] = clients;
    assert_eq!(play_out(&mut [ada, bea]).len(), 33);
    eva.play_the_bot();
    fede.ask(json!({"type": "look"}), "table");
    fede.play();
    let mut offered = [ivo, lia];
    offered[0].ask(json!({"type": "rematch"}), "step");
    offered[0].ask(json!({"type": "resign"}), "table");
    offered[1].sync();
    rematch(&mut offered);
    server.player("Nina").join(&mia.code());

    // New steps follow the stored ones.
    let mut pair = [cleo, dino];
    dawdle(&mut pair, 5);
    turn(&mut pair);
    let server = Server::start_in(server.kill(), flags);
    let mut back = pair.each_ref().map(|client| server.returning(&client.token));
    assert_eq!(back[0].scene, pair[0].scene);
    play_out(&mut back);
}

/// A message without the keys that the protocol has gained since `old`.
fn with_keys_of(old: &Value, new: Value) -> Value {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => new
            .into_iter()
            .filter_map(|(key, value)| Some((key.clone(), with_keys_of(old.get(&key)?, value))))
            .collect(),
        (Value::Array(_), Value::Array(new)) => {
            (0..).zip(new).map(|(at, item): (usize, _)| with_keys_of(&old[at], item)).collect()
        }
        (_, new) => new,
    }
}

#[test]
fn a_busy_database_of_the_release_opens_whole() {
    opens_whole(include_str!("../../fixtures/server-v1-busy.sql"), include_str!("../../fixtures/server-v1-busy.jsonl"));
}

#[test]
fn a_busy_database_of_schema_2_opens_whole() {
    opens_whole(include_str!("../../fixtures/server-v2-busy.sql"), include_str!("../../fixtures/server-v2-busy.jsonl"));
}

#[test]
fn a_busy_database_of_schema_3_opens_whole() {
    opens_whole(include_str!("../../fixtures/server-v3-busy.sql"), include_str!("../../fixtures/server-v2-busy.jsonl"));
}

#[test]
fn a_busy_database_of_schema_4_opens_whole() {
    opens_whole(include_str!("../../fixtures/server-v4-busy.sql"), include_str!("../../fixtures/server-v2-busy.jsonl"));
}
