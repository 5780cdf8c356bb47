//! The browser client's files.

use std::fs;
use std::io::read_to_string;
use std::path::Path;

use flate2::read::GzDecoder;

use super::support::{Server, fetch};
use crate::support::assert_holds;

/// The names and the text of the files in a folder of `src/web`, and in those below it.
fn sources(folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web").join(folder)).unwrap();
    let files = entries.map(Result::unwrap).flat_map(|entry| {
        let name = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            return sources(&name);
        }
        vec![(name, String::from_utf8_lossy(&fs::read(entry.path()).unwrap()).into())]
    });
    files.collect()
}

#[test]
fn every_file_of_the_page_is_served_with_its_type() {
    let server = Server::start("");
    for (name, text) in sources("page") {
        let file = server.get(name.strip_prefix("page/").unwrap());
        assert_eq!((file.status, &file.body), (200, &text), "{name}");
        for (ending, kind) in [(".html", "text/html"), (".css", "text/css"), (".js", "text/javascript")] {
            if name.ends_with(ending) {
                assert_eq!(file.header("content-type"), Some(&*format!("{kind}; charset=utf-8")), "{name}");
            }
        }
    }
    let front = server.get("?game=cactus");
    assert_eq!((front.status, front.body), (200, server.get("index.html").body));
}

#[test]
fn the_deck_is_one_file_that_holds_every_drawing() {
    let deck = Server::start("").get("deck.svg");
    assert_eq!((deck.status, deck.header("content-type")), (200, Some("image/svg+xml")));
    let drawings = sources("deck").into_iter().filter(|(name, _)| name.ends_with(".svg"));
    let rest = drawings.fold(deck.body, |rest, (name, drawing)| {
        assert!(rest.contains(&drawing), "{name}");
        rest.replacen(&drawing, "", 1)
    });
    assert_eq!(rest, "<svg xmlns=\"http://www.w3.org/2000/svg\">\n</svg>\n");
}

#[test]
fn files_come_under_a_strict_policy() {
    let file = Server::start("").get("deck.svg");
    let policy = file.header("content-security-policy").unwrap();
    assert_holds(policy, &["default-src 'none'", "script-src 'self';", "frame-ancestors 'none'", "base-uri 'none'"]);
    assert!(!policy.contains("unsafe"), "{policy}");
    assert_holds(&file.head, &["x-content-type-options: nosniff", "referrer-policy: no-referrer"]);
}

#[test]
fn gzip_goes_only_to_those_who_accept_it() {
    let server = Server::start("");
    let plain = server.get("deck.svg");
    assert_eq!((plain.header("content-encoding"), plain.header("vary")), (None, Some("accept-encoding")));
    let accepting = |codings| fetch(server.port, "GET", "deck.svg", &[&format!("Accept-Encoding: {codings}")]);
    for codings in ["gzip", "br, GZIP;q=0.5, zstd"] {
        let packed = accepting(codings);
        assert_eq!(packed.header("content-encoding"), Some("gzip"), "{codings}");
        assert!(packed.bytes.len() < plain.bytes.len() / 2);
        assert_eq!(read_to_string(GzDecoder::new(&*packed.bytes)).unwrap(), plain.body);
    }
    for codings in ["br", "identity", "gzip;q=0", "br, gzip; q=0.0"] {
        assert_eq!(accepting(codings).bytes, plain.bytes, "{codings}");
    }
}

#[test]
fn an_unchanged_file_is_not_sent_again_even_by_another_server() {
    let first = Server::start("").get("deck.svg");
    assert_eq!(first.header("cache-control"), Some("no-cache"));
    let tag = first.header("etag").unwrap().replace("w/", "W/");
    let server = Server::start("");
    let holding = |tags: &str| fetch(server.port, "GET", "deck.svg", &[&format!("If-None-Match: {tags}")]);
    for tags in [&tag, &format!("\"old\", {tag}"), "*"] {
        let again = holding(tags);
        assert_eq!((again.status, &*again.body, again.header("etag")), (304, "", first.header("etag")), "{tags}");
    }
    assert_eq!(holding("W/\"old\"").body, first.body);
}

#[test]
fn head_has_no_body_and_other_methods_are_refused() {
    let server = Server::start("");
    let head = fetch(server.port, "HEAD", "deck.svg", &[]);
    assert_eq!((head.status, &*head.body, head.header("content-type")), (200, "", Some("image/svg+xml")));
    assert_eq!(fetch(server.port, "POST", "deck.svg", &[]).status, 405);
}

#[test]
fn no_path_leads_out_of_the_page() {
    let server = Server::start("");
    let absolute = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for path in ["../mod.rs", "%2e%2e/mod.rs", "..%2fmod.rs", "..\\mod.rs", "../deck/back.svg", absolute, "server.db"] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}
