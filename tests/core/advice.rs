//! What advice says, against brute force and against what the opponent's play gives away.

use mazzo::briscola::Briscola;
use mazzo::cactus::{Cactus, Move};
use mazzo::cards::{BotRng, Card};
use mazzo::game::{BySeat, Game, Next, Record, Seat, View};

use crate::conformance::{Subject, check, wander};
use crate::table::{Script, Stacked, bots_play, stacked};
use crate::worlds::{from_view, positions};

/// A seat's score after a card, if both then play perfectly.
pub fn minimax(game: &Briscola, card: Card, seat: Seat) -> f64 {
    let mut game = game.clone();
    game.play(card, &mut BotRng::new(0)).unwrap();
    match game.next() {
        Next::Over(outcome) => outcome.winner.map_or(0.5, |winner| f64::from(winner == seat)),
        _ => {
            let best =
                game.hand(game.mover()).iter().map(|card| minimax(&game, card, game.mover())).fold(0.0, f64::max);
            if game.mover() == seat { best } else { 1.0 - best }
        }
    }
}

#[test]
fn endings_agree_with_brute_force() {
    let mut choices_that_matter = 0;
    for seed in 0..200 {
        for real in &positions(&bots_play::<Briscola>(&Default::default(), ["novice"; 2], seed))[34..] {
            let advice = from_view(real).advise(None, seed).unwrap();
            assert!(advice.exact);
            for tried in &advice.moves {
                let score = minimax(real.game(), tried.mv, real.game().mover());
                let best = advice.moves[0].chance;
                assert_eq!((tried.chance, tried.chance_ci), (score, [score; 2]));
                assert_eq!((tried.cost, tried.cost_ci), (best - score, [best - score; 2]));
                choices_that_matter += usize::from(tried.cost > 0.0);
            }
        }
    }
    assert!(choices_that_matter > 20);
}

fn every_legal_move_is_listed_with_the_best_first<G: Subject>() {
    check::<G>(12, |rules, seed| {
        let real = wander::<G>(rules, seed).1;
        let advice = from_view(&real).advise(Some(8), seed).unwrap();
        let view = real.game().view(real.game().mover());
        let legal = view.legal().as_ref().to_vec();
        assert!(advice.moves.len() == legal.len() && legal.iter().all(|&mv| advice.moves.iter().any(|it| it.mv == mv)));
        assert!(advice.moves.is_sorted_by(|one, other| one.chance >= other.chance));
        for tried in &advice.moves {
            assert!((tried.chance + tried.cost - advice.moves[0].chance).abs() < 1e-9);
            assert!([0.0, tried.chance_ci[0], tried.chance, tried.chance_ci[1], 1.0].is_sorted());
            assert!([0.0, tried.cost_ci[0], tried.cost, tried.cost_ci[1], 1.0].is_sorted());
        }
    });
}

#[test]
fn every_legal_move_is_listed() {
    every_legal_move_is_listed_with_the_best_first::<Briscola>();
    every_legal_move_is_listed_with_the_best_first::<Cactus>();
}

/// Seat 0 knows three of its cards, and is to draw after the opponent has ended its second turn in this way.
fn after(last: &str) -> Record<Cactus> {
    let mut real = Record::<Cactus>::new(&Default::default(), Seat::Zero, BySeat::default());
    real.deal(&stacked("2 3 9 4 | 1 1 8 9 | 4 2 3 10")).unwrap();
    let moves = "peek 1 2, peek 1 2, draw, replace 3, end, draw, replace 3, end, draw, replace 4, end, draw, replace 4";
    for mv in moves.split(", ").chain([last]) {
        real.play(mv.parse().unwrap(), &mut Stacked::default()).unwrap();
    }
    real
}

#[test]
fn a_cactus_call_tells_of_low_cards() {
    let called = after("cactus");
    let worlds = from_view(&called);
    let rng = &mut BotRng::new(1);
    let is_ahead = |world: Record<Cactus>| {
        let total = |seat| {
            (1..=4)
                .filter_map(|slot| world.game().card(seat, crate::table::slot(slot)))
                .map(mazzo::cactus::value)
                .sum::<u8>()
        };
        total(Seat::Zero) < total(Seat::One)
    };
    let uniform = (0..1000).filter(|_| is_ahead(worlds.sample(rng))).count() as f64 / 1000.0;
    let best = &worlds.advise(Some(256), 1).unwrap().moves[0];
    assert!(best.mv == Move::Draw && uniform > 0.7 && best.chance_ci[1] < 0.5, "{uniform} and {best:?}");
}

#[test]
fn the_interval_of_a_chance_holds_what_far_more_worlds_give() {
    let worlds = from_view(&after("end"));
    let drawing = |samples, seed| {
        worlds.advise(Some(samples), seed).unwrap().moves.into_iter().find(|it| it.mv == Move::Draw).unwrap()
    };
    let truth = drawing(4000, 0).chance;
    let held =
        (1..=40).map(|seed| drawing(64, seed).chance_ci).filter(|[low, high]| (low..=high).contains(&&truth)).count();
    assert!(held >= 34, "{held} of 40");
}

#[test]
fn only_the_mover_is_advised() {
    let waiting = mazzo::ai::Worlds::from_record(after("end"), Seat::One);
    assert_eq!(waiting.advise(None, 1).unwrap_err().to_string(), "seat 1 is not to move");
    assert!([0, 100_001].iter().all(|&samples| from_view(&after("end")).advise(Some(samples), 1).is_err()));
}
