//! All that decides how a bot plays, in a form that is the same in any folder and on any machine.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::exec::CommandPrint;
use crate::json::difference;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    /// The kind of bot that its files come down to, unless it is a program.
    pub(super) base: Option<String>,
    pub(super) params: Map<String, Value>,
    pub(super) weights: Option<String>,
    #[serde(flatten)]
    pub(super) command: Option<CommandPrint>,
    /// In seconds. It matters only to a program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) move_timeout: Option<f64>,
}

impl Fingerprint {
    /// The first thing in which they differ, and what each has there.
    pub fn difference(&self, other: &Fingerprint) -> Option<(String, Value, Value)> {
        difference(&json!(self), &json!(other), 0.0)
    }

    /// Why a run cannot go on with a bot that was this one and is now that one.
    pub fn change(&self, now: &Fingerprint, name: &str) -> Option<String> {
        let (key, was, now) = self.difference(now)?;
        Some(format!("bot {name} has changed: its {key} was {was}, and is now {now}"))
    }

    /// Whether both are programs, and have different times for a move.
    pub fn differs_in_timeout(&self, other: &Fingerprint) -> bool {
        self.move_timeout.zip(other.move_timeout).is_some_and(|(one, other)| one != other)
    }
}
