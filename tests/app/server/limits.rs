//! Each limit, and the Origin.

use std::io::{Read, Write};

use serde_json::json;
use tungstenite::Message;

use super::support::{Client, Server, answer_to, fetch, play_out};
use crate::support::wait_until;

#[test]
fn a_message_may_be_4096_bytes_and_no_more() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    let ping = |bytes: usize| Message::text(format!("{:bytes$}", r#"{"type": "ping"}"#));
    ada.socket.send(ping(4096)).unwrap();
    ada.expect("pong");
    ada.socket.send(ping(4097)).unwrap();
    ada.expect_error("too_large");
    assert_eq!(ada.receive(), None);
}

#[test]
fn a_flood_is_refused_past_the_burst_and_the_allowance_returns() {
    let server = Server::start("--max-rate 2");
    let mut ada = server.player("Ada");
    for _ in 0..12 {
        ada.say("ping");
    }
    let answers: Vec<_> = (0..12).map(|_| ada.receive().unwrap()).collect();
    assert!(answers[..9].iter().all(|answer| answer["type"] == "pong"), "{answers:?}");
    assert!(answers.iter().any(|answer| answer["code"] == "rate_limited"), "{answers:?}");
    server.player("Bea").ask(json!({"type": "ping"}), "pong");
    std::thread::sleep(std::time::Duration::from_secs(2));
    ada.ask(json!({"type": "ping"}), "pong");
}

/// Sends pings in one write.
fn burst(client: &mut Client, count: usize) {
    for _ in 0..count {
        client.socket.write(Message::text(r#"{"type": "ping"}"#)).unwrap();
    }
    client.socket.flush().unwrap();
}

#[test]
fn a_whole_burst_is_answered_and_a_flood_that_goes_on_is_closed() {
    let server = Server::start("--max-rate 100");
    let mut ada = server.player("Ada");
    burst(&mut ada, 499);
    for _ in 0..499 {
        ada.expect("pong");
    }
    burst(&mut ada, 3000);
    ada.drain();
    assert!(ada.heard.last().unwrap().contains("rate_limited"));
}

#[test]
fn a_table_has_at_most_100_spectators() {
    let server = Server::start("");
    let [ada, _bea] = server.pair("briscola");
    let _audience: Vec<Client> = (0..100).map(|_| server.spectator(&ada.code())).collect();
    server.player("Late").refused(json!({"type": "watch", "code": ada.code()}), "limit");
}

#[test]
fn connections_are_limited_in_all_and_per_address() {
    for flag in ["--max-connections", "--max-per-address"] {
        let server = Server::start(&format!("{flag} 3"));
        let [mut ada, _bea, cleo] = ["Ada", "Bea", "Cleo"].map(|name| server.player(name));
        assert!(server.upgrade(&[]).is_err(), "{flag}");
        assert!(server.upgrade(&[("x-forwarded-for", "192.0.2.1")]).is_err(), "{flag}");
        ada.ask(json!({"type": "ping"}), "pong");
        drop(cleo);
        wait_until("the place is free again", || server.upgrade(&[]).is_ok());
    }
}

#[test]
fn behind_a_trusted_proxy_the_last_forwarded_address_counts() {
    let server = Server::start("--max-per-address 2 --trusted-proxy 127.0.0.1");
    let from = |addresses| server.upgrade(&[("x-forwarded-for", addresses)]);
    let _open = ["192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2"].map(|addresses| from(addresses).unwrap());
    assert!(from("192.0.2.3, 192.0.2.1").is_err());
    assert!(from("192.0.2.1, 192.0.2.3").is_ok());
}

#[test]
fn a_forwarded_address_may_have_a_port_and_the_proxy_may_be_in_a_range() {
    let server = Server::start("--max-per-address 1 --trusted-proxy 127.0.0.0/8");
    let from = |address| server.upgrade(&[("x-forwarded-for", address)]);
    let _open = ["192.0.2.1:5001", "192.0.2.2:5001", "[2001:db8:1::1]:5001", "[2001:db8:2::1]", "unknown"]
        .map(|address| from(address).unwrap());
    for address in ["192.0.2.1", "192.0.2.2:5002", "2001:db8:1::2", "[2001:db8:2::1]:80"] {
        assert_eq!(from(address).err(), Some(Some(429)), "{address}");
    }
    wait_until("the entry that is no address is logged", || server.log().contains("X-Forwarded-For"));

    let elsewhere = Server::start("--max-per-address 1 --trusted-proxy 10.0.0.0/8");
    let _open = elsewhere.player_at("192.0.2.1");
    assert!(elsewhere.upgrade(&[("x-forwarded-for", "192.0.2.2")]).is_err());
    server.folder.run("briscola-server --trusted-proxy 10.0.0.0/33").fails(2, &["--trusted-proxy", "range"]);
}

#[test]
fn a_player_has_one_table() {
    let server = Server::start("");
    let [mut ada, mut bea] = ["Ada", "Bea"].map(|name| server.player(name));
    let [_, code] = [&mut ada, &mut bea].map(|host| host.create(json!({"game": "briscola"})));
    ada.refused(json!({"type": "create", "game": "cactus"}), "already_seated");
    ada.refused(json!({"type": "join", "code": code}), "already_seated");
    ada.refused(json!({"type": "watch", "code": code}), "already_seated");
}

#[test]
fn tables_are_limited_in_all_and_per_address() {
    for flag in ["--max-tables", "--max-per-address"] {
        let server = Server::start(&format!("{flag} 4 --trusted-proxy 127.0.0.1"));
        let player = |token: Option<&str>| server.patient_player(token);
        // The guests keep the tables in use, and take none of the hosts' connections.
        let mut guests = [(); 4].map(|()| server.player_at("192.0.2.1"));
        let mut token = String::new();
        for guest in &mut guests {
            let mut host = player(None);
            guest.join(&host.create(json!({"game": "briscola"})));
            token = host.token;
        }
        let mut late = player(None);
        late.refused(json!({"type": "create", "game": "briscola"}), "limit");
        let mut host = player(Some(&token));
        for client in [&mut guests[3], &mut host] {
            client.ask(json!({"type": "leave"}), "left");
        }
        late.create(json!({"game": "briscola"}));
    }
}

#[test]
fn unfinished_headers_and_missing_greetings_are_cut_off() {
    let dawdlers = |server: &Server| {
        let mut slow = server.stream();
        slow.write_all(b"GET /healthz HTTP/1.0\r\nHost: local").unwrap();
        (server.stream(), slow, server.connect())
    };
    // These connect first, so they would be cut off first if both servers ignored the flag.
    let patient = Server::start("--header-seconds 29");
    let (_, mut spared_slow, spared_mute) = dawdlers(&patient);

    let hasty = Server::start("--header-seconds 1");
    let (silent, slow, mut mute) = dawdlers(&hasty);
    for mut stream in [silent, slow] {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    mute.expect_error("hello_first");
    mute.drain();

    spared_slow.write_all(b"host\r\n\r\n").unwrap();
    assert_eq!(answer_to(spared_slow).status, 200);
    spared_mute.hello("Ada", None);
}

#[test]
fn a_slow_reader_is_dropped_and_holds_nobody_up() {
    let server = Server::start("");
    let [mut ada, slow] = server.pair("briscola");
    ada.ask(json!({"type": "resign"}), "table");
    // Each repeated offer sends the table to both, which fills the kernel's buffers and then the queue.
    wait_until("the slow reader is dropped", || {
        for _ in 0..50 {
            ada.say("rematch");
        }
        ada.sync()["players"][1]["away"] == true
    });
    let mut pair = [ada, server.returning(&slow.token)];
    pair[1].say("rematch");
    for client in pair.iter_mut() {
        client.reach(2);
    }
    assert_eq!(play_out(&mut pair).len(), 40);
}

#[test]
fn only_the_server_s_own_origin_may_open_a_socket() {
    let server = Server::start("--public-url https://cards.example/briscola/");
    let own = format!("http://localhost:{}", server.port);
    for origin in [&own, "https://cards.example"] {
        server.upgrade(&[("origin", origin)]).unwrap().hello("Ada", None);
    }
    for origin in ["https://other.example", "https://cards.example.other.example", "http://localhost:1", "null"] {
        assert_eq!(server.upgrade(&[("origin", origin)]).err(), Some(Some(403)), "{origin}");
    }
}

#[test]
fn a_loopback_server_answers_only_to_its_own_names() {
    let server = Server::start("--public-url https://cards.example/briscola/");
    for path in ["", "healthz", "api/lobbies", "api/records/1", "api/records/1/review"] {
        let refused = |host: &str| fetch(server.port, "GET", path, &[&format!("Host: {host}")]).status == 403;
        assert!(refused("rebound.example:7777") && refused("cards.example.other.example"), "{path}");
        assert!(!["localhost:7777", "127.0.0.1", "[::1]:7777", "Cards.Example", "upstream"].into_iter().any(refused));
    }
    let rebound = [("host", "rebound.example"), ("origin", "http://rebound.example")];
    assert_eq!(server.upgrade(&rebound).err(), Some(Some(403)));
}

#[test]
fn each_address_has_its_own_http_rate() {
    let server = Server::start("--max-http-rate 2 --trusted-proxy 127.0.0.1");
    let get = |address: &str| fetch(server.port, "GET", "api/lobbies", &[&format!("X-Forwarded-For: {address}")]);
    let pages: Vec<_> = (0..60).map(|_| get("192.0.2.1")).collect();
    assert!(pages[..10].iter().all(|page| page.status == 200));
    let refused = pages.iter().find(|page| page.status == 429).unwrap();
    assert_eq!((&*refused.body, refused.header("retry-after")), ("too many requests from your address\n", Some("1")));
    assert_eq!(get("192.0.2.2").status, 200);
    wait_until("the allowance returns", || get("192.0.2.1").status == 200);
}
