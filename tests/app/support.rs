//! Running the commands in a scratch folder.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const GAMES: [&str; 2] = ["briscola", "cactus"];

/// A command keeps ignoring a signal that its parent ignores, as tests in the background do. A handler is not inherited.
#[cfg(unix)]
static SIGNALS_ARE_HEEDED: LazyLock<()> = LazyLock::new(|| {
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGHUP] {
        signal_hook::flag::register_conditional_default(signal, std::sync::Arc::new(true.into())).unwrap();
    }
});

/// One of the binaries, or the example `thrifty`.
pub fn program(name: &str) -> PathBuf {
    #[cfg(unix)]
    LazyLock::force(&SIGNALS_ARE_HEEDED);
    static THRIFTY: LazyLock<PathBuf> = LazyLock::new(|| build_example("thrifty"));
    if name == "thrifty" { THRIFTY.clone() } else { assert_cmd::cargo::cargo_bin(name) }
}

/// Cargo builds no example for a run of selected tests, so one that lies in `target` may be stale.
fn build_example(name: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--message-format=json", "--example", name]);
    // Build scripts watch the variables that Cargo sets for a test, and would run again.
    for (key, _) in std::env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|prefix| key.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(key);
        }
    }
    let messages = Ended::from(cargo.output().unwrap()).ok();
    let executable = |line| serde_json::from_str::<Value>(line).ok()?["executable"].as_str().map(PathBuf::from);
    messages.lines().find_map(executable).unwrap()
}

/// An empty working folder that is removed when dropped.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    /// A command line such as `cactus sim --games 10`, split at spaces, with its output piped.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(program(words.next().unwrap()));
        command.args(words).current_dir(&self.0).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.env("HOME", self.0.path()).env("XDG_DATA_HOME", self.0.path()).env("LANG", "en_US.UTF-8");
        command.env_remove("LANGUAGE").env_remove("LC_ALL").env_remove("LC_MESSAGES");
        command
    }

    pub fn run(&self, line: &str) -> Ended {
        self.command(line).output().unwrap().into()
    }

    /// Runs a command with `input` on its stdin.
    pub fn feed(&self, line: &str, input: &str) -> Ended {
        assert_cmd::Command::from_std(self.command(line)).write_stdin(input).output().unwrap().into()
    }

    pub fn spawn(&self, line: &str) -> Running {
        self.command(line).spawn().unwrap().into()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// The names in the folder, hidden ones too, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// A command under way. It is killed when dropped, so that a failed test leaves nothing running.
pub struct Running(Option<Child>);

impl From<Child> for Running {
    fn from(child: Child) -> Running {
        Running(Some(child))
    }
}

impl Running {
    pub fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    /// Sends Ctrl-C.
    #[cfg(unix)]
    pub fn interrupt(&mut self) {
        signal(self.child().id(), "INT");
    }

    /// Waits for the end of a command whose remaining output fits in a pipe.
    pub fn end(mut self) -> Ended {
        wait_until("the command ends", || self.child().try_wait().unwrap().is_some());
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

#[cfg(unix)]
pub fn signal(process: u32, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status().unwrap().success());
}

#[derive(Debug)]
pub struct Ended {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ended {
    fn from(output: Output) -> Ended {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ended { code: output.status.code(), stdout, stderr }
    }
}

impl Ended {
    /// The stdout of a command that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Checks for this exit code and one message that holds all of `words`.
    #[track_caller]
    pub fn fails(self, code: i32, words: &[&str]) {
        assert_eq!((self.code, self.stderr.matches("error: ").count()), (Some(code), 1), "{self:?}");
        assert_holds(&self.stderr, words);
    }
}

#[track_caller]
pub fn assert_holds(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "{word:?} is not in:\n{text}");
    }
}

/// Polls until `done`. The deadline only turns a hang into a failure.
#[track_caller]
pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !done() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
