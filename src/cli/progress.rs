use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::args::RunFlags;
use super::exit::{note, stop_flag};
use crate::lab::Monitor;
use crate::text::grouped;

/// A bar on stderr that shows only on a terminal, and vanishes when dropped.
pub(super) fn bar(total: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {prefix}, {eta} left {msg}");
    let style = style.expect("the template is well formed");
    let bar = ProgressBar::new(total).with_style(style).with_prefix(unit).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// Runs an experiment of so many games on the threads asked for, under a bar and Ctrl-C, and notes its speed.
pub(super) fn play<T: Send>(
    run: &RunFlags,
    games: u64,
    work: impl FnOnce(Monitor<'_>) -> Result<T> + Send,
) -> Result<T> {
    let (stop, pool) = (stop_flag(), run.pool()?);
    let (bar, started) = (bar(games, "games"), Instant::now());
    let result = pool.install(|| work(Monitor { stop, progress: &|games| bar.inc(games) }))?;
    let seconds = started.elapsed().as_secs_f64();
    let speed = grouped((bar.position() as f64 / seconds) as u64);
    bar.finish_and_clear();
    note(format_args!("{seconds:.2} s, {speed} games/s, threads: {}", pool.current_num_threads()));
    Ok(result)
}
