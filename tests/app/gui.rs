//! `gui`: one shared server, its owner, and the browser's launcher.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Read};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::server::support::{Client, fetch};
use crate::support::{Folder, GAMES, Running, assert_holds, wait_until};

/// A `gui` command that has printed its address.
struct Gui {
    process: Running,
    url: String,
    port: u16,
}

impl Gui {
    fn start(folder: &Folder, game: &str, flags: &str) -> Gui {
        Gui::of(folder.spawn(&format!("{game} gui --no-open {flags}")))
    }

    /// Starts `cactus gui` where the only launcher is a shell script.
    fn with_launcher(folder: &Folder, script: &str) -> Gui {
        folder.write("xdg-open", format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(folder.path("xdg-open"), Permissions::from_mode(0o755)).unwrap();
        Gui::of(folder.command("cactus gui").env("PATH", folder.path("")).spawn().unwrap().into())
    }

    fn of(mut process: Running) -> Gui {
        let url = lines(process.child().stdout.as_mut().unwrap()).next().expect("an address");
        let port = url.strip_prefix("http://localhost:").unwrap().split('/').next().unwrap().parse().unwrap();
        Gui { process, url, port }
    }

    fn serves(&self) -> bool {
        fetch(self.port, "GET", "healthz", &[]).status == 200
    }

    fn key(&self) -> &str {
        self.url.split_once("#key=").unwrap().1
    }

    /// A page with these keys in its `hello`.
    fn page(&self, mut keys: Value) -> Client {
        keys["nickname"] = "Ada".into();
        Client::open(self.port, &[]).unwrap().hello_with(keys)
    }

    /// A new browser that has opened the printed address.
    fn owner(&self) -> Client {
        self.page(json!({"key": self.key()}))
    }

    fn has_ended(&mut self) -> bool {
        self.process.child().try_wait().unwrap().is_some()
    }
}

fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    BufReader::new(pipe).lines().map(Result::unwrap)
}

/// A home whose `gui` last used `port`. With 0, it takes a free one.
fn home(port: u16) -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("mazzo")).unwrap();
    folder.write("mazzo/gui.port", port.to_string());
    folder
}

/// A home with four finished games and four in play, under the tokens 000… to 888….
fn home_of_the_release() -> (Folder, rusqlite::Connection) {
    let folder = home(0);
    let database = rusqlite::Connection::open(folder.path("mazzo/gui.db")).unwrap();
    database.execute_batch(include_str!("../fixtures/server-v3-busy.sql")).unwrap();
    (folder, database)
}

/// The codes of the games that a player is offered to go on with.
fn unfinished(player: &mut Client) -> Vec<String> {
    let history = player.ask(json!({"type": "history"}), "history");
    history["unfinished"].as_array().into_iter().flatten().map(|game| game["code"].as_str().unwrap().into()).collect()
}

#[test]
fn the_address_names_the_game_and_its_rules() {
    for (game, flags, query) in [
        ("briscola", "", "game=briscola"),
        ("cactus", "", "game=cactus"),
        ("cactus", "--limit", "game=cactus&limit=50"),
        ("cactus", "--limit 80 --free-discard", "game=cactus&limit=80&free_discard=1"),
    ] {
        let folder = home(0);
        let gui = Gui::start(&folder, game, flags);
        assert_eq!(gui.url, format!("http://localhost:{}/?{query}#key={}", gui.port, gui.key()));
        assert!(gui.serves());
    }
    home(0).run("cactus gui --no-open --limit 0").fails(2, &["--limit"]);
    home(0).run("briscola gui --no-open --limit 50").fails(2, &["--limit"]);
}

#[test]
fn a_second_command_uses_the_running_server_and_ends() {
    let folder = home(0);
    let first = Gui::start(&folder, "cactus", "");
    let second = folder.spawn("briscola gui --no-open").end().ok();
    assert_eq!(second, format!("http://localhost:{}/?game=briscola#key={}\n", first.port, first.key()));
    assert!(first.serves());
}

#[test]
fn commands_started_at_once_share_one_server() {
    let folder = home(0);
    let started = [GAMES; 3].concat().into_iter().map(|game| folder.spawn(&format!("{game} gui --no-open")));
    let mut guis: Vec<Gui> = started.collect::<Vec<_>>().into_iter().map(Gui::of).collect();
    assert!(guis.iter().all(|gui| gui.port == guis[0].port));
    wait_until("only one is left", || {
        for gui in guis.extract_if(.., Gui::has_ended) {
            gui.process.end().ok();
        }
        guis.len() == 1
    });
    assert!(guis[0].serves());
}

#[test]
fn the_port_outlives_ctrl_c_and_a_crash() {
    // Ports that the system hands out could go to another test in between, so this one takes the default.
    let folder = Folder::new();
    let mut first = Gui::start(&folder, "cactus", "");
    assert_ne!(first.port, 7777);
    first.process.interrupt();
    let ended = first.process.end();
    assert_eq!((ended.code, ended.stderr.contains("error")), (Some(130), false), "{ended:?}");
    for game in GAMES {
        let killed_when_dropped = Gui::start(&folder, game, "");
        assert_eq!(killed_when_dropped.port, first.port);
        assert!(killed_when_dropped.serves());
    }
}

#[test]
fn a_port_that_another_program_holds_is_left_to_it() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = other.local_addr().unwrap().port();
    let folder = home(taken);
    let gui = Gui::start(&folder, "briscola", "");
    assert_ne!(gui.port, taken);
    assert!(gui.serves());
    assert_eq!(Gui::start(&folder, "cactus", "").port, gui.port);
}

#[test]
fn the_owner_keeps_the_games_at_another_port_and_gets_the_first_port_back() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let usual = other.local_addr().unwrap().port();
    let folder = home(usual);
    let gui = Gui::start(&folder, "briscola", "");
    let mut ada = gui.owner();
    ada.create(json!({"game": "cactus", "bot": "easy"}));
    ada.ask(json!({"type": "leave"}), "left");
    let code = ada.create(json!({"game": "briscola", "bot": "easy"}));
    drop((gui, other));

    let gui = Gui::start(&folder, "cactus", "");
    assert_eq!(gui.port, usual);
    let mut ada = gui.owner();
    assert_eq!((ada.code(), ada.history().len()), (code, 1));
    assert_eq!(folder.path("mazzo/gui.json").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn the_owner_finds_the_games_of_every_earlier_player() {
    let (folder, _) = home_of_the_release();
    let gui = Gui::start(&folder, "briscola", "");
    let mut owner = gui.owner();
    assert_eq!((owner.table.is_null(), owner.history().len()), (true, 4));
    let codes = unfinished(&mut owner);
    assert_eq!(codes, ["2VG34QNNS7", "9FE9TZMAMR", "32G1A2SK38", "18JX5QPW3M"]);

    owner.join(&codes[0]);
    assert_eq!(owner.table["hot_seat"], true);
    drop(gui);
    let gui = Gui::start(&folder, "briscola", "");
    let mut owner = gui.owner();
    owner.ask(json!({"type": "look"}), "table");
    owner.play();
    owner.ask(json!({"type": "leave"}), "left");
    owner.join(&codes[1]);
    owner.play_the_bot();
    assert_eq!((owner.history().len(), &unfinished(&mut owner)[..]), (6, &codes[2..]));
}

#[test]
fn a_browser_s_earlier_player_brings_its_own_seat_to_the_owner() {
    let (folder, _) = home_of_the_release();
    let gui = Gui::start(&folder, "briscola", "");
    let owner = gui.page(json!({"key": gui.key(), "token": "1".repeat(32)}));
    assert_eq!((&*owner.token, &*owner.code(), &owner.table["seat"]), (gui.key(), "18JX5QPW3M", &json!(1)));
    assert_eq!(gui.page(json!({"token": "0".repeat(32)})).table["seat"], 0);
}

#[test]
fn nobody_without_the_key_gets_the_owner_s_games() {
    let (folder, _) = home_of_the_release();
    let gui = Gui::start(&folder, "briscola", "");
    for keys in [json!({}), json!({"key": "f".repeat(32)}), json!({"key": ""})] {
        let mut guest = gui.page(keys);
        assert!(guest.history().is_empty() && unfinished(&mut guest).is_empty());
        guest.refused(json!({"type": "join", "code": "9FE9TZMAMR"}), "table_full");
        assert!(guest.heard.iter().all(|message| !message.contains(gui.key())));
    }
    assert_eq!(Client::open(gui.port, &[("origin", "https://other.example")]).err(), Some(Some(403)));
}

#[test]
fn the_owner_takes_no_seat_from_a_player_who_is_there() {
    let folder = home(0);
    let gui = Gui::start(&folder, "briscola", "");
    let mut guest = gui.page(json!({}));
    let code = guest.create(json!({"game": "briscola", "bot": "easy"}));
    let mut owner = gui.page(json!({"key": gui.key(), "token": guest.token}));
    assert!(owner.table.is_null() && unfinished(&mut owner).is_empty());
    owner.refused(json!({"type": "join", "code": code}), "table_full");
}

#[test]
fn the_owner_s_file_of_version_1_is_read_and_a_damaged_one_is_named() {
    let folder = home(0);
    folder.write("mazzo/gui.json", include_str!("../fixtures/gui-owner-v1.json"));
    assert_eq!(Gui::start(&folder, "cactus", "").owner().token, "0123456789abcdef".repeat(2));
    folder.write("mazzo/gui.json", r#"{"version": 1, "key": "", "port": 0}"#);
    folder.spawn("cactus gui --no-open").end().fails(1, &["gui.json", "damaged"]);
}

#[test]
fn the_lobby_server_runs_beside_it() {
    let folder = home(0);
    let gui = Gui::start(&folder, "briscola", "");
    let mut server = folder.spawn("briscola-server --port 0");
    assert_holds(&lines(server.child().stdout.as_mut().unwrap()).next().unwrap(), &["Listening on"]);
    assert!(folder.path("mazzo/server.db").exists() && folder.path("mazzo/gui.db").exists());
    assert!(gui.serves());
}

#[test]
fn old_games_are_kept() {
    let (folder, database) = home_of_the_release();
    database.execute("UPDATE games SET ended = 0", ()).unwrap();
    let gui = Gui::start(&folder, "briscola", "");
    // The first sweep is due at the start, so it comes before a second answer.
    assert!(gui.serves() && gui.serves());
    assert_eq!(database.query_row("SELECT count(*) FROM games", (), |row| row.get(0)), Ok(4));
}

#[test]
fn a_damaged_database_is_named() {
    let folder = home(0);
    folder.write("mazzo/gui.db", "This is not a database, though it is long enough to have a header.");
    folder.spawn("cactus gui --no-open").end().fails(1, &["gui.db"]);
}

#[test]
fn the_browser_gets_a_pass_for_one_use_and_is_out_of_reach_of_ctrl_c() {
    let folder = home(0);
    let script = r#"read -r id name state parent group rest < /proc/$$/stat; echo "$1 $((id == group))" >> opened"#;
    let gui = Gui::with_launcher(&folder, script);
    let opened = || fs::read_to_string(folder.path("opened")).unwrap_or_default();
    wait_until("the browser opens", || opened().ends_with('\n'));
    let quiet = folder.command("briscola gui --no-open").env("PATH", folder.path("")).output().unwrap();
    assert!(quiet.status.success());
    let opened = opened();
    let pass = opened.strip_prefix(gui.url.trim_end_matches(gui.key())).unwrap().strip_suffix(" 1\n").unwrap();
    let token_for = |key: &str| gui.page(json!({"key": key})).token.clone();
    assert_ne!(pass, gui.key());
    let _other_tab = gui.owner();
    let hello = json!({"type": "hello", "protocol": 1, "nickname": "Ada", "key": pass, "tab": "new"});
    assert_eq!(Client::open(gui.port, &[]).unwrap().ask(hello, "error")["code"], "in_use");
    assert_eq!(token_for(pass), gui.key());
    assert_ne!(token_for(pass), gui.key());
}

#[test]
fn without_a_browser_it_says_so_and_serves() {
    let folder = home(0);
    let mut gui = Gui::with_launcher(&folder, r#"printf %s "${1#*key=}" > pass; exit 3"#);
    let said = lines(gui.process.child().stderr.as_mut().unwrap()).nth(1).unwrap();
    assert_holds(&said, &["No browser could be opened"]);
    assert!(gui.serves());
    assert_ne!(gui.page(json!({"key": fs::read_to_string(folder.path("pass")).unwrap()})).token, gui.key());
}
