//! A table's game: what its players are shown of it, and what bots make of it.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard};

use engine::ai::Roster;
use engine::game::live::consult;
use engine::game::{Forfeit, Seat};
use engine::games::AnyGame;
use engine::judge::{Decision, Rated};
use engine::support::threads::lock;
use engine::typed;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::lang::Lang;
use crate::players::LEVELS;
use crate::protocol::{Prospect, ShownStep};
use crate::scene::{Ending, Present, Scene, Sight, Step, chance_in_words, latest_steps};

/// The [`Roster`] of some game.
pub type AnyRoster = Arc<dyn Any + Send + Sync>;

/// The game changes in place, so that a step costs the same however long it is.
pub struct Live {
    game: Mutex<AnyGame>,
    roster: AnyRoster,
}

/// The work of finding a move for the present turn. The game may go on while it is done.
pub type Deliberation = Box<dyn FnOnce() -> Result<Suggestion, Forfeit> + Send>;

pub struct Suggestion {
    pub mv: String,
    /// In a hint, the sensible moves.
    pub moves: Vec<Prospect>,
}

impl Live {
    pub fn new(game: AnyGame, roster: AnyRoster) -> Arc<Live> {
        Arc::new(Live { game: Mutex::new(game), roster })
    }

    pub fn game(&self) -> MutexGuard<'_, AnyGame> {
        lock(&self.game)
    }

    pub fn ending(&self) -> Option<Ending> {
        typed!(&*self.game(), |live| Ending::of(&live.record))
    }

    pub fn record(&self) -> Box<RawValue> {
        typed!(&*self.game(), |live| json(&live.record))
    }

    /// The scene, once there has been a deal.
    pub fn scene(&self, sight: Sight) -> Option<Box<RawValue>> {
        typed!(&*self.game(), |live| (!live.record.rounds().is_empty()).then(|| json(Scene::of(&live.record, sight))))
    }

    /// The latest step. One sight sees its event, and the other its scene.
    pub fn step(&self, ply: u64, sights: [Sight; 2], with_words: bool) -> Option<ShownStep<Box<RawValue>>> {
        typed!(&*self.game(), |live| Some(shown(
            ply,
            &Step::seen(&live.record, *live.events().last()?, sights),
            with_words
        )))
    }

    /// The latest steps, as [`latest_steps`] gives them. The last has this ply.
    pub fn latest(
        &self,
        ply: u64,
        count: usize,
        sights: impl Fn(usize, Option<Seat>) -> [Sight; 2],
    ) -> Vec<ShownStep<Box<RawValue>>> {
        typed!(&*self.game(), |live| {
            let steps = latest_steps(&live.record, count, sights);
            (ply + 1 - steps.len() as u64..).zip(&steps).map(|(ply, step)| shown(ply, step, true)).collect()
        })
    }

    /// A level's move. Its bots remember nothing from before a deal.
    pub fn deliberation(&self, level: &str) -> Option<Deliberation> {
        // A level also comes from the database, and any other text could name a program to run.
        let level = LEVELS.into_iter().find(|&known| known == level);
        typed!(&*self.game(), |live| {
            let (game, seat, events) = (live.record.game().clone(), live.turn()?, live.events().to_vec());
            // The deck stands in for a seed, so that a bot forgets the same cards at every move of a round.
            let seed = live.record.rounds().last()?.deck.digest();
            let roster = self.roster.clone().downcast::<Roster<G>>().ok()?;
            Some(Box::new(move || {
                let entrant = level.and_then(|level| roster.resolve(level).ok());
                let mut bot = entrant.and_then(|entrant| entrant.bot().ok()).ok_or_else(|| Forfeit::new("crashed"))?;
                let mv = consult(&mut bot, &game, seat, &events, seed)?;
                Ok(Suggestion { mv: mv.to_string(), moves: Vec::new() })
            }))
        })
    }

    pub fn hint(&self) -> Option<Deliberation> {
        typed!(&*self.game(), |live| {
            let decision = Decision::of(live)?;
            Some(Box::new(move || {
                let moves = decision.hint().map_err(|_| Forfeit::new("crashed"))?;
                let prospect = |Rated::<G> { mv, chance, certain }| {
                    let says = Lang::ALL.map(|lang| chance_in_words(chance, certain, lang));
                    Prospect { mv: mv.to_string(), chance, certain, says }
                };
                let moves: Vec<_> = moves.into_iter().map(prospect).collect();
                Ok(Suggestion { mv: moves[0].mv.clone(), moves })
            }))
        })
    }
}

fn shown<G: Present>(ply: u64, step: &Step<G>, with_words: bool) -> ShownStep<Box<RawValue>> {
    ShownStep { ply, event: json(step.event), scene: json(&step.scene), says: with_words.then(|| step.says()) }
}

fn json(value: impl Serialize) -> Box<RawValue> {
    to_raw_value(&value).expect("scenes, events and records are plain JSON")
}
