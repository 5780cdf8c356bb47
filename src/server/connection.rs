//! One HTTP connection, which lasts until its client dawdles.

use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::timeout;
use warp::filters::BoxedFilter;
use warp::reply::Response;

use super::limits::HEADER_BYTES;
use super::routes::Peer;

/// How long a client may take over a request's headers, and over reading an answer.
#[derive(Clone, Copy)]
pub struct Patience {
    pub headers: Duration,
    pub reading: Duration,
}

/// warp's own server has no header timeout and leaves Nagle's algorithm on, so its routes are served through hyper.
pub async fn serve_http(stream: TcpStream, peer: Arc<Peer>, routes: BoxedFilter<(Response,)>, patience: Patience) {
    let _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(warp::service(routes));
    let (working, mut is_working) = watch::channel(false);
    let service = service_fn(|mut request: hyper::Request<hyper::body::Incoming>| {
        let version = request.version();
        request.extensions_mut().insert(version);
        request.extensions_mut().insert(peer.clone());
        let (answer, working) = (routes.call(request), working.clone());
        async move {
            working.send_replace(true);
            let answer = answer.await;
            working.send_replace(false);
            answer
        }
    });
    // The time that the server takes over an answer is not held against the client.
    let dawdled =
        async { while timeout(patience.reading, is_working.changed()).await.is_ok() || *is_working.borrow() {} };
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience.headers).max_buf_size(HEADER_BYTES);
    tokio::select! {
        _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades() => {}
        () = dawdled => {}
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpListener;
    use warp::Filter;

    use super::*;

    const PATIENCE: Patience = Patience { headers: Duration::from_secs(3600), reading: Duration::from_millis(200) };

    /// Asks for an answer that is slow to come, and reads nothing until the server has ended the connection.
    async fn received(bytes: usize) -> Vec<u8> {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        client.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").await.unwrap();
        let (stream, from) = listener.accept().await.unwrap();
        let slow = warp::any().then(move || async move {
            tokio::time::sleep(3 * PATIENCE.reading).await;
            Response::new(vec![b'x'; bytes].into())
        });
        let peer = Arc::new(Peer { address: from.ip(), _passes: [None, None] });
        serve_http(stream, peer, slow.boxed(), PATIENCE).await;
        let mut received = Vec::new();
        client.read_to_end(&mut received).await.unwrap();
        received
    }

    #[tokio::test]
    async fn a_slow_answer_is_waited_for() {
        assert!(received(3).await.ends_with(b"\r\n\r\nxxx"));
    }

    #[tokio::test]
    async fn a_client_that_does_not_read_is_dropped() {
        assert!(received(64 << 20).await.len() < 64 << 20);
    }
}
