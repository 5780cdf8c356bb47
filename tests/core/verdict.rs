//! Hints, advice and a game's analysis never contradict one another.

use engine::ai::HasBots;
use engine::judge::{Analysis, Decision};
use mazzo::briscola::{Briscola, points, strength};
use mazzo::cactus::{Cactus, Limit, Move, Rules};
use mazzo::game::{BySeat, Game, Record, Seat};

use crate::advice::minimax;
use crate::conformance::Subject;
use crate::table::bots_play;
use crate::worlds::positions;

fn analysis<G: HasBots>(record: &Record<G>) -> Analysis<G> {
    Analysis::of(record, 1..=record.rounds().len(), &|_| true).unwrap()
}

fn short_match() -> Rules {
    Rules::default().with_limit(Limit::try_from(20).unwrap())
}

/// Both players always take the last move of a hint, which is the nearest to being a mistake.
fn hinted_moves_are_no_mistakes<G: HasBots>(rules: G::Rules, seed: u64) {
    let mut live = engine::game::LiveGame::<G>::new(&rules, BySeat::default(), Some(seed));
    let mut hinted = Vec::new();
    while live.record.outcome().is_none() {
        live.deal();
        let rated = Decision::of(&live).unwrap().hint().unwrap().pop().unwrap();
        live.play(rated.mv).unwrap();
        hinted.push(rated.chance);
    }
    let analysis = analysis(&live.record);
    assert!(analysis.verdict.mistakes.is_empty(), "seed {seed}");
    assert_eq!(
        Vec::from_iter(analysis.moves.iter().map(|it| it.worth.as_ref().unwrap().chance)),
        hinted,
        "seed {seed}"
    );
}

#[test]
fn a_hinted_move_is_never_a_mistake() {
    for seed in 0..2 {
        hinted_moves_are_no_mistakes::<Briscola>(Default::default(), seed);
        hinted_moves_are_no_mistakes::<Cactus>(Rules::default().with_free_discard(), seed);
        hinted_moves_are_no_mistakes::<Cactus>(short_match(), seed);
    }
}

/// Gives how many blunders there were.
fn blunders_are_listed<G: HasBots + Subject>(rules: G::Rules, seed: u64) -> usize {
    let record = bots_play::<G>(&rules, ["random", "novice"], seed);
    let analysis = analysis(&record);
    let is_blunder = |&(before, judged): &(usize, &engine::judge::Judged<G>)| {
        let advice = Decision::after(&record, before).unwrap().advise(None, 1).unwrap();
        advice.moves.iter().any(|tried| tried.mv == judged.mv && tried.blunder)
    };
    let unlisted = analysis.moves.iter().enumerate().filter(|(_, it)| it.seat == Seat::Zero && it.mistake().is_none());
    assert_eq!(unlisted.filter(is_blunder).map(|(before, _)| before).next(), None, "seed {seed}");
    analysis.moves.iter().enumerate().filter(|(_, it)| it.mistake().is_some()).filter(is_blunder).count()
}

#[test]
fn a_blunder_is_always_listed() {
    assert!((0..2).map(|seed| blunders_are_listed::<Briscola>(Default::default(), seed)).sum::<usize>() > 0);
    assert!((0..4).map(|seed| blunders_are_listed::<Cactus>(Default::default(), seed)).sum::<usize>() > 0);
}

/// Gives how many pairs of moves were compared.
fn same_moves_are_worth_the_same<G: HasBots + Subject>(
    is_same: impl Fn(G::View<'_>, G::Move, G::Move) -> bool,
) -> usize {
    let mut compared = 0;
    for record in (0..6).map(|seed| bots_play::<G>(&Default::default(), ["novice"; 2], seed)) {
        for decision in (0..record.count_moves()).filter_map(|before| Decision::after(&record, before)) {
            let moves = decision.advise(Some(16), 1).unwrap().moves;
            for (at, one) in moves.iter().enumerate() {
                for other in moves[..at].iter().filter(|other| is_same(decision.view(), one.mv, other.mv)) {
                    assert_eq!((one.chance, one.cost), (other.chance, other.cost), "{} and {}", one.mv, other.mv);
                    compared += 1;
                }
            }
        }
    }
    compared
}

#[test]
fn moves_that_come_to_the_same_are_worth_the_same() {
    let neighbouring_blanks = same_moves_are_worth_the_same::<Briscola>(|_, one, other| {
        one.suit() == other.suit() && points(one) + points(other) == 0 && strength(one).abs_diff(strength(other)) == 1
    });
    let cards_that_nobody_has_seen = same_moves_are_worth_the_same::<Cactus>(|view, one, other| {
        let is_unseen = |slot| view.own().value(slot).is_none() && !view.own().known_to_opponent().contains(slot);
        matches!((one, other), (Move::Replace(a), Move::Replace(b)) if is_unseen(a) && is_unseen(b))
    });
    assert!(neighbouring_blanks > 3 && cards_that_nobody_has_seen > 3);
}

#[test]
fn a_solved_ending_is_exact_and_a_decided_game_has_no_mistake() {
    let mut decided = 0;
    for seed in 0..4 {
        let record = bots_play::<Briscola>(&Default::default(), ["random"; 2], seed);
        for (judged, before) in analysis(&record).moves.iter().zip(positions(&record)) {
            let (worth, game) = (judged.worth.as_ref().unwrap(), before.game());
            if let Some(outcome) = game.settled() {
                assert!(worth.certain && worth.chance == outcome.score(judged.seat) && judged.mistake().is_none());
                decided += usize::from(game.view(judged.seat).stock() > 0);
            } else if game.view(judged.seat).stock() == 0 {
                assert!(worth.certain && worth.chance == minimax(game, judged.mv, judged.seat), "seed {seed}");
            }
        }
    }
    assert!(decided > 0);
}

#[test]
fn accuracy_ranks_the_bots() {
    let accuracy = |bot| {
        let games = (0..3).map(|seed| analysis(&bots_play::<Briscola>(&Default::default(), [bot; 2], seed)));
        let accuracies = Vec::from_iter(games.flat_map(|it| it.verdict.accuracy.0).flatten());
        accuracies.iter().sum::<f64>() / accuracies.len() as f64
    };
    let accuracies = ["random", "novice", "heuristic", "policy"].map(accuracy);
    assert!(accuracies.is_sorted(), "{accuracies:?}");
}
