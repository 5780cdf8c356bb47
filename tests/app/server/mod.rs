//! `briscola-server`, over loopback sockets.

mod clocks;
mod durability;
mod flow;
mod limits;
mod lobby;
mod moves;
mod page;
mod review;
mod secrecy;
mod startup;
pub mod support;
