//! The `tune` command.

use crate::support::{Folder, assert_holds, wait_until};

const RECKLESS: &str = "heuristic:call_lead=-15,own_knowledge=-2";
const SMALL: &str = "briscola tune --games 20k --against novice heuristic --seed 3 --json";

#[test]
fn tuning_mends_bad_parameters_and_sim_confirms_the_reported_score() {
    let folder = Folder::new();
    let line =
        format!("cactus tune {RECKLESS} --params call_lead,own_knowledge --games 200k --check-games 20k --seed 1");
    let report = folder.run(&format!("{line} --json --csv steps.csv --plot steps.svg")).json();
    assert!(report["gain_ci"][0].as_f64().unwrap() > 0.03, "{report}");
    assert!(report["after"][0]["score"].as_f64().unwrap() > 0.48 && report["found"] == true, "{report}");

    let sim = folder.run("cactus sim --bots tuned.toml heuristic --games 20k --seed 1 --json").json();
    assert_eq!((&sim["wins"], &sim["params"]), (&report["after"][0]["wins"], &report["after"][0]["params"]));
    assert_eq!(sim["params"][0]["impatience"], sim["params"][1]["impatience"], "it was not to be tuned");
    assert!(folder.read("steps.csv").starts_with("games,score,call_lead,own_knowledge\n"));
    assert_holds(&folder.read("steps.svg"), &["<svg", "Games played"]);
}

#[test]
fn a_seed_gives_the_same_bot_on_any_number_of_threads() {
    let folder = Folder::new();
    let [one, three] = [1, 3].map(|n| folder.run(&format!("{SMALL} --threads {n} --out {n}.toml")).ok());
    assert_eq!(one, three);
    assert_eq!(folder.read("1.toml").replace("name = \"1\"", "name = \"3\""), folder.read("3.toml"));
}

#[test]
fn a_killed_run_resumes_to_the_result_of_an_unbroken_one() {
    let folder = Folder::new();
    let line = SMALL.replace("20k", "300k") + " --out bot.toml";
    let mut running = folder.spawn(&format!("{line} --checkpoint saved.json"));
    wait_until("there is a checkpoint", || folder.path("saved.json").exists());
    running.child().kill().unwrap();
    drop(running);
    let saved: serde_json::Value = serde_json::from_str(&folder.read("saved.json")).unwrap();
    assert!(saved["state"]["steps"].as_array().unwrap().len() < 200, "it was killed too late to show anything");

    let resumed = folder.run(&format!("{} --checkpoint saved.json", line.replace(" --seed 3", ""))).ok();
    assert_eq!(resumed, Folder::new().run(&line).ok());
}

#[test]
fn a_checkpoint_of_format_1_resumes_and_one_of_other_work_is_refused() {
    let folder = Folder::new();
    let fixture = include_str!("../fixtures/checkpoint-v1-tune.json");
    let params =
        "trump_keep=1,trump_rank=1,trump_points=1,plain_points=1,lead_cost=1,exposure=1,trump_fear=1,last_draw=1";
    let line = format!("briscola tune heuristic:{params} --params lead_cost --against novice --checkpoint saved.json");
    folder.write("saved.json", fixture);
    folder.run(&format!("{line} --games 640")).fails(1, &["saved.json", "games 320, not 640"]);
    folder.run(&format!("{line} --games 320 --seed 8")).fails(1, &["saved.json", "seed 7"]);
    assert_eq!(folder.read("saved.json"), fixture);

    let saved: serde_json::Value = serde_json::from_str(fixture).unwrap();
    let report = folder.run(&format!("{line} --games 320 --json")).json();
    assert_eq!(report["steps"].as_array().unwrap()[..2], saved["state"]["steps"].as_array().unwrap()[..]);
    assert_eq!(report["steps"].as_array().unwrap().len(), 5);

    for (damaged, cause) in [(&fixture[..200], "not a checkpoint"), (r#"{"format": 2}"#, "format 2")] {
        folder.write("saved.json", damaged);
        folder.run(&format!("{line} --games 320 --out other.toml")).fails(1, &["saved.json", cause]);
    }
}

#[test]
fn mistakes_are_found_before_any_game() {
    let folder = Folder::new();
    folder.run("cactus tune novice").fails(2, &["novice has no parameter"]);
    folder.run("cactus tune --params cal_lead").fails(2, &["nearest is \"call_lead\""]);
    folder.run("cactus tune --out bot.txt").fails(2, &[".toml"]);
    folder.run("cactus tune --games 1G --out missing/bot.toml").fails(1, &["missing/bot.toml"]);
    folder.run("cactus tune --csv a --plot a").fails(2, &["two outputs"]);
    folder.write("tuned.toml", "precious");
    folder.run("cactus tune").fails(2, &["tuned.toml exists"]);
    assert_eq!(folder.names(), ["tuned.toml"]);
}

fn tuned_names(report: &serde_json::Value) -> Vec<&str> {
    report["params"].as_array().unwrap().iter().map(|param| param["name"].as_str().unwrap()).collect()
}

#[test]
fn a_handicap_or_a_budget_moves_only_when_it_is_named() {
    let folder = Folder::new();
    let tune = |words: &str| folder.run(&format!("cactus tune {words} --check-games 2 --seed 1 --json --out new.toml"));
    let report = tune("heuristic:memory=0.8 --games 20k").json();
    assert_eq!((tuned_names(&report).len(), &report["after"][0]["params"][0]["memory"]), (8, &0.8.into()));
    assert!(tune("heuristic:memory=0.8 --games 20k --params memory").json()["params"][0]["after"].as_f64() > Some(0.9));
    assert_eq!(tuned_names(&tune("champion:samples=1 --games 1").json()), ["trust"]);
    tune("search").fails(2, &["a handicap or a budget: samples"]);
    tune("policy:temperature=1").fails(2, &["temperature"]);
    folder.write("deep.toml", "command = \"true\"\nparams.depth = { value = 1, min = 1, max = 9, held = true }");
    tune("deep.toml").fails(2, &["depth"]);
}

#[test]
fn a_stored_search_that_moved_a_handicap_goes_on_without_it() {
    let folder = Folder::new();
    folder.write("saved", include_str!("../fixtures/checkpoint-v1-tune-memory.json"));
    let resumed = folder.run("cactus tune heuristic:memory=0.8 --games 320 --json --checkpoint saved");
    assert_holds(&resumed.stderr, &["saves playing 320 games"]);
    assert_eq!(resumed.json()["after"][0]["params"][0]["memory"], 0.8);
}

#[test]
fn a_search_that_finds_nothing_says_so_and_makes_the_bot_no_worse() {
    let folder = Folder::new();
    let line = "cactus tune tuned --games 640 --check-games 20k --seed 1 --out new.toml";
    assert_holds(&folder.run(line).ok(), &["Gain on fresh deals: -", "found nothing"]);
    assert_eq!(folder.run(&format!("{line} --json")).json()["found"], false);
    let sim = folder.run("cactus sim --bots new.toml tuned --games 2 --json").json();
    assert_eq!(sim["params"][0], sim["params"][1]);
}
