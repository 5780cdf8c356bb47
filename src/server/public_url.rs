use std::str::FromStr;

use warp::http::Uri;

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
        let port = uri.port_u16().filter(|&port| port != if scheme == "http" { 80 } else { 443 });
        let host = host.to_lowercase();
        let origin = format!("{scheme}://{host}{}", port.map_or(String::new(), |port| format!(":{port}")));
        Ok(PublicUrl { base: format!("{origin}{}/", uri.path().trim_end_matches('/')), host, origin })
    }
}
