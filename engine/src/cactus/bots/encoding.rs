//! Cactus for a network. Slots mean nothing, so a card is known only by its kind, and a move names a kind of card.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::trail::{Note, Trail};
use crate::cactus::rules::{LOOK, SPY, SWAP};
use crate::cactus::{Cactus, CactusView, Event, Knowledge, Limit, Move, Phase, Rules, Slot, value};
use crate::cards::BotRng;
use crate::game::{Game, Seat, View};
use crate::net::block::ones;
use crate::net::{Encode, Encoding, MOVES};

/// Ten values, each known to the opponent or not; a card that nobody knows; and five origins by five ceilings of one
/// that only the opponent knows.
const KINDS: usize = 46;
const BLIND: usize = 20;

/// The rows of the head, in groups. A move has one for its verb, one for its card, and one for a detail.
mod row {
    use super::KINDS;

    pub(crate) const PLAIN: usize = 0;
    pub(crate) const DRAW: usize = 1;
    pub(crate) const END: usize = 2;
    pub(crate) const CALL: usize = 3;
    pub(crate) const DISCARD: usize = 4;
    pub(crate) const SWAP: usize = 5;
    pub(crate) const SURE_MATCH: usize = 6;
    pub(crate) const WRONG_MATCH: usize = 7;
    /// The move leaves a known field exactly on the limit.
    pub(crate) const LANDS: usize = 8;
    /// By the value on the pile.
    pub(crate) const GAMBLE: usize = 9;
    /// By the points shed, from -9 to 9; then, for an unknown card, by the value drawn.
    pub(crate) const SHED: usize = GAMBLE + 10;
    pub(crate) const MATCH: usize = SHED + 29;
    pub(crate) const REPLACE: usize = MATCH + KINDS;
    pub(crate) const LOOK: usize = REPLACE + KINDS;
    pub(crate) const SPY: usize = LOOK + KINDS;
    pub(crate) const GIVE: usize = SPY + KINDS;
    pub(crate) const TAKE: usize = GIVE + KINDS;
    pub(crate) const ALL: usize = TAKE + KINDS;
}

impl Encode for Cactus {
    const VERSION: u32 = 1;
    const INPUTS: usize = 845;
    const OUTPUTS: usize = MOVES + row::ALL;

    type Trail = Trail;

    #[inline]
    fn follow(trail: &mut Trail, event: Event) {
        trail.follow(event);
    }

    #[inline(always)]
    fn encode(view: CactusView<'_>, trail: &Trail, out: &mut Encoding<Cactus>) {
        let position = match view.phase() {
            Phase::Peek => return out.offer(Move::Peek(Slot::FIRST_TWO[0], Slot::FIRST_TWO[1]), [row::PLAIN; 3]),
            Phase::Draw => return out.offer(Move::Draw, [row::PLAIN; 3]),
            _ => Position::new(view, trail),
        };
        position.list(out);
        if out.candidates.len() > 1 {
            let estimates = position.estimates();
            position.encode_cards(out);
            position.encode_turn(estimates, out);
            position.encode_match(estimates, out);
        }
    }

    fn lead(&self, seat: Seat) -> f32 {
        let spread = 10.0 + self.rules().limit.map_or(0.0, |limit| 2.0 * f32::from(limit.get()).sqrt());
        (f32::from(self.totals()[!seat]) - f32::from(self.totals()[seat])) / spread
    }

    /// Mostly single rounds, which are short, and then mostly matches to the usual limit.
    fn self_play_rules(rng: &mut BotRng) -> Rules {
        let limit = match rng.below(25) {
            0..20 => None,
            20..24 => Some(Limit::USUAL),
            _ => Limit::try_from(1 + rng.below(110) as u16).ok(),
        };
        Rules { limit, free_discard: rng.below(8) == 0 }
    }

    fn advantage_scale(rules: Rules) -> f32 {
        if rules.limit.is_some() { 1.7 } else { 1.0 }
    }
}

/// The move that stands for `mv` among the candidates: the same, with the first card of each kind.
pub(super) fn candidate_for(view: CactusView<'_>, trail: &Trail, mv: Move) -> Move {
    let [own, theirs] = &Position::new(view, trail).fields;
    let first_like = |cards: &[Seen], slot: Slot, known_are_alike: bool| {
        let class = |card: &Seen| if known_are_alike && card.value.is_some() { 0 } else { card.kind() };
        let wanted = cards.iter().find(|card| card.slot == slot).map(class);
        cards.iter().find(|card| Some(class(card)) == wanted).map_or(slot, |card| card.slot)
    };
    match mv {
        Move::Match(slot) => Move::Match(first_like(own, slot, false)),
        Move::Replace(slot) => Move::Replace(first_like(own, slot, false)),
        Move::Spy(slot) => Move::Spy(first_like(theirs, slot, true)),
        Move::Look(slot) => Move::Look(first_like(own, slot, true)),
        Move::Swap { own: given, theirs: taken } => {
            Move::Swap { own: first_like(own, given, false), theirs: first_like(theirs, taken, false) }
        }
        _ => mv,
    }
}

/// A card in a field, as the mover sees it.
#[derive(Clone, Copy)]
struct Seen {
    slot: Slot,
    value: Option<u8>,
    kind: u8,
}

impl Seen {
    fn kind(self) -> usize {
        self.kind.into()
    }
}

struct Position<'a> {
    view: CactusView<'a>,
    trail: &'a Trail,
    /// The mover's field, and the opponent's.
    fields: [ArrayVec<Seen, 16>; 2],
    /// In a match, what each may yet take without passing the limit.
    room: Option<[i32; 2]>,
}

/// A tally has four bits for the count of each value.
const ONE_OF_EACH: u64 = 0x11_1111_1111;

/// Each value in a tally, with its count.
#[inline(always)]
fn counted(tally: u64) -> impl Iterator<Item = (usize, usize)> {
    ones((tally | tally >> 1 | tally >> 2) & ONE_OF_EACH).map(move |bit| (bit / 4, (tally >> bit & 15) as usize))
}

/// One card of each kind.
fn distinct(cards: &[Seen]) -> impl Iterator<Item = &Seen> {
    let mut met = 0u64;
    cards.iter().filter(move |card| {
        let new = met >> card.kind() & 1 == 0;
        met |= 1 << card.kind();
        new
    })
}

impl<'a> Position<'a> {
    #[inline(always)]
    fn new(view: CactusView<'a>, trail: &'a Trail) -> Position<'a> {
        let seats = [view.seat(), !view.seat()];
        let mut fields = [ArrayVec::new(), ArrayVec::new()];
        for (cards, owner) in fields.iter_mut().zip(seats) {
            let field = view.field(owner);
            for slot in field.filled().iter() {
                let note = trail.note(owner, slot);
                let shared = field.known_to_opponent().contains(slot);
                let ceiling = [0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4][usize::from(note.ceiling)];
                let unknown = BLIND as u8 + u8::from(shared) * (1 + 5 * note.origin as u8 + ceiling);
                let value = field.value(slot);
                let known = 2 * value.unwrap_or(0) + u8::from(shared);
                cards.push(Seen { slot, value, kind: select_unpredictable(value.is_some(), known, unknown) });
            }
        }
        let room = |limit: Limit| seats.map(|seat| i32::from(limit.get()) - i32::from(view.totals()[seat]));
        Position { view, trail, fields, room: view.rules().limit.map(room) }
    }

    /// [`row::LANDS`] if the mover would know its whole field and be exactly on the limit, without `gone` and with
    /// `added` points.
    #[inline(always)]
    fn landing(&self, gone: Option<&Seen>, added: u8) -> usize {
        let Some([room, _]) = self.room else { return row::PLAIN };
        let own = self.view.own();
        let unknown = own.unknown().len() - usize::from(gone.is_some_and(|card| card.value.is_none()));
        let total = own.known_total() + added - gone.and_then(|card| card.value).unwrap_or(0);
        if unknown == 0 && room == i32::from(total) { row::LANDS } else { row::PLAIN }
    }

    #[inline(always)]
    fn list(&self, out: &mut Encoding<Cactus>) {
        let staying = self.landing(None, 0);
        if let Some(drawn) = self.view.drawn() {
            return self.list_plays(value(drawn), staying, out);
        }
        if self.view.phase() == Phase::Finish {
            out.offer(Move::End, [row::END, row::PLAIN, row::PLAIN]);
            return out.offer(Move::Cactus, [row::CALL, row::PLAIN, staying]);
        }
        out.offer(Move::Draw, [row::DRAW, row::PLAIN, staying]);
        let Some(top) = self.view.pile().last().map(|&top| value(top)) else { return };
        for card in distinct(&self.fields[0]) {
            let (verb, detail) = match card.value {
                None => (row::GAMBLE + usize::from(top), row::PLAIN),
                Some(value) if value == top => (row::SURE_MATCH, self.landing(Some(card), 0)),
                // More points can be of use only to reach the limit.
                Some(_) if self.room.is_some() => (row::WRONG_MATCH, row::PLAIN),
                Some(_) => continue,
            };
            out.offer(Move::Match(card.slot), [verb, row::MATCH + card.kind(), detail]);
        }
    }

    #[inline(always)]
    fn list_plays(&self, drawn: u8, staying: usize, out: &mut Encoding<Cactus>) {
        let [own, theirs] = &self.fields;
        for card in distinct(own) {
            let shed = row::SHED + usize::from(card.value.map_or(19 + drawn, |value| 9 + value - drawn));
            out.offer(Move::Replace(card.slot), [shed, row::REPLACE + card.kind(), self.landing(Some(card), drawn)]);
        }
        if self.view.rules().free_discard || own.is_empty() {
            out.offer(Move::Discard, [row::DISCARD, row::PLAIN, staying]);
        }
        let mut peer = |cards: &[Seen], mv: fn(Slot) -> Move, rows: usize| {
            // Looking at any known card is the same as throwing the drawn one away.
            let known = cards.iter().find(|card| card.value.is_some()).map(|card| (card.slot, 0));
            let unknown = distinct(cards).filter(|card| card.value.is_none()).map(|card| (card.slot, card.kind()));
            for (slot, kind) in unknown.chain(known) {
                out.offer(mv(slot), [row::PLAIN, rows + kind, staying]);
            }
        };
        match drawn {
            SPY => peer(theirs, Move::Spy, row::SPY),
            LOOK => peer(own, Move::Look, row::LOOK),
            SWAP => {
                for (given, taken) in distinct(own).flat_map(|given| distinct(theirs).map(move |taken| (given, taken)))
                {
                    let lands = taken.value.is_some_and(|value| self.landing(Some(given), value) == row::LANDS);
                    let rows = [
                        if lands { row::LANDS } else { row::SWAP },
                        row::GIVE + given.kind(),
                        row::TAKE + taken.kind(),
                    ];
                    out.offer(Move::Swap { own: given.slot, theirs: taken.slot }, rows);
                }
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn encode_cards(&self, out: &mut Encoding<Cactus>) {
        let tally = |value: u8| 1_u64 << (4 * value);
        let mut placed = 0;
        for (cards, owner) in self.fields.iter().zip([self.view.seat(), !self.view.seat()]) {
            let field = self.view.field(owner);
            let counts: u64 = cards.iter().map(|card| u64::from(card.kind() < BLIND) * tally(card.kind / 2 % 16)).sum();
            placed += counts;
            let notes = || cards.iter().map(|card| (self.trail.note(owner, card.slot), card.kind() > BLIND));
            let history = |note: &Note| 4 * usize::from(note.ceiling) + usize::from(note.spared.min(3));
            out.flags(KINDS, cards.iter().map(|card| card.kind()));
            out.flags(10, counted(counts & !ONE_OF_EACH).map(|(value, _)| value));
            out.flags_where(44, notes().map(|(note, hints)| (history(note), hints)));
            out.flags(10, notes().flat_map(|(note, hints)| ones(u64::from(note.unmatched) * u64::from(hints))));
            out.flags(49, [7 * cards.len().min(6) + field.unknown().len().min(6)]);
            out.count(28, usize::from(field.known_total()));
            out.scale(9, f32::from(field.known_total()) / 4.0);
            out.flags(10, field.highest().map(|(_, value)| value.into()));
            out.flags(10, field.lowest().map(|(_, value)| value.into()));
        }
        // The values that are gone tell what can be drawn, matched and held.
        placed += self.view.pile().iter().map(|&card| tally(value(card))).sum::<u64>();
        placed += self.view.drawn().map_or(0, |card| tally(value(card)));
        out.flags(40, counted(placed).map(|(value, count)| 4 * value + count - 1));
    }

    /// A rough guess at a field's points, in which a card that the opponent has seen and kept counts half.
    #[inline(always)]
    fn estimate(&self, field: Knowledge, kept: usize) -> f32 {
        f32::from(field.known_total()) + (field.unknown().len() as f32 - 0.5 * kept as f32) * self.view.unseen_mean()
    }

    #[inline(always)]
    fn estimates(&self) -> [f32; 2] {
        let kept = self.fields[1].iter().filter(|card| card.kind() > BLIND).count();
        [self.estimate(self.view.own(), 0), self.estimate(self.view.theirs(), kept)]
    }

    #[inline(always)]
    fn encode_turn(&self, [own, theirs]: [f32; 2], out: &mut Encoding<Cactus>) {
        let view = self.view;
        let phase = usize::from(view.drawn().is_some()) + 2 * usize::from(view.phase() == Phase::Finish);
        let last = usize::from(view.caller().is_some());
        out.flags(12, [4 * phase + 2 * last + usize::from(view.rules().limit.is_some())]);
        out.flags(1, view.rules().free_discard.then_some(0));
        let held = |value: u8| usize::from(value) + 10 * usize::from(!view.own().holding(value).is_empty());
        out.flags(20, view.drawn().map(|card| held(value(card))));
        out.flags(20, view.pile().last().filter(|_| phase != 1).map(|&card| held(value(card))));
        out.count(16, view.turns() as usize);
        out.scale(5, view.stock() as f32 / 8.0);
        out.scale(5, view.unseen_mean() - 2.5);
        out.scale(11, own / 3.0);
        out.scale(11, theirs / 3.0);
        out.scale(17, (theirs - own) / 2.0 + 8.0);
    }

    #[inline(always)]
    fn encode_match(&self, estimates: [f32; 2], out: &mut Encoding<Cactus>) {
        let own = self.view.own();
        for side in 0..2 {
            let room = self.room.map(|room| room[side]);
            out.count(32, room.map(|room| room as usize));
            out.scale(15, room.map(|room| room as f32 / 6.0));
            out.scale(15, room.map(|room| (room as f32 - estimates[side]) / 3.0 + 5.0));
        }
        out.scale(17, self.room.map(|[own, theirs]| (own - theirs) as f32 / 5.0 + 8.0));
        out.scale(6, self.view.rules().limit.map(|limit| f32::from(limit.get()) / 25.0));
        // How far the known cards are from the limit, by how many are not known.
        let short = |[room, _]: [i32; 2]| (room - i32::from(own.known_total()) + 10).clamp(0, 35) as usize;
        out.flags(108, self.room.map(|room| 36 * own.unknown().len().min(2) + short(room)));
    }
}
