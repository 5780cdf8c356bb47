//! Ordinary tables of Briscola, and how long their players wait.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use chacha20::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::client::{BRISCOLA, EASY_BOT, Player, Route, Table, plain};
use crate::server::Server;
use crate::{Load, greedy, run};

const MOVES_A_GAME: u32 = 40;
const MEMORY_SAMPLES: u32 = 10;
const SEATING_TIME: Duration = Duration::from_secs(60);
/// The greedy client's loopback address. Beside it, the tables share the addresses below.
const GREEDY_HOST: u8 = 200;

#[derive(Default)]
struct Score {
    latencies: RefCell<Vec<Duration>>,
    bot_answers: RefCell<Vec<Duration>>,
    games: Cell<u64>,
}

pub async fn measure(program: &Path, load: Load) -> Result<()> {
    let server = if load.greedy { Server::with_usual_limits(program) } else { Server::without_limits(program) }?;
    let idle = server.memory_kib()?;
    let tables = timeout(SEATING_TIME, seat_all(server.port, load)).await.context("seating took too long")??;
    let per_connection = (server.memory_kib()? - idle) / f64::from(2 * load.tables);

    let score = Rc::new(Score::default());
    let mut playing = JoinSet::new();
    let duration = Duration::from_secs(load.seconds.into());
    let greedy_route = Route::new(GREEDY_HOST, server.port);
    if load.greedy {
        // The worst case for the bot's opponent is to share the greedy client's address.
        playing.spawn_local(play_the_bot(Player::connect(greedy_route).await?, load, score.clone()));
    }
    let greedy = load.greedy.then(|| thread::spawn(move || run(be_greedy(greedy_route, duration))));
    let began = Instant::now();
    let cpu_before = server.cpu_seconds()?;
    for (seed, (route, table)) in (0..).zip(tables) {
        playing.spawn_local(play_on(table, route, load, ChaCha8Rng::seed_from_u64(seed), score.clone()));
    }
    let mut memory = Vec::new();
    for _ in 0..MEMORY_SAMPLES {
        tokio::select! {
            Some(stopped) = playing.join_next() => stopped??,
            () = sleep(duration / MEMORY_SAMPLES) => {}
        }
        memory.push(format!("{:.1}", server.memory_kib()? / 1024.0));
    }
    let seconds = began.elapsed().as_secs_f64();
    let cpu = server.cpu_seconds()? - cpu_before;

    let moves = score.latencies.borrow().len() as f64;
    println!("{} tables: {moves} moves and {} finished games in {seconds:.1} s", load.tables, score.games.get());
    println!("moves a second              {:.0}", moves / seconds);
    println!("moves a server CPU-second   {:.0} ({:.0} % of a core)", moves / cpu, 100.0 * cpu / seconds);
    println!("move to step                {}", spread(score.latencies.take())?);
    println!("memory a connection, KiB    {per_connection:.1}");
    println!("memory, MiB                 {:.1} idle, then {}", idle / 1024.0, memory.join(" "));
    if let Some(greedy) = greedy {
        println!("the greedy client got       {}", greedy.join().map_err(|_| anyhow!("the greedy client crashed"))??);
        println!("move to easy bot's answer   {}", spread(score.bot_answers.take())?);
    }
    Ok(())
}

fn spread(mut times: Vec<Duration>) -> Result<String> {
    ensure!(!times.is_empty(), "no move was answered");
    times.sort_unstable();
    let [p50, p99, worst] = [0.5, 0.99, 1.0].map(|share| times[((times.len() - 1) as f64 * share) as usize]);
    Ok(format!("p50 {p50:.1?}, p99 {p99:.1?}, worst {worst:.1?}, of {}", times.len()))
}

async fn be_greedy(route: Route, duration: Duration) -> Result<String> {
    let haul = greedy::unleash(route);
    sleep(duration).await;
    Ok(format!("{} messages, {} pages and {} reviews", haul.messages.get(), haul.pages.get(), haul.reviews.get()))
}

/// Each table is at another point of its game, so that games end evenly over the run.
async fn seat_all(port: u16, load: Load) -> Result<Vec<(Route, Table)>> {
    let mut tables = Vec::new();
    for (index, host) in (0..load.tables).zip((1..GREEDY_HOST).cycle()) {
        let route = Route::new(if load.greedy { host } else { 1 }, port);
        let mut table = Table::connect(route, BRISCOLA).await?;
        for _ in 0..index % MOVES_A_GAME {
            table.make_move().await?;
        }
        tables.push((route, table));
    }
    Ok(tables)
}

/// Returns only if something goes wrong.
async fn play_on(mut table: Table, route: Route, load: Load, mut rng: ChaCha8Rng, score: Rc<Score>) -> Result<()> {
    loop {
        while table.mover().is_some() {
            if load.think_ms > 0 {
                sleep(Duration::from_millis(load.think_ms).mul_f64(rng.random_range(0.5..1.5))).await;
            }
            let (latency, _) = table.make_move().await?;
            score.latencies.borrow_mut().push(latency);
        }
        score.games.update(|games| games + 1);
        for player in &mut table.0 {
            player.ask(plain("leave"), "left").await?;
        }
        if load.keep_sockets {
            table.start(BRISCOLA).await?;
        } else {
            table = Table::connect(route, BRISCOLA).await?;
        }
    }
}

/// Times each wait from the player's move to its next turn. Returns only if something goes wrong.
async fn play_the_bot(mut player: Player, load: Load, score: Rc<Score>) -> Result<()> {
    player.send(EASY_BOT).await?;
    let mut moved = None;
    loop {
        let step = player.step().await?;
        if !step.contains(r#""result":null"#) {
            moved = None;
            player.send(plain("rematch")).await?;
        } else if let Some(message) = player.next_move.take() {
            // The winner of a trick leads next, with no word from the bot.
            if !step.contains(r#""type":"trick","seat":0"#) {
                score.bot_answers.borrow_mut().extend(moved.as_ref().map(Instant::elapsed));
            }
            sleep(Duration::from_millis(load.think_ms)).await;
            moved = Some(Instant::now());
            player.send(message).await?;
        }
    }
}
