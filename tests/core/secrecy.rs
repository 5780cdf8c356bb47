//! Who sees what.

use mazzo::briscola::Briscola;
use mazzo::cactus::Cactus;
use mazzo::game::Game;
use mazzo::game::Seat::{One, Zero};

use crate::table::{Script, briscola, cactus, card, cards_in, limit, stacked};

/// The cards that an event shows to seat 0, to seat 1 and to a spectator.
fn shown<G: Game>(event: G::Event) -> [String; 3] {
    [Some(Zero), Some(One), None]
        .map(|to| cards_in(G::redact(event, to)).iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_briscola_deal_shows_the_trump_and_ones_own_hand() {
    let event = Briscola::new(&Default::default(), Zero).deal(&stacked("1c 2c 3c | 1d 2d 3d .. 5b")).unwrap();
    assert_eq!(shown::<Briscola>(event), ["5b 1c 2c 3c", "5b 1d 2d 3d", "5b"]);
}

#[test]
fn a_trick_is_public_and_its_draws_are_private() {
    let mut game = briscola("1c 2c 3c | 1d 2d 3d | 6s 7s .. 5b");
    assert_eq!(shown::<Briscola>(game.run("1c")), ["1c"; 3]);
    assert_eq!(shown::<Briscola>(game.run("2d")), ["2d 1c 6s", "2d 1c 7s", "2d 1c"]);
}

#[test]
fn each_cactus_move_shows_what_the_rules_say() {
    let mut game = Cactus::new(&limit(50).with_free_discard(), Zero);
    let deal = game.deal(&stacked("1c 2c 3c 4c | 1d 2d 3d 4d | 6s 7s 8s 9s 5s 10s")).unwrap();
    assert_eq!(shown::<Cactus>(deal), [""; 3]);
    for (moves, expected) in [
        ("peek 1 2", ["1c 2c", "", ""]),
        ("peek 3 4", ["", "3d 4d", ""]),
        ("draw", ["6s", "", ""]),
        ("spy 1", ["6s 1d", "6s", "6s"]),
        ("end", [""; 3]),
        ("draw", ["", "7s", ""]),
        ("look 2", ["7s", "7s 2d", "7s"]),
        ("end, draw, swap 4 4", ["8s"; 3]),
        ("end, draw, replace 1", ["1d"; 3]),
        ("end, match 1", ["1c"; 3]),
        ("draw, discard", ["5s"; 3]),
        ("cactus", [""; 3]),
        ("match 3", ["3d"; 3]),
    ] {
        assert_eq!(shown::<Cactus>(game.run(moves)), expected, "{moves}");
    }
}

#[test]
fn only_its_holder_sees_the_drawn_card() {
    let mut game = cactus("1 1 1 1 | 2 2 2 2 | 9s");
    game.run("draw");
    assert_eq!([game.view(Zero).drawn(), game.view(One).drawn()], [Some(card("9s")), None]);
}
