//! A tip as a plain sentence.

use super::tip::Span;
use super::{Action, TakesTips, Tip};
use crate::game::Fact;

/// Each in English and in Italian.
const IF: [&str; 2] = [" if ", " se "];
const AND: [&str; 2] = [" and ", " e "];
const EXCEPT: [&str; 2] = [", except when ", ", tranne quando "];
const OR: [&str; 2] = [" or when ", " o quando "];
const EXACTLY: [&str; 2] = ["exactly ", "esattamente "];
const AT_LEAST: [&str; 2] = ["at least ", "almeno "];
const AT_MOST: [&str; 2] = ["at most ", "al massimo "];
const IDLE: [&str; 2] =
    ["With these numbers, this tip never fits.", "Con questi numeri, questo consiglio non vale mai."];

/// What a condition comes to, as words that go before a value of its fact.
enum Bound {
    Never,
    Always,
    Is([&'static str; 2], i16),
    IsNot(i16),
}

impl<G: TakesTips> Tip<G> {
    /// The sentence in English and in Italian, given the values of the parameters.
    pub fn says(&self, param: impl Fn(&str) -> f64) -> [String; 2] {
        let orders = self.action.order().map(|order| in_form(&order, !self.never));
        [0, 1].map(|lang| {
            let (mut conditions, mut exceptions) = (Vec::new(), Vec::new());
            for condition in &self.conditions {
                let (fact, span) = (&G::FACTS[condition.fact], condition.span(&param));
                match bound(fact, &span) {
                    Bound::Never => return IDLE[lang].into(),
                    Bound::Always => {}
                    Bound::Is(words, number) => {
                        conditions.push(clause(fact.clause[lang], words[lang], number, span.contains(0)))
                    }
                    Bound::IsNot(number) => {
                        exceptions.push(clause(fact.clause[lang], exactly(fact)[lang], number, false))
                    }
                }
            }
            let listed = |clauses: Vec<String>, first: &str, link| match clauses[..] {
                [] => String::new(),
                _ => first.to_owned() + &clauses.join(link),
            };
            format!(
                "{}{}{}.",
                orders[lang],
                listed(conditions, IF[lang], AND[lang]),
                listed(exceptions, EXCEPT[lang], OR[lang])
            )
        })
    }
}

fn bound<G: TakesTips>(fact: &Fact<G>, span: &Span) -> Bound {
    let mut fitting = fact.all_values().filter(|&value| span.contains(value));
    let Some(low) = fitting.next() else { return Bound::Never };
    let high = fitting.last().unwrap_or(low);
    match (low == *fact.range().start(), high == *fact.range().end()) {
        _ if fact.all_values().all(|value| span.contains(value)) => Bound::Always,
        (true, true) => Bound::IsNot(*span.range.start()),
        (true, false) | (false, true) if low == high => Bound::Is([""; 2], low),
        (true, false) => Bound::Is(AT_MOST, if span.is_outside { high } else { *span.range.end() }),
        (false, true) => Bound::Is(AT_LEAST, if span.is_outside { low } else { *span.range.start() }),
        (false, false) => Bound::Is(exactly(fact), low),
    }
}

/// A number that only names something, as a trick's does, needs no such word.
fn exactly<G: TakesTips>(fact: &Fact<G>) -> [&'static str; 2] {
    if fact.clause[0].contains("~ #") { EXACTLY } else { [""; 2] }
}

/// See [`Fact::clause`] for the marks.
fn clause(form: &str, bound: &str, number: i16, holds_for_zero: bool) -> String {
    let form = if holds_for_zero { form } else { form.split(" (").next().unwrap_or(form) };
    in_form(form, number == 1).replace("~ ", bound).replace('#', &number.to_string())
}

/// Keeps the first or the second form of each `[one|other]`.
pub(crate) fn in_form(text: &str, is_first: bool) -> String {
    let form = |part| str::split_once(part, '|').map_or(part, |(one, other)| if is_first { one } else { other });
    text.split(['[', ']']).map(form).collect()
}
