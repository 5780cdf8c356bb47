//! Putting the shards of a run back together.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use serde_json::{Value, json};

use super::stats::Pairs;
use super::tally::Tally;
use super::{Baseline, MAX_GAMES, Shard, Summary};
use crate::identity::Fingerprint;
use crate::support::json::difference;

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
        let first = shards.next().ok_or_else(|| BadShards("there are no shards to merge".into()))??;
        let mut names = HashMap::from([(first.shard.index, first.name.clone())]);
        // Two shards may know a file that the first does not, so each is compared with all that is known so far.
        let mut known = first.clone();
        let mut tally = first.tally.clone();
        let mut bots = first.summary.bots.clone();
        for part in shards {
            let part = part?;
            part.same_run_as(&known)?;
            if let Some(twin) = names.insert(part.shard.index, part.name.clone()) {
                return Err(BadShards(format!("{} is repeated: in {twin} and in {}", part.shard, part.name)));
            }
            tally += &part.tally;
            known.learn_from(&part);
            // The bots are named as in the first shard, whatever the order of the files.
            if part.shard.index == 1 {
                bots = part.summary.bots;
            }
        }
        first.none_missing(&names)?;
        let baseline = first.summary.baseline.clone().map(|baseline| Baseline { fingerprint: None, ..baseline });
        Ok(Summary { shard: None, fingerprints: None, bots, baseline, ..first.summary }.with_tally(tally))
    }

    /// The name and any fingerprint of each bot, and then of any baseline.
    fn entrants(&self) -> impl Iterator<Item = (&String, Option<&Fingerprint>)> {
        let bots = (0..2).map(|bot| (&self.bots[bot], self.fingerprints.as_ref().map(|prints| &prints[bot])));
        bots.chain(self.baseline.iter().map(|baseline| (&baseline.bot, baseline.fingerprint.as_ref())))
    }

    /// What shows that two shards did not have the same bots. Where fingerprints can tell, two paths may name one bot.
    #[doc(hidden)]
    pub fn difference_in_bots(&self, other: &Summary) -> Option<String> {
        self.entrants().zip(other.entrants()).enumerate().find_map(
            |(bot, ((ours, our_print), (theirs, their_print)))| {
                let prints = our_print.zip(their_print);
                if let Some(how) = prints.and_then(|(ours, theirs)| ours.difference(theirs)) {
                    return Some(format!("for bot {ours}, {how}"));
                }
                let is_path = [ours, theirs].iter().any(|name| name.contains(['/', '\\']));
                let has_moved = is_path && prints.is_some_and(|(ours, theirs)| ours.vouches_for(theirs));
                (ours != theirs && !has_moved).then(|| format!("bots[{bot}] is {ours:?} and {theirs:?}"))
            },
        )
    }
}

/// A shard that is sound in itself.
#[derive(Clone)]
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
        if let Some((key, value)) = summary.params.iter().flatten().find(|(_, value)| !value.is_number()) {
            return Err(refuse(&format!(
                "is damaged: its parameter {key:.60} is {:.60}, not a number",
                value.to_string()
            )));
        }
        // Tools that rewrite JSON reorder keys, and turn 3.0 into 3.
        for params in &mut summary.params {
            params.sort_keys();
            for value in params.values_mut() {
                *value = value.as_f64().into();
            }
        }
        Ok(Part { name, shard, summary, tally })
    }

    /// All that the shards of one run have in common, but for the bots' names and fingerprints.
    fn run(&self) -> Value {
        let Summary { version, game, rules, seed, params, weights, .. } = &self.summary;
        json!({
            "version": version, "game": game, "rules": rules, "seed": seed, "params": params, "weights": weights,
            "luck": self.summary.luck, "baseline": self.summary.baseline.is_some(),
            "shard": {"count": self.shard.count, "total_games": self.shard.total_games},
        })
    }

    /// Adds the files that only the other's fingerprints have.
    fn learn_from(&mut self, other: &Part) {
        let Summary { fingerprints, baseline, .. } = &mut self.summary;
        if fingerprints.is_none() {
            fingerprints.clone_from(&other.summary.fingerprints);
        }
        let baseline = baseline.iter_mut().flat_map(|baseline| &mut baseline.fingerprint);
        for (ours, (_, theirs)) in fingerprints.iter_mut().flatten().chain(baseline).zip(other.summary.entrants()) {
            theirs.inspect(|theirs| ours.learn_from(theirs));
        }
    }

    fn same_run_as(&self, other: &Part) -> Result<(), BadShards> {
        let in_run = difference(&self.run(), &other.run(), 0.0)
            .map(|(key, ours, theirs)| format!("{key} is {ours} and {theirs}"));
        match self.summary.difference_in_bots(&other.summary).or(in_run) {
            Some(how) => Err(BadShards(format!("{} and {} are from different runs: {how}", self.name, other.name))),
            None => Ok(()),
        }
    }

    fn none_missing(&self, found: &HashMap<u64, String>) -> Result<(), BadShards> {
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
    recount(summary)
}

/// The counts of a summary, under the same conditions.
pub(super) fn recount(summary: &Summary) -> Result<Tally, String> {
    let sum = |counts: &[u64]| counts.iter().fold(0u64, |sum, &count| sum.saturating_add(count));
    let Summary { games, wins, draws, first_seat_wins, .. } = *summary;
    let refined = summary.sums.unwrap_or_default();
    let pairs_if = |is_measured: bool| if is_measured { games / 2 } else { 0 };
    let compared = pairs_if(summary.baseline.is_some());
    // The pairs hold every half point but those of an odd last game, and an uneven pair holds a draw.
    let add_up = |pairs: [u64; 5], wins: u64| {
        sum(&pairs) == games / 2 && sum(&[wins, draws]) <= games && pairs[1] + pairs[3] <= draws && {
            let halves: u64 = pairs.iter().zip(0..).map(|(count, halves)| count * halves).sum();
            (halves..=halves + 2 * (games % 2)).contains(&(2 * wins + draws))
        }
    };
    let in_all = |causes: &BTreeMap<String, u64>| sum(&Vec::from_iter(causes.values().copied()));
    let forfeits = summary.forfeit_causes.each_ref().map(in_all);
    let baseline_forfeits = summary.baseline.clone().unwrap_or_default().forfeit_causes;
    // Far beyond any game, and low enough that no run's sum overflows.
    let possible = |total: u64| total <= games * (u64::MAX / MAX_GAMES);
    let checks = [
        ("wins and draws", sum(&[wins[0], wins[1], draws]) == games),
        ("pairs", add_up(summary.pairs, wins[0])),
        ("first_seat_pairs and first_seat_wins", add_up(summary.first_seat_pairs, first_seat_wins)),
        ("forfeit_causes", forfeits[0] <= wins[1] && forfeits[1] <= wins[0]),
        ("baseline's forfeit_causes", sum(&baseline_forfeits.each_ref().map(in_all)) <= games),
        ("capped games", summary.capped <= games),
        ("total_points", summary.total_points.into_iter().all(possible)),
        (
            "sums",
            refined.adjusted.fits(pairs_if(summary.luck))
                && refined.baseline.fits(compared)
                && refined.gain.fits(compared),
        ),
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
        refined,
        baseline_forfeits,
    };
    let derived = Summary { sprt: None, ..summary.clone() }.with_tally(tally.clone());
    // The intervals are not checked, because an earlier release worked them out otherwise.
    let summary = &summary.clone().with_intervals();
    // A tournament merges many slices for each pairing, and comparing them as JSON costs more than playing them.
    if derived == *summary {
        return Ok(tally);
    }
    // Logarithms differ in their last digit between machines, and some tools round what they rewrite.
    match difference(&json!(summary), &json!(derived), 1e-6) {
        Some((key, stated, derived)) => Err(format!("{key} is {stated}, and its counts give {derived}")),
        None => Ok(tally),
    }
}
