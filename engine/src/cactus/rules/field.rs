//! A player's face-down cards, and who knows them.

use crate::cactus::rules::slots::Values;
use crate::cactus::{Slot, Slots, value};
use crate::cards::Card;
use crate::game::{BySeat, Illegal, Seat};

/// A card, and which seats have seen it and could have followed it.
#[derive(Clone, Copy)]
pub(in crate::cactus) struct Held {
    pub card: Card,
    pub known: BySeat<bool>,
}

impl Held {
    #[inline]
    pub(crate) fn seen_by(card: Card, viewer: Option<Seat>) -> Held {
        Held { card, known: BySeat::from_fn(|seat| viewer == Some(seat)) }
    }
}

/// One player's face-down cards.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::cactus) struct Field {
    cards: [Option<Card>; 16],
    values: Values,
    filled: Slots,
    known: BySeat<Slots>,
}

impl Field {
    #[inline]
    pub(crate) fn dealt(cards: [Card; 4]) -> Field {
        Field {
            cards: std::array::from_fn(|index| cards.get(index).copied()),
            values: Values::of(cards.map(value)),
            filled: Slots::DEALT,
            known: BySeat::default(),
        }
    }

    #[inline]
    pub(crate) fn card(&self, slot: Slot) -> Result<Card, Illegal> {
        self.cards[slot.index()].ok_or(Illegal::EmptySlot)
    }

    #[inline]
    pub(crate) fn held(&self, slot: Slot) -> Result<Held, Illegal> {
        Ok(Held { card: self.card(slot)?, known: self.known.map(|known| known.contains(slot)) })
    }

    #[inline]
    pub(crate) fn put(&mut self, slot: Slot, held: Held) {
        self.cards[slot.index()] = Some(held.card);
        self.values.set(slot, value(held.card));
        self.filled.set(slot, true);
        for seat in Seat::ALL {
            self.known[seat].set(slot, held.known[seat]);
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self, slot: Slot) {
        self.cards[slot.index()] = None;
        self.values.set(slot, 0);
        self.filled.set(slot, false);
        self.known = self.known.map(|known| known & self.filled);
    }

    #[inline]
    pub(crate) fn show(&mut self, slot: Slot, viewer: Seat) -> Result<Card, Illegal> {
        let card = self.card(slot)?;
        self.known[viewer].set(slot, true);
        Ok(card)
    }

    #[inline]
    pub(crate) fn show_all(&mut self) {
        self.known = BySeat([self.filled; 2]);
    }

    #[inline]
    pub(crate) fn filled(&self) -> Slots {
        self.filled
    }

    #[inline]
    pub(crate) fn total(&self) -> u8 {
        self.values.sum()
    }

    /// What `viewer` knows of this field, apart from the slots that it has `forgotten`.
    #[inline]
    pub(crate) fn known_to(&self, viewer: Seat, forgotten: Slots) -> Knowledge {
        let known = self.known[viewer] - forgotten;
        Knowledge { values: self.values.within(known), filled: self.filled, known, opponent: self.known[!viewer] }
    }
}

/// What one seat knows of one field.
///
/// ```
/// # use mazzo::game::{Chance, Game, Seat, Seeded, View};
/// # let (mut game, mut chance) = (mazzo::cactus::Cactus::new(&Default::default(), Seat::Zero), Seeded::new(1, 0));
/// # game.deal(&chance.deck(0))?;
/// # game.play("peek 1 2".parse()?, &mut chance)?;
/// # game.play("peek 3 4".parse()?, &mut chance)?;
/// // Seat 0 has peeked at its slots 1 and 2, and seat 1 at its slots 3 and 4.
/// let view = game.view(Seat::Zero);
/// let numbers = |slots: mazzo::cactus::Slots| slots.iter().map(|slot| slot.number()).collect::<Vec<_>>();
/// assert_eq!(numbers(view.own().unknown()), [3, 4]);
/// assert_eq!(numbers(view.theirs().known_to_opponent()), [3, 4]);
/// assert_eq!(view.theirs().highest(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Knowledge {
    values: Values,
    filled: Slots,
    known: Slots,
    opponent: Slots,
}

impl Knowledge {
    /// The slots that hold a card.
    #[inline]
    pub fn filled(&self) -> Slots {
        self.filled
    }

    /// The slots whose card this seat knows.
    #[inline]
    pub fn known(&self) -> Slots {
        self.known
    }

    /// The slots whose card this seat does not know.
    #[inline]
    pub fn unknown(&self) -> Slots {
        self.filled - self.known
    }

    /// The slots whose card the other seat has seen, which the public moves tell.
    #[inline]
    pub fn known_to_opponent(&self) -> Slots {
        self.opponent
    }

    /// The value of a known card.
    #[inline]
    pub fn value(&self, slot: Slot) -> Option<u8> {
        self.known.contains(slot).then(|| self.values.get(slot))
    }

    /// The sum of the known cards.
    #[inline]
    pub fn known_total(&self) -> u8 {
        self.values.sum()
    }

    /// The slots that are known to hold this value.
    #[inline]
    pub fn holding(&self, value: u8) -> Slots {
        self.values.equal_to(value.min(15)) & self.known
    }

    /// The first of the highest known cards, with its value.
    #[inline]
    pub fn highest(&self) -> Option<(Slot, u8)> {
        let (slots, value) = self.highest_slots();
        Some((slots.first()?, value))
    }

    /// The first of the lowest known cards, with its value.
    #[inline]
    pub fn lowest(&self) -> Option<(Slot, u8)> {
        let (slots, value) = self.lowest_slots();
        Some((slots.first()?, value))
    }

    #[inline]
    pub(in crate::cactus) fn highest_slots(&self) -> (Slots, u8) {
        let slots = self.values.highest(self.known);
        (slots, self.values.get(slots.first_or_last()))
    }

    #[inline]
    pub(in crate::cactus) fn without(self, slots: Slots) -> Knowledge {
        let known = self.known - slots;
        Knowledge { values: self.values.within(known), filled: self.filled - slots, known, ..self }
    }

    #[inline]
    pub(in crate::cactus) fn lowest_slots(&self) -> (Slots, u8) {
        let slots = self.values.lowest(self.known);
        (slots, self.values.get(slots.first_or_last()))
    }
}
