//! A run's progress and speed, on stderr.

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use engine::simd::Simd;
use engine::text::grouped;
use engine::threads::lock;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::args::RunFlags;
use super::exit::{note, stop_flag};
use crate::lab::Monitor;

/// A bar that shows only on a terminal, and vanishes when dropped.
pub(super) struct Bar {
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
                let _ = write!(out, ", {:#} left", HumanDuration(time));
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

    pub fn is_hidden(&self) -> bool {
        self.bar.is_hidden()
    }

    pub fn inc(&self, done: u64) {
        self.bar.inc(done);
    }

    pub fn set_message(&self, message: String) {
        self.bar.set_message(message);
    }

    /// Counts what an earlier run did, which says nothing of the pace.
    pub fn resume_at(&self, position: u64) {
        *lock(&self.pace) = Pace { since: Instant::now(), position, slowness: 1.0 };
        self.bar.set_position(position);
    }

    /// Takes the pace afresh, for work that is followed by work so many times as slow.
    fn forecast(&self, left: u64, slowness: f64) {
        let position = self.bar.position();
        *lock(&self.pace) = Pace { since: Instant::now(), position, slowness };
        self.bar.set_length(position.saturating_add(left));
    }
}

/// Runs an experiment of so many games on the threads asked for, under a bar and Ctrl-C, and notes its speed.
pub(super) fn play<T: Send>(
    run: &RunFlags,
    games: impl Into<Option<u64>>,
    work: impl FnOnce(Monitor<'_>) -> Result<T> + Send,
) -> Result<T> {
    let stop = stop_flag()?;
    let pool = run.pool()?;
    let bar = Bar::new(games, "games");
    let started = Instant::now();
    let in_lanes = AtomicU64::new(0);
    let progress = &|games| bar.inc(games);
    let forecast = &|left, slowness| bar.forecast(left, slowness);
    let result = pool.install(|| work(Monitor { stop, progress, forecast, in_lanes: &in_lanes }))?;
    let seconds = started.elapsed().as_secs_f64();
    let games = bar.bar.position();
    let speed = grouped((games as f64 / seconds) as u64);
    let engine = engine(in_lanes.into_inner(), games);
    drop(bar);
    note(format_args!("{seconds:.2} s, {speed} games/s, threads: {}, {engine}", pool.current_num_threads()));
    Ok(result)
}

/// Says which path played a run's games, for its speed line.
pub(super) fn engine(in_lanes: u64, games: u64) -> String {
    let simd = Simd::chosen().map_or("", Simd::name);
    match (100.0 * in_lanes as f64 / games as f64).round() {
        _ if in_lanes == 0 => "engine: scalar".into(),
        100.0.. => format!("engine: {simd} lanes"),
        share => format!("engine: {simd} lanes for {share} % of the games"),
    }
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
