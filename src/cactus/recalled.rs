//! A position as a player remembers it. The player is seat 0, and is to move.

use std::fmt;

use super::field::{Field, Held};
use super::rules::MAX_TURNS;
use super::state::Pose;
use super::{Cactus, Phase, Rules, Slots, earlier};
use crate::ai::{Assumption, Decision};
use crate::cards::{Card, CardSet, Named, Placed};
use crate::game::{BySeat, Seat};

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
enum Place {
    Field(Seat),
    Pile,
    Drawn,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Place::Field(Seat::Zero) => "in your field",
            Place::Field(Seat::One) => "in the opponent's field",
            Place::Pile => "in the pile",
            Place::Drawn => "as the drawn card",
        })
    }
}

impl Recalled {
    pub fn decision(&self) -> Result<Decision<Cactus>, String> {
        self.check()?;
        let (turns, mut rest) = (self.turns.unwrap_or_else(|| self.likely_turns()), Rest::beside(self)?);
        let mut fields = BySeat::<Field>::default();
        for owner in Seat::ALL {
            // The opponent has peeked at two of its cards, and has learnt one more in each of its turns.
            let mut learnt = if owner == Seat::One { 2 + usize::from(turns).div_ceil(2) } else { 0 };
            for (slot, named) in Slots::ALL.iter().zip(&self.fields[owner]) {
                let Some(named) = *named else { continue };
                let known = BySeat([named != Named::Unknown, learnt > 0]);
                fields[owner].put(slot, Held { card: rest.take(named), known });
                learnt = learnt.saturating_sub(1);
            }
        }
        let (drawn, pile) =
            (self.drawn.map(|card| rest.take(card)), self.pile.iter().map(|&card| rest.take(card)).collect());
        let phase = match (drawn, self.played) {
            (Some(_), _) => Phase::Play,
            (None, true) => Phase::Finish,
            (None, false) => Phase::Start,
        };
        let pose =
            Pose { fields, drawn, pile, stock: rest.unknown.iter().collect(), phase, turns, called: self.called };
        let game = Cactus::with_totals(&self.rules, Seat::Zero, self.totals).posed(pose);
        let weights = if self.called { Assumption::WeightedByCall } else { Assumption::Unweighted };
        let mut supposed = vec![weights, Assumption::OpponentKnowledge, Assumption::UnnamedDiscards];
        supposed.extend(self.turns.is_none().then_some(Assumption::Turns));
        Ok(Decision::new(game, Seat::Zero, Vec::new()).supposing(supposed))
    }

    fn cards(&self) -> impl Iterator<Item = (Named, Place)> {
        let field = |owner| self.fields[owner].iter().flatten().map(move |&card| (card, Place::Field(owner)));
        let pile = self.pile.iter().map(|&card| (card, Place::Pile));
        Seat::ALL.into_iter().flat_map(field).chain(self.drawn.map(|card| (card, Place::Drawn))).chain(pile)
    }

    /// Each turn puts a card on the pile, and so does each match, which leaves a field smaller.
    fn likely_turns(&self) -> u8 {
        let matched: usize =
            self.fields.0.iter().map(|field| 4_usize.saturating_sub(field.iter().flatten().count())).sum();
        self.pile.len().saturating_sub(matched + usize::from(self.played)).max(self.called.into()) as u8
    }

    fn check(&self) -> Result<(), String> {
        earlier::check_totals(self.rules, self.totals)?;
        let count = self.cards().count();
        Err(match () {
            _ if self.fields.0.iter().any(|field| field.len() > Slots::ALL.len()) => "a field has 16 slots".into(),
            _ if count > 40 => format!("{count} cards are named, and the deck has 40"),
            _ if self.turns.is_some_and(|turns| turns >= MAX_TURNS) => format!("a round ends after {MAX_TURNS} turns"),
            _ if self.drawn == Some(Named::Unknown) => "the drawn card must be known".into(),
            _ if self.pile.contains(&Named::Unknown) => {
                "the pile lies face up: name the cards that you remember".into()
            }
            _ if self.played && self.called => "once the opponent has called, playing your card ends the round".into(),
            _ if self.pile.is_empty() && (self.played || self.called) => {
                "the pile cannot be empty once a card has been played: name at least its top card".into()
            }
            _ => return Ok(()),
        })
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
                let card = (rest.unknown & CardSet::of_number(number)).iter().next();
                let card = card
                    .ok_or_else(|| format!("five cards with the number {number} are named, and the deck has four"))?;
                (rest.numbered, rest.unknown) = (rest.numbered.with(card), rest.unknown.without(card));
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
