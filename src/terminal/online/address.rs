//! A server's address, as people paste it.

use std::fmt;
use std::net::IpAddr;

use tungstenite::http::Uri;

use crate::protocol::USUAL_PORT;

#[derive(Clone, Debug)]
pub struct Address {
    secure: bool,
    host: String,
    port: u16,
    /// The sub-path, without a final slash.
    path: String,
    /// The code in an invite link.
    pub table: Option<String>,
}

impl Address {
    pub fn parse(text: &str) -> Result<Address, String> {
        Address::read(text.trim().trim_matches(['<', '>', '"', '\'']))
            .ok_or_else(|| format!("{text:?} is not a server's address, such as localhost:7777 or https://example.org"))
    }

    fn read(text: &str) -> Option<Address> {
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let uri: Uri = format!("ws://{rest}").parse().ok()?;
        let host = uri.host().filter(|host| !host.is_empty())?;
        // This also refuses a user name and a port out of range.
        let port = match uri.authority()?.as_str().strip_prefix(host)? {
            "" => None,
            port => Some(port.strip_prefix(':')?.parse().ok()?),
        };
        let host = host.to_lowercase();
        let is_local = host == "localhost" || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        let (secure, usual_port) = match scheme.to_lowercase().as_str() {
            "http" | "ws" => (false, 80),
            "https" | "wss" => (true, 443),
            "" if port.map_or(!is_local, |port| port == 443) => (true, 443),
            "" => (false, USUAL_PORT),
            _ => return None,
        };
        let path = uri.path().trim_end_matches('/');
        let path = path.strip_suffix("/ws").unwrap_or(path).into();
        Some(Address { secure, host, port: port.unwrap_or(usual_port), path, table: invited_to(text) })
    }

    pub fn endpoint(&self) -> (&str, u16) {
        (self.host.trim_matches(['[', ']']), self.port)
    }

    pub fn socket_url(&self) -> String {
        self.link("ws").replacen("http", "ws", 1)
    }

    /// The full address of a path that the server gave.
    pub fn link(&self, path: &str) -> String {
        format!("{self}/{}", path.trim_start_matches('/'))
    }
}

/// The table's code in an invite link.
pub fn invited_to(link: &str) -> Option<String> {
    let query = link.split(['?', '#']).nth(1)?;
    let (_, code) = form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == "table")?;
    // A link at the end of a sentence brings its full stop along.
    Some(code.trim_end_matches(|c: char| !c.is_alphanumeric()).to_owned()).filter(|code| !code.is_empty())
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scheme, usual_port) = if self.secure { ("https", 443) } else { ("http", 80) };
        let port = if self.port == usual_port { String::new() } else { format!(":{}", self.port) };
        write!(f, "{scheme}://{}{port}{}", self.host, self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_read_as_people_paste_them() {
        for (text, socket, table) in [
            ("localhost", "ws://localhost:7777/ws", None),
            (" LocalHost:81/ ", "ws://localhost:81/ws", None),
            ("[::1]:81", "ws://[::1]:81/ws", None),
            ("example.org", "wss://example.org/ws", None),
            ("ws://example.org/cards/ws", "ws://example.org/cards/ws", None),
            ("HTTPS://example.org:8443/cards/?a=1&table=K7Q#top", "wss://example.org:8443/cards/ws", Some("K7Q")),
        ] {
            let address = Address::parse(text).unwrap();
            assert_eq!((address.socket_url().as_str(), address.table.as_deref()), (socket, table));
        }
        for text in ["", "ftp://example.org", "localhost:99999", "http://", "two words", "me@example.org"] {
            assert!(Address::parse(text).is_err(), "{text}");
        }
    }
}
