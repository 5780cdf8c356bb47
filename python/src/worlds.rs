//! The games that fit what one seat knows.

use engine::cards::BotRng;
use pyo3::prelude::*;

use crate::boundary::{bad_value, from_json, to_json};
use crate::live::LiveGame;
use crate::v0::Observe;

#[pyclass(module = "mazzo._core", frozen)]
pub struct Worlds(Box<dyn AnyWorlds>);

#[pymethods]
impl Worlds {
    #[new]
    fn new(game: &str, rules: &str, view: &str) -> PyResult<Worlds> {
        with_game!(
            game,
            Ok(Worlds::of(engine::ai::Worlds::<G>::from_view(from_json(rules)?, view).map_err(bad_value)?))
        )
    }

    /// The games that a seat cannot tell from this one.
    #[staticmethod]
    fn around(game: &LiveGame, seat: u8) -> PyResult<Worlds> {
        let seat = seat.try_into().map_err(bad_value)?;
        Ok(engine::typed!(&game.game, |live| Worlds::of(engine::ai::Worlds::from_record(live.record.clone(), seat))))
    }

    /// A game whose hidden cards, bots and later shuffles follow from the seed.
    pub fn sample(&self, seed: u64) -> LiveGame {
        self.0.sample(seed)
    }

    fn advise(&self, py: Python<'_>, samples: Option<usize>, seed: u64) -> PyResult<String> {
        py.detach(|| self.0.advise(samples, seed))
    }
}

impl Worlds {
    fn of<G: Observe>(worlds: engine::ai::Worlds<G>) -> Worlds {
        Worlds(Box::new(worlds))
    }
}

trait AnyWorlds: Send + Sync {
    fn sample(&self, seed: u64) -> LiveGame;
    fn advise(&self, samples: Option<usize>, seed: u64) -> PyResult<String>;
}

impl<G: Observe> AnyWorlds for engine::ai::Worlds<G> {
    fn sample(&self, seed: u64) -> LiveGame {
        LiveGame::of(self.sample(&mut BotRng::new(seed)), seed)
    }

    fn advise(&self, samples: Option<usize>, seed: u64) -> PyResult<String> {
        Ok(to_json(&self.advise(samples, seed).map_err(bad_value)?))
    }
}
