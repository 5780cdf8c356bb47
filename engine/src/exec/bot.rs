//! A bot that a program plays for.

use std::sync::Arc;
use std::time::Instant;

use serde_json::{Map, Value, json};

use super::command::BotCommand;
use super::conditions::Conditions;
use super::fault::{Fault, NotStarted, excerpt};
use super::process::Process;
use super::question::Question;
use crate::cards::BotRng;
use crate::game::{Bot, Forfeit, Game, Seat, Stopwatch, View};
use crate::support::threads::lock;

/// A bot that a program plays for. A fault ends the process, and the next question starts another.
pub struct External<G: Game> {
    command: Arc<BotCommand>,
    conditions: Conditions<G>,
    seat: Seat,
    params: Map<String, Value>,
    process: Option<Process<G>>,
    events: Vec<G::Event>,
    stopwatch: Option<Stopwatch>,
}

impl<G: Game> External<G> {
    /// Starts the program now, so that one that cannot start is an error and not a run of forfeits, unless the
    /// conditions are forgiving.
    pub fn new(
        command: &Arc<BotCommand>,
        params: Map<String, Value>,
        conditions: &Conditions<G>,
        rules: G::Rules,
        seat: Seat,
    ) -> Result<External<G>, NotStarted> {
        let stopwatch = conditions.thinking.as_ref().map(Stopwatch::new);
        let command = command.clone();
        let conditions = conditions.clone();
        let mut bot = External { command, conditions, seat, params, process: None, events: Vec::new(), stopwatch };
        if !bot.conditions.forgiving {
            let process = bot
                .process(rules)
                .map_err(|fault| NotStarted { bot: bot.command.name.clone(), cause: bot.conditions.explain(&fault) })?;
            bot.keep(process);
        }
        Ok(bot)
    }

    /// A process that is waiting, or else a new one.
    fn process(&mut self, rules: G::Rules) -> Result<Process<G>, Fault> {
        let waiting = self.process.take().or_else(|| self.conditions.waiting_process(self.seat));
        let start = || self.conditions.start_process(&self.command, rules);
        waiting.filter(|process| process.rules == rules).map_or_else(start, Ok)
    }

    fn keep(&mut self, process: Process<G>) {
        match &self.conditions.cache {
            Some(cache) if self.conditions.shared => lock(&cache[self.seat]).push(process),
            _ => self.process = Some(process),
        }
    }

    fn ask(&mut self, view: G::View<'_>, legal: &[G::Move], rng: &mut BotRng) -> Result<G::Move, Fault> {
        let mut process = self.process(view.rules())?;
        let started = Instant::now();
        let timeout = self.conditions.move_timeout;
        let answer = process.ask(&Question::<G>::new(view, &self.events, self.params.clone(), rng), timeout);
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.lap(started);
        }
        let answer = answer.and_then(|played| {
            let mv = played.parse().ok().filter(|mv| legal.contains(mv) || view.ruled_out().contains(mv));
            mv.ok_or_else(|| Fault::Illegal { played: excerpt(played.as_bytes()), legal: json!(legal).to_string() })
        });
        match answer {
            Ok(_) => self.keep(process),
            Err(fault) => return Err(process.kill(fault)),
        }
        answer
    }
}

impl<G: Game> Bot<G> for External<G> {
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
                if !self.conditions.rehearsal {
                    self.command.tell(fault.cause(), &self.conditions.explain(&fault));
                }
                Forfeit::new(fault.cause())
            }),
        }
    }
}

impl<G: Game> Drop for External<G> {
    fn drop(&mut self) {
        if let Some(cache) = &self.conditions.cache {
            lock(&cache[self.seat]).extend(self.process.take());
        }
    }
}
