//! A file of tips is a bot like any other.

use serde_json::{Value, json};

use crate::support::{Folder, assert_holds};

const MINE: &str = r#"game = "briscola"
base = "novice"
tips = [
  "take with highest plain",
  "never take with trump if table_points < worth",
  "never lead trump if trick < 11",
]

[params.worth]
value = 0
min = 0
max = 11
integer = true
"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("mine.toml", MINE);
    folder.write("kept.toml", include_str!("../fixtures/bot-v1-tips.toml"));
    folder
}

/// The rounds of some games against `novice`.
fn games(folder: &Folder, game: &str, bot: &str) -> Vec<Value> {
    folder.run(&format!("{game} sim --bots {bot} novice --games 40 --seed 1 --record games.jsonl")).ok();
    folder.read("games.jsonl").lines().map(|line| line.parse::<Value>().unwrap()["rounds"].take()).collect()
}

#[test]
fn tips_that_spell_out_the_novice_play_its_games() {
    let folder = folder();
    folder.write("spelt.toml", "tips = ['take with lowest card', 'duck with lowest card', 'lead lowest card']");
    assert_eq!(games(&folder, "briscola", "spelt.toml"), games(&folder, "briscola", "novice"));
}

#[test]
fn tips_that_never_fit_change_no_base() {
    let folder = folder();
    for base in ["random", "medium", "search:samples=2", "policy:temperature=1"] {
        folder.write("idle.toml", format!("base = '{base}'\ntips = ['call if total > 99', 'never look if round > 1']"));
        assert_eq!(games(&folder, "cactus", "idle.toml"), games(&folder, "cactus", base), "{base}");
    }
}

#[test]
fn tips_come_before_those_of_their_base() {
    let folder = folder();
    folder.write("upper.toml", "base = 'mine.toml:worth=10'\ntips = ['lead highest card if points >= worth']");
    folder.write("whole.toml", MINE.replace("tips = [", "tips = ['lead highest card if points >= 10',"));
    assert_eq!(games(&folder, "briscola", "upper.toml"), games(&folder, "briscola", "whole.toml:worth=10"));
}

#[test]
fn tips_play_in_the_lanes_with_a_memory_and_every_rule() {
    let folder = folder();
    let score = |memory| {
        let ended = folder.run(&format!(
            "cactus sim --bots kept.toml{memory} medium --limit --free-discard --games 4000 --seed 1 --json"
        ));
        assert!(!ended.stderr.contains("engine: scalar"), "{ended:?}");
        ended.json()["score"].as_f64().unwrap()
    };
    assert!(score(":memory=0.3") + 0.05 < score("") && score("") < score(":memory=1"));
}

#[cfg(unix)]
#[test]
fn a_program_is_asked_only_about_the_moves_that_are_left() {
    let folder = folder();
    folder.write("bot.sh", include_str!("../bots/bot.sh"));
    folder.write("over.toml", "command = 'sh bot.sh'\ntips = ['lead lowest card', 'never duck with highest card']");
    let summary = folder.run("briscola sim --bots over.toml novice --games 2 --seed 1 --threads 1 --json").json();
    assert_eq!(summary["forfeits"], json!([0, 0]));
    let heard: String =
        folder.names().iter().filter(|name| name.starts_with("heard")).map(|name| folder.read(name)).collect();
    let asked: Vec<Value> =
        heard.lines().map(|line| line.parse().unwrap()).filter(|it: &Value| it["type"] == "move").collect();
    let count = |cards: &Value| cards.as_array().map_or(0, Vec::len);
    for message in &asked {
        assert!(message["view"]["table"].is_string(), "{message}");
        assert_eq!(count(&message["legal"]) + count(&message["ruled_out"]), count(&message["view"]["hand"]));
    }
    assert!(asked.iter().any(|message| count(&message["ruled_out"]) > 0));
}

#[test]
fn sweep_and_tune_set_a_tip_s_number() {
    let folder = folder();
    let sweep =
        folder.run("briscola sweep --bots mine.toml heuristic --param worth=0,3 --games 4000 --seed 1 --json").json();
    assert!(
        sweep["points"][1]["summary"]["score"].as_f64() > sweep["points"][0]["summary"]["score"].as_f64(),
        "{sweep}"
    );

    folder.run("briscola tune mine.toml --against heuristic --games 200k --seed 1 --out tuned.toml").ok();
    let [before, after] = ["mine", "tuned"].map(|name| folder.run(&format!("briscola bots {name}.toml --json")).json());
    let tips =
        |bots: &Value| Vec::from_iter(bots["bots"][0]["tips"].as_array().unwrap().iter().map(|it| it["tip"].clone()));
    assert_eq!(tips(&before), tips(&after));
    assert!(after["bots"][0]["params"][0]["value"].as_u64() > Some(0), "{after}");
}

#[test]
fn tips_enter_a_tournament_and_serve_as_a_reference() {
    let folder = folder();
    assert_holds(&folder.run("briscola tournament mine.toml novice --games 200").ok(), &["mine.toml"]);
    games(&folder, "briscola", "mine.toml");
    let review = folder.run("briscola review games.jsonl --player mine.toml --reference mine.toml --json").json();
    assert_eq!(review["players"][0]["cost"], 0.0);
}

#[test]
fn a_bot_is_known_by_its_tips_and_not_by_how_they_are_typed() {
    let folder = folder();
    let line = "briscola sim --bots mine.toml novice --games 100 --seed 1";
    let shard =
        |number| folder.write(&format!("{number}.json"), folder.run(&format!("{line} --shard {number}/2 --json")).ok());
    shard(1);
    folder.run(&format!("{line} --checkpoint saved")).ok();
    folder.write("mine.toml", MINE.replace("trick < 11", "TRICK<11"));
    shard(2);
    folder.run("briscola merge 1.json 2.json").ok();

    folder.write("mine.toml", MINE.replace("trick < 11", "trick < 12"));
    shard(2);
    folder.run("briscola merge 1.json 2.json").fails(1, &["tip 3", "trick < 12"]);
    folder.run(&format!("{line} --checkpoint saved")).fails(1, &["tip 3"]);
}

#[test]
fn bots_says_each_tip_and_tips_lists_every_word() {
    let folder = folder();
    let english = ["2. Never take a trick with a trump if the led card is worth at most 9 points.", "play as novice"];
    assert_holds(&folder.run("briscola bots mine.toml:worth=10").ok(), &english);
    assert_holds(&folder.run("cactus bots kept.toml --lang it").ok(), &["1. Non usare mai un 6 per spiare", "memory"]);
    assert_holds(&folder.run("briscola tips").ok(), &["duck with", "highest", "blank", "trumps_out", "may hold"]);
    assert_holds(&folder.run("cactus tips --lang it").ok(), &["swap unknown for lowest", "to_limit", "il limite meno"]);
}

#[test]
fn a_fault_in_a_file_of_tips_gets_its_line() {
    let folder = folder();
    let many = format!("tips = [{}", "'lead lowest ace',".repeat(98));
    for ([old, new], words) in [
        (["lead trump", "lead trupm"], &["line 6", "\"trupm\"", "nearest is \"trump\""][..]),
        (["trick < 11", "drawn < 11"], &["line 6", "no fact \"drawn\""]),
        (["trick < 11", "trick < 1"], &["line 6", "never fit"]),
        (["< worth", "< 10"], &["line 9", "neither a command nor a tip uses worth"]),
        (["tips = [", &many], &["line 3", "at most 100 tips"]),
        (["[params.worth]", "[params]\nworht = 1\n[params.worth]"], &["line 10", "nearest is \"worth\""]),
    ] {
        folder.write("bad.toml", MINE.replace(old, new));
        folder.run("briscola sim --bots bad.toml novice").fails(2, words);
    }
    folder.write("hidden.toml", MINE.replace("take with highest plain", "lead lowest card"));
    let ended = folder.run("briscola sim --bots hidden.toml novice --games 2");
    assert_holds(&ended.stderr, &["warning: hidden.toml, line 6", "can never fit", "\"lead lowest card\" comes first"]);
    ended.ok();
}
