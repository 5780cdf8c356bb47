//! `replay --analyze`: one game's verdict, and real games as people write them down.

use mazzo::briscola::Briscola;
use mazzo::cards::CardSet;
use mazzo::game::{Record, Seat};
use serde_json::{Value, json};

use crate::support::{Ended, Folder, assert_holds};

fn played(folder: &Folder) -> Value {
    folder.run("briscola sim --bots novice random --games 1 --seed 3 --record games.jsonl").ok();
    folder.read("games.jsonl").parse().unwrap()
}

fn analysis(folder: &Folder, record: &Value) -> Value {
    folder.feed("briscola replay - --analyze --json", &record.to_string()).json()["analysis"].take()
}

fn words(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect()
}

/// Seat 0's cards in the order in which they came to it.
fn own_cards(record: &Value) -> Vec<&str> {
    let mut held = CardSet::EMPTY;
    record.to_string().parse::<Record<Briscola>>().unwrap().replay(|game, _, _| held = held | game.hand(Seat::Zero));
    words(&record["rounds"][0]["deck"]).into_iter().filter(|card| held.contains(card.parse().unwrap())).collect()
}

#[test]
fn it_blames_the_random_player_in_text_json_and_a_plot() {
    let folder = Folder::new();
    folder.run("briscola sim --bots random champion --games 2 --seed 1 --record games.jsonl").ok();
    let record = folder.run("briscola replay games.jsonl --index 0 --analyze --json").json();
    let (analysis, moves) = (&record["analysis"], record["analysis"]["moves"].as_array().unwrap());
    assert!(moves.iter().map(|judged| &judged["move"]).eq(record["rounds"][0]["moves"].as_array().unwrap()));
    let worst = &moves[analysis["mistakes"][0][0].as_u64().unwrap() as usize];
    assert!(moves.iter().all(|judged| judged["cost"].as_f64() <= worst["cost"].as_f64()));
    assert_eq!((&worst["seat"], &analysis["costliest"][0]), (&json!(0), &analysis["mistakes"][0][0]));
    let [low, high] = [0, 1].map(|seat| 100.0 * analysis["accuracy"][seat].as_f64().unwrap());
    assert!(low < 75.0 && high > 90.0, "{low} and {high}");

    let text = folder.run("briscola replay games.jsonl --index 0 --analyze --plot chances.svg").ok();
    let trick = worst["ply"].as_u64().unwrap().div_ceil(2);
    assert_holds(
        &text,
        &[
            "random's mistakes",
            &format!("Accuracy out of 100: random {low:.0}, champion {high:.0}."),
            &format!("random's move in trick {trick} mattered most. Played: the "),
            &format!("({:.0} % to win). Better: the ", 100.0 * worst["chance"].as_f64().unwrap()),
        ],
    );
    assert!(!text.contains(" pp") && !text.contains("reference"), "{text}");
    assert_holds(&folder.read("chances.svg"), &["random&apos;s chance of winning"]);
    folder.run("briscola replay games.jsonl --analyze --plot two.svg").fails(2, &["--index"]);
}

#[test]
fn a_chance_of_0_or_100_percent_is_shown_only_once_the_result_is_certain() {
    let folder = Folder::new();
    for game in ["briscola", "cactus"] {
        folder.run(&format!("{game} sim --bots random novice --games 1 --seed 5 --record games")).ok();
        let record = folder.run(&format!("{game} replay games --analyze --json")).json();
        let own = record["analysis"]["moves"].as_array().unwrap().iter().filter(|judged| judged["seat"] == 0);
        let text = folder.run(&format!("{game} replay games --analyze")).ok();
        let shown = text.lines().filter_map(|line| line.split_once(" %  ")?.0.rsplit(' ').next());
        let certain = Vec::from_iter(own.map(|judged| judged["certain"] == true));
        assert_eq!(Vec::from_iter(shown.map(|percent| ["0", "100"].contains(&percent))), certain, "{text}");
        // Nobody knows how a Cactus round has ended until the cards are turned up.
        assert_eq!(certain.contains(&true), game == "briscola");
    }
}

#[test]
fn the_larger_cause_comes_first_and_giving_up_is_one() {
    let folder = Folder::new();
    let verdict = |record: &Value, lang| {
        folder.feed(&format!("briscola replay - --analyze --lang {lang}"), &record.to_string()).ok()
    };
    let mut record = played(&folder);
    record["bots"] = json!([null, "random"]);
    let figures = analysis(&folder, &record);
    let lost = |seat: usize| figures["cost"][seat].as_f64().unwrap();
    let (luck, play) = (figures["luck"][0].as_f64().unwrap(), lost(1) - lost(0));
    assert!(record["winner"] == 0 && play > luck.abs().max(0.1), "{luck} and {play}");
    assert_holds(&verdict(&record, "en"), &["You won mostly through random's mistakes", "Accuracy out of 100: you "]);
    assert_holds(
        &verdict(&record, "it"),
        &["Hai vinto soprattutto per gli errori di random", "Precisione su 100: tu "],
    );

    let round = json!({"first": 0, "deck": record["rounds"][0]["deck"], "moves": []});
    let forfeit = json!({"seat": 0, "reason": "resigned"});
    record = json!({"format": 1, "game": "briscola", "rounds": [round], "forfeit": forfeit, "bots": [null, "easy"]});
    let figures = analysis(&folder, &record);
    assert!(figures["cost"][0].as_f64() > Some(0.1) && figures["cost"][1] == 0.0, "{figures}");
    assert_eq!(figures["accuracy"], json!([null, null]));
    let text = verdict(&record, "en");
    assert_holds(&text, &["You lost mostly through giving up early", "Too few choices came up"]);
    assert!(!text.contains("cost much"), "{text}");
}

#[test]
fn a_blunder_that_policy_shares_is_a_mistake() {
    let script = "peek 1 2\ndraw\nreplace 2\nend\nhint\ndraw\nreplace 1\nreview\n";
    let text = Folder::new().feed("cactus play --vs-bot --seed 393003973350154 --plain", script).ok();
    assert_holds(&text, &["Hint: match", "Of your moves, turn ", "Played: draw (", "Better: match card", "Pile: "]);
    assert!(!text.contains(" pp") && !text.contains("reference"), "{text}");
}

#[test]
fn a_move_that_lands_on_the_limit_is_explained_so() {
    let folder = Folder::new();
    let card = include_str!("../../bots/cactus/basic.toml").lines().filter(|line| !line.contains("limit"));
    folder.write("round.toml", Vec::from_iter(card).join("\n"));
    folder.run("cactus sim --limit --bots round.toml round.toml --games 20 --seed 1 --record games").ok();
    let text = folder.run("cactus replay games --index 18 --analyze").ok();
    assert_holds(&text, &["Played: end the turn (", "Better: call Cactus, to land on the limit ("]);
}

#[test]
fn a_game_from_one_side_judges_that_side_as_the_whole_record_does() {
    let folder = Folder::new();
    let whole = played(&folder);
    let (own, deck) = (own_cards(&whole), words(&whole["rounds"][0]["deck"]));
    let mut partial = whole.clone();
    let faces = deck.iter().map(|&card| if own.contains(&card) || card == deck[39] { card } else { "?" });
    partial["rounds"][0]["deck"] = faces.collect();
    let [full, half] = [&whole, &partial].map(|record| analysis(&folder, record));
    assert_eq!(half["accuracy"], json!([full["accuracy"][0], null]));
    assert_eq!((&half["mistakes"], &half["luck"]), (&json!([full["mistakes"][0], []]), &json!([null, null])));
    let written = folder.feed("briscola replay - --json", &partial.to_string()).json();
    assert_eq!(written["rounds"], partial["rounds"]);

    let (hand, drew, tricks) = (own[..3].join(" "), own[3..].join(" "), words(&whole["rounds"][0]["moves"]).join(" "));
    let typed = format!("briscola replay --analyze --trump {} --hand {hand} --drew {drew} --tricks {tricks}", deck[39]);
    assert_eq!(folder.run(&format!("{typed} --json")).json()["analysis"], half);
    assert_holds(&folder.run(&typed).ok(), &["Opponent's hands are not known", "Accuracy out of 100: you "]);

    let forgotten = typed.replace(&format!("--drew {} ", own[3]), "--drew ");
    folder.run(&forgotten).fails(2, &["in trick ", &format!("Player plays {}, but holds", own[3])]);

    folder.write("partial.jsonl", partial.to_string());
    folder.run("briscola advise partial.jsonl --move 1 --samples 8").ok();
    folder.run("briscola advise partial.jsonl --move 2").fails(2, &["random's, whose hands are not known"]);
    let review = folder.run("briscola review partial.jsonl --json").json();
    assert_eq!((review["players"].as_array().unwrap().len(), &review["players"][0]["luck"]), (1, &json!(0.0)));
    assert!(!folder.run("briscola replay partial.jsonl").ok().contains("      random: "));
}

#[test]
fn the_plays_alone_give_the_result_and_judge_nobody() {
    let folder = Folder::new();
    let record = folder
        .feed("briscola replay - --analyze --json", include_str!("../fixtures/record-v1-plays-only.jsonl"))
        .json();
    assert_eq!(
        (&record["totals"], &record["analysis"]["accuracy"]),
        (&played(&folder)["totals"], &json!([null, null]))
    );
    let (trump, tricks) = (&record["rounds"][0]["deck"][39], words(&record["rounds"][0]["moves"]).join(" "));
    let text =
        folder.run(&format!("briscola replay --analyze --trump {} --tricks {tricks}", trump.as_str().unwrap())).ok();
    assert_holds(&text, &["Player 1 wins.", "No move is judged"]);
    let (earlier, last) = tricks.rsplit_once(' ').unwrap();
    let short = format!("briscola replay --trump {} --tricks {earlier}", trump.as_str().unwrap());
    folder.run(&short).fails(2, &[&format!("{last} is missing")]);
}

#[test]
fn a_slip_in_typing_is_named_by_its_trick() {
    let folder = Folder::new();
    let typed = |flags: &str| -> Ended { folder.run(&format!("briscola replay --analyze --trump 8c {flags}")) };
    for (flags, reason) in [
        ("--tricks 2d 4d 5b 2d", "2d appears twice: in trick 1 and in trick 2"),
        ("--tricks 2d 4d 5b 8c", "in trick 2, Player 1 plays 8c, but it is drawn only after trick 17"),
        ("--tricks 2d 4d 5b 6b 7x 1s", "in trick 3, --tricks: \"x\" is no rank or suit"),
        ("--tricks 2d 4d 5b", "cannot have 3 cards"),
        ("--hand 1d 3c 7b --drew 2s --tricks 1d 4d 5b 6b", "in trick 2, Player plays 5b, but holds 3c 7b 2s"),
        ("--hand 1d 3c 7b --drew 2s 4s --tricks 1d 4d 7b 2s", "in trick 2, Opponent plays 2s, but Player holds it"),
        ("--hand 1d 3c 7b --drew 2s 3c --tricks 1d 4d 7b 2b", "3c appears twice: in the hand and drawn after trick 2"),
        ("--hand 1d 3c 7b --drew 2s --tricks 1d 4d 7b 2b", "in 2 tricks a player draws 2 cards, not 1"),
        ("--hand 1d 3c --tricks 1d 4d", "dealt 3 cards, not 2"),
        ("--hand 1d 3c 7b", "--trump and --tricks"),
    ] {
        typed(flags).fails(2, &[reason]);
    }
    let twice = include_str!("../fixtures/record-v1-plays-only.jsonl").parse().map(|mut record: Value| {
        record["rounds"][0]["moves"][5] = record["rounds"][0]["moves"][0].clone();
        record.to_string()
    });
    folder.feed("briscola replay -", &twice.unwrap()).fails(1, &["in trick 3, ", "but it was played in trick 1"]);
    let hidden = json!({"format": 1, "game": "briscola", "rounds": [{"first": 0, "deck": vec!["?"; 40], "moves": []}]});
    folder.feed("briscola replay -", &hidden.to_string()).fails(1, &["lies face up, so it must be named"]);
    folder
        .feed("cactus replay -", &hidden.to_string().replace("briscola", "cactus"))
        .fails(1, &["must name every card"]);
}

#[test]
fn an_unfinished_game_is_analysed_only_on_request() {
    let folder = Folder::new();
    folder.write("save.jsonl", include_str!("../fixtures/save-v1-cactus.jsonl"));
    folder.run("cactus replay save.jsonl --analyze").fails(2, &["--reveal"]);
    assert_holds(&folder.run("cactus replay save.jsonl --analyze --reveal --lang it").ok(), &["probabilità"]);
}
