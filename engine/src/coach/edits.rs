//! The lists that differ a little from a list of tips, and what a list costs to remember.

use std::collections::HashSet;

use super::proposals::{MOST_CONDITIONS, Proposal};
use crate::ai::HasBots;
use crate::tips::{Action, Comparison, Condition, Number, Tip};

/// What a tip and a condition must each add to the score, to be worth remembering.
const TIP_CHARGE: f64 = 0.0005;
pub(super) const CONDITION_CHARGE: f64 = 0.0003;

pub(super) fn charge<G: HasBots>(tips: &[Tip<G>]) -> f64 {
    tips.iter().map(|tip| TIP_CHARGE + CONDITION_CHARGE * tip.conditions.len() as f64).sum()
}

/// The lists with a proposal in them: as a tip of its own, joined with each tip with the same move, and kept clear of
/// each that it overlaps. The bot's `own` tips, which lie beneath the list, cannot be changed.
pub(super) fn with_proposal<G: HasBots>(tips: &[Tip<G>], own: &[Tip<G>], proposal: &Proposal<G>) -> Vec<Vec<Tip<G>>> {
    let (tip, place) = (&proposal.tip, place_of(tips, proposal));
    let added = [&tips[..place], std::slice::from_ref(tip), &tips[place..]].concat();
    let mut lists = vec![added.clone()];
    for (at, twin) in tips.iter().chain(own).enumerate().filter(|(_, twin)| twin.action == tip.action) {
        if at < tips.len() {
            let mut list = tips.to_vec();
            list[at] = twin.widened_to(tip);
            lists.push(list);
        }
        for opposite in twin.conditions.iter().filter_map(opposite).filter(|_| twin.overlaps(tip)) {
            let mut list = added.clone();
            list[place].conditions.push(opposite);
            lists.push(list);
        }
    }
    lists
}

/// The lists in which a proposal is an exception to a tip that it would come before.
pub(super) fn with_exception<G: HasBots>(tips: &[Tip<G>], proposal: &Proposal<G>) -> Vec<Vec<Tip<G>>> {
    let mut lists = Vec::new();
    let moment = proposal.tip.action.moment();
    for later in (place_of(tips, proposal)..tips.len()).filter(|&later| tips[later].action.moment() == moment) {
        for opposite in proposal.tip.conditions.iter().filter_map(opposite) {
            let mut list = tips.to_vec();
            list[later].conditions.push(opposite);
            lists.push(list);
        }
    }
    lists
}

fn place_of<G: HasBots>(tips: &[Tip<G>], Proposal { tip, place, .. }: &Proposal<G>) -> usize {
    tips.partition_point(|earlier| earlier.action.moment() < tip.action.moment()) + place
}

fn opposite(condition: &Condition) -> Option<Condition> {
    let Number::Written(number) = condition.number else { return None };
    let (comparison, number) = match condition.comparison {
        Comparison::AtMost => (Comparison::AtLeast, number + 1.0),
        Comparison::AtLeast => (Comparison::AtMost, number - 1.0),
        _ => (Comparison::Unequal, number),
    };
    Some(Condition { fact: condition.fact, comparison, number: Number::Written(number) })
}

pub(super) fn without<G: HasBots>(tips: &[Tip<G>], place: usize) -> Vec<Tip<G>> {
    [&tips[..place], &tips[place + 1..]].concat()
}

/// The lists without one tip, without one of its conditions, or with another number in one.
pub(super) fn around<G: HasBots>(tips: &[Tip<G>], place: usize) -> Vec<Vec<Tip<G>>> {
    let mut lists = vec![without(tips, place)];
    for (at, condition) in tips[place].conditions.iter().enumerate() {
        for others in [Vec::new()].into_iter().chain(near::<G>(condition).into_iter().map(|other| vec![other])) {
            let mut list = tips.to_vec();
            list[place].conditions.splice(at..=at, others);
            lists.push(list);
        }
    }
    lists
}

/// The lists in which one tip has changed places with the next, or one word of its move.
pub(super) fn reworded<G: HasBots>(tips: &[Tip<G>], place: usize) -> Vec<Vec<Tip<G>>> {
    let own = tips[place].action;
    let words = |action: G::Action| HashSet::<_>::from_iter(action.to_string().split(' ').map(String::from));
    let is_near = |other: &G::Action| {
        other.is_definite()
            && other.moment() == own.moment()
            && words(*other).symmetric_difference(&words(own)).count() <= 2
    };
    let changed = |change: &dyn Fn(&mut [Tip<G>])| {
        let mut list = tips.to_vec();
        change(&mut list);
        list
    };
    let lists = G::Action::all().into_iter().filter(is_near).map(|action| changed(&|list| list[place].action = action));
    let next = tips.get(place + 1).filter(|next| next.action.moment() == own.moment());
    lists.chain(next.map(|_| changed(&|list| list.swap(place, place + 1)))).collect()
}

fn near<G: HasBots>(&Condition { fact, comparison, ref number }: &Condition) -> Vec<Condition> {
    let &Number::Written(number) = number else { return Vec::new() };
    let with = |comparison, number: f64| Condition { fact, comparison, number: Number::Written(number) };
    if comparison == Comparison::Equal {
        return vec![with(Comparison::AtMost, number), with(Comparison::AtLeast, number)];
    }
    let values = Vec::from_iter(G::FACTS[fact].all_values().map(f64::from));
    let place = values.partition_point(|&value| value < number);
    // Points move in longer strides than cards do.
    let strides: &[isize] = if values.len() > 40 { &[-4, -1, 1, 4] } else { &[-1, 1] };
    let numbers = strides.iter().filter_map(|&stride| values.get(place.checked_add_signed(stride)?));
    numbers.map(|&number| with(comparison, number)).collect()
}

/// The list as a person would write it above the bot's `own` tips, unless a person would not.
pub(super) fn tidied<G: HasBots>(tips: &[Tip<G>], own: &[Tip<G>]) -> Option<Vec<Tip<G>>> {
    let mut tidy: Vec<Tip<G>> = Vec::new();
    for tip in tips {
        let tip = tip.simplified().filter(|tip| tip.conditions.len() <= MOST_CONDITIONS)?;
        // An exception above a bare tip is a condition of that tip.
        if tip.conditions.is_empty() && tidy.iter().any(|earlier| earlier.action.is_opposite_of(tip.action)) {
            return None;
        }
        if tidy.iter().any(|earlier| earlier.hides(&tip)) {
            continue;
        }
        if tidy.iter().chain(own).any(|other| other.overlaps(&tip)) {
            return None;
        }
        tidy.push(tip);
    }
    Some(tidy)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cactus::Cactus;

    fn tips(texts: &[&str]) -> Vec<Tip<Cactus>> {
        texts.iter().map(|text| Tip::parse(text, &[]).unwrap()).collect()
    }

    fn tidy(tips: &[Tip<Cactus>]) -> Option<String> {
        Some(Vec::from_iter(tidied(tips, &[])?.iter().map(Tip::to_string)).join("; "))
    }

    #[test]
    fn a_tidy_list_says_nothing_twice() {
        let wordy = tips(&["look if turn >= 7 and turn <= 7 and drawn >= 3", "spy", "spy if cards = 2"]);
        assert_eq!(tidy(&wordy).unwrap(), "look if turn = 7; spy");
        assert_eq!(tidy(&tips(&["end if highest >= 6", "call"])), None);
        assert_eq!(tidy(&tips(&["call if turn >= 6", "call if highest <= 3"])), None);
    }

    #[test]
    fn a_proposal_can_widen_a_tip_or_narrow_one() {
        let proposal = |text| Proposal { tip: tips(&[text]).remove(0), place: 0, merit: 1.0 };
        let wider = with_proposal(&tips(&["call if turn = 6 and cards = 2"]), &[], &proposal("call if turn = 7"));
        assert_eq!(tidy(&wider[1]).unwrap(), "call if turn >= 6 and turn <= 7");
        let narrower = with_exception(&tips(&["call"]), &proposal("end if highest >= 6"));
        assert_eq!(tidy(&narrower[0]).unwrap(), "call if highest <= 5");
    }

    #[test]
    fn a_proposal_keeps_clear_of_the_bots_own_tips() {
        let own = tips(&["call if highest <= 5", "never call if turn = 1"]);
        let proposal = Proposal { tip: tips(&["call if to_limit = 0"]).remove(0), place: 0, merit: 1.0 };
        let lists = with_proposal(&[], &own, &proposal).into_iter().filter_map(|list| tidied(&list, &own));
        assert_eq!(Vec::from_iter(lists.filter_map(|list| tidy(&list))), ["call if highest >= 6 and to_limit = 0"]);
    }
}
