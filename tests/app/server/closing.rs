//! How a socket closes, by RFC 6455.

use tungstenite::Message;
use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use super::support::{Client, Server};

/// Reads on to the server's Close frame.
#[track_caller]
fn close_code(client: &mut Client) -> Option<u16> {
    loop {
        if let Message::Close(frame) = client.socket.read().unwrap() {
            return frame.map(|frame| frame.code.into());
        }
    }
}

#[test]
fn a_client_s_close_is_answered_with_its_own_code() {
    let server = Server::start("");
    for code in [None, Some(1000), Some(4000)] {
        for mut client in [server.connect(), server.player("Ada")] {
            client.socket.close(code.map(|code| CloseFrame { code: code.into(), reason: "bye".into() })).unwrap();
            assert_eq!(close_code(&mut client), code);
            assert!(matches!(client.socket.read(), Err(tungstenite::Error::ConnectionClosed)));
        }
    }
}

#[test]
fn each_kind_of_bad_frame_has_its_code() {
    let server = Server::start("");
    let frame = |bytes: &[u8], kind| Message::Frame(Frame::message(bytes.to_vec(), OpCode::Data(kind), true));
    let cases = [
        (frame(&[b' '; 4097], Data::Text), 1009),
        (frame(&[0xff], Data::Text), 1007),
        (frame(b"{}", Data::Continue), 1002),
    ];
    for (message, code) in cases {
        for mut client in [server.connect(), server.player("Ada")] {
            client.socket.send(message.clone()).unwrap();
            assert_eq!(close_code(&mut client), Some(code));
        }
    }
}

#[test]
fn a_broken_limit_closes_with_1008_and_a_shutdown_with_1001() {
    let server = Server::start("--max-rate 1 --header-seconds 1");
    let [mut hasty, mut patient] = ["Ada", "Bea"].map(|name| server.player(name));
    for _ in 0..100 {
        hasty.socket.write(Message::text("{}")).unwrap();
    }
    hasty.socket.flush().unwrap();
    assert_eq!(close_code(&mut hasty), Some(1008));
    assert_eq!(close_code(&mut server.connect()), Some(1008));
    server.terminate();
    assert_eq!(close_code(&mut patient), Some(1001));
}
