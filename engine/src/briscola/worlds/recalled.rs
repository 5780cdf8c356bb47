//! A position as a player remembers it. The player is seat 0, and is to move.

use crate::briscola::worlds::history::{History, Whereabouts, check_open_cards};
use crate::briscola::worlds::{check_cards, round_of};
use crate::briscola::{Briscola, Event, Rules, points};
use crate::cards::{Card, Placed};
use crate::game::{BySeat, Record, Seat};
use crate::judge::{Assumption, Decision};

pub struct Recalled {
    pub hand: Vec<Card>,
    pub trump: Card,
    pub table: Option<Card>,
}

impl Recalled {
    /// The position after these cards, in the order played. If the score is remembered too, it must agree.
    pub fn after_tricks(self, tricks: &[Card], score: Option<BySeat<u8>>) -> Result<Decision<Briscola>, String> {
        check_even(tricks)?;
        let played: Vec<Card> = tricks.iter().copied().chain(self.table).collect();
        let mut history = History { first: Seat::Zero, trump: self.trump, played: &played };
        check_cards(history, &self.hand)?;
        // Whose turn it is now tells who led first.
        history.first = history.leader().other_if(self.table.is_some());
        if let Some(BySeat([own, theirs])) = score.filter(|&score| score != history.points()) {
            let BySeat([taken, given]) = history.points();
            return Err(format!("the score cannot be {own} to {theirs}: these tricks make it {taken} to {given}"));
        }
        let record = Record::of_rounds(&Rules {}, BySeat::unnamed(), vec![round_of(history, Seat::Zero, &self.hand)?]);
        Ok(Decision::new(record.game().clone(), Seat::Zero, record.events(Seat::Zero)))
    }

    /// The position with these cards gone in some order.
    pub fn with_gone(self, gone: &[Card], score: BySeat<u8>) -> Result<Decision<Briscola>, String> {
        let mut placed = Placed::new();
        for &card in gone {
            placed.put(card, Whereabouts::Gone)?;
        }
        check_even(gone)?;
        check_open_cards(&mut placed, gone.len() / 2, &self.hand, self.table, self.trump)?;
        self.check_score(gone, score)?;
        let [hand, gone] = [&self.hand[..], gone].map(|cards| cards.iter().copied().collect());
        let game = Briscola::posed(hand, self.trump, self.table, gone, score);
        // The winner of the last trick with a draw leads the next, and its loser has the face-up card.
        let answering = game.hand(Seat::One.other_if(self.table.is_some()));
        if gone.len() == 34 && !answering.contains(self.trump) {
            return Err(format!(
                "in trick 18, the face-up {} must be in the hand of the player who answers",
                self.trump
            ));
        }
        let lead = self.table.map(|card| Event::Lead { seat: Seat::One, card });
        let weights = if lead.is_some() { Assumption::WeightedByLead } else { Assumption::Unweighted };
        Ok(Decision::new(game, Seat::Zero, lead.into_iter().collect()).supposing(vec![weights]))
    }

    fn check_score(&self, gone: &[Card], BySeat([own, theirs]): BySeat<u8>) -> Result<(), String> {
        let total: u8 = gone.iter().copied().map(points).sum();
        let refusal = |why: &str| Err(format!("the score cannot be {own} to {theirs}: {why}"));
        if own.checked_add(theirs) != Some(total) {
            return refusal(&format!("the cards gone are worth {total} points"));
        }
        // For each number of the cards, a bit for each sum that so many can have.
        let mut sums = vec![1_u128];
        for &card in gone {
            sums.push(0);
            for count in (1..sums.len()).rev() {
                sums[count] |= sums[count - 1] << points(card);
            }
        }
        // Whoever leads now has taken a trick.
        let is_possible = |tricks: usize| match self.table {
            _ if gone.is_empty() => true,
            None => tricks > 0,
            Some(_) => 2 * tricks < gone.len(),
        };
        if sums.iter().step_by(2).enumerate().any(|(tricks, sums)| is_possible(tricks) && sums >> own & 1 == 1) {
            return Ok(());
        }
        refusal("no tricks of the cards gone share their points so, if the player who leads took the last")
    }
}

fn check_even(cards: &[Card]) -> Result<(), String> {
    match cards.len() {
        count if count % 2 == 1 => Err(format!("a trick has two cards, so {count} cannot have been taken")),
        _ => Ok(()),
    }
}
