//! Starting, and refusing to.

use std::net::TcpListener;
use std::process::Command;

use rusqlite::Connection;
use serde_json::json;

use super::support::{Server, play_out};
use crate::support::{Folder, assert_holds, program};

#[track_caller]
fn refuses_in_one_line(folder: &Folder, flags: &str, words: &[&str]) {
    let ended = folder.spawn(&format!("briscola-server {flags}")).end();
    assert_eq!((ended.stdout.as_str(), ended.stderr.lines().count()), ("", 1), "{ended:?}");
    ended.fails(1, words);
}

#[test]
fn a_second_server_on_the_database_is_refused() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    refuses_in_one_line(&server.folder, "--port 0 --db ./server.db", &["server.db", "another"]);
    assert_eq!(play_out(&mut pair).len(), 40);
}

#[test]
fn a_busy_port_is_named() {
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = busy.local_addr().unwrap().port().to_string();
    refuses_in_one_line(&Folder::new(), &format!("--port {port} --db server.db"), &[&port, "in use"]);
}

#[test]
fn a_newer_schema_is_refused_and_left_alone() {
    let folder = Server::start("").terminate();
    Connection::open(folder.path("server.db")).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = std::fs::read(folder.path("server.db")).unwrap();
    refuses_in_one_line(&folder, "--port 0 --db server.db", &["server.db", "newer"]);
    assert!(std::fs::read(folder.path("server.db")).unwrap() == before);
}

#[test]
fn a_file_that_is_no_database_is_refused_and_left_alone() {
    let folder = Folder::new();
    let notes = "Buy a deck of cards.\n".repeat(100);
    folder.write("notes.txt", &notes);
    refuses_in_one_line(&folder, "--port 0 --db notes.txt", &["notes.txt"]);
    assert_eq!(folder.read("notes.txt"), notes);
}

#[test]
fn the_database_is_in_the_data_folder_by_default() {
    let folder = Folder::new();
    let _server = folder.spawn("briscola-server --port 0");
    let has_database =
        |mut files: std::fs::ReadDir| files.any(|file| file.unwrap().path().extension() == Some("db".as_ref()));
    crate::support::wait_until("the database exists", || folder.path("mazzo").read_dir().is_ok_and(has_database));
}

#[test]
fn a_database_of_schema_1_opens_whole() {
    let folder = Folder::new();
    let dump = include_str!("../../fixtures/server-v1.sql");
    Connection::open(folder.path("server.db")).unwrap().execute_batch(dump).unwrap();
    let server = Server::start_in(folder, "--history-days 36500");
    let [mut ada, bea, mut cleo, dino] = ["a", "b", "c", "d"].map(|digit| server.returning(&digit.repeat(32)));

    let history = ada.ask(json!({"type": "history"}), "history");
    assert_eq!(history["games"][0]["result"]["totals"], json!([56, 64]));
    let record = server.get(history["games"][0]["record"].as_str().unwrap()).body;
    assert_eq!(server.folder.feed("briscola replay - --json", &record).json()["totals"], json!([56, 64]));

    assert_eq!((ada.ply, ada.legal()), (47, vec!["8d", "10d", "4b"]));
    assert_eq!(ada.table["tally"], json!({"wins": [0, 1], "draws": 0}));
    assert_eq!(play_out(&mut [ada, bea]).len(), 35);

    assert_eq!((&cleo.table["rules"]["limit"], &cleo.scene["board"]["pile"]), (&json!(30), &json!("8s")));
    cleo.play_the_bot();
    assert_eq!(server.get("api/lobbies").json()["tables"][0]["code"], dino.code());
}

/// A folder whose database has schema 2, a log, and some megabytes of games.
fn with_long_history() -> Folder {
    let folder = Folder::new();
    let database = Connection::open(folder.path("server.db")).unwrap();
    database.execute_batch(include_str!("../../fixtures/server-v2-busy.sql")).unwrap();
    let double = "INSERT INTO games
                  SELECT NULL, hex(randomblob(16)), game, ended, player0, player1, names, result, record FROM games;";
    database.execute_batch(&(double.repeat(10) + "PRAGMA journal_mode = WAL")).unwrap();
    folder
}

#[test]
fn an_upgrade_gives_back_the_space_of_its_log() {
    let server = Server::start_in(with_long_history(), "");
    assert_eq!(server.folder.path("server.db-wal").metadata().unwrap().len(), 0);
}

#[test]
fn an_upgrade_without_room_says_what_it_needs_and_changes_nothing() {
    let folder = with_long_history();
    let before = std::fs::read(folder.path("server.db")).unwrap();
    // A limit on the size of files stands in for a full disk.
    let script = r#"trap '' XFSZ; ulimit -f 1000; exec "$0" --port 0 --db server.db"#;
    let mut shell = Command::new("sh");
    let ended =
        shell.args(["-c", script]).arg(program("briscola-server")).current_dir(folder.path("")).output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    let needed = format!("{} MB of free disk", (2 * before.len()).div_ceil(1_000_000));
    assert_holds(&String::from_utf8_lossy(&ended.stderr), &["server.db", "from version 2", &needed]);
    assert!(std::fs::read(folder.path("server.db")).unwrap() == before);
}
