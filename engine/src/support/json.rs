//! JSON from people's files. A tree of `Value`s takes some sixty times the memory of its text, so values stay text until
//! their type is known.

use std::fmt;

use serde::de::{self, DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Number, Value};

/// The most keys in an object.
const MAX_KEYS: usize = 1000;
/// The most text for a value that is read into a tree, such as the rules or the parameters.
const MAX_TREE_BYTES: usize = 1 << 20;

/// An object's keys in the order written, each with the text of its value. Of a repeated key the last value counts.
///
/// It carries the keys that no type knows. Serde's `flatten` would make a tree of them, however large.
#[derive(Clone, Debug, Default)]
pub struct Keys(Vec<(String, Box<RawValue>)>);

impl Keys {
    pub fn get(&self, key: &str) -> Option<&RawValue> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, value)| &**value)
    }

    /// The value of a key that must be there.
    pub(crate) fn parse<T: DeserializeOwned>(&self, key: &str) -> Result<T, String> {
        let text = self.get(key).ok_or_else(|| format!("missing field `{key}`"))?;
        parse(text.get()).map_err(|cause| format!("\"{key}\": {cause}"))
    }

    pub fn set(&mut self, key: &str, value: &impl Serialize) {
        self.insert(key.into(), serde_json::value::to_raw_value(value).expect("the value is plain JSON"));
    }

    fn insert(&mut self, key: String, value: Box<RawValue>) {
        match self.0.iter_mut().find(|(known, _)| *known == key) {
            Some((_, old)) => *old = value,
            None => self.0.push((key, value)),
        }
    }

    /// All but these keys.
    pub(crate) fn without(mut self, keys: &[&str]) -> Keys {
        self.0.retain(|(key, _)| !keys.contains(&key.as_str()));
        self
    }

    /// Refuses any of these keys whose value is too long to be read into a tree.
    pub(crate) fn check_small(&self, keys: &[&str]) -> Result<(), String> {
        match keys.iter().find(|key| self.get(key).is_some_and(|value| value.get().len() > MAX_TREE_BYTES)) {
            Some(key) => Err(format!("\"{key}\" is over its limit of {} MiB", MAX_TREE_BYTES >> 20)),
            None => Ok(()),
        }
    }

    /// Refuses a value that could not be written again, such as one that is nested too deeply.
    pub(crate) fn check_writable(&self) -> Result<(), String> {
        serde_json::to_writer(std::io::sink(), self).map_err(|error| cause(&error))
    }
}

impl Serialize for Keys {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // The text may have been pretty-printed, and the serializer may not be JSON's.
        struct Transcoded<'a>(&'a RawValue);
        impl Serialize for Transcoded<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde_transcode::transcode(&mut serde_json::Deserializer::from_str(self.0.get()), serializer)
            }
        }
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, Transcoded(value))))
    }
}

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Keys, D::Error> {
        deserializer.deserialize_map(Keys::default())
    }
}

impl<'de> Visitor<'de> for Keys {
    type Value = Keys;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Keys, A::Error> {
        for _ in 0..=MAX_KEYS {
            let Some((key, value)) = map.next_entry()? else { return Ok(self) };
            self.insert(key, value);
        }
        Err(de::Error::custom(format_args!("an object has at most {MAX_KEYS} keys")))
    }
}

/// A whole number, which may be written as `1.0`. A table that has a gap in a column turns its numbers into floats.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Number")]
pub(crate) struct Whole(pub u64);

impl TryFrom<Number> for Whole {
    type Error = String;

    fn try_from(number: Number) -> Result<Whole, String> {
        let float = number.as_f64().filter(|float| float.fract() == 0.0 && *float >= 0.0).map(|float| float as u64);
        number.as_u64().or(float).map(Whole).ok_or_else(|| format!("expected a whole number, not {number}"))
    }
}

/// True or false, which such a table writes as 1.0 or 0.0.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a boolean")]
pub(crate) enum Flag {
    Plain(bool),
    Number(Whole),
}

impl From<Flag> for bool {
    fn from(flag: Flag) -> bool {
        matches!(flag, Flag::Plain(true) | Flag::Number(Whole(1..)))
    }
}

/// Reads JSON whose syntax is known to be right. An error names the key at fault.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    // Tracking the path is slow, so it is done only to explain an error.
    serde_json::from_str(text)
        .or_else(|_| serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)))
        .map_err(|error| match error.path().iter().len() {
            0 => cause(error.inner()),
            _ => format!("\"{}\": {}", error.path(), cause(error.inner())),
        })
}

/// Refuses a stated value that is not the one that the moves gave.
pub(crate) fn agree<T: Serialize + PartialEq>(key: &str, stated: &T, actual: &T) -> Result<(), String> {
    if stated == actual {
        return Ok(());
    }
    let [stated, actual] = [stated, actual].map(|value| serde_json::json!(value).to_string());
    Err(format!("\"{key}\" is {stated:.300}, but playing the moves gives {actual}"))
}

/// An error without its line and column, which mean nothing for a part of a text. Serde gives it in no other way.
pub fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").filter(|_| error.line() > 0).map_or(&*message, |(cause, _)| cause).into()
}

/// The first place where two values differ, and what each has there. Numbers within `tolerance` are the same, as are 3 and 3.0.
pub fn difference(a: &Value, b: &Value, tolerance: f64) -> Option<(String, Value, Value)> {
    fn under(path: &str, a: &Value, b: &Value, tolerance: f64) -> Option<(String, Value, Value)> {
        match (a, b) {
            _ if a == b => None,
            (Value::Object(ours), Value::Object(theirs)) => (ours.keys().chain(theirs.keys()))
                .find_map(|key| under(format!("{path}.{key}").trim_start_matches('.'), &a[key], &b[key], tolerance)),
            (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
                (0..ours.len()).find_map(|index| under(&format!("{path}[{index}]"), &a[index], &b[index], tolerance))
            }
            _ if (a.is_f64() || b.is_f64())
                && a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= tolerance) =>
            {
                None
            }
            _ => Some((path.into(), a.clone(), b.clone())),
        }
    }
    under("", a, b, tolerance)
}
