//! Putting the shards of a run back together.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde_json::{Value, json};

use super::stats::Pairs;
use super::tally::Tally;
use super::{MAX_GAMES, Shard, Summary};

/// The most missing shards that a message lists.
const LISTED: usize = 20;

/// Why some summaries are not the shards of one run. The message names those at fault.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadShards(String);

impl Summary {
    /// Joins all the shards of a run, in any order, into exactly the summary of the unsharded run. Each comes with a
    /// name for messages, such as its file's.
    ///
    /// ```
    /// use mazzo::{ai::Roster, briscola::Briscola, sim::{Sim, Summary}};
    ///
    /// let bots = Roster::<Briscola>::default();
    /// let sim = Sim::new([bots.resolve("novice")?, bots.resolve("random")?], 1001, 7);
    /// let shards = [("north", sim.clone().shard(2, 2).run()?), ("south", sim.clone().shard(1, 2).run()?)];
    /// assert_eq!(Summary::merge(shards)?, sim.run()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a shard is missing, repeated, from another run, interrupted, or at odds with itself.
    pub fn merge<N: Display>(shards: impl IntoIterator<Item = (N, Summary)>) -> Result<Summary, BadShards> {
        let mut shards = shards.into_iter().map(|(name, summary)| Part::new(name.to_string(), summary));
        let mut first = shards.next().ok_or_else(|| BadShards("there are no shards to merge".into()))??;
        let mut names = BTreeMap::from([(first.shard.index, first.name.clone())]);
        for part in shards {
            let part = part?;
            part.same_run_as(&first)?;
            if let Some(twin) = names.insert(part.shard.index, part.name.clone()) {
                return Err(BadShards(format!("{} is repeated: in {twin} and in {}", part.shard, part.name)));
            }
            first.tally += &part.tally;
        }
        first.none_missing(&names)?;
        Ok(Summary { shard: None, ..first.summary }.with_tally(first.tally))
    }
}

/// A shard that is sound in itself.
struct Part {
    name: String,
    shard: Shard,
    summary: Summary,
    tally: Tally,
}

impl Part {
    fn new(name: String, mut summary: Summary) -> Result<Part, BadShards> {
        let refuse = |why: &str| BadShards(format!("{name} {why}"));
        if summary.format != Summary::FORMAT {
            return Err(refuse(&format!("has format {}, and this version reads {}", summary.format, Summary::FORMAT)));
        }
        let shard = summary.shard.ok_or_else(|| refuse("is a whole run, not a shard"))?;
        if summary.interrupted {
            return Err(refuse(&format!("was interrupted: run {shard} again")));
        }
        let tally = audit(&summary, shard).map_err(|fault| refuse(&format!("is damaged: {fault}")))?;
        // Tools that rewrite JSON reorder keys, and turn 3.0 into 3.
        for params in &mut summary.params {
            params.sort_keys();
            params.values_mut().filter(|value| value.is_number()).for_each(|value| *value = value.as_f64().into());
        }
        Ok(Part { name, shard, summary, tally })
    }

    /// All that the shards of one run have in common.
    fn run(&self) -> Value {
        let Summary { version, game, rules, seed, bots, params, weights, .. } = &self.summary;
        json!({
            "version": version, "game": game, "rules": rules, "seed": seed, "bots": bots, "params": params,
            "weights": weights, "shard": {"count": self.shard.count, "total_games": self.shard.total_games},
        })
    }

    fn same_run_as(&self, other: &Part) -> Result<(), BadShards> {
        difference("", &self.run(), &other.run(), Value::eq).map_or(Ok(()), |(key, ours, theirs)| {
            let (name, other) = (&self.name, &other.name);
            Err(BadShards(format!("{name} and {other} are from different runs: {key} is {ours} and {theirs}")))
        })
    }

    fn none_missing(&self, found: &BTreeMap<u64, String>) -> Result<(), BadShards> {
        let count = self.shard.count;
        let missing: Vec<u64> = (1..=count).filter(|index| !found.contains_key(index)).collect();
        let list = missing.iter().take(LISTED).map(|index| format!("{index}/{count}")).collect::<Vec<_>>().join(", ");
        let what = match missing.len() {
            0 => return Ok(()),
            1 => format!("shard {list} is"),
            2..=LISTED => format!("shards {list} are"),
            all => format!("shards {list} and {} more are", all - LISTED),
        };
        Err(BadShards(format!("{what} missing from the run of {}", self.name)))
    }
}

/// The counts of a shard, if they could have been played and all its other figures follow from them.
fn audit(summary: &Summary, shard: Shard) -> Result<Tally, String> {
    let share = shard.games().map_err(|error| error.to_string())?;
    let games = share.end - share.start;
    if summary.games != games {
        return Err(format!("games is {}, and the share of {shard} is {games}", summary.games));
    }

    let sum = |counts: &[u64]| counts.iter().fold(0u64, |sum, &count| sum.saturating_add(count));
    let Summary { wins, draws, first_seat_wins, .. } = *summary;
    // The pairs hold every half point but those of an odd last game, and an uneven pair holds a draw.
    let add_up = |pairs: [u64; 5], wins: u64| {
        sum(&pairs) == games / 2 && sum(&[wins, draws]) <= games && pairs[1] + pairs[3] <= draws && {
            let halves: u64 = pairs.iter().zip(0..).map(|(count, halves)| count * halves).sum();
            (halves..=halves + 2 * (games % 2)).contains(&(2 * wins + draws))
        }
    };
    let forfeits = summary.forfeit_causes.each_ref().map(|causes| sum(&Vec::from_iter(causes.values().copied())));
    // Far beyond any game, and low enough that no run's sum overflows.
    let possible = |total: u64| total <= games * (u64::MAX / MAX_GAMES);
    let checks = [
        ("wins and draws", sum(&[wins[0], wins[1], draws]) == games),
        ("pairs", add_up(summary.pairs, wins[0])),
        ("first_seat_pairs and first_seat_wins", add_up(summary.first_seat_pairs, first_seat_wins)),
        ("forfeit_causes", forfeits[0] <= wins[1] && forfeits[1] <= wins[0]),
        ("capped games", summary.capped <= games),
        ("total_points", summary.total_points.into_iter().all(possible)),
        ("turns", possible(summary.turns)),
    ];
    if let Some((keys, _)) = checks.iter().find(|(_, holds)| !holds) {
        return Err(format!("its {keys} do not fit its other counts"));
    }

    let tally = Tally {
        games,
        wins,
        pairs: Pairs(summary.pairs),
        total_points: summary.total_points,
        first_seat_wins,
        first_seat_pairs: Pairs(summary.first_seat_pairs),
        turns: summary.turns,
        capped: summary.capped,
        forfeit_causes: summary.forfeit_causes.clone(),
    };
    let derived = Summary { sprt: None, ..summary.clone() }.with_tally(tally.clone());
    match difference("", &json!(summary), &json!(derived), nearly_equal) {
        Some((key, stated, derived)) => Err(format!("{key} is {stated}, and its counts give {derived}")),
        None => Ok(tally),
    }
}

/// Logarithms differ in their last digit between machines, and some tools round what they rewrite.
fn nearly_equal(one: &Value, other: &Value) -> bool {
    one == other || one.as_f64().zip(other.as_f64()).is_some_and(|(one, other)| (one - other).abs() < 1e-6)
}

/// The first place under `path` where two values differ, and what each has there.
fn difference(path: &str, a: &Value, b: &Value, same: fn(&Value, &Value) -> bool) -> Option<(String, Value, Value)> {
    match (a, b) {
        (Value::Object(ours), Value::Object(theirs)) => (ours.keys().chain(theirs.keys()))
            .find_map(|key| difference(format!("{path}.{key}").trim_start_matches('.'), &a[key], &b[key], same)),
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            (0..ours.len()).find_map(|index| difference(&format!("{path}[{index}]"), &a[index], &b[index], same))
        }
        _ => (!same(a, b)).then(|| (path.into(), a.clone(), b.clone())),
    }
}
