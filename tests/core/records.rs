//! Reading records: the stored format, and what damage is called.

use mazzo::briscola::Briscola;
use mazzo::cactus::Cactus;
use mazzo::game::{Forfeit, Game, Record, Seat};
use serde_json::{Value, json};

/// Each file holds a finished game, an unfinished one and a forfeit.
const BRISCOLA: &str = include_str!("../fixtures/record-v1-briscola.jsonl");
const CACTUS: &str = include_str!("../fixtures/record-v1-cactus.jsonl");

fn line(file: &str, index: usize) -> Value {
    serde_json::from_str(file.lines().nth(index).unwrap()).unwrap()
}

fn reread<G: Game>(text: &str) -> Value {
    json!(text.parse::<Record<G>>().unwrap())
}

fn remove(object: &mut Value, keys: &[&str]) {
    object.as_object_mut().unwrap().retain(|key, _| !keys.contains(&key.as_str()));
}

#[track_caller]
fn assert_refused<G: Game>(text: &str, start: &str) {
    let message = text.parse::<Record<G>>().unwrap_err().to_string();
    assert!(message.starts_with(start), "{message:?} does not start with {start:?}");
}

#[track_caller]
fn assert_damage<G: Game>(file: &str, pointer: &str, value: Value, start: &str) {
    let mut record = line(file, 0);
    *record.pointer_mut(pointer).unwrap() = value;
    assert_refused::<G>(&record.to_string(), start);
}

fn assert_opens_whole<G: Game>(file: &str) {
    let mut states = Vec::new();
    for text in file.lines() {
        let record: Record<G> = text.parse().unwrap();
        assert_eq!(serde_json::to_string(&record).unwrap(), text);
        states.push((record.outcome().is_some(), record.forfeited().map(|(_, why)| why.to_string())));
    }
    assert_eq!(states, [(true, None), (false, None), (true, Some("timeout".into()))]);
}

#[test]
fn version_1_files_open_whole() {
    assert_opens_whole::<Briscola>(BRISCOLA);
    assert_opens_whole::<Cactus>(CACTUS);
}

#[test]
fn results_that_are_left_out_are_worked_out() {
    for index in 0..3 {
        let mut record = line(CACTUS, index);
        remove(&mut record, &["totals", "finished", "winner"]);
        for round in record["rounds"].as_array_mut().unwrap().iter_mut() {
            remove(round, &["points"]);
        }
        assert_eq!(reread::<Cactus>(&record.to_string()), line(CACTUS, index));
    }
}

#[test]
fn rules_players_and_reshuffles_may_be_left_out() {
    let mut record = line(BRISCOLA, 0);
    let mut expected = line(BRISCOLA, 0);
    remove(&mut record, &["rules", "players"]);
    remove(&mut record["rounds"][0], &["reshuffles"]);
    expected["players"] = json!(["seat 0", "seat 1"]);
    assert_eq!(reread::<Briscola>(&record.to_string()), expected);
    let bare = reread::<Cactus>(r#"{"format": 1, "game": "cactus", "rounds": []}"#);
    assert_eq!(bare["rules"], json!({"limit": null, "free_discard": false}));
}

#[test]
fn a_bom_crlf_and_unknown_keys_are_accepted() {
    let mut record = line(BRISCOLA, 0);
    record["venue"] = json!("Bar Sport");
    assert_eq!(reread::<Briscola>(&format!("\u{feff}{record}\r\n")), record);
}

#[test]
fn a_damaged_move_is_named_with_its_round() {
    let damage = |value, start| assert_damage::<Cactus>(CACTUS, "/rounds/1/moves/2", value, start);
    damage(json!("end"), "round 2, move 3: \"end\" is illegal");
    damage(json!("replace 17"), "round 2, move 3: \"replace 17\" is not a Cactus move");
    damage(json!(7), "round 2, move 3: invalid type");
    let played = line(BRISCOLA, 0)["rounds"][0]["moves"][0].clone();
    let start = format!("round 1, move 40: {played} is illegal: that card is not in the hand");
    assert_damage::<Briscola>(BRISCOLA, "/rounds/0/moves/39", played, &start);
}

#[test]
fn a_refused_move_is_explained_in_the_terms_of_the_game() {
    let mut record = line(BRISCOLA, 0);
    let deck = record["rounds"][0]["deck"].clone();
    let led = record["rounds"][0]["moves"][0].clone();
    let card = |value: &Value| value.as_str().unwrap().to_owned();
    record["players"] = json!(["East", "West"]);
    record["rounds"][0]["first"] = json!(0);
    let unplayed = (0..3).find(|&place| deck[place] != led).unwrap();
    for (slip, whereabouts) in
        [(&deck[unplayed], "East holds"), (&deck[20], "in the stock"), (&led, "already been played")]
    {
        record["rounds"][0]["moves"][1] = slip.clone();
        let message = record.to_string().parse::<Record<Briscola>>().unwrap_err().to_string();
        let (_, situation) =
            message.split_once(&format!("In trick 1, West is to answer {} and holds", card(&led))).unwrap();
        assert!(
            (3..6).all(|place| situation.contains(&card(&deck[place]))) && situation.contains(whereabouts),
            "{message}"
        );
    }

    let mut record = line(CACTUS, 0);
    record["players"] = json!(["East", "West"]);
    record["rounds"][0]["moves"][2] = json!("end");
    let message = record.to_string().parse::<Record<Cactus>>().unwrap_err().to_string();
    assert!(message.ends_with("In turn 1, East may play: draw"), "{message}");
}

#[test]
fn an_unknown_rule_is_refused_with_the_nearest() {
    let start = r#""rules": unknown rule "limt"; the nearest is "limit""#;
    assert_damage::<Cactus>(CACTUS, "/rules", json!({"limt": 50}), start);
    assert_damage::<Briscola>(
        BRISCOLA,
        "/rules",
        json!({"limit": 50}),
        r#""rules": unknown rule "limit"; there are none"#,
    );
}

#[test]
fn a_damaged_reshuffle_is_named_with_the_move_that_needs_it() {
    // Two peeks and 32 turns of three moves empty the stock.
    for stocks in [json!([]), json!([["1c"]])] {
        assert_damage::<Cactus>(CACTUS, "/rounds/0/reshuffles", stocks, "round 1, move 99: reshuffle 1 is missing");
    }
    assert_damage::<Cactus>(CACTUS, "/rounds/1/reshuffles", json!([["1c"]]), "round 2: 1 reshuffles are listed");
}

#[test]
fn a_damaged_round_is_named() {
    for (pointer, value, start) in [
        ("/rounds/1/deck", json!(["1c"]), "round 2: the deck has 1 cards"),
        ("/rounds/1/deck", json!(vec!["1c"; 40]), "round 2: the deck holds 1c twice"),
        ("/rounds/1/deck/5", json!("11c"), "round 2: \"deck[5]\": \"11c\" is not a card"),
        ("/rounds/1/first", json!(0), "round 2: \"first\" is 0, but starters alternate"),
        ("/rounds/1/first", json!(2), "round 2: \"first\": a seat is 0 or 1"),
        ("/rounds/1/points", json!([999, 0]), "round 2: \"points\" is [999,0], but"),
        ("/rules/limit", json!(null), "round 2: the game is over"),
    ] {
        assert_damage::<Cactus>(CACTUS, pointer, value, start);
    }
}

#[test]
fn a_wrong_heading_or_result_is_named() {
    for (pointer, value, start) in [
        ("/format", json!(2), "the record has format 2"),
        ("/game", json!("briscola"), "this is a record of briscola"),
        ("/rules/limit", json!(0), "\"rules\": a limit is"),
        ("/totals", json!([999, 0]), "\"totals\" is [999,0], but"),
        ("/finished", json!(false), "\"finished\" is false, but"),
        ("/winner", json!(null), "\"winner\" is null, but"),
    ] {
        assert_damage::<Cactus>(CACTUS, pointer, value, start);
    }
}

#[test]
fn text_that_is_no_record_is_refused() {
    assert_refused::<Cactus>(&CACTUS[..200], "the record is cut short");
    assert_refused::<Cactus>("mazzo", "not a JSON record");
    assert_refused::<Cactus>(r#"{"format": 1, "game": "cactus"}"#, "missing field `rounds`");
}

/// A player resigns with 61 points and loses, as in release 0.2.0; the same player wins; and one resigns at 60 each.
const DECIDED: &str = include_str!("../fixtures/record-v1-decided.jsonl");

#[test]
fn a_forfeit_in_a_decided_game_replays_to_the_result_that_was_stored() {
    let winners: Vec<_> = DECIDED.lines().map(|text| reread::<Briscola>(text)["winner"].clone()).collect();
    assert_eq!(winners, [json!(1), json!(0), Value::Null]);
    for (index, text) in DECIDED.lines().enumerate() {
        assert_eq!(reread::<Briscola>(text), line(DECIDED, index));
    }
}

#[test]
fn giving_up_loses_only_a_game_that_is_not_yet_won() {
    let winner_after = |moves: usize, seat: Seat| {
        let mut unfinished = line(DECIDED, 1);
        remove(&mut unfinished, &["forfeit", "finished", "winner"]);
        unfinished["rounds"][0]["moves"].as_array_mut().unwrap().truncate(moves);
        let mut record: Record<Briscola> = unfinished.to_string().parse().unwrap();
        record.give_up(seat, Forfeit::new("resigned"));
        record.outcome().unwrap().winner
    };
    let deciding_move = line(DECIDED, 1)["rounds"][0]["moves"].as_array().unwrap().len();
    assert_eq!(winner_after(deciding_move - 1, Seat::Zero), Some(Seat::One));
    assert_eq!(Seat::ALL.map(|seat| winner_after(deciding_move, seat)), [Some(Seat::Zero); 2]);
}

#[test]
fn a_record_cannot_call_an_open_game_decided() {
    let mut record = line(DECIDED, 1);
    record["rounds"][0]["moves"].as_array_mut().unwrap().pop();
    let error = record.to_string().parse::<Record<Briscola>>().unwrap_err().to_string();
    assert!(error.contains("\"decided\" is true"), "{error}");
}
