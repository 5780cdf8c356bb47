//! The values that a parameter is swept over.

use std::str::FromStr;

use anyhow::{Result, bail};
use engine::ai::{Entrant, HasBots};
use serde::Serialize;

const USUAL_STEPS: usize = 11;
const MAX_STEPS: usize = 1001;

/// `NAME[=LOW..HIGH][:STEPS]` or `NAME=A,B,...`, as it was asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    name: String,
    values: Values,
}

#[derive(Clone, Debug, PartialEq)]
enum Values {
    Even { ends: Option<[f64; 2]>, steps: usize },
    Listed(Vec<f64>),
}

/// A parameter and its values, rising.
#[derive(Clone, Serialize)]
pub struct Axis {
    pub name: String,
    pub values: Vec<f64>,
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Span, String> {
        if let Some((name, list)) = text.split_once('=').filter(|(_, list)| list.contains(',')) {
            let values = parse_list(list).filter(|values| (2..=MAX_STEPS).contains(&values.len()));
            let values = values.ok_or_else(|| {
                format!("a list is 2 to {MAX_STEPS} different numbers, such as 7,9,12.5, with no range and no :STEPS")
            })?;
            return Ok(Span { name: name.trim().into(), values: Values::Listed(values) });
        }
        let (text, steps) = text.split_once(':').map_or((text, None), |(text, steps)| (text, Some(steps)));
        let (name, ends) = text.split_once('=').map_or((text, None), |(name, ends)| (name, Some(ends)));
        let expected = "expected LOW..HIGH with LOW below HIGH, such as -1..2.5, or a list, such as 7,9,12";
        let ends = ends.map(|ends| parse_ends(ends).ok_or(expected)).transpose()?;
        let steps = steps.map_or(Some(USUAL_STEPS), |steps| steps.trim().parse().ok());
        let steps = steps.filter(|steps| (2..=MAX_STEPS).contains(steps));
        let steps = steps.ok_or_else(|| format!("STEPS is the number of values, from 2 to {MAX_STEPS}"))?;
        Ok(Span { name: name.trim().into(), values: Values::Even { ends, steps } })
    }
}

fn parse_list(text: &str) -> Option<Vec<f64>> {
    let number = |text: &str| text.trim().parse().ok().filter(|value: &f64| value.is_finite()).map(|value| value + 0.0);
    let mut values: Vec<f64> = text.trim().trim_end_matches(',').split(',').map(number).collect::<Option<_>>()?;
    values.sort_by(f64::total_cmp);
    // A repeat is likely a list with decimal commas, such as 0,5,0,8.
    values.is_sorted_by(|a, b| a < b).then_some(values)
}

fn parse_ends(text: &str) -> Option<[f64; 2]> {
    // "0...5" could end at 5 or at .5.
    let (low, high) = text.split_once("..").filter(|(_, high)| !high.starts_with('.'))?;
    Some([low.trim().parse().ok()?, high.trim().parse().ok()?]).filter(|[low, high]| low < high)
}

impl Span {
    /// The values, if `bot` has such a parameter and allows them.
    pub fn axis<G: HasBots>(&self, bot: &Entrant<G>) -> Result<Axis> {
        let name = &self.name;
        let param = bot.params().declared(&self.name)?;
        let (ends, steps) = match &self.values {
            Values::Even { ends, steps } => (*ends, *steps),
            Values::Listed(values) => {
                values.iter().try_fold(bot.clone(), |bot, &value| bot.with_param(name, value))?;
                return Ok(Axis { name: name.clone(), values: values.clone() });
            }
        };
        let [low, high] = ends.unwrap_or([*param.range.start(), *param.range.end()]);
        bot.clone().with_param(name, low)?.with_param(name, high)?;
        let mut values = spread(low, high, steps);
        if param.integer {
            values = values.into_iter().map(|value| value.round() + 0.0).collect();
            values.dedup();
        }
        if !(high - low).is_finite() || !values.is_sorted_by(|a, b| a < b) {
            bail!("{name} cannot take {steps} even steps from {low} to {high}");
        }
        Ok(Axis { name: name.clone(), values })
    }
}

/// The values between the ends are rounded to a thousandth of a step, so that they can be read and typed.
fn spread(low: f64, high: f64, count: usize) -> Vec<f64> {
    let step = (high - low) / (count - 1) as f64;
    let decimals = (3.0 - step.log10().floor()).clamp(0.0, 330.0) as usize;
    let rounded = |value: f64| format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0;
    let between = (1..count - 1).map(|at| rounded(low + at as f64 * step));
    [low].into_iter().chain(between).chain([high]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn range_and_steps_are_optional() {
        let span = |ends, steps| Ok(Span { name: "a".into(), values: Values::Even { ends, steps } });
        assert_eq!("a".parse(), span(None, 11));
        assert_eq!("a:3".parse(), span(None, 3));
        assert_eq!("a=-2..-0.5".parse(), span(Some([-2.0, -0.5]), 11));
        assert_eq!(" a = 0 .. 1e1 : 5 ".parse(), span(Some([0.0, 10.0]), 5));
    }

    #[test]
    fn a_list_is_put_in_order() {
        assert_eq!(
            " a = 12, -0.5 ,7, ".parse(),
            Ok(Span { name: "a".into(), values: Values::Listed(vec![-0.5, 7.0, 12.0]) })
        );
        for text in ["a=1,", "a=1,,2", "a=0,5,0,8", "a=1,2:3", "a=1,inf", "a=1,x"] {
            assert!(text.parse::<Span>().is_err(), "{text}");
        }
    }

    #[test]
    fn doubtful_spans_are_refused() {
        for text in ["a=", "a=1", "a=2..1", "a=1..1", "a=0...5", "a=0,5..1", "a=nan..1", "a:", "a:1", "a:0.5", "a:1002"]
        {
            assert!(text.parse::<Span>().is_err(), "{text}");
        }
    }

    #[test]
    fn values_are_short_and_the_ends_exact() {
        assert_eq!(spread(-0.1, 0.4, 6), [-0.1, 0.0, 0.1, 0.2, 0.3, 0.4]);
        assert_eq!(spread(0.0, 1.000_000_1, 4), [0.0, 0.3333, 0.6667, 1.000_000_1]);
        assert_eq!(spread(0.0, 2e-9, 3), [0.0, 1e-9, 2e-9]);
    }
}
