//! The `advise` command.

use serde_json::{Value, json};

use crate::support::{Ended, Folder, GAMES, assert_holds};

const VIEW: &str = r#"{"seat": 1, "hand": ["1d", "3c", "7s"], "trump": "4b", "table": "9c", "stock": 32, "points": [4, 0],
    "tricks": [{"leader": 0, "cards": ["10c", "5d"], "winner": 0}]}"#;

fn moves(advice: &Value) -> Vec<&str> {
    advice["moves"].as_array().unwrap().iter().map(|tried| tried["move"].as_str().unwrap()).collect()
}

#[test]
fn a_view_gives_a_table_or_json_from_a_file_or_stdin() {
    let folder = Folder::new();
    folder.write("view.json", VIEW);
    folder
        .write("utf16.json", format!("\u{feff}{VIEW}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    let advice = folder.run("briscola advise --view view.json --samples 200 --seed 7 --json").json();
    assert_eq!(
        ["format", "game", "seed", "samples", "exact"].map(|key| &advice[key]),
        [&json!(1), &json!("briscola"), &json!(7), &json!(200), &json!(false)]
    );
    assert_eq!((moves(&advice), &advice["moves"][0]["cost_ci"]), (vec!["3c", "7s", "1d"], &json!([0.0, 0.0])));
    assert_eq!(folder.feed("briscola advise --view - --samples 200 --seed 7 --json", VIEW).json(), advice);
    assert_eq!(folder.run("briscola advise --view utf16.json --samples 200 --seed 7 --json").json(), advice);
    assert_holds(
        &folder.run("briscola advise --view view.json").ok(),
        &["Trick 2", "knight of cups", "Chance", "3 of cups", "assumed"],
    );
    assert_holds(&folder.run("briscola advise --view view.json --lang it").ok(), &["Probabilità", "3 di coppe"]);

    folder.feed("briscola advise --view -", "").fails(1, &["holds no view"]);
    folder.feed("briscola advise --view -", &VIEW[..40]).fails(1, &["cut short"]);
    folder.feed("briscola advise --view -", &format!("{VIEW}\n{VIEW}")).fails(1, &["line 3", "more after the view"]);
    folder.feed("briscola advise --view -", &VIEW.replace("7s", "5d")).fails(1, &["5d appears twice"]);
    folder.run("briscola advise --view view.json --samples 1M").fails(2, &["100,000"]);
    folder.run("briscola advise --view view.json --hand 1d").fails(2, &["cannot be used with"]);
}

#[test]
fn a_move_of_a_record_is_judged_as_the_analysis_judges_it() {
    let folder = Folder::new();
    for (game, rules) in GAMES.into_iter().zip(["", "--limit 30"]) {
        folder.run(&format!("{game} sim --bots novice heuristic {rules} --games 2 --seed 2 --record games")).ok();
        let analysis = &folder.run(&format!("{game} replay games --index 1 --analyze --json")).json()["analysis"];
        let judged = analysis["moves"].as_array().unwrap();
        let mut compared = 0;
        for (number, judged) in (1..).zip(judged).step_by(2).take(12) {
            let advise = |mv: String, flags: &str| {
                folder.run(&format!("{game} advise games --index 1 --move {mv} {flags} --json")).json()
            };
            let advice = advise(number.to_string(), "--samples 512");
            assert_eq!(advice, advise(format!("{}.{}", judged["round"], judged["ply"]), "--samples 512"));
            let agrees = |advice: &Value| {
                let played = advice["moves"].as_array().unwrap().iter().find(|tried| tried["move"] == judged["move"]);
                let is_same = |key: &str| played.unwrap()[key] == judged[key];
                is_same("chance") && is_same("cost") && advice["moves"][0]["move"] == judged["best"]
            };
            // With more moves than three, the analysis takes fewer worlds, and where it is in doubt those of `advise`.
            if moves(&advice).len() <= 3 {
                assert!(agrees(&advice) || agrees(&advise(number.to_string(), "")), "{judged} {advice}");
                compared += 1;
            }
        }
        assert!(compared > 3);
        let last = format!("--move 1 to {}", judged.len());
        folder.run(&format!("{game} advise games --index 1 --move {}", judged.len() + 1)).fails(2, &[&last]);
        folder.run(&format!("{game} advise games --index 1")).fails(2, &[&last]);
        folder.run(&format!("{game} advise games --move 0")).fails(2, &["counted from 1"]);
        folder.run(&format!("{game} advise games --move 99.1")).fails(2, &["round"]);
        folder.run(&format!("{game} advise games --index 2 --move 1")).fails(1, &["games 0 to 1"]);
    }
}

#[test]
fn a_saved_game_is_advised_on_where_it_stands() {
    let folder = Folder::new();
    folder.write("save.jsonl", include_str!("../fixtures/save-v1-cactus.jsonl"));
    assert_holds(&folder.run("cactus advise save.jsonl --samples 8").ok(), &["sees it", "Your cards"]);
}

#[test]
fn an_unfinished_game_keeps_the_other_players_cards_hidden() {
    let folder = Folder::new();
    let save = include_str!("../fixtures/save-v1-briscola.jsonl");
    folder.write("save", save);
    let advise = |line: &str| folder.run(&format!("briscola advise --samples 2 {line}"));
    advise("save --move 3").fails(2, &["cards of novice", "add --reveal"]);
    advise("save --move 3 --json").fails(2, &["add --reveal"]);
    assert_holds(&advise("save --move 3 --reveal").ok(), &["as novice saw it"]);
    assert_holds(&advise("save --move 2").ok(), &["as Ada saw it"]);

    // This game was left while the bot was to move.
    let mut left: Value = serde_json::from_str(save).unwrap();
    left["rounds"][0]["moves"] = json!(["5b", "5d"]);
    folder.write("left", left.to_string());
    advise("left").fails(2, &["cards of novice"]);
    advise("left --move 2").ok();

    // Between two people, the one who asks is the one to move.
    left["bots"] = json!([null, null]);
    folder.write("people", left.to_string());
    advise("people").ok();
    advise("people --move 2").fails(2, &["cards of Ada"]);
}

#[test]
fn the_legal_moves_of_a_message_show_the_house_rule_and_must_fit_the_view() {
    let folder = Folder::new();
    let view = json!({"seat": 0, "fields": [["3c", "9d", "?", "?"], ["?", "?", "?", "?"]], "drawn": "5d", "pile": [],
        "stock": 31, "caller": null, "totals": [0, 0], "events": [
        {"seat": 0, "move": "peek 1 2", "cards": ["3c", "9d"]}, {"seat": 1, "move": "peek 3 4", "cards": []},
        {"seat": 0, "move": "draw", "cards": ["5d"]}]});
    let advise = |legal: &[&str], flags: &str| {
        let message = json!({"type": "move", "view": view, "legal": legal});
        folder.feed(&format!("cactus advise --view - --samples 2 --json {flags}"), &message.to_string())
    };
    let legal = ["replace 1", "replace 2", "replace 3", "replace 4", "discard"];
    let advice = advise(&legal, "").json();
    assert!(moves(&advice).contains(&"discard"));
    assert_eq!(advice, advise(&legal, "--free-discard").json());
    assert_eq!(moves(&advise(&legal[..4], "").json()).len(), 4);
    advise(&legal[..4], "--free-discard").fails(1, &[r#""legal" lacks "discard""#]);
    advise(&["draw"], "").fails(1, &[r#""legal" holds "draw""#]);
}

#[test]
fn a_value_may_start_with_a_hyphen() {
    let folder = Folder::new();
    let advise =
        |words: &[&str]| -> Ended { folder.command("cactus advise --samples 2").args(words).output().unwrap().into() };
    let table = advise(&["--field", "- 3 3 3", "--theirs", "--??", "--pile", "9", "5", "--played"]).ok();
    assert_holds(&table, &["Your cards: - 3 3 3", "The opponent's: - - ? ?", "On the pile: 5", "cactus"]);
    assert_eq!(advise(&["--pile", "9", "5", "--played", "--theirs=--??", "--field", "-3", "3", "3"]).ok(), table);

    folder.run("cactus sim --games 2 --record -games.jsonl --json").json();
    assert_eq!(folder.read("-games.jsonl").lines().count(), 2);
    folder.run("cactus sim --sprt -.5 5 --games 2").ok();
    assert_holds(&folder.feed("briscola play --names -ada- -bob- --plain", "").stdout, &["-ada-"]);
}

#[test]
fn a_flag_is_never_taken_for_a_value() {
    let folder = Folder::new();
    folder.run("cactus sim --record --json").fails(2, &["a value is required for '--record"]);
    assert_holds(&folder.run("cactus advise --field 3 -h").ok(), &["Usage"]);
    folder.run("cactus advise --field 3 --playd").fails(2, &["'--playd'", "'--played'"]);
    let unknown = folder.run("cactus advise --field 3 --xyz");
    assert!(!unknown.stderr.contains("-- --xyz"), "{unknown:?}");
    unknown.fails(2, &["unexpected argument '--xyz'"]);
}

#[test]
fn the_examples_in_the_help_run() {
    let folder = Folder::new();
    for game in GAMES {
        folder.run(&format!("{game} sim --games 2 --seed 1 --record games.jsonl")).ok();
        let help = folder.run(&format!("{game} advise --help")).ok();
        let (_, examples) = help.split_once("Examples:\n").unwrap();
        for example in examples.lines() {
            // Every second stretch between quotes is one word.
            let mut words = Vec::new();
            for (at, stretch) in example.split('"').enumerate() {
                if at % 2 == 1 {
                    words.push(stretch);
                } else {
                    words.extend(stretch.split_whitespace());
                }
            }
            Ended::from(folder.command(words[0]).args(&words[1..]).args(["--samples", "1"]).output().unwrap()).ok();
        }
    }
}

#[test]
fn a_call_from_memory_is_worth_less_the_more_turns_the_opponent_has_had() {
    let folder = Folder::new();
    let chance_of_call = |turns: u8| {
        let line = format!("cactus advise --field 2 3 4 4 --pile 9 --played --turns {turns} --samples 256 --json");
        let advice = folder.run(&line).json();
        let call = advice["moves"].as_array().unwrap().iter().find(|tried| tried["move"] == "cactus");
        call.unwrap()["chance"].as_f64().unwrap()
    };
    let early = chance_of_call(1);
    let late = chance_of_call(10);
    assert!(early > 0.38 && late < 0.3, "{early} after one turn, and {late} after ten");
}

#[test]
fn briscola_from_memory_is_the_same_position_however_it_is_typed() {
    let folder = Folder::new();
    let advise = |line: &str| folder.run(&format!("briscola advise --samples 64 --json {line}")).json();
    let of_view = folder.feed("briscola advise --view - --samples 64 --json", VIEW).json();
    assert_eq!(advise("--hand 1d 3c 7s --trump 4b --table 9c --tricks 10c 5d"), of_view);
    let named = "--hand asso di denari, three of cups, 7S --trump quattro di bastoni --table cavallo di coppe";
    assert_eq!(advise(&format!("{named} --tricks re-coppe,5d --score 0-4")), of_view);
    let gone = advise(&format!("{named} --gone 5d 10c --score 0 4"));
    assert_eq!((moves(&gone), &gone["assumed"][1]), (moves(&of_view), &json!("weighted_by_lead")));

    let gone =
        "2c 4c 5c 6c 7c 8c 9c 10c 2d 3d 4d 5d 6d 7d 8d 9d 10d 1b 2b 3b 5b 6b 7b 8b 9b 10b 2s 4s 5s 6s 7s 8s 9s 10s";
    let ending = advise(&format!("--hand 1c 3c 4b --trump 4b --table 1d --gone {gone} --score 27 40"));
    assert_eq!((&ending["exact"], moves(&ending)[0], &ending["moves"][0]["chance"]), (&json!(true), "4b", &json!(1.0)));
    folder
        .run(&format!("briscola advise --hand 1c 3c 4b --trump 4b --gone {gone} --score 27 40"))
        .fails(2, &["face-up 4b"]);
}

#[test]
fn cactus_from_memory_knows_the_part_of_the_turn_and_heeds_a_call() {
    let folder = Folder::new();
    let advise = |line: &str| folder.run(&format!("cactus advise --samples 256 --json {line}")).json();
    assert_eq!(moves(&advise("--field 3c 9d ? ? --drawn 1")).len(), 4);
    assert_eq!(moves(&advise("--field 1 9 2 1 --pile 9 --drawn re"))[0], "replace 2");
    assert_eq!(moves(&advise("--field 1 9 - 2 --pile 4 9"))[0], "match 2");
    assert_eq!(moves(&advise("--field re asso - - --theirs 9 8 ? ? --pile 1 7 7 --played")), ["cactus", "end"]);
    assert_eq!(
        moves(&advise("--field 9 9 8 8 --theirs 1 1 ? ? --pile 7 --played --limit --totals 30 10")),
        ["end", "cactus"]
    );
    assert!(moves(&advise("--field 3 ? --pile 4 --drawn 9 --free-discard")).contains(&"discard"));
    // A total of 12 would beat most sets of four unknown cards.
    let called = advise("--field 3 3 3 4 --pile 9 8 9 8 --drawn 3 --called");
    assert!(called["moves"][0]["chance"].as_f64() < Some(0.5), "{called}");
    assert_holds(
        &folder.run("cactus advise --field 3c 9 - ? --drawn 5 --samples 8").ok(),
        &["Your cards: 3 9 - ?", "Drawn: 5"],
    );
}

#[test]
fn an_impossible_position_is_refused_with_its_reason() {
    let folder = Folder::new();
    for (line, reason) in [
        ("--hand 1d 3c 7b --trump 4b --table 3c", "3c appears twice: in the hand and on the table"),
        (
            "--hand 1d 3c 7b --trump 4b --gone 2s 1d --score 11 0",
            "1d appears twice: among the cards gone and in the hand",
        ),
        ("--hand 1d 3c --trump 4b", "a hand holds 3, not 2 cards"),
        ("--hand 1d 3c 7 --trump 4b", "--hand: the 7 needs its suit"),
        ("--hand 1d 3c 7x --trump 4b", "--hand: \"x\" is no rank or suit"),
        ("--hand 1d 3c 7b", "--trump"),
        ("--hand 1d 3c 7b --trump 4b 5b", "--trump takes one card"),
        ("--hand 1d 3c 7b --trump 4b --tricks 2s 4s 5s", "3 cannot have been taken"),
        ("--hand 1d 3c 7b --trump 4b --tricks 2s 10s --score 0 4", "these tricks make it 4 to 0"),
        ("--hand 1d 3c 7b --trump 4b --gone 2s 10s --score 5 0", "the cards gone are worth 4 points"),
        ("--hand 1d 3c 7b --trump 4b --gone 9s 10s --score 4 3", "the score cannot be 4 to 3"),
        ("--hand 1d 3c 7b --trump 4b --gone 9s 10s --score 0 7", "if the player who leads took the last"),
        ("--hand 1d 3c 7b --trump 4b --gone 9s 10s", "--score"),
        ("--hand 1d 3c 7b --trump 4b --score many", "--score takes your points"),
    ] {
        folder.run(&format!("briscola advise {line}")).fails(2, &[reason]);
    }
    for (line, reason) in [
        ("--field 3c ? --pile 3c", "3c appears twice: in your field and in the pile"),
        ("--field 3 3 3c --theirs 3 --drawn 3", "five cards with the number 3"),
        ("--field ????????????????? --drawn 3", "16 slots"),
        ("--field ???????????????? --theirs ???????????????? --pile 1 1 1 2 2 2 3 3 3", "41 cards"),
        ("--field 3 --drawn ?", "the drawn card must be known"),
        ("--field 3 --pile ?", "the pile lies face up"),
        ("--field 3 --played", "the pile cannot be empty"),
        ("--field 3 --pile 4 --played --called", "ends the round"),
        ("--field 3 --pile 4 --called --turns 0", "at least one"),
        ("--field 3 --totals 12 4", "give its limit"),
        ("--field 3 --limit 30 --totals 12 31", "has ended a match to 30"),
        ("--field 3 --turns 200", "200 turns"),
        ("--drawn 3", "--field"),
    ] {
        folder.run(&format!("cactus advise {line}")).fails(2, &[reason]);
    }
}
