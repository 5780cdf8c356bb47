//! What players agree on, as data. Flags, Python's keywords and the reading of records all follow from it.

use std::ops::RangeInclusive;

use serde::Serialize;

/// One thing that players agree on.
#[derive(Clone, Serialize)]
pub struct Rule {
    pub name: &'static str,
    /// What it does, in a line.
    pub about: &'static str,
    /// What it can be set to, unless it is only on or off. Off, such a rule is null.
    pub numbers: Option<Numbers>,
}

#[derive(Clone, Serialize)]
pub struct Numbers {
    pub range: RangeInclusive<u16>,
    /// For players who want the rule and name no number.
    pub usual: u16,
}

/// Declares a game's `Rules`, which are all off by default, together with a [`Rule`] for each.
///
/// Reading them refuses an unknown rule, with the nearest known one: ignored, a misspelt rule would give another game.
macro_rules! declare_rules {
    ($(#[$meta:meta])* pub struct Rules { $(#[doc = $about:literal] $name:ident: $kind:ty = $numbers:expr;)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
        #[non_exhaustive]
        pub struct Rules {
            $(#[doc = $about] pub $name: $kind,)*
        }

        pub(super) const RULES: &[$crate::game::Rule] =
            &[$($crate::game::Rule { name: stringify!($name), about: $about.trim_ascii(), numbers: $numbers }),*];

        impl<'de> serde::Deserialize<'de> for Rules {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
                use serde::de::Error;

                #[derive(Default, serde::Deserialize)]
                #[serde(default, expecting = "an object of rules")]
                struct Known { $($name: $kind),* }

                let Known { $($name),* } = if deserializer.is_human_readable() {
                    let given = serde_json::Value::deserialize(deserializer)?;
                    $crate::game::check_rule_names(&given, RULES).map_err(Error::custom)?;
                    Known::deserialize(given).map_err(Error::custom)?
                } else {
                    Known::deserialize(deserializer)?
                };
                Ok(Rules { $($name),* })
            }
        }
    };
}
pub(crate) use declare_rules;

pub(crate) fn check_rule_names(given: &serde_json::Value, rules: &[Rule]) -> Result<(), String> {
    let mut names = given.as_object().into_iter().flat_map(|given| given.keys());
    match names.find(|&name| rules.iter().all(|rule| rule.name != name)) {
        Some(name) => Err(crate::support::text::unknown("rule", name, rules.iter().map(|rule| rule.name))),
        None => Ok(()),
    }
}

/// The rules that are on, as JSON has them, each with any number.
pub fn rules_in_force(rules: &serde_json::Value) -> impl Iterator<Item = (&str, Option<&serde_json::Value>)> {
    let on = rules.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null() && **value != false);
    on.map(|(name, value)| (name.as_str(), Some(value).filter(|value| !value.is_boolean())))
}
