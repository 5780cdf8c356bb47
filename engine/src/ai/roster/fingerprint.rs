//! What a bot is known by in checkpoints and shards. It is the same in any folder and on any machine.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value, json};

use super::kind::Maker;
use super::signature::Signature;
use super::{Entrant, HasBots};
use crate::exec::CommandFingerprint;
use crate::game::Seat;
use crate::json::difference;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// The kind of bot that its files come down to, unless it is a program.
    base: Option<String>,
    params: Map<String, Value>,
    weights: Option<String>,
    #[serde(flatten)]
    command: Option<CommandFingerprint>,
    /// In seconds. It matters only to a program.
    #[serde(skip_serializing_if = "Option::is_none")]
    move_timeout: Option<f64>,
    /// How it plays, if its code is not mazzo's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    signature: Option<Signature>,
}

impl<G: HasBots> Entrant<G> {
    /// Unless the bot is one of mazzo's own, this makes it play, until it is done or `stopped`.
    #[inline(never)]
    #[doc(hidden)]
    pub fn fingerprint(&self, rules: G::Rules, stopped: &dyn Fn() -> bool) -> Fingerprint {
        let command = self.command();
        let stamps = command.map(|command| command.stamps());
        let is_own = matches!(self.kind().maker, Maker::Script(_) | Maker::Neural(_));
        let signature = (!is_own).then(|| {
            let rehearsing = self.rehearsing();
            Signature::take(|| rehearsing.seated(rules, Seat::Zero).ok(), rules, stopped)
        });
        Fingerprint {
            base: command.is_none().then(|| self.kind().name().into()),
            params: self.params().to_json(),
            weights: self.weights_hash(),
            command: command.zip(stamps).map(|(command, stamps)| CommandFingerprint::of(command, &stamps)),
            move_timeout: command.map(|_| self.conditions.move_timeout.as_secs_f64()),
            signature,
        }
    }
}

impl Fingerprint {
    /// The first thing that shows the other to be another bot's. What only one of them knows shows nothing.
    pub fn difference(&self, other: &Fingerprint) -> Option<String> {
        if let Some((key, ours, theirs)) = difference(&self.beside(other), &other.beside(self), 0.0) {
            return Some(format!("its {key} is {ours} and {theirs}"));
        }
        self.signature.as_ref()?.difference(other.signature.as_ref()?)
    }

    /// All but its signature, as far as the other can be compared with it.
    fn beside(&self, other: &Fingerprint) -> Value {
        let mut comparable = Fingerprint { signature: None, ..self.clone() };
        // In 0.2.0 a built-in bot could have a fraction for a whole number, and rounded it.
        for (name, value) in &mut comparable.params {
            if value.is_f64() && other.base.is_some() && other.params.get(name).is_some_and(Value::is_i64) {
                *value = value.as_f64().map(f64::round).into();
            }
        }
        if self.is_of_first_format() || other.is_of_first_format() {
            return json!({"params": comparable.params, "weights": self.weights});
        }
        if let (Some(ours), Some(theirs)) = (&mut comparable.command, &other.command) {
            ours.keep_files_of(theirs);
        }
        json!(comparable)
    }

    fn is_of_first_format(&self) -> bool {
        self.base.is_none() && self.command.is_none()
    }

    /// Whether it tells all that there is to know, as it does of mazzo's own bots.
    pub fn is_whole(&self) -> bool {
        self.signature.is_none() && self.base.is_some()
    }

    /// Whether two that do not differ are surely one bot's, even under two names.
    pub fn vouches_for(&self, other: &Fingerprint) -> bool {
        match (&self.signature, &other.signature) {
            (Some(ours), Some(theirs)) => ours.is_telling() && theirs.is_telling(),
            (None, None) => true,
            _ => false,
        }
    }

    /// Whether its bot could not be made to play.
    pub fn is_unsigned(&self) -> bool {
        self.signature.is_some() && self.moves() == 0
    }

    /// How many moves its signature holds.
    pub fn moves(&self) -> usize {
        self.signature.as_ref().map_or(0, Signature::len)
    }

    /// Takes over the signature of an earlier fingerprint of the same bot, if that tells more.
    pub fn inherit(&mut self, earlier: Fingerprint) {
        if earlier.moves() > self.moves() {
            self.signature = earlier.signature;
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

/// A bot in the first checkpoints: its name, its parameters and the hash of any weights.
#[derive(Deserialize)]
pub struct FirstFormat(pub String, Map<String, Value>, #[serde(default)] Option<String>);

impl From<FirstFormat> for Fingerprint {
    fn from(FirstFormat(_, params, weights): FirstFormat) -> Fingerprint {
        Fingerprint { params, weights, ..Fingerprint::default() }
    }
}
