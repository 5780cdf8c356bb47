//! The real server in a scratch folder, and a blocking client written from docs/protocol.md.

mod http;

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::net::TcpStream;
use std::sync::LazyLock;
use std::thread;

use chacha20::ChaCha8Rng;
pub use http::{Page, answer_to, fetch, request};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::support::{Folder, Running, signal, wait_until};

/// Tests move faster than people, and all from one address.
const ROOMY: [(&str, u32); 2] = [("--max-rate", 10_000), ("--max-per-address", 1_000)];

const SEED_VARIABLE: &str = "MAZZO_TEST_SEED";

/// The seed of this run's deals: the one asked for, or a fresh one.
static SEED: LazyLock<u64> = LazyLock::new(|| match std::env::var(SEED_VARIABLE) {
    Ok(seed) => seed.parse().expect("the seed is a whole number"),
    Err(_) => RandomState::new().hash_one(()),
});

/// A server on a free port, with `server.db` and `server.log` in its folder. It is killed when dropped.
pub struct Server {
    process: Running,
    pub folder: Folder,
    pub port: u16,
}

impl Server {
    pub fn start(flags: &str) -> Server {
        Server::start_in(Folder::new(), flags)
    }

    pub fn start_in(folder: Folder, flags: &str) -> Server {
        // Cargo shows this only if the test fails.
        eprintln!("To repeat these deals, run the test with {SEED_VARIABLE}={}", *SEED);
        Server::start_seeded(folder, flags, Some(*SEED))
    }

    pub fn start_seeded(folder: Folder, flags: &str, seed: Option<u64>) -> Server {
        let mut line = format!("briscola-server --db server.db {flags}");
        for (flag, value) in ROOMY.into_iter().chain([("--port", 0)]).filter(|(flag, _)| !flags.contains(flag)) {
            line += &format!(" {flag} {value}");
        }
        let mut command = folder.command(&line);
        command.env_remove(SEED_VARIABLE).envs(seed.map(|seed| (SEED_VARIABLE, seed.to_string())));
        let mut process = Running::from(command.spawn().unwrap());
        let mut stderr = process.child().stderr.take().unwrap();
        let mut log = File::options().create(true).append(true).open(folder.path("server.log")).unwrap();
        let logger = thread::spawn(move || io::copy(&mut stderr, &mut log));
        let mut first = String::new();
        BufReader::new(process.child().stdout.as_mut().unwrap()).read_line(&mut first).unwrap();
        let Some(port) = first.trim_end().strip_prefix("Listening on http://localhost:") else {
            drop((process, logger.join()));
            panic!("the server said {first:?}, and logged:\n{}", folder.read("server.log"));
        };
        Server { process, folder, port: port.parse().unwrap() }
    }

    /// `kill -9`.
    pub fn kill(self) -> Folder {
        self.folder
    }

    /// Sends SIGTERM, and checks that the server exits with 0.
    pub fn terminate(mut self) -> Folder {
        signal(self.process.child().id(), "TERM");
        self.process.end().ok();
        self.folder
    }

    pub fn log(&self) -> String {
        self.folder.read("server.log")
    }

    /// A second connection to the server's database.
    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path("server.db")).unwrap()
    }

    pub fn stream(&self) -> TcpStream {
        http::stream(self.port)
    }

    /// Fetches a path such as `healthz`.
    pub fn get(&self, path: &str) -> Page {
        fetch(self.port, "GET", path, &[])
    }

    pub fn upgrade(&self, headers: &[(&'static str, &str)]) -> Result<Client, Option<u16>> {
        Client::open(self.port, headers)
    }

    /// A client that has not said hello.
    pub fn connect(&self) -> Client {
        self.upgrade(&[]).unwrap()
    }

    /// A new player.
    pub fn player(&self, nickname: &str) -> Client {
        self.connect().hello(nickname, None)
    }

    /// A new player, for whom a proxy gives this address.
    pub fn player_at(&self, address: &str) -> Client {
        self.upgrade(&[("x-forwarded-for", address)]).unwrap().hello("Ada", None)
    }

    /// A player who connects as soon as the server has noticed that other sockets have closed.
    pub fn patient_player(&self, token: Option<&str>) -> Client {
        let mut socket = None;
        wait_until("closed sockets are noticed", || {
            socket = self.upgrade(&[]).ok();
            socket.is_some()
        });
        socket.unwrap().hello("Ada", token)
    }

    /// A player who comes back, with its table if it has a seat.
    pub fn returning(&self, token: &str) -> Client {
        self.connect().hello("Back", Some(token))
    }

    /// Ada and Bea, by seat, after the first deal.
    pub fn pair(&self, game: &str) -> [Client; 2] {
        self.pair_at(json!({"game": game}))
    }

    /// The same, given the keys of `create`.
    pub fn pair_at(&self, keys: Value) -> [Client; 2] {
        let mut pair = [self.player("Ada"), self.player("Bea")];
        let code = pair[0].create(keys);
        pair[1].join(&code);
        for client in pair.iter_mut() {
            client.reach(1);
        }
        pair
    }

    pub fn spectator(&self, code: &str) -> Client {
        let mut client = self.player("Spectator");
        client.ask(json!({"type": "watch", "code": code}), "table");
        client
    }

    /// The record of the finished game at a client's table.
    pub fn record(&self, client: &mut Client) -> Page {
        client.wait(|client| client.table["record"].is_string());
        self.get(client.table["record"].as_str().unwrap())
    }
}

/// One socket, and what it has been told as far as it has read.
pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub token: String,
    /// The last `table`, or `null`.
    pub table: Value,
    /// From the last `table` or `step`.
    pub scene: Value,
    pub ply: u64,
    /// Every frame, as sent.
    pub heard: Vec<String>,
}

impl Client {
    /// Opens a WebSocket with these headers. A refusal gives its HTTP status, or `None` if the server just hung up.
    pub fn open(port: u16, headers: &[(&'static str, &str)]) -> Result<Client, Option<u16>> {
        let mut request = format!("ws://localhost:{port}/ws").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match tungstenite::client(request, http::stream(port)) {
            Ok((socket, _)) => Ok(Client::new(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(reply))) => Err(Some(reply.status().as_u16())),
            Err(HandshakeError::Failure(_)) => Err(None),
            Err(HandshakeError::Interrupted(_)) => panic!("the server neither accepted nor refused"),
        }
    }

    fn new(socket: WebSocket<TcpStream>) -> Client {
        Client { socket, token: String::new(), table: Value::Null, scene: Value::Null, ply: 0, heard: Vec::new() }
    }

    pub fn hello(self, nickname: &str, token: Option<&str>) -> Client {
        let mut keys = json!({"nickname": nickname});
        if let Some(token) = token {
            keys["token"] = token.into();
        }
        self.hello_with(keys)
    }

    /// The same, given the keys of `hello`.
    pub fn hello_with(mut self, mut hello: Value) -> Client {
        hello["type"] = "hello".into();
        hello["protocol"] = 1.into();
        let welcome = self.ask(hello, "welcome");
        self.token = welcome["token"].as_str().unwrap().into();
        if welcome["seated"] == true {
            self.expect("table");
        }
        self
    }

    pub fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    /// The next message, or `None` once the socket is closed.
    #[track_caller]
    pub fn receive(&mut self) -> Option<Value> {
        let text = loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => break text.to_string(),
                Ok(Message::Binary(_)) => panic!("the server sent a binary frame"),
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    panic!("nothing came after {:?}", self.heard.last())
                }
                Err(_) => return None,
            }
        };
        let message: Value = serde_json::from_str(&text).unwrap();
        self.heard.push(text);
        match message["type"].as_str().unwrap() {
            "table" => self.table = message.clone(),
            "left" => self.table = Value::Null,
            _ => {}
        }
        if message["type"] == "table" || message["type"] == "step" {
            self.ply = message["ply"].as_u64().unwrap();
            self.scene = message["scene"].clone();
        }
        Some(message)
    }

    /// Reads on to the next message of one of these types. An error that is not asked for fails the test.
    #[track_caller]
    pub fn expect_any(&mut self, types: &[&str]) -> Value {
        loop {
            let Some(message) = self.receive() else { panic!("closed before {types:?}: {:?}", self.heard.last()) };
            if types.iter().any(|wanted| message["type"] == *wanted) {
                return message;
            }
            assert_ne!(message["type"], "error", "waiting for {types:?}: {message}");
        }
    }

    #[track_caller]
    pub fn expect(&mut self, wanted: &str) -> Value {
        self.expect_any(&[wanted])
    }

    #[track_caller]
    pub fn ask(&mut self, message: Value, answer: &str) -> Value {
        self.send(message);
        self.expect(answer)
    }

    /// Sends a message that has no keys.
    pub fn say(&mut self, kind: &str) {
        self.send(json!({"type": kind}));
    }

    /// Checks that the next error has this code and gives a reason.
    #[track_caller]
    pub fn expect_error(&mut self, code: &str) {
        let error = self.expect("error");
        assert_eq!(error["code"], code, "{error}");
        assert!(!error["message"].as_str().unwrap().is_empty());
    }

    #[track_caller]
    pub fn refused(&mut self, message: Value, code: &str) {
        self.send(message);
        self.expect_error(code);
    }

    /// Reads all that is left, until the server closes the socket.
    #[track_caller]
    pub fn drain(&mut self) {
        while self.receive().is_some() {}
    }

    /// Reads until the client's state passes `done`.
    #[track_caller]
    pub fn wait(&mut self, done: impl Fn(&Client) -> bool) {
        while !done(self) {
            self.expect_any(&["table", "step", "left"]);
        }
    }

    #[track_caller]
    pub fn reach(&mut self, ply: u64) {
        self.wait(|client| client.ply >= ply);
    }

    /// The present `table`, or `left`.
    #[track_caller]
    pub fn sync(&mut self) -> Value {
        self.ask(json!({"type": "ping"}), "pong");
        self.say("sync");
        self.expect_any(&["table", "left"])
    }

    /// Sends `create` with these keys, and gives the table's code.
    #[track_caller]
    pub fn create(&mut self, mut keys: Value) -> String {
        keys["type"] = "create".into();
        self.ask(keys, "table");
        self.code()
    }

    #[track_caller]
    pub fn join(&mut self, code: &str) {
        self.ask(json!({"type": "join", "code": code}), "table");
    }

    pub fn history(&mut self) -> Vec<Value> {
        self.ask(json!({"type": "history"}), "history")["games"].as_array().unwrap().clone()
    }

    pub fn code(&self) -> String {
        self.table["code"].as_str().unwrap().into()
    }

    pub fn is_over(&self) -> bool {
        self.scene["result"].is_object()
    }

    pub fn legal(&self) -> Vec<&str> {
        self.scene["legal"].as_array().into_iter().flatten().map(|legal| legal.as_str().unwrap()).collect()
    }

    /// A legal `move` message. Choices vary with the ply, and calls are rare enough for Cactus rounds to develop.
    pub fn some_move(&self) -> Value {
        let mut dice = ChaCha8Rng::seed_from_u64(self.ply);
        let mut legal = self.legal();
        legal.retain(|&legal| legal != "cactus" || dice.random_ratio(1, 4));
        json!({"type": "move", "ply": self.ply, "move": legal[dice.random_range(..legal.len())]})
    }

    /// Makes a legal move, waits for its step, and gives the message that was sent.
    #[track_caller]
    pub fn play(&mut self) -> Value {
        let message = self.some_move();
        self.ask(message.clone(), "step");
        message
    }

    /// Plays to the end of a game against a bot.
    #[track_caller]
    pub fn play_the_bot(&mut self) {
        while !self.is_over() {
            if self.legal().is_empty() {
                self.expect("step");
            } else {
                self.play();
            }
        }
    }
}

/// Lets both catch up, and gives the seat whose turn it is, or `None` once the game is over.
#[track_caller]
pub fn turn(pair: &mut [Client; 2]) -> Option<usize> {
    let ply = pair[0].ply.max(pair[1].ply);
    for client in pair.iter_mut() {
        client.wait(|client| client.ply >= ply && (client.is_over() || client.scene["turn"].is_u64()));
    }
    pair[0].scene["turn"].as_u64().filter(|_| !pair[0].is_over()).map(|seat| seat as usize)
}

/// The player to move, and the other.
#[track_caller]
pub fn mover_first(pair: &mut [Client; 2]) -> [&mut Client; 2] {
    let seat = turn(pair).unwrap();
    pair.get_disjoint_mut([seat, 1 - seat]).unwrap()
}

/// Plays to the end and its `table`, and gives the moves.
#[track_caller]
pub fn play_out(pair: &mut [Client; 2]) -> Vec<Value> {
    let mut moves = Vec::new();
    while let Some(seat) = turn(pair) {
        moves.push(pair[seat].play()["move"].take());
    }
    for client in pair.iter_mut() {
        client.wait(|client| client.table["record"].is_string());
    }
    moves
}

/// Both offer another game at once, and wait for its deal.
#[track_caller]
pub fn rematch(pair: &mut [Client; 2]) {
    for client in pair.iter_mut() {
        client.wait(|client| client.table["record"].is_string());
    }
    let ply = pair[0].ply;
    for client in pair.iter_mut() {
        client.say("rematch");
    }
    for client in pair.iter_mut() {
        client.reach(ply + 1);
    }
}

/// A record's moves, over all its rounds.
pub fn moves_of(record: &Value) -> Vec<Value> {
    record["rounds"].as_array().unwrap().iter().flat_map(|round| round["moves"].as_array().unwrap().clone()).collect()
}
