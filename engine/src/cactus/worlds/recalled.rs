//! A position as a player remembers it. The player is seat 0, and is to move.

use std::fmt;

use super::made_up_rounds;
use crate::cactus::rules::MAX_TURNS;
use crate::cactus::rules::field::{Field, Held};
use crate::cactus::rules::state::Pose;
use crate::cactus::{Cactus, Phase, Rules, Slots};
use crate::cards::{Card, CardSet, Named, Placed};
use crate::game::{BySeat, Seat};
use crate::judge::{Assumption, Decision};

pub struct Recalled {
    pub rules: Rules,
    /// By slot, with `None` for a gap.
    pub fields: BySeat<Vec<Option<Named>>>,
    pub pile: Vec<Named>,
    pub drawn: Option<Named>,
    pub totals: BySeat<u16>,
    /// Whether the opponent has called.
    pub called: bool,
    /// Whether the player has played a card, and must now end the turn or call.
    pub played: bool,
    /// The turns that the round has had, counting both players'.
    pub turns: Option<u8>,
}

#[derive(Clone, Copy)]
enum Whereabouts {
    Field(Seat),
    Pile,
    Drawn,
}

impl fmt::Display for Whereabouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Whereabouts::Field(Seat::Zero) => "in your field",
            Whereabouts::Field(Seat::One) => "in the opponent's field",
            Whereabouts::Pile => "in the pile",
            Whereabouts::Drawn => "as the drawn card",
        })
    }
}

impl Recalled {
    pub fn decision(&self) -> Result<Decision<Cactus>, String> {
        self.check()?;
        let mut rest = Rest::beside(self)?;
        let fields = BySeat::from_fn(|owner| self.field(owner, &mut rest));
        let drawn = self.drawn.map(|card| rest.take(card));
        let pile = self.pile.iter().map(|&card| rest.take(card)).collect();
        let stock = rest.unknown.iter().collect();
        let turns = self.turns.unwrap_or_else(|| self.likely_turns());
        let pose = Pose { fields, drawn, pile, stock, phase: self.phase(), turns, called: self.called };
        let game = Cactus::with_totals(&self.rules, Seat::Zero, self.totals).posed(pose);
        Ok(Decision::new(game, Seat::Zero, Vec::new()).supposing(self.assumptions()))
    }

    /// A card that the player knows is known to its owner too. What else the opponent knows differs from world to world.
    fn field(&self, owner: Seat, rest: &mut Rest) -> Field {
        let mut field = Field::default();
        for (slot, &named) in Slots::ALL.iter().zip(&self.fields[owner]) {
            if let Some(named) = named {
                let is_known = named != Named::Unknown;
                let known = BySeat([is_known, is_known && owner == Seat::One]);
                field.put(slot, Held { card: rest.take(named), known });
            }
        }
        field
    }

    fn phase(&self) -> Phase {
        if self.drawn.is_some() {
            Phase::Play
        } else if self.played {
            Phase::Finish
        } else {
            Phase::Start
        }
    }

    fn assumptions(&self) -> Vec<Assumption> {
        let weights = if self.called { Assumption::WeightedByCall } else { Assumption::WeightedByTurns };
        let mut assumptions = vec![weights, Assumption::OpponentKnowledge, Assumption::UnnamedDiscards];
        if self.turns.is_none() {
            assumptions.push(Assumption::Turns);
        }
        assumptions
    }

    fn cards(&self) -> Vec<(Named, Whereabouts)> {
        let mut cards = Vec::new();
        for owner in Seat::ALL {
            for &card in self.fields[owner].iter().flatten() {
                cards.push((card, Whereabouts::Field(owner)));
            }
        }
        if let Some(card) = self.drawn {
            cards.push((card, Whereabouts::Drawn));
        }
        for &card in &self.pile {
            cards.push((card, Whereabouts::Pile));
        }
        cards
    }

    /// Each turn puts a card on the pile, and so does each match, which leaves a field smaller.
    fn likely_turns(&self) -> u8 {
        let mut turns = self.pile.len();
        for field in &self.fields.0 {
            let held = field.iter().flatten().count();
            let matched = Slots::DEALT.len().saturating_sub(held);
            turns = turns.saturating_sub(matched);
        }
        if self.played {
            turns = turns.saturating_sub(1);
        }
        if self.called {
            turns = turns.max(1);
        }
        turns as u8
    }

    fn check(&self) -> Result<(), String> {
        made_up_rounds::check_totals(self.rules, self.totals)?;
        if self.fields.0.iter().any(|field| field.len() > Slots::ALL.len()) {
            return Err("a field has 16 slots".into());
        }
        let count = self.cards().len();
        if count > 40 {
            return Err(format!("{count} cards are named, and the deck has 40"));
        }
        if self.turns.is_some_and(|turns| turns >= MAX_TURNS) {
            return Err(format!("a round ends after {MAX_TURNS} turns"));
        }
        if self.called && self.turns == Some(0) {
            return Err("the opponent's call ended a turn, so the round has had at least one".into());
        }
        if self.drawn == Some(Named::Unknown) {
            return Err("the drawn card must be known".into());
        }
        if self.pile.contains(&Named::Unknown) {
            return Err("the pile lies face up: name the cards that you remember".into());
        }
        if self.played && self.called {
            return Err("once the opponent has called, playing your card ends the round".into());
        }
        if self.pile.is_empty() && (self.played || self.called) {
            return Err("the pile cannot be empty once a card has been played: name at least its top card".into());
        }
        Ok(())
    }
}

/// The cards that stand in for those that are not named in full.
struct Rest {
    /// Set aside for the cards of which only the number is remembered.
    numbered: CardSet,
    unknown: CardSet,
}

impl Rest {
    fn beside(recalled: &Recalled) -> Result<Rest, String> {
        let mut placed = Placed::new();
        for (named, place) in recalled.cards() {
            if let Named::Card(card) = named {
                placed.put(card, place)?;
            }
        }
        let mut rest = Rest { numbered: CardSet::EMPTY, unknown: !placed.cards() };
        for (named, _) in recalled.cards() {
            if let Named::Number(number) = named {
                let Some(card) = (rest.unknown & CardSet::of_number(number)).iter().next() else {
                    return Err(format!("five cards with the number {number} are named, and the deck has four"));
                };
                rest.numbered = rest.numbered.with(card);
                rest.unknown = rest.unknown.without(card);
            }
        }
        Ok(rest)
    }

    fn take(&mut self, named: Named) -> Card {
        let (cards, fitting) = match named {
            Named::Card(card) => return card,
            Named::Number(number) => (&mut self.numbered, CardSet::of_number(number)),
            Named::Unknown => (&mut self.unknown, CardSet::ALL),
        };
        let card = (*cards & fitting).iter().next().expect("the cards have been counted");
        *cards = cards.without(card);
        card
    }
}
