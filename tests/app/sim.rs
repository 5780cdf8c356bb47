use serde_json::json;

use crate::support::{Ended, Folder, GAMES, assert_holds};

#[test]
fn the_readable_summary_says_all_that_a_quotation_needs() {
    for game in GAMES {
        let line = format!("{game} sim --games 2000 --seed 5");
        let summary = Folder::new().run(&format!("{line} --json")).json();
        let figure = |pointer| summary.pointer(pointer).unwrap().as_f64().unwrap();
        let [score, low, high] = ["/score", "/score_ci/0", "/score_ci/1"].map(|key| 100.0 * figure(key));
        let ended = Folder::new().run(&line);
        assert_holds(&ended.stderr, &["games/s", "turns/s"]);
        assert_eq!(ended.stderr.lines().count(), 1, "only a terminal gets a progress bar");
        let expected = [
            &format!("{game}: heuristic against novice, 2,000 games, seed 5"),
            &format!("heuristic scores {score:.2} %  (95 % interval {low:.2} to {high:.2})"),
            &format!("Elo          heuristic {:+.1}", figure("/elo")),
            &format!("First seat   scores {:.2} %", 100.0 * figure("/first_seat_score")),
            &format!("heuristic {:.2}, novice {:.2}", figure("/mean_points/0"), figure("/mean_points/1")),
            &format!("Game length  {:.2} turns", figure("/turns") / 2000.0),
            &*format!("Capped       {} games", summary["capped"]),
        ];
        assert_holds(&ended.ok(), &expected);
    }
}

#[test]
fn the_speed_line_names_the_engine_and_a_variable_forces_the_scalar_one() {
    let run =
        |line: &str, simd: &str| Ended::from(Folder::new().command(line).env("MAZZO_SIMD", simd).output().unwrap());
    let lines = [
        "briscola sim --games 2000",
        "cactus sim --games 2000 --limit",
        "cactus sweep --param call_lead=0..2:3 --games 500",
        "briscola tune --games 200k --params exposure",
        "briscola tournament novice tuned random --games 2000",
    ];
    for line in lines.map(|line| format!("{line} --seed 1")) {
        let lanes = run(&line, "");
        let scalar = run(&line, " Scalar");
        assert_holds(&lanes.stderr, &[" lanes"]);
        assert_holds(&scalar.stderr, &["engine: scalar"]);
        assert_eq!(lanes.ok(), scalar.ok());
    }
    assert_holds(&run("cactus sim --games 200 --record games.jsonl", "").stderr, &["engine: scalar"]);
    let mixed = run("cactus tournament novice heuristic random --games 2000 --seed 1", "");
    assert_holds(&mixed.stderr, &["lanes for 33 % of the games"]);
    run("cactus sim", "fast").fails(1, &["MAZZO_SIMD must be one of scalar, ", "not \"fast\""]);
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads() {
    for run in ["briscola sim", "cactus sim", "cactus sim --limit 20 --free-discard"] {
        let [one, two, seven] = [1, 2, 7].map(|threads| {
            let folder = Folder::new();
            let line = format!("{run} --games 2001 --seed 9 --threads {threads} --json --csv rows --record games");
            [folder.run(&line).ok(), folder.read("rows"), folder.read("games")]
        });
        assert_eq!(one.each_ref().map(|text| text.lines().count()), [1, 2002, 2001]);
        assert!(one == two && one == seven, "{run}");
    }
}

#[test]
fn a_fresh_seed_is_reported_and_reproduces_the_run() {
    let folder = Folder::new();
    let [first, second] = [(); 2].map(|()| folder.run("cactus sim --games 50 --json").json());
    assert_ne!(first["seed"], second["seed"]);
    assert!(first["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(folder.run(&format!("cactus sim --games 50 --json --seed {}", first["seed"])).json(), first);
}

#[test]
fn rules_and_parameters_reach_the_summary() {
    let run = |flags| Folder::new().run(&format!("cactus sim --games 200 --seed 1 --json {flags}")).json();
    assert_eq!(run("")["rules"], json!({"limit": null, "free_discard": false}));
    assert_eq!(run("--limit --free-discard")["rules"], json!({"limit": 50, "free_discard": true}));
    let patient = run("--bots heuristic:call_lead=30,impatience=0.5 novice");
    assert_eq!([&patient["params"][0]["call_lead"], &patient["params"][0]["impatience"]], [30.0, 0.5]);
    assert_ne!(patient["turns"], run("")["turns"]);
}

#[test]
fn games_are_counted_as_people_write_numbers() {
    for (text, games) in [("1_000", 1000), ("1,000", 1000), ("1e3", 1000), ("2.5k", 2500), ("0.001M", 1000)] {
        assert_eq!(Folder::new().run(&format!("cactus sim --json --games {text}")).json()["games"], games);
    }
}

#[test]
fn an_sprt_reports_its_verdict_and_exits_0_whatever_it_is() {
    for (flags, verdict, words) in [
        ("--sprt 0 10", json!("H1"), "H1 accepted"),
        ("--sprt -10.5 -2 --bots random novice", json!("H0"), "H0 accepted"),
        ("--sprt -1 1 --games 11", json!(null), "undecided"),
    ] {
        let line = format!("briscola sim --seed 1 --alpha 0.01 --beta 0.1 {flags}");
        let summary = Folder::new().run(&format!("{line} --json")).json();
        let sprt = &summary["sprt"];
        assert_eq!((&sprt["verdict"], summary.get("interrupted")), (&verdict, None));
        let evidence = format!("{words}, LLR {:.2} (stops at -2.29 or 4.50)", sprt["llr"].as_f64().unwrap());
        assert_holds(&Folder::new().run(&line).ok(), &[&evidence, "alpha 0.01, beta 0.1"]);
    }
}

#[test]
fn an_sprt_plays_on_past_the_usual_number_of_games() {
    let summary = Folder::new().run("briscola sim --seed 1 --bots novice novice --sprt 0 0.015 --json").json();
    assert_eq!(summary["sprt"]["verdict"], "H0");
    assert!(summary["games"].as_u64().unwrap() > 100_000, "{summary}");
}

#[test]
fn wrong_usage_exits_2_and_names_the_cause() {
    let cases: [(&str, &[&str]); 29] = [
        ("--games 0", &["--games", "from 1 to"]),
        ("--games -5", &["--games", "from 1 to"]),
        ("--games 1.5", &["--games", "whole number"]),
        ("--games 1e99", &["--games", "1,000,000,000,000"]),
        ("--seed -1", &["--seed", "whole number"]),
        ("--threads 0", &["--threads", "1 to 1024"]),
        ("--limit 0", &["--limit", "1 to 10000"]),
        ("--bots novice", &["--bots"]),
        ("--bots heuristc novice", &["\"heuristc\"", "nearest is \"heuristic\"", "random, novice, heuristic"]),
        ("--bots novice heuristic:cal_lead=1", &["\"cal_lead\"", "nearest is \"call_lead\"", "impatience"]),
        ("--bots novice:depth=1 random", &["novice", "\"depth\""]),
        ("--bots heuristic:call_lead=1e9 random", &["call_lead must be from"]),
        ("--bots heuristic:call_lead=nan random", &["call_lead must be from"]),
        ("--bots heuristic:call_lead=x random", &["call_lead must be a number"]),
        ("--sprt 5", &["--sprt"]),
        ("--sprt 5 0 --csv out", &["elo0 must be below elo1"]),
        ("--sprt 5 5", &["elo0 must be below elo1"]),
        ("--sprt nan 5", &["elo0 must be from -1000 to 1000"]),
        ("--sprt 0 1e9", &["elo1 must be from"]),
        ("--sprt 0 5 --alpha 5", &["alpha must be above 0 and below 0.5"]),
        ("--sprt 0 5 --beta 0", &["beta must be above 0"]),
        ("--alpha 0.1", &["--sprt"]),
        ("--sprt 0 5 --shard 1/2 --seed 1", &["--sprt", "--shard"]),
        ("--shard 1/2", &["--seed"]),
        ("--seed 1 --shard 0/2", &["--shard", "from 1 to N"]),
        ("--seed 1 --shard 3/2", &["--shard", "from 1 to N"]),
        ("--seed 1 --shard 2", &["--shard", "I/N"]),
        ("--seed 1 --shard 1/100001", &["--shard", "100,000"]),
        ("--csv out --record ./out", &["the same file"]),
    ];
    let folder = Folder::new();
    for (flags, words) in cases {
        folder.run(&format!("cactus sim {flags}")).fails(2, words);
    }
    folder.run("briscola sim --limit 50").fails(2, &["--limit"]);
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn an_unwritable_path_is_found_before_playing() {
    let folder = Folder::new();
    folder.write("old", "kept");
    for path in ["missing/out", "old/out", ".", "new/", "-"] {
        for flags in ["--record old --csv", "--csv old --record"] {
            let running = folder.spawn(&format!("cactus sim --games 1e12 {flags} {path}"));
            running.end().fails(1, &[&format!("cannot write {path}")]);
        }
    }
    assert_eq!(folder.names(), ["old"]);
    assert_eq!(folder.read("old"), "kept");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_gives_one_message() {
    let folder = Folder::new();
    for flags in ["2 --csv", "2 --record", "1e12 --record games --csv", "1e12 --csv rows --record"] {
        let running = folder.spawn(&format!("briscola sim --games {flags} /dev/full"));
        running.end().fails(1, &["cannot write /dev/full", "No space left"]);
    }
    assert_eq!(folder.names(), [""; 0]);

    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = folder.command("briscola sim --games 2").stdout(full).output().unwrap();
    crate::support::Ended::from(output).fails(1, &["standard output", "No space left"]);
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_exits_quietly() {
    use std::io::Read;

    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder.command("cactus sim --games 2").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]));

    let mut running = folder.spawn("cactus sim --games 1e12 --csv /dev/stdout");
    running.child().stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let ended = running.end();
    assert_eq!((ended.code, &*ended.stderr), (Some(0), ""));
}

#[test]
#[cfg(unix)]
fn ctrl_c_reports_a_prefix_of_whole_pairs_and_leaves_whole_files() {
    for game in GAMES {
        let folder = Folder::new();
        let again = Folder::new();
        let line = format!("{game} sim --seed 4 --threads 3 --json --csv rows --record games --games");
        let mut running = folder.spawn(&format!("{line} 1e12"));
        crate::support::wait_until("games are written", || {
            folder.names().iter().any(|name| folder.path(name).metadata().unwrap().len() > 0)
        });
        running.interrupt();
        let ended = running.end();
        assert_eq!(ended.code, Some(130), "{ended:?}");
        assert_eq!(folder.names(), ["games", "rows"]);

        let mut summary: serde_json::Value = serde_json::from_str(&ended.stdout).unwrap();
        assert_eq!(summary.as_object_mut().unwrap().remove("interrupted"), Some(json!(true)));
        let games = summary["games"].as_u64().unwrap();
        assert_eq!(games % 2, 0);
        assert_eq!(again.run(&format!("{line} {games}")).json(), summary);
        assert!(["rows", "games"].iter().all(|name| folder.read(name) == again.read(name)));
    }
}
