//! External bots, good and bad, played by a shell script.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Ended, Folder, GAMES, Running, assert_holds, signal, wait_until};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("bot.sh", include_str!("../bots/bot.sh"));
    folder
}

/// A command line in which BOT stands for the script with this behaviour.
fn command(folder: &Folder, line: &str, behaviour: &str) -> Command {
    let (before, after) = line.split_once("BOT").unwrap();
    let mut command = folder.command(before);
    command.arg(format!("exec:sh 'bot.sh' {behaviour}")).args(after.split_whitespace());
    command
}

fn run(folder: &Folder, line: &str, behaviour: &str) -> Ended {
    command(folder, line, behaviour).output().unwrap().into()
}

/// The messages that each process got.
fn heard(folder: &Folder) -> Vec<Vec<Value>> {
    let messages = |name: &String| folder.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    folder.names().iter().filter(|name| name.starts_with("heard.")).map(messages).collect()
}

fn wait_for_every_process_to_end(folder: &Folder) {
    for pid in folder.read("pids").lines() {
        let stat = || std::fs::read_to_string(format!("/proc/{pid}/stat"));
        wait_until("a bot ends", || !stat().is_ok_and(|stat| !stat.contains(") Z ")));
    }
}

#[test]
fn a_process_keeps_its_seat_and_is_asked_only_when_it_has_a_choice() {
    for game in GAMES {
        let folder = folder();
        let summary = run(&folder, &format!("{game} sim --games 6 --threads 1 --json --bots BOT novice"), "").json();
        assert_eq!(summary["forfeits"], json!([0, 0]));
        let heard = heard(&folder);
        assert_eq!(heard.len(), 2);
        assert_ne!(heard[0][1]["view"]["seat"], heard[1][1]["view"]["seat"]);
        for messages in heard {
            assert_eq!(messages[0], json!({"type": "hello", "format": 1, "game": game, "rules": summary["rules"]}));
            for message in &messages[1..] {
                assert_eq!((&message["type"], &message["params"]), (&json!("move"), &json!({})));
                assert_eq!(message["view"]["seat"], messages[1]["view"]["seat"]);
                assert!(message["legal"].as_array().unwrap().len() > 1 && message["seed"].as_u64().unwrap() < 1 << 53);
            }
        }
        assert_eq!(folder.names().iter().filter(|name| name.starts_with("ended.")).count(), 2);
    }
}

#[test]
fn a_briscola_view_agrees_with_the_record() {
    let folder = folder();
    run(&folder, "briscola sim --games 1 --record game --bots BOT novice", "").ok();
    let record: Value = serde_json::from_str(&folder.read("game")).unwrap();
    let [deck, moves] = ["deck", "moves"].map(|key| record["rounds"][0][key].as_array().unwrap());
    let messages = heard(&folder).into_iter().max_by_key(Vec::len).unwrap();
    assert_eq!(messages.len(), 1 + 19);
    for (done, message) in messages[1..].iter().enumerate() {
        let view = &message["view"];
        let mut leader = &json!(0);
        assert_eq!((&view["trump"], &view["hand"]), (&deck[39], &message["legal"]));
        assert_eq!(view["stock"], 34usize.saturating_sub(2 * done));
        assert_eq!(view["tricks"].as_array().unwrap().len(), done);
        for (trick, cards) in view["tricks"].as_array().unwrap().iter().zip(moves.chunks(2)) {
            assert_eq!((&trick["leader"], &trick["cards"]), (leader, &json!(cards)));
            leader = &trick["winner"];
        }
        assert_eq!(&view["table"], if leader == 0 { &Value::Null } else { &moves[2 * done] });
    }
}

#[test]
fn a_cactus_view_holds_this_round_and_no_secret() {
    let folder = folder();
    run(&folder, "cactus sim --games 8 --seed 1 --threads 1 --limit 100 --free-discard --bots BOT random", "").ok();
    let views: Vec<Value> = heard(&folder).iter().flat_map(|all| &all[1..]).map(|ask| ask["view"].clone()).collect();
    let mut cases = std::collections::BTreeSet::new();
    for view in &views {
        let events = view["events"].as_array().unwrap();
        let mut peeks = 0;
        for event in events {
            let verb = event["move"].as_str().unwrap().split(' ').next().unwrap();
            let own = event["seat"] == view["seat"];
            let shown = match (verb, own) {
                ("peek" | "spy" | "look", true) => 2,
                ("peek" | "draw", false) | ("end" | "cactus", _) => 0,
                _ => 1,
            };
            assert_eq!(event["cards"].as_array().unwrap().len(), shown, "{view}");
            peeks += usize::from(verb == "peek");
            cases.insert((verb, own));
        }
        assert!(peeks <= 2, "{view}");
        let seen = |card: &Value| events.iter().any(|event| event["cards"].as_array().unwrap().contains(card));
        for field in view["fields"].as_array().unwrap().iter().map(|field| field.as_array().unwrap()) {
            assert!(field.iter().all(|card| card.is_null() || card == "?" || seen(card)), "{view}");
            assert_ne!(field.last(), Some(&Value::Null));
        }
    }
    assert!(["spy", "look", "swap", "discard", "match"].iter().all(|verb| cases.contains(&(verb, false))), "{cases:?}");
    assert!(views.iter().any(|view| view["totals"] != json!([0, 0])));
    assert!(views.iter().any(|view| view["fields"].to_string().contains("null")));
}

#[test]
fn neither_threads_nor_line_endings_change_a_result() {
    let pairs = |threads, behaviour| {
        let line = format!("briscola sim --games 40 --seed 1 --threads {threads} --json --bots BOT random");
        let summary = run(&folder(), &line, behaviour).json();
        assert_eq!(summary["forfeits"], json!([0, 0]));
        (summary["pairs"].clone(), summary["total_points"].clone())
    };
    assert_eq!(pairs(1, ""), pairs(3, "windows"));
}

#[test]
fn each_fault_forfeits_restarts_and_is_explained_once() {
    for (behaviour, cause, detail) in [
        ("crash", "crashed", "exit status: 3"),
        ("orphan", "crashed", "exit status: 3"),
        ("hang", "timeout", "no answer in 50ms"),
        ("deaf", "timeout", "no answer in 50ms"),
        ("flood", "flooded", "more than 1048576 bytes"),
        ("blanks", "flooded", "more than 1048576 bytes"),
        ("twice", "flooded", "after its answer"),
        ("illegal", "illegal move", "played \"nonsense\""),
        ("garbage", "illegal move", "in place of {\"move\""),
    ] {
        let folder = folder();
        let timeout = if cause == "timeout" { "0.05" } else { "1m" };
        let line = format!("briscola sim --games 4 --threads 1 --move-timeout {timeout} --json --bots novice BOT");
        let ended = run(&folder, &line, behaviour);
        assert_eq!(ended.stderr.matches("warning: ").count(), 1, "{ended:?}");
        assert_holds(&ended.stderr, &[cause, detail]);
        assert!(!ended.stderr.contains('\x1b'));
        let summary = ended.json();
        assert_eq!((&summary["wins"], &summary["forfeit_causes"]), (&json!([4, 0]), &json!([{}, {cause: 4}])));
        assert_eq!(heard(&folder).len(), 4, "{behaviour}");
        wait_for_every_process_to_end(&folder);
    }
}

#[test]
fn one_crash_costs_one_game() {
    let summary = run(&folder(), "cactus sim --games 10 --json --bots BOT novice", "once").json();
    assert_eq!(summary["forfeits"], json!([1, 0]));
}

#[test]
fn a_bot_that_never_starts_fails_the_run() {
    let folder = folder();
    let line = "cactus sim --games 1G --csv rows --bots BOT novice";
    run(&folder, line, "dead").fails(1, &["did not start", "exit status: 3"]);
    run(&folder, line, "banner").fails(1, &["did not start", "Loading..."]);
    folder
        .run("cactus sim --bots novice exec:./missing")
        .fails(1, &[r#"did not start: cannot run "./missing": No such file"#]);
    assert!(!folder.path("rows").exists());
    wait_for_every_process_to_end(&folder);
}

#[test]
fn a_bad_command_or_timeout_is_wrong_usage() {
    let folder = folder();
    folder.run("cactus sim --bots novice exec:").fails(2, &["a command must follow"]);
    folder.run("cactus sim --bots novice exec:'sh").fails(2, &["quote"]);
    for timeout in ["0", "-1", "nan", "1e99", "soon", "2days"] {
        folder.run(&format!("cactus sim --move-timeout {timeout}")).fails(2, &["--move-timeout", "seconds"]);
    }
}

#[test]
fn a_bots_children_end_with_the_run() {
    let folder = folder();
    run(&folder, "briscola sim --games 2 --bots BOT novice", "parent").ok();
    wait_for_every_process_to_end(&folder);
}

#[test]
fn a_signal_leaves_no_process_and_no_forfeit() {
    for (behaviour, sign) in [("stubborn", "asked"), ("mute", "pids")] {
        for signals in [&["INT"][..], &["TERM"], &["INT", "TERM"], &["KILL"]] {
            let folder = folder();
            let line = "briscola sim --threads 2 --move-timeout 1h --json --bots BOT novice";
            let mut running = Running::from(command(&folder, line, behaviour).spawn().unwrap());
            wait_until("the bot hangs", || folder.path(sign).exists());
            for name in signals {
                signal(running.child().id(), name);
            }
            let ended = running.end();
            wait_for_every_process_to_end(&folder);
            if let ["INT" | "TERM"] = signals {
                let summary: Value = serde_json::from_str(&ended.stdout).unwrap();
                assert_eq!((ended.code, &summary["forfeits"]), (Some(130), &json!([0, 0])), "{ended:?}");
                assert!(!ended.stderr.contains("warning"), "{ended:?}");
            }
        }
    }
}

#[test]
fn a_pause_of_the_run_is_no_bots_time() {
    let folder = folder();
    let line = "briscola tournament BOT novice --games 2 --threads 1 --move-timeout 2 --trust --json";
    let mut running = Running::from(command(&folder, line, "held").spawn().unwrap());
    wait_until("the bot is asked", || folder.path("asked").exists());
    signal(running.child().id(), "STOP");
    std::thread::sleep(std::time::Duration::from_millis(2100));
    signal(running.child().id(), "CONT");
    folder.write("released", "");
    let ended = running.end();
    let times = ended.stderr.lines().skip_while(|line| !line.starts_with("Thinking time")).nth(1).unwrap();
    let longest_ms: f64 = times.split_whitespace().last().unwrap().replace(',', "").parse().unwrap();
    assert!(longest_ms < 2000.0 && !ended.stderr.contains("forfeits"), "{ended:?}");
    assert_eq!(ended.json()["pairings"][0]["forfeits"], json!([0, 0]));
}

#[test]
fn a_table_keeps_one_process() {
    let folder = folder();
    let mut play = assert_cmd::Command::from_std(command(&folder, "briscola play --seed 1 --vs-bot BOT", ""));
    assert_holds(&Ended::from(play.write_stdin("1\n".repeat(20)).output().unwrap()).ok(), &["Games won"]);
    assert_eq!(heard(&folder).iter().map(Vec::len).collect::<Vec<_>>(), [1 + 19]);
}

#[test]
fn a_save_runs_no_program_unless_it_is_named_again() {
    let folder = folder();
    folder.write("bot.toml", "command = 'sh bot.sh'");
    for bot in ["exec:sh bot.sh", "bot.toml", "bot.toml:", " BOT.TOML"] {
        let mut save: Value = serde_json::from_str(include_str!("../fixtures/save-v1-briscola.jsonl")).unwrap();
        save["bots"] = json!([null, bot]);
        folder.write("save", save.to_string());
        folder.run("briscola play --resume save").fails(1, &[bot.trim(), "--vs-bot"]);
        assert!(!folder.path("pids").exists());
    }
    run(&folder, "briscola play --resume save --vs-bot BOT", "").ok();
    assert_eq!(heard(&folder).len(), 1);
}

#[test]
fn check_passes_a_good_bot_and_stops_at_the_first_fault() {
    for game in GAMES {
        let line = format!("{game} bots check BOT --games 2 --trust");
        assert_holds(&run(&folder(), &line, "").ok(), &["all legal", " 0 answers changed", "can play"]);
        assert_holds(&run(&folder(), &line, "fickle").stderr, &["no seed will reproduce"]);
        run(&folder(), &line, "illegal").fails(1, &["nonsense", "game 1 (illegal move)", "{\"seat\":0"]);
        run(&folder(), &format!("{line} --move-timeout 20ms"), "hang").fails(1, &["20ms", "timeout"]);
    }
}
