//! Games with their type erased, so that one lobby hosts any of them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use crate::ai::{Analysis, HasBots, Roster};
use crate::game::{BadRecord, BySeat, Forfeit, Record, Seat, Table};
use crate::table::{Ending, LEVELS, Present, Sight, Step, review_rounds};

/// A kind of table that the server hosts.
pub trait Offer: Send + Sync {
    fn name(&self) -> &'static str;

    /// The rules in full, or why they are wrong.
    fn complete(&self, rules: &Value) -> Result<Value, String>;

    /// A game that waits for its first deal.
    fn start(&self, rules: &Value, players: BySeat<String>) -> Result<Arc<dyn Live>, String>;

    fn restore(&self, record: &str) -> Result<Arc<dyn Live>, BadRecord>;

    /// One round of a finished game, counted from 1, as JSON with all cards shown. This may take a while.
    fn review(&self, record: &str, round: usize) -> Result<Option<String>, BadRecord>;
}

/// A game at one moment. A step makes a new one, so an old one can be put back or handed to a thinking bot.
pub trait Live: Send + Sync {
    fn turn(&self) -> Option<Seat>;
    fn ending(&self) -> Option<Ending>;
    fn record(&self) -> String;
    fn moves(&self) -> usize;

    /// The scene, once there has been a deal.
    fn scene(&self, sight: Sight) -> Option<Box<RawValue>>;

    /// Whether an event led to this moment.
    fn has_event(&self) -> bool;
    fn event(&self, sight: Sight) -> Option<Box<RawValue>>;

    /// The next round, if one is due.
    fn dealt(&self) -> Option<Arc<dyn Live>>;
    fn played(&self, mv: &str) -> Result<Arc<dyn Live>, String>;
    fn forfeited(&self, seat: Seat, why: Forfeit) -> Arc<dyn Live>;

    /// A bot's move for the seat whose turn it is. This may take a while.
    fn think(&self, level: &str) -> Result<String, Forfeit>;
}

/// Tables of one game, with the bots of `roster`.
pub fn offer<G: Present + HasBots>(roster: Roster<G>) -> Arc<dyn Offer> {
    Arc::new(Hosting(Arc::new(roster)))
}

#[derive(Clone)]
struct Hosting<G: HasBots>(Arc<Roster<G>>);

impl<G: Present + HasBots> Hosting<G> {
    fn rules(rules: &Value) -> Result<G::Rules, String> {
        Ok(Option::deserialize(rules).map_err(|error| format!("bad rules: {error}"))?.unwrap_or_default())
    }

    fn moment(&self, table: Table<G>, event: Option<G::Event>) -> Arc<dyn Live> {
        Arc::new(Moment { table, event, hosting: self.clone() })
    }
}

impl<G: Present + HasBots> Offer for Hosting<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn complete(&self, rules: &Value) -> Result<Value, String> {
        Ok(serde_json::json!(Self::rules(rules)?))
    }

    fn start(&self, rules: &Value, players: BySeat<String>) -> Result<Arc<dyn Live>, String> {
        Ok(self.moment(Table::new(&Self::rules(rules)?, players, None), None))
    }

    fn restore(&self, record: &str) -> Result<Arc<dyn Live>, BadRecord> {
        Ok(self.moment(Table::resume(record.parse()?, None), None))
    }

    fn review(&self, record: &str, round: usize) -> Result<Option<String>, BadRecord> {
        let record: Record<G> = record.parse()?;
        let (players, rounds) = (&record.players, record.rounds().len());
        Ok((1..=rounds).contains(&round).then(|| {
            let steps = review_rounds(&record, Sight::All, round..=round);
            let review = Review {
                game: G::NAME,
                players,
                rounds,
                round,
                steps,
                analysis: Analysis::of(&record, Some(round)).ok(),
            };
            serde_json::to_string(&review).expect("scenes and events are plain JSON")
        }))
    }
}

#[derive(Serialize)]
#[serde(bound = "")]
struct Review<'a, G: Present + HasBots> {
    game: &'static str,
    players: &'a BySeat<String>,
    rounds: usize,
    round: usize,
    steps: Vec<Step<G>>,
    analysis: Option<Analysis<G>>,
}

struct Moment<G: Present + HasBots> {
    table: Table<G>,
    event: Option<G::Event>,
    hosting: Hosting<G>,
}

fn json(value: impl Serialize) -> Box<RawValue> {
    to_raw_value(&value).expect("scenes and events are plain JSON")
}

impl<G: Present + HasBots> Live for Moment<G> {
    fn turn(&self) -> Option<Seat> {
        self.table.turn()
    }

    fn ending(&self) -> Option<Ending> {
        Ending::of(&self.table.record)
    }

    fn moves(&self) -> usize {
        self.table.record.rounds().iter().map(|round| round.moves.len()).sum()
    }

    fn record(&self) -> String {
        serde_json::to_string(&self.table.record).expect("a record is plain JSON")
    }

    fn scene(&self, sight: Sight) -> Option<Box<RawValue>> {
        (!self.table.record.rounds().is_empty()).then(|| json(self.table.scene(sight)))
    }

    fn has_event(&self) -> bool {
        self.event.is_some()
    }

    fn event(&self, sight: Sight) -> Option<Box<RawValue>> {
        self.event.map(|event| json(sight.redact::<G>(event)))
    }

    fn dealt(&self) -> Option<Arc<dyn Live>> {
        if self.table.turn().is_some() {
            return None;
        }
        let mut table = self.table.clone();
        table.deal().map(|event| self.hosting.moment(table, Some(event)))
    }

    fn played(&self, mv: &str) -> Result<Arc<dyn Live>, String> {
        let mut table = self.table.clone();
        let event = table.play(mv.parse::<G::Move>().map_err(|bad| bad.to_string())?).map_err(|why| why.to_string())?;
        Ok(self.hosting.moment(table, Some(event)))
    }

    fn forfeited(&self, seat: Seat, why: Forfeit) -> Arc<dyn Live> {
        let mut table = self.table.clone();
        table.record.forfeit(seat, why);
        self.hosting.moment(table, None)
    }

    fn think(&self, level: &str) -> Result<String, Forfeit> {
        // A level also comes from the database, and any other text could name a program to run.
        let entrant = LEVELS.contains(&level).then(|| self.hosting.0.resolve(level).ok()).flatten();
        let mut bot = entrant.and_then(|entrant| entrant.bot().ok()).ok_or_else(|| Forfeit::new("crashed"))?;
        self.table.consult(&mut bot).map(|mv| mv.to_string())
    }
}
