//! Views that no game could give are refused with their reason, and untidy ones are read.

use mazzo::ai::{HasBots, Worlds};
use mazzo::briscola::Briscola;
use mazzo::cactus::{self, Cactus};
use mazzo::cards::BotRng;
use mazzo::game::{BySeat, Record, Seat};
use serde_json::{Value, json};

use crate::table::{Script, Stacked, bots_play, limit, recorded_view, stacked};
use crate::worlds::positions;

fn briscola() -> Value {
    json!({"seat": 1, "hand": ["3c", "1d", "7s"], "trump": "4b", "table": "9c", "stock": 30, "points": [4, 0],
        "tricks": [{"leader": 0, "cards": ["10c", "5d"], "winner": 0}, {"leader": 0, "cards": ["6s", "2s"], "winner": 0}]})
}

fn cactus() -> Value {
    json!({"seat": 0, "fields": [["5d", "9d", "?", "?"], ["?", "?", "?", "?"]], "drawn": "1s", "pile": ["3c", "6b"],
        "stock": 29, "caller": null, "totals": [0, 0], "events": [
        {"seat": 0, "move": "peek 1 2", "cards": ["3c", "9d"]}, {"seat": 1, "move": "peek 3 4", "cards": []},
        {"seat": 0, "move": "draw", "cards": ["5d"]}, {"seat": 0, "move": "replace 1", "cards": ["3c"]},
        {"seat": 0, "move": "end", "cards": []}, {"seat": 1, "move": "draw", "cards": []},
        {"seat": 1, "move": "spy 2", "cards": ["6b"]}, {"seat": 1, "move": "end", "cards": []},
        {"seat": 0, "move": "draw", "cards": ["1s"]}]})
}

#[track_caller]
fn assert_refused<G: HasBots>(rules: G::Rules, mut view: Value, place: &str, value: Value, reason: &str) {
    Worlds::<G>::from_view(rules, &view.to_string()).unwrap();
    *view.pointer_mut(place).unwrap() = value;
    let refusal = Worlds::<G>::from_view(rules, &view.to_string()).unwrap_err().to_string();
    assert!(refusal.contains(reason), "{place}: {refusal}");
}

#[test]
fn each_impossible_briscola_view_has_its_reason() {
    for (place, value, reason) in [
        ("/hand/0", json!("5d"), "5d appears twice: in trick 1 and in the hand"),
        ("/hand/0", json!("1d"), "1d appears twice: in the hand and in the hand"),
        ("/hand/0", json!("4b"), "4b appears twice: in the hand and face up"),
        ("/table", json!("7s"), "7s appears twice: in the hand and on the table"),
        ("/tricks/1/cards/0", json!("10c"), "10c appears twice: in trick 1 and in trick 2"),
        ("/hand", json!(["3c", "1d"]), "in trick 3, a hand holds 3, not 2 cards"),
        ("/hand/0", json!("11c"), "\"hand[0]\": \"11c\" is not a card"),
        ("/tricks/1/winner", json!(1), "the winner of trick 2 is seat 0, not seat 1: 2s does not take 6s"),
        ("/tricks/1/leader", json!(1), "trick 2 is led by seat 1, but seat 0 took the one before"),
        ("/table", json!(null), "seat 0 took trick 2 and leads, so seat 1 is not to move"),
        ("/seat", json!(0), "seat 0 took trick 2, so seat 1 cannot have led 9c"),
        ("/seat", json!(2), "a seat is 0 or 1"),
        ("/points", json!([0, 4]), "\"points\" is [0,4], but playing the moves gives [4,0]"),
        ("/stock", json!(31), "\"stock\" is 31, but playing the moves gives 30"),
        ("", json!({"seat": 0}), "missing field `hand`"),
        ("", json!([1]), "not a view in JSON"),
        ("", cactus(), "missing field `hand`"),
    ] {
        assert_refused::<Briscola>(Default::default(), briscola(), place, value, reason);
    }
}

#[test]
fn the_face_up_card_must_go_to_the_loser_of_trick_17() {
    let rules = Default::default();
    let whole = bots_play::<Briscola>(&Default::default(), ["random"; 2], 1);
    let views: Vec<Value> =
        positions(&whole).iter().map(|record| recorded_view(record, record.game().mover())).collect();
    let leader = &views[34];
    let follower = &views[35];
    assert_refused::<Briscola>(rules, leader.clone(), "/hand/0", leader["trump"].clone(), "but here its winner has it");

    let in_hand = |view: &Value, card: &Value| view["hand"].as_array().unwrap().iter().position(|held| held == card);
    let unled = leader["hand"].as_array().unwrap().iter().find(|&card| card != &follower["table"]).unwrap();
    let place = format!("/hand/{}", in_hand(follower, &follower["trump"]).unwrap());
    assert_refused::<Briscola>(rules, follower.clone(), &place, unled.clone(), "neither holds nor has played it");

    let suit = |card: &Value| card.as_str().unwrap().chars().last();
    let mut played = leader["tricks"].as_array().unwrap().iter().flat_map(|trick| trick["cards"].as_array().unwrap());
    let trump = played.find(|card| suit(card) == suit(&leader["trump"])).unwrap();
    assert_refused::<Briscola>(rules, leader.clone(), "/trump", trump.clone(), "lies face up until trick 17 is over");
    assert_refused::<Briscola>(rules, leader.clone(), "", recorded_view(&whole, Seat::Zero), "the game is over");
}

#[test]
fn each_impossible_cactus_view_has_its_reason() {
    for (place, value, reason) in [
        (
            "/events/2/cards/0",
            json!("9d"),
            "event 3, \"draw\" by seat 0: 9d appears twice: here and in slot 2 of seat 0",
        ),
        ("/events/8/cards/0", json!("3c"), "3c appears twice: here and in the pile"),
        ("/events/3/cards/0", json!("4c"), "it shows 4c, but the card in that place is 3c"),
        ("/events/6/cards/0", json!("5b"), "event 7, \"spy 2\" by seat 1: the drawn card does not have that effect"),
        ("/events/5/cards", json!(["6b"]), "it shows this seat 0 cards, not 1"),
        ("/events/0/cards", json!(["3c", "9d", "1c"]), "\"events[0].cards\""),
        ("/events/4/seat", json!(1), "it is the turn of seat 0"),
        ("/events/3/move", json!("replace 5"), "that slot holds no card"),
        ("/events/4/move", json!("draw"), "does not belong to this part of the turn"),
        ("/events/4/move", json!("dance"), "is not a Cactus move"),
        ("/events/4/move", json!("cactus"), "the round is over"),
        ("/events/8", json!({"seat": 1, "move": "end", "cards": []}), "it is the turn of seat 0"),
        ("/fields/1/0", json!("2c"), "\"fields\" is"),
        ("/fields/0/1", json!("?"), "\"fields\" is"),
        ("/drawn", json!(null), "\"drawn\" is null, but playing the moves gives \"1s\""),
        ("/pile", json!(["6b", "3c"]), "\"pile\" is"),
        ("/stock", json!(28), "gives 29"),
        ("/caller", json!(1), "\"caller\" is 1"),
        ("/totals", json!([3, 0]), "can only be in a match"),
    ] {
        assert_refused::<Cactus>(Default::default(), cactus(), place, value, reason);
    }
    assert_refused::<Cactus>(limit(50), cactus(), "/totals/1", json!(50), "it is halved");
    assert_refused::<Cactus>(limit(50), cactus(), "/totals/1", json!(51), "has ended a match to 50");
    let unfinished = Value::from(&cactus()["events"].as_array().unwrap()[..5]);
    assert_refused::<Cactus>(limit(50), cactus(), "/events", unfinished, "seat 1 is to move, not seat 0");
}

#[test]
fn a_card_that_never_reached_the_pile_cannot_be_drawn_after_a_reshuffle() {
    let mut real = Record::<Cactus>::new(&cactus::Rules::default(), Seat::Zero, BySeat::default());
    real.deal(&stacked("1c 2c 3c 4c")).unwrap();
    for mv in format!("peek 1 2, peek 1 2, {}draw", "draw, replace 1, end, ".repeat(32)).split(", ") {
        real.play(mv.parse().unwrap(), &mut Stacked::default()).unwrap();
    }
    let view = recorded_view(&real, Seat::Zero);
    assert_refused::<Cactus>(Default::default(), view, "/events/98/cards/0", json!("4c"), "shuffled into a new stock");
}

#[test]
fn an_untidy_view_gives_the_same_worlds() {
    fn world<G: HasBots>(text: &str) -> String {
        serde_json::to_string(&Worlds::<G>::from_view(Default::default(), text).unwrap().sample(&mut BotRng::new(1)))
            .unwrap()
    }
    let untidy = |view: Value| {
        let in_any_order = json!(["replace 4", "replace 1", "replace 2", "replace 3"]);
        let legal = view.get("hand").unwrap_or(&in_any_order);
        let message = json!({"type": "move", "seed": 5, "view": view, "legal": legal});
        let pretty = format!("\u{feff}{view:#}\n\n").replace('\n', "\r\n");
        let reordered =
            view.to_string().replace(r#""3c","1d""#, r#""1D","3C""#).replace(r#""?"]]"#, r#""?",null]],"note":1"#);
        [message.to_string(), pretty, reordered]
    };
    assert!(
        untidy(briscola()).iter().all(|text| world::<Briscola>(text) == world::<Briscola>(&briscola().to_string()))
    );
    assert!(untidy(cactus()).iter().all(|text| world::<Cactus>(text) == world::<Cactus>(&cactus().to_string())));
    let refusal = Worlds::<Cactus>::from_view(Default::default(), &" ".repeat((1 << 20) + 1)).unwrap_err();
    assert_eq!(refusal.to_string(), "a view is at most 1 MiB");
}
