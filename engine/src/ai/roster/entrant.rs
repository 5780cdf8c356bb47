//! A named bot with its parameters settled.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::built_in::heuristic;
use super::first_games::FirstGames;
use super::kind::Maker;
use super::{HasBots, Kind, Player, Script, Strategy};
use crate::ai::{BadBot, Param, Params};
use crate::exec::{BotCommand, Conditions, External, NotStarted};
use crate::game::{BatchBot, Bot, Seat, Stopwatch, Timed};
use crate::net::{Evaluator, Weights};
use crate::tips::{Checklist, Tip, Tipped, TippedBatch};

/// A kind of bot with a name and settled parameters: all that is needed to make any number of the same bot.
///
/// ```
/// let bot = mazzo::ai::Roster::<mazzo::cactus::Cactus>::default().resolve("heuristic")?;
/// let patient = bot.with_param("impatience", 0.0)?.named("patient");
/// assert_eq!((patient.name(), patient.params()["impatience"]), ("patient", 0.0));
/// assert!(patient.with_param("impatience", -1.0).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Entrant<G: HasBots> {
    name: String,
    pub(super) about: String,
    /// The text that it was resolved from. A bot file may give it another name.
    #[doc(hidden)]
    pub spec: String,
    kind: Kind<G>,
    /// The kind's, and then those of the tips.
    pub(super) params: Params,
    /// They come before the kind's own play, and are tried in this order.
    pub(super) tips: Vec<Tip<G>>,
    /// A network in place of the shipped one.
    pub(super) weights: Option<Weights>,
    #[doc(hidden)]
    pub conditions: Conditions<G>,
    /// The bot files and weights that it was read from.
    pub(super) sources: Vec<PathBuf>,
    /// What its author should know, although it can play.
    #[doc(hidden)]
    pub warnings: Vec<String>,
    pub(crate) first_games: Arc<FirstGames>,
}

impl<G: HasBots> Entrant<G> {
    /// The name in summaries and records.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it plays, in a line.
    pub fn about(&self) -> &str {
        &self.about
    }

    #[doc(hidden)]
    pub fn kind(&self) -> &Kind<G> {
        &self.kind
    }

    /// Whether each of its bots is a process.
    #[doc(hidden)]
    pub fn is_external(&self) -> bool {
        self.command().is_some()
    }

    pub(crate) fn command(&self) -> Option<&Arc<BotCommand>> {
        if let Maker::External(command) = &self.kind.maker { Some(command) } else { None }
    }

    /// The parameters and their values.
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// Every file that it was read from, or that its command names.
    #[doc(hidden)]
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().chain(self.command().into_iter().flat_map(|command| &command.files)).map(PathBuf::as_path)
    }

    /// The network that it thinks with, if any.
    #[doc(hidden)]
    pub fn weights(&self) -> Result<Option<Weights>, BadBot> {
        matches!(self.kind.maker, Maker::Neural(_)).then(|| self.network()).transpose()
    }

    pub(crate) fn weights_hash(&self) -> Option<String> {
        Some(self.weights().ok()??.hash.to_string())
    }

    fn network(&self) -> Result<Weights, BadBot> {
        self.weights.clone().map_or_else(G::shipped, Ok)
    }

    /// The same bot with another network.
    #[doc(hidden)]
    pub fn with_weights(self, weights: Weights) -> Result<Entrant<G>, BadBot> {
        match self.kind.maker {
            Maker::Neural(_) => Ok(Entrant { weights: Some(weights), ..self }),
            _ => Err(BadBot(format!("{} has no network, so it takes no weights", self.kind.name()))),
        }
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
    /// If there is no such parameter, or the value is out of its range, or a fraction where it takes whole numbers.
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
        self.seated(G::Rules::default(), Seat::Zero)
    }

    /// As [`player`](Entrant::player), where a call through a box costs nothing that matters.
    #[inline(never)]
    #[doc(hidden)]
    pub fn seated(&self, rules: G::Rules, seat: Seat) -> Result<Box<dyn Bot<G>>, BadBot> {
        self.player(rules, seat).map(Player::boxed)
    }

    /// Makes a bot, only to see whether it starts.
    #[inline(never)]
    #[doc(hidden)]
    pub fn try_starting(&self, rules: G::Rules) -> Result<(), NotStarted> {
        if let Some(command) = self.command() {
            return External::new(command, self.own_params().to_json(), &self.conditions, rules, Seat::Zero).map(drop);
        }
        let bot = self.seated(rules, Seat::Zero);
        bot.map(drop).map_err(|BadBot(cause)| NotStarted { bot: self.name.clone(), cause })
    }

    /// A copy whose processes outlive a run. Later runs of it, or of its copies, use them again in the same seat, so
    /// each run must have fresh deals. They end with the last copy.
    #[doc(hidden)]
    pub fn keeping_processes(&self) -> Entrant<G> {
        Entrant { conditions: self.conditions.keeping_processes(), ..self.clone() }
    }

    /// A copy whose bots in one seat take turns to use one process, so that they can play many games side by side.
    #[doc(hidden)]
    pub fn sharing_processes(&self) -> Entrant<G> {
        Entrant { conditions: self.conditions.sharing_processes(), ..self.clone() }
    }

    /// A copy whose moves are in no game, so that they are neither timed nor reported.
    pub(crate) fn rehearsing(&self) -> Entrant<G> {
        Entrant { conditions: self.conditions.rehearsing(), ..self.clone() }
    }

    /// The most games that it chooses in at once, if it takes batches.
    pub(crate) fn batch_size(&self) -> Option<usize> {
        // Forgetting takes the events, which a batch is not told.
        if let Maker::Batch(size, _) = self.kind.maker { (self.memory() == 1.0).then_some(size) } else { None }
    }

    pub(crate) fn batch_bot(&self) -> Option<Box<dyn BatchBot<G>>> {
        let Maker::Batch(_, make) = &self.kind.maker else { return None };
        if self.tips.is_empty() {
            return Some(make());
        }
        Some(Box::new(TippedBatch { tips: self.checklist(), base: make(), told: Vec::new() }))
    }

    #[doc(hidden)]
    pub fn is_script(&self) -> bool {
        matches!(self.kind.maker, Maker::Script(_) | Maker::Plain)
    }

    /// Its tips, with their numbers settled.
    #[doc(hidden)]
    pub fn checklist(&self) -> Checklist {
        Checklist::new(&self.tips, |name| self.params[name])
    }

    /// The parameters without those of the tips.
    fn own_params(&self) -> Params {
        self.params.only(self.kind.params())
    }

    /// How well its tips and its script remember cards. Any other bot's parameter of that name is its own business.
    pub(crate) fn memory(&self) -> f32 {
        let is_ours = |param: &Param| G::MEMORY == Some(param) && (self.is_script() || !self.tips.is_empty());
        self.params.iter().find(|(param, _)| is_ours(param)).map_or(1.0, |(_, value)| value as f32)
    }

    /// How it plays, if the lanes can play it.
    pub(crate) fn strategy(&self) -> Option<Strategy<G>> {
        let script = match self.kind.maker {
            Maker::Script(make) => Some(make(&self.params)),
            Maker::Plain => None,
            _ => return None,
        };
        let fits = !matches!(script, Some(Script::Random)) || (G::RANDOM_IN_LANES && self.tips.is_empty());
        fits.then(|| Strategy { tips: self.checklist(), script, memory: self.memory() })
    }

    /// Makes a bot for this seat. A program that then meets other rules is started afresh.
    pub(crate) fn player(&self, rules: G::Rules, seat: Seat) -> Result<Player<G>, BadBot> {
        if self.tips.is_empty() && self.memory() == 1.0 {
            return self.base(rules, seat);
        }
        self.wrapped(rules, seat, |bot| bot).map(Player::Boxed)
    }

    /// Makes a bot inside another, which sees only what it remembers.
    pub(crate) fn wrapped<B: Bot<G> + 'static>(
        &self,
        rules: G::Rules,
        seat: Seat,
        wrap: impl FnOnce(Tipped<Box<dyn Bot<G>>>) -> B,
    ) -> Result<Box<dyn Bot<G>>, BadBot> {
        let base = self.base(rules, seat)?.boxed();
        Ok(G::forgetful(wrap(Tipped { tips: self.checklist(), base, shares_memory: self.is_script() }), self.memory()))
    }

    /// A quick bot that plays somewhat like it: itself if it is a script, and otherwise its tips over `heuristic`.
    pub(crate) fn stand_in(&self) -> Entrant<G> {
        if self.is_script() {
            return self.clone();
        }
        let mut stand_in = Entrant::from(heuristic());
        stand_in.tips = self.tips.iter().map(|tip| tip.settled(|name| self.params[name])).collect();
        stand_in
    }

    fn base(&self, rules: G::Rules, seat: Seat) -> Result<Player<G>, BadBot> {
        let timed = |bot| match &self.conditions.thinking {
            Some(thinking) => Player::Boxed(Box::new(Timed(bot, Stopwatch::new(thinking)))),
            None => Player::Boxed(bot),
        };
        match &self.kind.maker {
            Maker::Script(make) => Ok(Player::Script(make(&self.params))),
            Maker::Plain => Ok(Player::Boxed(Box::new(G::Plain::default()))),
            Maker::Code(make) => Ok(timed(make(&self.own_params()))),
            Maker::Neural(make) => Ok(timed(make(&self.params, Evaluator::new(self.network()?.network)))),
            Maker::Batch(_, make) => Ok(Player::Boxed(Box::new(make()))),
            Maker::External(command) => {
                let bot = External::new(command, self.own_params().to_json(), &self.conditions, rules, seat);
                Ok(Player::Boxed(Box::new(bot.map_err(|error| BadBot(error.to_string()))?)))
            }
        }
    }
}

impl<G: HasBots> From<Kind<G>> for Entrant<G> {
    /// The kind with its default parameters.
    fn from(kind: Kind<G>) -> Entrant<G> {
        let name = kind.name().to_owned();
        let params = Params::defaults(kind.params());
        Entrant {
            spec: name.clone(),
            name,
            about: kind.about().into(),
            params,
            tips: Vec::new(),
            weights: None,
            conditions: Conditions::default(),
            sources: Vec::new(),
            warnings: Vec::new(),
            first_games: Arc::default(),
            kind,
        }
    }
}

impl<G: HasBots> fmt::Debug for Entrant<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tips = Vec::from_iter(self.tips.iter().map(Tip::to_string));
        f.debug_struct("Entrant")
            .field("name", &self.name)
            .field("tips", &tips)
            .field("params", &self.params.to_json())
            .finish()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::ai::Param;
    use crate::briscola::Briscola;
    use crate::sim::Sim;

    #[test]
    fn a_cache_keeps_its_processes_in_their_seats_until_it_is_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let read_all = |prefix: &str| -> Vec<String> {
            let files = std::fs::read_dir(&folder).unwrap().map(Result::unwrap);
            let files = files.filter(|file| file.file_name().to_string_lossy().starts_with(prefix));
            files.map(|file| std::fs::read_to_string(file.path()).unwrap()).collect()
        };
        let command = vec!["sh".into(), concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/bots/bot.sh").into()];
        let params = [Param::new("greed", 0.0, 0.0..=9.0, "")];
        let cache = Entrant::from(Kind::<Briscola>::external("sh", "", command, Some(folder.path().into()), &params))
            .keeping_processes();
        for run in 1..=3u8 {
            let bots = [
                cache.clone().with_param("greed", run.into()).unwrap(),
                crate::ai::Roster::default().resolve("random").unwrap(),
            ];
            assert_eq!(Sim::new(bots, 2, run.into()).threads(1).run().unwrap().forfeits, [0, 0]);
        }
        assert_eq!((read_all("heard").len(), read_all("ended").len()), (2, 0));
        for heard in read_all("heard") {
            assert_ne!(heard.contains(r#""seat":0"#), heard.contains(r#""seat":1"#));
            assert_eq!([1, 2, 3].map(|run| heard.matches(&format!(r#"{{"greed":{run}.0}}"#)).count()), [19; 3]);
        }
        drop(cache);
        assert_eq!(read_all("ended").len(), 2);
    }
}
