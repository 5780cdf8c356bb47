//! The `tournament` command.

use serde_json::{Value, json};

use crate::support::{Folder, GAMES, assert_holds, wait_until};

fn column<'a>(report: &'a Value, key: &str) -> Vec<&'a Value> {
    report["standings"].as_array().unwrap().iter().map(|standing| &standing[key]).collect()
}

#[test]
fn every_pairing_is_the_sim_of_the_same_seed() {
    let folder = Folder::new();
    for game in ["briscola COMMAND", "cactus COMMAND --limit 30 --free-discard"] {
        let run = |command: &str| folder.run(&format!("{} --seed 3 --json", game.replace("COMMAND", command))).json();
        let report = run("tournament random novice heuristic --games 599 --threads 3");
        assert_eq!(report, run("tournament random novice heuristic --games 600 --threads 1"));
        assert_eq!(column(&report, "bot"), ["heuristic", "novice", "random"]);
        let sims = ["random novice", "random heuristic", "novice heuristic"]
            .map(|bots| run(&format!("sim --games 600 --bots {bots}")));
        assert_eq!(report["pairings"], json!(sims));
        assert_eq!(column(&report, "against")[2], &json!([sims[1]["score"], sims[0]["score"], null]));
    }
}

#[test]
fn the_built_in_bots_get_a_table_a_csv_and_a_plot() {
    for game in GAMES {
        let folder = Folder::new();
        let table = folder.run(&format!("{game} tournament --games 20 --seed 1 --csv rows --plot plot")).ok();
        assert_holds(&table, &["20 games a pairing, seed 1", "Elo", "v 3", "heuristic", "novice", "random"]);
        assert!(folder.read("rows").starts_with("rank,bot,elo,elo_low,elo_high,score,wins,draws,losses,forfeits,v "));
        assert_holds(&folder.read("plot"), &["<svg", "heuristic", "novice", "random"]);
    }
}

#[test]
fn copies_get_their_own_names_and_tell_nothing_new() {
    let folder = Folder::new();
    let run = |bots| folder.run(&format!("briscola tournament random {bots} --games 2k --seed 1 --json")).json();
    let one = run("novice");
    let three = run("novice novice novice");
    assert_eq!(column(&three, "bot"), ["novice", "novice #2", "novice #3", "random"]);

    // `random` lies a half, and then three quarters, of the same gap below the mean.
    let end = |report: &Value, end: usize| column(report, "elo_ci").last().unwrap()[end].as_f64().unwrap();
    for at in 0..2 {
        assert!((end(&one, at) / 0.5 - end(&three, at) / 0.75).abs() < 1e-6, "{one} {three}");
    }
}

#[test]
fn a_name_that_is_a_formula_or_markup_stays_text() {
    let folder = Folder::new();
    folder.write("=1+<b>.toml", "base = \"novice\"\n");
    folder.run("briscola tournament =1+<b>.toml random --games 100 --seed 1 --csv rows --plot plot").ok();
    assert_holds(&folder.read("rows"), &["\n1,'=1+<b>"]);
    assert_holds(&folder.read("plot"), &["=1+&lt;b&gt;"]);
}

#[test]
#[cfg(unix)]
fn forfeits_and_perfect_scores_are_explained() {
    let folder = Folder::new();
    folder.write("bad", r#"read -r line; echo '{"name": "bad"}'; while read -r line; do echo '{"move": "x"}'; done"#);
    let output = folder.command("briscola tournament novice --games 6").arg("exec:sh bad").output().unwrap();
    assert_holds(&crate::support::Ended::from(output).ok(), &["100.00", "A perfect score", "Forfeited    6 by"]);
}

#[test]
fn mistakes_are_found_before_any_game() {
    let folder = Folder::new();
    let run = |words: &str| folder.spawn(&format!("cactus tournament --games 1e12 {words}")).end();
    run("novice").fails(2, &["from 2 to 256 bots, not 1"]);
    run(&"novice ".repeat(257)).fails(2, &["not 257"]);
    run("novice randum").fails(2, &["randum"]);
    run("--csv same --checkpoint same").fails(2, &["same"]);
    for flag in ["--csv", "--plot", "--checkpoint", "--html", "--record"] {
        run(&format!("{flag} no/file")).fails(1, &["cannot write no/file"]);
    }
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
#[cfg(unix)]
fn a_stopped_run_resumes_to_the_same_bytes() {
    let line = "briscola tournament random novice heuristic --games 200k --json --csv rows --plot plot";
    let unbroken = Folder::new();
    let report = unbroken.run(&format!("{line} --seed 5")).ok();
    for (signal, code) in [("INT", Some(130)), ("KILL", None)] {
        let folder = Folder::new();
        let mut running = folder.spawn(&format!("{line} --seed 5 --checkpoint saved --threads 1"));
        wait_until("a slice is saved", || folder.path("saved").exists());
        crate::support::signal(running.child().id(), signal);
        let ended = running.end();
        assert_eq!((ended.code, &*ended.stdout), (code, ""));
        assert!(!folder.path("rows").exists() && !folder.path("plot").exists());

        assert_eq!(folder.run(&format!("{line} --checkpoint saved --threads 3")).ok(), report);
        assert!(["rows", "plot"].iter().all(|name| folder.read(name) == unbroken.read(name)));
    }
}

#[test]
fn a_checkpoint_of_format_1_resumes_and_takes_a_late_entry() {
    let folder = Folder::new();
    let saved = include_str!("../fixtures/checkpoint-v1-tournament.json");
    let line = "briscola tournament novice random random --games 8";
    folder.write("saved", saved);
    folder.run(&format!("{line}0 --checkpoint saved")).fails(1, &["games 8, not 80"]);
    for (line, left) in [(line.to_owned(), "2 of 3"), (format!("{line} heuristic"), "5 of 6")] {
        folder.write("saved", saved);
        let resumed = folder.run(&format!("{line} --checkpoint saved"));
        assert_holds(&resumed.stderr, &[left]);
        assert_eq!(resumed.ok(), folder.run(&format!("{line} --seed 1")).ok());
    }

    for count in ["/state/pairings/0/summary/draws", "/state/slices/1/draws"] {
        let mut damaged: Value = serde_json::from_str(saved).unwrap();
        damaged["state"]["slices"]["1"]["version"] = json!(env!("CARGO_PKG_VERSION"));
        *damaged.pointer_mut(count).unwrap() = json!(u64::MAX);
        folder.write("saved", damaged.to_string());
        folder.run(&format!("{line} --checkpoint saved")).fails(1, &["checkpoint is damaged"]);
    }
}
