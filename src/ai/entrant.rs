use std::fmt;

use super::{BadBot, HasBots, Kind, Params, Player};
use crate::game::Bot;

/// A kind of bot with a name and settled parameters: all that is needed to make any number of the same bot.
#[derive(Clone)]
pub struct Entrant<G: HasBots> {
    name: String,
    kind: Kind<G>,
    params: Params,
}

impl<G: HasBots> Entrant<G> {
    /// The name in summaries and records.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The parameters and their values.
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// The same bot under another name.
    #[must_use]
    pub fn named(self, name: &str) -> Entrant<G> {
        Entrant { name: name.into(), ..self }
    }

    /// The same bot with one parameter changed.
    ///
    /// # Errors
    ///
    /// If there is no such parameter, or the value is out of its range.
    pub fn with_param(mut self, name: &str, value: f64) -> Result<Entrant<G>, BadBot> {
        self.params.set(name, value)?;
        Ok(self)
    }

    /// Makes a bot.
    ///
    /// # Errors
    ///
    /// If the bot cannot be started.
    pub fn bot(&self) -> Result<Box<dyn Bot<G>>, BadBot> {
        self.player().map(Player::boxed)
    }

    pub(crate) fn player(&self) -> Result<Player<G>, BadBot> {
        self.kind.make(&self.params)
    }
}

impl<G: HasBots> From<Kind<G>> for Entrant<G> {
    /// The kind with its default parameters.
    fn from(kind: Kind<G>) -> Entrant<G> {
        Entrant { name: kind.name().into(), params: Params::defaults(kind.params()), kind }
    }
}

impl<G: HasBots> fmt::Debug for Entrant<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).field("params", &self.params.to_json()).finish()
    }
}
