//! A player's socket, and a table of two.

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, Utf8Bytes};

pub const BRISCOLA: &str = r#"{"type":"create","game":"briscola"}"#;
pub const EASY_BOT: &str = r#"{"type":"create","game":"briscola","bot":"easy"}"#;
pub const HOT_SEAT: &str = r#"{"type":"create","game":"briscola","guest":"Bea"}"#;

/// A message that has no keys.
pub fn plain(kind: &str) -> String {
    format!(r#"{{"type":"{kind}"}}"#)
}

/// Parsing whole messages would make the generator, and not the server, the bottleneck.
pub fn between<'a>(text: &'a str, start: &str, end: char) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// The way to the server, from one of the loopback addresses.
#[derive(Clone, Copy)]
pub struct Route {
    from: Ipv4Addr,
    port: u16,
}

impl Route {
    /// From `127.0.0.HOST`.
    pub fn new(host: u8, port: u16) -> Route {
        Route { from: Ipv4Addr::new(127, 0, 0, host), port }
    }

    /// The same server, from another host.
    pub fn via(self, host: u8) -> Route {
        Route::new(host, self.port)
    }

    pub async fn connect(self) -> Result<TcpStream> {
        let socket = TcpSocket::new_v4()?;
        // Binding is slow once many ports are in use, and the first address needs none.
        if self.from != Ipv4Addr::LOCALHOST {
            socket.bind((self.from, 0).into())?;
        }
        let stream = socket.connect((Ipv4Addr::LOCALHOST, self.port).into()).await.context("cannot connect")?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }
}

pub struct Player {
    socket: WebSocketStream<TcpStream>,
    /// The message that makes the first legal move, on this player's turn.
    pub next_move: Option<String>,
}

impl Player {
    pub async fn connect(route: Route) -> Result<Player> {
        let url = format!("ws://127.0.0.1:{}/ws", route.port);
        let config = WebSocketConfig::default();
        let (socket, _) =
            client_async_with_config(url, route.connect().await?, Some(config.read_buffer_size(4096))).await?;
        let mut player = Player { socket, next_move: None };
        player.ask(r#"{"type":"hello","protocol":1,"nickname":"Ada"}"#, "welcome").await?;
        Ok(player)
    }

    pub async fn send(&mut self, text: impl Into<Utf8Bytes>) -> Result<()> {
        Ok(self.socket.send(Message::text(text)).await?)
    }

    pub async fn receive(&mut self) -> Result<Utf8Bytes> {
        loop {
            if let Message::Text(text) = self.socket.next().await.context("the server hung up")?? {
                return Ok(text);
            }
        }
    }

    /// Skips other messages, but any refusal fails the run.
    pub async fn wait_for(&mut self, wanted: &str) -> Result<Utf8Bytes> {
        loop {
            let text = self.receive().await?;
            match between(&text, r#""type":""#, '"') {
                Some(kind) if kind == wanted => return Ok(text),
                Some("error") | None => bail!("the server said {text}"),
                Some(_) => {}
            }
        }
    }

    pub async fn ask(&mut self, text: impl Into<Utf8Bytes>, answer: &str) -> Result<Utf8Bytes> {
        self.send(text).await?;
        self.wait_for(answer).await
    }

    pub async fn step(&mut self) -> Result<Utf8Bytes> {
        let step = self.wait_for("step").await?;
        let ply = between(&step, r#""ply":"#, ',').context("a step has no ply")?;
        let mv = between(&step, r#""legal":[""#, '"');
        self.next_move = mv.map(|mv| format!(r#"{{"type":"move","ply":{ply},"move":"{mv}"}}"#));
        Ok(step)
    }
}

pub struct Table(pub [Player; 2]);

impl Table {
    pub async fn connect(route: Route, create: &str) -> Result<Table> {
        let mut table = Table([Player::connect(route).await?, Player::connect(route).await?]);
        table.start(create).await?;
        Ok(table)
    }

    pub async fn start(&mut self, create: &str) -> Result<()> {
        let [host, guest] = &mut self.0;
        let table = host.ask(create, "table").await?;
        let code = between(&table, r#""code":""#, '"').context("a table has no code")?;
        guest.send(format!(r#"{{"type":"join","code":"{code}"}}"#)).await?;
        self.hear_deal().await
    }

    pub async fn hear_deal(&mut self) -> Result<()> {
        for player in &mut self.0 {
            player.step().await?;
        }
        Ok(())
    }

    /// The player whose turn it is.
    pub fn mover(&mut self) -> Option<&mut Player> {
        self.0.iter_mut().find(|player| player.next_move.is_some())
    }

    /// Returns the time from sending the move to reading its step, and the step.
    pub async fn make_move(&mut self) -> Result<(Duration, Utf8Bytes)> {
        if self.0[0].next_move.is_none() {
            self.0.reverse();
        }
        let [mover, other] = &mut self.0;
        let message = mover.next_move.take().context("neither player has a move")?;
        let sent = Instant::now();
        mover.send(message).await?;
        let step = mover.step().await?;
        let latency = sent.elapsed();
        other.step().await?;
        Ok((latency, step))
    }
}
