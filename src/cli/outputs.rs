//! Where an experiment's report goes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use engine::files::{Content, Output, Reserved, all_written, write};

use super::args::svg_path;
use super::exit::show;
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
    pub fn files(&self) -> [Output<'_>; 2] {
        [&self.csv, &self.plot].map(|path| (Content::Report, path.as_deref()))
    }

    /// Prints the report and writes its files, each whether or not another fails.
    pub fn deliver(&self, report: &impl Report, reserved: &Reserved) -> Result<()> {
        all_written([
            self.show(report, reserved),
            write_if_named(self.csv.as_deref(), || report.csv()),
            write_if_named(self.plot.as_deref(), || report.plot()),
        ])
    }

    pub fn show(&self, report: &impl Report, reserved: &Reserved) -> Result<()> {
        show(report, self.json, reserved)
    }
}

pub(super) fn write_if_named<T: AsRef<[u8]>>(path: Option<&Path>, make: impl FnOnce() -> Result<T>) -> Result<()> {
    path.map_or(Ok(()), |path| write(path, make()?.as_ref()))
}
