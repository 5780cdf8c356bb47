//! Who takes part, and who meets whom.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use engine::ai::{Entrant, HasBots};
use engine::exec::Confinement;
use engine::files::resolved;
use engine::support::text::printable;
use engine::support::threads::in_parallel;
use serde::Serialize;

use super::pairing::round_robin;
use crate::players::data_folder;

const UNCONFINED: &str = "warning: this system cannot confine bots, which takes Linux with Landlock. They can read the \
    deals, and do whatever you can. --trust accepts that.";

pub struct Field<G: HasBots> {
    /// No two have the same name.
    pub bots: Vec<Entrant<G>>,
    /// Whether only the first bot meets the others.
    pub gauntlet: bool,
    /// Why a bot did not start, by its place.
    failed: BTreeMap<usize, String>,
    /// The entries that never became bots.
    unreadable: Vec<LeftOut>,
}

/// A bot that takes no part, since it cannot start.
#[derive(Clone, Serialize)]
pub struct LeftOut {
    pub bot: String,
    pub cause: String,
}

impl LeftOut {
    pub fn in_words(&self) -> String {
        printable(&format!("Left out     {}: {}", self.bot, self.cause))
    }
}

impl<G: HasBots> Field<G> {
    /// A bot whose name is taken gets a number after it.
    pub fn new(entrants: Vec<Entrant<G>>, unreadable: Vec<LeftOut>, gauntlet: bool) -> Field<G> {
        let mut bots: Vec<Entrant<G>> = Vec::new();
        for bot in entrants {
            let mut names = [bot.name().to_owned()].into_iter().chain((2..).map(|n| format!("{} #{n}", bot.name())));
            let name = names.find(|name| bots.iter().all(|other| other.name() != name)).expect("numbers never run out");
            bots.push(bot.named(&name));
        }
        Field { bots, gauntlet, failed: BTreeMap::new(), unreadable }
    }

    /// Confines the bots that are programs, and hides these files from them. Gives a warning if the system falls short.
    pub fn confine(&mut self, hidden: &[PathBuf]) -> Result<Option<String>> {
        if !self.bots.iter().any(Entrant::is_external) {
            return Ok(None);
        }
        if !Confinement::is_possible() {
            return Ok(Some(UNCONFINED.into()));
        }
        // What has no path, such as a pipe, cannot be opened either.
        let mut hidden = Vec::from_iter(hidden.iter().flat_map(|path| resolved(path)));
        // It holds the player's tokens.
        hidden.extend(data_folder().into_iter().flat_map(|folder| folder.canonicalize()));
        let sources: Vec<&Path> = self.bots.iter().flat_map(Entrant::files).collect();
        let confinement = Confinement::new(hidden, &sources, "--trust lifts that")
            .context("cannot make the bots' temporary folder")?;
        let confinement = Arc::new(confinement);
        for bot in &mut self.bots {
            bot.conditions.confinement = Some(confinement.clone());
        }
        let gaps = confinement.gaps().join(" and ");
        Ok((!gaps.is_empty()).then(|| format!("warning: this system cannot confine bots fully. They can {gaps}.")))
    }

    /// Starts every bot once, and leaves out those that fail. Should another fail to start later, it forfeits that game.
    pub fn try_starting(&mut self, rules: G::Rules) {
        let Ok(trials) = in_parallel(&self.bots, |bot| Ok::<_, Infallible>(bot.try_starting(rules)));
        self.failed.extend((0..).zip(trials).filter_map(|(place, trial)| Some((place, trial.err()?.cause))));
        for bot in &mut self.bots {
            bot.conditions.forgiving = true;
        }
    }

    pub fn leave_out(&mut self, place: usize, cause: String) {
        self.failed.insert(place, cause);
    }

    /// Why the first bot that is known not to start does not.
    pub fn first_failure(&self) -> Option<&String> {
        self.failed.values().next()
    }

    pub fn left_out(&self) -> Vec<LeftOut> {
        let failed = self
            .failed
            .iter()
            .map(|(&place, cause)| LeftOut { bot: self.bots[place].name().into(), cause: cause.clone() });
        self.unreadable.iter().cloned().chain(failed).collect()
    }

    /// The places of the bots that play.
    pub fn players(&self) -> Vec<usize> {
        (0..self.bots.len()).filter(|place| !self.failed.contains_key(place)).collect()
    }

    /// Fails unless there is anything to play.
    pub fn check(&self) -> Result<()> {
        if self.gauntlet && self.failed.contains_key(&0) {
            bail!("the gauntlet's own bot, {}, cannot start", self.bots[0].name());
        }
        if self.players().len() < 2 {
            bail!("fewer than two of the bots can start");
        }
        Ok(())
    }

    /// The pairings, each with the lower place first.
    pub fn schedule(&self) -> Vec<[usize; 2]> {
        let players = self.players();
        let pairings = round_robin(players.len()).filter(|&[first, _]| first == 0 || !self.gauntlet);
        pairings.map(|pairing| pairing.map(|at| players[at])).collect()
    }
}
