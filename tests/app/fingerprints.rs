//! Checkpoints and `merge` know a bot by all that decides its play, and not by where it lies.

use std::fs;

use crate::support::{Folder, assert_holds, wait_until};

/// A file's name, its changed text, and what the refusal then says.
const CHANGES: [(&str, &str, &str); 6] = [
    ("base.toml", "base = \"random\"", "base"),
    ("tuned.toml", "base = \"heuristic:lead_cost=2\"", "lead_cost"),
    ("net.toml", "base = \"policy\"", "weights"),
    ("program.toml", "command = \"sh bot.sh last\"", "command"),
    ("bot.sh", concat!(include_str!("../bots/bot.sh"), "# changed"), "bot.sh differs"),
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

fn sim(bot: &str) -> String {
    format!("briscola sim --bots {bot} novice --games 8 --seed 1 --json --checkpoint saved")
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
    folder.write("real.sh", "exec sh .unlisted.sh\n");
    folder.write(".unlisted.sh", include_bytes!("../bots/bot.sh"));
    for checkpoint in [
        include_str!("../fixtures/checkpoint-v1-fingerprints.json"),
        include_str!("../fixtures/checkpoint-v2-signatures.json"),
        include_str!("../fixtures/checkpoint-v2-files.json"),
    ] {
        folder.write("saved", checkpoint);
        let resumed = folder.run(&tournament("program.toml"));
        assert_holds(&resumed.stderr, &["0 of 1 pairing"]);
        assert_eq!(resumed.json()["pairings"][0]["games"], 4);
    }
    for shards in [
        include_str!("../fixtures/summary-v1-fingerprints.jsonl"),
        include_str!("../fixtures/summary-v1-signatures.jsonl"),
        include_str!("../fixtures/summary-v1-files.jsonl"),
    ] {
        folder.write("shards", shards);
        assert_eq!(folder.run("briscola merge shards --json").json()["games"], 4);
    }
    folder.write("saved", include_str!("../fixtures/checkpoint-v1-sim-signatures.json"));
    assert_holds(&folder.run(&sim("program.toml")).stderr, &["saves playing 8 games"]);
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
        folder.run("briscola merge 1.json 2.json").fails(1, &["different runs", "strategy.sh differs"]);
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
    folder.run(&line).fails(1, &["bot ada/bot.toml has changed", "strategy.sh differs"]);
}

#[test]
fn a_program_that_is_not_repeatable_resumes_until_it_changes() {
    // The first differs from process to process, and the second from game to game.
    for seed in ["$(($(od -An -N2 -tu2 /dev/urandom)))", "1"] {
        let folder = Folder::new();
        let noisy = |usual: &str| {
            format!(
                r#": "${{dice:={seed}}}"; dice=$(((dice * 1103515245 + 12345) % 2147483648))
                if [ $((dice / 65536 % 2)) = 0 ]; then move=$last; else move={usual}; fi"#
            )
        };
        let ada = with_importer(&folder, "ada", &noisy("$first"));
        folder.run(&tournament(&ada)).ok();
        assert_holds(&folder.run(&tournament(&ada)).stderr, &["0 of 1 pairing"]);
        with_importer(&folder, "ada", &noisy("$last"));
        assert_holds(&folder.run(&tournament(&ada)).stderr, &["strategy.sh differs", "played again"]);
    }
}

#[test]
fn an_edit_that_changes_no_early_move_is_seen_by_every_checkpoint() {
    for line in [
        "sim --bots ada/bot.toml novice --games 8",
        "sweep --bots heuristic ada/bot.toml --param lead_cost=1,2 --games 2",
        "tune --against ada/bot.toml --games 64 --check-games 2 --out new.toml",
        "train --against ada/bot.toml --layers 64 --batch 32 --games 32 --check-games 2 --out new.toml",
    ] {
        let folder = Folder::new();
        with_importer(&folder, "ada", "move=$first");
        fs::create_dir(folder.path("ada/tables")).unwrap();
        folder.write("ada/tables/endings.txt", "1 2 3");
        let line = format!("briscola {line} --checkpoint saved");
        folder.run(&line).ok();
        assert_holds(&folder.run(&line).stderr, &["Going on from saved, which saves playing"]);
        folder.write("ada/tables/endings.txt", "1 2 4");
        folder.run(&line).fails(1, &["bot ada/bot.toml has changed", "tables/endings.txt differs"]);
        fs::remove_file(folder.path("ada/tables/endings.txt")).unwrap();
        folder.run(&line).fails(1, &["tables/endings.txt is gone"]);
    }
}

#[test]
fn what_is_no_part_of_a_bot_may_change() {
    let folder = Folder::new();
    with_importer(&folder, ".", "move=$first");
    let files = [".git/HEAD", ".main.sh.swp", "main.sh~", "__pycache__/a.pyc", "env/a.py", "target/a", "slurm-1.out"];
    let change_all = |seed: u64| {
        for file in files.into_iter().chain(["env/pyvenv.cfg", "target/CACHEDIR.TAG"]) {
            fs::create_dir_all(folder.path(file).parent().unwrap()).unwrap();
            folder.write(file, seed.to_string());
        }
        let other = format!("briscola sim --games 2 --seed {seed}");
        folder.write("printed", folder.run(&format!("{other} --csv rows --record games")).ok());
        folder.write("out.txt", format!("loaded\n{}", folder.run(&other).stderr.repeat(seed as usize)));
        folder.write("summary", folder.run(&format!("{other} --json")).ok());
        folder.write("other.toml", format!("base = \"heuristic:lead_cost={seed}\""));
        folder.write(&format!("new-{seed}.sh"), "It has only appeared");
    };
    change_all(1);
    folder.run(&sim("bot.toml")).ok();
    change_all(2);
    assert_holds(&folder.run(&sim("bot.toml")).stderr, &["saves playing 8 games"]);
    folder.write("new-2.sh", "Now it has changed");
    folder.run(&sim("bot.toml")).fails(1, &["new-2.sh differs"]);
}

#[test]
fn an_entrant_that_builds_on_another_changes_with_it() {
    let folder = Folder::new();
    folder.write(".bot.sh", include_bytes!("../bots/bot.sh"));
    for (name, script) in [("first", ". ./.bot.sh"), ("second", ". ./first.sh"), ("third", "first=1; . ./.bot.sh")] {
        folder.write(&format!("{name}.sh"), script);
        folder.write(&format!("{name}.toml"), format!("command = \"sh {name}.sh\""));
    }
    let line = tournament("first.toml second.toml third.toml");
    folder.run(&line).ok();
    folder.write("first.sh", ". ./.bot.sh # edited");
    assert_holds(&folder.run(&line).stderr, &["bot second.toml has changed", "5 of 6 pairings"]);
}

#[test]
fn a_bot_file_can_list_the_files() {
    let folder = Folder::new();
    let ada = with_importer(&folder, "ada", "move=$first");
    folder.write("ada/notes.txt", "one");
    folder.write("book.txt", "one");
    folder.run(&sim(&ada)).ok();
    folder.write("ada/notes.txt", "two");
    folder.run(&sim(&ada)).fails(1, &["notes.txt differs"]);

    folder.write(&ada, "command = \"sh main.sh\"\nfiles = [\"main.sh\", \"strategy.sh\", \"../book.txt\"]");
    assert_holds(&folder.run(&sim(&ada)).stderr, &["saves playing 8 games"]);
    folder.write("book.txt", "two");
    folder.run(&sim(&ada)).fails(1, &["book.txt differs"]);
    fs::remove_file(folder.path("book.txt")).unwrap();
    folder.run(&sim(&ada)).fails(2, &["bot.toml, line 2", "book.txt"]);
}

#[test]
fn a_change_outside_its_folder_shows_in_a_few_stored_games() {
    for (before, after) in [("move=$first", "move=$last"), ("exit 3", "move=$first")] {
        let folder = Folder::new();
        let ada = with_importer(&folder, "ada", "echo >>../asked; . ../library.sh");
        let asked = |line: &str| {
            folder.write("asked", "");
            folder.run(line).ok();
            folder.read("asked").len()
        };
        let line = sim(&ada).replace("--games 8", "--games 40");
        folder.write("library.sh", before);
        let in_a_run = asked(&line.replace("--checkpoint saved", ""));
        assert_eq!(asked(&line), in_a_run);
        assert!((1..=in_a_run * 6 / 40).contains(&asked(&line)));
        folder.write("library.sh", after);
        folder.run(&line).fails(1, &["bot ada/bot.toml has changed", "its move"]);
    }
}

/// Starts a command, and edits `ada`'s strategy once it has been asked for a move.
fn edited_in_a_run(line: &str) -> (Folder, crate::support::Ended) {
    let folder = Folder::new();
    with_importer(&folder, "ada", ": >../asked; until [ -e ../edited ]; do sleep 0.01; done; move=$first");
    let running = folder.spawn(line);
    wait_until("the bot is asked", || folder.path("asked").exists());
    folder.write("ada/new", "move=$last");
    fs::rename(folder.path("ada/new"), folder.path("ada/strategy.sh")).unwrap();
    folder.write("edited", "");
    let ended = running.end();
    (folder, ended)
}

#[test]
fn an_edit_during_a_tournament_costs_the_bots_pairings() {
    let line = "briscola tournament ada/bot.toml novice random --games 4 --seed 1 --json --trust";
    let (folder, ended) = edited_in_a_run(line);
    assert_holds(&ended.stderr, &["has changed during the run: strategy.sh differs"]);
    assert_eq!(ended.ok(), folder.run(line).ok());
}

#[test]
fn the_games_of_a_bot_that_is_edited_while_it_plays_are_not_stored() {
    let (folder, ended) = edited_in_a_run(&sim("ada/bot.toml"));
    ended.fails(1, &["has changed during the run", "strategy.sh differs"]);
    assert_eq!(folder.read("saved").parse::<serde_json::Value>().unwrap()["state"]["games"], 0);
    for line in ["sim --bots ada/bot.toml novice --shard 1/2", "sweep --bots heuristic ada/bot.toml --param lead_cost"]
    {
        let (_, ended) = edited_in_a_run(&format!("briscola {line} --games 4 --seed 1 --json"));
        assert_eq!(ended.stdout, "");
        ended.fails(1, &["has changed during the run"]);
    }
}

#[test]
fn a_rust_bot_is_known_by_its_executable() {
    let folder = Folder::new();
    let copy = folder.path("thrifty");
    let run = |more: &str| {
        // A file that this process had written might still be open in a child of another test.
        let script = format!("cp \"$0\" thrifty; printf '{more}' >>thrifty; ./thrifty \"$@\"");
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(copy.parent().unwrap()).args(["-c", &script]).arg(crate::support::program("thrifty"));
        crate::support::Ended::from(shell.args(sim("thrifty").split(' ').skip(1)).output().unwrap())
    };
    run("").ok();
    assert_holds(&run("").stderr, &["saves playing 8 games"]);
    run("rebuilt").fails(1, &["the executable differs"]);
}

#[test]
fn a_command_that_names_its_own_log_matches_itself() {
    let folder = Folder::new();
    let ada = with_importer(&folder, "ada", "move=$first; echo $$ >>\"$1\"");
    folder.write(&ada, "command = \"sh main.sh ./moves.txt\"");
    let line = tournament(&format!("{ada} --trust"));
    folder.run(&line).ok();
    for index in [1, 2] {
        assert_holds(&folder.run(&line).stderr, &["0 of 1 pairing"]);
        shard(&folder, &ada, index);
    }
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
