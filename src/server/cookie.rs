//! A copy of a browser's token in a cookie, since Safari deletes a page's own storage after a week without a visit.

use headers::{Cookie, HeaderMapExt};
use serde_json::json;
use sha2::{Digest, Sha256};
use warp::Reply;
use warp::http::header::{self, HeaderMap};
use warp::reply::{self, Response};

use super::{Config, is_token};

/// Browsers keep no cookie for longer.
const SECONDS: u32 = 400 * 24 * 3600;

/// Sets the cookie to the token in `Mazzo-Token`, or else tells the token that it holds.
///
/// It names no path, so a browser sends it only to this route's folder, under whatever prefix a proxy adds. Ports do
/// not keep cookies apart, so each has a name of its own, and the owner of a private server gets none.
pub fn exchange(headers: &HeaderMap, config: &Config) -> Response {
    let text = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let name =
        format!("mazzo-{:x}", u32::from_be_bytes(Sha256::digest(text("host").unwrap_or_default()).as_chunks().0[0]));
    let Some(token) = text("mazzo-token").filter(|token| is_token(token) && config.owner_key.is_none()) else {
        let cookies = headers.typed_get::<Cookie>();
        let token = cookies.as_ref().and_then(|cookies| cookies.get(&name)).filter(|token| is_token(token));
        return reply::json(&json!({"token": token})).into_response();
    };
    let is_secure = config.public_url.as_ref().is_some_and(|url| url.origin.starts_with("https:"));
    let secure = if is_secure { "; Secure" } else { "" };
    let cookie = format!("{name}={token}; Max-Age={SECONDS}; HttpOnly; SameSite=Strict{secure}");
    reply::with_header(reply::json(&json!({"token": token})), header::SET_COOKIE, cookie).into_response()
}
