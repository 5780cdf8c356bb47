//! Splitting a run into shards, and merging them.

use mazzo::ai::{Entrant, HasBots, Kind, Param, Roster};
use mazzo::briscola::{Briscola, BriscolaView};
use mazzo::cactus::Cactus;
use mazzo::cards::{BotRng, Card};
use mazzo::game::{Bot, Forfeit};
use mazzo::sim::{Error, MAX_GAMES, MAX_SHARDS, Sim, Summary};
use serde_json::{Value, json};

use crate::sim::{against_novice, outputs, sim, without_intervals};
use crate::table::limit;

fn check_shards<G: HasBots>(sim: &Sim<G>, count: u64) {
    let (whole, csv, records) = outputs(sim);
    let shards: Vec<_> = (1..=count).map(|index| outputs(&sim.clone().shard(index, count))).collect();
    let rows = shards.iter().flat_map(|(_, csv, _)| csv.lines().skip(1));
    assert!(rows.eq(csv.lines().skip(1)));
    assert!(shards.iter().flat_map(|(.., records)| records.lines()).eq(records.lines()));

    let pairs = whole.games / 2 / count;
    assert!(shards.iter().all(|(shard, ..)| (pairs..=pairs + 1).contains(&(shard.games / 2))));
    assert!(shards.iter().rev().skip(1).all(|(shard, ..)| shard.games % 2 == 0));
    assert_eq!(Summary::merge(shards.into_iter().map(|(shard, ..)| shard).enumerate().rev()).unwrap(), whole);
}

#[test]
fn shards_hold_each_game_once_and_merge_into_the_whole_run() {
    for games in [1, 2, 5, 200, 201] {
        for count in [1, 2, 7] {
            check_shards(&sim::<Cactus>(["heuristic", "novice"], games, 1).rules(limit(20)), count);
            check_shards(&against_novice(|_, _| Err(Forfeit::new("timeout")), games), count);
        }
    }
}

#[test]
fn a_shard_must_exist() {
    for (index, count) in [(0, 2), (3, 2), (0, 0), (1, MAX_SHARDS + 1)] {
        let result = sim::<Cactus>(["random"; 2], MAX_GAMES, 1).shard(index, count).run();
        assert!(matches!(result, Err(Error::OutOfRange { .. })), "{index}/{count}");
    }
}

#[test]
fn missing_shards_are_listed() {
    let refusal = |count| {
        let shard = sim::<Cactus>(["random"; 2], 10, 1).shard(2, count).run().unwrap();
        Summary::merge([("b", shard)]).unwrap_err().to_string()
    };
    assert_eq!(refusal(2), "shard 1/2 is missing from the run of b");
    assert_eq!(refusal(3), "shards 1/3, 3/3 are missing from the run of b");
    assert!(refusal(100).ends_with("21/100 and 79 more are missing from the run of b"));
    assert!(Summary::merge::<&str>([]).is_err());
}

#[test]
fn a_shard_that_was_changed_is_refused_by_name() {
    let [a, b] = [1, 2].map(|index| sim::<Cactus>(["heuristic", "novice"], 400, 1).shard(index, 2).run().unwrap());
    let cases: [(&str, Value, &str); 21] = [
        ("/format", json!(2), "has format 2"),
        ("/shard", json!(null), "not a shard"),
        ("/version", json!("0.0.0"), "different runs: version"),
        ("/game", json!("briscola"), "different runs: game"),
        ("/rules/limit", json!(50), "rules.limit is 50 and null"),
        ("/seed", json!(2), "seed is 2 and 1"),
        ("/bots/1", json!("random"), "different runs: bots[1]"),
        ("/params/0/memory", json!(0.5), "params[0].memory is 0.5 and 1.0"),
        ("/weights/0", json!("abc"), "different runs: weights[0]"),
        ("/shard/index", json!(3), "index must be from 1 to 2"),
        ("/shard/total_games", json!(402), "the share of shard 2/2 is 202"),
        ("/games", json!(198), "games is 198"),
        ("/wins/0", json!(u64::MAX), "wins and draws"),
        ("/pairs", json!([100, 0, 0, 0, 0]), "its pairs"),
        ("/pairs/4", json!(u64::MAX), "its pairs"),
        ("/first_seat_wins", json!(u64::MAX), "first_seat_wins"),
        ("/turns", json!(u64::MAX), "its turns"),
        ("/capped", json!(201), "capped"),
        ("/forfeit_causes/0", json!({"a": u64::MAX, "b": 1}), "forfeit_causes"),
        ("/total_points/1", json!(1), "mean_points[1] is"),
        ("/score", json!(0.1), "score is 0.1"),
    ];
    for (pointer, value, words) in cases {
        let mut changed = json!(b);
        *changed.pointer_mut(pointer).unwrap() = value;
        let shards = [("sound", a.clone()), ("changed", serde_json::from_value(changed).unwrap())];
        let refusal = Summary::merge(shards).unwrap_err().to_string();
        assert!(refusal.starts_with("changed ") && refusal.contains(words), "{pointer}: {refusal}");
    }
}

#[test]
fn stored_shards_still_merge() {
    let shards = include_str!("../fixtures/summary-v1-shards.jsonl").lines();
    let merged = Summary::merge(shards.map(|line| serde_json::from_str(line).unwrap()).enumerate()).unwrap();
    let fresh = sim::<Cactus>(["novice", "random"], 1001, 1).rules(limit(50)).run().unwrap();
    assert_eq!((merged.score_ci, merged.first_seat_ci), (fresh.score_ci, fresh.first_seat_ci));
    let stored = serde_json::from_str(include_str!("../fixtures/summary-v1.json")).unwrap();
    assert_eq!(without_intervals(merged), without_intervals(stored));
}

#[test]
fn shards_of_two_rust_bots_with_one_name_are_refused() {
    struct Nth(usize);
    impl Bot<Briscola> for Nth {
        fn choose(&mut self, view: BriscolaView<'_>, _: &mut BotRng) -> Result<Card, Forfeit> {
            Ok(view.hand().iter().cycle().nth(self.0).unwrap())
        }
    }
    let nth = Kind::new("nth", "", &[Param::integer("nth", 0, 0..=2, "")], |params| Nth(params["nth"] as usize));
    let shard = |value: f64, index: u64| {
        let bot = Entrant::from(nth.clone()).with_param("nth", value).unwrap();
        let sim = Sim::new([bot, Roster::default().resolve("novice").unwrap()], 4, 1);
        (index, sim.shard(index, 2).run().unwrap())
    };
    let refusal = |second| Summary::merge([shard(0.0, 1), second]).unwrap_err().to_string();
    assert_eq!(Summary::merge([shard(0.0, 1), shard(0.0, 2)]).unwrap().games, 4);
    assert!(refusal(shard(1.0, 2)).contains("for bot nth, its params.nth is 1 and 0"));

    let capturing = |nth: usize, index: u64| {
        let bot = Kind::new("nth", "", &[], move |_| Nth(nth)).into();
        let sim = Sim::new([bot, Roster::default().resolve("novice").unwrap()], 4, 1);
        (index, sim.shard(index, 2).run().unwrap())
    };
    assert_eq!(Summary::merge([capturing(0, 1), capturing(0, 2)]).unwrap().games, 4);
    let refused = Summary::merge([capturing(0, 1), capturing(1, 2)]).unwrap_err().to_string();
    assert!(refused.contains("for bot nth, its play against random moves differs"), "{refused}");

    let mut rebuilt = serde_json::json!(shard(0.0, 2).1);
    *rebuilt.pointer_mut("/fingerprints/0/files/the executable").unwrap() = "another".into();
    assert!(refusal((2, serde_json::from_value(rebuilt).unwrap())).contains("for bot nth, the executable differs"));
}
