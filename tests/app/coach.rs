//! `coach` finds tips that gain, and claims nothing else.

use serde_json::{Value, json};

use crate::support::{Ended, Folder, assert_holds};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn texts(lesson: &Value) -> Vec<&str> {
    lesson["tips"].as_array().unwrap().iter().map(|tip| tip["tip"].as_str().unwrap()).collect()
}

#[test]
fn a_fresh_sim_confirms_the_tips_and_threads_change_nothing() {
    let cactus = ("cactus", "--memory 0.8", "--limit 30 --free-discard", 8000);
    for (game, flags, rules, games) in [("briscola", "novice", "", 12_000), cactus] {
        let folder = Folder::new();
        let line = format!("{game} coach {flags} {rules} --tips 3 --games {games} --seed 1 --json");
        let lesson = folder.run(&format!("{line} --threads 1")).json();
        assert_eq!(lesson, folder.run(&format!("{line} --threads 3")).json());
        assert_eq!((texts(&lesson).len(), folder.names()), (3, vec!["coached.toml".into()]), "{lesson}");
        assert!(number(&lesson["gain_ci"][0]) > 0.05, "{lesson}");

        let sim = |games, seed| {
            folder
                .run(&format!("{game} sim --bots coached.toml heuristic {rules} --games {games} --seed {seed} --json"))
                .json()
        };
        assert_eq!(sim(games, 1)["score"], lesson["score"]);
        assert!((number(&sim(40_000, 2)["score"]) - number(&lesson["score"])).abs() < 0.02, "{lesson}");

        folder.run(&format!("{line} --out coached.toml")).ok();
        let again =
            folder.run(&format!("{game} coach coached.toml {rules} --tips 0 --games {games} --seed 1 --json")).json();
        assert_eq!((&again["tips"], &again["before"]), (&lesson["tips"], &lesson["before"]));
    }
}

#[test]
fn the_findings_have_the_shipped_cards_which_beat_the_heuristic() {
    let findings = Vec::from_iter(include_str!("../../sim-results/README.md").split_whitespace()).join(" ");
    for game in ["briscola", "cactus"] {
        let folder = Folder::new();
        for tip in folder.run(&format!("{game} bots basic --json")).json()["bots"][0]["tips"].as_array().unwrap() {
            assert_holds(&findings, &[tip["says"].as_str().unwrap()]);
        }
        let summary = folder.run(&format!("{game} sim --bots basic heuristic --games 100k --seed 1 --json")).json();
        assert!(number(&summary["score_ci"][0]) > 0.5, "{summary}");
    }
}

#[test]
fn it_finds_a_planted_fault_in_a_script_and_in_a_network() {
    for base in ["heuristic", "policy"] {
        let folder = Folder::new();
        folder.write("faulty.toml", format!("base = '{base}'\ntips = ['never match']"));
        let lesson = folder.run("cactus coach faulty.toml --tips 1 --games 10k --seed 1 --json").json();
        assert!(texts(&lesson)[0].starts_with("match") && number(&lesson["gain"]) > 0.04, "{lesson}");
    }
}

#[test]
fn it_claims_nothing_for_policy() {
    let folder = Folder::new();
    let lesson = folder.run("cactus coach policy --against policy --games 6000 --seed 1 --json").json();
    assert_eq!((&lesson["tips"], &lesson["gain"], folder.names()), (&json!([]), &json!(0.0), vec![]));
}

#[test]
fn sayings_are_priced_without_a_file() {
    let folder = Folder::new();
    let tried = |flags: &str, sayings: &[&str]| -> Ended {
        folder
            .command(&format!("briscola coach novice --games 4000 --seed 1 {flags} --try"))
            .args(sayings)
            .output()
            .unwrap()
            .into()
    };
    let sayings =
        ["Take with highest plain", "lead lowest card if trick = 1", "never take with trump if table_points < 3"];
    let lesson = tried("--json", &sayings).json();
    assert_eq!(texts(&lesson)[0], "take with highest plain");
    let [good, idle, never] = [0, 1, 2].map(|place| &lesson["tips"][place]);
    assert!(number(&good["gain_ci"][0]) > 0.0 && number(&good["fits"]) > number(&good["overrules"]), "{lesson}");
    // The bot opens half of the games, with the card that it would lead anyway.
    assert_eq!([&idle["gain"], &idle["fits"], &idle["overrules"]], [&json!(0.0), &json!(0.5), &json!(0.0)]);
    assert!(number(&never["overrules"]) > 0.0, "{lesson}");

    assert_holds(&tried("--lang it", &sayings).ok(), &["Quando apri\n  1. Apri con", "Quando rispondi", "Vale +"]);
    tried("", &["lead lowest trumpet"]).fails(2, &["tip 1", "nearest is \"trump\"", "). `briscola tips` lists"]);
    folder
        .command("briscola coach --try")
        .args([sayings[0], "heuristic"])
        .output()
        .map(Ended::from)
        .unwrap()
        .fails(2, &["before --try"]);
    folder.run("briscola coach --try never lead trump").fails(2, &["needs quotes"]);
    folder.run("briscola coach novice --tips 0").fails(2, &["no tips to price"]);
    folder.run("briscola coach --games 1e9").fails(2, &["20,000,000"]);
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_saying_that_never_comes_up_points_to_the_rules() {
    let folder = Folder::new();
    let card = |flags: &str| {
        let mut command = folder.command(&format!("cactus coach novice --games 400 --seed 1 {flags} --try"));
        Ended::from(command.arg("call if round > 1").output().unwrap()).ok()
    };
    assert_holds(&card(""), &["It never came up", "--limit"]);
    assert!(!card("--limit").contains("never came up"));
}

#[test]
fn a_condition_that_only_a_match_could_make_false_gets_a_warning() {
    let folder = Folder::new();
    folder.write("mine.toml", "game = 'cactus'\ntips = ['call if total < 5']");
    let warning = r#"in the tip "call if total < 5", "total" is always 0"#;
    for line in ["sim --bots mine.toml mine.toml", "coach mine.toml --tips 0", "tournament mine.toml novice"] {
        let stderr = folder.run(&format!("cactus {line} --games 400")).stderr;
        assert_eq!(stderr.matches(warning).count(), 1, "{stderr}");
        assert!(!folder.run(&format!("cactus {line} --games 400 --limit")).stderr.contains("warning"));
    }
    let tried = folder.command("cactus coach --games 400 --try").arg("call if total < 5").output().unwrap();
    assert_holds(&Ended::from(tried).stderr, &[warning]);
    assert!(!folder.run("cactus tournament --games 2").stderr.contains("warning"));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_keeps_the_tips_that_are_proved() {
    let folder = Folder::new();
    let mut pty = crate::pty::Pty::spawn(&folder.command("briscola coach --tips 50 --games 100k --seed 1 --threads 1"));
    pty.wait_for("a tip", |pty| pty.screen().contains("/50 tips") && !pty.screen().contains(" 0/50"));
    pty.signal("INT");
    assert_eq!(pty.end(), 130);
    assert_holds(&pty.scrollback(), &["Interrupted before these tips were priced", "Wrote coached.toml"]);
    let kept = folder.run("briscola sim --bots coached.toml heuristic --games 4000 --seed 1 --json").json();
    assert!(number(&kept["score"]) > 0.2, "{kept}");
}

#[test]
fn a_bot_file_without_its_extension_is_pointed_out() {
    let folder = Folder::new();
    folder.write("mine.toml", "");
    folder.run("briscola coach mine").fails(2, &[r#""mine" is no bot; write "mine.toml""#]);
    folder.run("briscola coach yours").fails(2, &["unknown bot"]);
}
