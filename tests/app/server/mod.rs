//! `briscola-server`, over loopback sockets.

mod absence;
mod clocks;
mod closing;
mod decided;
mod durability;
mod flow;
mod fuzz;
mod handshake;
mod health;
mod history;
mod limits;
mod lobby;
mod moves;
mod page;
mod parking;
mod practice;
mod review;
mod seats;
mod secrecy;
mod seeds;
mod startup;
mod storage;
pub mod support;
