//! The novices are fixed yardsticks, so each of their habits is pinned.

use mazzo::ai::HasBots;
use mazzo::cards::BotRng;
use mazzo::game::Bot;

use crate::table::{Script, bot, briscola, cactus, empty_handed};

/// What the novice plays once `moves` are made.
fn after<G: HasBots>(mut game: G, moves: &str) -> String {
    if !moves.is_empty() {
        game.run(moves);
    }
    bot::<G>("novice").choose(game.view(game.mover()), &mut BotRng::new(0)).unwrap().to_string()
}

#[test]
fn briscola_takes_a_trick_as_cheaply_as_it_can() {
    assert_eq!(after(briscola("5c 1d 3d | 1c 6c 2b .. 5b"), "5c"), "6c");
    assert_eq!(after(briscola("5c 1d 3d | 1c 4c 2b .. 5b"), "5c"), "1c");
    assert_eq!(after(briscola("5c 1d 3d | 4c 3b 7b .. 5b"), "5c"), "7b");
}

#[test]
fn briscola_otherwise_plays_its_cheapest_card() {
    assert_eq!(after(briscola("1c 1d 3d | 3c 8s 10d .. 5b"), "1c"), "8s");
    assert_eq!(after(briscola("1c 9d 2b .. 5b"), ""), "9d");
    assert_eq!(after(briscola("4s 4d 1c .. 5b"), ""), "4d");
}

#[test]
fn cactus_matches_only_when_sure() {
    assert_eq!(after(cactus("5 1 1 1 | 2 5 3 3"), "draw, replace 1, end"), "match 2");
    assert_eq!(after(cactus("5 1 1 1 | 2 3 5 5"), "draw, replace 1, end"), "draw");
}

#[test]
fn cactus_uses_six_and_seven_on_unknown_cards() {
    let deck = "1 2 3 4 | 1 2 3 4";
    assert_eq!(after(cactus(&format!("{deck} | 6 9 6")), "draw, spy 1, end, draw, replace 4, end, draw"), "spy 2");
    assert_eq!(after(cactus(&format!("{deck} | 7")), "draw"), "look 3");
    let all_known = "draw, look 3, end, draw, replace 1, end, draw, look 4, end, draw, replace 1, end, draw";
    assert_eq!(after(cactus(&format!("{deck} | 7 9 7 9 7")), all_known), "replace 4");
}

#[test]
fn cactus_uses_eight_only_on_a_known_gain() {
    for (theirs, choice) in [(4, "swap 2 3"), (5, "replace 3"), (9, "replace 3")] {
        let game = cactus(&format!("1 5 3 3 | 2 2 {theirs} 2 | 6 9 8"));
        assert_eq!(after(game, "draw, spy 3, end, draw, replace 1, end, draw"), choice);
    }
    assert_eq!(after(cactus("9 9 3 3 | 1 1 1 1 | 8"), "draw"), "replace 3");
}

#[test]
fn cactus_replaces_its_first_unknown_card_or_else_its_highest() {
    let deck = "1 5 3 3 | 2 2 2 2 | 9 4 4 4 9";
    assert_eq!(after(cactus(deck), "draw"), "replace 3");
    let all_known = "draw, replace 4, end, draw, replace 1, end, draw, replace 3, end, draw, replace 1, end, draw";
    assert_eq!(after(cactus(deck), all_known), "replace 4");
    assert_eq!(after(empty_handed(1), ""), "discard");
}

#[test]
fn cactus_calls_on_five_known_points_or_fewer() {
    assert_eq!(after(cactus("2 3 9 9 | 1 1 1 1 | 6"), "draw, spy 1"), "cactus");
    assert_eq!(after(cactus("3 3 9 9 | 1 1 1 1 | 6"), "draw, spy 1"), "end");
}

#[test]
fn cactus_calls_once_it_knows_half_its_cards_rounded_down() {
    let one_of_four = after(cactus("1 1 9 9 | 2 2 2 2 | 8"), "draw, swap 1 1");
    let two_of_five = after(cactus("5 3 3 3 | 1 1 9 9 | 4 4 6"), "draw, replace 1, end, match 1, draw, spy 1");
    assert_eq!([one_of_four, two_of_five], ["end", "cactus"]);
}
