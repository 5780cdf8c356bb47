//! A memory that fades, for any Cactus bot.

use crate::cactus::{Cactus, CactusView, Event, Move, Slot, Slots};
use crate::cards::BotRng;
use crate::game::{Bot, BySeat, Forfeit, Seat};

/// The chance that one of a bot's own cards is still remembered a turn later.
#[derive(Clone, Copy)]
pub(crate) struct Memory(f32);

impl Memory {
    /// It is `None` for a bot that never forgets.
    pub(crate) fn fading(chance: f32) -> Option<Memory> {
        (chance < 1.0).then_some(Memory(chance))
    }

    /// Whether one of its own cards, or of the opponent's, is forgotten now, given a random fraction.
    #[inline(always)]
    pub(crate) fn slips(self, own: bool, unit: f32) -> bool {
        unit >= if own { self.0 } else { self.0 * self.0 }
    }
}

/// Makes any bot forget cards as people do: a little with every turn, the opponent's sooner than its own, and more
/// easily when a swap moves them. Seeing a card again brings it back.
pub(crate) struct Forgetful<B> {
    bot: B,
    memory: Memory,
    seat: Seat,
    forgotten: BySeat<Slots>,
    rng: BotRng,
}

impl<B> Forgetful<B> {
    pub(crate) fn new(bot: B, memory: Memory) -> Forgetful<B> {
        Forgetful { bot, memory, seat: Seat::Zero, forgotten: BySeat::default(), rng: BotRng::new(0) }
    }

    fn may_forget(&mut self, owner: Seat, slot: Slot) {
        if self.memory.slips(owner == self.seat, self.rng.unit()) {
            self.forgotten[owner].set(slot, true);
        }
    }

    fn refresh(&mut self, owner: Seat, slot: Slot) {
        self.forgotten[owner].set(slot, false);
    }
}

impl<B: Bot<Cactus>> Bot<Cactus> for Forgetful<B> {
    fn start(&mut self, seat: Seat, seed: u64) {
        self.seat = seat;
        self.rng = BotRng::new(seed);
        self.bot.start(seat, self.rng.next_u64());
    }

    fn observe(&mut self, event: Event) {
        match event {
            Event::Deal { .. } => self.forgotten = BySeat::default(),
            Event::Mismatch { seat, slot, .. }
            | Event::Replace { seat, slot, .. }
            | Event::Look { seat, slot, seen: Some(_), .. } => self.refresh(seat, slot),
            Event::Spy { seat, slot, seen: Some(_), .. } => self.refresh(!seat, slot),
            Event::Swap { seat, own, theirs, .. } => {
                let given = self.forgotten[seat].contains(own);
                let taken = self.forgotten[!seat].contains(theirs);
                self.forgotten[seat].set(own, taken);
                self.forgotten[!seat].set(theirs, given);
                self.may_forget(seat, own);
                self.may_forget(!seat, theirs);
            }
            Event::End { seat } | Event::Cactus { seat } if seat != self.seat => {
                for owner in Seat::ALL {
                    for slot in Slots::ALL.iter() {
                        self.may_forget(owner, slot);
                    }
                }
            }
            _ => {}
        }
        self.bot.observe(event);
    }

    fn choose(&mut self, view: CactusView<'_>, rng: &mut BotRng) -> Result<Move, Forfeit> {
        self.bot.choose(view.forgetting(&self.forgotten), rng)
    }
}
