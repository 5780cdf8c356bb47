//! Bots by name. A search asks for the same bot thousands of times, and looking it up takes longer than its game.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use engine::ai::{Entrant, HasBots, Roster};
use engine::game::{Bot, Forfeit};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::boundary::bad_value;

const KEPT: usize = 16;

thread_local! {
    /// The built-in bots that were last looked up, of either game.
    static KNOWN: RefCell<Vec<(String, Rc<dyn Any>)>> = RefCell::default();
}

pub fn entrant<G: HasBots>(spec: &str) -> PyResult<Rc<Entrant<G>>> {
    let is_wanted =
        |(known, entrant): &(String, Rc<dyn Any>)| (known == spec).then(|| entrant.clone().downcast().ok())?;
    if let Some(entrant) = KNOWN.with_borrow(|known| known.iter().find_map(is_wanted)) {
        return Ok(entrant);
    }
    let entrant = Rc::new(Roster::<G>::default().resolve(spec).map_err(bad_value)?);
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
