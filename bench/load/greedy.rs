//! One address that asks for everything as fast as the usual limits allow, on nearly all the connections that it may have.
//!
//! It resigns and restarts games, plays `hard` with a hint at every move, abandons games, and asks for histories, lists,
//! pages and reviews.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::task::spawn_local;
use tokio::time::{Instant, Interval, interval_at, sleep, timeout};

use crate::client::{EASY_BOT, HOT_SEAT, Player, Route, between, plain};

const HARD_BOT: &str = r#"{"type":"create","game":"briscola","bot":"hard"}"#;
/// The server's usual rate for a socket, and nearly all of the burst that it allows.
const MESSAGE_PAUSE: Duration = Duration::from_millis(10);
const BURST: Duration = Duration::from_millis(4500);
/// Over all the HTTP connections, this comes to a little more than the server's usual rate.
const REQUEST_PAUSE: Duration = Duration::from_millis(100);
const REMEMBERED_RECORDS: usize = 1000;

/// What one connection does, over and over.
#[derive(Clone, Copy)]
enum Habit {
    /// Opens a hot-seat table, and sends these messages in turn without waiting for answers.
    Repeat(&'static [&'static str]),
    /// Plays a bot, game after game.
    Play {
        create: &'static str,
        hints: bool,
    },
    /// Opens a bot game and hangs up.
    Abandon,
    Fetch(&'static str),
    /// Asks for the review of a game, and waits this long for it.
    Review(Duration),
}

const HABITS: [(usize, Habit); 10] = [
    (48, Habit::Repeat(&["resign", "history", "rematch", "browse", "sync"])),
    (48, Habit::Repeat(&["resign", "rematch"])),
    (64, Habit::Play { create: HARD_BOT, hints: true }),
    (16, Habit::Play { create: EASY_BOT, hints: false }),
    (16, Habit::Abandon),
    (8, Habit::Fetch("api/lobbies")),
    (4, Habit::Fetch("deck.svg")),
    (4, Habit::Fetch("healthz")),
    (20, Habit::Review(Duration::from_millis(20))),
    (20, Habit::Review(Duration::from_secs(30))),
];

/// What the greedy client has got.
#[derive(Default)]
pub struct Haul {
    pub messages: Cell<u64>,
    pub pages: Cell<u64>,
    pub reviews: Cell<u64>,
    /// The paths of the latest games against a bot.
    records: RefCell<VecDeque<String>>,
}

/// Sets it going on this thread's local tasks.
pub fn unleash(route: Route) -> Rc<Haul> {
    let haul = Rc::new(Haul::default());
    for habit in HABITS.into_iter().flat_map(|(count, habit)| std::iter::repeat_n(habit, count)) {
        let haul = haul.clone();
        spawn_local(async move {
            loop {
                // Being refused or cut off only makes it try again.
                let _ = indulge(habit, route, &haul).await;
                sleep(REQUEST_PAUSE).await;
            }
        });
    }
    haul
}

async fn indulge(habit: Habit, route: Route, haul: &Haul) -> Result<()> {
    match habit {
        Habit::Repeat(kinds) => repeat(Player::connect(route).await?, kinds, haul).await?,
        Habit::Play { create, hints } => play(Player::connect(route).await?, create, hints, haul).await?,
        Habit::Abandon => drop(Player::connect(route).await?.ask(EASY_BOT, "table").await?),
        Habit::Fetch(path) => fetch(route, path, &haul.pages).await?,
        Habit::Review(patience) => {
            let Some(record) = haul.records.borrow_mut().pop_front() else { return Ok(()) };
            haul.records.borrow_mut().push_back(record.clone());
            timeout(patience, fetch(route, &format!("{record}/review"), &haul.reviews)).await??;
        }
    }
    Ok(())
}

/// Keeps a socket to the server's rate, after a first burst.
fn pace() -> Interval {
    interval_at(Instant::now() - BURST, MESSAGE_PAUSE)
}

async fn repeat(mut player: Player, kinds: &[&str], haul: &Haul) -> Result<()> {
    player.send(HOT_SEAT).await?;
    let mut pace = pace();
    let mut kinds = kinds.iter().cycle();
    loop {
        tokio::select! {
            biased;
            text = player.receive() => {
                text?;
                haul.messages.update(|count| count + 1);
            }
            _ = pace.tick() => player.send(plain(kinds.next().unwrap_or(&"ping"))).await?,
        }
    }
}

async fn play(mut player: Player, create: &str, hints: bool, haul: &Haul) -> Result<()> {
    player.send(create).await?;
    let mut pace = pace();
    loop {
        let step = player.step().await?;
        haul.messages.update(|count| count + 1);
        pace.tick().await;
        if let Some(message) = player.next_move.take() {
            if hints {
                player.ask(plain("hint"), "hint").await?;
            }
            player.send(message).await?;
        } else if !step.contains(r#""result":null"#) {
            let table = player.ask(plain("rematch"), "table").await?;
            let mut records = haul.records.borrow_mut();
            records.push_front(between(&table, r#""record":""#, '"').context("a game has no record")?.into());
            records.truncate(REMEMBERED_RECORDS);
        }
    }
}

async fn fetch(route: Route, path: &str, successes: &Cell<u64>) -> Result<()> {
    let mut stream = route.connect().await?;
    let mut answer = Vec::new();
    stream.write_all(format!("GET /{path} HTTP/1.0\r\n\r\n").as_bytes()).await?;
    stream.read_to_end(&mut answer).await?;
    successes.update(|count| count + u64::from(answer.starts_with(b"HTTP/1.0 200")));
    Ok(())
}
