//! Bots that forget, and the levels that people choose from.

use mazzo::ai::{HasBots, Roster};
use mazzo::briscola::Briscola;
use mazzo::cactus::Cactus;
use mazzo::sim::Sim;

fn beats<G: HasBots>(stronger: &str, weaker: &str, games: u64) -> bool {
    let bots = [stronger, weaker].map(|bot| Roster::<G>::default().resolve(bot).unwrap());
    Sim::new(bots, games, 1).run().unwrap().score_ci.unwrap()[0] > 0.5
}

#[test]
fn a_better_memory_wins() {
    assert!(beats::<Cactus>("heuristic", "heuristic:memory=0.8", 6000));
    assert!(beats::<Cactus>("heuristic:memory=0.8", "heuristic:memory=0.3", 6000));
}

#[test]
fn each_level_beats_the_one_below() {
    // `hard` thinks for longer, and wins by enough to show it in few games.
    let steps =
        [("hard", "medium", 200), ("heuristic", "medium", 6000), ("medium", "easy", 6000), ("easy", "random", 6000)];
    for (stronger, weaker, games) in steps {
        assert!(beats::<Cactus>(stronger, weaker, games), "{stronger}");
        assert!(beats::<Briscola>(stronger, weaker, games), "{stronger}");
    }
}
