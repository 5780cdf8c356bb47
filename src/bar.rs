//! A progress bar on stderr.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use engine::ai::{BadBot, HasBots};
use engine::game::Record;
use engine::judge::Analysis;
use engine::support::threads::lock;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

/// The analysis of so many moves is over before a bar could be read.
const FEW_MOVES: u64 = 60;

/// A bar that shows only on a terminal, and vanishes when dropped.
pub struct Bar {
    bar: ProgressBar,
    pace: Arc<Mutex<Pace>>,
}

/// The work since some moment, which tells how long the rest will take.
struct Pace {
    since: Instant,
    position: u64,
    /// How many times as slow as that work the rest is expected to be.
    slowness: f64,
}

impl Pace {
    /// Nothing can be said until some work is done.
    fn time_left(&self, now: Instant, position: u64, total: u64) -> Option<Duration> {
        let done = position.checked_sub(self.position).filter(|&done| done > 0)?;
        let seconds_each = (now - self.since).as_secs_f64() / done as f64;
        Duration::try_from_secs_f64(seconds_each * self.slowness * total.saturating_sub(position) as f64).ok()
    }
}

impl Bar {
    pub fn new(total: impl Into<Option<u64>>, unit: &'static str) -> Bar {
        let total = total.into();
        let pace = Arc::new(Mutex::new(Pace { since: Instant::now(), position: 0, slowness: 1.0 }));
        let watched = pace.clone();
        let time_left = move |state: &ProgressState, out: &mut dyn fmt::Write| {
            if let Some(time) = lock(&watched).time_left(Instant::now(), state.pos(), state.len().unwrap_or(0)) {
                let _ = write!(out, ", {} left", HumanDuration(time));
            }
        };
        let style = ProgressStyle::with_template(match total {
            Some(_) => "{wide_bar} {human_pos}/{human_len} {prefix}{time_left}  {msg}",
            None => "{human_pos} {prefix} in {elapsed}",
        });
        let bar = total
            .map_or_else(ProgressBar::no_length, ProgressBar::new)
            .with_style(style.expect("the template is well formed").with_key("time_left", time_left))
            .with_prefix(unit)
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Bar { bar, pace }
    }

    /// Counts what an earlier run did, which says nothing of the pace.
    pub fn resume_at(&self, position: u64) {
        *lock(&self.pace) = Pace { since: Instant::now(), position, slowness: 1.0 };
        self.bar.set_position(position);
    }

    /// Takes the pace afresh, for work that is followed by work so many times as slow.
    pub fn forecast(&self, left: u64, slowness: f64) {
        let position = self.bar.position();
        *lock(&self.pace) = Pace { since: Instant::now(), position, slowness };
        self.bar.set_length(position.saturating_add(left));
    }
}

impl Deref for Bar {
    type Target = ProgressBar;

    fn deref(&self) -> &ProgressBar {
        &self.bar
    }
}

/// Analyses a whole game on all threads, under a bar if it is long.
pub fn analyse<G: HasBots>(record: &Record<G>) -> Result<Analysis<G>, BadBot> {
    let moves = record.count_moves() as u64;
    let bar = (moves > FEW_MOVES).then(|| Bar::new(moves, "moves"));
    let go_on = |done| {
        bar.iter().for_each(|bar| bar.inc(done));
        true
    };
    Analysis::of(record, 1..=record.rounds().len(), &go_on)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_unknown_until_a_game_ends_and_then_follows_the_pace() {
        let since = Instant::now();
        let later = since + Duration::from_secs(60);
        let pace = Pace { since, position: 1000, slowness: 1.0 };
        assert_eq!(pace.time_left(later, 1000, 21_000_000), None);
        assert_eq!(pace.time_left(later, 1030, 1330), Some(Duration::from_secs(600)));
        assert_eq!(Pace { slowness: 0.5, ..pace }.time_left(later, 1030, 1330), Some(Duration::from_secs(300)));
    }
}
