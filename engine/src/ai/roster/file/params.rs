//! A bot file's `[params]`. A number sets a parameter, and a table declares one for a command or for tips.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::document::Document;
use crate::ai::{BadBot, Entrant, HasBots, Param};

pub(super) enum Setting {
    Value(f64),
    Declaration(Declaration),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Declaration {
    value: Spanned<f64>,
    min: Spanned<f64>,
    max: Spanned<f64>,
    #[serde(default)]
    about: String,
    #[serde(default)]
    integer: bool,
    #[serde(default)]
    held: bool,
}

/// An untagged enum would lose the lines of its errors.
impl<'de> Deserialize<'de> for Setting {
    fn deserialize<D: Deserializer<'de>>(entry: D) -> Result<Setting, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Setting;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number, or a table [params.NAME] with value, min and max; other keys go above [params]")
            }

            fn visit_i64<E: Error>(self, value: i64) -> Result<Setting, E> {
                Ok(Setting::Value(value as f64))
            }

            fn visit_f64<E: Error>(self, value: f64) -> Result<Setting, E> {
                Ok(Setting::Value(value))
            }

            fn visit_map<M: MapAccess<'de>>(self, table: M) -> Result<Setting, M::Error> {
                Declaration::deserialize(MapAccessDeserializer::new(table)).map(Setting::Declaration)
            }
        }
        entry.deserialize_any(Either)
    }
}

/// Each in the order written.
#[derive(Default)]
pub(super) struct Settings {
    values: Vec<(Spanned<String>, f64)>,
    declared: Vec<(Spanned<String>, Param)>,
}

impl Settings {
    pub(super) fn read(
        document: &Document<'_>,
        entries: BTreeMap<Spanned<String>, Setting>,
    ) -> Result<Settings, BadBot> {
        let mut entries = Vec::from_iter(entries);
        entries.sort_unstable_by_key(|(key, _)| key.span().start);
        let mut settings = Settings::default();
        for (key, setting) in entries {
            match setting {
                Setting::Value(value) => settings.values.push((key, value)),
                Setting::Declaration(table) => settings.declared.push((key.clone(), declared(document, &key, table)?)),
            }
        }
        Ok(settings)
    }

    pub(super) fn declarations(&self) -> Vec<Param> {
        self.declared.iter().map(|(_, param)| param.clone()).collect()
    }

    /// Gives a base the parameters of the tips above it.
    pub(super) fn declare<G: HasBots>(
        &self,
        document: &Document<'_>,
        mut bot: Entrant<G>,
    ) -> Result<Entrant<G>, BadBot> {
        for (key, param) in &self.declared {
            if bot.params.declared(&param.name).is_ok() || G::MEMORY.is_some_and(|memory| memory.name == param.name) {
                let cause = format_args!(
                    "the bot has {0} already; set it under [params], as {0} = {1}",
                    param.name, param.default
                );
                return Err(document.error(key, cause));
            }
            bot.params.declare(param.clone());
        }
        Ok(bot)
    }

    /// Sets the values, once the bot has its tips.
    pub(super) fn apply<G: HasBots>(&self, document: &Document<'_>, mut bot: Entrant<G>) -> Result<Entrant<G>, BadBot> {
        for (key, param) in &self.declared {
            let is_named = bot.tips.iter().any(|tip| tip.params().any(|name| name == param.name));
            if !is_named && !bot.kind().params().contains(param) {
                return Err(document.error(key, format_args!("neither a command nor a tip uses {}", param.name)));
            }
        }
        for &(ref key, mut value) in &self.values {
            let hint = "; to add one, declare it in a table [params.NAME] with value, min and max";
            let hint = if bot.is_external() || !bot.tips.is_empty() { hint } else { "" };
            let param = bot
                .params
                .declared(key.get_ref())
                .map_err(|cause| document.error(key, format_args!("{cause}{hint}")))?;
            // Files that `tune` wrote in 0.2.0 have fractions, which the built-in bots rounded.
            if param.integer && matches!(bot.kind().name(), "search" | "champion") {
                value = value.round();
            }
            bot = bot.with_param(key.get_ref(), value).map_err(|cause| document.error(key, cause))?;
        }
        Ok(bot)
    }
}

fn declared(document: &Document<'_>, key: &Spanned<String>, declaration: Declaration) -> Result<Param, BadBot> {
    let name = key.get_ref();
    // It must be usable in `FILE:key=value,key=value`.
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-')) {
        let cause = format!("a parameter is named in letters, digits, _ and -, not {name:?}");
        return Err(document.error(key, cause));
    }
    let Declaration { value, min, max, about, integer, held } = declaration;
    for bound in [&min, &max] {
        if !bound.get_ref().is_finite() {
            return Err(document.error(bound, format_args!("the min and max of {name} must be finite numbers")));
        }
        // Beyond this, floats skip whole numbers.
        if integer && (bound.get_ref().fract() != 0.0 || bound.get_ref().abs() > 1e15) {
            let cause = format_args!("the min and max of {name} must be whole numbers of at most 15 digits");
            return Err(document.error(bound, cause));
        }
    }
    let range = *min.get_ref()..=*max.get_ref();
    if range.start() >= range.end() {
        return Err(document.error(&max, format_args!("the max of {name} must be above its min")));
    }
    let param =
        Param { name: name.clone().into(), default: *value.get_ref(), range, about: about.into(), integer, held };
    param.admit(param.default).map_err(|cause| document.error(&value, cause))?;
    Ok(param)
}
