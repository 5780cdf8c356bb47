//! At a table: the wait for an opponent, then game after game.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use engine::ai::HasBots;
use engine::game::Seat;
use engine::judge::Rated;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::lobby::Poster;
use super::order::{self, Order};
use super::session::{SLICE, Session};
use super::status;
use crate::lang::{Lang, tr};
use crate::players::GamesWon;
use crate::protocol::{Cause, Prospect, Reply, Request, TableState};
use crate::scene::{Scene, Step};
use crate::terminal::input::{Command, is_sure, really_resign, words, yes_or_no};
use crate::terminal::screen::{Host, Screen, hint, page, typed_move};
use crate::terminal::verdict::Finished;
use crate::terminal::{Console, Left, Show, Viewer};

const ORDERS: [Order; 4] = [Order::Claim, Order::Rematch, Order::Leave, Order::Lobby];
/// How long a spectator sees the cards at the end of a round.
const ROUND_PAUSE: Duration = Duration::from_secs(3);
/// Where the screen cannot be redrawn, a countdown is told in steps of this many seconds.
const PLAIN_TICK: u64 = 30;

/// Stays at a table until the player leaves it, or it closes.
pub fn sit<G: Show + HasBots>(table: TableState, session: &mut Session, console: &mut Console) -> Result<()> {
    let mut seat = Attendance {
        table,
        session,
        clocks_read: Instant::now(),
        unacknowledged: None,
        held: None,
        leaving: false,
        if_sure: None,
        finished: None::<Finished<G>>,
    };
    let Some((scene, deal)) = seat.await_game(console)? else { return Ok(()) };
    let viewer = seat.viewer(console.lang);
    let mut screen = Screen::new(console, viewer, scene, GamesWon::default());
    if let Some(deal) = deal {
        screen.announce(G::narrate(G::redact(deal, None), &screen.viewer.names, screen.viewer.lang));
    }
    let played = seat.play(&mut screen);
    // After a game with a clock there is nothing to come back to, and the opponent should not wait for a rematch.
    if screen.scene.result.is_some() && !seat.table.no_clock && played.as_ref().is_err_and(anyhow::Error::is::<Left>) {
        session.settle(Request::Leave)?;
        // Its answer comes after the list of seats.
        session.settle(Request::Ping)?;
    }
    played
}

fn read<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_json::from_value(value).context("cannot understand the server")
}

/// A player's or a spectator's stay at a table.
struct Attendance<'a, G: HasBots> {
    table: TableState,
    session: &'a mut Session,
    clocks_read: Instant,
    unacknowledged: Option<Request>,
    /// A script's line that waits for the opponent.
    held: Option<String>,
    leaving: bool,
    /// What is sent if the next line says yes.
    if_sure: Option<Request>,
    finished: Option<Finished<G>>,
}

/// The first scene, and the deal that led to it if it was seen.
type Opening<G> = (Scene<G>, Option<<G as engine::game::Game>::Event>);

impl<G: Show + HasBots> Attendance<'_, G> {
    fn await_game(&mut self, console: &mut Console) -> Result<Option<Opening<G>>> {
        let lang = console.lang;
        let mut poster = Poster::default();
        let rules = G::describe(&read(Value::clone(&self.table.rules))?, lang);
        let ways = tr!(
            lang,
            "bot easy, medium or hard · lobby · leave · quit",
            "bot facile, medio o difficile · sala · lascia · esci"
        );
        loop {
            if let Some(scene) = self.table.scene.take() {
                return Ok(Some((read(scene)?, None)));
            }
            let is_full = self.table.players.0.iter().all(Option::is_some);
            match self.receive()? {
                Some(Reply::Left { .. }) => return Ok(None),
                Some(Reply::Table(table)) => self.table = *table,
                Some(Reply::Step { event, scene, .. }) => return Ok(Some((read(scene)?, Some(read(event)?)))),
                None if !self.session.is_busy() && (!is_full || self.session.outage().is_some()) => {
                    let mut lines = vec![rules.clone(), String::new()];
                    lines.extend(status::invitation(&self.table, &self.session.address, lang));
                    poster.post(lines, &ways, self.session, console)?;
                    let completions = Order::completions(&[Order::Bot, Order::Lobby, Order::Leave], lang);
                    let Some(line) = self.next_line(completions, true, console)? else { continue };
                    poster = Poster::default();
                    self.session.notice = match (Command::read(&words(&line)), Order::read(&line)) {
                        (Some(command), _) => order::obey::<G>(command, console)?,
                        (_, Some((Order::Leave, _))) => self.send(Request::Leave),
                        (_, Some((Order::Lobby, _))) => self.send(Request::StepAway),
                        (_, Some((Order::Bot, level))) => order::read_level(level, lang)
                            .map_or_else(Some, |level| self.send(Request::AddBot { level: level.into() })),
                        _ => Some(tr!(lang, "The game has not begun.", "La partita non è cominciata.")),
                    };
                }
                _ => {}
            }
        }
    }

    fn play(&mut self, screen: &mut Screen<'_, G>) -> Result<()> {
        let lang = screen.viewer.lang;
        self.follow(screen);
        let mut stale = true;
        let mut shown = String::new();
        loop {
            match self.receive()? {
                Some(Reply::Left { .. }) => return Ok(()),
                Some(reply) => {
                    stale |= self.take_in(reply, screen)?;
                    continue;
                }
                None if self.session.is_busy() => continue,
                None => {}
            }
            self.judge(screen)?;
            screen.arrange();
            let question = self.question(screen);
            let notice = self.session.notice.clone();
            if std::mem::take(&mut stale) || (question != shown && screen.console.draws) {
                screen.draw(notice.as_deref(), &question)?;
            } else if question != shown {
                screen.console.say(&question)?;
            }
            shown = question;
            let mut completions: Vec<String> = screen.scene.legal.iter().map(|&mv| G::spell(mv, lang)).collect();
            completions.extend(Order::completions(&ORDERS, lang));
            let waits = screen.scene.legal.is_empty() && screen.scene.result.is_none();
            let awaits_rematch = self.table.seat.is_some_and(|seat| {
                self.table.rematch[seat] && self.table.players[!seat].as_ref().is_some_and(|other| !other.left)
            });
            if let Some(line) = self.next_line(completions, waits || awaits_rematch, screen.console)? {
                self.session.notice = self.obey(&line, screen)?;
                stale = true;
            }
        }
    }

    /// Judges a game once, when the server has sent its record.
    fn judge(&mut self, screen: &mut Screen<'_, G>) -> Result<()> {
        if let Some(record) = self.table.played.take().filter(|_| self.finished.is_none()) {
            let record = record.to_string().parse().context("cannot understand the server")?;
            self.finished = Some(Finished::show(record, self.table.seat, screen)?);
        }
        Ok(())
    }

    /// The next message, once the bookkeeping that needs no game is done. A lost seat comes as `Left`.
    fn receive(&mut self) -> Result<Option<Reply>> {
        let mut reply = self.session.receive()?;
        match &mut reply {
            Some(Reply::Welcome { .. }) if self.table.seat.is_none() => {
                self.session.send(Request::Watch { code: self.table.code.clone() });
            }
            Some(Reply::Welcome { seated: false, .. }) => reply = Some(Reply::Left { reason: None }),
            Some(Reply::Welcome { .. }) => match self.unacknowledged.clone() {
                Some(request) => self.session.send(request),
                None => self.session.await_answer(),
            },
            Some(Reply::Error(refusal)) if refusal.code == Cause::NoTable => reply = Some(Reply::Left { reason: None }),
            Some(Reply::Ack { .. } | Reply::Error(_)) => self.unacknowledged = None,
            Some(Reply::Step { ply, clocks, .. }) => {
                self.table.ply = *ply;
                self.table.clocks = std::mem::take(clocks);
                self.clocks_read = Instant::now();
                self.unacknowledged = None;
            }
            Some(Reply::Table(table)) => {
                self.clocks_read = Instant::now();
                self.unacknowledged.take_if(|_| table.ply != self.table.ply);
            }
            _ => {}
        }
        if matches!(reply, Some(Reply::Left { .. })) && !self.leaving {
            self.session.notice = Some(tr!(self.session.lang, "The table was closed.", "Il tavolo è stato chiuso."));
        }
        Ok(reply)
    }

    /// Brings the screen up to date with a message, and tells whether more than the question has changed.
    fn take_in(&mut self, reply: Reply, screen: &mut Screen<'_, G>) -> Result<bool> {
        let lang = screen.viewer.lang;
        match reply {
            Reply::Step { event, scene, .. } => {
                self.session.notice = None;
                self.show_step(Step { event: read(event)?, scene: read(scene)? }, screen)?;
            }
            Reply::Table(table) => {
                let before = std::mem::replace(&mut self.table, *table);
                self.finished.take_if(|_| before.record != self.table.record);
                let scene: Option<Scene<G>> = self.table.scene.take().map(read).transpose()?;
                let jumped = scene.filter(|scene| before.ply != self.table.ply || scene.result != screen.scene.result);
                let changed = jumped.is_some();
                if let Some(scene) = jumped {
                    self.session.notice = None;
                    screen.jump(scene)?;
                }
                self.follow(screen);
                return Ok(changed);
            }
            Reply::Hint { moves, .. } => {
                let rated = |Prospect { mv, chance, certain, .. }| Ok(Rated { mv: read(mv.into())?, chance, certain });
                self.session.notice = Some(hint::<G>(&moves.into_iter().map(rated).collect::<Result<Vec<_>>>()?, lang));
            }
            Reply::Error(_) => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn show_step(&mut self, step: Step<G>, screen: &mut Screen<'_, G>) -> Result<()> {
        let lang = screen.viewer.lang;
        if self.table.seat.is_none() && G::glimpse(step.event, &step.scene.board).is_some() {
            // A spectator has nothing to remember, and so nothing to confirm.
            screen.announce(G::narrate(step.event, &screen.viewer.names, lang));
            screen.scene = step.scene;
        } else {
            screen.apply(step, &mut Pause(lang))?;
        }
        if screen.scene.result.is_some() {
            self.session.await_answer();
            return Ok(());
        }
        self.follow(screen);
        if screen.scene.turn.is_none() && self.table.seat.is_some() {
            screen.await_next_round(&mut Pause(lang))?;
        } else if screen.scene.turn.is_none() {
            screen.draw(None, "")?;
            std::thread::sleep(if screen.console.draws { ROUND_PAUSE } else { Duration::ZERO });
        }
        Ok(())
    }

    /// Gives the screen the table's names and tally, and lets a bot move before the next prompt.
    fn follow(&mut self, screen: &mut Screen<'_, G>) {
        let places = std::mem::take(&mut screen.viewer.places);
        screen.viewer = Viewer { places, ..self.viewer(screen.viewer.lang) };
        screen.tally = self.table.tally;
        // The server's tally includes a finished game, and the screen's does not.
        if let Some(ending) = &screen.scene.result {
            let count = ending.winner.map_or(&mut screen.tally.draws, |seat| &mut screen.tally.wins[seat]);
            *count = count.saturating_sub(1);
        }
        if screen.scene.turn.is_some_and(|seat| self.table.is_bot(seat)) {
            self.session.await_answer();
        }
    }

    fn viewer(&self, lang: Lang) -> Viewer {
        let hints = self.table.seat.is_some_and(|seat| self.table.is_bot(!seat));
        Viewer::new(self.table.names(), self.table.seat, lang, hints)
    }

    /// The seconds until the other player may claim the win from `seat`.
    fn clock(&self, seat: Seat) -> Option<u64> {
        self.table.clocks[seat].as_ref().map(|clock| clock.seconds.saturating_sub(self.clocks_read.elapsed().as_secs()))
    }

    fn question(&self, screen: &Screen<'_, G>) -> String {
        let lang = screen.viewer.lang;
        let scene = &screen.scene;
        let tick = if screen.console.draws { 1 } else { PLAIN_TICK };
        let countdown = |seat| {
            let seconds = self.clock(seat).map(|seconds| seconds.div_ceil(tick).saturating_mul(tick));
            status::countdown(&self.table, seat, seconds.filter(|_| scene.result.is_none()), scene.decided, lang)
        };
        let mut lines: Vec<String> = match self.session.outage() {
            Some(outage) => vec![outage],
            None => Seat::ALL.into_iter().filter_map(countdown).collect(),
        };
        lines.push(match (self.table.seat, &scene.result) {
            (_, Some(_)) if let Some(finished) = &self.finished => {
                let more = tr!(lang, "Type review for more.", "Scrivi rivedi per il resto.");
                finished.above(&format!("{more} {}", status::afterwards(&self.table, lang)), screen)
            }
            (_, Some(_)) => format!("{}\n{}", screen.result(), status::afterwards(&self.table, lang)),
            (None, _) => status::watching(lang),
            _ if self.unacknowledged.is_some() => tr!(lang, "Your move is on its way.", "La tua mossa è in viaggio."),
            _ if !scene.legal.is_empty() => G::options(scene, &screen.viewer),
            (Some(seat), _) => tr!(lang, "Waiting for {}…", "Tocca a {}…", screen.viewer.names[!seat]),
        });
        lines.join("\n")
    }

    /// A typed line, if there is one. While the table `waits` for someone else, so do a script's moves.
    fn next_line(&mut self, completions: Vec<String>, waits: bool, console: &mut Console) -> Result<Option<String>> {
        if !self.session.scripted {
            return console.poll(completions, SLICE);
        }
        if waits && self.table.seat.is_none() {
            return Ok(None);
        }
        let line = self.held.take().map_or_else(|| console.read(completions), Ok)?;
        let is_due = match Order::read(&line) {
            Some((Order::Bot | Order::Leave | Order::Lobby, _)) => true,
            Some((Order::Claim, _)) => self.table.seat.is_some_and(|seat| self.clock(!seat) == Some(0)),
            _ => match Command::read(&words(&line)) {
                Some(Command::Resign) => self.table.ply > 0,
                command => command.is_some_and(|command| command != Command::Hint),
            },
        };
        self.held = Some(line);
        Ok(self.held.take_if(|_| is_due || !waits))
    }

    /// Acts on a line, and gives any remark on it.
    fn obey(&mut self, line: &str, screen: &mut Screen<'_, G>) -> Result<Option<String>> {
        let lang = screen.viewer.lang;
        let words = words(line);
        if let Some((request, is_sure)) = self.if_sure.take().zip(is_sure(&words)) {
            return Ok(is_sure.then(|| self.send(request)).flatten());
        }
        let scene = &screen.scene;
        let is_seated = self.table.seat.is_some();
        let is_over = scene.result.is_some();
        let to_move = !scene.legal.is_empty() && self.unacknowledged.is_none();
        let answer = yes_or_no(&words).filter(|_| is_over).map(|yes| if yes { Order::Rematch } else { Order::Leave });
        let order = Order::read(line).filter(|(_, rest)| rest.is_empty()).map(|(order, _)| order).or(answer);
        Ok(match (Command::read(&words), order) {
            (Some(Command::Hint), _) if screen.viewer.hints && to_move => self.send(Request::Hint),
            (Some(Command::Finish), _) if screen.viewer.hints && scene.decided => self.send(Request::PlayOut),
            (Some(Command::Resign), _) if is_seated && !is_over && !self.session.scripted => {
                self.if_sure = Some(Request::Resign { seat: None });
                Some(really_resign(lang))
            }
            (Some(Command::Resign), _) if is_seated => self.send(Request::Resign { seat: None }),
            (Some(Command::Review), _) if let Some(finished) = &mut self.finished => {
                finished.pages()?.iter().try_for_each(|text| page::<G>(text, screen.console)).map(|()| None)?
            }
            (Some(command), _) => order::obey::<G>(command, screen.console)?,
            (_, Some(Order::Leave)) if is_seated && !is_over => Some(tr!(
                lang,
                "The game is not over: resign first, or type lobby and keep your seat.",
                "La partita non è finita: prima abbandona, oppure scrivi sala e tieni il posto."
            )),
            (_, Some(Order::Leave)) => self.send(Request::Leave),
            (_, Some(Order::Lobby)) if self.table.is_timed() && !self.session.scripted => {
                self.if_sure = Some(Request::StepAway);
                Some(tr!(
                    lang,
                    "You will be away, and your opponent may soon claim the win. Go? (y/N)",
                    "Sarai assente, e presto l'avversario potrà reclamare la vittoria. Vai? (s/N)"
                ))
            }
            (_, Some(Order::Lobby)) => self.send(Request::StepAway),
            _ if !is_seated => Some(tr!(lang, "A spectator cannot play.", "Chi guarda non può giocare.")),
            (_, Some(Order::Claim)) if self.table.no_clock => Some(status::no_clock(lang)),
            (_, Some(Order::Claim)) => self.send(Request::Claim),
            (_, Some(Order::Rematch)) => self.send(Request::Rematch),
            _ if is_over => Some(tr!(lang, "The game is over.", "La partita è finita.")),
            _ if !to_move => Some(screen.console.refuse(tr!(lang, "It is not your turn.", "Non è il tuo turno."))?),
            _ => match typed_move(&words, scene, &screen.viewer) {
                Ok(mv) => {
                    let request = Request::Move { ply: self.table.ply, mv: mv.to_string() };
                    self.unacknowledged = Some(request.clone());
                    self.send(request)
                }
                Err(why) => Some(screen.console.refuse(why)?),
            },
        })
    }

    /// Sends a request, which leaves nothing to remark.
    fn send(&mut self, request: Request) -> Option<String> {
        self.leaving = matches!(request, Request::Leave | Request::StepAway);
        self.session.send(request);
        None
    }
}

/// The host of a pause, during which there is no move to advise on.
struct Pause(Lang);

impl Host for Pause {
    fn answer(&mut self, command: Command) -> Result<Option<String>> {
        Ok(match command {
            Command::Hint => Some(order::no_hint(self.0)),
            Command::Save => Some(order::saved(self.0)),
            Command::Resign => Some(tr!(self.0, "Press Enter first.", "Prima premi Invio.")),
            _ => None,
        })
    }
}
