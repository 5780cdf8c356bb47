//! Bots in any language: programs that answer JSON Lines on their standard streams.

mod bot;
mod command;
mod confinement;
mod fault;
#[cfg(target_os = "linux")]
mod launcher;
mod log;
#[cfg(any(test, not(unix)))]
mod portable;
mod print;
mod process;
#[cfg(target_os = "linux")]
mod syscalls;
mod terms;
#[cfg(unix)]
mod unix;
mod wire;

pub use bot::External;
pub use command::BotCommand;
pub use confinement::{Confinement, Enforced, HIDDEN_PREFIX};
#[cfg(target_os = "linux")]
pub use launcher::launch_if_asked;
pub use log::Log;
pub use print::CommandPrint;
pub use terms::{MOVE_TIMEOUT, Terms};
pub use wire::{Wire, question, recorded_view};
