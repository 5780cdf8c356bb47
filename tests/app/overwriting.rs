//! No command replaces a file that it reads, or one that the user did not name.

use std::fs;

use crate::support::{Folder, assert_holds, wait_until};

fn contents(folder: &Folder) -> Vec<(String, Vec<u8>)> {
    folder.names().into_iter().map(|name| (name.clone(), fs::read(folder.path(&name)).unwrap())).collect()
}

#[test]
fn a_file_that_is_read_is_never_an_output_under_any_of_its_names() {
    let folder = Folder::new();
    folder.write("base.toml", "base = \"heuristic\"");
    folder.write("a.toml", "base = \"base.toml\"");
    folder.write("net.toml", "base = \"policy\"\nweights = \"net.weights\"");
    folder.write("net.weights", include_bytes!("../fixtures/weights-v1-briscola.weights"));
    folder.write("program.toml", "command = \"sh bot.sh\"");
    folder.write("bot.sh", include_str!("../bots/bot.sh"));
    folder.write("games", include_str!("../fixtures/record-v1-briscola.jsonl"));
    std::os::unix::fs::symlink("games", folder.path("link.svg")).unwrap();
    fs::hard_link(folder.path("a.toml"), folder.path("twin")).unwrap();
    let before = contents(&folder);
    for line in [
        "replay games --index 0 --analyze --plot games",
        "replay games --index 0 --analyze --plot link.svg",
        "replay --seed 1 --index 0 --bots a.toml novice --analyze --plot twin",
        "sim --bots a.toml novice --csv a.toml",
        "sim --bots novice a.toml --record ./base.toml",
        "sim --bots a.toml novice --csv twin",
        "sim --bots net.toml novice --csv net.weights",
        "sim --bots program.toml novice --record bot.sh",
        "sweep --bots a.toml novice --param lead_cost --csv base.toml",
        "tournament a.toml novice --checkpoint base.toml",
        "tournament net.toml novice --csv net.weights",
        "tune a.toml --out base.toml",
        "tune --against program.toml --csv bot.sh",
        "train --from net.toml --out net.toml",
        "train --against a.toml --checkpoint twin",
    ] {
        let output = line.rsplit(' ').next().unwrap();
        folder.spawn(&format!("briscola {line}")).end().fails(2, &[output, "a file that this command reads"]);
        assert!(contents(&folder) == before, "{line}");
    }
}

#[test]
fn training_again_keeps_the_weights_and_the_plot_of_the_run_before() {
    let folder = Folder::new();
    let line = "briscola train --layers 64 --batch 32 --games 32";
    folder.run(&format!("{line} --seed 1")).ok();
    fs::rename(folder.path("trained.toml"), folder.path("best.toml")).unwrap();
    let before = contents(&folder);

    let ended = folder.run(&format!("{line} --seed 2 --against best.toml"));
    assert_holds(&ended.stderr, &["Wrote trained-2.weights.", "Wrote trained-2.svg."]);
    ended.ok();
    assert!(before.iter().all(|file| contents(&folder).contains(file)));
    let weights = folder.run("briscola sim --bots best.toml trained.toml --games 2 --json").json()["weights"].take();
    assert_ne!(weights[0], weights[1]);
}

#[test]
fn a_plot_is_not_written_under_the_name_of_another_format() {
    let folder = Folder::new();
    for line in ["tournament", "sweep --param memory", "tune", "train", "replay --seed 1 --index 0 --analyze"] {
        for name in ["x.pdf", "x.png"] {
            folder.spawn(&format!("cactus {line} --plot {name}")).end().fails(2, &[name, "SVG"]);
        }
    }
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_save_has_one_player_at_a_time() {
    let folder = Folder::new();
    folder.write("save", include_str!("../fixtures/save-v1-briscola.jsonl"));
    let line = "briscola play --resume save";
    let mut first =
        crate::support::Running::from(folder.command(line).stdin(std::process::Stdio::piped()).spawn().unwrap());
    std::io::Read::read_exact(first.child().stdout.as_mut().unwrap(), &mut [0]).unwrap();
    let saved = folder.read("save");
    folder.feed(line, "1\n").fails(1, &["save is open elsewhere"]);
    assert_eq!(folder.read("save"), saved);

    // Even a player that was killed leaves the save free.
    drop(first);
    folder.feed(line, "1\n").ok();
    assert_ne!(folder.read("save"), saved);
    assert_eq!(folder.names(), ["save"]);
}

#[test]
fn two_runs_share_neither_a_checkpoint_nor_an_output() {
    for (line, name) in [
        ("tournament --checkpoint", "shared"),
        ("tournament --record", "shared"),
        ("tournament --html", "shared"),
        ("tournament --csv", "shared"),
        ("tournament --plot", "shared"),
        ("sim --record", "shared"),
        ("sweep --param lead_cost --csv", "shared"),
        ("tune --out", "shared.toml"),
        ("train --layers 64 --out", "shared.toml"),
    ] {
        let folder = Folder::new();
        let line = format!("briscola {line} {name} --games 1e10 --threads 1");
        let _first = folder.spawn(&line);
        wait_until("the first is under way", || folder.names().iter().any(|name| name.ends_with(".reserved")));
        for second in [line, format!("cactus sim --games 2 --csv ./{name}")] {
            folder.spawn(&second).end().fails(1, &[name, "another run is writing"]);
        }
    }
}

#[test]
fn no_output_replaces_a_file_of_another_kind() {
    let folder = Folder::new();
    let kinds: [(&str, &[u8], &str); 10] = [
        ("games", include_bytes!("../fixtures/record-v1-cactus.jsonl"), "records"),
        ("save", include_bytes!("../fixtures/save-v1-briscola.jsonl"), "a saved game"),
        ("a.toml", b"base = \"novice\"", "a bot"),
        ("typo.toml", b"bass = \"novice\"", "TOML"),
        ("net", include_bytes!("../fixtures/weights-v1-briscola.weights"), "weights"),
        ("saved", include_bytes!("../fixtures/checkpoint-v1-train.json"), "a checkpoint"),
        ("spool", include_bytes!("../fixtures/checkpoint-v2-tournament.json.spool"), "a checkpoint's games"),
        ("shard", include_bytes!("../fixtures/summary-v1-shards.jsonl"), "results"),
        ("db", b"SQLite format 3\0", "a database"),
        ("bot.py", b"import json", "a program"),
    ];
    kinds.iter().for_each(|(name, bytes, _)| folder.write(name, bytes));
    let records =
        format!("\u{feff}[\n{:#}]", folder.read("games").lines().next().unwrap().parse::<serde_json::Value>().unwrap());
    folder.write("pretty", records.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let before = contents(&folder);
    for (name, kind) in kinds.map(|(name, _, kind)| (name, kind)).into_iter().chain([("pretty", "records")]) {
        for flag in [
            "sim --csv",
            "sim --decisions",
            "sim --record",
            "review - --csv",
            "review - --html",
            "tournament --html",
            "tournament --record",
            "sweep --param lead_cost --csv",
            "tune --csv",
            "train --csv",
        ] {
            if kind != "records" || !flag.ends_with("--record") {
                folder.run(&format!("briscola {flag} {name}")).fails(2, &[name, kind]);
            }
        }
    }
    folder.run("briscola replay --seed 1 --index 0 --analyze --plot games").fails(2, &["games holds records"]);
    folder.run("briscola tune --out typo.toml").fails(2, &["typo.toml holds"]);
    assert!(contents(&folder) == before);

    for line in ["sim --games 2 --record games --csv rows", "tune --games 64 --out a.toml --csv rows"].repeat(2) {
        folder.run(&format!("briscola {line}")).ok();
    }
}
