//! `review`: that its figures are honest, and what it reads and writes.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, GAMES, assert_holds};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn margin(interval: &Value) -> f64 {
    (number(&interval[1]) - number(&interval[0])) / 2.0
}

fn leaks(player: &Value) -> &[Value] {
    player["leaks"].as_array().unwrap()
}

/// A folder whose `games.jsonl` has the games of this `sim` command.
fn with_games(game: &str, flags: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("{game} sim {flags} --seed 1 --record games.jsonl")).ok();
    folder
}

#[test]
fn the_reference_costs_nothing() {
    for (game, rules) in [("briscola", ""), ("cactus", ""), ("cactus", "--limit 30")] {
        for reference in ["policy", "heuristic"] {
            let folder = with_games(game, &format!("--bots {reference} novice --games 24 {rules}"));
            let review = folder
                .run(&format!("{game} review games.jsonl --player {reference} --reference {reference} --json"))
                .json();
            let player = &review["players"][0];
            assert_eq!((&player["cost"], &player["leaks"]), (&json!(0.0), &json!([])), "{game} {reference}");
        }
    }
}

/// The lead of the first bot must be the second's costs less its own, to within a quarter of it.
fn costs_add_up(game: &str, pairing: &str, reference: &str, games: u32) {
    let folder = with_games(game, &format!("--bots {pairing} --games {games}"));
    let review = folder.run(&format!("{game} review games.jsonl --reference {reference} --json")).json();
    let [first, second] = [0, 1].map(|at| &review["players"][at]);
    let truth = folder.run(&format!("{game} sim --bots {pairing} --games 100k --seed 2 --json")).json();
    let lead = number(&truth["score"]) - 0.5;
    let margins = [&first["cost_ci"], &second["cost_ci"], &truth["score_ci"]].map(margin);
    let allowed = 1.5 * margins.iter().map(|margin| margin * margin).sum::<f64>().sqrt();
    let explained = number(&second["cost"]) - number(&first["cost"]);
    assert!(
        (explained - lead).abs() < allowed.min(lead / 4.0) && allowed < lead / 3.0,
        "{pairing}: {explained} ± {allowed}, not {lead}"
    );
    for player in [first, second] {
        let costs: Vec<f64> = leaks(player).iter().map(|leak| number(&leak["cost"])).collect();
        assert!(costs.is_sorted_by(|one, other| one >= other));
        assert!((costs.iter().sum::<f64>() - number(&player["cost"])).abs() < 1e-9);
        assert!((number(&player["score"]) - number(&player["luck"]) - number(&player["adjusted"])).abs() < 1e-9);
    }
}

#[test]
fn the_costs_add_up_to_the_lead_in_briscola() {
    costs_add_up("briscola", "heuristic random", "novice", 4000);
}

#[test]
fn the_costs_add_up_to_the_lead_in_cactus() {
    costs_add_up("cactus", "novice random", "policy", 4000);
    costs_add_up("cactus", "heuristic novice --limit 30", "heuristic", 3000);
}

#[test]
fn a_planted_leak_comes_out_on_top() {
    // With this greed no trick is worth a trump.
    let folder = with_games("thrifty", "--bots thrifty:greed=12 novice --games 400");
    let review = folder.run("briscola review games.jsonl --player thrifty:greed=12 --json").json();
    assert_eq!(leaks(&review["players"][0])[0]["kind"], "lets a trick go that the reference trumps");
}

#[test]
fn one_screen_has_examples_that_run_and_threads_change_nothing() {
    for game in GAMES {
        let folder = with_games(game, "--bots random novice --games 30");
        let text = folder.run(&format!("{game} review games.jsonl --threads 1")).ok();
        assert_eq!(text, folder.run(&format!("{game} review games.jsonl --threads 3")).ok());
        assert!(text.lines().count() < 24 && text.lines().all(|line| line.chars().count() <= 80), "{text}");
        assert_holds(&text, &["30 games", "Leaks: random", "Leaks: novice"]);
        let command = text.lines().find(|line| line.contains(" advise ")).unwrap();
        assert_holds(&folder.run(&format!("{command} --samples 8")).ok(), &["as random saw it"]);
    }
}

#[test]
fn long_names_stay_apart() {
    let folder = Folder::new();
    let names = [1, 2].map(|version| format!("my_first_briscola_bot_version{version}.toml"));
    names.iter().for_each(|name| folder.write(name, "game = 'briscola'\nbase = 'novice'"));
    folder.run(&format!("briscola sim --bots {} --games 2 --record games.jsonl", names.join(" "))).ok();
    let screen = folder.run("briscola review games.jsonl").ok();
    assert!(names.iter().all(|name| screen.lines().any(|line| line.starts_with(&format!("{name}  ")))), "{screen}");
}

#[test]
fn names_stay_text_in_every_file() {
    let folder = with_games("briscola", "--bots random novice --games 4");
    folder.write("games.jsonl", folder.read("games.jsonl").replace("\"random\"", r#""=<script>\u001b""#));
    let text = folder.run("briscola review games.jsonl --csv rows.csv --plot leaks.svg --html page.html").ok();
    let [rows, plot, page] = ["rows.csv", "leaks.svg", "page.html"].map(|name| folder.read(name));
    assert_holds(&rows, &["player,games,figure,kind,times,value,low,high\n'=<script>", ",4,leak,"]);
    assert_holds(&page, &["=&lt;script&gt;", "<use href=\"#card-", "id=\"card-1d\"", "briscola advise games.jsonl"]);
    assert!(!plot.contains("<script") && !page.contains("<script") && ![text, plot, page].concat().contains('\x1b'));
    folder.run("briscola review games.jsonl --html games.jsonl").fails(2, &["games.jsonl"]);
}

#[test]
fn a_folder_gives_the_finished_games_of_this_game() {
    let folder = with_games("cactus", "--games 2");
    fs::create_dir(folder.path("deep")).unwrap();
    folder.write("deep/save.jsonl", include_str!("../fixtures/save-v1-cactus.jsonl"));
    folder.write("deep/other.jsonl", include_str!("../fixtures/record-v1-briscola.jsonl"));
    folder.write("summaries.jsonl", include_str!("../fixtures/summary-v1-shards.jsonl"));
    let review = folder.run("cactus review . --json").json();
    assert_eq!((&review["games"], &review["unfinished"]), (&json!(2), &json!(1)));

    folder.run("cactus review deep").fails(1, &["no finished game", "1 unfinished"]);
    folder.run("cactus review deep/other.jsonl").fails(1, &["other.jsonl, line 1", "briscola"]);
    folder.run("cactus review missing").fails(1, &["missing"]);
    folder.run("cactus review . --player Zeno").fails(1, &["Zeno", "heuristic"]);
}

#[test]
fn without_a_file_it_reads_the_games_of_the_terminal_and_the_browser() {
    let folder = with_games("briscola", "--bots random novice --games 20");
    folder.run("briscola review").fails(1, &["no game yet"]);
    let records = folder.read("games.jsonl");
    let mut records = records.lines().step_by(2).map(|line| {
        let mut record: Value = line.parse().unwrap();
        record.as_object_mut().unwrap().remove("index");
        record
    });

    fs::create_dir_all(folder.path("mazzo/briscola")).unwrap();
    for (number, mut record) in records.by_ref().take(4).enumerate() {
        record["bots"] = json!([null, "novice"]);
        folder.write(&format!("mazzo/briscola/{number}.jsonl"), record.to_string());
    }
    folder.write("mazzo/briscola/damaged.jsonl", "{");
    let database = rusqlite::Connection::open(folder.path("mazzo/gui.db")).unwrap();
    database.execute_batch(include_str!("../fixtures/server-v1.sql")).unwrap();
    database.execute("DELETE FROM games", ()).unwrap();
    for (id, record) in records.enumerate() {
        let file = "INSERT INTO games VALUES (NULL, ?, 'briscola', 1, x'01', NULL, '', '', ?)";
        database.execute(file, [id.to_string(), record.to_string()]).unwrap();
    }

    let ended = folder.run("briscola review --json");
    assert_holds(&ended.stderr, &["damaged.jsonl"]);
    let review = ended.json();
    let [you] = &review["players"].as_array().unwrap()[..] else { panic!("{review}") };
    assert_eq!((&you["name"], &you["games"], &review["hidden_cards"]), (&json!("You"), &json!(10), &json!("guessed")));
    assert_eq!(you["trend"].as_array().unwrap().len(), 2);
    let examples = leaks(you).iter().flat_map(|leak| leak["examples"].as_array().unwrap());
    let example = examples.into_iter().find(|example| example["file"].as_str().unwrap().contains("browser")).unwrap();
    let [file, place] = ["file", "move"].map(|key| example[key].as_str().unwrap());
    folder.run(&format!("briscola advise {file} --index {} --move {place} --samples 8", example["index"])).ok();

    fs::remove_file(folder.path("mazzo/briscola/damaged.jsonl")).unwrap();
    let as_files = folder.run("briscola review mazzo --player random --json").json();
    assert_eq!(as_files["players"][0]["cost"], you["cost"]);
}

#[test]
fn a_person_s_game_has_the_same_luck_in_an_analysis_and_a_review() {
    for game in GAMES {
        let folder = with_games(game, "--bots novice policy --games 1");
        let mut record: Value = folder.read("games.jsonl").parse().unwrap();
        record["bots"] = json!([null, "policy"]);
        folder.write("games.jsonl", record.to_string());
        let review = folder.run(&format!("{game} review games.jsonl --json")).json();
        let analysis = &folder.run(&format!("{game} replay games.jsonl --analyze --json")).json()["analysis"];
        for seat in [0, 1] {
            let difference = number(&analysis["luck"][seat]) - number(&review["players"][seat]["luck"]);
            assert!(difference.abs() < 1e-3, "{game}: {difference}");
        }
        assert_eq!((&review["hidden_cards"], &review["players"][1]["cost"]), (&json!("guessed"), &json!(0.0)));
    }
}

#[test]
fn a_folder_may_mix_games_and_rules_in_one_file() {
    let folder = Folder::new();
    let records =
        |run: &str| folder.run(&format!("{run} --games 2 --bots novice random --seed 1 --record /dev/stdout")).ok();
    fs::create_dir(folder.path("all")).unwrap();
    folder.write("all/mixed.jsonl", ["briscola sim", "cactus sim", "cactus sim --free-discard"].map(records).concat());
    folder.write("all/more.json", records("cactus sim"));
    let line = "cactus review all --player novice --reference heuristic";
    assert_holds(&folder.run(line).stderr, &["more.json is skipped"]);
    assert_holds(&folder.run(line).ok(), &["4 games", "no record of cactus,", "skipped: 2"]);
    let review = folder.run(&format!("{line} --json")).json();
    let players: Vec<_> = review["players"].as_array().unwrap().iter().map(|it| [&it["name"], &it["games"]]).collect();
    assert_eq!(json!(players), json!([["novice", 2], ["novice, free discard", 2]]));
}

/// The players of a review, without the places of their examples.
fn players(folder: &Folder, command: &str) -> Vec<Value> {
    let mut players = folder.run(&format!("{command} --json")).json()["players"].as_array().unwrap().clone();
    for leak in players.iter_mut().flat_map(|player| player["leaks"].as_array_mut().unwrap()) {
        leak["examples"].as_array_mut().unwrap().iter_mut().for_each(|example| example["file"] = Value::Null);
    }
    players
}

#[test]
fn the_same_games_give_the_same_review_however_they_are_asked_for() {
    // The larger run has more games than are kept waiting.
    for (game, count) in [("briscola", 12), ("cactus", 3000)] {
        let folder = with_games(game, &format!("--bots heuristic novice --games {count}"));
        let whole = players(&folder, &format!("{game} review games.jsonl"));
        let lines: Vec<_> = folder.read("games.jsonl").lines().rev().map(|line| format!("{line}\n")).collect();
        folder.write("late.jsonl", lines[..count / 3].concat());
        folder.write("early.jsonl", lines[count / 4..].concat());
        assert_eq!(players(&folder, &format!("{game} review early.jsonl late.jsonl --threads 3")), whole);

        folder.run(&format!("{game} sim --bots heuristic random --games 9 --seed 1 --record others.jsonl")).ok();
        assert_eq!(players(&folder, &format!("{game} review others.jsonl games.jsonl --player novice")), whole[1..]);
    }
}

#[test]
fn a_repeated_game_counts_once_and_a_repeated_deal_narrows_no_interval() {
    let folder = with_games("cactus", "--bots novice heuristic --games 40");
    let review = "cactus review --player novice --reference novice";
    assert_holds(&folder.run(&format!("{review} games.jsonl games.jsonl")).ok(), &["40 games", "count once: 40"]);

    let from_one_seat: String = folder.read("games.jsonl").split_inclusive('\n').step_by(2).collect();
    for games in [folder.read("games.jsonl"), from_one_seat] {
        folder.write("once.jsonl", &games);
        folder.write("again.jsonl", games.replace("heuristic", "another"));
        let [once, twice] =
            ["", "again.jsonl"].map(|more| players(&folder, &format!("{review} once.jsonl {more}")).remove(0));
        assert_eq!(number(&twice["games"]), 2.0 * number(&once["games"]));
        for figure in ["score_ci", "luck_ci", "adjusted_ci"] {
            assert!((margin(&twice[figure]) - margin(&once[figure])).abs() < 1e-9, "{figure}");
        }
    }
}

#[test]
fn games_that_are_judged_in_two_ways_give_one_review_in_either_order() {
    let folder = with_games("cactus", "--bots novice heuristic --games 6");
    folder.write("people.jsonl", folder.read("games.jsonl").replace(r#""format":"#, r#""bots":[null,null],"format":"#));
    let [one, other] = ["games.jsonl people.jsonl", "people.jsonl games.jsonl"]
        .map(|files| folder.run(&format!("cactus review {files} --player novice --json")).json());
    assert_eq!((&one["hidden_cards"], &one["players"][0]["cost"]), (&json!("mixed"), &other["players"][0]["cost"]));
}

#[test]
fn scores_stay_within_0_and_100() {
    let folder = with_games("briscola", "--bots random policy --games 12");
    for line in folder.read("games.jsonl").lines() {
        folder.write("one.jsonl", line);
        for player in players(&folder, "briscola review one.jsonl --reference random") {
            for score in ["score", "adjusted"] {
                let ends = &player[format!("{score}_ci")];
                assert!([0.0, number(&ends[0]), number(&player[score]), number(&ends[1]), 1.0].is_sorted(), "{player}");
            }
        }
    }
    assert_holds(&folder.run("briscola review one.jsonl").ok(), &[" 0.0 (0-100)", "100.0 (0-100)"]);
}

#[test]
fn a_cost_is_split_by_a_fact() {
    for (game, flags, fact, first) in
        [("briscola", "", "trick", 1), ("briscola", "", "Trumps", 0), ("cactus", "--limit", "round", 1)]
    {
        let folder = with_games(game, &format!("--bots random novice --games 200 {flags}"));
        let review = format!("{game} review games.jsonl --player random --reference heuristic --by {fact}");
        let player = &players(&folder, &review)[0];
        let parts = player["by"].as_array().unwrap();
        assert_eq!((&parts[0]["value"], &parts[1]["value"]), (&json!(first), &json!(first + 1)));
        assert!((parts.iter().map(|part| number(&part["cost"])).sum::<f64>() - number(&player["cost"])).abs() < 1e-9);
        assert_holds(&folder.run(&format!("{review} --csv rows.csv --plot by.svg")).ok(), &["The cost by", "Choices"]);
        assert_holds(
            &folder.read("rows.csv"),
            &[&format!(",{},{first},{},", fact.to_lowercase(), parts[0]["choices"])],
        );
    }
    Folder::new().run("briscola review --by tirck").fails(2, &["tirck", "trick"]);
    Folder::new().run("briscola review --by round").fails(2, &["round", "trumps_out"]);
}
