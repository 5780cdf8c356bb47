use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::refined::{Baseline, Refined};
use super::stats::{Pairs, elo, mean};
use super::tally::Tally;
use super::{Evidence, Shard, Sim, Sprt};
use crate::ai::{Entrant, HasBots};
use crate::game::Game;
use crate::identity::Fingerprint;
use crate::support::interval::{decimals, in_percent};
use crate::support::json::Keys;
use crate::support::text::{counted, grouped, printable};

/// The result of a run, with all that is needed to reproduce it. It serializes as `sim --json` prints it, and displays
/// as `sim` does.
///
/// Pairs of values follow the order of `bots`. An undefined figure is `None`, and intervals are 95 %.
///
/// ```
/// # let roster = mazzo::ai::Roster::<mazzo::briscola::Briscola>::default();
/// let bots = [roster.resolve("heuristic")?, roster.resolve("random")?];
/// let summary = mazzo::sim::Sim::new(bots, 1000, 1).run()?;
/// let [low, high] = summary.score_ci.unwrap();
/// assert!(0.5 < low && low < high);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The version of this format.
    pub format: u32,
    /// The version of mazzo.
    pub version: String,
    /// The game's name.
    pub game: String,
    /// The rules.
    pub rules: Value,
    /// The seed.
    pub seed: u64,
    /// The games played.
    pub games: u64,
    /// The bots' names.
    pub bots: [String; 2],
    /// Each bot's parameters, defaults included, in alphabetical order.
    pub params: [Map<String, Value>; 2],
    /// The hash of each bot's weights, if it has any.
    pub weights: [Option<String>; 2],
    /// The games won.
    pub wins: [u64; 2],
    /// The games drawn.
    pub draws: u64,
    /// The first bot's share of the games, a draw counting half.
    pub score: Option<f64>,
    /// The interval of `score`.
    pub score_ci: Option<[f64; 2]>,
    /// Whether the luck of the cards was measured.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub luck: bool,
    /// The score less the luck of the cards, if that was measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adjusted: Option<f64>,
    /// The interval of `adjusted`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adjusted_ci: Option<[f64; 2]>,
    /// The comparison with a baseline, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Baseline>,
    /// The sums behind those figures, if the run measures either.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sums: Option<Refined>,
    /// The first bot's lead in logistic Elo.
    pub elo: Option<f64>,
    /// The interval of `elo`.
    pub elo_ci: [Option<f64>; 2],
    /// The pairs in which the first bot scored 0, ½, 1, 1½ and 2.
    pub pairs: [u64; 5],
    /// The sum of final totals, without forfeited games.
    pub total_points: [u64; 2],
    /// The mean final total, without forfeited games.
    pub mean_points: [Option<f64>; 2],
    /// The games won by the seat that started.
    pub first_seat_wins: u64,
    /// As `pairs`, for the seat that started.
    pub first_seat_pairs: [u64; 5],
    /// The score of the seat that started.
    pub first_seat_score: Option<f64>,
    /// The interval of `first_seat_score`.
    pub first_seat_ci: Option<[f64; 2]>,
    /// The turns of all games.
    pub turns: u64,
    /// The games that met a cap on turns or rounds.
    pub capped: u64,
    /// The games that each bot forfeited.
    pub forfeits: [u64; 2],
    /// Those games by cause.
    pub forfeit_causes: [BTreeMap<String, u64>; 2],
    /// Where the SPRT ended, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Evidence>,
    /// The percentage points either way at which the run was to stop, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
    /// Which part of a run this is, if it is not the whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Only in a shard, so that merging can tell whether all had the same bots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fingerprints: Option<[Fingerprint; 2]>,
    /// Whether the run was stopped before its end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
}

impl Summary {
    pub(crate) const FORMAT: u32 = 1;

    pub(super) fn new<G: HasBots>(sim: &Sim<G>, tally: Tally, fingerprints: Option<Vec<Fingerprint>>) -> Summary {
        let print = |bot: usize| fingerprints.as_ref()?.get(bot).cloned();
        let baseline =
            |bot: &Entrant<G>| Baseline { bot: bot.name().into(), fingerprint: print(2), ..Baseline::default() };
        let bots = sim.bots.each_ref();
        let mut heading = Summary {
            format: Summary::FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            game: G::NAME.into(),
            rules: serde_json::json!(sim.rules),
            seed: sim.seed,
            bots: bots.map(|bot| bot.name().into()),
            params: bots.map(|bot| bot.params().to_json()),
            weights: bots.map(|bot| bot.weights_hash()),
            luck: sim.luck,
            baseline: sim.baseline.as_ref().map(baseline),
            sums: (sim.luck || sim.baseline.is_some()).then(Refined::default),
            precision: sim.precision,
            shard: sim.shard,
            fingerprints: print(0).zip(print(1)).map(Into::into),
            ..Summary::default()
        };
        heading.params.iter_mut().for_each(Map::sort_keys);
        heading.with_tally(tally)
    }

    /// Reads what `sim --json` printed for this game. An error completes a sentence about the text.
    #[doc(hidden)]
    pub fn read<G: Game>(text: &str) -> Result<Summary, String> {
        let foreign = |error| format!("is not the JSON summary of a simulation: {error}");
        let keys: Keys = serde_json::from_str(text).map_err(foreign)?;
        keys.check_small(&["rules", "params"]).map_err(|why| format!("is damaged: {why}"))?;
        let summary: Summary = serde_json::from_str(text).map_err(foreign)?;
        if summary.game != G::NAME {
            return Err(format!("is a run of {:.40}, not of {}", summary.game, G::NAME));
        }
        // This puts the keys back in their order, whatever has rewritten the file.
        let rules = G::Rules::deserialize(&summary.rules).map_err(|why| format!("has bad rules: {why}"))?;
        Ok(Summary { rules: serde_json::json!(rules), ..summary })
    }

    pub(super) fn with_tally(self, tally: Tally) -> Summary {
        let draws = tally.games - tally.wins[0] - tally.wins[1];
        let score_of = |wins| mean(2 * wins + draws, 2 * tally.games);
        let score = score_of(tally.wins[0]);
        let forfeits = tally.forfeit_causes.each_ref().map(|causes| causes.values().sum::<u64>());
        Summary {
            games: tally.games,
            wins: tally.wins,
            draws,
            score,
            adjusted: tally.refined.adjusted.mean(),
            baseline: self.baseline.map(|baseline| Baseline {
                score: tally.refined.baseline.mean(),
                gain: tally.refined.gain.mean(),
                forfeits: tally.baseline_forfeits.each_ref().map(|causes| causes.values().sum()),
                forfeit_causes: tally.baseline_forfeits,
                ..baseline
            }),
            sums: self.sums.map(|_| tally.refined),
            elo: score.and_then(elo),
            pairs: tally.pairs.0,
            total_points: tally.total_points,
            mean_points: tally.total_points.map(|total| mean(total, tally.games - forfeits[0] - forfeits[1])),
            first_seat_wins: tally.first_seat_wins,
            first_seat_pairs: tally.first_seat_pairs.0,
            first_seat_score: score_of(tally.first_seat_wins),
            turns: tally.turns,
            capped: tally.capped,
            forfeits,
            forfeit_causes: tally.forfeit_causes,
            ..self
        }
        .with_intervals()
    }

    /// Works the intervals out from the pairs. Those of a stored summary may come from another method.
    #[doc(hidden)]
    pub fn with_intervals(self) -> Summary {
        let pairs = Pairs(self.pairs);
        let candidates = if self.sprt.is_some() { Sprt::CANDIDATES } else { 1 };
        let score_ci = pairs.show_spread().then(|| pairs.of_bot().interval_if_picked(candidates));
        let sums = self.sums.unwrap_or_default();
        let [adjusted_ci, gain_ci] = [sums.adjusted.sample([0.0, 1.0]), sums.gain.sample([-1.0, 1.0])]
            .map(|sample| Some(sample?.interval_if_picked(candidates)));
        Summary {
            score_ci,
            adjusted_ci,
            baseline: self.baseline.map(|baseline| Baseline { gain_ci, ..baseline }),
            elo_ci: score_ci.map_or([None; 2], |ends| ends.map(elo)),
            first_seat_ci: pairs.show_spread().then(|| Pairs(self.first_seat_pairs).of_seat().interval()),
            ..self
        }
    }
}

/// A score and its interval as percentages.
fn percent(score: Option<f64>, interval: Option<[f64; 2]>) -> String {
    match (score, interval) {
        (Some(score), Some(interval)) => {
            let decimals = decimals(interval.map(|end| 100.0 * end), 2);
            format!("{:.decimals$} %  (95 % interval {})", 100.0 * score, in_percent(interval, 2))
        }
        (Some(score), None) => format!("{:.2} %  (too few games for an interval)", 100.0 * score),
        (None, _) => "undefined".into(),
    }
}

/// A difference of two scores and its interval, in percentage points.
fn percentage_points(difference: Option<f64>, interval: Option<[f64; 2]>) -> String {
    let Some(difference) = difference else { return "undefined".into() };
    let interval = interval.map_or(String::new(), |interval| format!(" (95 % interval {})", in_percent(interval, 2)));
    format!("{:+.2} pp{interval}", 100.0 * difference)
}

/// The rules that differ from a plain game, in words.
pub fn rules_in_words(rules: &Value) -> String {
    let words = |(name, number): (&str, Option<&Value>)| match number {
        Some(number) => format!(", {name} {number}"),
        None => format!(", {}", name.replace('_', " ")),
    };
    printable(&crate::game::rules_in_force(rules).map(words).collect::<String>())
}

pub fn forfeits_in_words(bot: &str, cause: &str, games: u64) -> String {
    printable(&format!("Forfeited    {} by {bot}: {cause}", grouped(games)))
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.bots.each_ref().map(|name| printable(name));
        let (game, rules, games) = (printable(&self.game), rules_in_words(&self.rules), counted(self.games, "game"));
        let shard = self.shard.map_or(String::new(), |shard| format!(" in {shard}"));
        let cut = if self.interrupted { " (interrupted)" } else { "" };
        writeln!(f, "{game}{rules}: {first} against {second}, {games}{shard}{cut}, seed {}\n", self.seed)?;

        let figure = |value: Option<f64>| value.map_or("undefined".into(), |value| format!("{value:.2}"));
        let decimals = match self.elo_ci {
            [Some(low), Some(high)] => decimals([low, high], 1),
            _ => 1,
        };
        let signed = |elo: Option<f64>| elo.map_or("unbounded".into(), |elo| format!("{elo:+.decimals$}"));
        let [elo, low, high] = [self.elo, self.elo_ci[0], self.elo_ci[1]].map(signed);
        let interval = self.score_ci.map_or(String::new(), |_| format!("  (95 % interval {low} to {high})"));
        let [won, drawn, lost] = [self.wins[0], self.draws, self.wins[1]].map(grouped);
        let [own_points, their_points] = self.mean_points.map(figure);
        writeln!(f, "Score        {first} scores {}", percent(self.score, self.score_ci))?;
        if self.adjusted.is_some() {
            writeln!(f, "Without luck {first} scores {}", percent(self.adjusted, self.adjusted_ci))?;
        }
        if let Some(Baseline { bot, score, gain, gain_ci, .. }) = &self.baseline {
            let bot = printable(bot);
            let luck = if self.adjusted.is_some() { ", without luck" } else { "" };
            let in_percent = |score: Option<f64>| figure(score.map(|score| 100.0 * score));
            let adjusted = self.adjusted.zip(*gain).map(|(own, gain)| own - gain);
            let adjusted = adjusted.map_or(String::new(), |_| format!(", {} % without luck", in_percent(adjusted)));
            writeln!(f, "Baseline     {bot} scores {} % on the same deals{adjusted}", in_percent(*score))?;
            writeln!(f, "Gain         {} over {bot}{luck}", percentage_points(*gain, *gain_ci))?;
        }
        writeln!(f, "Elo          {first} {elo}{interval}")?;
        writeln!(f, "Games        {won} won, {drawn} drawn, {lost} lost")?;
        writeln!(f, "First seat   scores {}", percent(self.first_seat_score, self.first_seat_ci))?;
        writeln!(f, "Mean points  {first} {own_points}, {second} {their_points}")?;
        writeln!(f, "Game length  {} turns", figure(mean(self.turns, self.games)))?;
        write!(f, "Capped       {}", counted(self.capped, "game"))?;
        let beside_baseline = self.baseline.iter().flat_map(|baseline| {
            [baseline.bot.clone(), format!("{second} against {}", baseline.bot)]
                .into_iter()
                .zip(&baseline.forfeit_causes)
        });
        for (name, causes) in
            [first.clone(), second.clone()].into_iter().zip(&self.forfeit_causes).chain(beside_baseline)
        {
            for (cause, &count) in causes {
                write!(f, "\n{}", forfeits_in_words(&name, cause, count))?;
            }
        }
        if let Some(points) = self.precision {
            let interval =
                self.baseline.as_ref().map_or(self.adjusted_ci.or(self.score_ci), |baseline| baseline.gain_ci);
            let is_reached = interval.is_some_and(|[low, high]| 100.0 * (high - low) <= 2.0 * points);
            write!(
                f,
                "\n\nPrecision    ± {points} {}",
                if is_reached { "reached" } else { "not reached in these games" }
            )?;
        }
        if let Some(evidence) = self.sprt {
            let Sprt { elo0, elo1, alpha, beta } = evidence.test;
            let over =
                self.baseline.as_ref().map_or(String::new(), |baseline| format!(" {}", printable(&baseline.bot)));
            write!(
                f,
                "\n\nHypotheses   {first} leads{over} by {elo0} Elo (H0) or by {elo1} (H1); alpha {alpha}, beta {beta}"
            )?;
            write!(f, "\nSPRT         {evidence}")?;
        }
        Ok(())
    }
}
