//! A tournament of other people's bots, some of which are broken.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, assert_holds, signal, wait_until};

/// Writes `NAME.toml` for a program that runs `before`, and then behaves as `how` says.
fn enter(folder: &Folder, name: &str, before: &str, how: &str) {
    // What it writes stays out of the entries' folder.
    fs::create_dir_all(folder.path(".notes")).unwrap();
    folder.write("bot.sh", include_str!("../bots/bot.sh"));
    folder.write(&format!("{name}.sh"), format!("{before}\ncd .notes; exec sh ../bot.sh {how}\n"));
    folder.write(&format!("{name}.toml"), format!("command = \"sh {name}.sh\""));
}

fn names(report: &Value, list: &str) -> Vec<String> {
    report[list].as_array().unwrap().iter().map(|row| row["bot"].as_str().unwrap().into()).collect()
}

/// Checks that the records replay, and give each bot the wins of the standings.
#[track_caller]
fn assert_agree(folder: &Folder, report: &Value) {
    let mut wins = BTreeMap::<String, u64>::new();
    let games = folder.run("briscola replay games --json").ok();
    for record in games.lines().map(|line| line.parse::<Value>().unwrap()) {
        if let Some(seat) = record["winner"].as_u64() {
            *wins.entry(record["players"][seat as usize].as_str().unwrap().into()).or_default() += 1;
        }
    }
    assert_eq!(
        games.lines().count(),
        report["pairings"].as_array().unwrap().len() * report["games"].as_u64().unwrap() as usize
    );
    for standing in report["standings"].as_array().unwrap() {
        assert_eq!(standing["wins"], wins.get(standing["bot"].as_str().unwrap()).copied().unwrap_or(0));
    }
}

#[test]
fn in_a_gauntlet_only_the_first_bot_meets_the_others() {
    let folder = Folder::new();
    let line = "cactus tournament novice random heuristic easy --games 200 --seed 1";
    let all = folder.run(&format!("{line} --json")).json();
    let gauntlet = folder.run(&format!("{line} --gauntlet --json")).json();
    assert_eq!(
        (&gauntlet["gauntlet"], &gauntlet["pairings"]),
        (&json!("novice"), &json!(all["pairings"].as_array().unwrap()[..3]))
    );
    for standing in gauntlet["standings"].as_array().unwrap() {
        let met = standing["against"].as_array().unwrap().iter().filter(|score| !score.is_null()).count();
        assert_eq!(met, if standing["bot"] == "novice" { 3 } else { 1 });
    }
    // The pairings of a round robin in the checkpoint do not leak into it.
    folder.run(&format!("{line} --checkpoint saved")).ok();
    assert_eq!(folder.run(&format!("{line} --gauntlet --json --checkpoint saved")).json(), gauntlet);
    assert_holds(&folder.run(&format!("{line} --gauntlet")).ok(), &["novice against 3 bots"]);
}

#[test]
fn a_field_of_256_bots_is_rated() {
    let folder = Folder::new();
    let table = folder
        .run(&format!(
            "briscola tournament heuristic {} --gauntlet --games 20 --html page --csv rows",
            "random ".repeat(255)
        ))
        .ok();
    assert_holds(&table, &["random #255"]);
    assert!(
        folder
            .run(&format!("cactus tournament {} --games 2", "novice ".repeat(40)))
            .ok()
            .lines()
            .all(|line| line.len() < 100)
    );
}

#[test]
fn bots_that_cannot_start_are_left_out_only_on_request() {
    let folder = Folder::new();
    for (name, how) in [("good", ""), ("dead", "dead"), ("chatty", "banner"), ("crashing", "crash")] {
        enter(&folder, name, "", how);
    }
    folder.write("typo.toml", "base = novice");
    let run =
        |bots: &str, flags: &str| folder.run(&format!("briscola tournament {bots} --games 4 --seed 1 --json {flags}"));
    let mut report = run("dead.toml good.toml typo.toml crashing.toml chatty.toml novice", "--keep-going").json();
    assert_eq!(names(&report, "left_out"), ["typo.toml", "dead.toml", "chatty.toml"]);
    assert_holds(&report["left_out"].to_string(), &["line 1", "exit status: 3", "Loading..."]);
    report.as_object_mut().unwrap().remove("left_out");
    assert_eq!(report, run("good.toml crashing.toml novice", "").json());

    run("good.toml dead.toml novice", "").fails(1, &["dead.toml did not start"]);
    run("good.toml typo.toml novice", "").fails(2, &["typo.toml"]);
    run("dead.toml novice", "--keep-going").fails(1, &["fewer than two", "Left out     dead.toml"]);
    run("dead.toml novice random", "--keep-going --gauntlet").fails(1, &["the gauntlet's own bot"]);
    run("typo.toml novice random", "--keep-going --html typo.toml").fails(2, &["reads"]);
}

#[test]
fn a_bot_that_stops_starting_forfeits_and_the_run_goes_on() {
    let folder = Folder::new();
    enter(&folder, "flaky", "mkdir started 2>/dev/null || exit 1", "");
    let report = folder.run("briscola tournament flaky.toml novice --games 4 --keep-going --trust --json").json();
    assert_eq!(report["standings"][1]["forfeit_causes"], json!({"crashed": 4}));
}

#[test]
fn each_program_has_a_bounded_log_and_a_thinking_time() {
    let folder = Folder::new();
    enter(&folder, "quiet", "echo hello >&2", "");
    enter(&folder, "loud", "head -c 3000000 /dev/zero >&2", "");
    enter(&folder, "dead", "echo 'SyntaxError: no' >&2", "dead");
    let line = "briscola tournament quiet.toml loud.toml dead.toml policy novice --games 2 --seed 1 --threads 1 --keep-going --trust --json";
    let ended = folder.run(&format!("{line} --logs class/logs"));
    assert!(!ended.stderr.contains("hello") && !ended.stdout.contains("longest"));
    let timed: Vec<&str> = ended
        .stderr
        .split_once("Thinking time")
        .unwrap()
        .1
        .lines()
        .skip(1)
        .filter(|row| row.contains(" 114 "))
        .collect();
    assert_eq!(timed.len(), 3, "{ended:?}");
    assert_eq!(fs::read_dir(folder.path("class/logs")).unwrap().count(), 3);
    assert_eq!(folder.read("class/logs/dead-toml.log"), "SyntaxError: no\n");
    let loud = folder.read("class/logs/loud-toml.log");
    assert!(loud.len() == 1 << 20 && loud.ends_with("left out.]\n"));
    // It starts once on trial, and then in both seats against three bots. Another run begins the log afresh.
    assert_eq!(folder.run(&format!("{line} --logs class/logs")).ok(), ended.stdout);
    assert_eq!(folder.read("class/logs/quiet-toml.log"), "hello\n".repeat(7));
}

#[test]
fn only_the_pairings_of_a_late_or_resubmitted_bot_are_played() {
    let folder = Folder::new();
    for name in ["ada", "bea", "cy"] {
        enter(&folder, name, &format!("echo {name} >>starts.log"), "");
    }
    let run = |bots: &str, left: &str, starts: [usize; 3]| {
        let line = format!("briscola tournament {bots} --games 4 --seed 1 --threads 1 --trust --json");
        let fresh = folder.run(&format!("{line} --record fresh")).json();
        folder.write("starts.log", "");
        let resumed = folder.run(&format!("{line} --checkpoint saved --record games"));
        assert_holds(&resumed.stderr, &[left]);
        assert_eq!(["ada", "bea", "cy"].map(|name| folder.read("starts.log").matches(name).count()), starts);
        assert_eq!(resumed.json(), fresh);
        assert_eq!(folder.read("games"), folder.read("fresh"));
        assert_agree(&folder, &fresh);
    };
    // A program starts twice for each pairing, twice to replay its stored games, and once to see that a changed one starts.
    run("ada.toml cy.toml novice", "", [4, 0, 4]);
    run("ada.toml bea.toml cy.toml novice", "3 of 6", [4, 6, 4]);
    enter(&folder, "cy", "echo cy >>starts.log", "windows");
    run("ada.toml bea.toml cy.toml novice", "3 of 6", [4, 4, 7]);
    // A bot that is absent for a run loses nothing, and a renamed one costs only its own pairings.
    run("ada.toml novice", "0 of 1", [2, 0, 0]);
    fs::rename(folder.path("bea.toml"), folder.path("beatrice.toml")).unwrap();
    run("ada.toml beatrice.toml cy.toml novice", "3 of 6", [4, 6, 4]);

    let reordered =
        folder.run("briscola tournament novice cy.toml ada.toml --games 4 --json --checkpoint saved --record games");
    assert_holds(&reordered.stderr, &["0 of 3"]);
    assert_agree(&folder, &reordered.json());
}

#[test]
fn records_that_the_checkpoint_lacks_are_played_again() {
    let folder = Folder::new();
    let line = "briscola tournament novice random heuristic --games 20 --seed 1 --json --checkpoint saved";
    let report = folder.run(line).json();
    let spoil: [&dyn Fn(); 3] = [&|| (), &|| folder.write("saved.spool", &folder.read("saved.spool")[..900]), &|| {
        fs::remove_file(folder.path("saved.spool")).unwrap()
    }];
    for spoil in spoil {
        spoil();
        assert_holds(&folder.run(&format!("{line} --record games")).stderr, &["lacks the records of 3 pairings"]);
        assert_agree(&folder, &report);
    }
}

#[test]
fn a_checkpoint_of_format_2_resumes_with_its_spool() {
    let folder = Folder::new();
    folder.write("saved", include_str!("../fixtures/checkpoint-v2-tournament.json"));
    folder.write("saved.spool", include_str!("../fixtures/checkpoint-v2-tournament.json.spool"));
    let resumed =
        folder.run("briscola tournament novice random heuristic --games 4 --json --checkpoint saved --record games");
    assert_holds(&resumed.stderr, &["2 of 3"]);
    assert_agree(&folder, &resumed.json());
}

#[test]
fn files_are_whole_and_agree_after_a_kill() {
    let line = "briscola tournament policy novice random --games 6000 --seed 5 --json --record games --html page";
    let unbroken = Folder::new();
    let folder = Folder::new();
    let report = unbroken.run(line).json();
    for name in ["KILL", "INT"] {
        let saved = || fs::read(folder.path("saved")).ok();
        let before = saved();
        let mut running = folder.spawn(&format!("{line} --checkpoint saved --threads 2"));
        wait_until("a slice is saved", || saved() != before);
        signal(running.child().id(), name);
        running.end();
        assert!(!folder.path("games").exists() && !folder.path("page").exists());
    }
    assert_eq!(folder.run(&format!("{line} --checkpoint saved")).json(), report);
    assert!(folder.read("games") == unbroken.read("games") && folder.read("page").ends_with("</html>"));
    assert_eq!(folder.names(), ["games", "page", "saved", "saved.spool"]);
}

#[test]
fn the_page_stands_alone_keeps_names_as_text_and_gives_its_command() {
    let folder = Folder::new();
    enter(&folder, "crashing", "", "crash");
    folder.write("<script>'.toml", "base = \"policy\"");
    let bots = "<script>'.toml crashing.toml <img>.toml novice";
    let table = folder
        .run(&format!(
            "cactus tournament {bots} --games 4 --limit 9 --free-discard --keep-going --move-timeout 20 --html page"
        ))
        .ok();
    let page = folder.read("page");
    assert_holds(
        &page,
        &["Standings", "<svg", "Cross table", "Forfeited 8 games: crashed", "Left out", "Longest", "&lt;script&gt;"],
    );
    assert!(["<script", "<img", "<link", "src=", "href=", "url("].iter().all(|markup| !page.contains(markup)));

    let command =
        page.split_once("<code>").unwrap().1.split_once("</code>").unwrap().0.replace("&lt;", "<").replace("&gt;", ">");
    let words = shell_words::split(&command).unwrap();
    assert_eq!(folder.run(&words.join(" ")).ok(), table);
    assert_holds(&command, &["--move-timeout 20"]);
}
