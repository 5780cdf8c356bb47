//! `bots`, bot files on the command line, and the Rust example.

use serde_json::json;

use crate::support::{Folder, GAMES, assert_holds};

const PATIENT: &str = include_str!("../fixtures/bot-v1-base.toml");

#[test]
fn the_list_explains_each_parameter_once() {
    let list = Folder::new().run("cactus bots").ok();
    assert_holds(&list, &["random: Picks", "call_lead", "-20 to 40", "easy: ", "= heuristic:memory=0.6\n"]);
    assert_eq!(list.matches("It calls when it expects to lead").count(), 1);
}

#[test]
fn every_listed_bot_plays_with_the_listed_values() {
    let folder = Folder::new();
    for game in GAMES {
        let list = folder.run(&format!("{game} bots --json")).json();
        assert_eq!(
            (&list["format"], &list["game"], &list["bots"][0]["name"]),
            (&json!(1), &json!(game), &json!("random"))
        );
        for bot in list["bots"].as_array().unwrap() {
            let name = bot["name"].as_str().unwrap();
            let summary = folder.run(&format!("{game} sim --games 2 --json --bots {name} random")).json();
            for param in bot["params"].as_array().unwrap() {
                assert_eq!(summary["params"][0][param["name"].as_str().unwrap()], param["value"]);
            }
        }
    }
}

#[test]
fn one_file_is_shown_in_full() {
    let folder = Folder::new();
    folder.write("a.toml", PATIENT.replace("clear", "\\u001b[2J"));
    assert_holds(&folder.run("cactus bots a.toml").ok(), &["patient bot: Waits for a \u{fffd}[2J", "0.05", "memory"]);
    let bots = &folder.run("cactus bots a.toml:call_lead=4 --json").json()["bots"];
    let about = "It calls when it expects to lead by this much";
    assert_eq!((bots.as_array().unwrap().len(), &bots[0]["base"]), (1, &json!("heuristic")));
    assert_eq!(
        bots[0]["params"][0],
        json!({"name": "call_lead", "value": 4.0, "min": -20.0, "max": 40.0, "integer": false, "about": about})
    );
    folder.run("briscola bots a.toml").fails(2, &["a.toml, line 2: this bot plays cactus, not briscola"]);
}

#[test]
fn a_file_plays_as_its_settings_do() {
    let folder = Folder::new();
    folder.write("a.toml", PATIENT);
    let [mut by_file, by_name] = ["a.toml", "heuristic:call_lead=3,impatience=0.05"]
        .map(|bot| folder.run(&format!("cactus sim --games 200 --seed 1 --json --bots {bot} novice")).json());
    assert_eq!(by_file["bots"][0], "Zoë's patient bot");
    by_file["bots"] = by_name["bots"].clone();
    assert_eq!(by_file, by_name);
}

#[cfg(unix)]
#[test]
fn a_command_runs_in_the_folder_of_its_file_and_gets_its_parameters() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("mine")).unwrap();
    folder.write("mine/bot.sh", "read hello; echo {}; read move && echo \"$move\" > asked.json");
    folder.write("mine/a.toml", "command = 'sh bot.sh'\nparams.greed = { value = 1, min = 0, max = 9 }");
    folder.write("mine/b.toml", "base = 'exec:sh bot.sh'");
    for (bot, params) in [("mine/a.toml:greed=2.5", json!({"greed": 2.5})), ("mine/b.toml", json!({}))] {
        folder.run(&format!("briscola sim --games 1 --threads 1 --bots {bot} random")).ok();
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&folder.read("mine/asked.json")).unwrap()["params"],
            params
        );
    }
}

#[test]
fn the_rust_example_has_the_whole_command_line() {
    let folder = Folder::new();
    assert_holds(&folder.run("thrifty bots").ok(), &["heuristic: ", "thrifty: ", "greed", "0 to 12"]);
    folder.write("hoarder.toml", "base = 'thrifty'\nparams.greed = 12");
    let [thrifty, hoarder] = ["thrifty", "hoarder.toml"]
        .map(|bot| folder.run(&format!("thrifty sim --games 4000 --seed 1 --json --bots {bot} novice")).json());
    assert!(thrifty["score_ci"][0].as_f64().unwrap() > 0.5, "{thrifty}");
    assert_eq!(thrifty["forfeits"], json!([0, 0]));
    assert_ne!(thrifty["total_points"], hoarder["total_points"]);
}

#[test]
fn a_save_asks_for_a_file_by_its_path_and_not_its_name() {
    let folder = Folder::new();
    folder.write("a.toml", PATIENT);
    folder.feed("cactus play --single --seed 1 --vs-bot a.toml", "1 2\nquit\n").ok();
    folder.run("cactus play --resume").fails(1, &["without --vs-bot: a.toml"]);
    assert_holds(&folder.feed("cactus play --resume --vs-bot a.toml", "quit\n").ok(), &["Zoë's patient bot"]);
}
