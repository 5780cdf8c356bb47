use crate::cactus::{Cactus, CactusView, Event, Move, Slot, Slots};
use crate::cards::BotRng;
use crate::game::{Bot, BySeat, Forfeit, Seat};

/// Makes any bot forget cards as people do: a little with every turn, the opponent's sooner than its own, and more
/// easily when a swap moves them. Seeing a card again brings it back.
pub struct Forgetful<B> {
    bot: B,
    /// The chance that one of its own cards is still remembered a turn later.
    memory: f32,
    seat: Seat,
    forgotten: BySeat<Slots>,
    rng: BotRng,
}

impl<B> Forgetful<B> {
    pub fn new(bot: B, memory: f32) -> Forgetful<B> {
        Forgetful { bot, memory, seat: Seat::Zero, forgotten: BySeat::default(), rng: BotRng::new(0) }
    }

    fn may_forget(&mut self, owner: Seat, slot: Slot) {
        let memory = if owner == self.seat { self.memory } else { self.memory * self.memory };
        if self.rng.unit() >= memory {
            self.forgotten[owner].set(slot, true);
        }
    }

    fn refresh(&mut self, owner: Seat, slot: Slot) {
        self.forgotten[owner].set(slot, false);
    }
}

impl<B: Bot<Cactus>> Bot<Cactus> for Forgetful<B> {
    fn start(&mut self, seat: Seat, seed: u64) {
        (self.seat, self.rng) = (seat, BotRng::new(seed));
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
                let (given, taken) = (self.forgotten[seat].contains(own), self.forgotten[!seat].contains(theirs));
                self.forgotten[seat].set(own, taken);
                self.forgotten[!seat].set(theirs, given);
                self.may_forget(seat, own);
                self.may_forget(!seat, theirs);
            }
            Event::End { seat } | Event::Cactus { seat } if seat != self.seat => {
                for owner in Seat::ALL {
                    Slots::ALL.iter().for_each(|slot| self.may_forget(owner, slot));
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
