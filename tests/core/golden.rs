//! What a seed gives must never change: published results depend on it.

use mazzo::ai::HasBots;
use mazzo::briscola::Briscola;
use mazzo::cactus::{Cactus, Rules};
use mazzo::cards::Card;
use mazzo::game::{Chance, Seeded};

use crate::table::{bots_play, limit};

fn playthrough<G: HasBots>(rules: &G::Rules, names: [&str; 2], seed: u64) -> String {
    let record = bots_play::<G>(rules, names, seed);
    let mut lines = Vec::new();
    record.replay(|game, mv, event| {
        lines.push(format!("{:<10} {event:?}", mv.map_or("deal".into(), |mv| mv.to_string())));
        lines.extend(game.round_points().map(|points| format!("points {:?}, totals {:?}", points.0, game.totals().0)));
    });
    format!("{}\nwinner {:?}", lines.join("\n"), record.outcome().unwrap().winner)
}

#[test]
fn briscola_novice_against_random() {
    insta::assert_snapshot!(playthrough::<Briscola>(&Default::default(), ["novice", "random"], 1));
}

#[test]
fn cactus_round_between_novices() {
    insta::assert_snapshot!(playthrough::<Cactus>(&Rules::default(), ["novice"; 2], 1));
}

#[test]
fn cactus_match_of_random_against_novice() {
    insta::assert_snapshot!(playthrough::<Cactus>(&limit(50).with_free_discard(), ["random", "novice"], 2));
}

/// Sums over many games, to pin the rare choices that one playthrough misses.
fn signature<G: HasBots>(rules: &G::Rules) -> String {
    let lines = [["novice", "novice"], ["novice", "random"], ["random", "random"]].map(|names| {
        let games = (0..500).map(|seed| bots_play::<G>(rules, names, seed).game().clone());
        let sums = games.fold([0; 3], |[zero, one, turns], game| {
            let totals = game.totals().0.map(u32::from);
            [zero + totals[0], one + totals[1], turns + game.turns()]
        });
        format!("{} {names:?}: points and turns {sums:?}\n", G::NAME)
    });
    lines.concat()
}

#[test]
fn signature_of_500_games() {
    insta::assert_snapshot!(signature::<Briscola>(&Default::default()) + &signature::<Cactus>(&limit(50)));
}

#[test]
fn seeded_shuffles() {
    let mut lines = Vec::new();
    for (seed, pair, round) in [(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 0, 1), (u64::MAX, u64::MAX, 499)] {
        let mut chance = Seeded::new(seed, pair);
        let mut pile = Card::ALL;
        chance.reshuffle(round, 1, &mut pile[..10]);
        let deck = chance.deck(round);
        lines.push(format!("seed {seed}, pair {pair}, round {round}"));
        lines.push(format!("  deck {:?}\n  coppe reshuffled {:?}", deck.cards(), &pile[..10]));
    }
    insta::assert_snapshot!(lines.join("\n"));
}
