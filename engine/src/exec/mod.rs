//! Bots in any language: programs that answer JSON Lines on their standard streams.

mod bot;
mod command;
mod conditions;
mod confinement;
mod environment;
mod fault;
mod kernel;
#[cfg(target_os = "linux")]
mod launcher;
mod launching;
mod log;
mod named_files;
#[cfg(any(test, not(unix)))]
mod portable;
mod process;
mod question;
#[cfg(unix)]
mod unix;

pub use bot::External;
pub(crate) use command::BotCommand;
pub(crate) use conditions::Conditions;
pub use conditions::MOVE_TIMEOUT;
pub use confinement::Confinement;
pub use fault::NotStarted;
#[cfg(target_os = "linux")]
pub use launcher::launch_if_asked;
pub use log::Log;
pub(crate) use named_files::Mention;
pub use question::Question;
