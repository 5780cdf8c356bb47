//! The numbers that steer bots.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::{Index, RangeInclusive};

/// Why a bot could not be named, configured or started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadBot(pub(crate) String);

impl BadBot {
    /// Names the valid choices and the nearest of them.
    pub(crate) fn unknown<'a>(what: &str, name: &str, valid: impl Iterator<Item = &'a str>) -> BadBot {
        BadBot(crate::support::text::unknown(what, name, valid))
    }
}

/// A number that steers a bot: named, documented and bounded.
///
/// The [crate's example](crate) gives one to a [`Kind`](crate::ai::Kind), whose bots then read its value.
///
/// ```
/// let greed = mazzo::ai::Param::new("greed", 3.0, 0.0..=12.0, "The fewest points that are worth a trump");
/// assert!(greed.range.contains(&greed.default));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Param {
    /// The key in `NAME:key=value`.
    pub name: Cow<'static, str>,
    /// The value where none is given.
    pub default: f64,
    /// The values allowed.
    pub range: RangeInclusive<f64>,
    /// What it means, in a line.
    pub about: Cow<'static, str>,
    /// Whether it takes only whole numbers.
    pub integer: bool,
    /// Whether it is a handicap or a budget, which `tune` moves only when it is asked to by name.
    pub held: bool,
}

impl Param {
    /// Declares a parameter.
    pub const fn new(name: &'static str, default: f64, range: RangeInclusive<f64>, about: &'static str) -> Param {
        Param { name: Cow::Borrowed(name), default, range, about: Cow::Borrowed(about), integer: false, held: false }
    }

    /// Declares a parameter that takes only whole numbers, so that a bot can read it with `as usize`.
    ///
    /// ```
    /// let depth = mazzo::ai::Param::integer("depth", 3, 1..=6, "The moves that it looks ahead");
    /// assert!(depth.integer && depth.default == 3.0);
    /// ```
    pub const fn integer(name: &'static str, default: i32, range: RangeInclusive<i32>, about: &'static str) -> Param {
        let range = *range.start() as f64..=*range.end() as f64;
        let mut param = Param::new(name, default as f64, range, about);
        param.integer = true;
        param
    }

    /// Marks a handicap, or a budget such as a search's depth. `tune` would gain by lifting it, so it leaves it alone.
    ///
    /// ```
    /// assert!(mazzo::ai::Param::integer("depth", 3, 1..=6, "The moves that it looks ahead").held().held);
    /// ```
    #[must_use]
    pub const fn held(mut self) -> Param {
        self.held = true;
        self
    }

    /// A value as JSON, where a whole number has no decimal point.
    #[doc(hidden)]
    pub fn json(&self, value: f64) -> serde_json::Value {
        if self.integer { (value as i64).into() } else { value.into() }
    }

    /// The value, if it is allowed.
    pub(super) fn admit(&self, value: f64) -> Result<f64, BadBot> {
        if !self.range.contains(&value) {
            let low = self.range.start();
            let high = self.range.end();
            return Err(BadBot(format!("{} must be from {low} to {high}, not {value}", self.name)));
        }
        if self.integer && value.fract() != 0.0 {
            return Err(BadBot(format!("{} must be a whole number, not {value}", self.name)));
        }
        Ok(value)
    }
}

/// A value in range for each of a bot's parameters. Index it by name: `params["greed"]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Params(Vec<(Param, f64)>);

impl Params {
    pub(crate) fn defaults(declared: &[Param]) -> Params {
        Params(declared.iter().map(|param| (param.clone(), param.default)).collect())
    }

    /// Each parameter with its value, in the order declared.
    pub fn iter(&self) -> impl Iterator<Item = (&Param, f64)> {
        self.0.iter().map(|(param, value)| (param, *value))
    }

    /// The parameter with this name.
    #[doc(hidden)]
    pub fn declared(&self, name: &str) -> Result<&Param, BadBot> {
        let params = || self.iter().map(|(param, _)| param);
        let unknown = || BadBot::unknown("parameter", name, params().map(|param| &*param.name));
        params().find(|param| param.name == name).ok_or_else(unknown)
    }

    pub(crate) fn declare(&mut self, param: Param) {
        let value = param.default;
        self.0.push((param, value));
    }

    /// Those that are among these.
    pub(crate) fn only(&self, declared: &[Param]) -> Params {
        Params(self.0.iter().filter(|(param, _)| declared.contains(param)).cloned().collect())
    }

    pub(crate) fn set(&mut self, name: &str, value: f64) -> Result<(), BadBot> {
        let value = self.declared(name)?.admit(value)?;
        for (param, slot) in &mut self.0 {
            if param.name == name {
                *slot = value;
            }
        }
        Ok(())
    }

    pub(crate) fn numbers(&self) -> BTreeMap<String, serde_json::Number> {
        self.to_json().into_iter().filter_map(|(name, value)| Some((name, value.as_number()?.clone()))).collect()
    }

    pub(crate) fn to_json(&self) -> serde_json::Map<String, serde_json::Value> {
        self.iter().map(|(param, value)| (param.name.to_string(), param.json(value))).collect()
    }
}

impl Index<&str> for Params {
    type Output = f64;

    /// # Panics
    ///
    /// If the bot did not declare this parameter.
    fn index(&self, name: &str) -> &f64 {
        let entry = self.0.iter().find(|(param, _)| param.name == name);
        &entry.unwrap_or_else(|| panic!("the bot declares no parameter {name:?}")).1
    }
}

/// Declares a struct of weights together with their [`Param`]s, so that each is named and explained once.
macro_rules! params {
    ($(#[$meta:meta])* pub struct $bot:ident { $(#[doc = $about:literal] $name:ident = $default:expr, $range:expr $(, $mark:ident)?;)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        pub struct $bot {
            $($name: f32,)*
        }

        impl $bot {
            pub const PARAMS: &[$crate::ai::Param] =
                &[$($crate::ai::Param::new(stringify!($name), $default, $range, $about.trim_ascii())$(.$mark())?,)*];

            /// One of two bots, weight by weight, so that lanes with different bots can share a loop.
            #[inline(always)]
            #[allow(dead_code, reason = "only a game whose lanes differ in who moves needs it")]
            pub fn either(condition: bool, yes: &$bot, no: &$bot) -> $bot {
                $bot { $($name: std::hint::select_unpredictable(condition, yes.$name, no.$name),)* }
            }
        }

        impl From<&$crate::ai::Params> for $bot {
            fn from(params: &$crate::ai::Params) -> $bot {
                $bot { $($name: params[stringify!($name)] as f32,)* }
            }
        }
    };
}
pub(crate) use params;
