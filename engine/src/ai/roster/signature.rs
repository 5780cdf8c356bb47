//! A bot's moves in fixed positions. They show a change in whatever it imports, loads or closes over.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{HasBots, Script};
use crate::cards::BotRng;
use crate::game::driver::{Driver, Seated};
use crate::game::live::consult;
use crate::game::{Bot, BySeat, Next, Record, Seat, Seeded, View, forced};

const POSITIONS: usize = 2000;
/// Few come from one game, so that even a slow bot meets every stage of a game.
const POSITIONS_A_GAME: usize = 4;
/// A slow bot stops after this long if it has answered `FEW` positions, and after `LONGEST` in any case.
const PATIENCE: Duration = Duration::from_secs(2);
const LONGEST: Duration = Duration::from_secs(10);
const FEW: usize = 32;
/// Each forfeit may cost a whole timeout.
const MAX_FORFEITS: usize = 3;
/// So many equal answers tell a bot from another that merely has the same files.
const TELLING: usize = 100;
/// The chance that the test takes a bot which is not repeatable for another.
const FALSE_ALARM: f64 = 1e-6;

/// An answer is written as the letter for its place among the legal moves.
const LETTERS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const FORFEIT: char = '!';

/// The answers of two fresh copies of a bot. It is empty if the bot could not be asked, and then fits any other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    moves: String,
    /// The second copy's answers, where they were not the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    again: Option<String>,
}

impl Signature {
    /// Asks two bots from `make`, one after the other.
    pub fn take<G: HasBots>(
        make: impl Fn() -> Option<Box<dyn Bot<G>>>,
        rules: G::Rules,
        stopped: impl Fn() -> bool,
    ) -> Signature {
        let answers = || {
            let mut bot = if stopped() { None } else { make() }?;
            answers(&mut *bot, (0..).flat_map(|game| positions(rules, game)), &stopped)
        };
        let Some(mut moves) = answers() else { return Signature::default() };
        let Some(mut again) = answers() else { return Signature::default() };
        moves.truncate(again.len());
        again.truncate(moves.len());
        Signature { again: (again != moves).then_some(again), moves }
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Both copies' answers in each position.
    fn answers(&self) -> impl Iterator<Item = [u8; 2]> {
        self.moves.bytes().zip(self.again.as_ref().unwrap_or(&self.moves).bytes()).map(<[u8; 2]>::from)
    }

    /// How the other is shown to be another bot's, if it is.
    ///
    /// Where the four answers are two of one move and two of another, one bot's copies pair off in any of three ways
    /// alike. Two bots pair off each with itself.
    pub fn difference(&self, other: &Signature) -> Option<String> {
        let mut apart = 0;
        let mut across = 0;
        for ([a, b], [c, d]) in self.answers().zip(other.answers()) {
            apart += usize::from(a == b && c == d && a != c);
            across += usize::from(a != b && ([a, b] == [c, d] || [a, b] == [d, c]));
        }
        let differs = if self.again.is_none() && other.again.is_none() {
            apart > 0
        } else {
            chance_of_a_third_way(apart, apart + across) < FALSE_ALARM
        };
        differs.then(|| format!("its move differs in {apart} of {} fixed positions", self.len().min(other.len())))
    }

    /// Whether it is enough to know the bot by, under any name.
    pub fn is_telling(&self) -> bool {
        self.again.is_none() && self.len() >= TELLING
    }
}

/// Chernoff's bound on the chance that at least `hits` of `trials` fall one way in three.
fn chance_of_a_third_way(hits: usize, trials: usize) -> f64 {
    if 3 * hits <= trials {
        return 1.0;
    }
    let factor = |count: usize, chance: f64| (chance * trials as f64 / count.max(1) as f64).ln() * count as f64;
    (factor(hits, 1.0 / 3.0) + factor(trials - hits, 2.0 / 3.0)).exp()
}

/// A choice of seat 0, with the events that led to it.
struct Position<G: HasBots> {
    game: G,
    events: Vec<G::Event>,
}

/// Some positions of the game with this number. They never change, since `novice` and `random` never do.
fn positions<G: HasBots>(rules: G::Rules, number: u64) -> Vec<Position<G>> {
    let mut rng = BotRng::new(number);
    let mut record = Record::<G>::new(&rules, Seat::ALL[rng.below(2)], BySeat::default());
    let seats = BySeat::from_fn(|_| {
        let bot = if rng.below(4) == 0 { Script::<G>::Random } else { Script::Novice(G::Novice::default()) };
        Some(Seated { bot, rng: BotRng::new(rng.next_u64()) })
    });
    Driver::start(&mut record, seats, Seeded::new(0, number)).advance();

    let mut events = Vec::new();
    let mut choices = Vec::new();
    record.replay(|game, _, event| {
        events.push(event);
        if game.next() == Next::Move(Seat::Zero) && forced::<G>(game.view(Seat::Zero)).is_none() {
            choices.push((game.clone(), events.len()));
        }
    });
    rng.shuffle(&mut choices);
    choices.truncate(POSITIONS_A_GAME);
    choices.into_iter().map(|(game, seen)| Position { game, events: events[..seen].to_vec() }).collect()
}

/// A letter for each position that the bot has time for, unless the run is stopped.
fn answers<G: HasBots>(
    bot: &mut dyn Bot<G>,
    positions: impl Iterator<Item = Position<G>>,
    stopped: impl Fn() -> bool,
) -> Option<String> {
    let started = Instant::now();
    let mut letters = String::new();
    let mut forfeits = 0;
    for Position { game, events } in positions.take(POSITIONS) {
        let answer = consult(bot, &game, Seat::Zero, &events, letters.len() as u64).ok();
        if stopped() {
            return None;
        }
        let place = game.view(Seat::Zero).legal().as_ref().iter().position(|&mv| Some(mv) == answer);
        letters.push(place.map_or(FORFEIT, |place| LETTERS[place % LETTERS.len()].into()));
        forfeits += usize::from(place.is_none());
        if forfeits == MAX_FORFEITS || started.elapsed() > if letters.len() < FEW { LONGEST } else { PATIENCE } {
            break;
        }
    }
    Some(letters)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A bot that answers by `habit`, but at random in a share of the positions.
    fn noisy(habit: fn(usize) -> usize, noise: f32, rng: &mut BotRng) -> Signature {
        let mut answers = || {
            let answer = |at| char::from(LETTERS[if rng.unit() < noise { rng.below(3) } else { habit(at) }]);
            (0..POSITIONS).map(answer).collect::<String>()
        };
        Signature { moves: answers(), again: Some(answers()) }
    }

    #[test]
    fn a_bot_that_is_not_repeatable_is_told_from_another_but_not_from_itself() {
        let rng = &mut BotRng::new(1);
        for noise in [0.01, 0.1, 0.5] {
            let one = noisy(|_| 0, noise, rng);
            assert!((0..20).all(|_| one.difference(&noisy(|_| 0, noise, rng)).is_none()), "{noise}");
            assert!(one.difference(&noisy(|at| usize::from(at % 3 == 0), noise, rng)).is_some(), "{noise}");
        }
    }

    #[test]
    fn repeatable_bots_are_compared_as_far_as_both_answered() {
        let [long, short, other] = ["0120", "01", "0121"].map(|moves| Signature { moves: moves.into(), again: None });
        assert_eq!((long.difference(&short), long.difference(&Signature::default())), (None, None));
        assert_eq!(long.difference(&other).unwrap(), "its move differs in 1 of 4 fixed positions");
    }
}
