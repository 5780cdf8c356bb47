//! Bots in any language: programs that answer JSON Lines on their standard streams.

mod bot;
mod command;
mod fault;
mod log;
#[cfg(any(test, not(unix)))]
mod portable;
mod print;
mod process;
mod terms;
#[cfg(unix)]
mod unix;
mod wire;

pub use bot::External;
pub use command::BotCommand;
pub use log::Log;
pub use print::CommandPrint;
pub use terms::{MOVE_TIMEOUT, Terms};
pub use wire::{Wire, question, recorded_view};
