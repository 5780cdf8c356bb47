//! Bots that forget, and the levels that people choose from.

use mazzo::ai::{HasBots, Roster};
use mazzo::briscola::Briscola;
use mazzo::cactus::Cactus;
use mazzo::sim::Sim;

fn beats<G: HasBots>(stronger: &str, weaker: &str) -> bool {
    let bots = [stronger, weaker].map(|bot| Roster::<G>::default().resolve(bot).unwrap());
    Sim::new(bots, 6000, 1).run().unwrap().score_ci.unwrap()[0] > 0.5
}

#[test]
fn a_better_memory_wins() {
    assert!(beats::<Cactus>("heuristic", "heuristic:memory=0.8"));
    assert!(beats::<Cactus>("heuristic:memory=0.8", "heuristic:memory=0.3"));
}

#[test]
fn each_level_beats_the_one_below() {
    for [stronger, weaker] in [["heuristic", "medium"], ["medium", "easy"], ["easy", "random"]] {
        assert!(beats::<Cactus>(stronger, weaker), "{stronger}");
        assert!(beats::<Briscola>(stronger, weaker), "{stronger}");
    }
}
