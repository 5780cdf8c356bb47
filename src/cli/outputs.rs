//! Where an experiment's report goes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use engine::files::write;

use super::args::svg_path;
use super::exit::{print, print_json};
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
    #[arg(long, value_name = "FILE", value_parser = svg_path())]
    pub plot: Option<PathBuf>,
}

impl Outputs {
    pub fn paths(&self) -> [Option<&Path>; 2] {
        [self.csv.as_deref(), self.plot.as_deref()]
    }

    /// Prints the report even if a file then fails, since it may have taken hours.
    pub fn deliver(&self, report: &impl Report) -> Result<()> {
        let printed = if self.json { print_json(report) } else { print(report) };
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
