//! Plain HTTP requests.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::Value;

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(20);

pub fn stream(port: u16) -> TcpStream {
    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// One request, with its path sent as it is written.
pub fn fetch(port: u16, method: &str, path: &str, headers: &[&str]) -> Page {
    answer_to(request(port, method, path, headers))
}

/// Sends a request, and leaves its answer unread. The `Host` is `localhost` unless the headers have one.
pub fn request(port: u16, method: &str, path: &str, headers: &[&str]) -> TcpStream {
    let mut headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
    if !headers.contains("Host:") {
        headers += &format!("Host: localhost:{port}\r\n");
    }
    let mut stream = stream(port);
    stream.write_all(format!("{method} /{path} HTTP/1.0\r\n{headers}\r\n").as_bytes()).unwrap();
    stream
}

pub fn answer_to(mut stream: TcpStream) -> Page {
    let mut head = Vec::new();
    stream.read_to_end(&mut head).unwrap();
    let bytes = head.split_off(head.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
    let head = String::from_utf8(head).unwrap().to_lowercase();
    let status = head.split(' ').nth(1).unwrap().parse().unwrap();
    Page { status, head, body: String::from_utf8_lossy(&bytes).into(), bytes }
}

pub struct Page {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub body: String,
    pub bytes: Vec<u8>,
}

impl Page {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}
