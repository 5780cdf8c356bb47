//! The JSON objects in a file, however they are laid out: a line each, pretty-printed, or as the items of an array.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Take};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::IgnoredAny;

use super::cannot;
use crate::game::{Game, Record};
use crate::support::text::{BOM, decoded, warn};

/// The longest object: three times the record of a match that meets both caps.
const MAX_BYTES: u64 = 16 << 20;

/// The verified records of a file, read one at a time.
pub fn records<G: Game>(path: &Path) -> Result<impl Iterator<Item = Result<Record<G>>>> {
    Ok(objects(path, "record")?.map(move |object| {
        let (line, text) = object?;
        text.parse().with_context(|| format!("{}, line {line}", path.display()))
    }))
}

/// Gives the records of a file their indexes. A record has the one that it states, as in the CSV of its
/// run, unless an earlier record has that. Then it has its place in the file, or the first free index after that.
#[derive(Default)]
pub(crate) struct Indexes {
    /// Every index below this one is taken, and so are the `others`.
    first_free: u64,
    others: HashSet<u64>,
}

impl Indexes {
    pub(crate) fn next<G: Game>(&mut self, record: &Record<G>) -> u64 {
        let place = self.first_free + self.others.len() as u64;
        let is_free = |index: &u64| *index >= self.first_free && !self.others.contains(index);
        let index = record.index().into_iter().chain(place..).find(is_free).expect("indexes never run out");
        self.others.insert(index);
        while self.others.remove(&self.first_free) {
            self.first_free += 1;
        }
        index
    }
}

/// The record with this index, or else the one at that place, counted from 0. Without an index, it is the first.
pub fn record<G: Game>(path: &Path, wanted: Option<u64>) -> Result<Record<G>> {
    let mut indexes = Indexes::default();
    let mut span = None;
    let mut at_place = None;
    for (place, record) in (0..).zip(records::<G>(path)?) {
        let record = record?;
        let index = indexes.next(&record);
        if wanted.is_none_or(|wanted| wanted == index) {
            return Ok(record);
        }
        span = Some(span.map_or([index; 2], |[first, last]: [u64; 2]| [first.min(index), last.max(index)]));
        if wanted == Some(place) {
            at_place = Some((place, index, record));
        }
    }
    let name = path.display();
    let [first, last] = span.with_context(|| format!("{name} holds no record"))?;
    let (place, index, record) = at_place.with_context(|| format!("{name} holds only games {first} to {last}"))?;
    warn(format_args!("{name} has no game with the index {place}; the one at that place, counted from 0, is {index}"));
    Ok(record)
}

/// Each object's first line and its text, one at a time, from standard input if the path is `-`. A damaged one is passed
/// on, for its parser to explain.
pub fn objects<'a>(path: &'a Path, noun: &'static str) -> Result<impl Iterator<Item = Result<(u64, String)>> + 'a> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).with_context(|| cannot("read", path))?),
    };
    let mut objects = Objects {
        reader: BufReader::with_capacity(256 << 10, decoded(source)).take(0),
        path,
        noun,
        line: 1,
        in_array: false,
    };
    Ok(std::iter::from_fn(move || objects.next().transpose()))
}

struct Objects<'a, R> {
    reader: Take<R>,
    path: &'a Path,
    noun: &'static str,
    line: u64,
    in_array: bool,
}

impl<R: BufRead> Objects<'_, R> {
    fn next(&mut self) -> Result<Option<(u64, String)>> {
        self.reader.set_limit(MAX_BYTES + 1);
        let text = self.skip_between().and_then(|()| self.read_object()).with_context(|| cannot("read", self.path))?;
        let line = self.line;
        let noun = self.noun;
        let place = || format!("{}, line {line}", self.path.display());
        ensure!(self.reader.limit() > 0, "{}: a {noun} is at most {} MiB", place(), MAX_BYTES >> 20);
        ensure!(!(text.is_empty() && self.in_array), "{}: the array is cut short", place());
        let text = String::from_utf8(text).ok().with_context(|| format!("{}: not UTF-8 text", place()))?;
        self.line += text.matches('\n').count() as u64;
        Ok((!text.is_empty()).then_some((line, text)))
    }

    /// Skips white space, an array's punctuation, and the byte-order marks of files that were joined.
    fn skip_between(&mut self) -> io::Result<()> {
        while let Some(&byte) = self.reader.fill_buf()?.first() {
            match (byte, self.in_array) {
                (b'\n', _) => self.line += 1,
                (b'[', false) | (b']', true) => self.in_array = !self.in_array,
                (b',', true) => {}
                _ if byte.is_ascii_whitespace() || BOM.as_bytes().contains(&byte) => {}
                _ => break,
            }
            self.reader.consume(1);
        }
        Ok(())
    }

    /// Takes ever more of the input, until the parser finds the end of a value in it.
    fn read_object(&mut self) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        loop {
            let (start, more) = (text.len(), self.reader.fill_buf()?);
            let seen = if start == 0 { Cow::Borrowed(more) } else { Cow::Owned([&text, more].concat()) };
            let mut values = serde_json::Deserializer::from_slice(&seen).into_iter::<IgnoredAny>();
            let (value, end) = (values.next(), values.byte_offset());
            if let Some(Ok(_)) = value {
                text = seen[..end].to_vec();
                self.reader.consume(end - start);
                return Ok(text);
            }
            text = seen.into_owned();
            self.reader.consume(text.len() - start);
            if text.len() == start || value.is_some_and(|value| value.is_err_and(|error| !error.is_eof())) {
                // The text must not end inside a character.
                self.reader.read_until(b'\n', &mut text)?;
                return Ok(text);
            }
        }
    }
}
