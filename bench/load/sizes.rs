//! What a move, `history` and `browse` cost at one size and at a hundred times that size.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::client::{BRISCOLA, HOT_SEAT, Player, Route, Table, between, plain};
use crate::server::Server;

const LONG_MATCH: &str = r#"{"type":"create","game":"cactus","rules":{"limit":10000}}"#;
/// Rounds this long take a match past the ply that is measured.
const ROUND_PLIES: u64 = 90;
/// Each figure is the median of this many requests, which go to the large and the small case in turn.
const SAMPLES: usize = 200;

pub async fn compare(program: &Path) -> Result<()> {
    let servers = [Server::without_limits(program)?, Server::without_limits(program)?];
    let [one, other] = servers.each_ref().map(|server| Route::new(1, server.port));

    // The large case is made first, since the server would drop the small one's socket for waiting so long.
    let matches = [Match::at_ply(one, 23_900).await?, Match::at_ply(other, 140).await?];
    report("a move near ply 240 and 24,000", matches, Match::make_move).await?;
    let veterans = [veteran(&servers[0], 100_000).await?, veteran(&servers[1], 1000).await?];
    report("history of 1,000 and 100,000 games", veterans, async |player| time(player, "history", "history").await)
        .await?;
    let browsers = [browser(one, 20_000).await?, browser(other, 200).await?];
    report("browse among 200 and 20,000 tables", browsers, async |player| time(player, "browse", "lobbies").await).await
}

async fn report<T>(what: &str, mut cases: [T; 2], request: impl AsyncFn(&mut T) -> Result<Duration>) -> Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..SAMPLES {
        for (case, times) in cases.iter_mut().zip(&mut times) {
            times.push(request(case).await?);
        }
    }
    let [large, small] = times.map(|mut times| *times.select_nth_unstable(SAMPLES / 2).1);
    println!("{what:36} {small:.0?} and {large:.0?}: {:.2} times as much", large.div_duration_f64(small));
    Ok(())
}

async fn time(player: &mut Player, kind: &str, answer: &str) -> Result<Duration> {
    let sent = Instant::now();
    player.ask(plain(kind), answer).await?;
    Ok(sent.elapsed())
}

struct Match {
    table: Table,
    ply: u64,
    dealt_at: u64,
}

impl Match {
    async fn at_ply(route: Route, ply: u64) -> Result<Match> {
        let mut game = Match { table: Table::connect(route, LONG_MATCH).await?, ply: 1, dealt_at: 1 };
        while game.ply < ply {
            game.make_move().await?;
        }
        Ok(game)
    }

    async fn make_move(&mut self) -> Result<Duration> {
        let (latency, step) = self.table.make_move().await?;
        self.ply += 1;
        if between(&step, r#""phase":""#, '"') == Some("shown") {
            self.table.hear_deal().await?;
            self.ply += 1;
            self.dealt_at = self.ply;
        }
        let legal = between(&step, r#""legal":["#, ']').unwrap_or_default();
        let mover = self.table.mover().context("the match is over")?;
        let is_late = self.ply > self.dealt_at + ROUND_PLIES;
        // Matching would pile up penalty cards, and end the match early.
        if mover.next_move.as_ref().is_some_and(|mv| mv.contains("match")) {
            mover.next_move = Some(format!(r#"{{"type":"move","ply":{},"move":"draw"}}"#, self.ply));
        } else if is_late && legal.contains("cactus") {
            mover.next_move = Some(format!(r#"{{"type":"move","ply":{},"move":"cactus"}}"#, self.ply));
        }
        Ok(latency)
    }
}

/// A player who has finished this many games. All but one are copies, since playing each would wait for the disk.
async fn veteran(server: &Server, games: u32) -> Result<Player> {
    let mut player = Player::connect(Route::new(1, server.port)).await?;
    player.ask(HOT_SEAT, "step").await?;
    player.ask(plain("resign"), "table").await?;
    let copy = "WITH RECURSIVE copies(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)
                INSERT INTO games (id, game, ended, player0, player1, names, result, record)
                SELECT lower(hex(randomblob(16))), game, ended, player0, player1, names, result, record
                FROM copies, (SELECT * FROM games ORDER BY number DESC LIMIT 1)";
    rusqlite::Connection::open(server.database())?.execute(copy, [games])?;
    Ok(player)
}

/// A player in a lobby with this many open tables.
async fn browser(route: Route, tables: u32) -> Result<Player> {
    for table in 0..tables {
        // One address may leave only so many tables behind.
        Player::connect(route.via(10 + u8::try_from(table / 1000)?)).await?.ask(BRISCOLA, "table").await?;
    }
    Player::connect(route).await
}
