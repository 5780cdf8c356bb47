use serde_json::{Value, json};

use crate::support::{Folder, assert_holds};

const RUN: &str = "cactus sim --games 301 --seed 8 --limit 20 --free-discard --bots heuristic:call_lead=3 novice";

/// A folder with the three shards of a run, as `1.json` to `3.json`.
fn sharded(run: &str) -> Folder {
    let folder = Folder::new();
    for index in 1..=3 {
        folder.write(&format!("{index}.json"), folder.run(&format!("{run} --shard {index}/3 --json")).ok());
    }
    folder
}

#[test]
fn merge_gives_the_bytes_of_the_unsharded_run_in_any_order() {
    for run in [RUN, "briscola sim --games 1000 --seed 18446744073709551615", "briscola sim --games 1 --seed 1"] {
        let folder = sharded(run);
        let game = run.split(' ').next().unwrap();
        let joined = ["2.json", "3.json", "1.json"].map(|name| folder.read(name)).concat();
        for flag in ["", "--json"] {
            let whole = folder.run(&format!("{run} {flag}")).ok();
            for files in ["1.json 2.json 3.json", "3.json 1.json 2.json"] {
                assert_eq!(folder.run(&format!("{game} merge {files} {flag}")).ok(), whole);
            }
            assert_eq!(folder.feed(&format!("{game} merge - {flag}"), &joined).ok(), whole);
        }
    }
}

#[test]
fn a_shard_says_that_it_is_one() {
    let line = format!("{RUN} --shard 3/3");
    assert_holds(&Folder::new().run(&line).ok(), &["101 games in shard 3/3, seed 8"]);
    let summary = Folder::new().run(&format!("{line} --json")).json();
    assert_eq!(summary["shard"], json!({"index": 3, "count": 3, "total_games": 301}));
}

#[test]
fn files_merge_alike_however_they_were_saved() {
    let folder = sharded(RUN);
    let whole = folder.run(&format!("{RUN} --json")).ok();
    let mut shard: Value = serde_json::from_str(&folder.read("1.json")).unwrap();
    shard["params"][0]["call_lead"] = json!(3);
    shard["node"] = json!("a key from elsewhere");
    shard.sort_all_objects();
    let text = format!("\u{feff}\n{shard:#}\n\n").replace('\n', "\r\n");
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        folder.write("1.json", bytes);
        assert_eq!(folder.run("cactus merge 1.json 2.json 3.json --json").ok(), whole);
    }
}

#[test]
fn what_is_not_the_missing_shard_is_refused_by_name() {
    let folder = sharded(RUN);
    let third = folder.read("3.json");
    let output = |line: &str| folder.run(line).ok();
    let cases: [(String, &[&str]); 14] = [
        (third.replacen(r#""call_lead":3.0"#, r#""call_lead":"n/a""#, 1), &["call_lead is \"n/a\", not a number"]),
        (third.replacen(r#""call_lead":3.0"#, r#""call_lead":null"#, 1), &["call_lead is null"]),
        (third.replace(r#""limit""#, r#""limt""#), &["unknown rule \"limt\""]),
        (folder.read("2.json"), &["shard 2/3 is repeated", "2.json"]),
        (output(&format!("{RUN} --shard 3/4 --json")), &["1.json", "shard.count is 4 and 3"]),
        (output(&format!("{RUN} --shard 3/3 --json").replace("301", "300")), &["total_games is 300 and 301"]),
        (output(&format!("{RUN} --json")), &["not a shard"]),
        (output(&format!("{RUN} --shard 3/3")), &["summary of a simulation", "line 1"]),
        (output("briscola sim --games 301 --seed 8 --shard 3/3 --json"), &["a run of briscola"]),
        (third.replacen('{', r#"{"interrupted":true,"#, 1), &["interrupted", "shard 3/3"]),
        (third.replace(r#""games":101"#, r#""games":100"#), &["damaged"]),
        (third[..200].into(), &["EOF"]),
        ("\n".into(), &["empty"]),
        (" ".repeat(17 << 20), &["16 MiB"]),
    ];
    for (text, words) in cases {
        folder.write("odd.json", text);
        folder.run("cactus merge 1.json 2.json odd.json").fails(1, &[words, &["odd.json"]].concat());
    }
    folder.run("cactus merge 1.json 3.json").fails(1, &["shard 2/3 is missing"]);
    folder.run("cactus merge 1.json 4.json").fails(1, &["cannot read 4.json"]);
    folder.run("cactus merge").fails(2, &["SUMMARY"]);
}
