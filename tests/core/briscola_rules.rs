//! The rules of Briscola, one by one.

use mazzo::briscola::{Briscola, Event, beats, points};
use mazzo::cards::{Card, CardSet};
use mazzo::game::Seat::{One, Zero};
use mazzo::game::{BySeat, Game, Illegal, Next, Seat};

use crate::table::{Script, bots_play, briscola, card, stacked};

/// Each number with its points, from the strongest down.
const RANKING: [(u8, u8); 10] = [(1, 11), (3, 10), (10, 4), (9, 3), (8, 2), (7, 0), (6, 0), (5, 0), (4, 0), (2, 0)];

fn rank(card: Card) -> usize {
    RANKING.iter().position(|&(number, _)| number == card.number()).unwrap()
}

fn play_lowest(game: &mut Briscola, cards: usize) -> Event {
    (0..cards).map(|_| game.run(game.hand(game.mover()).iter().next().unwrap().as_ref())).last().unwrap()
}

#[test]
fn every_trick_under_every_trump_follows_the_rule_table() {
    let mut tricks = 0;
    for (led, reply) in Card::ALL.into_iter().flat_map(|led| Card::ALL.map(|reply| (led, reply))) {
        let spare = CardSet::ALL.without(led).without(reply);
        for trump in mazzo::cards::Suit::ALL.into_iter().filter(|_| led != reply) {
            let winner = match (led.suit() == trump, reply.suit() == trump) {
                (true, false) => Zero,
                (false, true) => One,
                _ if led.suit() == reply.suit() && rank(reply) < rank(led) => One,
                _ => Zero,
            };
            let face_up = (spare & CardSet::of_suit(trump)).iter().next().unwrap();
            let fill: Vec<Card> = spare.without(face_up).iter().collect();
            let mut game = briscola(&format!("{led} {} {} | {reply} .. {face_up}", fill[0], fill[1]));
            game.run(&format!("{led}, {reply}"));
            let mut taken = BySeat([0, 0]);
            taken[winner] = RANKING[rank(led)].1 + RANKING[rank(reply)].1;
            let case = format!("{led}, {reply} under {trump:?}");
            assert_eq!((game.mover(), game.view(Zero).points()), (winner, taken), "{case}");
            assert_eq!(beats(reply, led, trump), winner == One, "{case}");
            tricks += 1;
        }
    }
    assert_eq!(tricks, 40 * 39 * 4);
}

#[test]
fn the_deck_holds_120_points() {
    assert_eq!(Card::ALL.map(points).iter().sum::<u8>(), 120);
}

#[test]
fn each_player_gets_three_cards_and_the_last_card_is_trump() {
    let game = briscola("1c 2c 3c | 1d 2d 3d .. 5b");
    assert_eq!(format!("{:?} {:?}", game.hand(Zero), game.hand(One)), "{1c, 2c, 3c} {1d, 2d, 3d}");
    assert_eq!((game.view(One).trump(), game.view(One).stock()), (card("5b"), 34));
}

#[test]
fn either_seat_can_lead_first() {
    for first in Seat::ALL {
        let mut game = Briscola::new(&Default::default(), first);
        game.deal(&stacked("")).unwrap();
        assert_eq!(game.mover(), first);
    }
}

#[test]
fn any_card_in_hand_may_be_played_and_no_other() {
    let mut game = briscola("1c 2c 3c | 4c 2d 3b .. 5b");
    game.run("1c");
    assert_eq!(game.options(), "4c, 2d, 3b");
    assert_eq!(["1c", "2c", "5b"].map(|card| game.refusal(card)), [Illegal::NotInHand; 3]);
}

#[test]
fn the_winner_of_a_trick_draws_first_and_leads() {
    for (reply, winner) in [("2d", Zero), ("4c", One)] {
        let mut game = briscola("2c 5c 6c | 4c 2d 3d | 7s 8s .. 5b");
        game.run(&format!("2c, {reply}"));
        assert!(game.hand(winner).contains(card("7s")) && game.hand(!winner).contains(card("8s")));
        assert_eq!(game.mover(), winner);
    }
}

#[test]
fn a_trick_reports_both_of_its_cards() {
    let drawn = BySeat([Some(card("8s")), Some(card("7s"))]);
    assert_eq!(
        briscola("2c 5c 6c | 4c 2d 3d | 7s 8s .. 5b").run("2c, 4c"),
        Event::Trick { seat: One, card: card("4c"), led: card("2c"), winner: One, drawn }
    );
}

#[test]
fn the_face_up_card_leaves_the_table_for_the_loser_of_trick_17() {
    for face_up in Card::ALL {
        let mut game = briscola(&format!(".. {face_up}"));
        let Event::Trick { winner, .. } = play_lowest(&mut game, 34) else { panic!("a trick ends") };
        assert!(game.hand(!winner).contains(face_up));
        assert_eq!((game.view(winner).stock(), game.view(winner).trump()), (0, face_up));
    }
}

#[test]
fn an_empty_stock_gives_away_the_other_hand() {
    let mut game = briscola("");
    play_lowest(&mut game, 34);
    assert_eq!(Seat::ALL.map(|seat| game.view(!seat).unseen()), Seat::ALL.map(|seat| game.hand(seat)));
}

#[test]
fn all_20_tricks_are_played() {
    let mut game = briscola("");
    play_lowest(&mut game, 39);
    assert!(matches!(game.next(), Next::Move(_)));
    play_lowest(&mut game, 1);
    assert_eq!((game.turns(), game.totals().0.iter().sum::<u16>()), (40, 120));
    assert_eq!((game.refusal("1c"), game.deal(&stacked(""))), (Illegal::NoRound, Err(Illegal::NoDealDue)));
}

#[test]
fn sixty_one_points_win_and_sixty_draw() {
    let games = (0..).take(5000).map(|seed| bots_play::<Briscola>(&Default::default(), ["random"; 2], seed));
    for (total, winner) in [(59, Some(One)), (60, None), (61, Some(Zero))] {
        let record = games.clone().find(|record| record.game().totals()[Zero] == total).unwrap();
        assert_eq!(record.game().result(), (winner, false));
    }
}
