//! The terminal's alternate screen.

use std::io::{self, Write};

use anyhow::Result;

use crate::signals;

/// The alternate screen has no scrollback, so what is cleared from it is gone.
const ENTER_SCREEN: &str = "\x1b[?1049h";
const LEAVE_SCREEN: &str = "\x1b[?2004l\x1b[?1049l";
/// Erases from the top down: some terminals copy the screen to their scrollback when all of it is erased at once.
pub const CLEAR: &str = "\x1b[H\x1b[2K\x1b[B\x1b[J\x1b[H";

/// Gives the terminal back as it was, also after a panic or a signal.
pub struct AlternateScreen;

impl AlternateScreen {
    pub fn enter() -> Result<AlternateScreen> {
        #[cfg(unix)]
        let modes = nix::sys::termios::tcgetattr(io::stdin())
            .map_err(|why| anyhow::anyhow!("cannot read the terminal's settings: {why}"))?;
        signals::on_stop(move |_| {
            let _screen = io::stdout().lock();
            drop(AlternateScreen);
            #[cfg(unix)]
            let _ = nix::sys::termios::tcsetattr(io::stdin(), nix::sys::termios::SetArg::TCSANOW, &modes);
            signals::exit_now();
        })?;
        write!(io::stdout(), "{ENTER_SCREEN}{CLEAR}")?;
        Ok(AlternateScreen)
    }
}

impl Drop for AlternateScreen {
    fn drop(&mut self) {
        let _ = write!(io::stdout(), "{CLEAR}{LEAVE_SCREEN}").and_then(|()| io::stdout().flush());
    }
}
