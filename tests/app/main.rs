//! The commands, end to end: a module a command.
#![cfg(feature = "app")]

mod replay;
mod sim;
mod support;
