//! The rules and rulings of a round of Cactus, one by one.

use mazzo::cactus::{Cactus, Event, Rules, value};
use mazzo::cards::Card;
use mazzo::game::Seat::{One, Zero};
use mazzo::game::{BySeat, Game, Illegal, Seat};

use crate::table::{Script, cactus, cactus_with, card, empty_handed, slot, stacked};

const REPLACEMENTS: &str = "replace 1, replace 2, replace 3, replace 4";

/// The first six slots of a field as `viewer` knows them: `?` is an unknown card and `-` a gap.
fn field(game: &Cactus, viewer: Seat, owner: Seat) -> String {
    let show = |number| match (game.view(viewer).card(owner, slot(number)), game.card(owner, slot(number))) {
        (Some(card), _) => card.to_string(),
        (None, Some(_)) => "?".into(),
        (None, None) => "-".into(),
    };
    [1, 2, 3, 4, 5, 6].map(show).join(" ")
}

/// Seat 1 is to move, with the 2c on the pile and the 2d in its slot 2.
fn facing_a_two() -> Cactus {
    let mut game = cactus("2c 1c 1d 1b | 3d 2d 4d 5d | 9c 9d 9b 9s");
    game.run("draw, replace 1, end");
    game
}

fn after_turns(turns: usize) -> Cactus {
    let mut game = cactus("");
    game.run(&vec!["draw, replace 1, end"; turns].join(","));
    game
}

fn match_wrongly(game: &mut Cactus) -> Event {
    let view = game.view(game.mover());
    let top = view.pile().last().copied().map(value);
    let wrong = view.own().filled().iter().find(|&slot| game.card(game.mover(), slot).map(value) != top).unwrap();
    game.run(&format!("match {wrong}"))
}

#[test]
fn a_card_is_worth_its_number_and_the_re_nothing() {
    assert_eq!(Card::ALL.map(value).as_slice(), [1, 2, 3, 4, 5, 6, 7, 8, 9, 0].repeat(4));
}

#[test]
fn each_player_peeks_once_at_two_chosen_cards_the_starter_first() {
    let mut game = Cactus::new(&Rules::default(), One);
    game.deal(&stacked("1c 2c 3c 4c | 1d 2d 3d 4d")).unwrap();
    assert_eq!(game.options(), "peek 1 2, peek 1 3, peek 1 4, peek 2 3, peek 2 4, peek 3 4");
    assert_eq!(["peek 2 2", "peek 3 1"].map(|mv| game.refusal(mv)), [Illegal::BadPeek; 2]);
    game.run("peek 2 4, peek 1 3");
    assert_eq!([field(&game, Zero, Zero), field(&game, One, One)], ["1c ? 3c ? - -", "? 2d ? 4d - -"]);
    assert_eq!((game.mover(), game.refusal("peek 1 3"), game.view(One).stock()), (One, Illegal::OutOfOrder, 32));
}

#[test]
fn a_match_needs_a_top_card() {
    assert_eq!(cactus("").refusal("match 1"), Illegal::EmptyPile);
}

#[test]
fn every_match_is_offered_right_or_wrong() {
    assert_eq!(facing_a_two().options(), "match 1, match 2, match 3, match 4, draw");
}

#[test]
fn a_turn_has_one_match_and_only_before_the_draw() {
    for opening in ["match 2", "match 3", "draw"] {
        let mut game = facing_a_two();
        game.run(opening);
        assert_eq!(game.refusal("match 1"), Illegal::OutOfOrder);
    }
}

#[test]
fn a_matched_card_leaves_a_gap_and_memory_stays_aligned() {
    let mut game = facing_a_two();
    game.run("match 2");
    assert_eq!(field(&game, One, One), "3d - ? ? - -");
    assert_eq!(game.view(Zero).pile(), ["2c", "2d"].map(card));
    game.run("draw");
    assert_eq!(game.refusal("replace 2"), Illegal::EmptySlot);
}

#[test]
fn a_wrong_match_is_seen_by_both_and_its_penalty_by_neither() {
    let mut game = facing_a_two();
    game.run("match 3");
    assert_eq!([field(&game, Zero, One), field(&game, One, One)], ["? ? 4d ? ? -", "3d 2d 4d ? ? -"]);
    assert_eq!((game.card(One, slot(5)), game.view(One).pile()), (Some(card("9d")), &[card("2c")][..]));
}

#[test]
fn a_penalty_card_fills_the_lowest_free_slot() {
    let mut game = facing_a_two();
    game.run("match 2, draw, replace 1, end, draw, replace 2, end, match 4");
    assert_eq!(field(&game, One, One), "9d ? ? 5d - -");
}

#[test]
fn a_field_holds_16_cards_so_wrong_matches_never_use_up_the_stock() {
    let mut game = after_turns(1);
    for turn in 0..100 {
        let Event::Mismatch { penalty, .. } = match_wrongly(&mut game) else { panic!("the match is wrong") };
        assert_eq!(penalty, (turn < 24).then(|| slot(5 + turn / 2)));
        game.run("draw, replace 1, end");
    }
    assert_eq!(Seat::ALL.map(|seat| game.view(seat).own().filled().len()), [16, 16]);
}

#[test]
fn a_drawn_card_cannot_simply_be_thrown_away() {
    let mut game = cactus("1 1 1 1 | 2 2 2 2 | 9");
    game.run("draw");
    assert_eq!((game.options().as_str(), game.refusal("discard")), (REPLACEMENTS, Illegal::NoFreeDiscard));
}

#[test]
fn the_house_rule_allows_a_free_discard() {
    let mut game = cactus_with(Rules::default().with_free_discard(), "1 1 1 1 | 2 2 2 2 | 6s");
    assert_eq!(game.run("draw, discard"), Event::Discard { seat: Zero, discarded: card("6s") });
}

#[test]
fn only_a_drawn_six_spies_a_seven_looks_and_an_eight_swaps() {
    for drawn in 1..=10 {
        let mut game = cactus(&format!("1 1 2 2 | 3 3 4 4 | {drawn}"));
        game.run("draw");
        for (number, effect) in [(6, "spy 1"), (7, "look 3"), (8, "swap 1 1")] {
            assert_eq!(game.options().contains(effect), drawn == number, "{effect} with a {drawn}");
        }
        assert!(game.options().starts_with(REPLACEMENTS));
    }
}

#[test]
fn a_replaced_or_matched_card_has_no_effect() {
    for number in 6..=8 {
        let mut game = cactus(&format!("{number} 1 1 1 | {number} 2 2 2"));
        game.run("draw, replace 1");
        assert_eq!(game.options(), "end, cactus");
        game.run("end, match 1");
        assert_eq!(game.options(), "draw");
    }
}

#[test]
fn an_effect_needs_a_target() {
    assert_eq!([7, 8].map(|drawn| empty_handed(drawn).options()), ["discard"; 2]);
    let mut game = cactus("1 1 1 1 | 2 2 2 2 | 6");
    game.run("draw");
    assert_eq!(game.refusal("spy 5"), Illegal::EmptySlot);
}

#[test]
fn looking_at_a_known_card_is_legal() {
    let event = cactus("1c 2 2 2 | 3 3 3 3 | 7c").run("draw, look 1");
    assert_eq!(event, Event::Look { seat: Zero, slot: slot(1), discarded: card("7c"), seen: Some(card("1c")) });
}

#[test]
fn a_swap_shows_nothing_but_known_cards_are_followed() {
    let mut game = cactus("1c 2c 3c 4c | 1d 2d 3d 4d | 8");
    game.run("draw, swap 1 2");
    assert_eq!([field(&game, Zero, Zero), field(&game, Zero, One)], ["? 2c ? ? - -", "? 1c ? ? - -"]);
    assert_eq!([field(&game, One, Zero), field(&game, One, One)], ["2d ? ? ? - -", "1d ? ? ? - -"]);
}

#[test]
fn with_an_empty_field_a_player_discards_or_spies() {
    assert_eq!(empty_handed(1).options(), "discard");
    assert_eq!(empty_handed(6).options(), "spy 1, spy 2, spy 3, spy 4, discard");
}

#[test]
fn an_empty_field_is_worth_nothing_and_stays_in_the_result() {
    let mut game = empty_handed(1);
    game.run("discard, cactus, draw, replace 1");
    assert_eq!((game.totals(), game.result()), (BySeat([0, 15]), (Some(Zero), false)));
}

#[test]
fn a_call_is_legal_after_the_first_turn_and_carries_no_penalty() {
    let mut game = cactus("9 9 9 9 | 1 1 1 1 | 5 2");
    assert_eq!(game.refusal("cactus"), Illegal::OutOfOrder);
    game.run("draw, replace 1, cactus, draw, replace 1");
    assert_eq!((game.totals(), game.result()), (BySeat([32, 5]), (Some(One), false)));
}

#[test]
fn a_call_does_not_protect_the_callers_cards() {
    let mut game = cactus("1 1 1 1 | 9 2 2 2 | 10 8");
    game.run("draw, replace 1, cactus, draw, swap 1 1");
    assert_eq!(game.totals(), BySeat([12, 6]));
}

#[test]
fn the_last_turn_is_full_has_no_end_and_shows_both_fields() {
    let mut game = cactus("2c 1c 1d 1b | 3d 2d 4d 5d | 9c 9d");
    game.run("draw, replace 1, cactus, match 2, draw, replace 1");
    assert_eq!((game.refusal("end"), game.turns()), (Illegal::NoRound, 2));
    assert_eq!([field(&game, One, Zero), field(&game, Zero, One)], ["9c 1c 1d 1b - -", "9d - 4d 5d - -"]);
}

#[test]
fn equal_points_draw_a_single_round() {
    let mut game = cactus("9 1 2 3 | 9 1 2 3 | 4 4");
    game.run("draw, replace 1, cactus, draw, replace 1");
    assert_eq!(game.result(), (None, false));
}

#[test]
fn a_draw_from_an_empty_stock_reshuffles_the_whole_pile() {
    let mut game = after_turns(32);
    assert_eq!((game.view(Zero).stock(), game.view(Zero).pile().len()), (0, 32));
    let card = game.view(Zero).pile().last().copied();
    assert_eq!(game.run("draw"), Event::Draw { seat: Zero, card, reshuffled: true });
    assert_eq!((game.view(Zero).stock(), game.view(Zero).pile().len()), (31, 0));
}

#[test]
fn a_penalty_from_an_empty_stock_reshuffles_too() {
    let mut game = after_turns(32);
    assert!(matches!(match_wrongly(&mut game), Event::Mismatch { reshuffled: true, .. }));
    assert_eq!((game.view(Zero).stock(), game.view(Zero).pile().len()), (31, 0));
}

#[test]
fn a_round_is_scored_as_it_stands_after_200_turns() {
    let mut game = after_turns(199);
    game.run("draw, replace 1, end");
    let totals = BySeat::from_fn(|seat| u16::from(game.view(seat).own().known_total()));
    assert_eq!((game.result().1, game.turns(), game.totals()), (true, 200, totals));
}

#[test]
fn a_call_on_turn_200_still_gives_the_last_turn() {
    let mut game = after_turns(199);
    game.run("draw, replace 1, cactus, draw, replace 1");
    assert_eq!((game.result().1, game.turns()), (false, 201));
}
