//! Simulation, bots and play for two Italian card games, [Cactus](cactus) and two-player [Briscola](briscola).

pub mod ai;
pub mod briscola;
pub mod cactus;
pub mod cards;
pub mod game;
