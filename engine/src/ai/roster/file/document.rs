//! The text of a bot file, which turns a place in it into the line that an error names.

use std::fmt::Display;
use std::io::Read;

use serde::de::DeserializeOwned;
use toml::Spanned;

use super::source::Source;
use crate::ai::BadBot;
use crate::support::text::decoded;

const MAX_FILE_BYTES: u64 = 64 << 10;

pub(super) struct Document<'a> {
    pub source: &'a Source,
    text: String,
}

impl<'a> Document<'a> {
    /// Reads UTF-8, or whatever a byte-order mark announces, with any kind of line ending.
    pub(crate) fn read(source: &'a Source) -> Result<Document<'a>, BadBot> {
        let mut bytes = Vec::new();
        decoded(&*source.read(MAX_FILE_BYTES)?).read_to_end(&mut bytes).expect("it is read from memory");
        let text = String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            error_after(source, valid, "not UTF-8 text; save the file as UTF-8")
        })?;
        Ok(Document { source, text: text.replace("\r\n", "\n").replace('\r', "\n") })
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, BadBot> {
        let table = toml::Deserializer::parse(&self.text).map_err(|error| self.bad_syntax(&error))?;
        T::deserialize(table).map_err(|error| self.error_at(error.span().unwrap_or_default().start, error.message()))
    }

    /// An error that names the line of a key or a value.
    pub(crate) fn error<T>(&self, at: &Spanned<T>, cause: impl Display) -> BadBot {
        self.error_at(at.span().start, cause)
    }

    fn error_at(&self, offset: usize, cause: impl Display) -> BadBot {
        error_after(self.source, &self.text.as_bytes()[..offset.min(self.text.len())], cause)
    }

    fn bad_syntax(&self, error: &toml::de::Error) -> BadBot {
        let span = error.span().unwrap_or_default();
        // Escaped, the text shows what a web page or a word processor put in.
        match self.text.get(span.clone()).filter(|text| !text.is_empty()) {
            Some(text) => self
                .error_at(span.start, format_args!("{}, at {:.60}", error.message(), text.escape_debug().to_string())),
            None => self.error_at(span.start, error.message()),
        }
    }
}

/// An error at the place that follows the text `before`.
fn error_after(source: &Source, before: &[u8], cause: impl Display) -> BadBot {
    let line = before.split(|&byte| byte == b'\n').count();
    BadBot(format!("{source}, line {line}: {cause}"))
}
