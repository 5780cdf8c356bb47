use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::sim::print_summary;
use crate::files::{cannot, open_text};
use crate::game::Game;
use crate::sim::Summary;

const MAX_FILE_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// What `sim --shard I/N --json` printed for every I, in any order; - is standard input
    #[arg(required = true, value_name = "SUMMARY")]
    files: Vec<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run<G: Game>(self) -> Result<()> {
        let mut shards = Vec::new();
        for path in &self.files {
            let summaries = summaries::<G>(path)?;
            let several = summaries.len() > 1;
            for (summary, number) in summaries.into_iter().zip(1..) {
                let place = if several { format!(" (summary {number})") } else { String::new() };
                shards.push((format!("{}{place}", path.display()), summary));
            }
        }
        print_summary(&Summary::merge(shards)?, self.json)
    }
}

/// The summaries in a file: usually one, but the output of several shards may have been joined.
fn summaries<G: Game>(path: &Path) -> Result<Vec<Summary>> {
    let (name, mut text) = (path.display(), Vec::new());
    open_text(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut text).with_context(|| cannot("read", path))?;
    ensure!(text.len() as u64 <= MAX_FILE_BYTES, "{name}: a file of summaries is at most {} MiB", MAX_FILE_BYTES >> 20);
    ensure!(!text.trim_ascii().is_empty(), "{name} is empty: its shard failed, or has not ended");
    let read = |parsed: serde_json::Result<Summary>| {
        let summary = parsed.with_context(|| format!("{name} is not a summary from `sim --json`"))?;
        ensure!(summary.game == G::NAME, "{name} is a run of {}, not of {}", summary.game, G::NAME);
        // This puts the keys back in their order, whatever has rewritten the file.
        let rules: G::Rules = serde_json::from_value(summary.rules).with_context(|| format!("{name} has bad rules"))?;
        Ok(Summary { rules: serde_json::json!(rules), ..summary })
    };
    serde_json::Deserializer::from_slice(&text).into_iter().map(read).collect()
}
