//! `play` with a script on stdin, and its saves.

use mazzo::briscola::Briscola;
use mazzo::cactus::Cactus;
use mazzo::game::{Game, Record, Seat};

use crate::games::*;
use crate::support::{Folder, GAMES, assert_holds};

/// A folder with the save that this script leaves, and the output.
fn scripted<G: Played>(flags: &str, script: &str) -> (Folder, String) {
    let folder = Folder::new();
    let output = folder.feed(&format!("{} {flags}", G::PLAY), script).ok();
    (folder, output)
}

/// Finishes the latest game, resuming it for each move, and gives the moves.
fn finish_move_by_move<G: Played>(folder: &Folder) -> Vec<String> {
    let mut moves = Vec::new();
    while let Some(mv) = next_move(&saved::<G>(folder)) {
        assert!(moves.len() < 500, "{mv} is never played");
        folder.feed(&format!("{} play --resume", G::NAME), &mv).ok();
        moves.push(mv);
    }
    moves
}

fn one_script_gives_one_game<G: Played>(seats: &str, mistakes: &str) {
    let (stepwise, output) = scripted::<G>(seats, "");
    assert_holds(&output, &["Saved in", "play --resume"]);
    let moves = finish_move_by_move::<G>(&stepwise);
    let careless = moves.iter().map(|mv| format!("{mistakes}\r\n\r\nhint\nsave\n  {} \r\n", mv.to_uppercase()));
    for script in [moves.join("\n"), format!("\u{feff}{}", careless.collect::<String>())] {
        let (folder, output) = scripted::<G>(seats, &script);
        assert_eq!(save_text::<G>(&folder), save_text::<G>(&stepwise));
        assert_holds(&output, &["Games won", "Seed 1."]);
        assert!(!output.contains(['\x1b', '│']), "{output}");
    }
    stepwise.run(&format!("{} play --resume", G::NAME)).fails(1, &["no unfinished game"]);
}

#[test]
fn neither_resuming_nor_mistakes_nor_hints_change_a_game() {
    for seats in [HOT_SEAT, VS_BOT] {
        one_script_gives_one_game::<Cactus>(seats, "drwa\nmatch 16\nmatch\npeek 1 1\nreplace 0\n99999999999999999999");
        one_script_gives_one_game::<Briscola>(seats, "11\n0\nundo\nqueen of hearts\ndraw\n99999999999999999999");
    }
}

#[test]
fn a_mistake_is_explained() {
    for (script, reason) in [
        ("draw", "First peek"),
        ("undo", "cannot be taken back"),
        ("1 2\n1 2\ntake", "never taken from the pile"),
        ("peek 2 2", "two different cards"),
        ("peek 1 9", "no card with that number"),
        ("1 2\n1 2\ndrwa", "Did you mean draw?"),
        ("1 2\n1 2\nmatch 1", "The pile is empty"),
        ("1 2\n1 2\ndraw\ndiscard", "cannot just be thrown away"),
    ] {
        assert_holds(&scripted::<Cactus>(HOT_SEAT, script).1, &[reason]);
    }
}

#[test]
fn moves_have_short_and_italian_forms() {
    let save = |script| save_text::<Cactus>(&scripted::<Cactus>("--free-discard", script).0);
    let plain = save("peek 1 2\npeek 3 4\ndraw\nreplace 2\nend\ndraw\ndiscard");
    assert_holds(&plain, &[r#"["peek 1 2","peek 3 4","draw","replace 2","end","draw","discard"]"#]);
    assert_eq!(save("p 2 1\n3,4\nd\nr2\ne\nDraw\ndiscard"), plain);
    assert_eq!(save("sbircia 1 e 2\nsbircia 3 4\npesca\nSostituisci 2\npassa\npesca\nscarta"), plain);
}

#[test]
fn whoever_has_the_keyboard_can_resign() {
    let (folder, output) = scripted::<Briscola>(VS_BOT, "resign");
    assert_eq!(saved::<Briscola>(&folder).forfeited().map(|(seat, _)| seat), Some(Seat::Zero));
    assert_holds(&output, &["resigns", "Games won"]);
    let record = saved::<Cactus>(&scripted::<Cactus>(HOT_SEAT, "peek 1 2\nabbandona").0);
    assert_eq!(record.forfeited().map(|(seat, _)| seat), Some(!record.rounds()[0].first));
}

#[test]
fn resigning_with_61_points_still_wins() {
    let moves = finish_move_by_move::<Briscola>(&scripted::<Briscola>(HOT_SEAT, "").0);
    let resigned_after =
        |count: usize| scripted::<Briscola>(HOT_SEAT, &format!("{}\nresign", moves[..count].join("\n")));
    // Each player has the keyboard once in the last trick.
    let outputs = [38, 39].map(|count| {
        let (folder, output) = resigned_after(count);
        let record = saved::<Briscola>(&folder);
        assert_eq!(record.outcome(), Some(record.game().settled().expect("the seed's game is decided by now")));
        output
    });
    assert_holds(&outputs.concat(), &["The game was already decided.", "resigns."]);
}

#[test]
fn a_hint_is_a_legal_move_and_only_against_a_bot() {
    let (folder, output) = scripted::<Briscola>(VS_BOT, "hint");
    let hint = cards_in(output.lines().find(|line| line.starts_with("Hint: ")).unwrap());
    assert!(hint.len() == 1 && hint.is_subset(&saved::<Briscola>(&folder).game().in_hand(Seat::Zero)), "{output}");
    let chances = output.lines().find(|line| line.contains(" % to win)")).unwrap();
    assert!(
        hint.is_subset(&cards_in(chances)) && cards_in(chances).len() == chances.matches(" %").count(),
        "{chances}"
    );
    let output = scripted::<Briscola>(HOT_SEAT, "hint").1;
    assert!(output.contains("against a bot") && !output.contains("Hint: "), "{output}");
}

#[test]
fn the_language_follows_the_flag_and_then_the_locale() {
    for (flag, farewell) in [("", "Salvata in"), ("--lang en", "Saved in")] {
        let folder = Folder::new();
        let output = folder.command(&format!("cactus play {flag}")).env("LANG", "it_IT.UTF-8").output().unwrap();
        assert_holds(&String::from_utf8(output.stdout).unwrap(), &[farewell]);
    }
}

#[test]
fn an_endless_line_is_refused_and_the_game_is_kept() {
    let folder = Folder::new();
    folder.feed(Cactus::PLAY, &format!("peek 1 2\n{}", "x".repeat(5000))).fails(1, &["4096 bytes"]);
    assert_eq!(saved::<Cactus>(&folder).rounds()[0].moves.len(), 1);
}

#[test]
fn a_damaged_save_is_named_and_left_untouched() {
    let (folder, _) = scripted::<Cactus>(VS_BOT, "peek 1 2");
    let path = saves::<Cactus>(&folder).remove(0);
    let good = save_text::<Cactus>(&folder);
    for damaged in [
        String::new(),
        good[..good.len() / 2].into(),
        good.repeat(2),
        good.replace("peek 1 2", "end"),
        good.replace(r#""seed":1"#, r#""seed":"one""#),
        good.replace(r#""easy""#, r#""nobody""#),
        good.replace(r#""format":1"#, r#""format":99"#),
    ] {
        std::fs::write(&path, &damaged).unwrap();
        folder.feed("cactus play --resume", "draw").fails(1, &[path.to_str().unwrap()]);
        assert_eq!((saves::<Cactus>(&folder).len(), save_text::<Cactus>(&folder)), (1, damaged));
    }
}

fn replays_only_what_was_public<G: Played>(script: &str) {
    let (folder, _) = scripted::<G>(HOT_SEAT, script);
    folder.write("game.jsonl", save_text::<G>(&folder));
    let record = saved::<G>(&folder);
    let replay = |flags| cards_in(&folder.run(&format!("{} replay game.jsonl {flags}", G::NAME)).ok());
    assert_eq!(replay(""), public(&record));
    assert!(replay("--reveal").is_superset(&cards(record.rounds()[0].deck.cards()[..6].to_vec())));
}

#[test]
fn the_replay_of_an_unfinished_game_is_public_unless_revealed() {
    replays_only_what_was_public::<Cactus>("peek 1 2\npeek 3 4\ndraw\nreplace 1\nend\ndraw");
    replays_only_what_was_public::<Briscola>("1\n1\n1");
}

#[test]
fn the_tip_resumes_a_game_in_any_file_against_any_bot() {
    let folder = Folder::new();
    folder.write("save.jsonl", include_str!("../fixtures/save-v1-briscola.jsonl"));
    folder.write("mine.toml", "format = 1\ngame = \"briscola\"\nbase = \"novice\"");
    let output = folder.feed("briscola play --resume save.jsonl --vs-bot mine.toml", "quit\n").ok();
    let (_, tip) = output.split_once("Go on with: ").unwrap();
    assert_holds(&folder.feed(&tip.replace('"', ""), "quit\n").ok(), &["Saved in save.jsonl"]);
}

#[test]
fn saves_of_format_1_resume() {
    let [briscola, cactus] = GAMES.map(|game| {
        let folder = Folder::new();
        let fixture = format!("{}/tests/fixtures/save-v1-{game}.jsonl", env!("CARGO_MANIFEST_DIR"));
        std::fs::copy(fixture, folder.path("save.jsonl")).unwrap();
        let script = if game == "cactus" { "replace 3\ncactus".into() } else { "1\n".repeat(18) };
        let output = folder.feed(&format!("{game} play --resume save.jsonl"), &script).ok();
        assert_holds(&output, &["Games won: Ada"]);
        folder.run(&format!("{game} play --resume save.jsonl")).fails(1, &["save.jsonl", "finished"]);
        folder.read("save.jsonl")
    });
    assert!(briscola.parse::<Record<Briscola>>().unwrap().outcome().is_some());
    assert!(cactus.parse::<Record<Cactus>>().unwrap().outcome().is_some());
}

#[test]
fn a_decided_game_is_announced_played_out_and_reviewed() {
    let (folder, output) = scripted::<Briscola>(VS_BOT, &format!("{}review", "finish\n1\n".repeat(20)));
    let offer = "has 61 and wins. Type finish to skip ahead.";
    assert_holds(
        &output,
        &["Only a decided game", "Accuracy out of 100: you ", "mattered most", "Easy bot averages", "The hand, at "],
    );
    assert_eq!((output.matches(offer).count(), saved::<Briscola>(&folder).count_moves()), (1, 40), "{output}");
}

#[test]
fn a_long_game_s_result_does_not_wait_for_its_verdict() {
    let folder = Folder::new();
    folder.run("cactus sim --bots novice novice --limit 400 --games 1 --seed 1 --record game.jsonl").ok();
    let long = folder.read("game.jsonl").parse::<Record<Cactus>>().unwrap().first_moves(301);
    folder.write("game.jsonl", serde_json::to_string(&long).unwrap());
    let output = folder.feed("cactus play --resume game.jsonl", "resign\nno").ok();
    assert_holds(&output, &["resigns.", "Type review"]);
    assert!(!output.contains("Accuracy"), "{output}");
}
