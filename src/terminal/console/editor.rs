//! Reading a line that a person types.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use engine::threads::lock;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::{Cmd, CompletionType, Config, Editor, Helper, Highlighter, KeyEvent, Validator};

pub const MAX_LINE_BYTES: usize = 4096;
pub const PROMPT: &str = "> ";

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
    let typed = lock(editor).readline(PROMPT);
    *lock(&line.0) = Draft::default();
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

pub fn editor(line: Line) -> rustyline::Result<Arc<Mutex<LineEditor>>> {
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::Circular).build();
    let mut editor = Editor::with_history(config, MemHistory::new())?;
    // Suspending would leave the shell on the game's screen.
    editor.bind_sequence(KeyEvent::ctrl('Z'), Cmd::Noop);
    editor.set_helper(Some(line));
    Ok(Arc::new(Mutex::new(editor)))
}

/// The line being typed, shared between the editor and whoever draws around it.
#[derive(Clone, Default, Helper, Highlighter, Validator)]
pub struct Line(pub Arc<Mutex<Draft>>);

#[derive(Default)]
pub struct Draft {
    pub text: String,
    pub cursor: usize,
    pub completions: Vec<String>,
}

impl Hinter for Line {
    type Hint = String;

    /// Gives no hint: this is how the editor tells what has been typed so far.
    fn hint(&self, line: &str, at: usize, _: &rustyline::Context<'_>) -> Option<String> {
        let mut draft = lock(&self.0);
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
