//! Reading a line that a person types.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use engine::support::threads::lock;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::{Cmd, CompletionType, Config, Editor, Helper, Highlighter, KeyEvent, Validator};

pub const MAX_LINE_BYTES: usize = 4096;
pub const PROMPT: &str = "> ";
/// Nobody types a line this fast, so its keys were already waiting.
const AT_ONCE: Duration = Duration::from_millis(50);

/// The player has left. It travels as an error, so that it works at any prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Left {
    #[error("the player left")]
    Quit,
    #[error("interrupted")]
    Interrupted,
}

pub type LineEditor = Editor<Line, MemHistory>;

pub fn read_typed(editor: &Mutex<LineEditor>, line: &Line) -> Result<String> {
    let asked = Instant::now();
    let typed = lock(editor).readline(PROMPT);
    let mut draft = lock(&line.0);
    let came_at_once = draft.first_key.unwrap_or(asked).elapsed() < AT_ONCE;
    *draft = Draft { last_came_at_once: came_at_once, ..Draft::default() };
    match typed {
        Ok(line) => Ok(line.chars().take(MAX_LINE_BYTES).collect()),
        Err(ReadlineError::Eof) => Err(Left::Quit.into()),
        Err(ReadlineError::Interrupted) => Err(Left::Interrupted.into()),
        // Bytes that are not text are a typo like any other.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => Ok("\u{fffd}".into()),
        Err(error) => Err(error).context("cannot read from the terminal"),
    }
}

/// A line being read on another thread. If it is abandoned, the terminal gets its settings back.
pub struct Listener {
    pub line: Receiver<Result<String>>,
    #[cfg(unix)]
    modes: Option<nix::sys::termios::Termios>,
}

impl Listener {
    pub fn start(editor: Arc<Mutex<LineEditor>>, draft: Line) -> Listener {
        let (sender, line) = mpsc::channel();
        let listener = Listener {
            line,
            #[cfg(unix)]
            modes: nix::sys::termios::tcgetattr(io::stdin()).ok(),
        };
        std::thread::spawn(move || sender.send(read_typed(&editor, &draft)));
        listener
    }
}

#[cfg(unix)]
impl Drop for Listener {
    fn drop(&mut self) {
        if let Some(modes) = &self.modes {
            let _ = nix::sys::termios::tcsetattr(io::stdin(), nix::sys::termios::SetArg::TCSANOW, modes);
        }
    }
}

pub fn editor(line: Line) -> Result<LineEditor> {
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::Circular).build();
    let mut editor = Editor::with_history(config, MemHistory::new()).context("cannot read from the terminal")?;
    // Suspending would leave the shell on the game's screen.
    editor.bind_sequence(KeyEvent::ctrl('Z'), Cmd::Noop);
    editor.set_helper(Some(line));
    Ok(editor)
}

/// Drops the keys that wait to be read. An editor tells nothing of those that it holds, so it is replaced.
pub fn drop_waiting_keys(old: &mut LineEditor, line: Line) -> Result<()> {
    let history = std::mem::take(old.history_mut());
    *old = editor(line)?;
    *old.history_mut() = history;
    flush_keyboard().context("cannot read from the terminal")
}

#[cfg(unix)]
fn flush_keyboard() -> io::Result<()> {
    Ok(nix::sys::termios::tcflush(io::stdin(), nix::sys::termios::FlushArg::TCIFLUSH)?)
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "no safe call empties the console's input")]
fn flush_keyboard() -> io::Result<()> {
    use std::os::windows::io::{AsRawHandle, RawHandle};

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn FlushConsoleInputBuffer(console: RawHandle) -> i32;
    }
    // SAFETY: the call takes no memory of ours. It fails for a handle that is no console, which has nothing to flush.
    unsafe { FlushConsoleInputBuffer(io::stdin().as_raw_handle()) };
    Ok(())
}

/// The line being typed, shared between the editor and whoever draws around it.
#[derive(Clone, Default, Helper, Highlighter, Validator)]
pub struct Line(pub Arc<Mutex<Draft>>);

#[derive(Default)]
pub struct Draft {
    pub text: String,
    pub cursor: usize,
    pub completions: Vec<String>,
    first_key: Option<Instant>,
    /// Whether the line before was pasted or typed ahead, so that more may be waiting.
    pub last_came_at_once: bool,
}

impl Hinter for Line {
    type Hint = String;

    /// Gives no hint: this is how the editor tells what has been typed so far.
    fn hint(&self, line: &str, at: usize, _: &rustyline::Context<'_>) -> Option<String> {
        let mut draft = lock(&self.0);
        if !line.is_empty() {
            draft.first_key.get_or_insert_with(Instant::now);
        }
        draft.text = line.into();
        draft.cursor = at;
        None
    }
}

impl Completer for Line {
    type Candidate = String;

    fn complete(&self, line: &str, at: usize, _: &rustyline::Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..at].trim_start().to_lowercase();
        Ok((0, lock(&self.0).completions.iter().filter(|word| word.starts_with(&typed)).cloned().collect()))
    }
}
