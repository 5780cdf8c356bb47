//! How much the cards of a game were worth to a player, whatever was made of them.
//!
//! When cards are first seen by anyone, their luck is the value of the game with them, less its mean value over other
//! cards that nobody had seen. That averages 0 for any players and any notion of value, so a result less its luck is an
//! unbiased score. The better the value, the more of the result's variance goes with the luck.

use std::sync::Arc;

use crate::ai::{BadBot, Critic, Searchable};
use crate::cards::{BotRng, Card, CardSet, Deck};
use crate::game::{Record, Seat};
use crate::net::Network;

/// Cards that show together are tried in at least so many ways. One alone is tried as every card that it could be.
const LEAST_WAYS: usize = 18;

pub struct Luck<G: Searchable> {
    critic: Critic<G>,
}

/// The luck of a deal or a move.
#[derive(serde::Serialize)]
pub struct Stroke {
    /// It counts from 1.
    pub round: usize,
    /// The move's number in the round, or 0 for the deal.
    pub ply: usize,
    /// What the cards that it showed added to seat 0's expected score.
    pub luck: f64,
    pub cards: Vec<Card>,
}

/// The cards that nobody has seen, in their places and in a random order.
pub(super) struct Unseen {
    sets: Vec<(CardSet, Vec<Card>)>,
}

impl Unseen {
    pub(crate) fn shuffled(sets: Vec<CardSet>, rng: &mut BotRng) -> Unseen {
        Unseen { sets: sets.into_iter().map(|set| (set, set.shuffled(rng).to_vec())).collect() }
    }

    /// By each card's index, the one that takes its place. Over the turns, every card of a set comes to every place.
    pub(crate) fn turned(&self, turn: usize) -> [Card; 40] {
        let mut stand_ins = Card::ALL;
        for (set, order) in self.sets.iter().filter(|(set, _)| !set.is_empty()) {
            let (early, late) = order.split_at(turn % order.len());
            for (card, &stand_in) in set.iter().zip(late.iter().chain(early)) {
                stand_ins[card.index()] = stand_in;
            }
        }
        stand_ins
    }
}

impl<G: Searchable> Luck<G> {
    pub fn new() -> Result<Luck<G>, BadBot> {
        Luck::by(G::shipped_critic()?.network)
    }

    /// With another critic than the shipped one.
    pub fn by(critic: Arc<Network>) -> Result<Luck<G>, BadBot> {
        Ok(Luck { critic: Critic::new(critic)? })
    }

    /// A seat's luck over a whole game, as a share of a win.
    pub fn of(&mut self, record: &Record<G>, seat: Seat) -> f64 {
        let luck: f64 = self.strokes(record).iter().map(|stroke| stroke.luck).sum();
        if seat == Seat::Zero { luck } else { -luck }
    }

    /// Each step that showed new cards. The same record always gives the same figures.
    #[inline(never)]
    pub(crate) fn strokes(&mut self, record: &Record<G>) -> Vec<Stroke> {
        let Some(opening) = record.rounds().first() else { return Vec::new() };
        let mut rng = BotRng::new(opening.deck.digest());
        let mut before = G::new(&record.game().rules(), opening.first);
        let mut hidden = Vec::new();
        let mut trail = G::Trail::default();
        let mut strokes = Vec::new();
        let mut ply = 0;
        record.replay(|after, mv, event| {
            ply = if mv.is_some() { ply + 1 } else { 0 };
            let earlier_trail = trail;
            G::follow(&mut trail, event);
            let sets = std::mem::replace(&mut hidden, after.unseen_by_all());
            let sets = if mv.is_some() { sets } else { vec![CardSet::ALL] };
            let shown = union(&sets) - union(&hidden);
            if !shown.is_empty() && before.settled().is_none() {
                let shuffles = if shown.len() == 1 { 1 } else { LEAST_WAYS.div_ceil(union(&sets).len()) };
                let mut others = 0.0;
                for _ in 0..shuffles {
                    let unseen = Unseen::shuffled(sets.clone(), &mut rng);
                    others += self.mean_value(&before, mv, shown, &unseen, earlier_trail, &mut rng) / shuffles as f32;
                }
                let luck = f64::from(self.critic.value(after.clone(), trail) - others) / 2.0;
                strokes.push(Stroke { round: after.rounds().into(), ply, luck, cards: shown.iter().collect() });
            }
            before.clone_from(after);
        });
        strokes
    }

    /// The mean value after a move, or a deal if there is none, had the unseen cards lain otherwise.
    fn mean_value(
        &mut self,
        before: &G,
        mv: Option<G::Move>,
        shown: CardSet,
        unseen: &Unseen,
        trail: G::Trail,
        rng: &mut BotRng,
    ) -> f32 {
        let turns: usize = unseen.sets.iter().map(|(set, _)| set.len()).sum();
        let only_number = shown.iter().next().filter(|_| shown.len() == 1 && !G::SUITS_MATTER);
        let mut by_number = [None; 11];
        let mut sum = 0.0;
        for turn in 0..turns {
            let stand_ins = unseen.turned(turn);
            let mut value = || {
                let mut game = before.clone();
                let step = match mv {
                    Some(mv) => {
                        game.relabel_unseen(|card| stand_ins[card.index()]);
                        game.play(mv, rng)
                    }
                    None => game.deal(&Deck::try_from(&stand_ins[..]).expect("these are the 40 cards")),
                };
                let mut trail = trail;
                G::follow(&mut trail, step.expect("no unseen card decides what is legal"));
                self.critic.value(game, trail)
            };
            sum += match only_number {
                Some(card) => *by_number[usize::from(stand_ins[card.index()].number())].get_or_insert_with(value),
                None => value(),
            };
        }
        sum / turns as f32
    }
}

fn union(sets: &[CardSet]) -> CardSet {
    sets.iter().fold(CardSet::EMPTY, |all, &set| all | set)
}
