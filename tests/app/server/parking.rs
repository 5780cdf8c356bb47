//! Games whose players have all gone, and the limits on tables.

use serde_json::{Value, json};

use super::support::Server;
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

#[test]
fn an_address_keeps_2000_abandoned_games_and_displaces_only_its_own() {
    let server = Server::start("--trusted-proxy 127.0.0.1 --log-level warn");
    let hot_seat = || json!({"game": "briscola", "guest": "Bea"});
    let mut other = server.upgrade(&[("x-forwarded-for", "192.0.2.1")]).unwrap().hello("Bea", None);
    other.create(hot_seat());
    drop(other.socket);
    let tokens: Vec<String> = (0..2010).map(|_| abandon(&server, hot_seat())).collect();
    let is_seated = |token: &str| !server.returning(token).table.is_null();
    assert_eq!([&other.token, &tokens[0], &tokens[10]].map(|token| is_seated(token)), [true, false, true]);
}

#[test]
fn on_a_full_server_the_longest_abandoned_game_gives_way() {
    let server = Server::start("--max-tables 2 --away-seconds 1");
    let mut present = server.player("Ada");
    let code = present.create(bot_game());
    let token = abandon(&server, bot_game());
    let mut late = server.player("Bea");
    wait_until("the abandoned game gives way", || {
        late.send(json!({"type": "create", "game": "cactus"}));
        late.expect_any(&["table", "error"])["type"] == "table"
    });
    assert_eq!(present.sync()["code"], code);
    server.returning(&token).refused(json!({"type": "create", "game": "cactus"}), "limit");
}
