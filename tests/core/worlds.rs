//! Whole games from what one seat knows.

use std::collections::HashMap;

use mazzo::ai::{HasBots, Worlds};
use mazzo::briscola::Briscola;
use mazzo::cactus::Cactus;
use mazzo::cards::{BotRng, Card};
use mazzo::game::{BySeat, Game, Next, Record, Seat};

use crate::conformance::{Subject, check, wander};
use crate::table::{Script, Stacked, bots_play, limit, recorded_view, slot};

/// The record as it stood whenever a move was due.
pub fn positions<G: Game>(whole: &Record<G>) -> Vec<Record<G>> {
    let mut record = Record::<G>::new(&whole.game().rules(), whole.rounds()[0].first, BySeat::default());
    let mut positions = Vec::new();
    for round in whole.rounds() {
        record.deal(&round.deck).unwrap();
        for &mv in &round.moves {
            positions.push(record.clone());
            record.play(mv, &mut Stacked(&round.reshuffles)).unwrap();
        }
    }
    positions
}

pub fn from_view<G: HasBots>(record: &Record<G>) -> Worlds<G> {
    Worlds::from_view(record.game().rules(), &recorded_view(record, record.game().mover()).to_string()).unwrap()
}

fn json<G: Game>(record: &Record<G>) -> String {
    serde_json::to_string(record).unwrap()
}

fn a_world_shows_the_same_view_in_every_position<G: Subject>(cases: u32) {
    check::<G>(cases, |rules, seed| {
        let mut rng = BotRng::new(seed);
        for real in positions(&wander::<G>(rules, seed).0) {
            let seat = real.game().mover();
            let world = from_view(&real).sample(&mut rng);
            assert_eq!(recorded_view(&world, seat), recorded_view(&real, seat));
            assert_eq!((world.next(), world.game().describe(seat)), (Next::Move(seat), real.game().describe(seat)));
            let waiting = Worlds::from_record(real.clone(), !seat).sample(&mut rng);
            assert_eq!(recorded_view(&waiting, !seat), recorded_view(&real, !seat));
            if rng.below(20) == 0 {
                assert_eq!(json(&json(&world).parse::<Record<G>>().unwrap()), json(&world));
            }
        }
    });
}

#[test]
fn a_briscola_world_shows_the_same_view() {
    a_world_shows_the_same_view_in_every_position::<Briscola>(100);
}

#[test]
fn a_cactus_world_shows_the_same_view() {
    a_world_shows_the_same_view_in_every_position::<Cactus>(6);
}

fn worlds_and_advice_owe_nothing_to_the_true_cards<G: Subject>() {
    check::<G>(24, |rules, seed| {
        let real = wander::<G>(rules, seed).1;
        for seat in Seat::ALL {
            let worlds = Worlds::from_record(real.clone(), seat);
            let of_twin = Worlds::from_record(worlds.sample(&mut BotRng::new(seed)), seat);
            let [one, other] = [&worlds, &of_twin].map(|worlds| json(&worlds.sample(&mut BotRng::new(7))));
            assert_eq!(one, other);
            if real.next() == Next::Move(seat) {
                let advice =
                    [worlds, of_twin, from_view(&real)].map(|worlds| format!("{:?}", worlds.advise(Some(2), 1)));
                assert!(advice[0] == advice[1] && advice[0] == advice[2], "{advice:?}");
            }
        }
    });
}

#[test]
fn nothing_depends_on_the_true_cards() {
    worlds_and_advice_owe_nothing_to_the_true_cards::<Briscola>();
    worlds_and_advice_owe_nothing_to_the_true_cards::<Cactus>();
}

/// Checks that `outcomes` values of `feature` occur, all equally often by a chi-squared test.
#[track_caller]
fn assert_uniform<G: HasBots>(real: &Record<G>, outcomes: usize, feature: impl Fn(&Record<G>) -> String) {
    let worlds = from_view(real);
    let mut rng = BotRng::new(1);
    let mut counts = HashMap::<String, f64>::new();
    for _ in 0..100 * outcomes {
        *counts.entry(feature(&worlds.sample(&mut rng))).or_default() += 1.0;
    }
    let statistic = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum::<f64>();
    let freedom = outcomes as f64 - 1.0;
    assert_eq!(counts.len(), outcomes);
    assert!(statistic < freedom + 5.0 * (2.0 * freedom).sqrt(), "{statistic} with {freedom} degrees of freedom");
}

#[test]
fn briscola_hands_and_draws_are_uniform() {
    let positions = positions(&bots_play::<Briscola>(&Default::default(), ["random"; 2], 1));
    let other = |real: &Record<Briscola>| !real.game().mover();
    // In trick 16, three of six unseen cards are in the other hand, and the rest lie in any order.
    let real = &positions[30];
    assert_uniform(real, 120, |world| {
        format!("{:?}", (world.game().hand(other(real)), &world.rounds()[0].deck.cards()[36..]))
    });
    let real = &positions[0];
    assert_uniform(real, 36 * 35, |world| format!("{:?}", [3, 38].map(|place| world.rounds()[0].deck.cards()[place])));
    // The card that the opponent led may have been any of its three.
    let real = &positions[1];
    let led = positions[1].rounds()[0].moves[0];
    assert_uniform(real, 3, |world| {
        format!("{:?}", world.rounds()[0].deck.cards().iter().position(|&card| card == led))
    });
}

#[test]
fn cactus_cards_are_uniform_among_those_of_their_shuffle() {
    let mut real = Record::<Cactus>::new(&limit(50), Seat::Zero, BySeat::default());
    let rng = &mut BotRng::new(1);
    real.deal(&mazzo::game::Chance::deck(rng, 0)).unwrap();
    let mut play = |real: &mut Record<Cactus>, moves: &str| {
        for mv in moves.split(", ") {
            _ = real.play(mv.parse().unwrap(), rng).unwrap();
        }
    };
    let held = |world: &Record<Cactus>, places: &[(Seat, u8)]| {
        format!(
            "{:?}",
            places.iter().map(|&(seat, number)| world.game().card(seat, slot(number))).collect::<Vec<Option<Card>>>()
        )
    };
    play(&mut real, "peek 1 2, peek 1 2");
    assert_uniform(&real, 38 * 37, |world| held(world, &[(Seat::Zero, 3), (Seat::One, 1)]));
    for _ in 0..34 {
        play(&mut real, "draw, replace 1, end");
    }
    // Five cards have lain unseen since the deal. The opponent's newest is one of the 32 that were reshuffled, less the
    // one that seat 0 has drawn.
    assert_eq!(real.rounds()[0].reshuffles.len(), 1);
    assert_uniform(&real, 5 * 31, |world| held(world, &[(Seat::Zero, 3), (Seat::One, 1)]));
}
