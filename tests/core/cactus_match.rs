//! Cactus played to a limit.

use mazzo::cactus::{Cactus, Limit};
use mazzo::game::Seat::{One, Zero};
use mazzo::game::{Game, Next};

use crate::table::{Script, limit, stacked};

fn match_to(points: u16) -> Cactus {
    Cactus::new(&limit(points).with_free_discard(), Zero)
}

/// Plays a round that is scored as dealt, and returns the totals.
fn round(game: &mut Cactus, fields: &str) -> [u16; 2] {
    game.deal(&stacked(fields)).unwrap();
    game.run("peek 1 2, peek 1 2, draw, discard, cactus, draw, discard");
    game.totals().0
}

#[test]
fn a_limit_is_1_to_10000_and_usually_50() {
    let texts = ["0", "1", "10000", "10001", "-1", "5.5"];
    let limits = texts.map(|text| text.parse().ok().map(Limit::get));
    assert_eq!((limits, Limit::USUAL.get()), ([None, Some(1), Some(10_000), None, None, None], 50));
}

#[test]
fn points_add_up_until_a_total_above_the_limit_loses() {
    let mut game = match_to(50);
    assert_eq!(round(&mut game, "9 9 9 9 | 1 1 1 1"), [36, 4]);
    assert_eq!(round(&mut game, "5 5 4 1 | 9 9 9 9"), [51, 40]);
    assert_eq!(game.result(), (Some(One), false));
}

#[test]
fn halving_rounds_down_and_may_recur() {
    let mut game = match_to(25);
    assert_eq!(round(&mut game, "9 9 7 10 | 1 1 1 1"), [12, 4]);
    assert_eq!(round(&mut game, "9 4 10 10 | 7 7 7 10"), [12, 12]);
    assert_eq!((game.next(), game.round_points().unwrap().0), (Next::Deal, [13, 21]));
}

#[test]
fn if_both_pass_the_limit_the_lower_wins_and_equal_totals_draw() {
    for (fields, winner) in [("5 5 5 5 | 6 6 6 6", Some(Zero)), ("5 5 5 5 | 6 6 4 4", None)] {
        let mut game = match_to(10);
        round(&mut game, fields);
        assert_eq!(game.result(), (winner, false));
    }
}

#[test]
fn starters_alternate() {
    for first in [Zero, One] {
        let mut game = Cactus::new(&limit(50).with_free_discard(), first);
        for starter in [first, !first, first] {
            game.deal(&stacked("1 1 1 1 | 2 2 2 2")).unwrap();
            assert_eq!((game.first(), game.mover()), (starter, starter));
            game.run("peek 1 2, peek 1 2, draw, discard, cactus, draw, discard");
        }
    }
}

#[test]
fn a_match_open_after_500_rounds_goes_to_the_lower_total_as_capped() {
    for (points, capped) in [(10_000, true), (1999, false)] {
        let mut game = match_to(points);
        let totals = (0..500).map(|_| round(&mut game, "2 2 10 10 | 1 1 10 10")).last();
        assert_eq!((totals, game.result()), (Some([2000, 1000]), (Some(One), capped)));
    }
}

#[test]
fn a_capped_round_marks_the_whole_match() {
    let mut game = match_to(10);
    game.deal(&stacked("1 1 1 1 | 2 2 2 2")).unwrap();
    game.run(&format!("peek 1 2, peek 1 2{}", ", draw, discard, end".repeat(200)));
    assert_eq!(round(&mut game, "1 1 1 1 | 2 2 2 2"), [8, 16]);
    assert_eq!(game.result(), (Some(Zero), true));
}
