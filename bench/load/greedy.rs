//! One address that asks for everything as fast as the usual limits allow, on nearly all the connections that it may have.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::task::spawn_local;
use tokio::time::{Instant, interval_at, sleep, timeout};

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
    /// Opens a table, and sends these messages in turn.
    Repeat(&'static str, &'static [&'static str]),
    /// Opens a bot game and hangs up.
    Abandon,
    Fetch(&'static str),
    /// Asks for the review of a game, and waits this long for it.
    Review(Duration),
}

const HABITS: [(usize, Habit); 10] = [
    (48, Habit::Repeat(HOT_SEAT, &["resign", "history", "rematch", "browse"])),
    (48, Habit::Repeat(HOT_SEAT, &["resign", "rematch"])),
    (64, Habit::Repeat(HARD_BOT, &["hint", "sync", "move", "rematch"])),
    (16, Habit::Repeat(EASY_BOT, &["move", "rematch"])),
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
        Habit::Repeat(create, kinds) => repeat(Player::connect(route).await?, create, kinds, haul).await?,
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

async fn repeat(mut player: Player, create: &str, kinds: &[&str], haul: &Haul) -> Result<()> {
    player.send(create).await?;
    let (mut pace, mut kinds) = (interval_at(Instant::now() - BURST, MESSAGE_PAUSE), kinds.iter().cycle());
    loop {
        tokio::select! {
            biased;
            text = player.receive() => {
                let text = text?;
                haul.messages.update(|count| count + 1);
                if create != HOT_SEAT {
                    player.note(&text);
                    haul.note_record(&text);
                }
            }
            _ = pace.tick() => {
                let message = match kinds.next() {
                    Some(&"move") => player.next_move.take(),
                    kind => kind.map(|kind| plain(kind)),
                };
                player.send(message.unwrap_or_else(|| plain("ping"))).await?;
            }
        }
    }
}

impl Haul {
    fn note_record(&self, message: &str) {
        let mut records = self.records.borrow_mut();
        if let Some(record) = between(message, r#""record":""#, '"') {
            records.push_front(record.into());
            records.truncate(REMEMBERED_RECORDS);
        }
    }
}

async fn fetch(route: Route, path: &str, successes: &Cell<u64>) -> Result<()> {
    let (mut stream, mut answer) = (route.connect().await?, Vec::new());
    stream.write_all(format!("GET /{path} HTTP/1.0\r\n\r\n").as_bytes()).await?;
    stream.read_to_end(&mut answer).await?;
    successes.update(|count| count + u64::from(answer.starts_with(b"HTTP/1.0 200")));
    Ok(())
}
