//! `healthz`, while some writes fail and others succeed.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use super::support::{Server, mover_first, play_out};
use crate::support::{Folder, wait_until};

/// Gives the server time for several checks of its own, none of which may find it well.
#[track_caller]
fn assert_stays_unwell(server: &Server) {
    for _ in 0..15 {
        assert_eq!(server.get("healthz").status, 503);
        sleep(Duration::from_millis(100));
    }
    assert!(!server.log().contains("works again"), "{}", server.log());
}

/// Stops the server, and zeroes the first page of a table or an index.
fn damage(server: Server, name: &str) -> Folder {
    let query = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?";
    let (page, size): (u32, u32) = server.database().query_row(query, [name], |row| row.try_into()).unwrap();
    let folder = server.terminate();
    let file = File::options().write(true).open(folder.path("server.db")).unwrap();
    file.write_all_at(&vec![0; size as usize], ((page - 1) * size).into()).unwrap();
    folder
}

#[test]
fn health_returns_only_once_the_refused_change_could_be_stored() {
    let server = Server::start("");
    let mut pair = server.pair("briscola");
    let refuse = "CREATE TRIGGER full BEFORE INSERT ON games BEGIN SELECT RAISE(FAIL, 'no room'); END";
    server.database().execute_batch(refuse).unwrap();
    pair[0].refused(json!({"type": "resign"}), "storage");
    mover_first(&mut pair)[0].play();
    assert_stays_unwell(&server);

    server.database().execute_batch("DROP TRIGGER full").unwrap();
    wait_until("the server is healthy", || server.get("healthz").status == 200);
    assert_eq!(pair[0].history().len(), 0, "checking stores nothing");
    assert_eq!(play_out(&mut pair).len(), 39);
}

#[test]
fn a_damaged_index_keeps_the_server_unwell() {
    let server = Server::start_in(damage(Server::start(""), "games_of_player0"), "");
    let mut pair = server.pair("briscola");
    pair[0].refused(json!({"type": "resign"}), "storage");
    mover_first(&mut pair)[0].play();
    assert_stays_unwell(&server);
    assert!(server.log().contains("restore it from a backup"));
}

#[test]
fn damaged_tables_stop_the_start_with_the_path_and_one_cause() {
    let ended = damage(Server::start(""), "tables").spawn("briscola-server --port 0 --db server.db").end();
    assert_eq!((ended.stderr.lines().count(), ended.stderr.matches("malformed").count()), (1, 1), "{ended:?}");
    ended.fails(1, &["server.db"]);
}
