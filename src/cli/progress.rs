use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
