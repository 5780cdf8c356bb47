//! Simulation, bots and play for two Italian card games, [Cactus](cactus) and two-player [Briscola](briscola).
//!
//! # Write your own bot
//!
//! A [`Bot`](game::Bot) gets one seat's view and returns a move. This one never spends a trump on a trick that is
//! worth less than its `greed`, and it is measured against `random` on duplicate deals:
//!
//! ```
//! use mazzo::ai::{Kind, Param, Roster};
//! use mazzo::briscola::{Briscola, BriscolaView, beats, points, strength};
//! use mazzo::cards::{BotRng, Card};
//! use mazzo::game::{Bot, Forfeit};
//! use mazzo::sim::Sim;
//!
//! struct Miser {
//!     greed: f64,
//! }
//!
//! impl Bot<Briscola> for Miser {
//!     fn choose(&mut self, view: BriscolaView<'_>, _rng: &mut BotRng) -> Result<Card, Forfeit> {
//!         let trump = view.trump().suit();
//!         let worth_taking = |card: Card, led: Card| {
//!             beats(card, led, trump) && (card.suit() != trump || f64::from(points(led)) >= self.greed)
//!         };
//!         let cost = |&card: &Card| {
//!             let takes = view.table().is_some_and(|led| worth_taking(card, led));
//!             (!takes, card.suit() == trump, strength(card))
//!         };
//!         view.hand().iter().min_by_key(cost).ok_or_else(|| Forfeit::new("no card"))
//!     }
//! }
//!
//! let greed = Param::new("greed", 3.0, 0.0..=12.0, "The fewest points that are worth a trump");
//! let miser = Kind::new("miser", "Saves its trumps", &[greed], |params| Miser { greed: params["greed"] });
//! let roster = Roster::default().with(miser);
//!
//! let bots = [roster.resolve("miser:greed=4")?, roster.resolve("random")?];
//! let summary = Sim::new(bots, 10_000, 1).run()?;
//! println!("{summary}");
//! assert!(summary.score_ci.unwrap()[0] > 0.75);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! `app`, on by default, carries the command line and every front end. Without it the crate is the rules, the bots,
//! records and simulation.

/// Naming, configuring and making bots, and the worlds that fit what a seat knows.
pub mod ai {
    pub use engine::ai::{BadBot, BadView, Entrant, HasBots, Kind, Param, Params, Roster, Worlds};
    pub use engine::judge::{Advice, Prospect};
}

/// Two-player Briscola: take tricks with three cards in hand, and win with 61 of the 120 points.
pub mod briscola {
    pub use engine::briscola::{Briscola, BriscolaView, Event, Rules, beats, points, strength};
}

/// Cactus: a memory game in which each player tries to hold the lower total of face-down cards.
pub mod cactus {
    pub use engine::cactus::{
        BadLimit, Cactus, CactusView, Event, Knowledge, Limit, Move, Phase, Rules, Slot, Slots, value,
    };
}

/// The Italian 40-card deck: cards, sets of cards and seeded shuffling.
pub mod cards {
    pub use engine::cards::{BadDeck, BadNotation, BotRng, Card, CardSet, Deck, Suit};
}

/// What both games have in common: the [`Game`](game::Game), [`View`](game::View) and [`Bot`](game::Bot) traits, chance
/// and records.
pub mod game {
    pub use engine::game::{
        BadRecord, Bot, BySeat, Chance, Entropy, Forfeit, Game, Illegal, Next, Outcome, Record, Round, Seat, Seeded,
        View,
    };
}

/// Bot against bot, on duplicate deals and all cores.
///
/// Games `2k` and `2k + 1` are the same deal with the bots' seats exchanged, and seat 0 starts. A seed gives the same
/// [`Summary`](sim::Summary), rows and records on any number of threads.
pub mod sim {
    pub use engine::sim::{
        BadShards, Baseline, Error, Evidence, Hypothesis, MAX_GAMES, MAX_SHARDS, MAX_THREADS, Shard, Sim, Sprt,
        Summary, Watch,
    };
}

#[cfg(feature = "app")]
mod bar;
#[cfg(feature = "app")]
pub mod cli;
#[cfg(all(test, feature = "app"))]
mod fuzz;
#[cfg(feature = "app")]
mod lab;
#[cfg(feature = "app")]
mod lang;
#[cfg(feature = "app")]
mod players;
#[cfg(feature = "app")]
mod protocol;
#[cfg(feature = "app")]
mod scene;
#[cfg(feature = "app")]
mod server;
#[cfg(feature = "app")]
mod signals;
#[cfg(feature = "app")]
mod terminal;
#[cfg(feature = "app")]
mod web;
