//! Valid messages, mutated at random and sent to a real server. `PROPTEST_CASES` makes the run longer.
//! The messages have a fixed seed, and every case is dealt from the run's, so a failure can be shrunk and repeated.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use tungstenite::Message;

use super::support::{Client, Server};

const CASES: u32 = 12;
const MESSAGE_BYTES: usize = 4096;
const KEYS: [&str; 19] = [
    "type", "protocol", "nickname", "token", "game", "rules", "private", "bot", "guest", "code", "level", "ply",
    "move", "limit", "seat", "seen", "others", "looking", "practice",
];
/// Moves and looks come up often, so that games get somewhere.
const KINDS: [&str; 34] = [
    "hello",
    "rename",
    "browse",
    "create",
    "create",
    "join",
    "join",
    "watch",
    "add_bot",
    "resign",
    "claim",
    "rematch",
    "step_away",
    "seats",
    "withdraw",
    "turn_away",
    "play_out",
    "recap",
    "inspect",
    "attend",
    "leave",
    "hint",
    "history",
    "sync",
    "ping",
    "look",
    "look",
    "move",
    "move",
    "move",
    "move",
    "move",
    "move",
    "move",
];

#[derive(Clone, Debug)]
struct Action {
    client: usize,
    kind: &'static str,
    /// Picks among the valid messages of the kind.
    variant: Index,
    mutations: Vec<Mutation>,
}

#[derive(Clone, Debug)]
enum Mutation {
    Set(&'static str, Value),
    Replace(Index, Value),
    Remove(Index),
    SetRule(&'static str, Value),
    /// Puts text into a string value.
    Misspell(Index, Index, String),
    /// Replaces some characters of the JSON itself.
    Splice(Index, usize, String),
}

fn text() -> impl Strategy<Value = String> {
    let awkward =
        ["", " ", "\"", "\\", "{", "]", ",", "\\ud800", "\u{202e}", "\0", "-", "0", "99999999999", "1e999", "é"];
    let words = ["cactus", "briscola", "hard", "exec:true", "peek 1 1", "swap 16 16", "match 0", "10d", "draw"];
    prop_oneof![
        4 => select(awkward.to_vec()).prop_map(String::from),
        2 => select(words.to_vec()).prop_map(String::from),
        2 => select(KINDS.to_vec()).prop_map(String::from),
        2 => vec(any::<char>(), 0..12).prop_map(String::from_iter),
        1 => (select(vec!["a", "[", "李", "{\"a\":"]), 0..1500usize).prop_map(|(piece, times)| piece.repeat(times)),
    ]
}

fn value() -> impl Strategy<Value = Value> {
    let edges =
        json!([null, true, false, -1, 0, 1, 2, 0.5, 1e308, 10_000, 10_001, 65_536, u32::MAX, u64::MAX, i64::MIN]);
    let leaf = prop_oneof![select(edges.as_array().unwrap().clone()), text().prop_map(Value::from)];
    leaf.prop_recursive(3, 8, 3, |inner| {
        let object = vec((select(KEYS.to_vec()), inner.clone()), 0..3).prop_map(Value::from_iter);
        prop_oneof![vec(inner, 0..3).prop_map(Value::from), object]
    })
}

fn action() -> impl Strategy<Value = Action> {
    let index = any::<Index>;
    let mutation = prop_oneof![
        (select(KEYS.to_vec()), value()).prop_map(|(key, value)| Mutation::Set(key, value)),
        (index(), value()).prop_map(|(key, value)| Mutation::Replace(key, value)),
        index().prop_map(Mutation::Remove),
        (select(vec!["limit", "free_discard", "other"]), value())
            .prop_map(|(key, value)| Mutation::SetRule(key, value)),
        (index(), index(), text()).prop_map(|(key, at, text)| Mutation::Misspell(key, at, text)),
        (index(), 0..4usize, text()).prop_map(|(at, length, text)| Mutation::Splice(at, length, text)),
    ];
    let mutations = prop_oneof![Just(Vec::new()), vec(mutation, 1..3)];
    (0..3usize, select(KINDS.to_vec()), index(), mutations).prop_map(|(client, kind, variant, mutations)| Action {
        client,
        kind,
        variant,
        mutations,
    })
}

/// A message that is well formed, and as fitting as the clients' state allows.
fn valid(Action { client, kind, variant, .. }: &Action, clients: &[Client]) -> Value {
    let client = &clients[*client];
    let variants = match *kind {
        "hello" => vec![json!({"protocol": 1, "nickname": "Ada", "token": "0".repeat(32)})],
        "rename" => vec![json!({"nickname": "Zoë"})],
        "create" => vec![
            json!({"game": "briscola"}),
            json!({"game": "cactus", "rules": {"limit": 50, "free_discard": true}, "private": true}),
            json!({"game": "cactus", "guest": "Bea"}),
            json!({"game": "briscola", "bot": "easy"}),
        ],
        "attend" => vec![json!({"looking": true}), json!({"looking": false})],
        "recap" => vec![json!({"code": client.table["code"], "seen": 0})],
        "join" | "watch" | "inspect" => clients.iter().map(|other| json!({"code": other.table["code"]})).collect(),
        "add_bot" => vec![json!({"level": "medium"})],
        "move" if client.legal().is_empty() => vec![json!({"ply": client.ply, "move": "draw"})],
        "move" => client.legal().iter().map(|mv| json!({"ply": client.ply, "move": mv})).collect(),
        _ => vec![json!({})],
    };
    let mut message = variant.get(&variants).clone();
    message["type"] = (*kind).into();
    message
}

fn mutated(mut message: Value, mutations: &[Mutation]) -> String {
    let keys: Vec<String> = message.as_object().unwrap().keys().cloned().collect();
    for mutation in mutations {
        match mutation {
            Mutation::Set(key, value) => message[key] = value.clone(),
            Mutation::Replace(key, value) => message[key.get(&keys)] = value.clone(),
            Mutation::Remove(key) => drop(message.as_object_mut().unwrap().remove(key.get(&keys))),
            Mutation::SetRule(key, value) => message["rules"] = json!({*key: value}),
            Mutation::Misspell(key, at, text) => {
                let value = &mut message[key.get(&keys)];
                *value = splice(value.as_str().unwrap_or_default(), at, 0, text).into();
            }
            Mutation::Splice(at, length, text) => return splice(&message.to_string(), at, *length, text),
        }
    }
    message.to_string()
}

fn splice(text: &str, at: &Index, length: usize, insert: &str) -> String {
    let at = at.index(text.chars().count() + 1);
    text.chars().take(at).chain(insert.chars()).chain(text.chars().skip(at + length)).collect()
}

/// Sends a message, checks that the socket still works, and gives the code of any refusal.
fn refusal_of(client: &mut Client, text: &str) -> Option<String> {
    client.socket.send(Message::text(text)).unwrap();
    // A fuzzed message may be a ping too, so the end of its replies is marked by an answer that nothing else gets.
    client.send(json!({"type": "the end"}));
    let mut code = None;
    loop {
        let error = client.expect("error");
        let message = error["message"].as_str().unwrap();
        assert!(
            !message.is_empty() && message.chars().count() <= 300 && !message.contains(char::is_control),
            "{error}"
        );
        if message.contains("`the end`") {
            return code;
        }
        assert_ne!(error["code"], "storage", "{text}");
        code = error["code"].as_str().map(String::from);
    }
}

/// What must outlast a refusal or a restart, unless a bot may be moving meanwhile.
fn standing(client: &mut Client) -> Option<Value> {
    let table = client.sync();
    let parts = ["code", "ply", "tally", "rematch", "record"].map(|key| &table[key]);
    let scene = (table["hot_seat"] == false).then_some(&table["scene"]);
    table["players"][1]["bot"].is_null().then(|| json!([parts, scene]))
}

fn withstands(actions: &[Action]) {
    let server = Server::start("");
    let mut clients = ["Ada", "Bea", "Cleo"].map(|name| server.player(name));
    for action in actions {
        let before = standing(&mut clients[action.client]);
        let text = mutated(valid(action, &clients), &action.mutations);
        if text.len() > MESSAGE_BYTES {
            let mut stranger = server.connect();
            stranger.socket.send(Message::text(text)).unwrap();
            stranger.expect_error("too_large");
        } else if action.kind == "hello" {
            let mut stranger = server.connect();
            stranger.socket.send(Message::text(text)).unwrap();
            stranger.expect_any(&["welcome", "error"]);
        } else if let Some(code) = refusal_of(&mut clients[action.client], &text) {
            assert_eq!(standing(&mut clients[action.client]), before, "{text} got {code}");
        }
    }
    let before = clients.each_mut().map(|client| standing(client).filter(|_| client.table["seat"].is_u64()));
    let server = Server::start_in(server.kill(), "");
    for (client, before) in clients.iter().zip(before).filter(|(_, before)| before.is_some()) {
        assert_eq!(standing(&mut server.returning(&client.token)), before);
    }
    assert!(!server.log().contains("panicked") && !server.log().contains("ERROR"), "{}", server.log());
}

#[test]
fn mutated_messages_are_served_or_refused_and_harm_nothing() {
    let cases = std::env::var("PROPTEST_CASES").map_or(CASES, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&vec(action(), 1..400), |actions| {
        withstands(&actions);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}
