//! The HTTP routes.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use hyper::upgrade::OnUpgrade;
use serde_json::json;
use warp::filters::BoxedFilter;
use warp::http::StatusCode;
use warp::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use warp::http::uri::Authority;
use warp::path::Tail;
use warp::reply::{self, Response};
use warp::{Filter, Reply};

use super::gate::{Count, Pass, household};
use super::{Shared, socket};
use crate::web;

/// The far end of a TCP connection, and its places in the counts.
pub struct Peer {
    pub address: IpAddr,
    pub _passes: [Option<Pass>; 2],
}

pub fn all(shared: Arc<Shared>) -> BoxedFilter<(Response,)> {
    let shared = warp::any().map(move || shared.clone());
    let upgrade =
        warp::path!("ws").and(warp::header::headers_cloned()).and(warp::ext::optional()).and(warp::ext::get());
    let routes = (upgrade.and(shared.clone()).map(open_socket))
        .or(warp::path!("healthz").and(shared.clone()).map(health))
        .unify()
        .or(warp::path!("api" / "lobbies").and(shared.clone()).map(lobbies))
        .unify()
        .or(warp::path!("api" / "records" / String).and(shared.clone()).map(record).map(answer))
        .unify()
        .or(warp::path!("api" / "records" / String / "review").and(warp::query()).and(shared).then(review).map(answer))
        .unify()
        .or(warp::path::tail().and(warp::header::headers_cloned()).map(page))
        .unify();
    warp::get().or(warp::head()).unify().and(routes).map(secured).boxed()
}

fn secured(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

fn refuse(status: StatusCode, why: &str) -> Response {
    reply::with_status(format!("{why}\n"), status).into_response()
}

type Failure = (StatusCode, &'static str);

fn answer(result: Result<Response, Failure>) -> Response {
    result.unwrap_or_else(|(status, why)| refuse(status, why))
}

fn health(shared: Arc<Shared>) -> Response {
    let hub = shared.hub();
    let (status, code) =
        if hub.is_healthy() { ("ok", StatusCode::OK) } else { ("storage", StatusCode::SERVICE_UNAVAILABLE) };
    let body = json!({"status": status, "tables": hub.tables(), "connections": shared.gate.connections()});
    reply::with_status(reply::json(&body), code).into_response()
}

fn lobbies(shared: Arc<Shared>) -> Response {
    reply::json(&json!({"tables": shared.hub().listings()})).into_response()
}

fn page(path: Tail, headers: HeaderMap) -> Response {
    web::respond(path.as_str(), &headers).unwrap_or_else(|| refuse(StatusCode::NOT_FOUND, "there is no such page"))
}

/// A finished game's name and record.
fn stored(id: &str, shared: &Shared) -> Result<(String, String), Failure> {
    let found = shared.hub().store.record(id);
    let found = found.map_err(|_| (StatusCode::SERVICE_UNAVAILABLE, "the database cannot be read"))?;
    found.ok_or((StatusCode::NOT_FOUND, "there is no such record"))
}

fn record(id: String, shared: Arc<Shared>) -> Result<Response, Failure> {
    let (game, record) = stored(&id, &shared)?;
    let download = format!("attachment; filename=\"{game}-{id:.8}.jsonl\"");
    let body = reply::with_header(record + "\n", header::CONTENT_TYPE, "application/jsonl");
    Ok(reply::with_header(body, header::CONTENT_DISPOSITION, download).into_response())
}

async fn review(id: String, query: HashMap<String, String>, shared: Arc<Shared>) -> Result<Response, Failure> {
    const NO_ROUND: Failure = (StatusCode::NOT_FOUND, "there is no such round");
    const DAMAGED: Failure = (StatusCode::INTERNAL_SERVER_ERROR, "the record does not replay");
    let (game, record) = stored(&id, &shared)?;
    let round = query.get("round").map_or(Ok(1), |round| round.parse()).map_err(|_| NO_ROUND)?;
    let offer = shared.hub().offer(&game).map_err(|_| DAMAGED)?.clone();
    let Ok(Ok(body)) = tokio::task::spawn_blocking(move || offer.review(&record, round)).await else {
        return Err(DAMAGED);
    };
    Ok(reply::with_header(body.ok_or(NO_ROUND)?, header::CONTENT_TYPE, "application/json").into_response())
}

/// warp's own WebSocket filter hides the buffer sizes, at 130 KiB a socket, so the upgrade is answered here.
fn open_socket(headers: HeaderMap, upgrade: Option<OnUpgrade>, peer: Arc<Peer>, shared: Arc<Shared>) -> Response {
    let text = |name: HeaderName| headers.get(name).map(|value| value.to_str().unwrap_or("?"));
    let websocket = text(header::UPGRADE).is_some_and(|to| to.eq_ignore_ascii_case("websocket"))
        && text(header::SEC_WEBSOCKET_VERSION) == Some("13");
    let (Some(upgrade), Some(key), true) = (upgrade, text(header::SEC_WEBSOCKET_KEY), websocket) else {
        return refuse(StatusCode::BAD_REQUEST, "this path takes a WebSocket");
    };
    if text(header::ORIGIN).is_some_and(|origin| !is_own_origin(origin, text(header::HOST), &shared)) {
        tracing::warn!("refused a page of another origin; behind a proxy or a tunnel, set --public-url");
        return refuse(StatusCode::FORBIDDEN, "this origin is not the server's; its operator can set --public-url");
    }
    let proxied = shared.config.trusted_proxies.contains(&peer.address);
    let address = household(forwarded_for(&headers).filter(|_| proxied).unwrap_or(peer.address));
    let pass = match proxied.then(|| shared.gate.admit(Count::From(address), shared.config.limits.max_per_address)) {
        Some(None) => return refuse(StatusCode::TOO_MANY_REQUESTS, "too many connections from your address"),
        pass => pass,
    };
    tokio::spawn(async move {
        socket::serve(upgrade, address, &shared).await;
        drop((peer, pass));
    });
    let accept = tungstenite::handshake::derive_accept_key(key.as_bytes());
    let switching = reply::with_header(StatusCode::SWITCHING_PROTOCOLS, header::SEC_WEBSOCKET_ACCEPT, accept);
    let switching = reply::with_header(switching, header::CONNECTION, "upgrade");
    reply::with_header(switching, header::UPGRADE, "websocket").into_response()
}

/// The last entry is the proxy's own word. Any before it came from the client.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}

fn is_own_origin(origin: &str, host: Option<&str>, shared: &Shared) -> bool {
    if shared.config.public_url.as_ref().is_some_and(|url| url.origin.eq_ignore_ascii_case(origin)) {
        return true;
    }
    let Some(host) = host.and_then(|host| host.parse::<Authority>().ok()) else { return false };
    // Any site can point a name of its own at 127.0.0.1, so a loopback server answers to no other name.
    let literal = host.host() == "localhost" || host.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    let same = origin.split_once("://").is_some_and(|(_, authority)| host == authority);
    same && (literal || !shared.loopback)
}
