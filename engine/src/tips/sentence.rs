//! A tip as a plain sentence.

use super::tip::Span;
use super::{Action, TakesTips, Tip};
use crate::game::{Bound, Fact};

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

/// What a condition comes to.
enum Meaning {
    Never,
    Always,
    Within(Bound, i16),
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
                match meaning(fact, &span) {
                    Meaning::Never => return IDLE[lang].into(),
                    Meaning::Always => {}
                    Meaning::Within(bound, number) => conditions.push(clause(fact, bound, number, lang)),
                    Meaning::IsNot(number) => exceptions.push(clause(fact, Bound::Is(number), number, lang)),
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

fn meaning<G: TakesTips>(fact: &Fact<G>, span: &Span) -> Meaning {
    let mut fitting = fact.all_values().filter(|&value| span.contains(value));
    let Some(low) = fitting.next() else { return Meaning::Never };
    let high = fitting.last().unwrap_or(low);
    match (low == *fact.range().start(), high == *fact.range().end()) {
        _ if fact.all_values().all(|value| span.contains(value)) => Meaning::Always,
        (true, true) => Meaning::IsNot(*span.range.start()),
        (true, false) if low < high => {
            Meaning::Within(Bound::AtMost, if span.is_outside { high } else { *span.range.end() })
        }
        (false, true) if low < high => {
            Meaning::Within(Bound::AtLeast, if span.is_outside { low } else { *span.range.start() })
        }
        _ => Meaning::Within(Bound::Is(low), low),
    }
}

/// See [`Fact::clause`] for the marks.
fn clause<G: TakesTips>(fact: &Fact<G>, bound: Bound, number: i16, lang: usize) -> String {
    let idiom = |bound| fact.idioms.iter().find(|(of, _)| *of == bound).map(|&(_, idiom)| idiom);
    let (form, number, [at_most, at_least]) = match idiom(Bound::Negative) {
        Some(form) if number < 0 => (form, -number, [AT_LEAST, AT_MOST]),
        _ => (idiom(bound).unwrap_or(fact.clause), number, [AT_MOST, AT_LEAST]),
    };
    let words = match bound {
        Bound::AtMost => at_most,
        Bound::AtLeast => at_least,
        _ if number == *fact.range().start() || number == *fact.range().end() => [""; 2],
        _ => EXACTLY,
    };
    in_form(form[lang], number == 1).replace("~ ", words[lang]).replace('#', &number.to_string())
}

/// Keeps the first or the second form of each `[one|other]`.
pub(crate) fn in_form(text: &str, is_first: bool) -> String {
    let form = |part| str::split_once(part, '|').map_or(part, |(one, other)| if is_first { one } else { other });
    text.split(['[', ']']).map(form).collect()
}
