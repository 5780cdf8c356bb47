//! The cells of a CSV row. Through `csv::Writer` or `write!`, a row would take ten times as long as its game.

use crate::support::text::{append_joined, spreadsheet_safe};

/// Appends cells to a row, each with a comma after it.
pub struct Cells<'a>(pub &'a mut Vec<u8>);

impl Cells<'_> {
    #[inline(always)]
    pub fn number(&mut self, number: impl itoa::Integer) {
        self.word(itoa::Buffer::new().format(number));
    }

    /// Text that needs no quotes.
    #[inline(always)]
    pub fn word(&mut self, word: impl AsRef<str>) {
        self.0.extend_from_slice(word.as_ref().as_bytes());
        self.0.push(b',');
    }

    #[inline(always)]
    pub fn flag(&mut self, flag: bool) {
        self.word(if flag { "true" } else { "false" });
    }

    /// Any number of cards or moves as one cell.
    #[inline(always)]
    pub fn list(&mut self, words: impl IntoIterator<Item = impl AsRef<str>>, separator: u8) {
        append_joined(words, &[separator], self.0);
        self.0.push(b',');
    }

    /// Ends the row, in place of its last comma.
    #[inline(always)]
    pub fn end(self) {
        self.0.pop();
        self.0.push(b'\n');
    }
}

/// A user's text as a cell: safe in a spreadsheet, and in quotes where it needs them.
pub(crate) fn quoted(text: &str) -> String {
    let safe = spreadsheet_safe(text);
    if safe.contains([',', '"']) { format!("\"{}\"", safe.replace('"', "\"\"")) } else { safe }
}
