use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::exec::{self, Program};
use super::file::{self, Place};
use super::net::Mind;
use super::{Entrant, HasBots, Param, Params, Player};
use crate::game::Bot;

/// The longest text that names a bot.
const MAX_SPEC_BYTES: usize = 4096;

/// The names by which people choose an opponent.
pub(crate) const LEVELS: [&str; 3] = ["easy", "medium", "hard"];

type Make<G> = dyn Fn(&Params) -> Result<Player<G>, BadBot> + Send + Sync;

/// Where the bots of a kind come from.
#[derive(Clone)]
pub(super) enum Maker<G: HasBots> {
    Code(Arc<Make<G>>),
    Neural(fn(&Params, Mind<G>) -> Box<dyn Bot<G>>),
    Program(Arc<Program>),
}

/// A strategy under its name, with the parameters that it declares and a way to make it.
#[derive(Clone)]
pub struct Kind<G: HasBots> {
    name: String,
    about: String,
    params: Vec<Param>,
    pub(super) maker: Maker<G>,
}

impl<G: HasBots> Kind<G> {
    /// A kind of bot. `make` gets a value in range for each of `params`.
    pub fn new<B: Bot<G> + 'static>(
        name: &str,
        about: &str,
        params: &[Param],
        make: impl Fn(&Params) -> B + Send + Sync + 'static,
    ) -> Kind<G> {
        Kind::built_in(name, about, params, move |params| Player::Boxed(Box::new(make(params))))
    }

    pub(crate) fn built_in(
        name: &str,
        about: &str,
        params: &[Param],
        make: impl Fn(&Params) -> Player<G> + Send + Sync + 'static,
    ) -> Kind<G> {
        let maker = Maker::Code(Arc::new(move |params: &Params| Ok(make(params))));
        Kind { name: name.into(), about: about.into(), params: params.to_vec(), maker }
    }

    /// A kind of bot that thinks with a network: the shipped one, unless a bot file names other weights.
    pub(crate) fn neural(
        name: &str,
        about: &str,
        params: &[Param],
        make: fn(&Params, Mind<G>) -> Box<dyn Bot<G>>,
    ) -> Kind<G> {
        Kind { name: name.into(), about: about.into(), params: params.to_vec(), maker: Maker::Neural(make) }
    }

    /// A kind of bot that a program plays for, run in `folder`. Each move message carries the values of `params`.
    pub(crate) fn external(
        name: &str,
        about: &str,
        command: Vec<String>,
        folder: Option<PathBuf>,
        params: &[Param],
    ) -> Kind<G> {
        let maker = Maker::Program(Arc::new(Program::new(name, command, folder)));
        Kind { name: name.into(), about: about.into(), params: params.to_vec(), maker }
    }

    /// The name that selects it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it plays, in a line.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// The parameters that it declares.
    pub fn params(&self) -> &[Param] {
        &self.params
    }
}

impl<G: HasBots> fmt::Debug for Kind<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kind").field("name", &self.name).field("params", &self.params).finish_non_exhaustive()
    }
}

/// The bots that can be named. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Roster<G: HasBots> {
    kinds: Vec<Kind<G>>,
    move_timeout: Duration,
}

impl<G: HasBots> Default for Roster<G> {
    fn default() -> Roster<G> {
        Roster { kinds: G::kinds(), move_timeout: exec::MOVE_TIMEOUT }
    }
}

impl<G: HasBots> Roster<G> {
    /// Adds a kind of bot. It takes the place of any with the same name.
    #[must_use]
    pub fn with(mut self, kind: Kind<G>) -> Roster<G> {
        self.kinds.retain(|other| other.name != kind.name);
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
        let shipped = Place::shipped(G::NAME).map(|(name, _)| name).filter(|name| self.kind(name).is_none());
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
    pub fn resolve(&self, spec: &str) -> Result<Entrant<G>, BadBot> {
        let mut entrant = self.resolve_within(spec, &[])?;
        entrant.spec = spec.trim().into();
        entrant.terms.move_timeout = self.move_timeout;
        Ok(entrant)
    }

    /// As [`resolve`](Roster::resolve), for text from anyone: it opens no file and names no program.
    pub(crate) fn resolve_listed(&self, spec: &str) -> Result<Entrant<G>, BadBot> {
        let spec = spec.trim();
        if spec.starts_with(exec::PREFIX) || is_file(split(spec).0) {
            return Err(BadBot(format!("{spec:.200} may run a program, so name it yourself if you trust it")));
        }
        self.resolve(spec)
    }

    /// `files` are the bot files being loaded, each the base of the one before. `spec` stands in the last.
    pub(super) fn resolve_within(&self, spec: &str, files: &[Place]) -> Result<Entrant<G>, BadBot> {
        if spec.len() > MAX_SPEC_BYTES {
            return Err(BadBot(format!("a bot is named in at most {MAX_SPEC_BYTES} bytes")));
        }
        let spec = spec.trim();
        if let Some(command) = spec.strip_prefix(exec::PREFIX) {
            return Ok(exec::kind(command, files.last().and_then(Place::folder))?.into());
        }
        let (name, settings) = split(spec);
        let entrant = self.find(name.trim(), files)?;
        let full_name = format!("{}{}", entrant.name(), &spec[name.len()..]);
        let mut settings = settings.split(',').filter(|setting| !setting.trim().is_empty());
        let entrant = settings.try_fold(entrant, apply);
        Ok(entrant.map_err(|BadBot(cause)| BadBot(format!("bot {name}: {cause}")))?.named(&full_name))
    }

    fn kind(&self, name: &str) -> Option<&Kind<G>> {
        self.kinds.iter().find(|kind| kind.name.eq_ignore_ascii_case(name))
    }

    fn find(&self, name: &str, files: &[Place]) -> Result<Entrant<G>, BadBot> {
        if let Some(kind) = self.kind(name) {
            return Ok(kind.clone().into());
        }
        if is_file(name) {
            let place = files.last().map_or_else(|| Place::Disk(name.into()), |file| file.sibling(name));
            return file::load(self, name, place, files);
        }
        match Place::shipped(G::NAME).find(|(shipped, _)| shipped.eq_ignore_ascii_case(name)) {
            Some((name, place)) => file::load(self, name, place, files),
            None if name.contains(['.', '/', '\\']) => {
                Err(BadBot(format!("{name:?} is no bot: a bot file ends in .toml, and a program is exec:COMMAND")))
            }
            None => Err(BadBot::unknown("bot", name, self.names())),
        }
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

/// Why a bot could not be named, configured or started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadBot(pub(crate) String);

impl BadBot {
    /// Names the valid choices and the nearest of them.
    pub(crate) fn unknown<'a>(what: &str, name: &str, valid: impl Iterator<Item = &'a str>) -> BadBot {
        let valid: Vec<&str> = valid.collect();
        let name: String = name.chars().take(60).collect();
        BadBot(match valid.iter().min_by_key(|candidate| strsim::damerau_levenshtein(&name, candidate)) {
            Some(nearest) => {
                format!("unknown {what} {name:?}; the nearest is {nearest:?} (valid: {})", valid.join(", "))
            }
            None => format!("unknown {what} {name:?}; there are none to set"),
        })
    }
}
