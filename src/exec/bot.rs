use std::sync::Arc;
use std::time::Instant;

use serde_json::{Map, Value, json};

use super::command::BotCommand;
use super::fault::{Fault, excerpt};
use super::process::Process;
use super::terms::Terms;
use super::wire::{Wire, question};
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit, Seat, Stopwatch, View};
use crate::sync::lock;

/// A bot that a program plays for. A fault ends the process, and the next question starts another.
pub struct External<G: Wire> {
    command: Arc<BotCommand>,
    terms: Terms<G>,
    seat: Seat,
    params: Map<String, Value>,
    process: Option<Process<G>>,
    events: Vec<G::Event>,
    stopwatch: Option<Stopwatch>,
}

impl<G: Wire> External<G> {
    /// Starts the program now, so that one that cannot start is an error and not a run of forfeits, unless the terms
    /// are forgiving.
    pub fn new(
        command: &Arc<BotCommand>,
        params: Map<String, Value>,
        terms: &Terms<G>,
        rules: G::Rules,
        seat: Seat,
    ) -> Result<External<G>, String> {
        let stopwatch = terms.thinking.as_ref().map(Stopwatch::new);
        let (command, terms) = (command.clone(), terms.clone());
        let mut bot = External { command, terms, seat, params, process: None, events: Vec::new(), stopwatch };
        if !bot.terms.forgiving {
            let process = bot
                .process(rules)
                .map_err(|fault| format!("bot {} did not start: {}", bot.command.name, bot.terms.explain(&fault)))?;
            bot.keep(process);
        }
        Ok(bot)
    }

    /// A process that is waiting, or else a new one.
    fn process(&mut self, rules: G::Rules) -> Result<Process<G>, Fault> {
        let waiting = self.process.take().or_else(|| self.terms.waiting_process(self.seat));
        let start = || Process::start(&self.command, rules, &self.terms);
        waiting.filter(|process| process.rules == rules).map_or_else(start, Ok)
    }

    fn keep(&mut self, process: Process<G>) {
        match &self.terms.cache {
            Some(cache) if self.terms.shared => lock(&cache[self.seat]).push(process),
            _ => self.process = Some(process),
        }
    }

    fn ask(&mut self, view: G::View<'_>, legal: &[G::Move], rng: &mut BotRng) -> Result<G::Move, Fault> {
        let mut process = self.process(G::rules_in(view))?;
        let (started, timeout) = (Instant::now(), self.terms.move_timeout);
        let answer = process.ask(&question::<G>(view, &self.events, legal, &self.params, rng), timeout);
        self.stopwatch.iter_mut().for_each(|stopwatch| stopwatch.lap(started));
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
                if !self.terms.rehearsal {
                    self.command.tell(fault.cause(), &self.terms.explain(&fault));
                }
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
