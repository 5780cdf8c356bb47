//! A round that shows a seat what it saw. The rules play it on a sorted deck, and whenever a move shows a card, that
//! card changes places with the one that lay there.

use arrayvec::ArrayVec;

use crate::cactus::Shown;
use crate::cactus::{Cactus, Move};
use crate::cards::{Card, CardSet, Deck};
use crate::game::{Chance, Game, Illegal, Next, Round, Seat};
use crate::support::text::counted;

pub(in crate::cactus) struct Witness {
    pub game: Cactus,
    pub round: Round<Cactus>,
    viewer: Seat,
    /// The cards that the viewer can place.
    seen: CardSet,
}

impl Witness {
    /// Deals a round in a game that waits for one, and plays these moves.
    pub(crate) fn of(mut game: Cactus, viewer: Seat, moves: &[Shown]) -> Result<Witness, String> {
        game.deal(&Deck::SORTED).map_err(|why| why.to_string())?;
        let round = Round::new(game.first(), Deck::SORTED, Vec::with_capacity(moves.len()));
        let mut witness = Witness { game, round, viewer, seen: CardSet::EMPTY };
        for (number, shown) in (1..).zip(moves) {
            witness
                .play(shown)
                .map_err(|why| format!("event {number}, \"{}\" by seat {}: {why}", shown.mv, shown.seat))?;
        }
        Ok(witness)
    }

    fn play(&mut self, shown: &Shown) -> Result<(), String> {
        match self.game.next() {
            Next::Move(mover) if mover == shown.seat => {}
            Next::Move(mover) => return Err(format!("it is the turn of seat {mover}")),
            Next::Deal | Next::Over(_) => return Err("the round is over".into()),
        }
        // A drawn card has no place until it is drawn. Any other may decide what its move does.
        if shown.mv != Move::Draw {
            self.reveal_all(shown)?;
        }
        let mut chance = Unshuffled { reshuffles: &mut self.round.reshuffles, seen: &mut self.seen };
        self.game.play(shown.mv, &mut chance).map_err(|why| why.to_string())?;
        self.round.moves.push(shown.mv);
        if shown.mv == Move::Draw {
            self.reveal_all(shown)?;
        }
        Ok(())
    }

    fn reveal_all(&mut self, shown: &Shown) -> Result<(), String> {
        let count = self.showing(shown)?.len();
        if count != shown.cards.len() {
            return Err(format!("it shows this seat {}, not {}", counted(count as u64, "card"), shown.cards.len()));
        }
        for at in 0..count {
            self.reveal(self.showing(shown)?[at], shown.cards[at])?;
        }
        Ok(())
    }

    /// The cards that now lie where a move lets the viewer look.
    fn showing(&self, &Shown { seat, mv, .. }: &Shown) -> Result<ArrayVec<Card, 2>, String> {
        let in_slot = |owner, slot| self.game.field(owner).card(slot);
        let drawn = self.game.drawn_by(seat);
        let drawn = drawn.ok_or(Illegal::OutOfOrder);
        let (public, private) = match mv {
            Move::Peek(a, b) => (None, [Some(in_slot(seat, a)), Some(in_slot(seat, b))]),
            Move::Draw => (None, [Some(drawn), None]),
            Move::Match(slot) | Move::Replace(slot) => (Some(in_slot(seat, slot)), [None; 2]),
            Move::Spy(slot) => (Some(drawn), [Some(in_slot(!seat, slot)), None]),
            Move::Look(slot) => (Some(drawn), [Some(in_slot(seat, slot)), None]),
            Move::Swap { .. } | Move::Discard => (Some(drawn), [None; 2]),
            Move::End | Move::Cactus => (None, [None; 2]),
        };
        let cards = public.into_iter().chain(private.into_iter().flatten().filter(|_| seat == self.viewer));
        cards.collect::<Result<_, _>>().map_err(|why| why.to_string())
    }

    /// Makes `card` the one that lies where `standing_in` does.
    fn reveal(&mut self, standing_in: Card, card: Card) -> Result<(), String> {
        if standing_in != card {
            let batch = self.game.batch(standing_in);
            if self.seen.contains(standing_in) {
                return Err(format!("it shows {card}, but the card in that place is {standing_in}"));
            }
            if self.seen.contains(card) {
                return Err(format!("{card} appears twice: here and {}", self.whereabouts(card)));
            }
            if self.game.batch(card) != batch {
                return Err(format!("{card} cannot lie there, given which cards were shuffled into a new stock"));
            }
            let exchanged = |old: Card| old.exchanging(card, standing_in);
            self.game.relabel(exchanged);
            for old in self.round.shuffle_mut(batch) {
                *old = exchanged(*old);
            }
        }
        self.seen = self.seen.with(card);
        Ok(())
    }

    fn whereabouts(&self, card: Card) -> String {
        let in_field = |owner| {
            let slot =
                self.game.field(owner).filled().iter().find(|&slot| self.game.card(owner, slot) == Some(card))?;
            Some(format!("in slot {slot} of seat {owner}"))
        };
        let elsewhere = if self.game.pile().contains(&card) { "in the pile" } else { "as the drawn card" };
        Seat::ALL.into_iter().find_map(in_field).unwrap_or_else(|| elsewhere.into())
    }
}

/// Leaves the pile in its order, but takes its cards out of sight.
struct Unshuffled<'a> {
    reshuffles: &'a mut Vec<Vec<Card>>,
    seen: &'a mut CardSet,
}

impl Chance for Unshuffled<'_> {
    fn deck(&mut self, _round: u16) -> Deck {
        Deck::SORTED
    }

    fn reshuffle(&mut self, _round: u16, _nth: u8, pile: &mut [Card]) {
        *self.seen = *self.seen - pile.iter().copied().collect();
        self.reshuffles.push(pile.to_vec());
    }
}
