//! A client's time with the hub: its hello, its requests and its going.

use std::net::IpAddr;
use std::time::Instant;

use tokio::sync::mpsc;
use tungstenite::Utf8Bytes;

use super::{Answer, Client, Hub, nickname_of};
use crate::players::LEVELS;
use crate::protocol::{Cause, Refusal, Reply, Request, VERSION};
use crate::server::ids::{PlayerId, secret};
use crate::server::limits::QUEUED_MESSAGES;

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
        let Request::Hello { protocol, nickname, token } = request else {
            return Err(Cause::HelloFirst.because("the first message must be hello"));
        };
        if protocol != VERSION {
            return Err(Cause::BadProtocol.because(format_args!("this server speaks protocol {VERSION}")));
        }
        let (nickname, token) = (nickname_of(&nickname)?, token.unwrap_or_else(secret));
        let player =
            PlayerId::of(&token).ok_or_else(|| Cause::BadToken.because("that is not a token of this server"))?;
        self.hang_up(player, &Cause::Replaced.because("this player has connected from somewhere else"));

        let (outlet, inbox) = mpsc::channel(QUEUED_MESSAGES);
        self.sockets_seen += 1;
        self.clients
            .insert(player, Client { socket: self.sockets_seen, outlet, address, token, nickname, watching: None });
        self.away_since.remove(&player);
        self.welcome(player);
        if let Ok(mut table) = self.table_of(player) {
            // Whoever holds the device now may not be who held it before.
            table.transient.looking = None;
            self.tell_table(&table);
            self.replace(table);
        }
        Ok((Session { player, socket: self.sockets_seen }, inbox))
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
            Request::Hello { .. } => return Err(Cause::HelloFirst.because("hello comes only once")),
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
            Request::Move { ply, mv } => self.make_move(player, ply, &mv)?,
            Request::Resign => self.resign(player)?,
            Request::Claim => self.claim(player)?,
            Request::Rematch => self.rematch(player)?,
            Request::Hint => self.hint(player)?,
            Request::Look => self.look(player)?,
            Request::History => {
                let games =
                    self.store.history(player).map_err(|_| Cause::Storage.because("the history cannot be read"))?;
                self.tell(player, None, &Reply::History { games });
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
        let (seated, games) =
            (self.tables.of_player(player).is_some(), self.offers.iter().map(|offer| offer.name()).collect());
        let welcome =
            Reply::Welcome { protocol: VERSION, token: token.as_str(), nickname, seated, games, levels: LEVELS.into() };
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

    pub(super) fn drop_client(&mut self, player: PlayerId) {
        self.stop_looking_on(player);
        self.clients.remove(&player);
        if let Ok(table) = self.table_of(player) {
            self.away_since.insert(player, Instant::now());
            self.tell_table(&table);
            self.replace(table);
        }
    }
}
