//! One WebSocket, from its hello to its end.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::sync::mpsc::Receiver;
use tokio::task::yield_now;
use tokio::time::{interval_at, timeout};
use tokio_tungstenite::WebSocketStream;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Error, Message, Utf8Bytes};

use super::Shared;
use super::hub::Session;
use super::limits::{MESSAGE_BYTES, PING_TIME, WRITE_TIME, seconds};
use super::rate::Allowance;
use super::share::{Share, work_of};
use crate::protocol::{Cause, Refusal, Request};

/// Small buffers keep an idle socket cheap. They grow if a message needs it.
const BUFFER_BYTES: usize = 1024;
/// How long a closing socket waits for the client, so that its last message is not lost to a reset.
const LINGER: Duration = Duration::from_secs(1);

struct Socket<'a> {
    stream: WebSocketStream<TcpStream>,
    allowance: Allowance,
    share: &'a Share,
    shared: &'a Shared,
}

/// Why a socket is finished.
enum End {
    /// The client sent a Close frame.
    ByClient,
    /// The server closes with this code of RFC 6455.
    With(CloseCode),
    /// The same, after an `error`.
    Refusing(CloseCode, Refusal),
}

/// What a frame held, unless it was a ping or a pong.
type Heard = Option<Result<Request, Refusal>>;

pub async fn serve(upgrade: OnUpgrade, share: &Share, shared: &Shared) {
    let Ok(Ok(parts)) = upgrade.await.map(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>()) else { return };
    let limit = Some(MESSAGE_BYTES);
    let config = WebSocketConfig::default().read_buffer_size(BUFFER_BYTES).write_buffer_size(BUFFER_BYTES);
    let config = config.max_message_size(limit).max_frame_size(limit);
    // Taking the stream out of hyper's wrapper frees hyper's read buffer.
    let stream = parts.io.into_inner();
    let early = Vec::from(&parts.read_buf[..]);
    drop(parts.read_buf);
    let stream = WebSocketStream::from_partially_read(stream, early, Role::Server, Some(config)).await;
    let mut socket = Socket { stream, allowance: Allowance::new(shared.limits.max_rate), share, shared };

    let end = match timeout(seconds(shared.limits.header_seconds), socket.greet()).await {
        Ok(Ok((session, inbox))) => {
            let Err(end) = socket.converse(session, inbox).await;
            shared.change(|hub| hub.disconnect(session));
            end
        }
        Ok(Err(end)) => end,
        Err(_) => End::Refusing(CloseCode::Policy, Cause::HelloFirst.because("no hello came in time")),
    };
    let _ = timeout(LINGER, socket.close(end)).await;
}

impl Socket<'_> {
    async fn greet(&mut self) -> Result<(Session, Receiver<Utf8Bytes>), End> {
        loop {
            let frame = self.stream.next().await;
            if let Some(request) = self.understand(frame)? {
                match request.and_then(|request| self.shared.change(|hub| hub.greet(request, self.share.address))) {
                    Ok(greeted) => return Ok(greeted),
                    Err(refusal) => self.send(Message::Text(refusal.to_text()), None).await?,
                }
            }
            yield_now().await;
        }
    }

    async fn converse(&mut self, session: Session, mut inbox: Receiver<Utf8Bytes>) -> Result<Infallible, End> {
        let mut pings = interval_at((Instant::now() + PING_TIME).into(), PING_TIME);
        let mut awaits_pong = false;
        loop {
            tokio::select! {
                biased;
                text = inbox.recv() => {
                    let text = text.ok_or(End::With(CloseCode::Away))?;
                    self.send(Message::Text(text), Some(&mut inbox)).await?;
                }
                frame = self.stream.next() => {
                    awaits_pong = false;
                    let heard = self.understand(frame)?;
                    pass_on(heard, session, self.share, self.shared).await;
                }
                _ = pings.tick() => {
                    if awaits_pong {
                        return Err(End::With(CloseCode::Away));
                    }
                    awaits_pong = true;
                    self.send(Message::Ping(Default::default()), None).await?;
                }
            }
        }
    }

    /// Every frame counts towards the rate. A client that goes on for a whole burst after being refused is closed.
    fn understand(&mut self, frame: Option<Result<Message, Error>>) -> Result<Heard, End> {
        let message = frame.unwrap_or(Err(Error::ConnectionClosed)).map_err(failure)?;
        if message.is_close() {
            return Err(End::ByClient);
        }
        let within_rate = self.allowance.spend();
        let rate = self.shared.limits.max_rate;
        let too_fast = || Cause::RateLimited.because(format_args!("send at most {rate} messages a second"));
        if self.allowance.is_overdrawn() {
            return Err(End::Refusing(CloseCode::Policy, too_fast()));
        }
        Ok(match message {
            Message::Text(_) if !within_rate => Some(Err(too_fast())),
            Message::Text(text) => Some(serde_json::from_str(&text).map_err(|why| Cause::BadMessage.because(why))),
            Message::Binary(_) => Some(Err(Cause::BadMessage.because("messages are text frames"))),
            _ => None,
        })
    }

    /// Writes a message, and with it any others that are waiting.
    async fn send(&mut self, message: Message, mut waiting: Option<&mut Receiver<Utf8Bytes>>) -> Result<(), End> {
        let write = async {
            self.stream.feed(message).await?;
            while let Some(text) = waiting.as_mut().and_then(|inbox| inbox.try_recv().ok()) {
                self.stream.feed(Message::Text(text)).await?;
            }
            self.stream.flush().await
        };
        timeout(WRITE_TIME, write).await.ok().and_then(Result::ok).ok_or(End::With(CloseCode::Away))
    }

    async fn close(mut self, end: End) -> Result<(), Error> {
        if let End::Refusing(_, refusal) = &end {
            self.stream.feed(Message::Text(refusal.to_text())).await?;
        }
        match end {
            // tungstenite has already queued the answering Close frame.
            End::ByClient => self.stream.flush().await?,
            End::With(code) | End::Refusing(code, _) => {
                self.stream.close(Some(CloseFrame { code, reason: Utf8Bytes::default() })).await?;
            }
        }
        tokio::io::AsyncWriteExt::shutdown(self.stream.get_mut()).await?;
        tokio::io::copy(self.stream.get_mut(), &mut tokio::io::sink()).await?;
        Ok(())
    }
}

/// Hands a frame to the hub. A socket gets one frame into a pass, so its burst delays nobody.
async fn pass_on(heard: Heard, session: Session, share: &Share, shared: &Shared) {
    let Some(request) = heard else { return yield_now().await };
    let work = request.as_ref().map_or(1, work_of);
    share.in_turn(work, || shared.change(|hub| hub.receive(session, request))).await;
}

fn failure(error: Error) -> End {
    match error {
        Error::Capacity(_) => {
            let refusal = Cause::TooLarge.because(format_args!("a message is at most {MESSAGE_BYTES} bytes"));
            End::Refusing(CloseCode::Size, refusal)
        }
        Error::Utf8(_) => End::With(CloseCode::Invalid),
        Error::Protocol(_) => End::With(CloseCode::Protocol),
        _ => End::With(CloseCode::Away),
    }
}
