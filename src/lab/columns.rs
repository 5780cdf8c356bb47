//! Tables for the terminal.

use engine::support::text::printable;
use textwrap::core::display_width;

/// The rows as lines of aligned columns. Those in `text_columns` are set to the left, and figures to the right.
pub fn aligned(rows: &[Vec<String>], text_columns: &[usize]) -> String {
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let width = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| display_width(cell)).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().enumerate().map(|(column, cell)| {
            let padding = " ".repeat(widths[column] - display_width(cell));
            if text_columns.contains(&column) { format!("{cell}{padding}") } else { padding + cell }
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_and_steering_characters_keep_the_columns() {
        let rows = [["名前", "1"], ["a\n", "100"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(aligned(&rows, &[0]), "名前    1\na\u{fffd}    100");
    }
}
