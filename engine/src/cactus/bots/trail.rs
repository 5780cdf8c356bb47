//! What the public moves of a round suggest about each face-down card.

use crate::cactus::{Event, Slot, value};
use crate::cards::Card;
use crate::game::{BySeat, Seat};

/// Above every card's value.
pub(crate) const NO_CEILING: u8 = 10;

/// How a card came to lie where it does.
#[derive(Clone, Copy, Default)]
pub enum Origin {
    /// From the deal, or as a penalty.
    #[default]
    Dealt,
    /// Drawn, and put in place of a card that its owner did not know.
    OverUnknown,
    /// Drawn, and put in place of a card that its owner knew.
    OverKnown,
    /// Knowingly given away in a swap.
    Given,
    /// Knowingly taken in a swap.
    Taken,
}

/// A card's history, which follows it through swaps.
#[derive(Clone, Copy)]
pub struct Note {
    pub origin: Origin,
    seen_by: BySeat<bool>,
    /// The lowest known card that its owner threw away instead.
    pub ceiling: u8,
    /// How often its owner replaced another card instead.
    pub spared: u8,
    /// A bit for each value on the pile that its owner did not match with it.
    pub unmatched: u16,
}

impl Default for Note {
    fn default() -> Note {
        Note { origin: Origin::Dealt, seen_by: BySeat::default(), ceiling: NO_CEILING, spared: 0, unmatched: 0 }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Trail {
    notes: BySeat<[Note; 16]>,
    /// The value on the pile, until the mover has had its chance to match it.
    matchable: Option<u8>,
}

impl Trail {
    #[inline]
    pub fn note(&self, owner: Seat, slot: Slot) -> &Note {
        &self.notes[owner][slot.index()]
    }

    fn at(&mut self, owner: Seat, slot: Slot) -> &mut Note {
        &mut self.notes[owner][slot.index()]
    }

    fn known_to_owner(&mut self, owner: Seat) -> impl Iterator<Item = &mut Note> {
        self.notes[owner].iter_mut().filter(move |note| note.seen_by[owner])
    }

    pub fn follow(&mut self, event: Event) {
        let matchable = self.matchable.take();
        match event {
            Event::Deal { .. } => *self = Trail::default(),
            Event::Peek { seat, slots, .. } => {
                for slot in slots {
                    self.at(seat, slot).seen_by[seat] = true;
                }
            }
            Event::Match { seat, slot, .. } => *self.at(seat, slot) = Note::default(),
            Event::Mismatch { seat, slot, .. } => self.at(seat, slot).seen_by = BySeat([true; 2]),
            Event::Draw { seat, .. } => {
                for note in self.known_to_owner(seat) {
                    note.unmatched |= matchable.map_or(0, |value| 1 << value);
                }
            }
            Event::Replace { seat, slot, discarded } => self.replace(seat, slot, discarded),
            Event::Spy { seat, slot, .. } => self.at(!seat, slot).seen_by[seat] = true,
            Event::Look { seat, slot, .. } => self.at(seat, slot).seen_by[seat] = true,
            Event::Swap { seat, own, theirs, .. } => {
                let moved = |note: Note, origin| if note.seen_by[seat] { Note { origin, ..note } } else { note };
                let given = *self.at(seat, own);
                let taken = *self.at(!seat, theirs);
                *self.at(seat, own) = moved(taken, Origin::Taken);
                *self.at(!seat, theirs) = moved(given, Origin::Given);
            }
            Event::Discard { .. } => {}
            Event::End { .. } | Event::Cactus { .. } => self.matchable = matchable,
        }
        if let Event::Replace { discarded, .. }
        | Event::Spy { discarded, .. }
        | Event::Look { discarded, .. }
        | Event::Swap { discarded, .. }
        | Event::Discard { discarded, .. } = event
        {
            self.matchable = Some(value(discarded));
        }
    }

    fn replace(&mut self, seat: Seat, slot: Slot, discarded: Card) {
        let (origin, ceiling) = if self.at(seat, slot).seen_by[seat] {
            (Origin::OverKnown, value(discarded))
        } else {
            (Origin::OverUnknown, NO_CEILING)
        };
        for note in self.known_to_owner(seat) {
            note.ceiling = note.ceiling.min(ceiling);
            note.spared = note.spared.saturating_add(1);
        }
        *self.at(seat, slot) = Note { origin, ceiling, seen_by: BySeat::from_fn(|of| of == seat), ..Note::default() };
    }
}
