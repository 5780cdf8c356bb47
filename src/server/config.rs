//! What an operator settles.

use std::net::IpAddr;
use std::path::PathBuf;
use std::str::FromStr;

use ipnet::IpNet;
use warp::http::Uri;

use super::{Limits, OwnerKey};

pub struct Config {
    pub host: String,
    pub port: u16,
    pub public_url: Option<PublicUrl>,
    pub db: PathBuf,
    pub trusted_proxies: Vec<IpNet>,
    pub limits: Limits,
    /// The key of the one person whose games these are, if the server is private.
    pub owner_key: Option<OwnerKey>,
}

impl Config {
    pub(super) fn is_trusted_proxy(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|range| range.contains(&address))
    }
}

/// The address at which players reach the server, such as `https://example.org/cards/`.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    /// In lower case, without a port.
    pub host: String,
    pub origin: String,
    /// It ends with a slash.
    pub base: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicUrl, Self::Err> {
        const EXPECTED: &str = "expected an address such as https://example.org/cards/";
        let uri: Uri = text.trim().parse().map_err(|_| EXPECTED)?;
        let (Some(scheme @ ("http" | "https")), Some(host), None) = (uri.scheme_str(), uri.host(), uri.query()) else {
            return Err(EXPECTED);
        };
        // Browsers leave the usual port out of an origin.
        let usual_port = if scheme == "http" { 80 } else { 443 };
        let port = uri.port_u16().filter(|&port| port != usual_port);
        let host = host.to_lowercase();
        let origin = format!("{scheme}://{host}{}", port.map_or(String::new(), |port| format!(":{port}")));
        Ok(PublicUrl { base: format!("{origin}{}/", uri.path().trim_end_matches('/')), host, origin })
    }
}
