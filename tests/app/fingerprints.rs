//! Checkpoints and `merge` know a bot by all that decides its play, and not by where it lies.

use std::fs;

use crate::support::{Folder, assert_holds};

/// A file's name, its changed text, and what the refusal then says.
const CHANGES: [(&str, &str, &str); 6] = [
    ("base.toml", "base = \"random\"", "base"),
    ("tuned.toml", "base = \"heuristic:lead_cost=2\"", "lead_cost"),
    ("net.toml", "base = \"policy\"", "weights"),
    ("program.toml", "command = \"sh bot.sh fickle\"", "command"),
    ("bot.sh", concat!(include_str!("../bots/bot.sh"), "# changed"), "files.bot.sh"),
    ("other.toml", "command = \"sh bot.sh\"", "base"),
];

/// The bot that each changed file belongs to.
const BOTS: [&str; 6] = ["derived.toml", "tuned.toml", "net.toml", "program.toml", "program.toml", "other.toml"];

fn with_bots(folder: &Folder, place: &str) {
    fs::create_dir_all(folder.path(place)).unwrap();
    let write = |name: &str, text: &[u8]| folder.write(&format!("{place}/{name}"), text);
    write("base.toml", b"base = \"novice\"");
    write("derived.toml", b"base = \"base.toml\"");
    write("tuned.toml", b"base = \"heuristic:lead_cost=1\"");
    write("net.toml", b"base = \"policy\"\nweights = \"net.weights\"");
    write("net.weights", include_bytes!("../fixtures/weights-v1-briscola.weights"));
    write("program.toml", b"command = \"sh bot.sh\"");
    write("bot.sh", include_bytes!("../bots/bot.sh"));
    write("other.toml", b"base = \"novice\"");
}

fn tournament(bot: &str) -> String {
    format!("briscola tournament {bot} novice --games 4 --seed 1 --json --checkpoint saved")
}

fn shard(folder: &Folder, bot: &str, index: u64) {
    let line = format!("briscola sim --bots novice {bot} --games 4 --seed 1 --json --shard {index}/2");
    folder.write(&format!("{index}.json"), folder.run(&line).ok());
}

#[test]
fn a_changed_bot_plays_its_pairings_again_and_its_shards_are_refused() {
    for ((file, text, cause), bot) in CHANGES.into_iter().zip(BOTS) {
        let folder = Folder::new();
        with_bots(&folder, ".");
        folder.run(&tournament(bot)).ok();
        shard(&folder, bot, 1);
        folder.write(file, text);
        shard(&folder, bot, 2);
        let [changed, unchanged] = [(); 2].map(|()| folder.run(&tournament(bot)));
        assert!(!changed.stderr.contains("Going on") && unchanged.stderr.contains("0 of 1 pairing"), "{changed:?}");
        assert_eq!(changed.ok(), folder.run(&tournament(bot).replace("saved", "fresh")).ok());
        folder.run("briscola merge 1.json 2.json").fails(1, &["different runs", cause]);
    }
}

#[test]
fn the_move_timeout_counts_only_for_a_program() {
    let folder = Folder::new();
    with_bots(&folder, ".");
    folder.run(&tournament("program.toml")).ok();
    folder.run(&tournament("program.toml --move-timeout 9")).fails(1, &["move_timeout is 10.0 and 9.0"]);
    shard(&folder, "program.toml", 1);
    shard(&folder, "program.toml --move-timeout 9", 2);
    folder.run("briscola merge 1.json 2.json").fails(1, &["move_timeout"]);
    shard(&folder, "random", 1);
    shard(&folder, "random --move-timeout 9", 2);
    folder.run("briscola merge 1.json 2.json").ok();
}

#[test]
fn tuning_and_training_check_their_opponents() {
    for line in ["tune --games 64", "train --layers 64 --batch 32 --games 32"] {
        let folder = Folder::new();
        with_bots(&folder, ".");
        let line = format!("briscola {line} --against derived.toml --out new.toml --checkpoint saved");
        folder.run(&line).ok();
        folder.write("base.toml", "base = \"random\"");
        folder.run(&line).fails(1, &["bot derived.toml has changed", "\"novice\"", "\"random\""]);
    }
}

#[test]
fn the_same_bot_in_another_folder_still_matches() {
    for bot in ["derived.toml", "net.toml", "program.toml"] {
        let folder = Folder::new();
        with_bots(&folder, "here");
        with_bots(&folder, "far/away");
        let report = folder.run(&tournament(&format!("here/{bot}"))).ok();
        assert_eq!(folder.run(&tournament(&format!("far/away/{bot}"))).ok(), report.replace("here/", "far/away/"));
        shard(&folder, &format!("here/{bot}"), 1);
        shard(&folder, folder.path(&format!("far/away/{bot}")).to_str().unwrap(), 2);
        assert_eq!(folder.run("briscola merge 1.json 2.json --json").json()["games"], 4);
    }
}

#[test]
fn a_command_with_another_path_to_the_same_script_still_matches() {
    let folder = Folder::new();
    for (index, place) in [(1, "here"), (2, "far/away")] {
        with_bots(&folder, place);
        let mut command =
            folder.command(&format!("briscola sim --games 4 --seed 1 --json --shard {index}/2 --bots novice"));
        let output = command.arg(format!("exec:sh {place}/bot.sh")).output().unwrap();
        folder.write(&format!("{index}.json"), output.stdout);
    }
    assert_eq!(folder.run("briscola merge 2.json 1.json --json").json()["bots"][1], "exec:sh here/bot.sh");
}

#[test]
fn a_shard_without_fingerprints_merges_with_one_that_has_them() {
    let folder = Folder::new();
    shard(&folder, "random", 1);
    shard(&folder, "random", 2);
    let whole = folder.run("briscola merge 1.json 2.json --json").ok();
    let mut old: serde_json::Value = folder.read("1.json").parse().unwrap();
    old.as_object_mut().unwrap().remove("fingerprints").unwrap();
    folder.write("1.json", old.to_string());
    assert_eq!(folder.run("briscola merge 1.json 2.json --json").ok(), whole);
}

#[test]
fn stored_fingerprints_still_match_their_bots() {
    let folder = Folder::new();
    folder.write("program.toml", "command = \"sh bot.sh\"");
    folder.write("bot.sh", "exec sh real.sh\n");
    folder.write("real.sh", include_bytes!("../bots/bot.sh"));
    for checkpoint in [
        include_str!("../fixtures/checkpoint-v1-fingerprints.json"),
        include_str!("../fixtures/checkpoint-v2-signatures.json"),
    ] {
        folder.write("saved", checkpoint);
        let resumed = folder.run(&tournament("program.toml"));
        assert_holds(&resumed.stderr, &["0 of 1 pairing"]);
        assert_eq!(resumed.json()["pairings"][0]["games"], 4);
    }
    folder.write("shards", include_str!("../fixtures/summary-v1-fingerprints.jsonl"));
    assert_eq!(folder.run("briscola merge shards --json").json()["games"], 4);
}

/// A program whose command and script are always the same, and which takes its `strategy` from a file beside them.
fn with_importer(folder: &Folder, place: &str, strategy: &str) -> String {
    const MAIN: &str = r#"
        read -r line; echo '{"name": "importer"}'
        while read -r line; do
            first=${line##*\"legal\":\[\"}; first=${first%%\"*}
            last=${line%\"*}; last=${last##*\"}
            . ./strategy.sh
            echo "{\"move\": \"$move\"}"
        done"#;
    fs::create_dir_all(folder.path(place)).unwrap();
    folder.write(&format!("{place}/main.sh"), MAIN);
    folder.write(&format!("{place}/strategy.sh"), strategy);
    folder.write(&format!("{place}/bot.toml"), "command = \"sh main.sh\"");
    format!("{place}/bot.toml")
}

#[test]
fn a_program_that_imports_another_strategy_is_another_bot() {
    let rarely = r#"case $line in *'"stock":0'*) move=$last ;; *) move=$first ;; esac"#;
    for (place, strategy) in [("ada", "move=$last"), ("bob", "move=$last"), ("ada", rarely)] {
        let folder = Folder::new();
        let ada = with_importer(&folder, "ada", "move=$first");
        folder.run(&tournament(&ada)).ok();
        shard(&folder, &ada, 1);
        let other = with_importer(&folder, place, strategy);
        shard(&folder, &other, 2);
        let replayed = folder.run(&tournament(&other));
        assert!(!replayed.stderr.contains("Going on"), "{replayed:?}");
        assert_eq!(replayed.ok(), folder.run(&tournament(&other).replace("saved", "fresh")).ok());
        folder.run("briscola merge 1.json 2.json").fails(1, &["different runs", "its move differs"]);
    }
}

#[test]
fn a_renamed_program_plays_only_its_own_pairings_again() {
    let folder = Folder::new();
    let [ada, bob] = ["ada", "bob"].map(|place| with_importer(&folder, place, "move=$first"));
    folder.run(&tournament(&format!("{ada} random"))).ok();
    assert_holds(&folder.run(&tournament(&format!("{bob} random"))).stderr, &["2 of 3 pairings"]);
}

#[test]
fn tuning_notices_what_an_opponent_imports() {
    let folder = Folder::new();
    let ada = with_importer(&folder, "ada", "move=$first");
    let line = format!("briscola tune --games 64 --check-games 2 --against {ada} --out new.toml --checkpoint saved");
    folder.run(&line).ok();
    with_importer(&folder, "ada", "move=$last");
    folder.run(&line).fails(1, &["bot ada/bot.toml has changed", "its move differs"]);
}

#[test]
fn a_program_that_is_not_repeatable_resumes_until_it_changes() {
    let folder = Folder::new();
    let noisy = |usual: &str| {
        format!(
            r#": "${{dice:=$$}}"; dice=$(((dice * 1103515245 + 12345) % 2147483648))
            if [ $((dice / 65536 % 5)) = 0 ]; then move=$last; else move={usual}; fi"#
        )
    };
    let ada = with_importer(&folder, "ada", &noisy("$first"));
    folder.run(&tournament(&ada)).ok();
    assert!(folder.read("saved").contains("\"again\""));
    assert_holds(&folder.run(&tournament(&ada)).stderr, &["0 of 1 pairing"]);
    with_importer(&folder, "ada", &noisy("$last"));
    assert!(!folder.run(&tournament(&ada)).stderr.contains("Going on"));
}

#[test]
fn a_command_that_names_its_own_log_matches_itself() {
    let folder = Folder::new();
    let ada = with_importer(&folder, "ada", "move=$first; echo $$ >>\"$1\"");
    folder.write(&ada, "command = \"sh main.sh ./moves.log\"");
    let line = tournament(&format!("{ada} --trust"));
    folder.run(&line).ok();
    assert_holds(&folder.run(&line).stderr, &["0 of 1 pairing"]);
    shard(&folder, &ada, 1);
    shard(&folder, &ada, 2);
    folder.run("briscola merge 1.json 2.json").ok();
}

#[test]
fn a_program_that_cannot_start_neither_gets_results_nor_loses_them() {
    let folder = Folder::new();
    folder.write("program.toml", "command = \"sh bot.sh\"");
    folder.write("bot.sh", "exec sh real.sh\n");
    folder.write("real.sh", include_bytes!("../bots/bot.sh"));
    folder.run(&tournament("program.toml")).ok();
    folder.write("real.sh", "exit 3");
    folder.run(&tournament("program.toml")).fails(1, &["did not start"]);
    folder.write("real.sh", include_bytes!("../bots/bot.sh"));
    assert_holds(&folder.run(&tournament("program.toml")).stderr, &["0 of 1 pairing"]);
}
