//! Why an HTTP request fails.

use warp::http::StatusCode;

pub type Failure = (StatusCode, &'static str);

pub const TOO_FAST: Failure = (StatusCode::TOO_MANY_REQUESTS, "too many requests from your address");
pub const FOREIGN_HOST: Failure =
    (StatusCode::FORBIDDEN, "this host name is not the server's; its operator can set --public-url");
pub const NO_ROUND: Failure = (StatusCode::NOT_FOUND, "there is no such round");
pub const NO_HANDSHAKE: Failure = (StatusCode::BAD_REQUEST, "this path takes a WebSocket handshake, as in RFC 6455");
pub const UNREADABLE: Failure = (StatusCode::SERVICE_UNAVAILABLE, "the database cannot be read");
pub const NO_CHALLENGE: Failure = (StatusCode::NOT_FOUND, "there is no such finished game against a bot");
pub const DAMAGED: Failure = (StatusCode::INTERNAL_SERVER_ERROR, "the record does not replay");
pub const TOO_MANY_REVIEWS: Failure = (StatusCode::SERVICE_UNAVAILABLE, "too many reviews are waiting");
pub const TOO_MANY_OWN_REVIEWS: Failure =
    (StatusCode::TOO_MANY_REQUESTS, "too many reviews are waiting for your address");
