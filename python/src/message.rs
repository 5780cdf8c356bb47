//! A move message as Python's values. Most of it is the history, whose entries recur from turn to turn and from game to
//! game. Each is parsed once and then copied, which takes less than half as long.

use std::cell::RefCell;
use std::collections::HashMap;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::to_python;

/// The view's key that holds its history, and how that begins.
const HISTORIES: [(&str, &str); 2] = [("tricks", "\"tricks\":["), ("events", "\"events\":[")];

/// An entry and its cards, which no bot ever sees.
type Template = (Py<PyDict>, Py<PyList>);

thread_local! {
    /// By their JSON. Only some thousands of entries can be.
    static TEMPLATES: RefCell<HashMap<String, Template>> = RefCell::default();
}

pub fn message_to_python<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    let found = HISTORIES.iter().find_map(|&(key, opening)| Some((key, json.find(opening)? + opening.len())));
    let Some((key, start)) = found else { return to_python(py, json) };
    let (head, mut rest) = json.split_at(start);
    let history = PyList::empty(py);
    // An entry holds no other object.
    while rest.starts_with('{')
        && let Some(end) = rest.find('}')
    {
        history.append(entry(py, &rest[..=end])?)?;
        rest = rest[end + 1..].trim_start_matches(',');
    }
    let message = to_python(py, &[head, rest].concat())?;
    message.get_item(intern!(py, "view"))?.set_item(key, history)?;
    Ok(message)
}

fn entry<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyDict>> {
    let key = intern!(py, "cards");
    // The cache is not borrowed while Python allocates, which may run any finalizer.
    let known = TEMPLATES
        .with_borrow(|known| known.get(json).map(|(entry, cards)| (entry.bind(py).clone(), cards.bind(py).clone())));
    let (template, cards) = match known {
        Some(known) => known,
        None => {
            let template: Bound<'py, PyDict> = to_python(py, json)?.cast_into()?;
            let cards: Bound<'py, PyList> = template.as_any().get_item(key)?.cast_into()?;
            let kept = (template.clone().unbind(), cards.clone().unbind());
            TEMPLATES.with_borrow_mut(|known| known.insert(json.into(), kept));
            (template, cards)
        }
    };
    let entry = template.copy()?;
    entry.set_item(key, cards.get_slice(0, cards.len()))?;
    Ok(entry)
}
