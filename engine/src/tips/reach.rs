//! Where a tip can fit at all.

use super::{Action, Comparison, Condition, Number, TakesTips, Tip};
use crate::game::Fact;

impl<G: TakesTips> Tip<G> {
    /// The values that a fact can have where the move exists and the first `count` conditions hold.
    fn values(&self, fact: usize, count: usize) -> impl Iterator<Item = i16> {
        let implied = self.action.implies().into_iter().filter(move |(name, _)| *name == G::FACTS[fact].name);
        let implied = Vec::from_iter(implied);
        let conditions = self.conditions[..count].iter().filter(|condition| condition.fact == fact);
        let spans: Vec<_> = conditions.filter_map(|condition| condition.written_span()).collect();
        G::FACTS[fact].all_values().filter(move |&value| {
            implied.iter().all(|(_, range)| range.contains(&value)) && spans.iter().all(|span| span.contains(value))
        })
    }

    /// Fails if a condition cannot hold together with the move and the conditions before it.
    pub(super) fn check_reach(&self) -> Result<(), String> {
        if !self.action.exists() {
            return Err("it can never fit, since the rules allow no such move".into());
        }
        let is_impossible = |&at: &usize| self.values(self.conditions[at].fact, at + 1).next().is_none();
        let Some(at) = (0..self.conditions.len()).find(is_impossible) else { return Ok(()) };
        let fact = self.conditions[at].fact;
        let values = Vec::from_iter(self.values(fact, at));
        let in_words = |run: &[i16]| match run {
            [first, .., last] => format!("from {first} to {last}"),
            _ => run[0].to_string(),
        };
        let runs: Vec<String> = values.chunk_by(|one, next| one + 1 == *next).map(in_words).collect();
        Err(format!("it can never fit, since there \"{}\" is always {}", G::FACTS[fact].name, runs.join(" or ")))
    }

    /// Says so if a condition always holds under these rules. Its writer will have meant another fact, or other rules.
    pub(crate) fn idle_condition(&self, rules: G::Rules) -> Option<String> {
        self.conditions.iter().find_map(|condition| {
            let Fact { name, meaning: [meaning, _], .. } = G::FACTS[condition.fact];
            let &(_, value) = G::fixed_facts(rules).iter().find(|(fixed, _)| *fixed == name)?;
            condition.written_span()?.contains(value).then(|| {
                format!("in the tip \"{self}\", \"{name}\" is always {value} under these rules. It is {meaning}")
            })
        })
    }

    /// The same tip in the fewest conditions, unless it can never fit. It must name no parameter.
    pub(crate) fn simplified(&self) -> Option<Tip<G>> {
        let mut conditions = Vec::new();
        for fact in (0..G::FACTS.len()).filter(|&fact| self.conditions.iter().any(|condition| condition.fact == fact)) {
            let [possible, fitting] = [0, self.conditions.len()].map(|count| Vec::from_iter(self.values(fact, count)));
            let (&low, &high) = fitting.first().zip(fitting.last())?;
            let mut add = |comparison, value: i16| {
                conditions.push(Condition { fact, comparison, number: Number::Written(value.into()) })
            };
            match (possible.first() != Some(&low), possible.last() != Some(&high)) {
                (false, false) => {}
                _ if low == high => add(Comparison::Equal, low),
                (is_floored, is_capped) => {
                    is_floored.then(|| add(Comparison::AtLeast, low));
                    is_capped.then(|| add(Comparison::AtMost, high));
                }
            }
            for gap in possible
                .into_iter()
                .filter(|value| (low..high).contains(value) && fitting.binary_search(value).is_err())
            {
                add(Comparison::Unequal, gap);
            }
        }
        Some(Tip { conditions, ..*self })
    }

    /// Whether both tell the same move, and their conditions can hold together.
    pub(crate) fn overlaps(&self, other: &Tip<G>) -> bool {
        let both = Tip::<G> { conditions: [&self.conditions[..], &other.conditions].concat(), ..*self };
        (self.never, self.action) == (other.never, other.action) && both.check_reach().is_ok()
    }

    /// The same move within the narrowest bounds that take in the other tip too.
    pub(crate) fn widened_to(&self, other: &Tip<G>) -> Tip<G> {
        let mut conditions = Vec::new();
        for &Condition { fact, .. } in &self.conditions {
            let values = || [self, other].into_iter().flat_map(|tip| tip.values(fact, tip.conditions.len()));
            for (comparison, bound) in [(Comparison::AtLeast, values().min()), (Comparison::AtMost, values().max())] {
                conditions.extend(bound.map(|bound| Condition {
                    fact,
                    comparison,
                    number: Number::Written(bound.into()),
                }));
            }
        }
        Tip { conditions, ..*self }
    }

    /// Whether it leaves a later tip nothing to fit, whatever the parameters are. No `never` may come before it.
    pub fn hides(&self, later: &Tip<G>) -> bool {
        let always_holds = |condition: &Condition| {
            let mut values = later.values(condition.fact, later.conditions.len());
            later.conditions.contains(condition)
                || condition.written_span().is_some_and(|span| values.all(|value| span.contains(value)))
        };
        let settles = if self.never {
            self.action == later.action && self.action.is_avoidable()
        } else {
            self.action.covers(later.action)
        };
        settles && self.conditions.iter().all(always_holds)
    }
}
