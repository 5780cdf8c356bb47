//! A kind of bot: its name, its parameters and how it is made.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::{HasBots, Script};
use crate::ai::{Param, Params};
use crate::exec::BotCommand;
use crate::game::{BatchBot, Bot};
use crate::net::Evaluator;

type Make<G> = dyn Fn(&Params) -> Box<dyn Bot<G>> + Send + Sync;

/// Where the bots of a kind come from.
#[derive(Clone)]
pub(super) enum Maker<G: HasBots> {
    Script(fn(&Params) -> Script<G>),
    /// The bot beneath tips that have no base.
    Plain,
    Code(Arc<Make<G>>),
    Neural(fn(&Params, Evaluator<G>) -> Box<dyn Bot<G>>),
    External(Arc<BotCommand>),
    /// With the most positions that it takes at once.
    Batch(usize, Arc<dyn Fn() -> Box<dyn BatchBot<G>> + Send + Sync>),
}

/// Where a kind's code lies, by which checkpoints and shards know it.
#[derive(Clone)]
pub(crate) enum Origin {
    BuiltIn,
    /// In this program, which a user has built.
    Executable,
    /// In and beside the files that its command names.
    Command,
    /// In the files and folders that its bot file lists.
    Listed(Vec<PathBuf>),
    /// In parts with these names and digests, as a Python function does.
    Parts(BTreeMap<String, String>),
}

/// A strategy under its name, with the parameters that it declares and a way to make it.
#[derive(Clone)]
pub struct Kind<G: HasBots> {
    name: String,
    about: String,
    params: Vec<Param>,
    pub(super) maker: Maker<G>,
    pub(crate) origin: Origin,
}

impl<G: HasBots> Kind<G> {
    /// A kind of bot. `make` gets a value in range for each of `params`.
    pub fn new<B: Bot<G> + 'static>(
        name: &str,
        about: &str,
        params: &[Param],
        make: impl Fn(&Params) -> B + Send + Sync + 'static,
    ) -> Kind<G> {
        let maker = Maker::Code(Arc::new(move |params| Box::new(make(params))));
        Kind::with_maker(name, about, params, maker, Origin::Executable)
    }

    fn with_maker(name: &str, about: &str, params: &[Param], maker: Maker<G>, origin: Origin) -> Kind<G> {
        Kind { name: name.into(), about: about.into(), params: params.to_vec(), maker, origin }
    }

    pub(crate) fn with_origin(self, origin: Origin) -> Kind<G> {
        Kind { origin, ..self }
    }

    /// The same kind, known by the digests of its parts in place of the executable.
    #[doc(hidden)]
    pub fn known_by(self, parts: BTreeMap<String, String>) -> Kind<G> {
        self.with_origin(Origin::Parts(parts))
    }

    /// A kind of bot that is a script.
    pub(crate) fn script(name: &str, about: &str, params: &[Param], make: fn(&Params) -> Script<G>) -> Kind<G> {
        Kind::with_maker(name, about, params, Maker::Script(make), Origin::BuiltIn)
    }

    /// What tips stand on if they name no base. It has no name of its own in a roster.
    pub(super) fn plain() -> Kind<G> {
        Kind::with_maker("no base", G::PLAIN[0], &[], Maker::Plain, Origin::BuiltIn)
    }

    /// A kind of bot that thinks with a network: the shipped one, unless a bot file names other weights.
    pub(crate) fn neural(
        name: &str,
        about: &str,
        params: &[Param],
        make: fn(&Params, Evaluator<G>) -> Box<dyn Bot<G>>,
    ) -> Kind<G> {
        Kind::with_maker(name, about, params, Maker::Neural(make), Origin::BuiltIn)
    }

    /// A kind of bot that a program plays for, run in `folder`. Each move message carries the values of `params`.
    pub(crate) fn external(
        name: &str,
        about: &str,
        command: Vec<String>,
        folder: Option<PathBuf>,
        params: &[Param],
    ) -> Kind<G> {
        let maker = Maker::External(Arc::new(BotCommand::new(name, command, folder)));
        Kind::with_maker(name, about, params, maker, Origin::Command)
    }

    /// A kind of bot that chooses in up to `size` games at once.
    #[doc(hidden)]
    pub fn batched(
        name: &str,
        size: usize,
        make: impl Fn() -> Box<dyn BatchBot<G>> + Send + Sync + 'static,
    ) -> Kind<G> {
        let maker = Maker::Batch(size.max(1), Arc::new(make));
        Kind::with_maker(name, "Chooses in many games at once", &[], maker, Origin::Executable)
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
