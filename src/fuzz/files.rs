//! Whatever a reader accepts can be used, and written again.

use std::fs;

use engine::ai::{Entrant, HasBots, Roster, Worlds, policy};
use engine::briscola::Briscola;
use engine::cactus::Cactus;
use engine::cards::BotRng;
use engine::files;
use engine::game::{Next, Record};
use engine::identity::Fingerprint;
use engine::net::Weights;
use engine::sim::{Sim, Summary};

use super::{check, fixture};
use crate::lang::Lang;
use crate::scene::{Present, Sight, transcript};

fn records<G: Present>() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let lines = ["record", "save"].map(|kind| fixture(&format!("{kind}-v1-{}.jsonl", G::NAME))).concat();
    let mut samples: Vec<Vec<u8>> = lines.split_inclusive(|&byte| byte == b'\n').map(Vec::from).collect();
    samples.push([b"[\n", &samples[1][..], b",", &samples[3][..], b"]"].concat());
    check(1000, &samples, |bytes| {
        fs::write(&path, bytes).unwrap();
        let Ok(records) = files::records::<G>(&path).unwrap().collect::<Result<Vec<_>, _>>() else { return false };
        for record in &records {
            let written = serde_json::to_string(record).unwrap();
            assert_eq!(serde_json::to_string(&written.parse::<Record<G>>().unwrap()).unwrap(), written);
            assert!(!transcript(record, Sight::All, Vec::new(), Lang::En).concat().contains('\x1b'));
        }
        true
    });
}

#[test]
fn briscola_records() {
    records::<Briscola>();
}

#[test]
fn cactus_records() {
    records::<Cactus>();
}

/// The views that the mover had in some recorded games.
fn views<G: HasBots>() {
    for line in String::from_utf8(fixture(&format!("record-v1-{}.jsonl", G::NAME))).unwrap().lines().take(3) {
        let record = line.parse::<Record<G>>().unwrap();
        let mut samples = Vec::new();
        record.retrace(|so_far, _| {
            if let Next::Move(seat) = so_far.next() {
                samples.push(serde_json::json!(so_far.describe(seat)).to_string());
            }
        });
        check(600, &samples, |bytes| {
            let worlds = Worlds::<G>::from_view(record.game().rules(), &String::from_utf8_lossy(bytes));
            worlds.is_ok_and(|worlds| {
                serde_json::to_string(&worlds.sample(&mut BotRng::new(1))).unwrap().parse::<Record<G>>().unwrap();
                !worlds.advise(Some(1), 1).unwrap().moves.is_empty()
            })
        });
    }
}

#[test]
fn briscola_views() {
    views::<Briscola>();
}

#[test]
fn cactus_views() {
    views::<Cactus>();
}

fn plays<G: HasBots>(bot: Entrant<G>) {
    let summary = Sim::new([bot, Roster::default().resolve("novice").unwrap()], 2, 1).threads(1).run().unwrap();
    assert_eq!(summary.forfeits, [0, 0]);
}

#[test]
fn bot_files() {
    let folder = tempfile::tempdir().unwrap();
    let [path, copy] = ["bot.toml", "copy.toml"].map(|name| folder.path().join(name));
    let samples = [
        fixture("bot-v1-base.toml"),
        fixture("bot-v1-command.toml"),
        fixture("bot-v1-tips.toml"),
        include_bytes!("../../bots/cactus/tuned.toml").into(),
    ];
    let load = |path: &std::path::Path| Roster::<Cactus>::default().resolve(path.to_str().unwrap());
    check(1000, &samples, |bytes| {
        fs::write(&path, bytes).unwrap();
        let Ok(bot) = load(&path) else { return false };
        fs::write(&copy, bot.to_toml("A copy", folder.path())).unwrap();
        assert_eq!(Fingerprint::of_settings(&load(&copy).unwrap()), Fingerprint::of_settings(&bot));
        // A damaged command could name any program.
        if !bot.is_external() {
            plays(bot);
        }
        true
    });
}

fn tips<G: HasBots>(samples: &[&str]) {
    let base = Roster::<G>::default().resolve("heuristic").unwrap();
    check(3000, samples, |bytes| {
        let Ok(tip) = base.read_tip(&String::from_utf8_lossy(bytes)) else { return false };
        assert_eq!(base.read_tip(&tip.to_string()).unwrap().to_string(), tip.to_string());
        assert!(base.says(&tip).iter().all(|sentence| sentence.contains('.')));
        plays(base.clone().under(vec![tip]).unwrap());
        true
    });
}

#[test]
fn briscola_tips() {
    tips::<Briscola>(&[
        "never lead the ace of trumps if trick < 11 and their points ≥ lead_cost",
        "Take with lowest plain court, when not table_trump && stock != 2.",
    ]);
}

#[test]
fn cactus_tips() {
    tips::<Cactus>(&[
        "swap highest for unknown if to_limit >= -3 and called and total != 300",
        "never replace to limit if round = 2 and drawn <= call_lead",
    ]);
}

#[test]
fn weights() {
    check(150, &[fixture("weights-v1-briscola.weights")], |bytes| {
        let Ok(weights) = Weights::from_bytes::<Briscola>(bytes) else { return false };
        plays(Entrant::<Briscola>::from(policy()).with_weights(weights).unwrap());
        true
    });
}

#[test]
fn summaries() {
    let bots = ["heuristic", "novice"].map(|bot| Roster::<Cactus>::default().resolve(bot).unwrap());
    let shard = |index| Sim::new(bots.clone(), 40, 1).shard(index, 2).run().unwrap();
    let first = serde_json::to_vec(&shard(1)).unwrap();
    let second = shard(2);
    check(3000, &[first], |bytes| {
        let Ok(summary) = Summary::read::<Cactus>(&String::from_utf8_lossy(bytes)) else { return false };
        assert!(!summary.to_string().contains('\x1b'));
        let Ok(whole) = Summary::merge([("first", summary), ("second", second.clone())]) else { return false };
        assert_eq!((whole.games, whole.wins[0] + whole.wins[1] + whole.draws), (40, 40));
        true
    });
}
