//! The browser client's files. A release build embeds them; a debug build reads them from disk at each request.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Arc, LazyLock, Mutex};

use engine::support::text::hex;
use engine::support::threads::lock;
use flate2::Compression;
use flate2::write::GzEncoder;
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use hyper::body::Bytes;
use rust_embed::{Embed, EmbeddedFile};
use sha2::{Digest, Sha256};
use warp::Reply;
use warp::http::StatusCode;
use warp::http::header::{self, HeaderMap, HeaderValue};
use warp::reply::{self, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      manifest-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";
/// Every drawing of the deck as one file, to spare the page a request for each.
const DECK: &str = "deck.svg";

#[derive(Embed)]
#[folder = "src/web/page"]
struct Page;

#[derive(Embed)]
#[folder = "src/web/deck"]
struct Drawings;

/// Answers a request for `path`, which has no leading slash, if the client has such a file.
pub fn respond(path: &str, request: &HeaderMap) -> Option<Response> {
    let asset = Asset::at(if path.is_empty() { "index.html" } else { path })?;
    let held = request.typed_get::<IfNoneMatch>();
    let mut response = if held.is_some_and(|held| !held.precondition_passes(&asset.tag)) {
        StatusCode::NOT_MODIFIED.into_response()
    } else if accepts_gzip(request) {
        reply::with_header(asset.body(&asset.gzipped), header::CONTENT_ENCODING, "gzip").into_response()
    } else {
        asset.body(&asset.plain)
    };
    let fixed = [
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "accept-encoding"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
    ];
    response.headers_mut().extend(fixed.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response.headers_mut().typed_insert(asset.tag.clone());
    Some(response)
}

/// The deck as one SVG image, in which each card is a symbol such as `card-1d` or `card-back`.
pub fn deck() -> String {
    String::from_utf8_lossy(&sheet(&sources(DECK))).into()
}

/// It changes with any of the page's files, so that a page which is left open can tell that it is stale.
pub fn version() -> &'static str {
    static VERSION: LazyLock<String> =
        LazyLock::new(|| digest(&Page::iter().filter_map(|name| Page::get(&name)).collect::<Vec<_>>()));
    &VERSION
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    let lines = request.get_all(header::ACCEPT_ENCODING).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).any(|entry| {
        let (coding, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let refused = weight.split_once('=').is_some_and(|(_, weight)| weight.trim().parse() == Ok(0.0));
        coding.trim().eq_ignore_ascii_case("gzip") && !refused
    })
}

/// A file that is ready to send.
struct Asset {
    tag: ETag,
    content_type: String,
    plain: Bytes,
    gzipped: Bytes,
}

impl Asset {
    /// Each is put together and compressed once, and again only if its sources change.
    fn at(path: &str) -> Option<Arc<Asset>> {
        static READY: Mutex<BTreeMap<String, Arc<Asset>>> = Mutex::new(BTreeMap::new());
        let sources = sources(path);
        let kind = sources.first()?.metadata.mimetype();
        let tag = tag(&sources);
        let mut ready = lock(&READY);
        if ready.get(path).is_none_or(|asset| asset.tag != tag) {
            let content_type = if kind.starts_with("text/") { format!("{kind}; charset=utf-8") } else { kind.into() };
            let plain = Bytes::from(if path == DECK { sheet(&sources) } else { sources[0].data.to_vec() });
            ready.insert(path.into(), Arc::new(Asset { tag, content_type, gzipped: gzip(&plain), plain }));
        }
        ready.get(path).cloned()
    }

    fn body(&self, bytes: &Bytes) -> Response {
        reply::with_header(Response::new(bytes.clone().into()), header::CONTENT_TYPE, &self.content_type)
            .into_response()
    }
}

/// The files that make up `path`. Only listed names are looked up, so no request leads out of the folder.
fn sources(path: &str) -> Vec<EmbeddedFile> {
    if path != DECK {
        return Page::iter().filter(|name| name == path).filter_map(|name| Page::get(&name)).collect();
    }
    let mut names: Vec<_> = Drawings::iter().filter(|name| name.ends_with(".svg")).collect();
    names.sort();
    names.iter().filter_map(|name| Drawings::get(name)).collect()
}

/// The tag is weak because both encodings share it.
fn tag(sources: &[EmbeddedFile]) -> ETag {
    format!("W/\"{}\"", digest(sources)).parse().expect("hexadecimal digits make a tag")
}

fn digest(sources: &[EmbeddedFile]) -> String {
    let digest = sources.iter().fold(Sha256::new(), |digest, file| digest.chain_update(file.metadata.sha256_hash()));
    hex(&digest.finalize()[..8])
}

fn sheet(drawings: &[EmbeddedFile]) -> Vec<u8> {
    let inner = drawings.iter().flat_map(|drawing| drawing.data.iter());
    b"<svg xmlns=\"http://www.w3.org/2000/svg\">\n".iter().chain(inner).chain(b"</svg>\n").copied().collect()
}

fn gzip(plain: &[u8]) -> Bytes {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(plain).and_then(|()| encoder.finish()).expect("writing to memory succeeds").into()
}
