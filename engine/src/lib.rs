//! The rules, bots, search and simulation of mazzo.
//!
//! Depend on `mazzo`, which exports the stable part of this crate. The rest is here for mazzo's own front ends and its
//! Python package, and changes without notice.

#![allow(missing_docs, reason = "much of it is public only to mazzo's own crates")]
#![warn(unreachable_pub)]

pub mod ai;
pub mod briscola;
pub mod cactus;
pub mod cards;
pub mod checkpoint;
pub mod coach;
mod compiled;
pub mod exec;
pub mod files;
pub mod game;
pub mod games;
pub mod identity;
pub mod judge;
mod lanes;
pub mod learning;
pub mod net;
pub mod sim;
pub mod support;
pub mod tips;

pub use compiled::compile_hot_code;
