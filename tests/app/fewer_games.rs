//! The flags of `sim` that give an answer in fewer games, or keep the games already played.

use serde_json::{Value, json};

use crate::support::{Folder, GAMES, assert_holds, wait_until};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn width(interval: &Value) -> f64 {
    number(&interval[1]) - number(&interval[0])
}

#[test]
fn without_the_luck_the_interval_is_narrower_and_holds_the_true_score() {
    let folder = Folder::new();
    for (game, rules) in [("briscola", ""), ("cactus", ""), ("cactus", "--limit 30")] {
        let sim =
            |flags| folder.run(&format!("{game} sim --bots heuristic novice {rules} --seed 1 --json {flags}")).json();
        let [truth, plain, measured] = ["--games 200k", "--games 600", "--games 600 --luck"].map(sim);
        assert_eq!((&measured["score"], &plain["adjusted"]), (&plain["score"], &Value::Null));
        let width_left = width(&measured["adjusted_ci"]) / width(&plain["score_ci"]);
        let error = number(&measured["adjusted"]) - number(&truth["score"]);
        assert!(width_left < 0.85 && error.abs() < 0.75 * width(&measured["adjusted_ci"]), "{measured}");
    }
}

#[test]
fn a_baseline_plays_the_same_deals() {
    let folder = Folder::new();
    for game in GAMES {
        let sim = |bots| folder.run(&format!("{game} sim --bots {bots} --games 2000 --seed 1 --json")).json();
        let [new, old, same] =
            ["heuristic random --baseline novice", "novice random", "novice random --baseline novice"].map(sim);
        assert_eq!((&new["baseline"]["bot"], &new["baseline"]["score"]), (&json!("novice"), &old["score"]));
        let gain = number(&new["score"]) - number(&old["score"]);
        assert!((number(&new["baseline"]["gain"]) - gain).abs() < 1e-9);
        assert_eq!(same["baseline"]["gain"], 0.0);
    }
}

#[test]
fn a_test_with_a_baseline_judges_the_gain() {
    let verdict = |bots| {
        Folder::new().run(&format!("cactus sim --bots {bots} --sprt 0 10 --seed 1 --json")).json()["sprt"]["verdict"]
            .clone()
    };
    assert_eq!(verdict("novice random"), "H1");
    assert_eq!(verdict("novice random --baseline heuristic"), "H0");
    assert_eq!(verdict("novice heuristic --baseline random"), "H1");
}

#[test]
fn a_run_stops_at_its_precision_on_any_threads() {
    let folder = Folder::new();
    for (flags, interval) in [("", "/score_ci"), ("--luck", "/adjusted_ci"), ("--baseline random", "/baseline/gain_ci")]
    {
        let sim = |more| {
            folder
                .run(&format!("cactus sim --bots heuristic novice --precision 2 --seed 1 --json {flags} {more}"))
                .json()
        };
        let summary = sim("--threads 1");
        assert!((0.036..=0.04).contains(&width(summary.pointer(interval).unwrap())), "{summary}");
        assert_eq!(summary, sim("--threads 3"));
        assert_eq!(sim("--games 20")["games"], 20);
    }
    folder.run("cactus sim --precision 0").fails(2, &["precision"]);
}

const SHARED: &str = "cactus sim --bots heuristic novice --baseline random --luck --games 41 --seed 1 --json";

#[test]
fn shards_merge_into_the_whole_run() {
    let folder = Folder::new();
    folder.write("shards", [1, 2, 3].map(|shard| folder.run(&format!("{SHARED} --shard {shard}/3")).ok()).concat());
    assert_eq!(folder.run("cactus merge shards --json").ok(), folder.run(SHARED).ok());
    folder.write("plain", folder.run(&format!("{} --shard 1/2", SHARED.replace("--luck", ""))).ok());
    folder.write("other", folder.run(&format!("{SHARED} --shard 2/2")).ok());
    folder.run("cactus merge plain other").fails(1, &["luck"]);
}

#[test]
fn stored_shards_and_checkpoints_open() {
    let folder = Folder::new();
    folder.write("shards", include_str!("../fixtures/summary-v1-luck.jsonl"));
    folder.write("saved", include_str!("../fixtures/checkpoint-v1-sim.json"));
    let merged = folder.run("cactus merge shards --json").json();
    assert_eq!((&merged["games"], merged["adjusted"].is_number()), (&json!(41), true));
    let line = "cactus sim --bots heuristic novice --games 4M --seed 1 --json";
    assert_eq!(folder.run(&format!("{line} --checkpoint saved")).ok(), folder.run(line).ok());
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_goes_on_from_its_checkpoint() {
    let folder = Folder::new();
    let line = "cactus sim --bots policy novice --baseline heuristic --games 60k --threads 1 --json";
    let mut running = folder.spawn(&format!("{line} --checkpoint saved"));
    wait_until("it has begun", || folder.path("saved").exists());
    running.interrupt();
    let first = running.end();
    assert_holds(&first.stderr, &["goes on from saved"]);

    let resumed = folder.run(&format!("{line} --checkpoint saved")).json();
    assert_eq!(resumed, folder.run(&format!("{line} --seed {}", resumed["seed"])).json());
    folder.run(&format!("{line} --luck --checkpoint saved")).fails(1, &["saved", "luck"]);
}

#[cfg(unix)]
#[test]
fn forfeits_beside_a_baseline_are_told() {
    let folder = Folder::new();
    folder.write("bot.sh", include_str!("../bots/bot.sh"));
    folder.write("bad.toml", "command = \"sh bot.sh illegal\"");
    let line = "briscola sim --bots heuristic novice --baseline bad.toml --games 6 --seed 1";
    assert_holds(&folder.run(line).ok(), &["Forfeited    6 by bad.toml: illegal move"]);
    folder.write("shards", [1, 2].map(|shard| folder.run(&format!("{line} --shard {shard}/2 --json")).ok()).concat());
    assert_eq!(folder.run("briscola merge shards --json").json()["baseline"]["forfeits"], json!([6, 0]));
}

#[test]
fn a_spreadsheet_holds_a_fresh_seed() {
    let folder = Folder::new();
    for _ in 0..8 {
        assert!(folder.run("cactus sim --games 2 --json").json()["seed"].to_string().len() <= 15);
    }
}
