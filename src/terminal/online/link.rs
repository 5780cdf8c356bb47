//! The socket, on a thread that keeps it alive and opens it again whatever the screen is doing.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rustls::{ClientConfig, RootCertStore};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Connector, Error, HandshakeError, Message, WebSocket};

use super::Address;
use super::identity::Player;
use crate::protocol::{Cause, Hello, Refusal, Reply, Request, VERSION};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
/// How often an idle socket is read. It does not block, because Windows leaves one unusable after a read has timed out.
const POLL: Duration = Duration::from_millis(15);
/// After this much silence the server is pinged, and after as much again it counts as gone.
const QUIET: Duration = Duration::from_secs(10);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const SLOWEST_RETRY: Duration = Duration::from_secs(4);
const MAX_MESSAGE_BYTES: usize = 1 << 20;
const MAX_UNREAD: usize = 1024;

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

pub enum News {
    Reply(Box<Reply>),
    /// The connection dropped. A welcome follows once it is back.
    Lost,
    Failed(anyhow::Error),
}

/// Connects and greets the server. The first news is its welcome.
pub fn open(address: Address, player: Player) -> Result<(Sender<Request>, Receiver<News>)> {
    let (requests, outbox) = mpsc::channel();
    let (inbox, news) = mpsc::sync_channel(MAX_UNREAD);
    let mut link = Link { address, player, outbox, inbox };
    let socket = link.connect().map_err(|why| anyhow!("cannot reach a game server at {}: {why}", link.address))?;
    thread::spawn(move || {
        let Err(error) = link.run(socket);
        let _ = link.inbox.send(News::Failed(error));
    });
    Ok((requests, news))
}

struct Link {
    address: Address,
    player: Player,
    outbox: Receiver<Request>,
    inbox: SyncSender<News>,
}

impl Link {
    fn run(&mut self, mut socket: Socket) -> Result<std::convert::Infallible> {
        loop {
            self.relay(socket)?;
            self.tell(News::Lost)?;
            let mut pause = FIRST_RETRY;
            socket = loop {
                thread::sleep(pause);
                pause = SLOWEST_RETRY.min(pause * 2);
                // What was asked of the old connection may no longer make sense.
                while self.outbox.try_recv().is_ok() {}
                if let Ok(socket) = self.connect() {
                    break socket;
                }
            };
        }
    }

    fn connect(&mut self) -> Result<Socket> {
        let mut socket = dial(&self.address)?;
        let Player { nickname, token, .. } = self.player.clone();
        let hello = Hello { protocol: VERSION, nickname, token, with_records: true, ..Hello::default() };
        send(&mut socket, &Request::Hello(hello))?;
        let answer = socket.read()?;
        match Reply::parse(answer.to_text()?) {
            Ok(welcome @ Reply::Welcome { .. }) => self.pass_on(welcome)?,
            Ok(Reply::Error(Refusal { code: Cause::BadToken, .. })) if self.player.token.take().is_some() => {
                return self.connect();
            }
            Ok(Reply::Error(refusal)) => bail!(refusal.message),
            _ => bail!("it speaks another protocol"),
        }
        stream_under(&socket).set_nonblocking(true)?;
        Ok(socket)
    }

    /// Carries messages both ways until the connection drops. An error means that reconnecting would not help.
    fn relay(&mut self, mut socket: Socket) -> Result<()> {
        let mut heard = Instant::now();
        let mut pinged = false;
        while heard.elapsed() < 2 * QUIET {
            let mut pause = Duration::ZERO;
            match socket.read() {
                Ok(Message::Text(text)) => {
                    self.pass_on(Reply::parse(&text).context("cannot understand the server")?)?;
                    heard = Instant::now();
                    pinged = false;
                }
                Ok(_) => {}
                Err(error) if would_block(&error) => pause = POLL,
                Err(_) => break,
            }
            let sent = match self.outbox.recv_timeout(pause) {
                Ok(request) => send(&mut socket, &request),
                Err(RecvTimeoutError::Timeout) if heard.elapsed() > QUIET && !pinged => {
                    pinged = true;
                    send(&mut socket, &Request::Ping)
                }
                // A write that would have blocked has left its message in the socket's buffer.
                Err(RecvTimeoutError::Timeout) => socket.flush(),
                Err(RecvTimeoutError::Disconnected) => bail!("the screen has closed"),
            };
            if sent.is_err_and(|error| !would_block(&error)) {
                break;
            }
        }
        Ok(())
    }

    fn pass_on(&mut self, reply: Reply) -> Result<()> {
        match &reply {
            Reply::Welcome { token, nickname, .. } => {
                self.player.token = Some(token.clone());
                self.player.nickname = nickname.clone();
            }
            Reply::Error(Refusal { code: Cause::Replaced, .. }) => {
                bail!("this player has connected from somewhere else")
            }
            Reply::Error(Refusal { code: Cause::ShuttingDown, .. }) | Reply::Pong | Reply::Unknown => return Ok(()),
            _ => {}
        }
        self.tell(News::Reply(Box::new(reply)))
    }

    fn tell(&self, news: News) -> Result<()> {
        self.inbox.send(news).ok().context("the screen has closed")
    }
}

fn send(socket: &mut Socket, request: &Request) -> tungstenite::Result<()> {
    socket.send(Message::text(serde_json::to_string(request).expect("a request is plain JSON")))
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock)
}

fn stream_under(socket: &Socket) -> &TcpStream {
    match socket.get_ref() {
        MaybeTlsStream::Plain(stream) => stream,
        MaybeTlsStream::Rustls(tls) => tls.get_ref(),
        _ => unreachable!("the only TLS in use is rustls"),
    }
}

fn dial(address: &Address) -> Result<Socket> {
    let mut stream = Err(ErrorKind::NotFound.into());
    for candidate in address.endpoint().to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&candidate, CONNECT_TIMEOUT));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(CONNECT_TIMEOUT))?;
    stream.set_write_timeout(Some(CONNECT_TIMEOUT))?;
    let config = WebSocketConfig::default().max_message_size(Some(MAX_MESSAGE_BYTES));
    let url = address.socket_url();
    let connector = if url.starts_with("wss:") { Connector::Rustls(Arc::new(tls()?)) } else { Connector::Plain };
    match tungstenite::client_tls_with_config(url, stream, Some(config), Some(connector)) {
        Ok((socket, _)) => Ok(socket),
        Err(HandshakeError::Interrupted(_)) => bail!("it does not answer"),
        Err(HandshakeError::Failure(error)) => Err(error.into()),
    }
}

/// It names its provider, since rustls panics when it must choose one in a program that enables two.
fn tls() -> Result<ClientConfig> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    ensure!(!roots.is_empty(), "this system has no root certificates to check it with");
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but builds far sooner than aws-lc")]
    let provider = rustls::crypto::ring::default_provider();
    let builder = ClientConfig::builder_with_provider(Arc::new(provider));
    Ok(builder.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth())
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_secure_address_is_greeted_in_tls_where_rustls_has_no_default_provider() {
        const HANDSHAKE: u8 = 22;
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = Address::parse(&format!("wss://{}", listener.local_addr().unwrap())).unwrap();
        let first_byte = thread::spawn(move || {
            let mut byte = [0];
            listener.accept().unwrap().0.read_exact(&mut byte).map(|()| byte[0])
        });
        let error = dial(&address).expect_err("the listener hangs up");
        assert_eq!(first_byte.join().unwrap().ok(), Some(HANDSHAKE), "{error}");
    }
}
