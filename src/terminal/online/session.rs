//! The connection as a screen sees it.

use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::Address;
use super::identity::Identity;
use super::link::{self, News};
use crate::lang::{Lang, tr};
use crate::protocol::{Cause, KeptSeat, Refusal, Reply, Request};

/// How long a screen listens to the server, or to the keyboard, before it turns to the other.
pub const SLICE: Duration = Duration::from_millis(15);
/// How long the next prompt waits for an answer, so that it does not show what is about to change.
const GRACE: Duration = Duration::from_secs(2);
const SCRIPT_PATIENCE: Duration = Duration::from_secs(60);

pub struct Session {
    pub address: Address,
    /// A remark for the next screen.
    pub notice: Option<String>,
    pub scripted: bool,
    pub lang: Lang,
    /// The tables at which the player has a seat, as last heard.
    pub seats: Vec<KeptSeat>,
    pub is_at_table: bool,
    identity: Identity,
    requests: Sender<Request>,
    news: Receiver<News>,
    asked: Option<Instant>,
    lost: Option<Instant>,
}

impl Session {
    pub fn open(address: Address, identity: Identity, lang: Lang) -> Result<Session> {
        let (requests, news) = link::open(address.clone(), identity.player().clone())?;
        let mut session = Session {
            address,
            notice: None,
            scripted: false,
            lang,
            seats: Vec::new(),
            is_at_table: false,
            identity,
            requests,
            news,
            asked: None,
            lost: None,
        };
        session.receive()?;
        Ok(session)
    }

    pub fn nickname(&self) -> &str {
        &self.identity.player().nickname
    }

    /// Whether the player has a seat anywhere.
    pub fn is_seated(&self) -> bool {
        self.identity.player().seated
    }

    /// Sends a request, and waits a while for its answer.
    pub fn settle(&mut self, request: Request) -> Result<()> {
        self.send(request);
        while self.asked.is_some() && self.is_busy() {
            self.receive()?;
        }
        Ok(())
    }

    pub fn send(&mut self, request: Request) {
        if self.lost.is_none() && self.requests.send(request).is_ok() {
            self.await_answer();
        }
    }

    pub fn await_answer(&mut self) {
        self.asked = Some(Instant::now());
    }

    /// Whether the next prompt should wait for the server.
    pub fn is_busy(&self) -> bool {
        if self.scripted {
            return self.asked.or(self.lost).is_some();
        }
        self.asked.is_some_and(|asked| asked.elapsed() < GRACE)
    }

    /// What to say while the connection is down.
    pub fn outage(&self) -> Option<String> {
        self.lost.map(|_| tr!(self.lang, "Connection lost. Reconnecting…", "Connessione persa. Mi ricollego…"))
    }

    /// The next message, if one comes soon. A refusal also becomes the notice.
    pub fn receive(&mut self) -> Result<Option<Reply>> {
        let mut reply = match self.news.recv_timeout(SLICE) {
            Ok(News::Reply(reply)) => *reply,
            Ok(News::Failed(error)) => return Err(error),
            Ok(News::Lost) => {
                self.lost = Some(Instant::now());
                self.asked = None;
                return Ok(None);
            }
            Err(_) => {
                let waited = self.asked.or(self.lost).is_some_and(|since| since.elapsed() > SCRIPT_PATIENCE);
                ensure!(!(self.scripted && waited), "the server at {} no longer answers", self.address);
                return Ok(None);
            }
        };
        // These lists also come unasked, so only the lobby can tell whether one is an answer.
        if !matches!(reply, Reply::Lobbies { .. } | Reply::Seats { .. } | Reply::Challenges { .. }) {
            self.answered();
        }
        match &mut reply {
            Reply::Welcome { token, nickname, seated, .. } => {
                (self.lost, self.is_at_table) = (None, *seated);
                self.identity.update(|player| {
                    player.token = Some(token.clone());
                    player.nickname = nickname.clone();
                    player.seated |= *seated;
                })?;
                let _ = self.requests.send(Request::Seats);
            }
            Reply::Seats { tables } => {
                self.seats = std::mem::take(tables);
                self.identity.update(|player| player.seated = !self.seats.is_empty())?;
            }
            Reply::Table(table) => {
                self.is_at_table = table.seat.is_some();
                self.identity.update(|player| player.seated |= self.is_at_table)?;
            }
            Reply::Left { .. } => {
                self.is_at_table = false;
                let _ = self.requests.send(Request::Seats);
            }
            Reply::Error(refusal) => self.notice = Some(explain(refusal, self.lang)),
            _ => {}
        }
        Ok(Some(reply))
    }

    pub fn answered(&mut self) {
        self.asked = None;
    }
}

fn explain(Refusal { code, message }: &Refusal, lang: Lang) -> String {
    match code {
        Cause::NoTable => tr!(lang, "There is no such table.", "Questo tavolo non esiste."),
        Cause::TurnedAway => tr!(lang, "The host is waiting for someone else.", "Il tavolo aspetta qualcun altro."),
        Cause::TableFull => {
            tr!(lang, "That table is full, but you can watch it.", "Il tavolo è pieno, ma puoi guardare.")
        }
        Cause::Stale => tr!(lang, "The table changed before your move.", "Il tavolo è cambiato prima della tua mossa."),
        Cause::NotNow if lang == Lang::It => "Ora non si può.".into(),
        _ => tr!(lang, "The server refused: {message:.130}", "Il server ha rifiutato: {message:.130}"),
    }
}
