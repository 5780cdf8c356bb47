//! Made-up rounds that bring a match to given totals.

use crate::cactus::{Cactus, Move, Rules, value};
use crate::cards::{Card, CardSet, Deck};
use crate::game::{BySeat, Round, Seat};

/// The points of a 9, an 8 and a 7. Rounds of so many reach any total within the cap on rounds.
const MOST: u16 = 24;

pub(in crate::cactus) fn check_totals(rules: Rules, totals: BySeat<u16>) -> Result<(), String> {
    let highest = totals[Seat::Zero].max(totals[Seat::One]);
    match rules.limit.map(u16::from) {
        None if highest > 0 => Err(format!("a total of {highest} can only be in a match, so give its limit")),
        Some(limit) if highest > limit => Err(format!("a total of {highest} has ended a match to {limit}")),
        Some(limit) if highest == limit => Err(format!("a total cannot stay at {limit}: on the limit it is halved")),
        _ => Ok(()),
    }
}

/// Rounds that give these totals, after which `next` starts.
pub(in crate::cactus) fn rounds(totals: BySeat<u16>, next: Seat) -> Vec<Round<Cactus>> {
    let count = totals[Seat::Zero].max(totals[Seat::One]).div_ceil(MOST);
    let points = |done: u16| totals.map(|total| total.saturating_sub(done * MOST).min(MOST) as u8);
    (0..count).map(|done| round(next.other_if((count - done) % 2 == 1), points(done))).collect()
}

/// Each seat ends with its points in slots 1 to 3. It matches slot 4 away, and slot 3 too if that is not needed, since
/// the deck has only four cards that are worth nothing. Each replacement puts on the pile what the other seat matches.
fn round(first: Seat, points: BySeat<u8>) -> Round<Cactus> {
    let split = |points: u8| [points.min(9), points.saturating_sub(9).min(8), points.saturating_sub(17)];
    let [a1, a2, a3] = split(points[first]);
    let [b1, b2, b3] = split(points[!first]);
    let or_matched = |kept: u8, matched: u8| if kept == 0 { matched } else { kept };
    let starter = [2, a2, or_matched(a3, 5), 3];
    let other = [3, b2, or_matched(b3, 4), 2];
    let fields = BySeat::from_fn(|seat| if seat == first { starter } else { other });

    let mut rest = CardSet::ALL;
    let take = |&wanted: &u8| {
        let card = rest.iter().find(|&card| value(card) == wanted).expect("no value is wanted five times");
        rest = rest.without(card);
        card
    };
    let mut cards: Vec<Card> = fields.0.as_flattened().iter().chain(&[4, 5, 6, b1, a1]).map(take).collect();
    cards.extend(rest.iter());

    let third = |kept: u8| if kept == 0 { "match 3, " } else { "" };
    let turn = "draw, replace 1";
    let a3 = third(a3);
    let b3 = third(b3);
    let moves = format!(
        "peek 1 2, peek 1 2, {turn}, end, match 4, {turn}, end, match 4, {turn}, end, {b3}{turn}, cactus, {a3}{turn}"
    );
    let moves = moves.split(", ").map(|mv| mv.parse::<Move>().expect("these are moves")).collect();
    Round::new(first, Deck::try_from(&cards[..]).expect("each card is taken once"), moves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cactus::Limit;
    use crate::game::{Game, Next, Record};

    #[test]
    fn every_pair_of_totals_is_reached() {
        let rules = Rules::default().with_limit(Limit::try_from(10_000).unwrap());
        let pairs = (0..=50).flat_map(|one| (0..=50).map(move |other| [one, other])).skip(1);
        for totals in pairs.chain([[9999, 0], [9999, 9999]]).map(BySeat) {
            let next = Seat::ALL[usize::from(totals[Seat::One] % 2)];
            let record = Record::of_rounds(&rules, BySeat::unnamed(), rounds(totals, next));
            assert_eq!((record.game().totals(), record.next(), record.game().first()), (totals, Next::Deal, !next));
        }
    }
}
