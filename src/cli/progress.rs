use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant};

use anyhow::Result;
use engine::simd::Simd;
use engine::text::grouped;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::args::RunFlags;
use super::exit::{note, stop_flag};
use crate::lab::Monitor;

/// A bar on stderr that shows only on a terminal, and vanishes when dropped.
pub(super) fn bar(total: impl Into<Option<u64>>, unit: &'static str) -> ProgressBar {
    let total = total.into();
    let style = ProgressStyle::with_template(match total {
        Some(_) => "{wide_bar} {human_pos}/{human_len} {prefix}, {eta} left  {msg}",
        None => "{human_pos} {prefix} in {elapsed}",
    });
    let style = style.expect("the template is well formed");
    let bar = total
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_prefix(unit)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// Runs an experiment of so many games on the threads asked for, under a bar and Ctrl-C, and notes its speed.
pub(super) fn play<T: Send>(
    run: &RunFlags,
    games: impl Into<Option<u64>>,
    work: impl FnOnce(Monitor<'_>) -> Result<T> + Send,
) -> Result<T> {
    let stop = stop_flag()?;
    let pool = run.pool()?;
    let bar = bar(games, "games");
    let started = Instant::now();
    let in_lanes = AtomicU64::new(0);
    let result = pool.install(|| work(Monitor { stop, progress: &|games| bar.inc(games), in_lanes: &in_lanes }))?;
    let seconds = started.elapsed().as_secs_f64();
    let games = bar.position();
    let speed = grouped((games as f64 / seconds) as u64);
    let engine = engine(in_lanes.into_inner(), games);
    bar.finish_and_clear();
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
