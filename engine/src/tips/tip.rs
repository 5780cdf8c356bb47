//! A tip as it was written.

use std::fmt;
use std::ops::RangeInclusive;

use super::TakesTips;
use crate::game::Fact;

#[derive(Clone)]
pub struct Tip<G: TakesTips> {
    pub never: bool,
    pub action: G::Action,
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    /// Its place among the game's facts.
    pub fact: usize,
    pub comparison: Comparison,
    pub number: Number,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Written(f64),
    /// The value of one of the bot's parameters.
    Param(String),
}

impl Comparison {
    /// Each with the ways to write it, the usual one first.
    pub const SIGNS: [(Comparison, &[&str]); 6] = [
        (Comparison::Equal, &["=", "==", "is"]),
        (Comparison::Unequal, &["!=", "≠", "<>"]),
        (Comparison::Below, &["<"]),
        (Comparison::AtMost, &["<=", "≤", "=<", "⩽"]),
        (Comparison::Above, &[">"]),
        (Comparison::AtLeast, &[">=", "≥", "=>", "⩾"]),
    ];

    pub fn sign(self) -> &'static str {
        Comparison::SIGNS[self as usize].1[0]
    }
}

impl Condition {
    /// The values of the fact for which it holds, given those of the parameters.
    pub(super) fn span(&self, param: impl Fn(&str) -> f64) -> Span {
        let number = match &self.number {
            Number::Written(number) => *number,
            Number::Param(name) => param(name),
        };
        let (floor, ceiling) = (number.floor(), number.ceil());
        let (low, high) = match self.comparison {
            Comparison::Equal | Comparison::Unequal => (ceiling, floor),
            Comparison::Below => (f64::MIN, ceiling - 1.0),
            Comparison::AtMost => (f64::MIN, floor),
            Comparison::Above => (floor + 1.0, f64::MAX),
            Comparison::AtLeast => (ceiling, f64::MAX),
        };
        // No fact comes near the ends at which these saturate.
        Span { range: low as i16..=high as i16, is_outside: self.comparison == Comparison::Unequal }
    }

    /// The same, unless a parameter decides them.
    pub(super) fn written_span(&self) -> Option<Span> {
        matches!(self.number, Number::Written(_)).then(|| self.span(|_| 0.0))
    }
}

/// The whole numbers in a range, or those outside it.
pub(super) struct Span {
    pub range: RangeInclusive<i16>,
    pub is_outside: bool,
}

impl Span {
    pub(super) fn contains(&self, value: i16) -> bool {
        self.range.contains(&value) != self.is_outside
    }
}

impl<G: TakesTips> Tip<G> {
    /// The parameters that it names.
    pub fn params(&self) -> impl Iterator<Item = &str> {
        self.conditions.iter().filter_map(|condition| match &condition.number {
            Number::Written(_) => None,
            Number::Param(name) => Some(name.as_str()),
        })
    }

    /// The same with the values of its parameters written in.
    pub(crate) fn settled(&self, param: impl Fn(&str) -> f64) -> Tip<G> {
        let mut tip = self.clone();
        for condition in &mut tip.conditions {
            if let Number::Param(name) = &condition.number {
                condition.number = Number::Written(param(name));
            }
        }
        tip
    }

    /// Whether its conditions hold for these values of the facts. It must name no parameter.
    pub(crate) fn holds(&self, value: impl Fn(usize) -> i16) -> bool {
        self.conditions.iter().all(|condition| condition.span(|_| 0.0).contains(value(condition.fact)))
    }

    /// Whether it names this fact.
    pub fn names(&self, fact: &str) -> bool {
        self.conditions.iter().any(|condition| G::FACTS[condition.fact].name == fact)
    }
}

impl<G: TakesTips> fmt::Display for Tip<G> {
    /// The one way to write it that a bot is known by.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.never { "never " } else { "" }, self.action)?;
        for (at, Condition { fact, comparison, number }) in self.conditions.iter().enumerate() {
            let Fact { name, .. } = G::FACTS[*fact];
            write!(f, " {} {name} {} ", if at == 0 { "if" } else { "and" }, comparison.sign())?;
            match number {
                Number::Written(number) => write!(f, "{}", number + 0.0)?,
                Number::Param(name) => f.write_str(name)?,
            }
        }
        Ok(())
    }
}
