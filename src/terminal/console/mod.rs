//! The keyboard and the screen.

mod alternate;
mod editor;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use alternate::{AlternateScreen, CLEAR};
use anyhow::{Context, Result, ensure};
pub use editor::Left;
use editor::{Draft, Line, LineEditor, Listener, MAX_LINE_BYTES, PROMPT, drop_waiting_keys, editor, read_typed};
use engine::support::text::{BOM, printable};
use engine::support::threads::lock;

use super::paint::WIDTH;
use crate::lang::{Lang, tr};

const ERASE_LINE: &str = "\r\x1b[K";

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
        let editor = typed.then(|| editor(line.clone())).transpose()?.map(Mutex::new).map(Arc::new);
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

    /// Forgets all that has been typed, whether or not it has been read.
    pub fn forget_typing(&mut self) -> Result<()> {
        let Some(editor) = &self.editor else { return Ok(()) };
        let mut editor = lock(editor);
        editor.clear_history()?;
        drop_waiting_keys(&mut editor, self.line.clone())
    }

    /// The remark on a line that is refused. Lines typed ahead counted on it and would hide the remark, so they go too.
    pub fn refuse(&mut self, why: String) -> Result<String> {
        match &self.editor {
            Some(editor) if lock(&self.line.0).last_came_at_once => {
                drop_waiting_keys(&mut lock(editor), self.line.clone())?;
                Ok(format!("{why} {}", self.typed_ahead_is_dropped()))
            }
            _ => Ok(why),
        }
    }

    pub fn typed_ahead_is_dropped(&self) -> String {
        tr!(self.lang, "(Anything typed ahead is dropped.)", "(Scarto quanto scritto in anticipo.)")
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

/// The next line of a script that is not blank, echoed so that the output reads as a dialogue.
fn read_script() -> Result<String> {
    loop {
        let mut bytes = Vec::new();
        let read = io::stdin().lock().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
        if read.context("cannot read standard input")? == 0 {
            return Err(Left::Quit.into());
        }
        ensure!(bytes.len() <= MAX_LINE_BYTES, "a line of input is at most {MAX_LINE_BYTES} bytes");
        let line = String::from_utf8_lossy(&bytes).replace(BOM, "").replace('\t', " ");
        if !line.trim().is_empty() {
            writeln!(io::stdout(), "{PROMPT}{}", printable(line.trim()))?;
            return Ok(line);
        }
    }
}
