//! Where an experiment's report goes.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::exit::{print, usage};
use crate::files::{OutputFile, write};
use crate::lab::Report;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Outputs {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write the result to this file as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw the result in this SVG file
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
}

impl Outputs {
    /// Fails unless these files, and the `others` that the command writes, can all be written and are all different.
    pub fn check(&self, others: &[Option<&Path>]) -> Result<()> {
        let paths = [self.csv.as_deref(), self.plot.as_deref()].into_iter().chain(others.iter().copied()).flatten();
        let files = paths.map(OutputFile::create).collect::<Result<Vec<_>>>()?;
        let repeated = (0..files.len()).find(|&at| files[..at].iter().any(|other| other.clashes_with(&files[at])));
        repeated
            .map_or(Ok(()), |at| Err(usage(format_args!("{} is named for two outputs", files[at].path().display()))))
    }

    /// Prints the report even if a file then fails, since it may have taken hours.
    pub fn deliver(&self, report: &impl Report) -> Result<()> {
        let printed = if self.json { print(serde_json::to_string(report)?) } else { print(report) };
        if let Some(path) = &self.csv {
            let mut bytes = Vec::new();
            report.write_csv(&mut bytes)?;
            write(path, &bytes)?;
        }
        if let Some(path) = &self.plot {
            write(path, report.plot()?.as_bytes())?;
        }
        printed
    }
}
