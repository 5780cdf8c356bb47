//! The HTTP routes.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use engine::support::json::Keys;
use hyper::body::Bytes;
use hyper::upgrade::OnUpgrade;
use serde::Serialize;
use serde_json::json;
use tungstenite::error::ProtocolError;
use tungstenite::handshake::server::create_response;
use warp::filters::BoxedFilter;
use warp::http::header::{self, HeaderMap, HeaderValue};
use warp::http::{Method, Request, StatusCode, Version};
use warp::path::Tail;
use warp::reply::{self, Response};
use warp::{Filter, Reply};

use super::analyses::Subject;
use super::failure::{DAMAGED, FOREIGN_HOST, Failure, NO_CHALLENGE, NO_HANDSHAKE, NO_ROUND, TOO_FAST, UNREADABLE};
use super::gate::{Count, Pass, household};
use super::limits::{LOOKUP_WORK, WORK_PER_PASS};
use super::origin::{forwarded_for, is_own_host, is_own_origin};
use super::share::Share;
use super::summary::{Summary, has_verdict};
use super::{Shared, cookie, socket};
use crate::lang::Lang;
use crate::protocol::{Listing, PastGame};
use crate::scene::StrategyCard;
use crate::web;

/// The far end of a TCP connection, and its places in the counts.
pub struct Peer {
    pub address: IpAddr,
    pub _passes: [Option<Pass>; 2],
}

/// A request's headers and its sender.
struct Call {
    headers: HeaderMap,
    peer: Arc<Peer>,
    share: Arc<Share>,
    shared: Arc<Shared>,
}

type Answer = Result<Response, Failure>;

pub fn all(shared: Arc<Shared>) -> BoxedFilter<(Response,)> {
    let call = warp::header::headers_cloned().and(warp::ext::get());
    let call = call.map(move |headers, peer| Call::new(headers, peer, shared.clone())).boxed();
    let opening = warp::method().and(warp::ext::get()).and(warp::ext::optional());
    let routes = [
        warp::path!("ws").and(opening).and(call.clone()).map(open_socket).boxed(),
        warp::path!("healthz").and(call.clone()).then(health).boxed(),
        warp::path!("api" / "lobbies").and(call.clone()).then(lobbies).boxed(),
        warp::path!("api" / "mazzo-player" / "token").and(call.clone()).then(token).boxed(),
        warp::path!("api" / "strategy" / String).and(call.clone()).then(strategy).boxed(),
        warp::path!("api" / "records" / String).and(call.clone()).then(record).boxed(),
        warp::path!("api" / "records" / String / "review").and(warp::query()).and(call.clone()).then(review).boxed(),
        warp::path!("api" / "records" / String / "summary").and(call.clone()).then(summary).boxed(),
        warp::path!("api" / "records" / String / "verdict").and(call.clone()).then(verdict).boxed(),
        warp::path!("api" / "records" / String / "challenge").and(call.clone()).then(challenge_key).boxed(),
        warp::path!("api" / "challenges" / String).and(call.clone()).then(challenge).boxed(),
    ];
    let page = warp::path::tail().and(call).then(page).boxed();
    let routes = routes.into_iter().rfold(page, |later, route| route.or(later).unify().boxed());
    warp::get().or(warp::head()).unify().and(routes).map(respond).boxed()
}

impl Call {
    fn new(headers: HeaderMap, peer: Arc<Peer>, shared: Arc<Shared>) -> Call {
        let forwarded = if shared.config.is_trusted_proxy(peer.address) { forwarded_for(&headers) } else { None };
        let share = shared.shares.of(household(forwarded.unwrap_or(peer.address)));
        Call { headers, peer, share, shared }
    }

    /// Every route but the socket's goes through here, for its checks and for its turn on the tables' thread.
    async fn serve<T>(&self, work: u32, serve: impl FnOnce(&Shared) -> Result<T, Failure>) -> Result<T, Failure> {
        if !self.share.admits_http() {
            return Err(TOO_FAST);
        }
        if !is_own_host(&self.headers, &self.shared) {
            return Err(FOREIGN_HOST);
        }
        self.share.in_turn(work, || serve(&self.shared)).await
    }
}

fn respond(answer: Answer) -> Response {
    let mut response =
        answer.unwrap_or_else(|(status, why)| reply::with_status(format!("{why}\n"), status).into_response());
    let status = response.status();
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    if status == StatusCode::TOO_MANY_REQUESTS {
        headers.insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
    }
    if status == StatusCode::UPGRADE_REQUIRED {
        headers.insert(header::UPGRADE, HeaderValue::from_static("websocket"));
        headers.insert(header::SEC_WEBSOCKET_VERSION, HeaderValue::from_static("13"));
    }
    // These refusals skip the turn, so more of them must not be waiting on the connection.
    if matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::FORBIDDEN) {
        headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

async fn health(call: Call) -> Answer {
    let report = |shared: &Shared| {
        let hub = shared.hub();
        // A connection that was kept alive outlasts the listener.
        if hub.is_shut_down {
            return Err((StatusCode::SERVICE_UNAVAILABLE, "the server is shutting down"));
        }
        let (status, code) =
            if hub.store.is_healthy() { ("ok", StatusCode::OK) } else { ("storage", StatusCode::SERVICE_UNAVAILABLE) };
        let body = json!({"status": status, "tables": hub.tables(), "connections": shared.gate.connections()});
        Ok(reply::with_status(reply::json(&body), code).into_response())
    };
    call.serve(1, report).await
}

async fn lobbies(call: Call) -> Answer {
    #[derive(Serialize)]
    struct Lobbies<'a> {
        tables: Vec<Listing<&'a str>>,
    }
    call.serve(LOOKUP_WORK, |shared| Ok(reply::json(&Lobbies { tables: shared.hub().listings() }).into_response()))
        .await
}

async fn token(call: Call) -> Answer {
    call.serve(1, |shared| Ok(cookie::exchange(&call.headers, &shared.config))).await
}

async fn strategy(game: String, call: Call) -> Answer {
    let cards = |_: &Shared| {
        let cards = engine::with_game!(game, Lang::ALL.map(StrategyCard::of::<G>));
        Ok(reply::json(&cards.ok_or((StatusCode::NOT_FOUND, "there is no such game"))?).into_response())
    };
    call.serve(LOOKUP_WORK, cards).await
}

async fn page(path: Tail, call: Call) -> Answer {
    let missing = (StatusCode::NOT_FOUND, "there is no such page");
    call.serve(1, |_| web::respond(path.as_str(), &call.headers).ok_or(missing)).await
}

/// A finished game's name and record.
async fn stored(id: &str, call: &Call) -> Result<(String, String), Failure> {
    let found = call.serve(LOOKUP_WORK, |shared| shared.hub().record(id).map_err(|_| UNREADABLE)).await?;
    found.ok_or((StatusCode::NOT_FOUND, "there is no such record"))
}

async fn record(id: String, call: Call) -> Answer {
    let (game, record) = stored(&id, &call).await?;
    let download = format!("attachment; filename=\"{game}-{id:.8}.jsonl\"");
    let body = reply::with_header(record + "\n", header::CONTENT_TYPE, "application/jsonl");
    Ok(reply::with_header(body, header::CONTENT_DISPOSITION, download).into_response())
}

async fn review(id: String, query: HashMap<String, String>, call: Call) -> Answer {
    let round = query.get("round").map_or(Ok(1), |round| round.parse()).map_err(|_| NO_ROUND)?;
    study(Subject { id, round: Some(round) }, &call).await?.await.map(as_json)
}

async fn summary(id: String, call: Call) -> Answer {
    match kept_summary(&id, &call).await? {
        Some(kept) => Ok(as_json(kept.into())),
        None => new_summary(id, &call).await.map(as_json),
    }
}

async fn verdict(id: String, call: Call) -> Answer {
    let (game, record) = stored(&id, &call).await?;
    let in_words = async |summary: &[u8]| {
        let words = |_: &Shared| {
            let words = engine::with_game!(game, {
                let summary: Summary<G> = serde_json::from_slice(summary).map_err(|_| DAMAGED)?;
                summary.in_words(&record.parse().map_err(|_| DAMAGED)?)
            });
            Ok(reply::json(&words.flatten().ok_or(DAMAGED)?).into_response())
        };
        // The work grows with the game.
        call.serve(WORK_PER_PASS.min(LOOKUP_WORK + record.len() as u32 / 256), words).await
    };
    match kept_summary(&id, &call).await?.filter(|kept| has_verdict(kept)) {
        Some(kept) => in_words(kept.as_bytes()).await,
        None => in_words(&new_summary(id, &call).await?).await,
    }
}

async fn kept_summary(id: &str, call: &Call) -> Result<Option<String>, Failure> {
    call.serve(1, |shared| shared.hub().store.summary(id).map_err(|_| UNREADABLE)).await
}

/// A summary is worked out even if its client or a proxy stops waiting, and then kept for as long as its game.
async fn new_summary(id: String, call: &Call) -> Result<Bytes, Failure> {
    let work = study(Subject { id: id.clone(), round: None }, call).await?;
    let shared = call.shared.clone();
    let kept = tokio::spawn(async move {
        let summary = work.await?;
        shared.hub().store.keep_summary(id, String::from_utf8_lossy(&summary).into());
        Ok(summary)
    });
    kept.await.unwrap_or(Err(DAMAGED))
}

async fn challenge_key(id: String, call: Call) -> Answer {
    let key = call.serve(LOOKUP_WORK, |shared| shared.hub().store.challenge_key(&id).map_err(|_| UNREADABLE)).await?;
    Ok(reply::json(&json!({"challenge": key.ok_or(NO_CHALLENGE)?})).into_response())
}

/// All that a friend may know before playing.
async fn challenge(key: String, call: Call) -> Answer {
    let found = call.serve(LOOKUP_WORK, |shared| shared.hub().store.challenged(&key).map_err(|_| UNREADABLE)).await?;
    let (PastGame { game, players, bot, .. }, record) = found.ok_or(NO_CHALLENGE)?;
    let keys: Keys = serde_json::from_str(&record).map_err(|_| DAMAGED)?;
    Ok(reply::json(&json!({"game": game, "rules": keys.get("rules"), "name": players.0[0], "bot": bot}))
        .into_response())
}

fn as_json(body: Bytes) -> Response {
    reply::with_header(Response::new(body.into()), header::CONTENT_TYPE, "application/json").into_response()
}

/// Finds a subject's record, and gives the work of analysing it, which may outlive the call.
async fn study(subject: Subject, call: &Call) -> Result<impl Future<Output = Result<Bytes, Failure>> + use<>, Failure> {
    let (game, record) = stored(&subject.id, call).await?;
    let offer = call.shared.hub().offer(&game).map_err(|_| DAMAGED)?.clone();
    Ok(call.shared.analyses.clone().get(subject, record, offer, call.share.clone()))
}

/// warp's own WebSocket filter hides the buffer sizes, at 130 KiB a socket, so the upgrade is answered here.
fn open_socket(method: Method, version: Version, upgrade: Option<OnUpgrade>, call: Call) -> Answer {
    let Call { headers, peer, share, shared } = call;
    if !share.admits_http() {
        return Err(TOO_FAST);
    }
    let switching = handshake(method, version, &headers)?;
    let upgrade = upgrade.ok_or(NO_HANDSHAKE)?;
    if !is_own_origin(&headers, &shared) {
        tracing::warn!("refused a page of another origin; behind a proxy or a tunnel, set --public-url");
        return Err((StatusCode::FORBIDDEN, "this origin is not the server's; its operator can set --public-url"));
    }
    let mut pass = None;
    if shared.config.is_trusted_proxy(peer.address) {
        let place = shared.gate.admit(Count::From(share.address), shared.limits.max_per_address);
        pass = Some(place.ok_or((StatusCode::TOO_MANY_REQUESTS, "too many connections from your address"))?);
    }
    tokio::spawn(async move {
        socket::serve(upgrade, &share, &shared).await;
        drop((peer, pass));
    });
    Ok(switching)
}

/// The answer that accepts a request for a WebSocket, if the request is sound.
fn handshake(method: Method, version: Version, headers: &HeaderMap) -> Answer {
    let mut request = Request::new(());
    *request.method_mut() = method;
    *request.version_mut() = version;
    *request.headers_mut() = headers.clone();
    match create_response(&request) {
        Ok(switching) => Ok(switching.map(|()| Default::default())),
        Err(tungstenite::Error::Protocol(ProtocolError::MissingSecWebSocketVersionHeader)) => {
            Err((StatusCode::UPGRADE_REQUIRED, "this server speaks version 13 of the WebSocket protocol"))
        }
        Err(_) => Err(NO_HANDSHAKE),
    }
}
