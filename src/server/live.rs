//! A game in play with its type erased, so that one lobby hosts any game.

use std::sync::{Arc, Mutex};

use engine::ai::{Decision, HasBots, Roster};
use engine::cards::{Card, CardSet, Deck};
use engine::game::live::consult;
use engine::game::{Chance, Forfeit, LiveGame, Record, Seat};
use engine::threads::lock;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::players::LEVELS;
use crate::protocol::Prospect;
use crate::scene::{Ending, Present, Scene, Sight, latest_steps};

/// A deal or a move, with all that is needed to repeat it.
pub enum Step {
    Deal(Deck),
    /// `stock` is the new stock if the move reshuffled the pile, and empty if not.
    Move {
        mv: String,
        stock: Vec<Card>,
    },
}

/// A game that changes in place, so that a step costs the same however long the game is.
pub trait Live: Send + Sync {
    fn turn(&self) -> Option<Seat>;
    fn ending(&self) -> Option<Ending>;
    fn record(&self) -> String;
    fn rules(&self) -> serde_json::Value;
    fn count_moves(&self) -> usize;
    fn count_rounds(&self) -> usize;

    /// The scene, once there has been a deal.
    fn scene(&self, sight: Sight) -> Option<Box<RawValue>>;

    /// The event of the latest step.
    fn event(&self, sight: Sight) -> Option<Box<RawValue>>;

    /// The events and scenes of the latest steps, as [`latest_steps`] gives them.
    fn latest(&self, count: usize, sights: &dyn Fn(usize, Option<Seat>) -> [Sight; 2]) -> Vec<[Box<RawValue>; 2]>;

    /// Whether no play can change who wins.
    fn is_settled(&self) -> bool;

    /// A move as records write it, if the text is a move of this game.
    fn notation(&self, mv: &str) -> Option<String>;

    /// Deals the next round, if one is due.
    fn deal(&self) -> Option<Step>;
    fn play(&self, mv: &str) -> Result<Step, String>;

    /// Ends the game as [`Record::give_up`] does.
    fn give_up(&self, seat: Seat, why: Forfeit);

    /// Takes a stored step again, and tells whether it fitted.
    fn repeat(&self, step: &Step) -> bool;

    /// Goes back to the turn that followed this many moves.
    fn rewind(&self, moves: usize);

    /// The work of finding a bot's move for the present turn. The game may go on while it is done.
    fn deliberation(&self, level: &str) -> Option<Deliberation>;

    /// The same for a hint.
    fn advice(&self) -> Option<Deliberation>;
}

pub type Deliberation = Box<dyn FnOnce() -> Result<Verdict, Forfeit> + Send>;

pub struct Verdict {
    pub mv: String,
    /// In a hint, the sensible moves.
    pub moves: Vec<Prospect>,
}

pub fn host<G: Present + HasBots>(live: LiveGame<G>, roster: Arc<Roster<G>>) -> Arc<dyn Live> {
    Arc::new(Hosted { events: Mutex::new(latest_round(&live.record)), live: Mutex::new(live), roster })
}

struct Hosted<G: Present + HasBots> {
    live: Mutex<LiveGame<G>>,
    /// The events of the present round. The levels' bots remember nothing from before a deal.
    events: Mutex<Vec<G::Event>>,
    roster: Arc<Roster<G>>,
}

impl<G: Present + HasBots> Live for Hosted<G> {
    fn turn(&self) -> Option<Seat> {
        lock(&self.live).turn()
    }

    fn ending(&self) -> Option<Ending> {
        Ending::of(&lock(&self.live).record)
    }

    fn record(&self) -> String {
        serde_json::to_string(&lock(&self.live).record).expect("a record is plain JSON")
    }

    fn rules(&self) -> serde_json::Value {
        serde_json::json!(lock(&self.live).record.game().rules())
    }

    fn count_moves(&self) -> usize {
        lock(&self.live).record.count_moves()
    }

    fn count_rounds(&self) -> usize {
        lock(&self.live).record.rounds().len()
    }

    fn scene(&self, sight: Sight) -> Option<Box<RawValue>> {
        let live = lock(&self.live);
        (!live.record.rounds().is_empty()).then(|| json(Scene::of(&live.record, sight)))
    }

    fn event(&self, sight: Sight) -> Option<Box<RawValue>> {
        lock(&self.events).last().map(|&event| json(sight.redact::<G>(event)))
    }

    fn latest(&self, count: usize, sights: &dyn Fn(usize, Option<Seat>) -> [Sight; 2]) -> Vec<[Box<RawValue>; 2]> {
        let steps = latest_steps(&lock(&self.live).record, count, sights);
        steps.into_iter().map(|step| [json(step.event), json(step.scene)]).collect()
    }

    fn is_settled(&self) -> bool {
        lock(&self.live).record.game().settled().is_some()
    }

    fn notation(&self, mv: &str) -> Option<String> {
        mv.parse::<G::Move>().ok().map(|mv| mv.to_string())
    }

    fn deal(&self) -> Option<Step> {
        let mut live = lock(&self.live);
        *lock(&self.events) = vec![live.deal()?];
        live.record.rounds().last().map(|round| Step::Deal(round.deck))
    }

    fn play(&self, mv: &str) -> Result<Step, String> {
        let mv = mv.parse::<G::Move>().map_err(|bad| bad.to_string())?;
        let mut live = lock(&self.live);
        let earlier = reshuffles(&live).len();
        lock(&self.events).push(live.play(mv).map_err(|why| why.to_string())?);
        Ok(Step::Move { mv: mv.to_string(), stock: reshuffles(&live).get(earlier).cloned().unwrap_or_default() })
    }

    fn give_up(&self, seat: Seat, why: Forfeit) {
        lock(&self.live).record.give_up(seat, why);
    }

    fn repeat(&self, step: &Step) -> bool {
        let record = &mut lock(&self.live).record;
        let events = &mut *lock(&self.events);
        match step {
            Step::Deal(deck) => {
                let Ok(event) = record.deal(deck) else { return false };
                *events = vec![event];
                true
            }
            Step::Move { mv, stock } => {
                let mut chance = StoredStock { stock, fits: stock.is_empty() };
                let Some(event) = mv.parse().ok().and_then(|mv| record.play(mv, &mut chance).ok()) else {
                    return false;
                };
                events.push(event);
                chance.fits
            }
        }
    }

    fn rewind(&self, moves: usize) {
        let mut live = lock(&self.live);
        live.record = live.record.first_moves(moves);
        *lock(&self.events) = latest_round(&live.record);
    }

    fn deliberation(&self, level: &str) -> Option<Deliberation> {
        let live = lock(&self.live);
        // The deck stands in for a seed, so that a bot forgets the same cards at every move of a round.
        let game = live.record.game().clone();
        let seat = live.turn()?;
        let seed = live.record.rounds().last()?.deck.digest();
        // A level also comes from the database, and any other text could name a program to run.
        let level = LEVELS.into_iter().find(|&known| known == level);
        let events = lock(&self.events).clone();
        let roster = self.roster.clone();
        Some(Box::new(move || {
            let entrant = level.and_then(|level| roster.resolve(level).ok());
            let mut bot = entrant.and_then(|entrant| entrant.bot().ok()).ok_or_else(|| Forfeit::new("crashed"))?;
            consult(&mut bot, &game, seat, &events, seed).map(|mv| Verdict { mv: mv.to_string(), moves: Vec::new() })
        }))
    }

    fn advice(&self) -> Option<Deliberation> {
        let live = lock(&self.live);
        let game = live.record.game().clone();
        let seat = live.turn()?;
        let events = lock(&self.events).iter().map(|&event| G::redact(event, Some(seat))).collect();
        Some(Box::new(move || {
            let moves = Decision::new(game, seat, events).hint().map_err(|_| Forfeit::new("crashed"))?;
            let moves: Vec<_> = moves.into_iter().map(|(mv, chance)| Prospect { mv: mv.to_string(), chance }).collect();
            Ok(Verdict { mv: moves[0].mv.clone(), moves })
        }))
    }
}

fn latest_round<G: Present>(record: &Record<G>) -> Vec<G::Event> {
    let mut events = Vec::new();
    record.replay(|_, mv, event| {
        if mv.is_none() {
            events.clear();
        }
        events.push(event);
    });
    events
}

fn json(value: impl Serialize) -> Box<RawValue> {
    to_raw_value(&value).expect("scenes and events are plain JSON")
}

/// The new stocks of the present round.
fn reshuffles<G: Present>(live: &LiveGame<G>) -> &[Vec<Card>] {
    live.record.rounds().last().map_or(&[], |round| &round.reshuffles)
}

/// The chance of one stored move.
struct StoredStock<'a> {
    stock: &'a [Card],
    /// Whether the move reshuffled just the cards that were stored with it.
    fits: bool,
}

impl Chance for StoredStock<'_> {
    fn deck(&mut self, _round: u16) -> Deck {
        unreachable!("a move deals no round")
    }

    fn reshuffle(&mut self, _round: u16, _nth: u8, pile: &mut [Card]) {
        let contents = |cards: &[Card]| (cards.len(), cards.iter().copied().collect::<CardSet>());
        self.fits = contents(self.stock) == contents(pile);
        if self.fits {
            pile.copy_from_slice(self.stock);
        }
    }
}
