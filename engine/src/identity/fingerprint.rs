//! What a bot is known by in checkpoints and shards. It is the same in any folder and on any machine.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Number, Value, json};

use crate::ai::{Entrant, HasBots, Origin, StoredGame};
use crate::support::json::difference;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fingerprint {
    /// Before format 2, which is the first to state itself, `files` had only what a command named.
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<u32>,
    /// The kind of bot that its files come down to, unless it is a program.
    base: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tips: Vec<String>,
    params: BTreeMap<String, Number>,
    weights: Option<String>,
    /// Each path in it is cut down to its last part.
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
    /// In seconds. It matters only to a program.
    #[serde(skip_serializing_if = "Option::is_none")]
    move_timeout: Option<f64>,
    /// The SHA-256 of each part of a bot that is not mazzo's own.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) files: BTreeMap<String, String>,
    /// Whether a bot file lists them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) listed: bool,
    /// The files that a bot has been seen to write, which are no part of it.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) written: BTreeSet<String>,
    /// Only in a checkpoint.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) games: Vec<StoredGame>,
}

impl Fingerprint {
    /// All but its files.
    pub fn of_settings<G: HasBots>(bot: &Entrant<G>) -> Fingerprint {
        let command = bot.command();
        Fingerprint {
            format: Some(2),
            base: command.is_none().then(|| bot.kind().name().into()),
            tips: bot.tips().iter().map(ToString::to_string).collect(),
            params: bot.params().numbers(),
            weights: bot.weights_hash(),
            command: command.map(|command| command.without_folders()),
            move_timeout: command.map(|_| bot.conditions.move_timeout.as_secs_f64()),
            listed: matches!(bot.kind().origin, Origin::Listed(_)),
            ..Fingerprint::default()
        }
    }

    /// The first thing that shows the other to be another bot's. A file that only one of them has shows nothing.
    pub fn difference(&self, other: &Fingerprint) -> Option<String> {
        self.difference_in_settings(other).or_else(|| self.difference_in_files(other))
    }

    pub(super) fn difference_in_files(&self, other: &Fingerprint) -> Option<String> {
        let differs = |(name, ours): &(&String, &String)| other.files.get(*name).is_some_and(|theirs| theirs != *ours);
        self.files.iter().find(differs).map(|(name, _)| format!("{name} differs"))
    }

    pub(super) fn difference_in_settings(&self, other: &Fingerprint) -> Option<String> {
        if let Some(place) =
            (0..self.tips.len().max(other.tips.len())).find(|&at| self.tips.get(at) != other.tips.get(at))
        {
            let [ours, theirs] =
                [self, other].map(|it| it.tips.get(place).map_or("missing".into(), |tip| format!("{tip:?}")));
            return Some(format!("its tip {} is {ours} and {theirs}", place + 1));
        }
        let (key, ours, theirs) = difference(&self.settings_beside(other), &other.settings_beside(self), 0.0)?;
        Some(format!("its {key} is {ours} and {theirs}"))
    }

    /// Its settings, as far as the other can be compared with it.
    fn settings_beside(&self, other: &Fingerprint) -> Value {
        let Fingerprint { base, weights, move_timeout, .. } = self;
        let mut params = json!(self.params);
        // In 0.2.0 a built-in bot could have a fraction for a whole number, and rounded it.
        for (name, value) in params.as_object_mut().into_iter().flatten() {
            if value.is_f64() && other.base.is_some() && other.params.get(name).is_some_and(Number::is_i64) {
                *value = value.as_f64().map(f64::round).into();
            }
        }
        if self.is_of_first_format() || other.is_of_first_format() {
            return json!({"params": params, "weights": weights});
        }
        let is_same_command = self.command.as_ref().zip(other.command.as_ref()).is_some_and(|(a, b)| runs_alike(a, b));
        let command = self.command.as_ref().filter(|_| !is_same_command);
        let is_built_in = self.format.and(other.format).map(|_| self.is_built_in());
        json!({
            "base": base, "params": params, "weights": weights, "command": command, "move_timeout": move_timeout,
            "being built in": is_built_in,
        })
    }

    fn is_of_first_format(&self) -> bool {
        self.base.is_none() && self.command.is_none()
    }

    /// Whether it tells all that there is to know, as it does of mazzo's own bots.
    pub fn is_built_in(&self) -> bool {
        self.base.is_some() && self.files.is_empty()
    }

    /// Whether two that do not differ are surely one bot's, even under two names.
    pub(crate) fn vouches_for(&self, other: &Fingerprint) -> bool {
        let is_covered = |one: &Fingerprint, by: &Fingerprint| {
            one.files.keys().all(|name| by.files.contains_key(name) || by.written.contains(name))
        };
        is_covered(self, other) && is_covered(other, self)
    }

    pub fn with_games(self, games: Vec<StoredGame>) -> Fingerprint {
        Fingerprint { games, ..self }
    }

    /// Adds the files that only the other knows.
    pub fn learn_from(&mut self, other: &Fingerprint) {
        for (name, digest) in &other.files {
            self.files.entry(name.clone()).or_insert_with(|| digest.clone());
        }
    }

    /// Whether both are programs, and have different times for a move.
    pub fn differs_in_timeout(&self, other: &Fingerprint) -> bool {
        self.move_timeout.zip(other.move_timeout).is_some_and(|(one, other)| one != other)
    }

    /// Reads a fingerprint, or what the first checkpoints have in its place.
    pub fn of_any_format<'de, D: Deserializer<'de>>(stored: D) -> Result<Fingerprint, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Stored {
            First(FirstFormat),
            Later(Fingerprint),
        }
        Ok(match Stored::deserialize(stored)? {
            Stored::First(first) => first.into(),
            Stored::Later(fingerprint) => fingerprint,
        })
    }
}

/// A path is cut down only once it exists, and a command may name a log that its first run makes.
fn runs_alike(one: &str, other: &str) -> bool {
    let cut = |word: &str| {
        let (flag, path) = word.split_at(word.find('=').map_or(0, |at| at + 1));
        format!("{flag}{}", path.rsplit(['/', '\\']).next().unwrap_or(path))
    };
    let [one, other] = [one, other].map(|command| shell_words::split(command).unwrap_or_else(|_| vec![command.into()]));
    one.len() == other.len() && one.iter().zip(&other).all(|(a, b)| a == b || cut(a) == *b || *a == cut(b))
}

/// A bot in the first checkpoints: its name, its parameters and the hash of any weights.
#[derive(Deserialize)]
pub struct FirstFormat(pub String, BTreeMap<String, Number>, #[serde(default)] Option<String>);

impl From<FirstFormat> for Fingerprint {
    fn from(FirstFormat(_, params, weights): FirstFormat) -> Fingerprint {
        Fingerprint { params, weights, ..Fingerprint::default() }
    }
}
