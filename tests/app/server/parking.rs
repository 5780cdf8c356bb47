//! Games whose players have all gone, and the limits on tables.

use serde_json::{Value, json};

use super::support::{Client, Server};
use crate::support::wait_until;

/// Starts a game and hangs up, and gives the player's token.
fn abandon(server: &Server, keys: Value) -> String {
    let mut pupil = server.patient_player(None);
    pupil.create(keys);
    pupil.token
}

fn bot_game() -> Value {
    json!({"game": "briscola", "bot": "easy"})
}

#[test]
fn abandoned_games_do_not_lock_out_their_address_and_are_kept() {
    let server = Server::start("--max-per-address 4");
    let mut tokens = Vec::new();
    for _ in 0..6 {
        tokens.extend([bot_game(), json!({"game": "cactus", "guest": "Bea"})].map(|keys| abandon(&server, keys)));
        let [mut host, mut guest] = [None, None].map(|token| server.patient_player(token));
        guest.join(&host.create(json!({"game": "briscola"})));
        tokens.push(host.token);
    }
    for token in tokens {
        assert!(server.patient_player(Some(&token)).scene["turn"].is_u64());
    }
}

fn hot_seat() -> Value {
    json!({"game": "briscola", "guest": "Bea"})
}

/// Makes one move of a game and hangs up, and gives the player's token.
fn abandon_after_a_move(server: &Server) -> String {
    let mut player = server.player("Ada");
    player.create(hot_seat());
    player.expect("step");
    player.ask(json!({"type": "look"}), "table");
    player.play();
    player.token
}

fn may_create(client: &mut Client) -> bool {
    client.send(json!({"type": "create", "game": "cactus"}));
    client.expect_any(&["table", "error"])["type"] == "table"
}

fn is_seated(server: &Server, token: &str) -> bool {
    !server.returning(token).table.is_null()
}

#[test]
fn a_flood_of_abandoned_tables_displaces_only_its_own_empty_ones() {
    let server = Server::start("--trusted-proxy 127.0.0.1 --log-level warn --away-seconds 1");
    let mut other = server.player_at("192.0.2.1");
    other.create(hot_seat());
    drop(other.socket);
    let neighbour = abandon_after_a_move(&server);
    let flood: Vec<String> = (0..1999).map(|_| abandon(&server, hot_seat())).collect();
    wait_until("all have hung up", || server.get("healthz").json()["connections"] == 1);
    let mut late = server.player("Bea");
    wait_until("a table gives way", || may_create(&mut late));
    let tokens = [&other.token, &neighbour, &flood[0], &flood[1]];
    assert_eq!(tokens.map(|token| is_seated(&server, token)), [true, true, false, true]);
}

#[test]
fn no_table_gives_way_before_its_players_have_had_time_to_come_back() {
    let server = Server::start("--max-tables 1 --away-seconds 1000");
    let token = abandon(&server, hot_seat());
    wait_until("the player has hung up", || server.get("healthz").json()["connections"] == 1);
    assert!(!may_create(&mut server.player("Bea")));
    assert!(is_seated(&server, &token));
}

#[test]
fn on_a_full_server_a_game_with_a_move_does_not_give_way() {
    let server = Server::start("--max-tables 2 --away-seconds 1");
    let begun = abandon_after_a_move(&server);
    let empty = abandon(&server, hot_seat());
    let mut late = server.player("Bea");
    wait_until("the empty game gives way", || may_create(&mut late));
    assert!(!may_create(&mut server.player("Cleo")));
    assert_eq!([begun, empty].map(|token| is_seated(&server, &token)), [true, false]);
}

#[test]
fn on_a_full_server_the_longest_abandoned_game_gives_way() {
    let server = Server::start("--max-tables 2 --away-seconds 1");
    let mut present = server.player("Ada");
    let code = present.create(bot_game());
    let token = abandon(&server, bot_game());
    let mut late = server.player("Bea");
    wait_until("the abandoned game gives way", || may_create(&mut late));
    assert_eq!(present.sync()["code"], code);
    server.returning(&token).refused(json!({"type": "create", "game": "cactus"}), "limit");
}
