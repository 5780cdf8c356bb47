//! Bots in any language: programs that answer JSON Lines on their standard streams.

mod bot;
mod command;
mod fault;
#[cfg(any(test, not(unix)))]
mod portable;
mod print;
mod process;
#[cfg(unix)]
mod unix;
mod wire;

pub use bot::{External, MOVE_TIMEOUT, Terms};
pub use command::BotCommand;
pub use print::CommandPrint;
pub use wire::{Wire, question, recorded_view};
