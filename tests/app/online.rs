//! `play --online` on pseudo-terminals and through pipes, against the real server.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;
use tokio::net::TcpSocket;

use crate::pty::Pty;
use crate::server::support::Server;
use crate::support::{Folder, assert_holds};

const MY_TURN: &str = "a card: type";

fn line(game: &str, server: &Server, flags: &str) -> String {
    format!("{game} play --online localhost:{} {flags}", server.port)
}

/// Holds a port without listening, so that it refuses connections and no other test is given it. 0 takes a free one.
fn closed_port(port: u16) -> TcpSocket {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_reuseaddr(true).unwrap();
    socket.bind(([127, 0, 0, 1], port).into()).unwrap();
    socket
}

fn terminal(home: &Folder, server: &Server, flags: &str) -> Pty {
    Pty::start(&home.command(&line("briscola", server, flags)))
}

/// Waits until the screen shows one of these texts above a prompt, and tells which.
#[track_caller]
fn sees_any(pty: &mut Pty, texts: &[&str]) -> usize {
    let found = |pty: &Pty| texts.iter().position(|text| pty.screen().contains(text));
    pty.wait_for(texts[0], |pty| found(pty).is_some() && pty.prompt().starts_with("> "));
    found(pty).unwrap()
}

#[track_caller]
fn sees(pty: &mut Pty, text: &str) {
    sees_any(pty, &[text]);
}

/// Two terminals on one machine at one table: the one that leads, and the other.
fn pair(home: &Folder, server: &Server) -> [Pty; 2] {
    let [mut ada, mut bea] = ["--names Ada", "--names Bea"].map(|flags| terminal(home, server, flags));
    ada.enter("create");
    sees(&mut bea, "1) Ada is waiting");
    bea.enter("1");
    leader_first([ada, bea])
}

fn leader_first(mut players: [Pty; 2]) -> [Pty; 2] {
    if sees_any(&mut players[0], &[MY_TURN, "Waiting for Ada…", "Waiting for Bea…"]) > 0 {
        players.reverse();
    }
    sees(&mut players[0], MY_TURN);
    players
}

#[test]
fn two_terminals_play_a_game_and_a_rematch() {
    let home = Folder::new();
    let server = Server::start("");
    let [mut mover, mut other] = pair(&home, &server);
    for _ in 0..40 {
        sees_any(&mut mover, &[MY_TURN, "your last card"]);
        // A place may be empty once the stock is.
        let screen = mover.screen();
        mover.enter(screen.split_once("a card: type ").map_or("", |(_, places)| &places[..1]));
        if sees_any(&mut mover, &["Waiting for", MY_TURN, "your last card", "Games won"]) == 0 {
            (mover, other) = (other, mover);
        }
    }
    sees(&mut other, "Type review for more.");
    other.enter("review");
    sees(&mut other, "The Easy bot averages");
    while sees_any(&mut other, &["Type rematch", "Press Enter"]) > 0 {
        let page = other.screen();
        other.enter("");
        other.wait_for("the next page", |pty| pty.screen() != page);
    }
    mover.enter("rematch");
    sees(&mut other, "offers another game");
    other.enter("rematch");
    let [mut loser, mut winner] = leader_first([mover, other]);
    loser.enter("resign");
    sees(&mut loser, "Give up the whole game?");
    loser.enter("yes");
    sees(&mut winner, "resigns.");
    let screen = winner.screen();
    let tally = screen.lines().find_map(|line| Some(line.split_once("Games won")?.1)).unwrap();
    assert_eq!(tally.chars().filter_map(|c| c.to_digit(10)).sum::<u32>(), 2, "{tally}");

    loser.enter("leave");
    sees(&mut winner, "has left");
    loser.enter("history");
    sees(&mut loser, "Press Enter");
    assert_eq!(loser.screen().matches("/api/records/").count(), 2);
    loser.press("quit\r");
    assert_eq!((loser.end(), loser.is_restored()), (0, true));
}

#[test]
fn a_move_made_while_the_server_is_down_arrives_after_its_restart() {
    let home = Folder::new();
    let server = Server::start("");
    let [mut leader, mut other] = pair(&home, &server);
    let port = server.port;
    let folder = server.kill();
    let closed = closed_port(port);
    sees(&mut leader, "Reconnecting");
    leader.enter("1");
    sees(&mut leader, "on its way");
    drop(closed);
    let _server = Server::start_in(folder, &format!("--port {port}"));
    sees(&mut other, "Answer with a card");
    sees(&mut leader, "Waiting for");
}

#[test]
fn a_killed_terminal_returns_to_its_seat_and_typing_survives_the_countdown() {
    let home = Folder::new();
    let server = Server::start("");
    let [leader, mut other] = pair(&home, &server);
    let hand = |pty: &Pty| pty.screen().lines().skip(11).take(5).collect::<String>();
    let before = hand(&leader);
    other.press("cla");
    other.wait_for("the echo", |pty| pty.prompt() == "> cla");
    drop(leader);
    sees(&mut other, "is away. You can claim the win in");
    other.wait_for("the half-typed word", |pty| pty.prompt() == "> cla");
    other.enter("im");
    sees(&mut other, "The server refused");

    let mut back = terminal(&home, &server, "");
    sees(&mut back, MY_TURN);
    assert_eq!(hand(&back), before);
    other.wait_for("the return", |pty| pty.screen().contains("Waiting for") && !pty.screen().contains("is away"));

    let folder = fs::read_dir(home.path("mazzo/online")).unwrap().next().unwrap().unwrap().path();
    for name in ["1.json", "2.json"] {
        assert_eq!(fs::metadata(folder.join(name)).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_private_table_is_joined_by_its_invite_and_watched_by_its_code() {
    let home = Folder::new();
    let server = Server::start("");
    let mut ada = terminal(&home, &server, "");
    ada.enter("Ada");
    ada.enter("private");
    sees(&mut ada, "Invite: ");
    let screen = ada.screen();
    let invite = screen.lines().find_map(|line| line.strip_prefix("Invite: ")).unwrap();
    let mut spectator = terminal(&home, &server, "--names Eva --lang it --plain");
    sees(&mut spectator, "Ancora nessun tavolo");
    let mut bea = Pty::start(&home.command(&format!("briscola play --online {invite} --names Bea")));
    sees(&mut ada, "Bea");
    spectator.enter(&format!("guarda {}", invite.split_once('=').unwrap().1));
    sees(&mut spectator, "Stai guardando");
    assert!(!spectator.screen().contains("Mano di"));
    ada.enter("resign");
    sees(&mut ada, "Give up the whole game?");
    ada.enter("yes");
    sees(&mut spectator, "Ada abbandona. Vince Bea.");
    sees(&mut ada, "Games won");
    ada.press("quit\r");
    sees(&mut bea, "Ada has left");
}

#[test]
fn a_terminal_opens_a_table_with_no_clock() {
    let (home, server) = (Folder::new(), Server::start(""));
    let mut ada = terminal(&home, &server, "");
    sees(&mut ada, "What is your nickname?");
    ada.enter("help");
    sees(&mut ada, "private no clock");
    ada.enter("");
    ada.enter("Ada");
    sees(&mut ada, "in the lobby");
    ada.enter("private no clock");
    sees(&mut ada, "This table has no clock.");
    let screen = ada.screen();
    let (_, code) = screen.lines().find_map(|line| line.strip_prefix("Invite: ")?.split_once('=')).unwrap();
    let mut bea = server.player("Bea");
    bea.join(code);
    assert_eq!(bea.table["no_clock"], true);
    assert_eq!(bea.ask(json!({"type": "claim"}), "error")["message"], "this table has no clock");
}

#[test]
fn a_peek_is_erased_after_enter() {
    let home = Folder::new();
    let server = Server::start("");
    let mut ada = Pty::start(&home.command(&line("cactus", &server, "--names Ada --vs-bot easy --single --plain")));
    sees(&mut ada, "Ada to move");
    ada.enter("peek 1 2");
    sees(&mut ada, "Remember it");
    assert!(ada.screen().contains("Ada's cards: 1: "));
    ada.enter("");
    sees(&mut ada, "Ada's cards: 1, 2, 3, 4");
    assert!(!ada.scrollback().contains("Ada's cards: 1: "));
}

#[test]
fn the_lobby_lists_a_players_seats_and_returns_to_one() {
    let home = Folder::new();
    let server = Server::start("");
    let [mut mover, mut other] = pair(&home, &server);
    mover.enter("lobby");
    sees(&mut mover, "may soon claim the win");
    mover.enter("y");
    sees(&mut mover, "1) ★ Ada – Bea: your clock runs");
    sees(&mut other, "is away");
    mover.enter("1");
    sees(&mut mover, MY_TURN);
}

#[test]
fn a_script_plays_a_bot() {
    let home = Folder::new();
    let server = Server::start("");
    let script = format!("join NOSUCHCODE\ncreate\nbot easy\nhint\n{}leave\nhistory\n", "1\n".repeat(20));
    let output = home.feed(&line("briscola", &server, ""), &script).ok();
    assert_holds(&output, &["no such table", "Hint: ", "Games won: Player", "Type review for more", "/api/records/"]);
    assert!(output.contains("Accuracy out of 100") || output.contains("Too few choices"), "{output}");
}

#[test]
fn a_wrong_address_gives_one_line() {
    let home = Folder::new();
    let closed = closed_port(0);
    let address = closed.local_addr().unwrap();
    let ended = home.run(&format!("briscola play --online {address}"));
    assert_eq!((ended.stdout.as_str(), ended.stderr.lines().count()), ("", 1));
    ended.fails(1, &["cannot reach", &address.to_string()]);
    home.run(&format!("briscola play --online ftp://{address}")).fails(2, &["not a server's address"]);
    home.run(&format!("cactus play --online {address} --vs-bot random")).fails(2, &["easy, medium or hard"]);
}
