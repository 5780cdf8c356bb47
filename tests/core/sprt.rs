//! The sequential test, and whether the simulator's statistics keep their promises.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mazzo::briscola::Briscola;
use mazzo::cactus::Cactus;
use mazzo::sim::{Error, Evidence, Hypothesis, MAX_GAMES, Sprt, Summary, Watch};

use crate::sim::{outputs, sim, without_intervals};
use crate::table::limit;

#[test]
fn it_stops_at_the_same_game_however_it_is_run_and_the_files_end_there() {
    // Matches this long fill a piece of records in the middle of a chunk.
    for (rules, test) in [(Default::default(), Sprt::new(0.0, 15.0)), (limit(10_000), Sprt::new(0.0, 150.0))] {
        let run = |games| sim::<Cactus>(["random"; 2], games, 3).rules(rules);
        let tested = run(MAX_GAMES).sprt(test);
        let summary = tested.clone().threads(1).run().unwrap();
        assert!(summary.sprt.unwrap().verdict.is_some() && !summary.interrupted);
        let (mut plain, csv, records) = outputs(&run(summary.games));
        plain.sprt = summary.sprt;
        assert_eq!(without_intervals(plain), without_intervals(summary.clone()));
        for threads in [1, 2, 7] {
            let tested = tested.clone().threads(threads);
            assert_eq!(tested.run().unwrap(), summary);
            assert!(outputs(&tested) == (summary.clone(), csv.clone(), records.clone()), "{threads} threads");
        }
    }
}

#[test]
fn it_stops_at_the_first_check_beyond_a_bound() {
    let checks = Mutex::new(Vec::new());
    let mut watch = Watch::default();
    let note = |evidence| checks.lock().unwrap().push(evidence);
    watch.evidence = Some(&note);
    let summary = sim::<Briscola>(["novice", "random"], MAX_GAMES, 1).sprt(Sprt::new(0.0, 5.0)).run_with(watch);
    let checks: Vec<Evidence> = checks.into_inner().unwrap();
    let (last, earlier) = checks.split_last().unwrap();
    assert_eq!((summary.unwrap().sprt, last.verdict), (Some(*last), Some(Hypothesis::H1)));
    assert!(last.llr > 2.944 && earlier.len() > 10 && earlier.iter().all(|check| check.llr.abs() < 2.945));
}

#[test]
fn a_test_that_is_stopped_has_no_verdict() {
    let stop = AtomicBool::new(false);
    let mut watch = Watch::default();
    let press = |_| stop.store(true, Relaxed);
    watch.stop = Some(&stop);
    watch.progress = Some(&press);
    let sim = sim::<Briscola>(["novice", "random"], MAX_GAMES, 1).sprt(Sprt::new(0.0, 5.0)).threads(1);
    let summary = sim.run_with(watch).unwrap();
    assert_eq!((summary.interrupted, summary.sprt.unwrap().verdict), (true, None));
}

#[test]
fn a_shard_cannot_be_tested() {
    let result = sim::<Cactus>(["random"; 2], 10, 1).sprt(Sprt::new(0.0, 5.0)).shard(1, 2).run();
    assert!(matches!(result, Err(Error::Sprt(_))));
}

#[test]
fn a_stored_verdict_still_reads_and_reproduces() {
    let stored: Summary = serde_json::from_str(include_str!("../fixtures/summary-v1-sprt.json")).unwrap();
    let games = stored.games;
    let stored = stored.sprt.unwrap();
    let fresh = sim::<Cactus>(["novice", "random"], MAX_GAMES, 1).sprt(stored.test).run().unwrap();
    assert_eq!((fresh.games, fresh.sprt.unwrap().to_string()), (games, stored.to_string()));
}

/// Over `runs` seeds, with bots whose true lead is `elo`: how often the interval of 1,000 games misses it, and how
/// often a test between hypotheses `gap` apart wrongly accepts H1, and H0. Each is promised to be 5 %.
fn error_rates(names: [&str; 2], elo: f64, gap: f64, runs: u64) -> [f64; 3] {
    let rate = |errs: &dyn Fn(u64) -> bool| (1..=runs).filter(|&seed| errs(seed)).count() as f64 / runs as f64;
    let play = |games, seed| sim::<Briscola>(names, games, seed);
    let verdict = |test, seed| play(MAX_GAMES, seed).sprt(test).run().unwrap().sprt.unwrap().verdict.unwrap();
    [
        rate(&|seed| {
            let [low, high] = play(1000, seed).run().unwrap().elo_ci.map(Option::unwrap);
            !(low..=high).contains(&elo)
        }),
        rate(&|seed| verdict(Sprt::new(elo, elo + gap), seed) == Hypothesis::H1),
        rate(&|seed| verdict(Sprt::new(elo - gap, elo), seed) == Hypothesis::H0),
    ]
}

#[test]
fn intervals_cover_and_both_error_rates_hold() {
    // A bot's true lead over itself is 0. The margin is three standard errors.
    let rates = error_rates(["random"; 2], 0.0, 50.0, 700);
    assert!(rates.iter().all(|rate| (0.025..0.075).contains(rate)), "{rates:?}");
}

#[test]
fn the_interval_allows_for_stopping_on_a_streak() {
    // A true lead halfway between the hypotheses misleads most: an interval that ignored the stop would miss 1 in 10.
    let misses = |&seed: &u64| {
        let summary = sim::<Briscola>(["random"; 2], MAX_GAMES, seed).sprt(Sprt::new(-30.0, 30.0)).run().unwrap();
        let [low, high] = summary.score_ci.unwrap();
        !(low..=high).contains(&0.5)
    };
    let missed = (1..=400).filter(misses).count();
    assert!(missed <= 20, "{missed} of 400");
}

#[test]
#[ignore = "plays 40 million games, for the rates in sim-results/README.md"]
fn measure_error_rates() {
    let lopsided = sim::<Briscola>(["novice", "random"], 4_000_000, 0).run().unwrap().elo.unwrap();
    for (names, elo) in [(["random"; 2], 0.0), (["novice", "random"], lopsided)] {
        let rates = error_rates(names, elo, 20.0, 4000);
        println!("{names:?}, {elo:.1} Elo: interval missed, wrong H1, wrong H0: {rates:?}");
        assert!(rates.iter().all(|rate| (0.03..0.061).contains(rate)));
    }
}
