//! Making text safe to show, and numbers easy to read.

use std::fmt::Display;
use std::io::{self, Read, Write};

/// The byte-order mark, which Windows programs put before their text.
pub const BOM: &str = "\u{feff}";

/// A file's text as UTF-8, without a byte-order mark. UTF-16 that has one is decoded, and other bytes pass as they are.
pub(crate) fn decoded(file: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(file)
}

/// Whether a character could steer a terminal or reorder the text around it.
pub fn is_steering(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with every steering character replaced.
pub fn printable(text: &str) -> String {
    text.replace(is_steering, "\u{fffd}")
}

/// Tells of something on standard error, which may be closed, while the work goes on.
pub fn warn(what: impl Display) {
    let _ = io::stderr().write_all((printable(&format!("warning: {what}")) + "\n").as_bytes());
}

/// The text in a form that no spreadsheet runs as a formula.
pub fn spreadsheet_safe(text: &str) -> String {
    let quote = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{quote}{}", printable(text))
}

/// JSON text with every steering character escaped. JSON itself escapes only those below the space.
pub fn printable_json(json: String) -> String {
    if json.is_ascii() && !json.contains('\x7f') {
        return json;
    }
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        if is_steering(c) {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Says that a name is not among the valid ones, and which of those is nearest.
pub fn unknown<'a>(what: &str, name: &str, valid: impl Iterator<Item = &'a str>) -> String {
    let valid: Vec<&str> = valid.collect();
    let name: String = name.chars().take(60).collect();
    match valid[..] {
        [] => format!("unknown {what} {name:?}; there are none to set"),
        _ => format!("unknown {what} {name:?}; {}", nearest(&name, &valid)),
    }
}

/// Names the valid word that is nearest to a wrong one, and then all of them.
pub(crate) fn nearest(wrong: &str, valid: &[&str]) -> String {
    let distance = |candidate: &&&str| match strsim::damerau_levenshtein(wrong, candidate) {
        // A word that is part of a name counts as a small slip.
        3.. if candidate.split('_').any(|part| part == wrong) => 3,
        distance => distance,
    };
    let nearest = valid.iter().min_by_key(distance).unwrap_or(&"");
    format!("the nearest is {nearest:?} (valid: {})", valid.join(", "))
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// A number with its noun: "1 game", "2,000 games".
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Appends cards or moves with a separator between them, which is most of what a run writes.
#[inline(always)]
pub(crate) fn append_joined<const N: usize>(
    words: impl IntoIterator<Item = impl AsRef<str>>,
    separator: &[u8; N],
    out: &mut Vec<u8>,
) {
    // Pushed one by one, each word would wait for the vector's length to be stored, and then call `memcpy`.
    let mut buffer = [0; 256];
    let mut end = 0;
    for word in words {
        let word = word.as_ref().as_bytes();
        if end + word.len() + N >= buffer.len() {
            out.extend_from_slice(&buffer[..std::mem::take(&mut end)]);
        }
        match *word {
            [first, second, ..] if word.len() <= 3 => {
                buffer[end..][..3].copy_from_slice(&[first, second, word[word.len() - 1]])
            }
            _ => buffer[end..][..word.len()].copy_from_slice(word),
        }
        end += word.len();
        buffer[end..][..N].copy_from_slice(separator);
        end += N;
    }
    out.extend_from_slice(&buffer[..end.saturating_sub(N)]);
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_stays_text() {
        assert_eq!(printable("Zoë\u{1b}[2J\n\u{202e}"), "Zoë\u{fffd}[2J\u{fffd}\u{fffd}");
        assert_eq!(spreadsheet_safe(" =1+1"), "' =1+1");
        assert_eq!(spreadsheet_safe("a=1"), "a=1");
    }

    #[test]
    fn any_number_of_words_are_joined() {
        for count in 0..200 {
            let words: Vec<&str> = ["1c", "10s", "?", "swap 16 16"].into_iter().cycle().take(count).collect();
            let mut out = Vec::new();
            append_joined(&words, b", ", &mut out);
            assert_eq!(out, words.join(", ").as_bytes());
        }
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1000, 12_000_034].map(grouped), ["0", "999", "1,000", "12,000,034"]);
    }
}
