use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::command::BotCommand;
use super::fault::{Fault, excerpt};
use super::process::Process;
use super::wire::{Wire, question};
use crate::cards::BotRng;
use crate::game::{Bot, BySeat, Forfeit, Game, Seat, View};
use crate::sync::lock;

/// How long a program may take over a move, unless it is told otherwise.
pub const MOVE_TIMEOUT: Duration = Duration::from_secs(10);

/// How an entrant's programs are run. Other bots ignore it.
#[derive(Clone)]
pub struct Terms<G: Game> {
    pub move_timeout: Duration,
    cache: Option<Arc<ProcessCache<G>>>,
    /// Whether a process goes back to the cache after each answer.
    shared: bool,
}

impl<G: Game> Default for Terms<G> {
    fn default() -> Terms<G> {
        Terms { move_timeout: MOVE_TIMEOUT, cache: None, shared: false }
    }
}

impl<G: Game> Terms<G> {
    /// The same terms, under which processes outlive a run.
    pub fn keeping_processes(&self) -> Terms<G> {
        Terms { cache: Some(Arc::default()), ..self.clone() }
    }

    /// The same terms, under which a process serves many games side by side.
    pub fn sharing_processes(&self) -> Terms<G> {
        Terms { shared: true, ..self.keeping_processes() }
    }

    fn waiting_process(&self, seat: Seat) -> Option<Process<G>> {
        lock(&self.cache.as_ref()?[seat]).pop()
    }
}

/// Processes that wait between runs, by the seat that each has played in.
type ProcessCache<G> = BySeat<Mutex<Vec<Process<G>>>>;

/// A bot that a program plays for. A fault ends the process, and the next question starts another.
pub struct External<G: Wire> {
    command: Arc<BotCommand>,
    terms: Terms<G>,
    seat: Seat,
    params: Map<String, Value>,
    process: Option<Process<G>>,
    events: Vec<G::Event>,
}

impl<G: Wire> External<G> {
    /// Starts the program now, so that one that cannot start is an error and not a run of forfeits.
    pub fn new(
        command: &Arc<BotCommand>,
        params: Map<String, Value>,
        terms: &Terms<G>,
        rules: G::Rules,
        seat: Seat,
    ) -> Result<External<G>, String> {
        let process =
            terms.waiting_process(seat).map_or_else(|| Process::start(command, rules, terms.move_timeout), Ok);
        let process = process.map_err(|fault| format!("bot {} did not start: {fault}", command.name))?;
        let (command, terms) = (command.clone(), terms.clone());
        let mut bot = External { command, terms, seat, params, process: None, events: Vec::new() };
        bot.keep(process);
        Ok(bot)
    }

    fn keep(&mut self, process: Process<G>) {
        match &self.terms.cache {
            Some(cache) if self.terms.shared => lock(&cache[self.seat]).push(process),
            _ => self.process = Some(process),
        }
    }

    fn ask(&mut self, view: G::View<'_>, legal: &[G::Move], rng: &mut BotRng) -> Result<G::Move, Fault> {
        let (rules, timeout) = (G::rules_in(view), self.terms.move_timeout);
        let running = self.process.take().or_else(|| self.terms.waiting_process(self.seat));
        let running = running.filter(|process| process.rules == rules);
        let mut process = running.map_or_else(|| Process::start(&self.command, rules, timeout), Ok)?;
        let answer = process.ask(&question::<G>(view, &self.events, legal, &self.params, rng), timeout);
        let answer = answer.and_then(|played| {
            let mv = played.parse().ok().filter(|mv| legal.contains(mv));
            mv.ok_or_else(|| Fault::Illegal { played: excerpt(played.as_bytes()), legal: json!(legal).to_string() })
        });
        match answer {
            Ok(_) => self.keep(process),
            Err(fault) => return Err(process.kill(fault)),
        }
        answer
    }
}

impl<G: Wire> Bot<G> for External<G> {
    fn start(&mut self, _seat: Seat, _seed: u64) {
        self.events.clear();
    }

    fn observe(&mut self, event: G::Event) {
        self.events.push(event);
    }

    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        match view.legal().as_ref() {
            [] => Err(Forfeit::illegal_move()),
            &[forced] => Ok(forced),
            legal => self.ask(view, legal, rng).map_err(|fault| {
                self.command.tell(&fault);
                Forfeit::new(fault.cause())
            }),
        }
    }
}

impl<G: Wire> Drop for External<G> {
    fn drop(&mut self) {
        if let Some(cache) = &self.terms.cache {
            lock(&cache[self.seat]).extend(self.process.take());
        }
    }
}
