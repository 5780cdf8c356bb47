//! Finding the bot that a name, a path or a command stands for.

use std::path::PathBuf;
use std::time::Duration;

use super::file::{self, Source};
use super::{Entrant, HasBots, Kind, built_in};
use crate::ai::BadBot;
use crate::exec::MOVE_TIMEOUT;

/// What comes before a command that names a bot.
const EXEC: &str = "exec:";
/// The longest text that names a bot.
const MAX_SPEC_BYTES: usize = 4096;

/// The bots that can be named. The default holds the built-in ones.
///
/// ```
/// let roster = mazzo::ai::Roster::<mazzo::cactus::Cactus>::default();
/// assert!(roster.names().any(|name| name == "champion"));
/// assert_eq!(roster.resolve("heuristic:call_lead=3")?.params()["call_lead"], 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Roster<G: HasBots> {
    kinds: Vec<Kind<G>>,
    move_timeout: Duration,
}

impl<G: HasBots> Default for Roster<G> {
    #[inline(never)]
    fn default() -> Roster<G> {
        Roster { kinds: built_in::kinds(), move_timeout: MOVE_TIMEOUT }
    }
}

impl<G: HasBots> Roster<G> {
    /// Adds a kind of bot. It takes the place of any with the same name.
    #[must_use]
    pub fn with(mut self, kind: Kind<G>) -> Roster<G> {
        self.kinds.retain(|other| other.name() != kind.name());
        self.kinds.push(kind);
        self
    }

    /// Sets the time that the external bots it resolves have for a move, in place of 10 seconds.
    #[must_use]
    pub fn move_timeout(self, move_timeout: Duration) -> Roster<G> {
        Roster { move_timeout, ..self }
    }

    /// Every kind of bot.
    pub fn kinds(&self) -> &[Kind<G>] {
        &self.kinds
    }

    /// The name of every kind, and then of every shipped bot file.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let shipped = Source::shipped(G::NAME).map(|(name, _)| name).filter(|name| self.kind(name).is_none());
        self.kinds.iter().map(Kind::name).chain(shipped.map(|name| -> &str { name }))
    }

    /// The bot that one of the [`names`](Roster::names) or the path of a `.toml` bot file stands for. Either may be
    /// followed by `:key=value,key=value`. `exec:COMMAND` is a program that speaks the bot protocol.
    ///
    /// A bot file can name a program too, so `spec` must come from someone who may run programs.
    ///
    /// # Errors
    ///
    /// If the bot or a parameter is unknown, a value is not a number in range, or a file is not a valid bot file.
    #[inline(never)]
    pub fn resolve(&self, spec: &str) -> Result<Entrant<G>, BadBot> {
        let mut entrant = self.resolve_within(spec, &[])?;
        entrant.spec = spec.trim().into();
        entrant.conditions.move_timeout = self.move_timeout;
        Ok(entrant)
    }

    /// As [`resolve`](Roster::resolve), for text from anyone: it opens no file and names no program.
    #[doc(hidden)]
    pub fn resolve_listed(&self, spec: &str) -> Result<Entrant<G>, BadBot> {
        let spec = spec.trim();
        if spec.starts_with(EXEC) || is_file(split(spec).0) {
            return Err(BadBot(format!("{spec:.200} may run a program, so name it yourself if you trust it")));
        }
        self.resolve(spec)
    }

    /// `files` are the bot files being loaded, each the base of the one before. `spec` stands in the last.
    fn resolve_within(&self, spec: &str, files: &[Source]) -> Result<Entrant<G>, BadBot> {
        if spec.len() > MAX_SPEC_BYTES {
            return Err(BadBot(format!("a bot is named in at most {MAX_SPEC_BYTES} bytes")));
        }
        let spec = spec.trim();
        if let Some(command) = spec.strip_prefix(EXEC) {
            return Ok(external(command, files.last().and_then(Source::folder))?.into());
        }
        let (name, settings) = split(spec);
        let entrant = self.find(name.trim(), files)?;
        let full_name = format!("{}{}", entrant.name(), &spec[name.len()..]);
        let mut settings = settings.split(',').filter(|setting| !setting.trim().is_empty());
        let entrant = settings.try_fold(entrant, apply);
        Ok(entrant.map_err(|BadBot(cause)| BadBot(format!("bot {name}: {cause}")))?.named(&full_name))
    }

    fn kind(&self, name: &str) -> Option<&Kind<G>> {
        self.kinds.iter().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    fn find(&self, name: &str, files: &[Source]) -> Result<Entrant<G>, BadBot> {
        if let Some(kind) = self.kind(name) {
            return Ok(kind.clone().into());
        }
        let load = |name, source| file::load(name, source, files, &|base, files| self.resolve_within(base, files));
        let source = |name: &str| files.last().map_or_else(|| Source::Disk(name.into()), |file| file.sibling(name));
        if is_file(name) {
            return load(name, source(name));
        }
        match Source::shipped(G::NAME).find(|(shipped, _)| shipped.eq_ignore_ascii_case(name)) {
            Some((name, source)) => load(name, source),
            None if name.contains(['.', '/', '\\']) => {
                Err(BadBot(format!("{name:?} is no bot: a bot file ends in .toml, and a program is exec:COMMAND")))
            }
            None if matches!(source(&format!("{name}.toml")), Source::Disk(path) if path.is_file()) => {
                Err(BadBot(format!("{name:?} is no bot; write {:?} for the file", format!("{name}.toml"))))
            }
            None => Err(BadBot::unknown("bot", name, self.names())),
        }
    }
}

/// The kind of bot that runs a command line, split as a shell would split it.
fn external<G: HasBots>(line: &str, folder: Option<PathBuf>) -> Result<Kind<G>, BadBot> {
    let bad = |cause: &str| BadBot(format!("bot {EXEC}{line}: {cause}"));
    match shell_words::split(line) {
        Ok(command) if command.is_empty() => Err(bad("a command must follow, as in \"exec:python3 bot.py\"")),
        Ok(command) => Ok(Kind::external(&format!("{EXEC}{line}"), "An external program", command, folder, &[])),
        Err(cause) => Err(bad(&cause.to_string())),
    }
}

fn is_file(name: &str) -> bool {
    name.trim_end().to_ascii_lowercase().ends_with(".toml")
}

/// Parts a bot from its settings. A path may hold colons of its own, as `C:\bots\mine.toml` does.
fn split(spec: &str) -> (&str, &str) {
    match spec.rsplit_once(':') {
        _ if is_file(spec) => (spec, ""),
        Some((path, settings)) if is_file(path) => (path, settings),
        _ => spec.split_once(':').unwrap_or((spec, "")),
    }
}

fn apply<G: HasBots>(entrant: Entrant<G>, setting: &str) -> Result<Entrant<G>, BadBot> {
    let (key, value) = setting.split_once('=').ok_or_else(|| {
        BadBot(format!("{setting:?} is not key=value (commas separate settings, and decimals take a point)"))
    })?;
    let number = value.trim().parse().map_err(|_| BadBot(format!("{key} must be a number, not {value:?}")))?;
    entrant.with_param(key.trim(), number)
}
