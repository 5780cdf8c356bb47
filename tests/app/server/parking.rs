//! Games whose players have all gone, and the limits on tables.

use serde_json::{Value, json};

use super::support::{Client, Server, mover_first};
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
    let friends = abandon_together(&server, 0);
    let flood: Vec<String> = (0..1998).map(|_| abandon(&server, hot_seat())).collect();
    wait_until("all have hung up", || server.get("healthz").json()["connections"] == 1);
    let mut late = server.player("Bea");
    wait_until("a table gives way", || may_create(&mut late));
    let tokens = [&other.token, &neighbour, &friends, &flood[0], &flood[1]];
    assert_eq!(tokens.map(|token| is_seated(&server, token)), [true, true, true, false, true]);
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

/// Two players make this many moves at a table with no clock and hang up. It gives the host's token.
fn abandon_together(server: &Server, moves: usize) -> String {
    let mut pair = server.pair_at(json!({"game": "briscola", "private": true, "no_clock": true}));
    for _ in 0..moves {
        mover_first(&mut pair)[0].play();
    }
    pair[0].token.clone()
}

#[test]
fn a_full_server_refuses_a_table_sooner_than_close_a_game_between_two_players() {
    let server = Server::start("--max-tables 3 --away-seconds 1 --abandon-seconds 1");
    let friends = [0, 2].map(|moves| abandon_together(&server, moves));
    let alone = abandon_after_a_move(&server);
    let mut late = server.player("Bea");
    wait_until("the forgotten game of one player gives way", || may_create(&mut late));
    assert!(!may_create(&mut server.player("Cleo")));
    assert_eq!([&friends[0], &friends[1], &alone].map(|token| is_seated(&server, token)), [true, true, false]);
}

fn invitation() -> Value {
    json!({"game": "briscola", "private": true, "no_clock": true})
}

#[test]
fn deserted_invitations_do_not_lock_out_their_address_and_are_kept() {
    let server = Server::start("--max-per-address 4");
    let tokens: Vec<String> = (0..8).map(|_| abandon(&server, invitation())).collect();
    abandon(&server, bot_game());
    assert!(tokens.iter().all(|token| server.patient_player(Some(token)).table.is_object()));
}

#[test]
fn one_client_s_deserted_tables_do_not_lock_a_full_server_even_after_a_restart() {
    let flags = "--max-tables 4 --away-seconds 1";
    let floods: [fn(&Server) -> String; 2] = [|server| abandon(server, invitation()), abandon_after_a_move];
    for flood in floods {
        let server = Server::start(flags);
        for _ in 0..4 {
            flood(&server);
        }
        let mut late = server.player("Bea");
        wait_until("a table gives way", || may_create(&mut late));
        late.ask(json!({"type": "leave"}), "left");
        flood(&server);
        let server = Server::start_in(server.kill(), flags);
        let mut late = server.player("Bea");
        wait_until("a table from before the restart gives way", || may_create(&mut late));
    }
}

#[test]
fn a_flood_of_invitations_gives_way_before_another_address_s() {
    let server = Server::start("--max-tables 4 --away-seconds 1 --trusted-proxy 127.0.0.1");
    let mut other = server.player_at("192.0.2.1");
    other.create(invitation());
    drop(other.socket);
    for _ in 0..3 {
        abandon(&server, invitation());
    }
    let mut late = server.player("Bea");
    wait_until("a table gives way", || may_create(&mut late));
    assert!(is_seated(&server, &other.token));
}
