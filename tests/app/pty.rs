//! A command on a real pseudo-terminal of 80×24, and what a person in front of it would see.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::signal;

pub const ROWS: u16 = 24;
pub const COLUMNS: u16 = 80;
pub const CTRL_C: &str = "\x03";
pub const CTRL_D: &str = "\x04";
pub const UP: &str = "\x1b[A";

/// It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(20);
/// The line editor turns bracketed paste on whenever it starts to read a line.
const READING: &str = "\x1b[?2004h";

/// A command under way. It is killed when dropped, so that a failed test leaves nothing running.
pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    /// Every byte written since the last keys were pressed.
    fresh: Vec<u8>,
    first_modes: String,
}

impl Pty {
    /// Starts `command` with only the environment that it sets itself, and waits for its first prompt.
    pub fn start(command: &Command) -> Pty {
        let mut pty = Pty::spawn(command);
        pty.await_prompt();
        pty
    }

    /// For a command that has no prompt.
    pub fn spawn(command: &Command) -> Pty {
        let pair = native_pty_system().openpty(PtySize { rows: ROWS, cols: COLUMNS, ..PtySize::default() }).unwrap();
        let first_modes = modes(&*pair.master);
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        builder.env_clear();
        builder.env("TERM", "xterm-256color");
        for (key, value) in command.get_envs() {
            if let Some(value) = value {
                builder.env(key, value);
            }
        }
        let child = pair.slave.spawn_command(builder).unwrap();

        let (sender, output) = mpsc::channel();
        let mut reader = pair.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let terminal = vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 10_000);
        Pty { child, master: pair.master, keyboard, output, terminal, fresh: Vec::new(), first_modes }
    }

    pub fn press(&mut self, keys: &str) {
        self.fresh.clear();
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Types a line and waits for the next prompt.
    #[track_caller]
    pub fn enter(&mut self, line: &str) {
        self.press(&format!("{line}\r"));
        self.await_prompt();
    }

    #[track_caller]
    fn await_prompt(&mut self) {
        self.wait_for("a prompt", |pty| pty.written().contains(READING) && pty.prompt().ends_with("> "));
    }

    #[track_caller]
    pub fn wait_for(&mut self, what: &str, done: impl Fn(&Pty) -> bool) {
        while !done(self) {
            assert!(self.read(), "the command ended before {what}:\n{}", self.screen());
        }
    }

    /// Takes in more output, unless it has ended.
    #[track_caller]
    fn read(&mut self) -> bool {
        match self.output.recv_timeout(PATIENCE) {
            Ok(bytes) => {
                self.terminal.process(&bytes);
                self.fresh.extend(bytes);
                true
            }
            Err(RecvTimeoutError::Disconnected) => false,
            Err(RecvTimeoutError::Timeout) => panic!("the command is stuck at:\n{}", self.screen()),
        }
    }

    pub fn signal(&self, name: &str) {
        signal(self.child.process_id().unwrap(), name);
    }

    /// Waits for the end, and gives the exit code.
    #[track_caller]
    pub fn end(&mut self) -> u32 {
        while self.read() {}
        self.child.wait().unwrap().exit_code()
    }

    /// Everything written since the last keys were pressed, escape codes and all, even if it was wiped at once.
    pub fn written(&self) -> String {
        String::from_utf8_lossy(&self.fresh).into_owned()
    }

    pub fn display(&self) -> &vt100::Screen {
        self.terminal.screen()
    }

    pub fn screen(&self) -> String {
        self.display().contents()
    }

    /// The cursor's row, up to the cursor.
    pub fn prompt(&self) -> String {
        let (row, column) = self.display().cursor_position();
        self.display().rows(0, column).nth(row.into()).unwrap()
    }

    /// All that scrolling up would show, and the screen.
    pub fn scrollback(&self) -> String {
        let mut display = self.display().clone();
        display.set_scrollback(usize::MAX);
        let mut lines = Vec::new();
        for offset in (1..=display.scrollback()).rev() {
            display.set_scrollback(offset);
            lines.extend(display.rows(0, COLUMNS).next());
        }
        lines.push(self.screen());
        lines.join("\n")
    }

    /// Whether a shell would find the terminal as it left it.
    pub fn is_restored(&self) -> bool {
        let display = self.display();
        let altered = display.alternate_screen() || display.hide_cursor() || display.bracketed_paste();
        !altered && modes(&*self.master) == self.first_modes
    }
}

fn modes(terminal: &dyn MasterPty) -> String {
    format!("{:?}", terminal.get_termios().unwrap())
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal("KILL");
            let _ = self.child.wait();
        }
    }
}
