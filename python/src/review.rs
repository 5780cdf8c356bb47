//! A review of recorded games.

use std::path::PathBuf;

use anyhow::{Context, Result};
use engine::ai::{HasBots, Roster};
use engine::files::{game_in, record_files};
use engine::game::Fact;
use engine::judge::{Entry, Reviewer, Settings};
use engine::support::threads::{cores, pool};
use engine::tips::TakesTips;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use crate::boundary::{bad_value, to_json};
use crate::entrants;

#[derive(FromPyObject)]
pub enum Source {
    /// A record's game, and its JSON.
    Record(String, String),
    Path(PathBuf),
}

/// `sources` is an iterable, which is read only as fast as its games are judged.
#[pyfunction]
pub fn review(
    sources: &Bound<'_, PyAny>,
    player: Option<String>,
    reference: &str,
    by: Option<&str>,
    threads: Option<usize>,
    seed: u64,
) -> PyResult<String> {
    let mut sources = sources.try_iter()?.map(|source| source?.extract::<Source>());
    let mut first = Vec::new();
    let game = loop {
        let source = sources.next().ok_or_else(|| bad_value("there is no record to review"))??;
        let game = source.game().map_err(raised)?;
        first.push(Ok(source));
        if let Some(game) = game {
            break game;
        }
    };
    let sources = &mut first.into_iter().chain(sources);
    with_game!(&*game, {
        let reference = entrants::resolve(&Roster::<G>::default(), reference)?;
        let by = by.map(|name| Fact::named(G::FACTS, name)).transpose().map_err(bad_value)?;
        let settings = Settings { reference, player, by, seed };
        run(sources, settings, threads.unwrap_or_else(cores)).map_err(raised)
    })
}

impl Source {
    fn game(&self) -> Result<Option<String>> {
        match self {
            Source::Record(game, _) => Ok(Some(game.clone())),
            Source::Path(path) => record_files(path)?.iter().find_map(|file| game_in(file).transpose()).transpose(),
        }
    }
}

fn run<G: HasBots>(
    sources: &mut dyn Iterator<Item = PyResult<Source>>,
    settings: Settings<G>,
    threads: usize,
) -> Result<String> {
    let pool = pool(threads)?;
    let mut progress = |_| Ok(Python::attach(|py| py.check_signals())?);
    let mut reviewer = Reviewer::new(settings, &pool, &mut progress);
    for (index, source) in (0..).zip(sources) {
        let source = source?;
        Python::attach(|py| {
            py.detach(|| match source {
                Source::Path(path) => reviewer.add_path(&path),
                Source::Record(_, json) => {
                    reviewer.add(Entry::new(json.parse().with_context(|| format!("records[{index}]"))?, None, index))
                }
            })
        })?;
    }
    Python::attach(|py| py.detach(|| Ok(to_json(&reviewer.finish()?))))
}

fn raised(error: anyhow::Error) -> PyErr {
    match error.downcast::<PyErr>() {
        Ok(error) => error,
        Err(error) if error.root_cause().is::<std::io::Error>() => PyOSError::new_err(format!("{error:#}")),
        Err(error) => PyValueError::new_err(format!("{error:#}")),
    }
}
