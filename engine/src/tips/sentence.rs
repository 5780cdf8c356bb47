//! A tip as a plain sentence.

use super::tip::Span;
use super::{Action, TakesTips, Tip};
use crate::game::Fact;

/// Each in English and in Italian.
const IF: [&str; 2] = [" if ", " se "];
const AND: [&str; 2] = [" and ", " e "];
const EXACTLY: [&str; 2] = ["exactly ", "esattamente "];
const AT_LEAST: [&str; 2] = ["at least ", "almeno "];
const AT_MOST: [&str; 2] = ["at most ", "al massimo "];
const NOT_SO: [&str; 2] = ["it is not so that ", "non è vero che "];
const NOT_NOW: [&str; 2] = [" (With these numbers, it never fits.)", " (Con questi numeri non vale mai.)"];

impl<G: TakesTips> Tip<G> {
    /// The sentence in English and in Italian, given the values of the parameters.
    pub fn says(&self, param: impl Fn(&str) -> f64) -> [String; 2] {
        let spans = || self.conditions.iter().map(|condition| (&G::FACTS[condition.fact], condition.span(&param)));
        let can_fit = spans().all(|(fact, span)| fact.all_values().any(|value| span.contains(value)));
        let orders = self.action.order().map(|order| in_form(&order, !self.never));
        [0, 1].map(|lang| {
            let clauses: Vec<String> = spans().filter_map(|(fact, span)| clause(fact, &span, lang)).collect();
            let link = if clauses.is_empty() { "" } else { IF[lang] };
            format!("{}{link}{}.{}", orders[lang], clauses.join(AND[lang]), if can_fit { "" } else { NOT_NOW[lang] })
        })
    }
}

/// It is `None` if it holds for every value of the fact, or for none.
fn clause<G: TakesTips>(fact: &Fact<G>, span: &Span, lang: usize) -> Option<String> {
    let all = Vec::from_iter(fact.all_values());
    let fitting = Vec::from_iter(fact.all_values().filter(|&value| span.contains(value)));
    let (&low, &high) = fitting.first().zip(fitting.last()).filter(|_| fitting.len() < all.len())?;
    let worded = |bound, number: i16| {
        in_form(fact.clause[lang], number == 1).replace("~ ", bound).replace('#', &number.to_string())
    };
    // A number that only names something, as a trick's does, needs no "exactly".
    let exactly = if fact.clause[lang].contains("~ #") { EXACTLY[lang] } else { "" };
    Some(match (low == all[0], all.last() == Some(&high)) {
        (true, true) => NOT_SO[lang].to_owned() + &worded(exactly, *span.range.start()),
        (true, false) | (false, true) if low == high => worded("", low),
        (true, false) => worded(AT_MOST[lang], high),
        (false, true) => worded(AT_LEAST[lang], low),
        (false, false) => worded(exactly, low),
    })
}

/// Keeps the first or the second form of each `[one|other]`.
pub(crate) fn in_form(text: &str, is_first: bool) -> String {
    let form = |part| str::split_once(part, '|').map_or(part, |(one, other)| if is_first { one } else { other });
    text.split(['[', ']']).map(form).collect()
}
