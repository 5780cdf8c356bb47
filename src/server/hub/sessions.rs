//! A client's time with the hub: its hello, its requests and its going.

use std::net::IpAddr;
use std::time::Instant;

use tokio::sync::mpsc;
use tungstenite::Utf8Bytes;

use super::{Answer, Client, Hub, nickname_of, unreadable};
use crate::players::LEVELS;
use crate::protocol::{Cause, Hello, Refusal, Reply, Request, VERSION};
use crate::server::ids::{PlayerId, is_token, secret};
use crate::server::limits::{OTHER_TOKENS, QR_BYTES, QUEUED_MESSAGES};
use crate::server::qr;
use crate::web;

/// A socket that has said hello. It stops counting once another takes its place.
#[derive(Clone, Copy)]
pub struct Session {
    player: PlayerId,
    socket: u64,
}

impl Hub {
    /// Takes a socket's first request. Its replies come through the receiver, which closes when the hub drops it.
    pub fn greet(
        &mut self,
        request: Request,
        address: IpAddr,
    ) -> Result<(Session, mpsc::Receiver<Utf8Bytes>), Refusal> {
        let Request::Hello(Hello {
            protocol,
            nickname,
            token,
            others,
            also,
            key,
            tab,
            insist,
            hidden,
            with_records,
            with_words,
        }) = request
        else {
            return Err(Cause::HelloFirst.because("the first message must be hello"));
        };
        if protocol != VERSION {
            return Err(Cause::BadProtocol.because(format_args!("this server speaks protocol {VERSION}")));
        }
        let nickname = nickname_of(&nickname)?;
        let polite = tab.as_deref().filter(|_| !insist);
        let former = token.as_deref().and_then(|token| self.player_of(token).ok());
        let also = Vec::from_iter(self.players_of(&also)?.into_iter().map(|(_, player)| player));
        let (token, player) = match self.owner_key.as_ref().zip(key).filter(|(key, given)| key.admits(given)) {
            Some((key, given)) => {
                // A tab that is refused here may insist, and needs its pass for that.
                self.choose_player(Some(key.token.clone()), &[], polite).inspect(|_| key.void(&given))?
            }
            None => self.choose_player(token, &others, polite)?,
        };
        let was_away = !self.clients.contains_key(&player);
        self.hang_up(player, &Cause::Replaced.because("this player has connected from somewhere else"));
        for other in also {
            self.link(player, other);
        }
        if let Some(former) = former {
            self.inherit(player, former);
        }

        let (outlet, inbox) = mpsc::channel(QUEUED_MESSAGES);
        self.sockets_seen += 1;
        let client = Client {
            socket: self.sockets_seen,
            outlet,
            address,
            token,
            nickname,
            watching: None,
            tab,
            hidden,
            with_records,
            with_words,
            follows_seats: false,
        };
        self.clients.insert(player, client);
        self.offline_since.remove(&player);
        self.welcome(player);
        self.come_back(player, was_away);
        Ok((Session { player, socket: self.sockets_seen }, inbox))
    }

    /// Of a device's players, the first that is awaited at a table, or else the first that is free, or else a new one.
    /// A `polite` tab does not take `token` from another.
    fn choose_player(
        &self,
        token: Option<String>,
        others: &[String],
        polite: Option<&str>,
    ) -> Result<(String, PlayerId), Refusal> {
        let first = token.as_deref().map(|token| self.player_of(token)).transpose()?;
        let holder = first.and_then(|player| self.clients.get(&player));
        if polite.is_some() && holder.is_some_and(|holder| holder.tab.as_deref() != polite) {
            return Err(Cause::InUse.because("this player is connected in another tab"));
        }
        let free = self.players_of(others)?.into_iter().filter(|(_, player)| !self.clients.contains_key(player));
        let players: Vec<(&String, PlayerId)> = token.iter().zip(first).chain(free).collect();
        let is_awaited = |player| self.tables.of_player(player).is_some_and(|table| table.record_id.is_none());
        match players.iter().find(|(_, player)| is_awaited(*player)).or(players.first()) {
            Some(&(token, player)) => Ok((token.clone(), player)),
            None => {
                let token = secret();
                PlayerId::of(&token).map(|player| (token, player)).ok_or_else(bad_token)
            }
        }
    }

    pub fn receive(&mut self, session: Session, request: Result<Request, Refusal>) {
        if !self.is_current(session) {
            return;
        }
        self.pending.askers.push(session.player);
        if let Err(refusal) = request.and_then(|request| self.serve(session.player, request)) {
            self.pending.send(session.player, None, refusal.to_text());
            if refusal.code == Cause::Stale {
                self.sync(session.player);
            }
        }
    }

    fn serve(&mut self, player: PlayerId, request: Request) -> Answer {
        match request {
            Request::Hello(_) => return Err(Cause::HelloFirst.because("hello comes only once")),
            Request::Rename { nickname } => {
                self.client(player).nickname = nickname_of(&nickname)?;
                self.welcome(player);
            }
            Request::Browse => self.browse(player),
            Request::Create(table) => self.create(player, table)?,
            Request::Join { code } => self.join(player, &code)?,
            Request::Watch { code } => self.watch(player, &code)?,
            Request::AddBot { level } => self.add_bot(player, &level)?,
            Request::Leave => self.leave(player),
            Request::StepAway => self.step_away(player),
            Request::Seats => {
                self.client(player).follows_seats = true;
                self.tell_seats(player);
                self.tell_challenges(player)?;
            }
            Request::Move { ply, mv } => self.make_move(player, ply, &mv)?,
            Request::Resign { seat } => self.resign(player, seat)?,
            Request::Claim => self.claim(player)?,
            Request::Rematch => self.rematch(player)?,
            Request::Hint => self.hint(player)?,
            Request::Look => self.look(player)?,
            Request::Withdraw => self.withdraw(player)?,
            Request::TurnAway => self.turn_away(player)?,
            Request::PlayOut => self.play_out(player)?,
            Request::Inspect { code } => self.inspect(player, &code),
            Request::Recap { code, seen } => self.recap(player, code.as_deref(), seen)?,
            Request::Attend { looking } => self.attend(player, looking),
            Request::History { others, before } => self.history(player, &others, before.as_deref())?,
            Request::Account { game, others } => self.account(player, &others, &game)?,
            Request::Qr { text } => {
                let rows = Some(text).filter(|text| text.len() <= QR_BYTES).and_then(|text| qr::rows(&text));
                let too_long = || Cause::BadMessage.because(format_args!("a QR code holds at most {QR_BYTES} bytes"));
                self.tell(player, None, &Reply::Qr { rows: rows.ok_or_else(too_long)? });
            }
            Request::Sync => self.sync(player),
            Request::Ping => self.tell(player, None, &Reply::Pong),
        }
        Ok(())
    }

    pub fn disconnect(&mut self, session: Session) {
        if self.is_current(session) {
            self.drop_client(session.player);
        }
    }

    /// Closes every socket.
    pub fn shut_down(&mut self) {
        self.is_shut_down = true;
        self.store.file_summaries();
        let goodbye = Cause::ShuttingDown.because("the server is shutting down; games go on when it is back").to_text();
        for (_, client) in self.clients.drain() {
            let _ = client.outlet.try_send(goodbye.clone());
        }
    }

    fn is_current(&self, session: Session) -> bool {
        self.clients.get(&session.player).is_some_and(|client| client.socket == session.socket)
    }

    fn welcome(&mut self, player: PlayerId) {
        let Client { token, nickname, .. } = &self.clients[&player];
        let seated = self.tables.of_player(player).is_some();
        let games = self.offers.iter().map(|offer| offer.name).collect();
        let welcome = Reply::Welcome {
            protocol: VERSION,
            token: token.as_str(),
            nickname,
            seated,
            games,
            levels: LEVELS.into(),
            address: self.invite_base.as_deref(),
            page: Some(web::version()),
            owner: self.owner_key.is_some().then(|| self.is_owner(player)),
        };
        self.pending.send(player, None, welcome.to_text());
    }

    /// Closes a player's socket, if it has one, without marking it away.
    fn hang_up(&mut self, player: PlayerId, why: &Refusal) {
        self.pending.forget(player);
        self.stop_looking_on(player);
        if let Some(client) = self.clients.remove(&player) {
            let _ = client.outlet.try_send(why.to_text());
        }
    }

    /// Closes it and marks the player away.
    pub(super) fn dismiss(&mut self, player: PlayerId, why: &Refusal) {
        if self.clients.contains_key(&player) {
            self.hang_up(player, why);
            self.drop_client(player);
        }
    }

    pub(super) fn drop_client(&mut self, player: PlayerId) {
        self.stop_looking_on(player);
        self.clients.remove(&player);
        if self.tables.kept_by(player).next().is_some() {
            self.offline_since.insert(player, Instant::now());
        }
        if let Ok(mut table) = self.table_of(player) {
            let ends_offer = !table.no_clock && table.occupants_mut(player).any(|occupant| occupant.rematch);
            table.note_gone(player);
            self.tell_table(&table);
            if ends_offer {
                self.put(table);
            } else {
                self.replace(table);
            }
        }
    }

    fn player_of(&self, token: &str) -> Result<PlayerId, Refusal> {
        self.store.linked_to(PlayerId::of(token).ok_or_else(bad_token)?).map_err(|_| unreadable())
    }

    /// Each token with its player. Text that is no token is passed over.
    pub(super) fn players_of<'a>(&self, tokens: &'a [String]) -> Result<Vec<(&'a String, PlayerId)>, Refusal> {
        if tokens.len() > OTHER_TOKENS {
            return Err(Cause::BadMessage.because(format_args!("a list has at most {OTHER_TOKENS} tokens")));
        }
        tokens.iter().filter(|token| is_token(token)).map(|token| Ok((token, self.player_of(token)?))).collect()
    }
}

fn bad_token() -> Refusal {
    Cause::BadToken.because("that is not a token of this server")
}
