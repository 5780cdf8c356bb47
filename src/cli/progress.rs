//! A run's progress and speed, on stderr.

use std::sync::atomic::AtomicU64;
use std::time::Instant;

use anyhow::Result;
use engine::support::simd::Simd;
use engine::support::text::grouped;
use engine::support::threads::in_pool;

use super::args::RunFlags;
use super::exit::{catch_ctrl_c, note};
use crate::bar::Bar;
use crate::lab::Monitor;

/// Runs an experiment of so many games on the threads asked for, under a bar and Ctrl-C, and notes its speed.
pub(super) fn play<T: Send>(
    run: &RunFlags,
    games: impl Into<Option<u64>>,
    work: impl FnOnce(Monitor<'_>) -> Result<T> + Send,
) -> Result<T> {
    catch_ctrl_c()?;
    let pool = run.pool()?;
    let bar = Bar::new(games, "games");
    let started = Instant::now();
    let in_lanes = AtomicU64::new(0);
    let progress = &|games| bar.inc(games);
    let forecast = &|left, slowness| bar.forecast(left, slowness);
    let result = in_pool(&pool, || work(Monitor { progress, forecast, in_lanes: &in_lanes }))?;
    let seconds = started.elapsed().as_secs_f64();
    let games = bar.position();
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
