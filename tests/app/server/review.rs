//! Stepping through a finished game.

use std::net::TcpStream;

use serde_json::{Value, json};

use super::support::{Client, Page, Server, answer_to, mover_first, play_out, request};
use crate::support::{Folder, GAMES, wait_until};

fn review(server: &Server, client: &Client, query: &str) -> Page {
    server.get(&format!("{}/review{query}", client.table["record"].as_str().unwrap()))
}

fn steps(review: &Value) -> &[Value] {
    review["steps"].as_array().unwrap()
}

#[test]
fn a_review_has_every_step_with_all_cards_shown() {
    let server = Server::start("");
    for (game, cards) in GAMES.into_iter().zip(["hands", "fields"]) {
        let mut pair = server.pair(game);
        let moves = play_out(&mut pair);
        let review = review(&server, &pair[0], "").json();
        assert_eq!((&review["game"], &review["players"]), (&json!(game), &json!(["Ada", "Bea"])));
        assert_eq!((&review["round"], &review["rounds"]), (&json!(1), &json!(1)));
        let steps = steps(&review);
        assert_eq!((steps.len(), &steps[0]["event"]["type"]), (1 + moves.len(), &json!("deal")));
        assert!(steps[0]["scene"]["board"][cards][1][2].is_string());
        assert!(!review.to_string().contains("\"?\""), "{review}");
        assert_eq!(steps[moves.len()]["scene"]["result"], pair[0].scene["result"]);
    }
}

#[test]
fn a_match_is_reviewed_a_round_at_a_time() {
    let server = Server::start("");
    let mut pair = server.pair_at(json!({"game": "cactus", "rules": {"limit": 150}}));
    play_out(&mut pair);
    let record = server.record(&mut pair[0]).json();
    let rounds = record["rounds"].as_array().unwrap();
    assert!(rounds.len() > 1);
    for (number, round) in (1..).zip(rounds) {
        let review = review(&server, &pair[0], &format!("?round={number}")).json();
        assert_eq!((&review["round"], &review["rounds"]), (&json!(number), &json!(rounds.len())));
        let steps = steps(&review);
        assert_eq!(steps.len(), 1 + round["moves"].as_array().unwrap().len());
        assert!(steps.iter().all(|step| step["scene"]["board"]["round"] == number));
        assert_eq!(steps.last().unwrap()["scene"]["result"].is_object(), number == rounds.len());
    }
}

#[test]
fn a_resigned_game_ends_with_its_result_and_has_no_other_round() {
    let server = Server::start("");
    let [mut ada, _bea] = server.pair("cactus");
    ada.ask(json!({"type": "resign"}), "table");
    let only = review(&server, &ada, "?round=1").json();
    assert_eq!((steps(&only).len(), &only["steps"][0]["scene"]["result"]["forfeit"]), (1, &json!("resigned")));
    for round in ["0", "2", "-1", "", "one", "99999999999999999999999"] {
        let page = review(&server, &ada, &format!("?round={round}"));
        assert_eq!((page.status, &*page.body), (404, "there is no such round\n"), "{round}");
    }
}

#[test]
fn a_game_in_play_has_no_review() {
    let server = Server::start("");
    let [ada, _bea] = server.pair("cactus");
    assert_eq!(ada.table["record"], Value::Null);
    for id in ["1", &ada.code(), &ada.token] {
        let page = server.get(&format!("api/records/{id}/review"));
        assert_eq!((page.status, &*page.body), (404, "there is no such record\n"), "{id}");
    }
}

#[test]
fn a_damaged_record_is_reported_and_the_server_goes_on() {
    let server = Server::start("");
    let [mut ada, _bea] = server.pair("briscola");
    ada.ask(json!({"type": "resign"}), "table");
    assert_eq!(server.database().execute("UPDATE games SET record = '{}'", ()), Ok(1));
    assert_eq!(review(&server, &ada, "").status, 500);
    assert_eq!(server.get("healthz").status, 200);
}

/// Files copies of one whole game under the IDs 0 to `count - 1`, so that each needs a review of its own.
fn file_copies(server: &Server, count: usize) {
    play_out(&mut server.pair("briscola"));
    let copy = "INSERT INTO games SELECT NULL, ?, game, ended, NULL, NULL, names, result, record, moves, NULL FROM games LIMIT 1";
    let database = server.database();
    for id in 0..count {
        assert_eq!(database.execute(copy, [id.to_string()]), Ok(1));
    }
}

fn ask_for(server: &Server, id: usize) -> TcpStream {
    request(server.port, "GET", &format!("api/records/{id}/review"), &[])
}

/// The start of a request's answer, if that has come.
fn status_line(request: &TcpStream) -> Option<[u8; 12]> {
    let mut start = [0; 12];
    request.set_nonblocking(true).unwrap();
    request.peek(&mut start).ok().map(|_| start)
}

fn is_waiting(request: &TcpStream) -> bool {
    status_line(request).is_none()
}

#[test]
fn a_bot_moves_while_reviews_wait() {
    let server = Server::start("");
    file_copies(&server, 30);
    let requests: Vec<TcpStream> = (0..30).map(|id| ask_for(&server, id)).collect();
    let mut ada = server.player("Ada");
    ada.create(json!({"game": "briscola", "bot": "easy"}));
    ada.play_the_bot();
    assert!(requests.iter().any(is_waiting));
}

#[test]
fn reviews_are_bounded_cached_and_dropped_with_their_client() {
    let server = Server::start("");
    file_copies(&server, 61);
    let requests: Vec<TcpStream> = (0..60).map(|id| ask_for(&server, id)).collect();
    let is_refused = |request: &&TcpStream| status_line(request) == Some(*b"HTTP/1.0 429");
    wait_until("the excess is refused", || requests.iter().filter(is_refused).count() >= 10);
    assert!(requests.iter().filter(is_refused).count() <= 60 - 32);

    let abandoned = requests[..32].iter().rposition(is_waiting).unwrap();
    drop(requests);
    wait_until("there is room again", || answer_to(ask_for(&server, 60)).status == 200);
    let review = answer_to(ask_for(&server, 60)).json();
    assert_eq!(review["analysis"]["moves"].as_array().unwrap().len(), 40);
    // From now on, only a review that has been made can be had.
    server.database().execute("UPDATE games SET record = '{}'", ()).unwrap();
    assert_eq!(answer_to(ask_for(&server, 60)).json(), review);
    assert_eq!(answer_to(ask_for(&server, abandoned)).status, 500);
}

/// The path of the summary of a match that takes many times as long to judge as a game of two moves.
fn long_summary(server: &Server) -> String {
    let mut pair = server.pair_at(json!({"game": "cactus", "rules": {"limit": 150}}));
    play_out(&mut pair);
    format!("{}/summary", pair[0].table["record"].as_str().unwrap())
}

fn short_summary(server: &Server) -> String {
    let mut pair = server.pair("briscola");
    for _ in 0..2 {
        mover_first(&mut pair)[0].play();
    }
    pair[0].say("resign");
    server.record(&mut pair[0]);
    format!("{}/summary", pair[0].table["record"].as_str().unwrap())
}

#[test]
fn a_long_summary_holds_up_no_short_one_and_is_finished_without_its_client() {
    let server = Server::start_seeded(Folder::new(), "--trusted-proxy 127.0.0.1", Some(1));
    let (long, short) = (long_summary(&server), [(); 2].map(|()| short_summary(&server)));
    let ask = |path, address| request(server.port, "GET", path, &[&format!("X-Forwarded-For: {address}")]);
    let waiting = ask(&long, "192.0.2.1");
    for (path, address) in short.iter().zip(["192.0.2.2", "192.0.2.1"]) {
        assert_eq!(answer_to(ask(path, address)).status, 200);
    }
    assert!(is_waiting(&waiting));

    drop(waiting);
    let kept = || server.database().query_row("SELECT count(*) FROM summaries", [], |row| row.get(0));
    wait_until("all three are kept", || kept() == Ok(3));
}
