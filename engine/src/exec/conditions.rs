//! How an entrant's programs are timed, logged, confined and kept.

use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::command::BotCommand;
use super::confinement::Confinement;
use super::fault::Fault;
use super::log::Log;
use super::process::Process;
use crate::game::{BySeat, Game, Seat, Thinking};
use crate::support::threads::lock;

/// How long a program may take over a move, unless it is told otherwise.
pub const MOVE_TIMEOUT: Duration = Duration::from_secs(10);

/// How an entrant's programs are run. Other bots heed only `thinking`.
#[derive(Clone)]
pub struct Conditions<G: Game> {
    pub move_timeout: Duration,
    /// Where their standard error goes, if not to ours.
    pub log: Option<Arc<Log>>,
    /// Where their time is added up, if anywhere.
    pub thinking: Option<Arc<Mutex<Thinking>>>,
    /// Whether one that does not start forfeits its game, in place of ending the run.
    pub forgiving: bool,
    /// Whether their moves are in no game, so that nobody is told what they print or why they fail.
    pub(super) rehearsal: bool,
    /// What keeps them from the deals, unless they are trusted.
    pub confinement: Option<Arc<Confinement>>,
    pub(super) cache: Option<Arc<ProcessCache<G>>>,
    /// Whether a process goes back to the cache after each answer.
    pub(super) shared: bool,
}

impl<G: Game> Default for Conditions<G> {
    fn default() -> Conditions<G> {
        Conditions {
            move_timeout: MOVE_TIMEOUT,
            log: None,
            thinking: None,
            forgiving: false,
            rehearsal: false,
            confinement: None,
            cache: None,
            shared: false,
        }
    }
}

impl<G: Game> Conditions<G> {
    /// The same conditions, under which processes outlive a run.
    pub fn keeping_processes(&self) -> Conditions<G> {
        Conditions { cache: Some(Arc::default()), ..self.clone() }
    }

    /// The same conditions, under which a process serves many games side by side.
    pub fn sharing_processes(&self) -> Conditions<G> {
        Conditions { shared: true, cache: Some(self.cache.clone().unwrap_or_default()), ..self.clone() }
    }

    /// The same conditions for a rehearsal.
    pub(crate) fn rehearsing(&self) -> Conditions<G> {
        Conditions { log: None, thinking: None, forgiving: false, rehearsal: true, cache: None, ..self.clone() }
    }

    /// A fault in words. A confined program may have failed for want of a right.
    pub(super) fn explain(&self, fault: &Fault) -> String {
        match &self.confinement {
            Some(confinement) => confinement.explain(fault),
            None => fault.to_string(),
        }
    }

    pub(super) fn start_process(&self, bot: &BotCommand, rules: G::Rules) -> Result<Process<G>, Fault> {
        let (mut command, scratch) =
            bot.to_spawn(self.confinement.as_deref()).map_err(|cause| bot.cannot_run(cause))?;
        if self.rehearsal {
            command.stderr(Stdio::null());
        }
        Process::start(bot, command, scratch, self.log.clone(), rules, self.move_timeout)
    }

    pub(super) fn waiting_process(&self, seat: Seat) -> Option<Process<G>> {
        lock(&self.cache.as_ref()?[seat]).pop()
    }
}

/// Processes that wait between runs, by the seat that each has played in.
type ProcessCache<G> = BySeat<Mutex<Vec<Process<G>>>>;
