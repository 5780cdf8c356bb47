use std::fmt::Display;

use anyhow::Result;
use engine::support::text::spreadsheet_safe;
use serde::Serialize;

/// The result of an experiment. It displays as a readable table, and serializes as `--json` prints it.
pub trait Report: Display + Serialize {
    /// The header, and then the rows.
    fn rows(&self) -> Vec<Vec<Cell>>;

    /// The plot, as SVG.
    fn plot(&self) -> Result<String>;

    fn csv(&self) -> Result<Vec<u8>> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        for row in self.rows().iter() {
            csv.write_record(row.iter().map(|cell| &cell.0))?;
        }
        Ok(csv.into_inner()?)
    }
}

/// A cell of a CSV file, in which text stays text.
pub struct Cell(String);

impl Cell {
    /// A setting, with all its digits.
    pub fn exact(number: f64) -> Cell {
        Cell(number.to_string())
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Cell {
        Cell(spreadsheet_safe(text))
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Cell {
        Cell(count.to_string())
    }
}

impl From<f64> for Cell {
    /// Six decimals are finer than any run can measure.
    fn from(number: f64) -> Cell {
        Cell(((number * 1e6).round() / 1e6 + 0.0).to_string())
    }
}

impl From<Option<f64>> for Cell {
    fn from(number: Option<f64>) -> Cell {
        number.map_or(Cell(String::new()), Cell::from)
    }
}
