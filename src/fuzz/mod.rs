//! Seeded property tests that feed damaged copies of good input to each parser. `PROPTEST_CASES` makes them run longer.

mod checkpoints;
mod files;

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Values at the edges of the types, and the punctuation of JSON and TOML.
const WORDS: &str = r#"0 1 -1 2 3 16 17 40 41 64 255 256 65535 65536 2147483647 -2147483648 4294967295 4294967296
    9223372036854775807 18446744073709551615 18446744073709551616 0.5 -0.0 1e-320 1e38 -1e38 1e308 -1e308 1e999 nan inf
    null true false [] {} [[]] [0,0] "" "é" "\u0000" "\ud800" é İ ﬃ ٣ , : = . " ' [ ] { } # \"#;

#[derive(Clone, Debug)]
enum Edit {
    Replace(&'static str),
    Insert(&'static str),
    /// Takes the place of the token with another of the same sample.
    Borrow(Index),
    Remove(usize),
    Repeat(usize),
    Byte(u8),
    Truncate,
}

/// Where an edit falls. Long files keep their structure at their ends.
#[derive(Clone, Debug)]
enum Offset {
    Anywhere(Index),
    FromStart(usize),
    FromEnd(usize),
}

fn edits() -> impl Strategy<Value = Vec<(Offset, Edit)>> {
    let word = || select(WORDS.split_whitespace().collect::<Vec<_>>());
    let edit = prop_oneof![
        8 => word().prop_map(Edit::Replace),
        4 => any::<Index>().prop_map(Edit::Borrow),
        1 => word().prop_map(Edit::Insert),
        2 => (1..12_usize).prop_map(Edit::Remove),
        2 => (1..12_usize).prop_map(Edit::Repeat),
        1 => any::<u8>().prop_map(Edit::Byte),
        1 => Just(Edit::Truncate),
    ];
    let place = prop_oneof![
        2 => any::<Index>().prop_map(Offset::Anywhere),
        1 => (0..100_usize).prop_map(Offset::FromStart),
        1 => (0..100_usize).prop_map(Offset::FromEnd),
    ];
    prop_oneof![2 => Just(1), 1 => 2..5_usize].prop_flat_map(move |count| vec![(place.clone(), edit.clone()); count])
}

fn edited(sample: &[u8], edits: &[(Offset, Edit)]) -> Vec<u8> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
    let original: Vec<&[u8]> = sample.chunk_by(|one, next| in_word(one) && in_word(next)).collect();
    let mut tokens = original.clone();
    for (place, edit) in edits {
        let Some(last) = tokens.len().checked_sub(1) else { break };
        let at = match *place {
            Offset::Anywhere(index) => index.index(last + 1),
            Offset::FromStart(steps) => steps % (last + 1),
            Offset::FromEnd(steps) => last - steps % (last + 1),
        };
        // Most edits go to the next word, since damaged punctuation is refused before the parser gets far.
        let word = (at..=last).find(|&at| in_word(tokens[at].first().unwrap_or(&b' '))).unwrap_or(at);
        let span = |count: usize| at..(at + count).min(last + 1);
        match edit {
            Edit::Replace(new) => tokens[word] = new.as_bytes(),
            Edit::Borrow(index) => tokens[word] = *index.get(&original),
            Edit::Insert(new) => tokens.insert(at, new.as_bytes()),
            Edit::Remove(count) => drop(tokens.drain(span(*count))),
            Edit::Repeat(count) => drop(tokens.splice(at..at, tokens[span(*count)].to_vec())),
            Edit::Byte(byte) => tokens[at] = std::slice::from_ref(byte),
            Edit::Truncate => tokens.truncate(at),
        }
    }
    tokens.concat()
}

/// Tries so many damaged samples. `read` panics if anything is amiss, and says whether it accepted the input.
#[track_caller]
pub fn check(cases: u32, samples: &[impl AsRef<[u8]>], read: impl Fn(&[u8]) -> bool) {
    assert!(samples.iter().all(|sample| read(sample.as_ref())), "a sample is refused");
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let accepted = Cell::new(0);
    let result =
        TestRunner::new(config).run(&(select(Vec::from_iter(0..samples.len())), edits()), |(sample, edits)| {
            accepted.set(accepted.get() + u32::from(read(&edited(samples[sample].as_ref(), &edits))));
            Ok(())
        });
    if let Err(proptest::test_runner::TestError::Fail(why, (sample, edits))) = &result {
        panic!("{why} after {edits:?} in {:.3000}", String::from_utf8_lossy(&edited(samples[*sample].as_ref(), edits)));
    }
    result.unwrap();
    assert!((1..cases).contains(&accepted.get()), "{} of {cases} were accepted", accepted.get());
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
