use mazzo::cactus::{Cactus, CactusView, Move, Phase, Rules, Slot, value};
use mazzo::cards::Card;
use mazzo::game::{BySeat, Seat, View};
use serde::Deserialize;
use serde::de::Error;
use serde_json::Value;

use super::{Observe, Part, one_hot, size, split, unary};

const SLOTS: usize = 16;
/// A slot has a byte for each value, and then these two.
const UNKNOWN: usize = 10;
const SEEN_BY_OPPONENT: usize = 11;
const SLOT_SIZE: usize = 12;

const PARTS: [Part; 14] = [
    ("own_field", SLOTS * SLOT_SIZE),
    ("their_field", SLOTS * SLOT_SIZE),
    ("drawn", 10),
    ("top", 10),
    ("pile", 10 * 4),
    ("stock", 40),
    ("turns", 32),
    ("phase", 5),
    ("caller", 2),
    ("limit", 64),
    ("own_room", 64),
    ("their_room", 64),
    ("free_discard", 1),
    ("to_move", 1),
];
const PHASES: [Phase; 5] = [Phase::Peek, Phase::Start, Phase::Draw, Phase::Play, Phase::Finish];

/// The first action of each verb.
mod first {
    use super::SLOTS;

    pub const MATCH: usize = 6;
    pub const DRAW: usize = MATCH + SLOTS;
    pub const REPLACE: usize = DRAW + 1;
    pub const SPY: usize = REPLACE + SLOTS;
    pub const LOOK: usize = SPY + SLOTS;
    pub const SWAP: usize = LOOK + SLOTS;
    pub const DISCARD: usize = SWAP + SLOTS * SLOTS;
}

/// A card in a field.
struct Place {
    slot: Slot,
    value: Option<u8>,
    seen_by_opponent: bool,
}

struct Seen<'a, Field> {
    seat: Seat,
    fields: BySeat<Field>,
    drawn: Option<Card>,
    pile: &'a [Card],
    stock: usize,
    turns: usize,
    phase: Phase,
    caller: Option<Seat>,
    totals: BySeat<u16>,
    rules: Rules,
}

#[inline]
fn index(slot: Slot) -> usize {
    usize::from(slot.number() - 1)
}

fn slots() -> impl Iterator<Item = Slot> {
    (1..).map_while(Slot::new)
}

impl Observe for Cactus {
    const PARTS: &[Part] = &PARTS;
    const SIZE: usize = size(&PARTS);
    const ACTIONS: usize = first::DISCARD + 3;

    fn moves() -> Vec<Move> {
        let pairs = || slots().flat_map(|one| slots().map(move |other| (one, other)));
        let peeks = pairs().filter(|(a, b)| a < b && b.number() <= 4).map(|(a, b)| Move::Peek(a, b));
        let plays = [Move::Replace, Move::Spy, Move::Look].into_iter().flat_map(|verb| slots().map(verb));
        let swaps = pairs().map(|(own, theirs)| Move::Swap { own, theirs });
        let before = peeks.chain(slots().map(Move::Match)).chain([Move::Draw]);
        before.chain(plays).chain(swaps).chain([Move::Discard, Move::End, Move::Cactus]).collect()
    }

    #[inline(always)]
    fn action(mv: Move) -> usize {
        match mv {
            Move::Peek(a, b) => [0, 2, 3][index(a)] + index(b) - 1,
            Move::Match(slot) => first::MATCH + index(slot),
            Move::Draw => first::DRAW,
            Move::Replace(slot) => first::REPLACE + index(slot),
            Move::Spy(slot) => first::SPY + index(slot),
            Move::Look(slot) => first::LOOK + index(slot),
            Move::Swap { own, theirs } => first::SWAP + SLOTS * index(own) + index(theirs),
            Move::Discard => first::DISCARD,
            Move::End => first::DISCARD + 1,
            Move::Cactus => first::DISCARD + 2,
            _ => unreachable!("version 0 has no rules with other moves"),
        }
    }

    #[inline(always)]
    fn observe(view: CactusView<'_>, to_move: bool, out: &mut [u8]) {
        let field = |owner| {
            let field = view.field(owner);
            let seen = field.known_to_opponent();
            let place = move |slot| Place { slot, value: field.value(slot), seen_by_opponent: seen.contains(slot) };
            field.filled().iter().map(place)
        };
        let seen = Seen {
            seat: view.seat(),
            fields: BySeat::from_fn(field),
            drawn: view.drawn(),
            pile: view.pile(),
            stock: view.stock(),
            turns: view.turns() as usize,
            phase: view.phase(),
            caller: view.caller(),
            totals: view.totals(),
            rules: view.rules(),
        };
        seen.write(to_move, out);
    }

    fn observe_wire(view: Value, rules: Rules, out: &mut [u8]) -> serde_json::Result<()> {
        let wire = Wire::deserialize(view)?;
        let seen_by_opponent = wire.seen_by_opponent();
        let field = |owner| wire.field(owner, seen_by_opponent[owner]);
        let seen = Seen {
            seat: wire.seat,
            fields: BySeat([field(Seat::Zero)?, field(Seat::One)?]),
            drawn: wire.drawn,
            pile: &wire.pile,
            stock: wire.stock,
            turns: wire.events.iter().filter(|event| matches!(event.mv, Move::End | Move::Cactus)).count(),
            phase: wire.phase(),
            caller: wire.caller,
            totals: wire.totals,
            rules,
        };
        seen.write(true, out);
        Ok(())
    }
}

impl<Field: IntoIterator<Item = Place>> Seen<'_, Field> {
    #[inline(always)]
    fn write(self, is_mover: bool, out: &mut [u8]) {
        let [own, theirs, drawn, top, pile, stock, turns, phase, caller, limit, own_room, their_room, house, to_move] =
            split(out, &PARTS);
        let by_seat = if self.seat == Seat::Zero { [own, theirs] } else { [theirs, own] };
        for (field, places) in by_seat.into_iter().zip(self.fields.0) {
            for place in places {
                let slot = &mut field.as_chunks_mut::<SLOT_SIZE>().0[index(place.slot)];
                slot[place.value.map_or(UNKNOWN, usize::from)] = 1;
                slot[SEEN_BY_OPPONENT] = place.seen_by_opponent.into();
            }
        }
        one_hot(drawn, self.drawn.map(|card| value(card).into()));
        one_hot(top, self.pile.last().map(|&card| value(card).into()));
        for &card in self.pile {
            let count = &mut pile.as_chunks_mut::<4>().0[usize::from(value(card))];
            *count = [1, count[0], count[1], count[2]];
        }
        unary(stock, self.stock);
        unary(turns, self.turns);
        one_hot(phase, PHASES.iter().position(|&phase| phase == self.phase));
        one_hot(caller, self.caller.map(|caller| usize::from(caller != self.seat)));
        if let Some(points) = self.rules.limit.map(u16::from) {
            unary(limit, points.into());
            unary(own_room, points.saturating_sub(self.totals[self.seat]).into());
            unary(their_room, points.saturating_sub(self.totals[!self.seat]).into());
        }
        house[0] = self.rules.free_discard.into();
        to_move[0] = is_mover.into();
    }
}

#[derive(Deserialize)]
struct Wire {
    seat: Seat,
    fields: BySeat<Vec<Option<String>>>,
    drawn: Option<Card>,
    pile: Vec<Card>,
    stock: usize,
    caller: Option<Seat>,
    totals: BySeat<u16>,
    events: Vec<Shown>,
}

#[derive(Deserialize)]
struct Shown {
    seat: Seat,
    #[serde(rename = "move")]
    mv: Move,
    cards: Vec<Card>,
}

impl Wire {
    fn field(&self, owner: Seat, seen: [bool; SLOTS]) -> serde_json::Result<Vec<Place>> {
        let place = |(slot, face): (Slot, &str)| {
            let card = (face != "?").then(|| face.parse()).transpose().map_err(Error::custom)?;
            Ok(Place { slot, value: card.map(value), seen_by_opponent: seen[index(slot)] })
        };
        slots().zip(&self.fields[owner]).filter_map(|(slot, face)| Some((slot, face.as_deref()?))).map(place).collect()
    }

    /// The slots whose card the other seat has seen. The protocol leaves that to be worked out from the moves.
    fn seen_by_opponent(&self) -> BySeat<[bool; SLOTS]> {
        let (mut seen, mut top) = (BySeat([[false; SLOTS]; 2]), None);
        for &Shown { seat, mv, ref cards } in &self.events {
            let (theirs, shown) = (seat != self.seat, cards.first().map(|&card| value(card)));
            match mv {
                Move::Peek(a, b) => [a, b].into_iter().for_each(|slot| seen[seat][index(slot)] |= theirs),
                Move::Match(slot) => seen[seat][index(slot)] = shown != top,
                Move::Replace(slot) => seen[seat][index(slot)] = theirs,
                Move::Spy(slot) => seen[!seat][index(slot)] |= theirs,
                Move::Look(slot) => seen[seat][index(slot)] |= theirs,
                Move::Swap { own, theirs } => {
                    let (given, taken) = (seen[seat][index(own)], seen[!seat][index(theirs)]);
                    (seen[seat][index(own)], seen[!seat][index(theirs)]) = (taken, given);
                }
                _ => {}
            }
            if matches!(mv, Move::Replace(_) | Move::Spy(_) | Move::Look(_) | Move::Swap { .. } | Move::Discard) {
                top = shown;
            }
        }
        seen
    }

    fn phase(&self) -> Phase {
        match self.events.last().map(|event| event.mv) {
            _ if self.events.len() < 2 => Phase::Peek,
            Some(Move::Peek(..) | Move::End | Move::Cactus) => Phase::Start,
            Some(Move::Match(_)) => Phase::Draw,
            Some(Move::Draw) => Phase::Play,
            _ => Phase::Finish,
        }
    }
}
