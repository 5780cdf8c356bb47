//! Kills, restarts and a failing database.

use serde_json::json;

use super::support::{Client, Server, mover_first, moves_of, play_out, rematch, turn};
use crate::support::wait_until;

fn come_back(server: &Server, pair: &[Client; 2]) -> [Client; 2] {
    pair.each_ref().map(|client| server.returning(&client.token))
}

#[test]
fn repeated_kills_in_mid_game_lose_nothing_acknowledged() {
    for keys in [json!({"game": "briscola"}), json!({"game": "cactus", "rules": {"limit": 200}})] {
        let mut server = Server::start("");
        let mut pair = server.pair_at(keys);
        let mut moves = Vec::new();
        let mut kills = 0;
        while let Some(seat) = turn(&mut pair) {
            let message = pair[seat].some_move();
            moves.push(message["move"].clone());
            if moves.len() % 3 != 0 || kills == 12 {
                pair[seat].ask(message, "step");
                continue;
            }
            // Every other kill comes before the answer, when the move may or may not be stored.
            kills += 1;
            pair[seat].send(message.clone());
            let acknowledged = (kills % 2 == 0).then(|| pair[seat].expect("step"));
            server = Server::start_in(server.kill(), "");
            pair = come_back(&server, &pair);
            if let Some(step) = acknowledged {
                assert!(step["ply"].as_u64().unwrap() <= pair[seat].ply);
                assert!(step["scene"] == pair[seat].scene || step["scene"]["board"]["phase"] == "shown");
            }
            let answer = if message["ply"] == pair[seat].ply { "step" } else { "ack" };
            pair[seat].ask(message, answer);
        }
        assert_eq!(kills, 12);
        assert_eq!(moves_of(&server.record(&mut pair[0]).json()), moves);
    }
}

#[test]
fn lobbies_tallies_offers_and_bots_survive_a_kill() {
    let server = Server::start("");
    let [mut host, mut solo] = ["Cleo", "Dino"].map(|name| server.player(name));
    let code = host.create(json!({"game": "cactus", "rules": {"limit": 30, "free_discard": true}}));
    solo.create(json!({"game": "briscola", "bot": "medium"}));
    solo.wait(|solo| !solo.legal().is_empty());
    solo.play();
    let mut pair = server.pair("briscola");
    play_out(&mut pair);
    rematch(&mut pair);
    pair[0].ask(json!({"type": "resign"}), "table");
    let before = pair[0].ask(json!({"type": "rematch"}), "table");

    let server = Server::start_in(server.kill(), "");
    let mut pair = come_back(&server, &pair);
    assert_eq!(pair[0].sync(), before);
    pair[1].ask(json!({"type": "rematch"}), "step");
    let back = server.returning(&host.token);
    assert_eq!(server.get("api/lobbies").json()["tables"][0]["code"], code);
    assert_eq!(back.table, host.table);
    server.returning(&solo.token).play_the_bot();
}

#[test]
fn sigterm_says_goodbye_and_exits_0_despite_open_sockets() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    let _silent = server.stream();
    mover_first(&mut pair)[0].play();
    let server = Server::start_in(server.terminate(), "");
    for client in &mut pair {
        client.expect_error("shutting_down");
        client.drain();
    }
    assert_eq!(play_out(&mut come_back(&server, &pair)).len(), 39);
}

/// Makes every write to the database fail, or work again.
pub fn set_failing(server: &Server, failing: bool) {
    let database = server.database();
    let mut query = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    let tables: Vec<String> = query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
    for (table, write) in tables.iter().flat_map(|table| ["INSERT", "UPDATE", "DELETE"].map(|write| (table, write))) {
        let name = format!("fail_{write}_{table}");
        let create =
            format!("CREATE TRIGGER {name} BEFORE {write} ON {table} BEGIN SELECT RAISE(FAIL, 'no room'); END");
        database.execute_batch(&if failing { create } else { format!("DROP TRIGGER {name}") }).unwrap();
    }
}

#[test]
fn failing_storage_acknowledges_nothing_and_recovers() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    let [mut host, mut guest] = ["Cleo", "Dino"].map(|name| server.player(name));
    let code = host.create(json!({"game": "cactus"}));
    let [mover, other] = mover_first(&mut pair);
    let scene = mover.scene.clone();

    set_failing(&server, true);
    for message in [mover.some_move(), mover.some_move(), json!({"type": "resign"}), json!({"type": "leave"})] {
        mover.send(message);
        assert_eq!(mover.expect_any(&["step", "ack", "left", "error"])["code"], "storage");
        assert_eq!(mover.expect("table")["scene"], scene);
    }
    for message in [json!({"type": "join", "code": code}), json!({"type": "create", "game": "briscola"})] {
        guest.send(message);
        assert_eq!(guest.expect_any(&["table", "error"])["code"], "storage");
        guest.expect("left");
    }
    wait_until("the cause is logged", || server.log().contains("no room"));

    set_failing(&server, false);
    other.sync();
    assert_eq!(other.heard.iter().filter(|text| text.contains(r#""step""#)).count(), 1);
    guest.join(&code);
    host.wait(|host| host.ply == 1);
    let moves = play_out(&mut pair);
    assert_eq!(server.get("healthz").json()["tables"], 2);
    let server = Server::start_in(server.kill(), "");
    assert_eq!(moves_of(&server.record(&mut pair[0]).json()), moves);
}

#[test]
fn a_locked_database_acknowledges_nothing_and_health_returns_by_itself() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    let [mover, _] = mover_first(&mut pair);
    let lock = server.database();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    mover.send(mover.some_move());
    assert_eq!(mover.expect_any(&["step", "error"])["code"], "storage");
    assert_eq!(server.get("healthz").status, 503);
    drop(lock);
    wait_until("the server is healthy", || server.get("healthz").status == 200);
    assert_eq!(play_out(&mut pair).len(), 40);
}
