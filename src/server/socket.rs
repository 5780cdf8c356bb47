//! One WebSocket, from its hello to its end.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::sync::mpsc::Receiver;
use tokio::time::{interval_at, timeout};
use tokio_tungstenite::WebSocketStream;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Error, Message, Utf8Bytes};

use super::Shared;
use super::hub::Session;
use super::limits::{BURST_SECONDS, MESSAGE_BYTES, PING_TIME, WRITE_TIME, seconds};
use super::protocol::{Cause, Refusal};
use crate::table::request::Request;

/// Small buffers keep an idle socket cheap. They grow if a message needs it.
const BUFFER_BYTES: usize = 1024;
/// After this many requests a socket lets the commit run, so that the replies to a burst do not overflow its queue.
const REQUESTS_IN_A_ROW: u64 = 16;
/// How long a closing socket waits for the client, so that its last message is not lost to a reset.
const LINGER: Duration = Duration::from_secs(1);

struct Socket {
    stream: WebSocketStream<TcpStream>,
    /// Messages that may still be sent at once. Below zero they are refused.
    allowance: f64,
    refilled: Instant,
    rate: f64,
}

/// The socket is finished, perhaps with a last word.
struct End(Option<Refusal>);

pub async fn serve(upgrade: OnUpgrade, address: IpAddr, shared: &Shared) {
    let Ok(Ok(parts)) = upgrade.await.map(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>()) else { return };
    let limit = Some(MESSAGE_BYTES);
    let config = WebSocketConfig::default().read_buffer_size(BUFFER_BYTES).write_buffer_size(BUFFER_BYTES);
    let config = config.max_message_size(limit).max_frame_size(limit);
    // Taking the stream out of hyper's wrapper frees hyper's read buffer.
    let (stream, early) = (parts.io.into_inner(), Vec::from(&parts.read_buf[..]));
    drop(parts.read_buf);
    let stream = WebSocketStream::from_partially_read(stream, early, Role::Server, Some(config)).await;
    let rate = f64::from(shared.config.limits.max_rate);
    let mut socket = Socket { stream, allowance: rate * BURST_SECONDS, refilled: Instant::now(), rate };

    let End(last_word) =
        match timeout(seconds(shared.config.limits.header_seconds), socket.greet(address, shared)).await {
            Ok(Ok((session, inbox))) => {
                let Err(end) = socket.converse(session, inbox, shared).await;
                shared.change(|hub| hub.disconnect(session));
                end
            }
            Ok(Err(end)) => end,
            Err(_) => End(Some(Cause::HelloFirst.because("no hello came in time"))),
        };
    let _ = timeout(LINGER, socket.close(last_word)).await;
}

impl Socket {
    async fn greet(&mut self, address: IpAddr, shared: &Shared) -> Result<(Session, Receiver<Utf8Bytes>), End> {
        loop {
            let frame = self.stream.next().await;
            let Some(request) = self.understand(frame)? else { continue };
            match request.and_then(|request| shared.change(|hub| hub.greet(request, address))) {
                Ok(greeted) => return Ok(greeted),
                Err(refusal) => self.send(Message::Text(refusal.to_text()), None).await?,
            }
        }
    }

    async fn converse(
        &mut self,
        session: Session,
        mut inbox: Receiver<Utf8Bytes>,
        shared: &Shared,
    ) -> Result<std::convert::Infallible, End> {
        let mut pings = interval_at((Instant::now() + PING_TIME).into(), PING_TIME);
        let (mut awaits_pong, mut requests) = (false, 0);
        loop {
            tokio::select! {
                biased;
                text = inbox.recv() => self.send(Message::Text(text.ok_or(End(None))?), Some(&mut inbox)).await?,
                frame = self.stream.next() => {
                    awaits_pong = false;
                    if let Some(request) = self.understand(frame)? {
                        shared.change(|hub| hub.receive(session, request));
                        requests += 1;
                        if requests % REQUESTS_IN_A_ROW == 0 {
                            tokio::task::yield_now().await;
                        }
                    }
                }
                _ = pings.tick() => {
                    if std::mem::replace(&mut awaits_pong, true) {
                        return Err(End(None));
                    }
                    self.send(Message::Ping(Default::default()), None).await?;
                }
            }
        }
    }

    /// The request in a frame, or its refusal. Control frames hold neither, but count towards the rate.
    fn understand(&mut self, frame: Option<Result<Message, Error>>) -> Result<Option<Result<Request, Refusal>>, End> {
        let message = match frame {
            Some(Err(Error::Capacity(_))) => {
                return Err(End(Some(
                    Cause::TooLarge.because(format_args!("a message is at most {MESSAGE_BYTES} bytes")),
                )));
            }
            None | Some(Err(_) | Ok(Message::Close(_))) => return Err(End(None)),
            Some(Ok(message)) => message,
        };
        let within_rate = self.spend()?;
        Ok(match message {
            Message::Text(text) => Some(
                within_rate.and_then(|()| serde_json::from_str(&text).map_err(|why| Cause::BadMessage.because(why))),
            ),
            Message::Binary(_) => Some(Err(Cause::BadMessage.because("messages are text frames"))),
            _ => None,
        })
    }

    /// A token bucket. A client that goes on for a whole burst after being refused is closed.
    fn spend(&mut self) -> Result<Result<(), Refusal>, End> {
        let (now, burst) = (Instant::now(), self.rate * BURST_SECONDS);
        self.allowance = burst.min(self.allowance + self.rate * (now - self.refilled).as_secs_f64()) - 1.0;
        self.refilled = now;
        let refusal = || Cause::RateLimited.because(format_args!("send at most {} messages a second", self.rate));
        match self.allowance {
            0.0.. => Ok(Ok(())),
            debt if debt >= -burst => Ok(Err(refusal())),
            _ => Err(End(Some(refusal()))),
        }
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
        timeout(WRITE_TIME, write).await.ok().and_then(Result::ok).ok_or(End(None))
    }

    async fn close(mut self, last_word: Option<Refusal>) -> Result<(), Error> {
        if let Some(refusal) = last_word {
            self.stream.feed(Message::Text(refusal.to_text())).await?;
        }
        self.stream.close(Some(CloseFrame { code: CloseCode::Away, reason: Utf8Bytes::default() })).await?;
        tokio::io::AsyncWriteExt::shutdown(self.stream.get_mut()).await?;
        tokio::io::copy(self.stream.get_mut(), &mut tokio::io::sink()).await?;
        Ok(())
    }
}
