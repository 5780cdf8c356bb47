//! Plays Briscola against a real `briscola-server` on loopback, and reports what that costs the server.
//!
//! It reads the server's CPU time and memory from `/proc`, so it runs on Linux only.

use std::cell::{Cell, RefCell};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::{Parser, value_parser};
use futures_util::{SinkExt, StreamExt};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, Utf8Bytes};

const MOVES_A_GAME: u32 = 40;
const MEMORY_SAMPLES: u32 = 10;
/// The unit of the CPU times in `/proc`.
const TICKS_A_SECOND: f64 = 100.0;
const SEATING_TIME: Duration = Duration::from_secs(60);

/// A load test of briscola-server
#[derive(Clone, Copy, Parser)]
struct Args {
    /// Tables in play at once, each with two sockets
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u32).range(1..=10_000))]
    tables: u32,
    /// How long to measure
    #[arg(long, default_value_t = 15, value_parser = value_parser!(u32).range(1..=3600))]
    seconds: u32,
    /// The mean pause before a move; each is between half and one and a half times this
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u64).range(..=10_000))]
    think_ms: u64,
    /// Play the next table on the same sockets, and not with two new players
    #[arg(long)]
    keep_sockets: bool,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    let server = Server::start()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, measure(&server, args))
}

async fn measure(server: &Server, args: Args) -> Result<()> {
    let idle = server.memory_kib()?;
    let tables = timeout(SEATING_TIME, seat_all(server.port, args.tables)).await.context("seating took too long")??;
    let per_connection = (server.memory_kib()? - idle) / f64::from(2 * args.tables);

    let (score, mut playing) = (Rc::new(Score::default()), JoinSet::new());
    let (began, cpu_before) = (Instant::now(), server.cpu_seconds()?);
    for (seed, table) in (0..).zip(tables) {
        playing.spawn_local(table.play_on(server.port, args, ChaCha8Rng::seed_from_u64(seed), score.clone()));
    }
    let mut memory = Vec::new();
    for _ in 0..MEMORY_SAMPLES {
        tokio::select! {
            Some(stopped) = playing.join_next() => stopped??,
            () = sleep(Duration::from_secs(args.seconds.into()) / MEMORY_SAMPLES) => {}
        }
        memory.push(format!("{:.1}", server.memory_kib()? / 1024.0));
    }
    let (seconds, cpu) = (began.elapsed().as_secs_f64(), server.cpu_seconds()? - cpu_before);

    let mut latencies = score.latencies.take();
    ensure!(!latencies.is_empty(), "no move was answered");
    latencies.sort_unstable();
    let moves = latencies.len() as f64;
    let [p50, p99, worst] = [0.5, 0.99, 1.0].map(|share| latencies[((moves - 1.0) * share) as usize]);
    println!("{} tables: {moves} moves and {} finished games in {seconds:.1} s", args.tables, score.games.get());
    println!("moves a second              {:.0}", moves / seconds);
    println!("moves a server CPU-second   {:.0} ({:.0} % of a core)", moves / cpu, 100.0 * cpu / seconds);
    println!("move to step                p50 {p50:.1?}, p99 {p99:.1?}, worst {worst:.1?}");
    println!("memory a connection, KiB    {per_connection:.1}");
    println!("memory, MiB                 {:.1} idle, then {}", idle / 1024.0, memory.join(" "));
    Ok(())
}

/// Each table is at another point of its game, so that games end evenly over the run.
async fn seat_all(port: u16, count: u32) -> Result<Vec<Table>> {
    let mut tables = Vec::new();
    for index in 0..count {
        let mut table = Table::connect(port).await?;
        for _ in 0..index % MOVES_A_GAME {
            table.make_move().await?;
        }
        tables.push(table);
    }
    Ok(tables)
}

#[derive(Default)]
struct Score {
    latencies: RefCell<Vec<Duration>>,
    games: Cell<u64>,
}

struct Table([Player; 2]);

impl Table {
    async fn connect(port: u16) -> Result<Table> {
        let mut table = Table([Player::connect(port).await?, Player::connect(port).await?]);
        table.start().await?;
        Ok(table)
    }

    async fn start(&mut self) -> Result<()> {
        let [host, guest] = &mut self.0;
        host.send(r#"{"type":"create","game":"briscola"}"#).await?;
        let table = host.wait_for("table").await?;
        let code = between(&table, r#""code":""#, '"').context("a table has no code")?;
        guest.send(format!(r#"{{"type":"join","code":"{code}"}}"#)).await?;
        host.step().await?;
        guest.step().await
    }

    /// Returns only if something goes wrong.
    async fn play_on(mut self, port: u16, args: Args, mut rng: ChaCha8Rng, score: Rc<Score>) -> Result<()> {
        loop {
            while self.0.iter().any(|player| player.next_move.is_some()) {
                if args.think_ms > 0 {
                    sleep(Duration::from_millis(args.think_ms).mul_f64(rng.random_range(0.5..1.5))).await;
                }
                let latency = self.make_move().await?;
                score.latencies.borrow_mut().push(latency);
            }
            score.games.update(|games| games + 1);
            for player in &mut self.0 {
                player.send(r#"{"type":"leave"}"#).await?;
                player.wait_for("left").await?;
            }
            if args.keep_sockets {
                self.start().await?;
            } else {
                self = Table::connect(port).await?;
            }
        }
    }

    /// Returns the time from sending the move to reading its step.
    async fn make_move(&mut self) -> Result<Duration> {
        if self.0[0].next_move.is_none() {
            self.0.reverse();
        }
        let [mover, other] = &mut self.0;
        let (message, sent) = (mover.next_move.take().context("neither player has a move")?, Instant::now());
        mover.send(message).await?;
        mover.step().await?;
        let latency = sent.elapsed();
        other.step().await?;
        Ok(latency)
    }
}

struct Player {
    socket: WebSocketStream<TcpStream>,
    /// The message that plays the first legal card, on this player's turn.
    next_move: Option<String>,
}

impl Player {
    async fn connect(port: u16) -> Result<Player> {
        let stream = TcpStream::connect(("127.0.0.1", port)).await.context("cannot connect")?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(1024);
        let (socket, _) = client_async_with_config(format!("ws://127.0.0.1:{port}/ws"), stream, Some(config)).await?;
        let mut player = Player { socket, next_move: None };
        player.send(r#"{"type":"hello","protocol":1,"nickname":"Ada"}"#).await?;
        player.wait_for("welcome").await?;
        Ok(player)
    }

    async fn send(&mut self, text: impl Into<Utf8Bytes>) -> Result<()> {
        Ok(self.socket.send(Message::text(text)).await?)
    }

    /// Skips other messages, but any refusal fails the run.
    async fn wait_for(&mut self, wanted: &str) -> Result<Utf8Bytes> {
        loop {
            let Message::Text(text) = self.socket.next().await.context("the server hung up")?? else { continue };
            match between(&text, r#""type":""#, '"') {
                Some(kind) if kind == wanted => return Ok(text),
                Some("error") | None => bail!("the server said {text}"),
                Some(_) => {}
            }
        }
    }

    async fn step(&mut self) -> Result<()> {
        let step = self.wait_for("step").await?;
        let ply = between(&step, r#""ply":"#, ',').context("a step has no ply")?;
        let card = between(&step, r#""legal":[""#, '"');
        self.next_move = card.map(|card| format!(r#"{{"type":"move","ply":{ply},"move":"{card}"}}"#));
        Ok(())
    }
}

/// Parsing whole messages would make the generator, and not the server, the bottleneck.
fn between<'a>(text: &'a str, start: &str, end: char) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

struct Server {
    process: Child,
    port: u16,
    _folder: TempDir,
}

impl Server {
    fn start() -> Result<Server> {
        // The system's temporary folder may be in memory, which would flatter the storage.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_briscola-server"));
        command.args(["--port", "0", "--log-level", "warn", "--db"]).arg(folder.path().join("server.db"));
        for limit in ["--max-connections", "--max-per-address", "--max-tables", "--max-rate"] {
            command.args([limit, "100000"]);
        }
        let mut server = Server { process: command.stdout(Stdio::piped()).spawn()?, port: 0, _folder: folder };
        let mut line = String::new();
        BufReader::new(server.process.stdout.as_mut().context("the server has no output")?).read_line(&mut line)?;
        server.port = line.trim().rsplit_once(':').context("the server did not start")?.1.parse()?;
        Ok(server)
    }

    /// User and system time, over all threads.
    fn cpu_seconds(&self) -> Result<f64> {
        let ticks = self.read("stat")?.split(' ').skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()?;
        Ok(ticks / TICKS_A_SECOND)
    }

    fn memory_kib(&self) -> Result<f64> {
        Ok(between(&self.read("status")?, "VmRSS:", 'k').context("the server has stopped")?.trim().parse()?)
    }

    fn read(&self, file: &str) -> Result<String> {
        let path = format!("/proc/{}/{file}", self.process.id());
        fs::read_to_string(&path).with_context(|| format!("cannot read {path}; this benchmark needs Linux"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
