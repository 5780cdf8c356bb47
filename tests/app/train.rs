//! The `train` command.

use std::fs;

use serde_json::Value;

use crate::support::{Ended, Folder, assert_holds, wait_until};

const SMALL: &str = "train --layers 64 --batch 32 --rate 0.01";

fn score(summary: &Value) -> f64 {
    summary["score"].as_f64().unwrap()
}

#[test]
fn a_short_run_improves_on_its_start_and_writes_a_bot_that_sim_confirms() {
    for (game, games) in [("briscola", 3200), ("cactus", 16_000)] {
        let folder = Folder::new();
        let report = folder.run(&format!("{game} {SMALL} --games {games} --seed 1 --json --csv curve.csv")).json();
        assert!(score(&report["check"]) > score(&report["curve"][0]) + 0.1, "{report}");
        assert_eq!(folder.names(), ["curve.csv", "trained.svg", "trained.toml", "trained.weights"]);
        assert_eq!(folder.read("curve.csv").lines().count(), 27);

        let sim = folder.run(&format!("{game} sim --bots trained.toml heuristic --games 1000 --seed 1 --json")).json();
        assert_eq!((&sim["wins"], &sim["weights"]), (&report["check"]["wins"], &report["check"]["weights"]));
    }
}

#[test]
fn every_score_has_its_interval_and_self_play_is_called_so() {
    let text = Folder::new().run(&format!("briscola {SMALL} --games 64 --seed 1")).ok();
    assert_holds(text.lines().next().unwrap(), &["64 games of self-play"]);
    assert!(!text.contains("trained against"), "{text}");
    let scores: Vec<_> = text.lines().filter(|line| line.contains(" %") && !line.contains("Games")).collect();
    assert!(scores.len() > 1 && scores.iter().all(|line| line.contains(" to ")), "{text}");
}

#[test]
fn a_best_response_learns_to_beat_its_frozen_opponent() {
    let report = Folder::new().run(&format!("cactus {SMALL} --against random --games 3200 --seed 1 --json")).json();
    assert_eq!((&report["self_play"], &report["check"]["bots"][1]), (&false.into(), &"random".into()));
    assert!(score(&report["check"]) > 0.75, "{report}");
}

#[test]
fn a_killed_run_resumes_on_other_threads_to_the_same_weights() {
    let folder = Folder::new();
    let unbroken = Folder::new();
    let line = "cactus train --layers 64 --batch 96 --games 4800 --seed 2 --out bot.toml";
    let mut running = folder.spawn(&format!("{line} --threads 1 --checkpoint saved.json"));
    wait_until("there is a checkpoint", || folder.path("saved.json").exists());
    running.child().kill().unwrap();
    drop(running);
    assert!(!folder.path("bot.weights").exists(), "it was killed too late to show anything");

    let resumed = folder.run(&format!("{line} --threads 3 --checkpoint saved.json")).ok();
    assert_eq!(resumed, unbroken.run(line).ok());
    assert!(fs::read(folder.path("bot.weights")).unwrap() == fs::read(unbroken.path("bot.weights")).unwrap());
}

#[test]
fn a_checkpoint_of_format_1_resumes() {
    let folder = Folder::new();
    folder.write("saved.json", include_str!("../fixtures/checkpoint-v1-train.json"));
    let line = format!("briscola {SMALL} --games 64 --entropy 0.025 0.004 --greed 0.5 0.05 --checkpoint saved.json");
    let report = folder.run(&format!("{line} --json")).json();
    assert_eq!((&report["check"]["seed"], &report["curve"][0]["score"]), (&7.into(), &0.125.into()));
    assert_eq!(report["curve"].as_array().unwrap().last().unwrap()["games"], 64);
}

#[test]
fn looking_ahead_learns_too() {
    for game in ["briscola", "cactus"] {
        let report = Folder::new().run(&format!("{game} {SMALL} --lookahead 1 --games 3200 --seed 1 --json")).json();
        assert!(score(&report["check"]) > score(&report["curve"][0]) + 0.1, "{report}");
    }
}

#[test]
fn the_curve_has_entropy_and_value_loss_in_every_form() {
    let folder = Folder::new();
    let table = folder.run(&format!("briscola {SMALL} --games 1600 --seed 1 --csv curve.csv")).ok();
    assert_holds(&table, &["Entropy", "Value loss"]);
    assert_holds(&folder.read("trained.svg"), &["Entropy", "Value loss"]);
    let csv = folder.read("curve.csv");
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((&rows[0][4..], &rows[1][4..]), (&["entropy", "value_loss"][..], &["", ""][..]));
    let [first, last] = [&rows[2], &rows[26]].map(|row| row[4].parse::<f64>().unwrap());
    // An indifferent choice among three cards has an entropy of ln 3, and the last choice is among two.
    assert!((1.05..1.09).contains(&first) && last < first - 0.1, "{csv}");
}

#[test]
fn a_snapshot_is_a_bot_that_scores_what_the_curve_says() {
    let folder = Folder::new();
    let line = format!("briscola {SMALL} --games 96 --seed 1 --snapshots kept/all --json --out bot.toml");
    let report = folder.run(&line).json();
    let _again = folder.run(&line).ok();
    let names: Vec<String> = fs::read_dir(folder.path("kept/all"))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .collect();
    assert_eq!(names.len(), 8);
    let name = names.iter().find(|name| name.starts_with("64-") && name.ends_with(".toml")).unwrap();
    let sim =
        folder.run(&format!("briscola sim --bots kept/all/{name} heuristic --games 200 --seed {} --json", !1_u64));
    assert_eq!(sim.json()["score"], report["curve"][2]["score"]);
}

#[test]
fn every_member_of_a_pool_is_played() {
    let folder = Folder::new();
    let run = |pool: &str| {
        folder.run(&format!("cactus {SMALL} --games 96 --seed 1 --out bot.toml --json --against {pool}")).json()
    };
    let [pool, other] = ["self novice random", "self novice heuristic"].map(run);
    assert_eq!(
        (&pool["pool"], &pool["check"]["bots"][1]),
        (&serde_json::json!(["self", "novice", "random"]), &"novice".into())
    );
    assert_ne!(pool["check"]["weights"], other["check"]["weights"]);
    assert_eq!(run("self")["self_play"], true);
}

#[test]
fn a_time_budget_ends_a_run_that_has_no_other() {
    let folder = Folder::new();
    let line = format!("briscola {SMALL} --time 1s --seed 1 --checkpoint saved --out bot.toml --json");
    let report = folder.run(&line).json();
    assert!(report["games"].as_u64().unwrap() >= 32);
    assert_eq!(folder.run(&line).json(), report, "the time is spent");
    folder.run("briscola train --time 10").fails(2, &["such as 90s"]);
}

#[test]
fn a_finished_run_goes_on_with_a_greater_budget_and_an_unfinished_one_is_not_changed() {
    let folder = Folder::new();
    let run = |flags: &str| folder.run(&format!("briscola {SMALL} --checkpoint saved --out bot.toml --json {flags}"));
    folder.write("saved", include_str!("../fixtures/checkpoint-v1-train.json"));
    run("--games 128").fails(1, &["only once that run has finished"]);
    let first = run("--games 64").json();
    run("--games 64 --lookahead 1").fails(1, &["after 64 games", "a greater --games"]);
    let second = run("--games 160 --lookahead 1").json();
    let before = first["curve"].as_array().unwrap();
    let after = second["curve"].as_array().unwrap();
    assert!(after.starts_with(before) && after.len() == before.len() + 3 && second["games"] == 160, "{second}");
    assert_ne!(first["check"]["weights"], second["check"]["weights"]);
    assert_eq!(run("--games 160 --lookahead 1").json(), second);
}

#[test]
fn every_instruction_set_gives_the_same_weights_and_games() {
    for game in ["briscola", "cactus"] {
        let [narrow, wide] = ["scalar", ""].map(|simd| {
            let folder = Folder::new();
            let run =
                |line: String| Ended::from(folder.command(&line).env("MAZZO_SIMD", simd).output().unwrap()).json();
            let report = run(format!("{game} train --layers 256,128 --games 512 --lookahead 1 --seed 1 --json"));
            (report, run(format!("{game} sim --bots champion policy:temperature=1 --games 4 --seed 1 --json")))
        });
        assert_eq!(narrow, wide);
    }
}

#[test]
fn mistakes_are_found_before_any_game() {
    let folder = Folder::new();
    folder.run("cactus train --layers 100").fails(2, &["multiple of 64"]);
    folder.run("cactus train --layers 2048,2048 --batch 32768").fails(2, &["--batch is at most"]);
    folder.run("cactus train --from novice").fails(2, &["novice", "no network"]);
    folder.run("cactus train --rate nan").fails(2, &["from 0 to 1"]);
    folder.run("cactus train --games 1G --out missing/bot.toml").fails(1, &["missing"]);
    assert_eq!(folder.names(), [""; 0]);
}
