//! Which cards the opponent has seen, judged by how likely the network would have been to play as the opponent did.

use foldhash::HashMap;

use super::encoding::candidate_for;
use super::imagined::{self, WHIM};
use super::trail::Trail;
use crate::ai::{Belief, shares};
use crate::cactus::rules::description::latest_round;
use crate::cactus::worlds::witness::Witness;
use crate::cactus::{Cactus, CactusView, Event, Move, value};
use crate::cards::{BotRng, Card, CardSet};
use crate::game::{Game, Next, Seat, View};
use crate::net::Evaluator;

/// Only the opponent's latest choices are judged, which bounds the time in a long round.
const CHOICES: usize = 24;
/// How many choices are judged for each world that is wanted, over all the guesses.
const EFFORT: usize = 96;

pub(crate) fn belief(
    view: CactusView<'_>,
    events: &[Event],
    evaluator: &mut Evaluator<Cactus>,
    count: usize,
    rng: &mut BotRng,
) -> Belief<Cactus> {
    let Some(mut judge) = Judge::of_round(view, events) else {
        return imagined::belief(view, evaluator, count, rng);
    };
    let guesses = if judge.choices.is_empty() { count } else { count * (EFFORT / judge.choices.len()).min(16) };
    let seeds: Vec<u64> = (0..guesses).map(|_| rng.next_u64()).collect();
    let likelihoods: Vec<f64> = seeds.iter().map(|&seed| judge.likelihood(&judge.guess(seed), evaluator)).collect();
    let weights = shares(&likelihoods);
    let world = |&seed: &u64, rng: &mut BotRng| {
        let mut world = judge.game.clone();
        let guess = judge.guess(seed);
        world.relabel(|card| guess[card.index()]);
        world.shuffle_stock(rng);
        world
    };
    let belief = Belief::resampled(seeds.into_iter().zip(weights.iter().copied()), count, rng, world);
    if judge.choices.is_empty() { belief } else { belief.of_sampled_guesses(&weights) }
}

/// For each card of the judge's game, by its index, the card that is guessed to lie in its place.
type Guess = [Card; 40];

struct Judge {
    /// Some game that fits the view, and tells nothing more.
    game: Cactus,
    /// The cards that the viewer cannot place, batch by batch.
    hidden: Vec<CardSet>,
    choices: Vec<Choice>,
}

/// A move of the opponent's, and the judge's game as it stood before.
struct Choice {
    mv: Move,
    seat: Seat,
    game: Cactus,
    trail: Trail,
    /// The hidden cards that the opponent knew then.
    secrets: Vec<Card>,
    /// The chance of the move, by the values of those cards.
    chances: HashMap<u128, f32>,
}

impl Judge {
    fn new(game: Cactus, viewer: Seat) -> Judge {
        let hidden = (0..=game.reshuffles()).map(|nth| game.view(viewer).hidden(nth)).collect();
        Judge { game, hidden, choices: Vec::new() }
    }

    /// Judges the moves of the round, if the events hold all of them.
    fn of_round(view: CactusView<'_>, events: &[Event]) -> Option<Judge> {
        let first = events
            .iter()
            .rev()
            .find_map(|event| if let Event::Deal { first } = event { Some(*first) } else { None })?;
        let mut game = Cactus::with_totals(&view.rules(), first, view.totals());
        let witness = Witness::of(game.clone(), view.seat(), &latest_round(events)).ok()?;
        let mut judge = Judge::new(witness.game, view.seat());
        let mut before = game.clone();
        let mut trail = Trail::default();
        witness.round.replay(&mut game, |game, mv, event| {
            if let Some(mv) = mv.filter(|_| before.next() == Next::Move(!view.seat())) {
                judge.add(mv, !view.seat(), &before, trail);
            }
            trail.follow(event);
            before = game.clone();
        });
        judge.choices.drain(..judge.choices.len().saturating_sub(CHOICES));
        Some(judge)
    }

    fn add(&mut self, mv: Move, seat: Seat, game: &Cactus, trail: Trail) {
        let view = game.view(seat);
        let field = |owner| view.field(owner).known().iter().filter_map(move |slot| view.card(owner, slot));
        // A card that has been through the pile since is hidden now, but its place then is no secret.
        let is_secret = |&card: &Card| self.hidden[game.batch(card)].contains(card);
        let secrets: Vec<Card> = Seat::ALL.into_iter().flat_map(field).chain(view.drawn()).filter(is_secret).collect();
        if !secrets.is_empty() && view.legal().as_ref().len() > 1 {
            self.choices.push(Choice { mv, seat, game: game.clone(), trail, secrets, chances: HashMap::default() });
        }
    }

    fn guess(&self, seed: u64) -> Guess {
        let mut guess = Card::ALL;
        let mut rng = BotRng::new(seed);
        for hidden in &self.hidden {
            for (old, new) in hidden.iter().zip(hidden.shuffled(&mut rng)) {
                guess[old.index()] = new;
            }
        }
        guess
    }

    fn likelihood(&mut self, guess: &Guess, evaluator: &mut Evaluator<Cactus>) -> f64 {
        self.choices.iter_mut().map(|choice| f64::from(choice.chance(guess, evaluator))).product()
    }
}

impl Choice {
    fn chance(&mut self, guess: &Guess, evaluator: &mut Evaluator<Cactus>) -> f32 {
        let values = self.secrets.iter().fold(0, |values, card| 10 * values + u128::from(value(guess[card.index()])));
        *self.chances.entry(values).or_insert_with(|| {
            let mut game = self.game.clone();
            game.relabel(|card| if self.secrets.contains(&card) { guess[card.index()] } else { card });
            let view = game.view(self.seat);
            evaluator.assess(view, &self.trail);
            evaluator.softmax(1.0);
            WHIM + evaluator.score_of(candidate_for(view, &self.trail, self.mv))
        })
    }
}
