//! Briscola games that stop early after a player has reached 61.

use serde_json::{Value, json};

use super::support::{Client, Server, turn};
use crate::support::{Folder, assert_holds, wait_until};

/// These deals give the first table a winner before its last trick.
fn server(flags: &str) -> Server {
    Server::start_seeded(Folder::new(), flags, Some(1))
}

fn seat_past_60(client: &Client) -> Option<usize> {
    (0..2).find(|&seat| client.scene["board"]["points"][seat].as_u64() > Some(60))
}

/// The player who has reached 61 in an unfinished game, and the other.
fn winner_first(server: &Server) -> [Client; 2] {
    let mut pair = server.pair("briscola");
    loop {
        let mover = turn(&mut pair).expect("the game is decided before its end");
        let winner = seat_past_60(&pair[0]);
        assert_eq!(pair[0].scene["decided"] == true, winner.is_some());
        if let Some(winner) = winner {
            pair.swap(0, winner);
            return pair;
        }
        pair[mover].play();
    }
}

/// Checks a player's latest game in the history, in its record and in a replay of that.
fn assert_won_by(server: &Server, player: &mut Client, winner: &Value, ending: &str) {
    let game = player.history().remove(0);
    assert_eq!((&game["result"]["winner"], &game["result"]["forfeit"]), (winner, &json!(ending)));
    assert!(game["result"]["totals"][winner.as_u64().unwrap() as usize].as_u64() > Some(60), "{game}");
    server.folder.write("game.jsonl", server.get(game["record"].as_str().unwrap()).body);
    assert_eq!(&server.folder.run("briscola replay game.jsonl --json").json()["winner"], winner);
    let name = game["players"][winner.as_u64().unwrap() as usize].as_str().unwrap();
    assert_holds(&server.folder.run("briscola replay game.jsonl").ok(), &[&format!("{name} wins")]);
}

#[test]
fn the_winner_may_resign_leave_or_run_out_of_time() {
    for way in ["resign", "leave", "timeout"] {
        let server = server("--away-seconds 1");
        let [mut winner, mut loser] = winner_first(&server);
        let seat = winner.table["seat"].clone();
        if way == "timeout" {
            drop(winner);
            wait_until("the winner's time is up", || {
                loser.sync()["clocks"][seat.as_u64().unwrap() as usize]["seconds"] == 0
            });
            loser.say("claim");
        } else {
            winner.say(way);
        }
        loser.wait(Client::is_over);
        let server = Server::start_in(server.kill(), "");
        let mut loser = server.returning(&loser.token);
        assert_eq!(loser.scene["result"]["winner"], seat, "{way}");
        assert_eq!(loser.table["tally"]["wins"][seat.as_u64().unwrap() as usize], 1);
        assert_won_by(&server, &mut loser, &seat, "decided");
    }
}

#[test]
fn the_loser_resigns_as_ever() {
    let server = server("");
    let [winner, mut loser] = winner_first(&server);
    loser.ask(json!({"type": "resign"}), "table");
    assert_won_by(&server, &mut loser, &winner.table["seat"], "resigned");
}

#[test]
fn a_decided_game_that_both_abandon_keeps_its_result() {
    let server = server("--abandon-seconds 1");
    let [winner, _] = winner_first(&server).map(|client| (client.token, client.table));
    wait_until("the table is swept", || server.get("healthz").json()["tables"] == 0);
    assert_eq!(server.returning(&winner.0).history()[0]["result"]["winner"], winner.1["seat"]);
}

#[test]
fn a_player_who_has_beaten_a_bot_may_leave() {
    let server = server("");
    let mut ada = server.player("Ada");
    ada.create(json!({"game": "briscola", "bot": "easy"}));
    loop {
        ada.wait(|ada| ada.is_over() || !ada.legal().is_empty());
        if ada.is_over() {
            ada.ask(json!({"type": "rematch"}), "step");
        } else if seat_past_60(&ada) == Some(0) {
            break;
        } else {
            ada.play();
        }
    }
    ada.ask(json!({"type": "leave"}), "left");
    assert_won_by(&server, &mut ada, &json!(0), "decided");
}

#[test]
fn a_decided_game_against_a_bot_that_is_abandoned_enters_the_history() {
    let server = server("--abandon-seconds 1");
    let mut ada = server.player("Ada");
    ada.create(json!({"game": "briscola", "bot": "easy"}));
    loop {
        ada.wait(|ada| !ada.legal().is_empty());
        if ada.scene["decided"] == true {
            break;
        }
        ada.play();
    }
    drop(ada.socket);
    wait_until("the table is swept", || server.get("healthz").json()["tables"] == 0);
    assert_eq!(server.returning(&ada.token).history()[0]["result"]["totals"], ada.scene["board"]["points"]);
}

#[test]
fn a_decided_game_of_schema_3_gets_its_points() {
    let folder = Folder::new();
    let database = rusqlite::Connection::open(folder.path("server.db")).unwrap();
    database.execute_batch(include_str!("../../fixtures/server-v3-decided.sql")).unwrap();
    let result = Server::start_in(folder, "").returning(&"a".repeat(32)).history()[0]["result"].take();
    assert_eq!(result, json!({"winner": 0, "totals": [61, 23], "capped": false, "forfeit": "decided"}));
}
