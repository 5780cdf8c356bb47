//! Deals that a test can repeat, and that nobody else can.

use serde_json::Value;

use super::support::{Server, rematch};
use crate::support::Folder;

/// The first rounds of two games at each of two tables, on a new server.
fn deals(seed: Option<u64>) -> Vec<Value> {
    let server = Server::start_seeded(Folder::new(), "", seed);
    let mut deals = Vec::new();
    for _table in 0..2 {
        let mut pair = server.pair("briscola");
        for _game in 0..2 {
            pair[0].say("resign");
            deals.push(server.record(&mut pair[0]).json()["rounds"][0].take());
            rematch(&mut pair);
        }
    }
    deals
}

#[test]
fn a_seed_repeats_the_deals_in_a_debug_build_only() {
    assert_eq!(deals(Some(1)) == deals(Some(1)), cfg!(debug_assertions));
}

#[test]
fn no_other_deal_comes_twice() {
    let deals = [Some(1), Some(1000), None, None].map(deals).concat();
    for (index, deal) in deals.iter().enumerate() {
        assert!(!deals[..index].iter().any(|earlier| earlier["deck"] == deal["deck"]), "{index}: {deal}");
    }
}
