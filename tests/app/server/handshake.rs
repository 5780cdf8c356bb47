//! The opening handshake of RFC 6455.

use std::io::{BufRead, BufReader, Write};

use super::support::Server;

/// The example of the RFC, which answers it with `s3pPLMBiTxaQ9kYGzzhZRbK+xOo=`.
const SOUND: &str = "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n\
                     Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";

/// The status line and the headers of the answer.
fn answer(server: &Server, request: &str) -> Vec<String> {
    let mut stream = server.stream();
    stream.write_all(request.as_bytes()).unwrap();
    BufReader::new(stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect()
}

#[test]
fn only_a_sound_handshake_opens_a_socket() {
    let server = Server::start("");
    let accepted = answer(&server, SOUND);
    assert!(accepted[0].contains(" 101 "), "{accepted:?}");
    assert!(accepted.contains(&"sec-websocket-accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=".into()));
    for (sound, faulty) in [
        ("GET", "HEAD"),
        ("HTTP/1.1", "HTTP/1.0"),
        ("keep-alive, Upgrade", "keep-alive"),
        ("Upgrade: websocket", "Upgrade: h2c"),
        ("dGhlIHNhbXBsZSBub25jZQ==", "x"),
    ] {
        let refused = answer(&server, &SOUND.replace(sound, faulty));
        assert!(refused[0].contains(" 400 "), "{faulty}: {refused:?}");
    }
}

#[test]
fn a_wrong_version_is_told_the_right_one() {
    let refused = answer(&Server::start(""), &SOUND.replace("Version: 13", "Version: 8"));
    assert!(refused[0].contains(" 426 "), "{refused:?}");
    assert!(refused.contains(&"sec-websocket-version: 13".into()));
}
