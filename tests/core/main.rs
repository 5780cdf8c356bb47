//! The library through its public API. Nothing here needs the `app` feature.

mod advice;
mod bot_files;
mod briscola_rules;
mod cactus_match;
mod cactus_rules;
mod champions;
mod conformance;
mod golden;
mod layers;
mod memory;
mod novice;
mod records;
mod secrecy;
mod shards;
mod sim;
mod sprt;
mod table;
mod verdict;
mod views;
mod worlds;
