//! Parameters that take only whole numbers.

use serde_json::json;

use crate::support::{Folder, assert_holds};

const DEEP: &str = "command = 'sh bot.sh'\n[params.depth]\nvalue = 3\nmin = 1\nmax = 6\ninteger = true\n";

#[test]
fn a_fraction_is_refused_by_name() {
    let folder = Folder::new();
    folder.run("briscola sim --bots champion:reach=3.5 novice").fails(2, &["reach must be a whole number"]);
    folder.run("briscola sweep --bots search novice --param samples=1..2.5").fails(2, &["samples must be a whole"]);
    for (wrong, line) in [("value = 3", "line 3"), ("min = 1", "line 4")] {
        folder.write("deep.toml", DEEP.replace(wrong, &format!("{wrong}.5")));
        folder.run("briscola bots deep.toml").fails(2, &[line, "depth must be", "whole number"]);
    }
}

#[cfg(unix)]
#[test]
fn a_program_gets_whole_numbers_from_sweep_and_tune() {
    let folder = Folder::new();
    folder.write("bot.sh", include_str!("../bots/bot.sh"));
    folder.write("deep.toml", DEEP);
    folder.run("briscola sweep --bots deep.toml novice --param depth --games 2 --csv depths.csv").ok();
    let rows = folder.read("depths.csv");
    assert!(
        rows.lines().skip(1).map(|row| row.split(',').next().unwrap()).eq(["1", "2", "3", "4", "5", "6"]),
        "{rows}"
    );

    let report = folder.run("briscola tune deep.toml --games 64 --check-games 2 --seed 1 --json").json();
    let after = report["params"][0]["after"].as_i64().unwrap();
    assert_holds(&folder.read("tuned.toml"), &[&format!("value = {after}\nmin = 1\nmax = 6\n"), "integer = true"]);
    let heard: String =
        folder.names().iter().filter(|name| name.starts_with("heard")).map(|name| folder.read(name)).collect();
    let depths: Vec<&str> = heard.split(r#""depth":"#).skip(1).map(|rest| &rest[..2]).collect();
    assert!(depths.len() > 1000 && depths.iter().all(|depth| depth.ends_with('}')));
}

#[test]
fn the_built_in_bots_are_tuned_in_whole_numbers() {
    let line = "cactus tune bot.toml --params reach,late,horizon --against novice --games 128 --check-games 2 --seed 1";
    let folder = Folder::new();
    folder.write("bot.toml", "base = 'champion'\nparams.reach = 0\nparams.samples = 2");
    let report = folder.run(&format!("{line} --json")).json();
    let mut values = report["steps"].as_array().unwrap().iter().flat_map(|step| step["values"].as_array().unwrap());
    assert!(values.all(|value| value.as_f64().unwrap().fract() == 0.0), "{report}");
    assert_holds(&folder.read("tuned.toml"), &["\nsamples = 2 "]);
}

#[test]
fn a_file_with_the_fractions_of_the_first_tuner_plays_as_it_did() {
    let folder = Folder::new();
    folder.write("old.toml", include_str!("../fixtures/bot-v1-fractions.toml"));
    let summary = folder.run("briscola sim --bots old.toml novice --games 8 --seed 1 --json").json();
    assert_eq!((&summary["params"][0]["reach"], &summary["total_points"]), (&json!(6), &json!([586, 374])));
}
