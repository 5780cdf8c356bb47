//! What an operator settles.

use std::net::IpAddr;
use std::path::PathBuf;
use std::str::FromStr;

use ipnet::IpNet;
use warp::http::Uri;

use super::OwnerKey;
use crate::protocol::USUAL_PORT;

#[derive(clap::Args)]
pub struct Config {
    /// The port to listen on; 0 takes a free one
    #[arg(long, default_value_t = USUAL_PORT)]
    pub port: u16,
    /// The address to listen on; bare, it opens the server to the whole network
    #[arg(long, value_name = "ADDRESS", default_value = "localhost", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    pub host: String,
    /// The address that players use, behind a proxy or a tunnel. It sets invite links and the allowed Origin
    #[arg(long, value_name = "URL")]
    pub public_url: Option<PublicUrl>,
    /// The database [default: mazzo/server.db in the platform's data folder]
    #[arg(long, value_name = "PATH")]
    pub db: Option<PathBuf>,
    /// A proxy whose X-Forwarded-For header tells the client's address, or a range such as 10.0.0.0/24; may be repeated
    #[arg(long = "trusted-proxy", value_name = "ADDRESS", value_parser = address_range)]
    pub trusted_proxies: Vec<IpNet>,
    /// The key of the one person whose games these are, if the server is private.
    #[arg(skip)]
    pub owner_key: Option<OwnerKey>,
}

impl Config {
    pub(super) fn is_trusted_proxy(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|range| range.contains(&address))
    }
}

fn address_range(text: &str) -> Result<IpNet, &'static str> {
    let single = text.parse::<IpAddr>().map(|address| address.to_canonical().into());
    single.or_else(|_| text.parse()).map_err(|_| "give an IP address, or a range such as 10.0.0.0/24")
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
