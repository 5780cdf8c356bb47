//! Where a request comes from: the client's address, and the site of the page that made it.

use std::net::IpAddr;
use std::sync::Once;

use warp::http::header::{self, HeaderMap};
use warp::http::uri::Authority;

use super::Shared;

/// The client's address as a proxy tells it. The last entry is the proxy's own word; any before it came from the client.
pub fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    static WARNING: Once = Once::new();
    let entries = String::from_utf8_lossy(headers.get_all("x-forwarded-for").iter().next_back()?.as_bytes());
    let address = address_in(entries.rsplit(',').next()?.trim());
    if address.is_none() {
        WARNING.call_once(|| {
            tracing::warn!("a trusted proxy's X-Forwarded-For ends in no address, so its clients share one's limits");
        });
    }
    address
}

/// Reads an address that may have brackets, and a port after it.
fn address_in(entry: &str) -> Option<IpAddr> {
    let read = |host: &str| host.trim_matches(['[', ']']).parse().ok();
    read(entry).or_else(|| read(entry.rsplit_once(':')?.0))
}

/// Any site can point a name of its own at 127.0.0.1, so a loopback server answers to no name that it does not know.
pub fn is_own_host(headers: &HeaderMap, shared: &Shared) -> bool {
    if !shared.loopback || !headers.contains_key(header::HOST) {
        return true;
    }
    let Some(host) = host(headers) else { return false };
    let name = host.host().to_lowercase();
    // A proxy may send its own name for the server. No site can have a name without a dot.
    let proxied = shared.config.public_url.as_ref().is_some_and(|url| url.host == name || !name.contains('.'));
    proxied || name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

/// Whether a socket is opened by the server's own page, or by no page at all.
pub fn is_own_origin(headers: &HeaderMap, shared: &Shared) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let Ok(origin) = origin.to_str() else { return false };
    if shared.config.public_url.as_ref().is_some_and(|url| url.origin.eq_ignore_ascii_case(origin)) {
        return true;
    }
    let same = origin.split_once("://").zip(host(headers)).is_some_and(|((_, authority), host)| host == authority);
    same && is_own_host(headers, shared)
}

fn host(headers: &HeaderMap) -> Option<Authority> {
    headers.get(header::HOST)?.to_str().ok()?.parse().ok()
}
