//! A Briscola bot in Rust, with the whole `briscola` command line around it:
//!
//! ```sh
//! cargo run --release --example thrifty -- sim --bots thrifty:greed=4 novice
//! ```

use std::process::ExitCode;

use mazzo::ai::{Kind, Param, Roster};
use mazzo::briscola::{Briscola, BriscolaView, beats, points, strength};
use mazzo::cards::{BotRng, Card};
use mazzo::game::{Bot, Forfeit};

/// Banks its points under plain cards, and saves its trumps for tricks that are worth one.
struct Thrifty {
    greed: f64,
    trump_worth: f64,
}

const PARAMS: &[Param] = &[
    Param::new("greed", 3.0, 0.0..=12.0, "The fewest points on the table that are worth a trump"),
    Param::new("trump_worth", 5.0, 0.0..=12.0, "How many points it would give away rather than a trump"),
];

impl Bot<Briscola> for Thrifty {
    fn choose(&mut self, view: BriscolaView<'_>, _rng: &mut BotRng) -> Result<Card, Forfeit> {
        let trump = view.trump().suit();
        let is_trump = |card: &Card| card.suit() == trump;
        let cost = |card: &Card| {
            let keeping = if is_trump(card) { self.trump_worth } else { 0.0 };
            keeping + f64::from(points(*card)) + 0.01 * f64::from(strength(*card))
        };
        let by_cost = |one: &Card, other: &Card| cost(one).total_cmp(&cost(other));

        let taker = view.table().and_then(|led| {
            let takers = || view.hand().iter().filter(move |&card| beats(card, led, trump));
            let dearest_plain = takers().filter(|card| !is_trump(card)).max_by(by_cost);
            dearest_plain.or_else(|| takers().min_by(by_cost).filter(|_| f64::from(points(led)) >= self.greed))
        });
        taker.or_else(|| view.hand().iter().min_by(by_cost)).ok_or_else(|| Forfeit::new("no card"))
    }
}

fn main() -> ExitCode {
    let thrifty = Kind::new("thrifty", "Banks its points, and saves its trumps", PARAMS, |params| Thrifty {
        greed: params["greed"],
        trump_worth: params["trump_worth"],
    });
    mazzo::cli::run(Roster::default().with(thrifty))
}
