//! Search and networks: the exact ending, the order of strength, and files of weights.

use std::fs;

use mazzo::ai::{HasBots, Roster, Worlds};
use mazzo::briscola::Briscola;
use mazzo::cactus::{Cactus, Rules};
use mazzo::cards::{BotRng, Card};
use mazzo::game::{Bot, Chance, Game, Next, Seat, View};
use mazzo::sim::{Sim, Summary};

use crate::table::{bot, limit};
use crate::worlds::positions;

const WEIGHTS: [&[u8]; 2] = [
    include_bytes!("../fixtures/weights-v1-briscola.weights"),
    include_bytes!("../fixtures/weights-v1-cactus.weights"),
];

/// Seat 0's final points after this card and the best play of both, by trying every line.
fn brute_force(game: &Briscola, card: Card) -> u16 {
    let mut game = game.clone();
    game.play(card, &mut BotRng::new(0)).unwrap();
    let Next::Move(seat) = game.next() else { return game.totals()[Seat::Zero] };
    best(&game, seat)
}

fn best(game: &Briscola, seat: Seat) -> u16 {
    let ends = game.hand(seat).iter().map(|card| brute_force(game, card));
    if seat == Seat::Zero { ends.max() } else { ends.min() }.unwrap()
}

#[test]
fn the_ending_is_played_as_well_as_brute_force_plays_it() {
    let mut rng = BotRng::new(1);
    let mut mattered = 0;
    let mut bots = ["heuristic", "search:samples=1", "champion"].map(|name| (name, bot::<Briscola>(name)));
    for _ in 0..500 {
        let mut game = Briscola::new(&Default::default(), Seat::Zero);
        game.deal(&rng.deck(0)).unwrap();
        while let Next::Move(seat) = game.next() {
            let random = game.view(seat).random_move(&mut rng).unwrap();
            if game.view(seat).stock() == 0 {
                for (name, bot) in &mut bots {
                    let card = bot.choose(game.view(seat), &mut rng).unwrap();
                    assert_eq!(brute_force(&game, card), best(&game, seat), "{name} in {game:?}");
                }
                mattered += u32::from(brute_force(&game, random) != best(&game, seat));
            }
            game.play(random, &mut rng).unwrap();
        }
    }
    assert!(mattered > 300);
}

fn play<G: HasBots>(bots: [&str; 2], rules: G::Rules, games: u64) -> Summary {
    Sim::<G>::new(bots.map(|bot| Roster::default().resolve(bot).unwrap()), games, 1).rules(rules).run().unwrap()
}

#[track_caller]
fn assert_beats<G: HasBots>(bots: [&str; 2], rules: G::Rules, games: u64) {
    let summary = play::<G>(bots, rules, games);
    assert!(summary.score_ci.unwrap()[0] > 0.5 && summary.capped + summary.forfeits[0] == 0, "{summary}");
}

#[test]
fn the_stronger_bots_beat_the_scripts_under_all_rules() {
    assert_beats::<Briscola>(["search", "novice"], Default::default(), 400);
    assert_beats::<Briscola>(["policy", "tuned"], Default::default(), 600);
    for rules in [Rules::default(), Rules::default().with_free_discard()] {
        assert_beats::<Cactus>(["policy", "heuristic"], rules, 4000);
    }
    for rules in [limit(20), limit(50).with_free_discard(), limit(300)] {
        assert_beats::<Cactus>(["policy", "heuristic"], rules, 600);
    }
}

/// Where the champion overrules its network, advice from other worlds must side with it.
fn search_improves_on_the_network<G: HasBots>(games: u64) {
    let bots = ["champion", "policy"].map(|bot| Roster::<G>::default().resolve(bot).unwrap());
    let sim = Sim::new(bots, 2 * games, 1);
    let mut network = bot::<G>("policy");
    let mut gains = Vec::new();
    for record in (0..games).map(|game| sim.game(2 * game).unwrap()) {
        for (real, &played) in positions(&record).iter().zip(&record.rounds()[0].moves) {
            if real.next() != Next::Move(Seat::Zero) {
                continue;
            }
            network.start(Seat::Zero, 0);
            real.replay(|_, _, event| network.observe(G::redact(event, Some(Seat::Zero))));
            let unsearched = network.choose(real.game().view(Seat::Zero), &mut BotRng::new(0)).unwrap();
            if unsearched != played {
                let advice = Worlds::from_record(real.clone(), Seat::Zero).advise(Some(400), 7).unwrap();
                let chance = |mv| advice.moves.iter().find(|tried| tried.mv == mv).unwrap().chance;
                gains.extend((!advice.exact).then(|| chance(played) - chance(unsearched)));
            }
        }
    }
    let (sum, squares) = (gains.iter().sum::<f64>(), gains.iter().map(|gain| gain * gain).sum::<f64>());
    assert!(sum > 2.5 * squares.sqrt(), "{} moves gain {sum} ± {}", gains.len(), squares.sqrt());
}

#[test]
fn search_improves_on_the_network_in_briscola() {
    search_improves_on_the_network::<Briscola>(100);
}

#[test]
fn search_improves_on_the_network_in_cactus() {
    search_improves_on_the_network::<Cactus>(500);
}

#[test]
fn the_cactus_network_lands_on_the_limit_more_often_than_the_novice() {
    let bots = ["policy", "novice"].map(|bot| Roster::<Cactus>::default().resolve(bot).unwrap());
    let sim = Sim::new(bots, 600, 1).rules(limit(50));
    let mut halvings = [0; 2];
    for index in 0..600 {
        let mut totals = [0; 2];
        for round in sim.game(index).unwrap().rounds() {
            for seat in 0..2 {
                totals[seat] += round.points.unwrap().0[seat];
                if totals[seat] == 50 {
                    totals[seat] = 25;
                    halvings[seat ^ (index % 2) as usize] += 1;
                }
            }
        }
    }
    assert!(halvings[0] > halvings[1] * 3 / 2, "{halvings:?}");
}

/// Plays a bot file with these weights against the novice.
fn with_weights<G: HasBots>(base: &str, weights: &[u8]) -> Result<Summary, String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bot.toml");
    fs::write(&file, format!("base = \"{base}\"\nweights = \"net.weights\"")).unwrap();
    fs::write(folder.path().join("net.weights"), weights).unwrap();
    Roster::<G>::default().resolve(file.to_str().unwrap()).map_err(|error| error.to_string())?;
    Ok(play::<G>([file.to_str().unwrap(), "novice"], Default::default(), 200))
}

#[test]
fn weights_of_format_1_play_as_they_always_did() {
    let briscola = with_weights::<Briscola>("policy", WEIGHTS[0]).unwrap();
    let cactus = with_weights::<Cactus>("policy", WEIGHTS[1]).unwrap();
    assert_eq!((briscola.total_points, cactus.total_points), ([12486, 11514], [2104, 2475]));
    assert_eq!(
        (briscola.weights[0].as_deref(), &briscola.weights[1]),
        (Some("d700486291c5b695426bb367ff5a20bc75298c65f9f43d15a5910a982347f1f2"), &None)
    );
}

#[test]
fn damaged_and_foreign_weights_are_refused_by_name() {
    let whole = WEIGHTS[0];
    let body = whole.iter().position(|&byte| byte == b'\n').unwrap();
    let edited = |from: &str, to: &str| {
        [String::from_utf8_lossy(&whole[..body]).replace(from, to).as_bytes(), &whole[body..]].concat()
    };
    let poisoned = |value: f32| [&whole[..whole.len() - 4], &value.to_le_bytes()].concat();
    for (bytes, cause) in [
        (whole[..whole.len() - 1].to_vec(), "truncated"),
        ([whole, b"\n"].concat(), "too long"),
        (Vec::new(), "not a file of weights"),
        (b"PK\x03\x04\n".to_vec(), "not a file of weights"),
        (WEIGHTS[1].to_vec(), "plays cactus, not briscola"),
        (edited("\"format\":1", "\"format\":2"), "format 2"),
        (edited("\"encoding\":1", "\"encoding\":9"), "encoding 9"),
        (edited("[64]", "[6400000000]"), "multiple of 64 up to 2048"),
        (poisoned(f32::NAN), "not finite"),
        (poisoned(f32::INFINITY), "not finite"),
    ] {
        let error = with_weights::<Briscola>("policy", &bytes).unwrap_err();
        assert!(["bot.toml, line 2", "net.weights", cause].iter().all(|words| error.contains(words)), "{error}");
    }
    assert!(with_weights::<Briscola>("heuristic", whole).unwrap_err().contains("heuristic has no network"));
}
