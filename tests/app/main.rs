//! The commands, end to end: a module for each command, and for each promise that all of them keep.
#![cfg(feature = "app")]

mod advise;
mod bots;
mod coach;
#[cfg(target_os = "linux")]
mod competition;
mod completions;
#[cfg(target_os = "linux")]
mod confinement;
mod decisions;
#[cfg(target_os = "linux")]
mod exec;
#[cfg(target_os = "linux")]
mod failing_outputs;
mod fewer_games;
#[cfg(target_os = "linux")]
mod fingerprints;
#[cfg(target_os = "linux")]
mod games;
#[cfg(target_os = "linux")]
mod gui;
mod merge;
#[cfg(target_os = "linux")]
mod online;
#[cfg(target_os = "linux")]
mod overwriting;
#[cfg(target_os = "linux")]
mod play;
#[cfg(target_os = "linux")]
mod play_piped;
#[cfg(target_os = "linux")]
mod pty;
mod replay;
mod review;
#[cfg(target_os = "linux")]
mod server;
#[cfg(target_os = "linux")]
mod signals;
mod sim;
mod support;
mod sweep;
mod tips;
mod tournament;
mod train;
mod tune;
mod verdict;
mod whole_numbers;
