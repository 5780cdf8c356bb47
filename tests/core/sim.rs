//! The simulator: its figures, its outputs against each other, and bots that misbehave.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mazzo::ai::{HasBots, Kind, Roster};
use mazzo::briscola::{Briscola, BriscolaView};
use mazzo::cactus::Cactus;
use mazzo::cards::{BotRng, Card};
use mazzo::game::{Bot, Forfeit, Record, Seat};
use mazzo::sim::{Error, MAX_GAMES, Sim, Summary, Watch};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::table::limit;

pub fn sim<G: HasBots>(names: [&str; 2], games: u64, seed: u64) -> Sim<G> {
    Sim::new(names.map(|name| Roster::default().resolve(name).unwrap()), games, seed)
}

/// The summary, the CSV and the records of a run.
pub fn outputs<G: HasBots>(sim: &Sim<G>) -> (Summary, String, String) {
    let mut csv = Vec::new();
    let mut records = Vec::new();
    let mut watch = Watch::default();
    watch.csv = Some(&mut csv);
    watch.records = Some(&mut records);
    (sim.run_with(watch).unwrap(), String::from_utf8(csv).unwrap(), String::from_utf8(records).unwrap())
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[test]
fn random_briscola_gives_the_known_figures() {
    let mut csv = Vec::new();
    let mut watch = Watch::default();
    watch.csv = Some(&mut csv);
    let summary = sim::<Briscola>(["random"; 2], 400_000, 1).run_with(watch).unwrap();
    let rows = str::from_utf8(&csv).unwrap().lines().skip(1);
    let points: Vec<f64> = rows.map(|row| row.split(',').nth(6).unwrap().parse().unwrap()).collect();
    let games = points.len() as f64;
    let mean = points.iter().sum::<f64>() / games;
    let deviation = (points.iter().map(|points| (points - mean).powi(2)).sum::<f64>() / games).sqrt();

    // Four standard errors, counting a pair as one trial.
    let error = |deviation: f64| 4.0 * deviation / (games / 2.0).sqrt();
    assert_near(summary.first_seat_wins as f64 / games, 0.5274, error(0.5));
    assert_near(summary.draws as f64 / games, 0.01675, error(0.13));
    assert_near(mean, 61.97, error(22.17));
    assert_near(deviation, 22.17, error(22.17 / 2f64.sqrt()));
    assert_eq!(summary.turns, 40 * summary.games);
}

/// Recomputes every row and every figure of a run from its records.
fn check_against_records<G: HasBots>(names: [&str; 2], rules: G::Rules, games: u64) {
    let sim = sim::<G>(names, games, 7).rules(rules);
    let (summary, csv, lines) = outputs(&sim);
    assert_eq!(sim.run().unwrap(), summary, "watching a run must not change it");
    let records: Vec<Record<G>> = lines.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(records.len() as u64, games);

    let mut rows = vec!["index,seed,seat0,seat1,winner,score,points0,points1,turns,rounds,capped,forfeit".to_owned()];
    let mut scores = Vec::new();
    let mut points = [0; 2];
    let mut first_seat_wins = 0;
    let mut turns = 0;
    let mut capped = 0;
    for (index, record) in records.iter().enumerate() {
        let game = record.game();
        let outcome = record.outcome().unwrap();
        let seat = Seat::ALL[index % 2];
        assert_eq!([&record.players[seat], &record.players[!seat]], names);
        assert_eq!(record.rounds()[0].first, Seat::Zero);
        assert_eq!(record.rounds()[0].deck.cards(), records[index / 2 * 2].rounds()[0].deck.cards());
        let score = outcome.winner.map_or(0.5, |winner| f64::from(winner == seat));
        scores.push(score);
        points[0] += u64::from(game.totals()[seat]);
        points[1] += u64::from(game.totals()[!seat]);
        first_seat_wins += u64::from(outcome.winner == Some(Seat::Zero));
        turns += game.turns();
        capped += u64::from(outcome.capped);
        let winner = outcome.winner.map(|winner| winner.to_string()).unwrap_or_default();
        let players = record.players.0.join(",");
        let [zero, one] = game.totals().0;
        let length = format!("{},{},{}", game.turns(), game.rounds(), outcome.capped);
        rows.push(format!("{index},7,{players},{winner},{score},{zero},{one},{length},"));
    }
    assert_eq!(csv.lines().collect::<Vec<_>>(), rows);

    let count = |wanted: f64| scores.iter().filter(|&&score| score == wanted).count();
    let pairs: Vec<f64> = scores.chunks_exact(2).map(|pair| (pair[0] + pair[1]) / 2.0).collect();
    let bins = [0.0, 0.25, 0.5, 0.75, 1.0].map(|bin| pairs.iter().filter(|&&pair| pair == bin).count());
    let score = scores.iter().sum::<f64>() / games as f64;
    let expected = json!({
        "format": 1, "version": env!("CARGO_PKG_VERSION"), "game": G::NAME, "rules": rules, "seed": 7, "games": games,
        "bots": names, "wins": [count(1.0), count(0.0)], "draws": count(0.5), "score": score, "pairs": bins,
        "total_points": points, "mean_points": points.map(|total| total as f64 / games as f64),
        "first_seat_wins": first_seat_wins, "turns": turns, "capped": capped, "forfeits": [0, 0],
    });
    let actual = json!(summary);
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(key), Some(value), "{key}");
    }

    let trials = pairs.len() as f64;
    let mean = pairs.iter().sum::<f64>() / trials;
    let squares = pairs.iter().map(|pair| (pair - mean).powi(2)).sum::<f64>();
    let error = |room: f64| 1.96 * (squares + 3.0 * room.min(0.5).powi(2)).sqrt() / trials;
    let elo = |score: f64| -400.0 * (1.0 / score - 1.0).log10();
    assert_near(summary.elo.unwrap(), elo(score), 1e-6);
    for (side, bound) in [mean - error(mean), mean + error(1.0 - mean)].into_iter().enumerate() {
        assert_near(summary.score_ci.unwrap()[side], bound, 1e-5);
        assert_near(summary.elo_ci[side].unwrap(), elo(bound), 0.01);
    }
}

#[test]
fn the_summary_and_the_csv_follow_from_the_records() {
    for games in [400, 401] {
        check_against_records::<Briscola>(["novice", "random"], Default::default(), games);
        check_against_records::<Cactus>(["heuristic", "novice"], Default::default(), games);
        check_against_records::<Cactus>(["novice", "heuristic"], limit(30).with_free_discard(), games);
    }
}

#[test]
fn one_game_is_no_pair_and_has_no_interval() {
    let summary = sim::<Briscola>(["novice", "random"], 1, 1).run().unwrap();
    assert!(summary.to_string().contains(", 1 game, seed 1"), "{summary}");
    let summary = json!(summary);
    assert_eq!([&summary["games"], &summary["turns"]], [1, 40]);
    assert_eq!(summary["pairs"], json!([0, 0, 0, 0, 0]));
    assert_eq!(summary.get("score_ci"), Some(&Value::Null));
}

#[test]
fn numbers_beyond_their_limits_are_refused() {
    for (games, threads) in [(0, 1), (MAX_GAMES + 1, 1), (2, 0), (2, 1025)] {
        let result = sim::<Cactus>(["random"; 2], games, 1).threads(threads).run();
        assert!(matches!(result, Err(Error::OutOfRange { .. })), "{games} games, {threads} threads");
    }
}

#[test]
fn a_thread_of_another_pool_starts_no_run_while_it_waits_for_one() {
    let outer = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let waiting = AtomicUsize::new(0);
    let run = |seed| {
        assert_eq!(waiting.fetch_add(1, Relaxed), 0);
        sim::<Briscola>(["random"; 2], 2000, seed).threads(2).run().unwrap();
        waiting.fetch_sub(1, Relaxed);
    };
    outer.install(|| (0..20).into_par_iter().for_each(run));
}

#[test]
fn a_game_played_alone_is_the_game_of_the_run() {
    fn check<G: HasBots>(rules: G::Rules) {
        let sim = sim::<G>(["heuristic", "random"], 41, 3).rules(rules);
        let alone: String = (0..41).map(|index| format!("{}\n", json!(sim.game(index).unwrap()))).collect();
        assert_eq!(alone, outputs(&sim).2);
    }
    check::<Briscola>(Default::default());
    check::<Cactus>(limit(50));
}

type Choose = fn(BriscolaView<'_>, &mut BotRng) -> Result<Card, Forfeit>;

struct Faulty(Choose);

impl Bot<Briscola> for Faulty {
    fn choose(&mut self, view: BriscolaView<'_>, rng: &mut BotRng) -> Result<Card, Forfeit> {
        self.0(view, rng)
    }
}

pub fn against_novice(choose: Choose, games: u64) -> Sim<Briscola> {
    let faulty = Kind::new("faulty", "Fails", &[], move |_| Faulty(choose));
    Sim::new([faulty.into(), Roster::default().resolve("novice").unwrap()], games, 1)
}

#[test]
fn a_bot_that_gives_up_or_plays_illegally_loses_the_game() {
    let faults: [(Choose, &str); 2] =
        [(|_, _| Err(Forfeit::new("timeout")), "timeout"), (|view, _| Ok(view.trump()), "illegal move")];
    for (choose, reason) in faults {
        let (summary, csv, lines) = outputs(&against_novice(choose, 10));
        assert_eq!((summary.wins, summary.forfeits, summary.pairs), ([0, 10], [10, 0], [5, 0, 0, 0, 0]));
        assert_eq!((summary.total_points, summary.mean_points, summary.elo), ([0, 0], [None; 2], None));
        assert!(summary.to_string().ends_with(&format!("10 by faulty: {reason}")), "{summary}");
        assert_eq!(csv.lines().filter(|row| row.ends_with(reason)).count(), 10);
        for (index, line) in lines.lines().enumerate() {
            let record: Record<Briscola> = line.parse().unwrap();
            assert_eq!(record.forfeited(), Some((Seat::ALL[index % 2], &Forfeit::new(reason))));
        }
    }
}

#[test]
fn a_panic_in_a_bot_ends_an_endless_run_and_reaches_the_caller() {
    let choose: Choose = |view, rng| {
        assert!(rng.below(50_000) > 0, "a rare bug");
        Ok(view.hand().iter().next().unwrap())
    };
    let sim = against_novice(choose, MAX_GAMES).threads(3);
    let panic = catch_unwind(AssertUnwindSafe(|| sim.run())).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"a rare bug"));
}

#[test]
fn seed_signature() {
    fn signature<G: HasBots>(rules: G::Rules) -> String {
        let lines = [["random", "random"], ["novice", "random"], ["novice", "novice"]].map(|names| {
            let Summary { rules, pairs, total_points, turns, .. } =
                sim::<G>(names, 5000, 1).rules(rules).run().unwrap();
            format!("{} {rules} {names:?}: pairs {pairs:?}, points {total_points:?}, turns {turns}\n", G::NAME)
        });
        lines.concat()
    }
    let cactus = [Default::default(), limit(50).with_free_discard()].map(signature::<Cactus>).concat();
    insta::assert_snapshot!(signature::<Briscola>(Default::default()) + &cactus);
}

#[test]
fn heuristic_beats_novice_beats_random() {
    fn check<G: HasBots>(rules: G::Rules) {
        for names in [["heuristic", "novice"], ["novice", "random"]] {
            let summary = sim::<G>(names, 4000, 1).rules(rules).run().unwrap();
            assert!(summary.score_ci.unwrap()[0] > 0.52, "{summary}");
        }
    }
    check::<Briscola>(Default::default());
    check::<Cactus>(Default::default());
    check::<Cactus>(limit(50));
}

#[test]
fn a_summary_of_format_1_still_reads_and_reproduces() {
    let stored: Summary = serde_json::from_str(include_str!("../fixtures/summary-v1.json")).unwrap();
    let mut fresh = sim::<Cactus>(["novice", "random"], 1001, 1).rules(limit(50)).run().unwrap();
    fresh.version.clone_from(&stored.version);
    assert_eq!(without_intervals(stored), without_intervals(fresh));
}

/// All that a summary shares with one that an earlier release stored.
pub fn without_intervals(mut summary: Summary) -> Summary {
    summary.score_ci = None;
    summary.elo_ci = [None; 2];
    summary.first_seat_ci = None;
    summary
}

#[test]
fn identical_bots_get_an_interval_with_some_width() {
    for (games, score, elo) in
        [(20, "33.03 to 66.97", "-122.8 to +122.8"), (100_000, "49.997 to 50.003", "-0.02 to +0.02")]
    {
        let text = sim::<Cactus>(["novice"; 2], games, 1).run().unwrap().to_string();
        assert!(text.contains(score) && text.contains(elo), "{text}");
    }
}
