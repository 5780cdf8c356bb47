//! The keyboard and the screen.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::{Cmd, CompletionType, Config, Editor, Helper, Highlighter, KeyEvent, Validator};

use super::paint::WIDTH;
use crate::table::Lang;

const MAX_LINE_BYTES: usize = 4096;
const PROMPT: &str = "> ";
const ERASE_LINE: &str = "\r\x1b[K";

/// The alternate screen has no scrollback, so what is cleared from it is gone.
const ENTER_SCREEN: &str = "\x1b[?1049h";
const LEAVE_SCREEN: &str = "\x1b[?2004l\x1b[?1049l";
/// Erases from the top down: some terminals copy the screen to their scrollback when all of it is erased at once.
const CLEAR: &str = "\x1b[H\x1b[2K\x1b[B\x1b[J\x1b[H";

/// The player has left. It travels as an error, so that it works at any prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Left {
    #[error("the player left")]
    Quit,
    #[error("interrupted")]
    Interrupted,
}

type LineEditor = Editor<Line, MemHistory>;

pub struct Console {
    pub lang: Lang,
    /// Whether cards are drawn, and not told in sentences.
    pub draws: bool,
    /// Present if a person is typing.
    editor: Option<Arc<Mutex<LineEditor>>>,
    line: Line,
    listener: Option<Listener>,
    screen: Option<AlternateScreen>,
}

impl Console {
    pub fn open(lang: Lang, plain: bool) -> Result<Console> {
        let typed = io::stdin().is_terminal();
        let addressable = typed && io::stdout().is_terminal() && std::env::var("TERM").as_deref() != Ok("dumb");
        let screen = addressable.then(AlternateScreen::enter).transpose()?;
        let line = Line::default();
        let editor = typed.then(|| editor(line.clone())).transpose().context("cannot read from the terminal")?;
        Ok(Console { lang, draws: addressable && !plain, editor, line, listener: None, screen })
    }

    /// Gives the terminal back. What is said from now on stays on it.
    pub fn close(self) -> Console {
        Console { lang: self.lang, draws: false, editor: None, line: Line::default(), listener: None, screen: None }
    }

    /// Whether a person is typing. A script is asked no questions and never has to press Enter.
    pub fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    pub fn rows(&self) -> usize {
        console::Term::stdout().size_checked().map_or(24, |(rows, _)| usize::from(rows).max(24))
    }

    /// Text broken into lines that fit the screen.
    pub fn wrap(text: &str) -> impl Iterator<Item = String> {
        textwrap::wrap(text, WIDTH).into_iter().map(String::from)
    }

    pub fn say(&mut self, text: &str) -> Result<()> {
        let text = if self.draws { textwrap::fill(text, WIDTH) } else { text.into() };
        self.print(&text)
    }

    /// Replaces the screen with lines that are known to fit.
    pub fn show(&mut self, lines: &[String]) -> Result<()> {
        self.print(&format!("{CLEAR}{}", lines.join("\n")))
    }

    /// Prints lines, above the one that is being typed if there is one.
    fn print(&self, text: &str) -> Result<()> {
        let text = if self.listener.is_some() && self.screen.is_some() {
            let Draft { text: typed, cursor, .. } = &*lock(&self.line.0);
            let (before, after) = typed.split_at(*cursor);
            let after = if after.is_empty() { String::new() } else { format!("\x1b7{after}\x1b8") };
            format!("{ERASE_LINE}{text}\n{ERASE_LINE}{PROMPT}{before}{after}")
        } else {
            format!("{text}\n")
        };
        let mut out = io::stdout().lock();
        out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot write to standard output")
    }

    /// Removes everything from the screen, where that is possible, and tells whether it was.
    pub fn wipe(&mut self) -> Result<bool> {
        if self.screen.is_some() {
            write!(io::stdout(), "{CLEAR}")?;
            io::stdout().flush()?;
        }
        Ok(self.screen.is_some())
    }

    pub fn forget_history(&mut self) {
        if let Some(editor) = &self.editor {
            // Clearing a history in memory cannot fail.
            let _ = lock(editor).clear_history();
        }
    }

    /// Reads a line, with these words offered on Tab.
    pub fn read(&mut self, completions: Vec<String>) -> Result<String> {
        lock(&self.line.0).completions = completions;
        match (self.listener.take(), &self.editor) {
            (Some(listener), _) => listener.line.recv()?,
            (None, Some(editor)) => read_typed(editor, &self.line),
            (None, None) => read_script(),
        }
    }

    /// As [`read`](Console::read), but gives up after a while. The typing goes on, and the screen may change under it.
    pub fn poll(&mut self, completions: Vec<String>, patience: Duration) -> Result<Option<String>> {
        let Some(editor) = &self.editor else { return read_script().map(Some) };
        lock(&self.line.0).completions = completions;
        let listener = self.listener.get_or_insert_with(|| Listener::start(editor.clone(), self.line.clone()));
        let line = listener.line.recv_timeout(patience).ok();
        self.listener.take_if(|_| line.is_some());
        line.transpose()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read_typed(editor: &Mutex<LineEditor>, line: &Line) -> Result<String> {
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
struct Listener {
    line: Receiver<Result<String>>,
    #[cfg(unix)]
    modes: Option<nix::sys::termios::Termios>,
}

impl Listener {
    fn start(editor: Arc<Mutex<LineEditor>>, draft: Line) -> Listener {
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

fn editor(line: Line) -> rustyline::Result<Arc<Mutex<LineEditor>>> {
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::Circular).build();
    let mut editor = Editor::with_history(config, MemHistory::new())?;
    // Suspending would leave the shell on the game's screen.
    editor.bind_sequence(KeyEvent::ctrl('Z'), Cmd::Noop);
    editor.set_helper(Some(line));
    Ok(Arc::new(Mutex::new(editor)))
}

/// The next line of a script that is not blank, echoed so that the output reads as a dialogue.
fn read_script() -> Result<String> {
    loop {
        let mut bytes = Vec::new();
        let read = io::stdin().lock().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
        if read.context("cannot read standard input")? == 0 {
            return Err(Left::Quit.into());
        }
        ensure!(bytes.len() <= MAX_LINE_BYTES, "a line of input is at most {MAX_LINE_BYTES} bytes");
        let line = String::from_utf8_lossy(&bytes).replace('\u{feff}', "").replace('\t', " ");
        if !line.trim().is_empty() {
            writeln!(io::stdout(), "{PROMPT}{}", crate::text::printable(line.trim()))?;
            return Ok(line);
        }
    }
}

/// The line being typed, shared between the editor and whoever draws around it.
#[derive(Clone, Default, Helper, Highlighter, Validator)]
struct Line(Arc<Mutex<Draft>>);

#[derive(Default)]
struct Draft {
    text: String,
    cursor: usize,
    completions: Vec<String>,
}

impl Hinter for Line {
    type Hint = String;

    /// Gives no hint: this is how the editor tells what has been typed so far.
    fn hint(&self, line: &str, at: usize, _: &rustyline::Context<'_>) -> Option<String> {
        let mut draft = lock(&self.0);
        (draft.text, draft.cursor) = (line.into(), at);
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

/// Gives the terminal back as it was, also after a panic or a signal.
struct AlternateScreen;

impl AlternateScreen {
    fn enter() -> Result<AlternateScreen> {
        #[cfg(unix)]
        let modes = nix::sys::termios::tcgetattr(io::stdin()).context("cannot read the terminal's settings")?;
        // If a program that embeds this one has a handler of its own, that one stays.
        let _ = ctrlc::set_handler(move || {
            let _screen = io::stdout().lock();
            drop(AlternateScreen);
            #[cfg(unix)]
            let _ = nix::sys::termios::tcsetattr(io::stdin(), nix::sys::termios::SetArg::TCSANOW, &modes);
            std::process::exit(130);
        });
        write!(io::stdout(), "{ENTER_SCREEN}{CLEAR}")?;
        Ok(AlternateScreen)
    }
}

impl Drop for AlternateScreen {
    fn drop(&mut self) {
        let _ = write!(io::stdout(), "{CLEAR}{LEAVE_SCREEN}").and_then(|()| io::stdout().flush());
    }
}
