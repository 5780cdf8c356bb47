//! Bots by name. A search asks for the same bot thousands of times, and looking it up takes longer than its game.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use engine::ai::{Entrant, HasBots, Roster};
use engine::game::{Bot, Forfeit};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde::Deserialize;

use crate::boundary::{bad_value, from_json};

const KEPT: usize = 16;

thread_local! {
    /// The built-in bots that were last looked up, of either game.
    static KNOWN: RefCell<Vec<(String, Rc<dyn Any>)>> = RefCell::default();
}

/// What `with_tips` was given. For a bot with a name, it returns this as JSON text, which then serves as a name.
#[derive(Deserialize)]
pub struct Tips {
    base: Option<String>,
    tips: Vec<String>,
    name: Option<String>,
    memory: Option<f64>,
}

impl Tips {
    pub fn over<G: HasBots>(&self, base: Entrant<G>) -> PyResult<Entrant<G>> {
        let usual_name = if base.has_base() { format!("{}+tips", base.name()) } else { "tips".into() };
        let bot = base.with_tips(&self.tips).map_err(bad_value)?.named(self.name.as_ref().unwrap_or(&usual_name));
        self.memory.into_iter().try_fold(bot, Entrant::with_memory).map_err(bad_value)
    }
}

pub fn resolve<G: HasBots>(roster: &Roster<G>, spec: &str) -> PyResult<Entrant<G>> {
    let Ok(tips) = serde_json::from_str::<Tips>(spec) else { return roster.resolve(spec).map_err(bad_value) };
    tips.over(tips.base.as_ref().map_or_else(|| Ok(Entrant::plain()), |base| resolve(roster, base))?)
}

/// Reads tips for a game, and says which of them can never fit because of an earlier one.
#[pyfunction]
pub fn check_tips(game: &str, spec: &str) -> PyResult<Vec<String>> {
    with_game!(game, {
        let count = from_json::<Tips>(spec)?.tips.len();
        Ok(entrant::<G>(spec)?.hidden_tips(count).map(|(_, warning)| warning).collect())
    })
}

pub fn entrant<G: HasBots>(spec: &str) -> PyResult<Rc<Entrant<G>>> {
    let is_wanted =
        |(known, entrant): &(String, Rc<dyn Any>)| (known == spec).then(|| entrant.clone().downcast().ok())?;
    if let Some(entrant) = KNOWN.with_borrow(|known| known.iter().find_map(is_wanted)) {
        return Ok(entrant);
    }
    let entrant = Rc::new(resolve(&Roster::<G>::default(), spec)?);
    // Only a bot that owes nothing to a file or a program will always be the same.
    if !entrant.is_external() && entrant.files().next().is_none() {
        KNOWN.with_borrow_mut(|known| {
            known.truncate(KEPT - 1);
            known.insert(0, (spec.into(), entrant.clone()));
        });
    }
    Ok(entrant)
}

pub fn bot<G: HasBots>(spec: &str) -> PyResult<Box<dyn Bot<G>>> {
    entrant::<G>(spec)?.bot().map_err(|cause| PyRuntimeError::new_err(cause.to_string()))
}

pub fn forfeit(spec: &str, why: &Forfeit) -> PyErr {
    PyRuntimeError::new_err(format!("bot {spec} forfeits: {why}"))
}
