//! Worlds for a position whose moves are not known. An opponent who has had some turns has kept its good cards, so its
//! field is taken from an imagined round of as many turns, which the network plays against itself.

use super::trail::Trail;
use crate::ai::{Belief, shares};
use crate::cactus::{Cactus, CactusView, Move, Phase, Slot};
use crate::cards::{BotRng, Card, CardSet};
use crate::game::{Chance, Game, Next, Seat, View};
use crate::net::Evaluator;

/// The opponent is not this network, so now and then anything goes.
pub(super) const WHIM: f32 = 0.01;
/// Later turns are not imagined, since they hardly improve a field.
const TURNS: u32 = 16;
/// How many turns are imagined for each world that is wanted, over all the rounds.
const EFFORT: usize = 40;
/// How much a round counts for each card by which the opponent's field differs from the real one.
const MISFIT: f64 = 0.1;

pub(super) fn belief(
    view: CactusView<'_>,
    evaluator: &mut Evaluator<Cactus>,
    count: usize,
    rng: &mut BotRng,
) -> Belief<Cactus> {
    let turns = view.turns().min(TURNS);
    let rounds = count * (EFFORT / turns.max(1) as usize).min(8);
    // A world takes far more memory than its seed, so those that are picked are made a second time.
    let seeds: Vec<u64> = (0..rounds).map(|_| rng.next_u64()).collect();
    let mut guess = |seed: u64| {
        let rng = &mut BotRng::new(seed);
        Imagined::play(view, turns, evaluator, rng).into_world(view, evaluator, rng)
    };
    let likelihoods: Vec<f64> = seeds.iter().map(|&seed| guess(seed).1).collect();
    let weights = shares(&likelihoods);
    let guesses = seeds.into_iter().zip(weights.iter().copied());
    Belief::resampled(guesses, count, rng, |&seed, _| guess(seed).0).of_sampled_guesses(&weights)
}

/// A round that has come to the viewer's turn.
struct Imagined {
    game: Cactus,
    trail: Trail,
    /// The chance that the opponent would not have called before its latest turn.
    likelihood: f64,
}

impl Imagined {
    fn play(view: CactusView<'_>, turns: u32, evaluator: &mut Evaluator<Cactus>, rng: &mut BotRng) -> Imagined {
        let first = view.seat().other_if(turns % 2 == 1);
        let mut game = Cactus::with_totals(&view.rules(), first, view.totals());
        game.deal(&rng.deck(0)).expect("a deal is due");
        let mut trail = Trail::default();
        let mut likelihood = 1.0;
        while let Next::Move(mover) = game.next() {
            let now = game.view(mover);
            let mv = match now.phase() {
                Phase::Start if now.turns() == turns => break,
                Phase::Finish => {
                    if mover != view.seat() && now.turns() + 1 < turns {
                        likelihood *= chance(Move::End, now, &trail, evaluator);
                    }
                    Move::End
                }
                _ => {
                    evaluator.assess(now, &trail);
                    evaluator.greedy().expect("the mover has a move")
                }
            };
            trail.follow(game.play(mv, rng).expect("the move is legal"));
        }
        Imagined { game, trail, likelihood }
    }

    /// A world of the view in which the opponent's hidden cards are like those of this round, and its weight.
    fn into_world(self, view: CactusView<'_>, evaluator: &mut Evaluator<Cactus>, rng: &mut BotRng) -> (Cactus, f64) {
        let opponent = !view.seat();
        let imagined = self.game.view(view.seat());
        let misfits = view.theirs().filled().len().abs_diff(imagined.theirs().filled().len())
            + view.theirs().unknown().len().abs_diff(imagined.theirs().unknown().len());
        let mut weight = self.likelihood * libm::pow(MISFIT, misfits as f64);

        let mut world = view.sample(rng);
        let mut unplaced = view.hidden(0);
        let mut unplaced_there = imagined.hidden(0);
        for (slot, there) in view.theirs().unknown().iter().zip(imagined.theirs().unknown().iter()) {
            let model = card_in(&self.game, opponent, there);
            let alike = CardSet::of_number(model.number());
            // The more cards of a number are hidden, the likelier it is that the opponent has come by one.
            weight *= (f64::from(WHIM) + (unplaced & alike).len() as f64) / (unplaced_there & alike).len() as f64;
            let standing_in = card_in(&world, opponent, slot);
            let card = (unplaced & alike).iter().next().unwrap_or(standing_in);
            world.relabel(|old| old.exchanging(card, standing_in));
            unplaced = unplaced.without(card);
            unplaced_there = unplaced_there.without(model);
            if imagined.theirs().known_to_opponent().contains(there) {
                world.show_to_owner(opponent, slot);
            }
        }

        // The opponent's latest choice is judged in the world itself, where the cards that the viewer knows count too.
        if let Some((before, mv)) = world.latest_finish() {
            weight *= chance(mv, before.view(opponent), &self.trail, evaluator);
        }
        (world, weight)
    }
}

fn card_in(game: &Cactus, owner: Seat, slot: Slot) -> Card {
    game.card(owner, slot).expect("the slot is filled")
}

/// The chance that the mover ends its turn in this way.
fn chance(mv: Move, view: CactusView<'_>, trail: &Trail, evaluator: &mut Evaluator<Cactus>) -> f64 {
    evaluator.assess(view, trail);
    evaluator.softmax(1.0);
    f64::from(WHIM + evaluator.score_of(mv))
}
