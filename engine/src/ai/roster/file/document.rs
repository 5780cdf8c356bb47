//! TOML whose every value knows its line, so that every error can name it.

use std::fmt::Display;
use std::io::Read;

use toml::de::{DeTable, DeValue};

use super::Source;
use crate::ai::BadBot;
use crate::text::decoded;

const MAX_FILE_BYTES: u64 = 64 << 10;

pub(super) struct Document<'a> {
    source: &'a Source,
    text: String,
}

impl<'a> Document<'a> {
    /// Reads UTF-8, or whatever a byte-order mark announces, with any kind of line ending.
    pub fn read(source: &'a Source) -> Result<Document<'a>, BadBot> {
        let mut bytes = Vec::new();
        decoded(&*source.read(MAX_FILE_BYTES)?).read_to_end(&mut bytes).expect("it is read from memory");
        let text = String::from_utf8_lossy(&bytes);
        let malformed = str::from_utf8(&bytes).is_err();
        let document = Document { source, text: text.replace("\r\n", "\n").replace('\r', "\n") };
        match document.text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
            Some(offset) => Err(document.error(offset, "not UTF-8 text; save the file as UTF-8")),
            None => Ok(document),
        }
    }

    pub fn parse(&self) -> Result<DeTable<'_>, BadBot> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            // What a web page or a word processor puts in is hard to see.
            let pasted = self.text.get(span.clone()).is_some_and(|text| text.contains(['\u{a0}', '“', '”', '‘', '’']));
            let cause = if pasted { "a no-break space or curly quote; type a plain one" } else { error.message() };
            self.error(span.start, cause)
        });
        Ok(table?.into_inner())
    }

    pub fn fields(&'a self, table: &'a DeTable<'a>) -> Fields<'a> {
        let fields = table.iter().map(|(key, value)| Field {
            document: self,
            offset: key.span().start,
            key: key.get_ref(),
            value: value.get_ref(),
        });
        Fields(fields.collect())
    }

    fn error(&self, offset: usize, cause: impl Display) -> BadBot {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        BadBot(format!("{}, line {line}: {cause}", self.source))
    }
}

/// The entries of a table, in the order written.
#[derive(Default)]
pub(super) struct Fields<'a>(Vec<Field<'a>>);

impl<'a> Fields<'a> {
    pub fn iter(&self) -> impl Iterator<Item = &Field<'a>> {
        self.0.iter()
    }

    pub fn get(&self, key: &str) -> Option<&Field<'a>> {
        self.iter().find(|field| field.key == key)
    }

    pub fn text(&self, key: &str) -> Result<Option<&'a str>, BadBot> {
        self.get(key).map(Field::text).transpose()
    }

    pub fn allow_only(&self, keys: &[&str]) -> Result<(), BadBot> {
        match self.iter().find(|field| !keys.contains(&field.key)) {
            Some(field) => Err(field.error(BadBot::unknown("key", field.key, keys.iter().copied()))),
            None => Ok(()),
        }
    }
}

pub(super) struct Field<'a> {
    document: &'a Document<'a>,
    offset: usize,
    pub key: &'a str,
    value: &'a DeValue<'a>,
}

impl<'a> Field<'a> {
    pub fn text(&self) -> Result<&'a str, BadBot> {
        self.value.as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn number(&self) -> Result<f64, BadBot> {
        let number = match self.value {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => return Err(self.must_be("a number")),
        };
        let finite = number.filter(|number| number.is_finite());
        finite.ok_or_else(|| self.error(format_args!("{} is too large, or not a number", self.key)))
    }

    pub fn table(&self) -> Result<Fields<'a>, BadBot> {
        self.value.as_table().map(|table| self.document.fields(table)).ok_or_else(|| self.must_be("a table"))
    }

    pub fn error(&self, cause: impl Display) -> BadBot {
        self.document.error(self.offset, cause)
    }

    fn must_be(&self, expected: &str) -> BadBot {
        let found = match self.value {
            DeValue::String(_) => "text",
            DeValue::Integer(_) | DeValue::Float(_) => "a number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        self.error(format_args!("{} must be {expected}, not {found}", self.key))
    }
}
