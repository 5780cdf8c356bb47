use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use engine::files::{Reserved, objects};
use engine::game::Game;
use engine::sim::{MAX_SHARDS, Summary};

use super::exit::show;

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
        show(&Summary::merge(shards)?, self.json, &Reserved::default())
    }
}

/// The summaries in a file: usually one, but the output of several shards may have been joined.
fn summaries<G: Game>(path: &Path) -> Result<Vec<Summary>> {
    let name = path.display();
    let read = |object: Result<(u64, String)>| {
        let (line, text) = object?;
        Summary::read::<G>(&text).map_err(|why| anyhow!("{name}, line {line}, {why}"))
    };
    let summaries = objects(path, "summary")?.take(MAX_SHARDS as usize + 1).map(read).collect::<Result<Vec<_>>>()?;
    ensure!(!summaries.is_empty(), "{name} is empty: its shard failed, or has not ended");
    Ok(summaries)
}
