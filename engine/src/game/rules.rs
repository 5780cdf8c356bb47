//! Reading a game's rules strictly.

/// Reads a game's rules, given their fields. An unknown rule is refused, with the nearest known one: ignored, a misspelt
/// rule would silently give another game.
macro_rules! deserialize_rules {
    ($rules:ident { $($name:ident: $kind:ty),* }) => {
        impl<'de> serde::Deserialize<'de> for $rules {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<$rules, D::Error> {
                use serde::de::Error;

                #[derive(Default, serde::Deserialize)]
                #[serde(default, expecting = "an object of rules")]
                struct Known { $($name: $kind),* }

                let Known { $($name),* } = if deserializer.is_human_readable() {
                    let given = serde_json::Value::deserialize(deserializer)?;
                    $crate::game::check_rule_names(&given, &[$(stringify!($name)),*]).map_err(Error::custom)?;
                    Known::deserialize(given).map_err(Error::custom)?
                } else {
                    Known::deserialize(deserializer)?
                };
                Ok($rules { $($name),* })
            }
        }
    };
}
pub(crate) use deserialize_rules;

pub(crate) fn check_rule_names(given: &serde_json::Value, known: &[&str]) -> Result<(), String> {
    let mut names = given.as_object().into_iter().flat_map(|rules| rules.keys());
    match names.find(|name| !known.contains(&name.as_str())) {
        Some(name) => Err(crate::text::unknown("rule", name, known.iter().copied())),
        None => Ok(()),
    }
}
