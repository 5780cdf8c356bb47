//! The lanes against the scalar engine, game by game, on every instruction set that this processor has.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::ai::{Entrant, HasBots, Roster};
use crate::briscola::Briscola;
use crate::cactus::{Cactus, Limit, Rules};
use crate::cards::BotRng;
use crate::lanes::{Deals, Row, below};
use crate::sim::{Sim, Sprt, Summary, Watch};
use crate::support::simd::Simd;
use crate::tips::{Action, Comparison, Condition, Number, Tip};

fn sim<G: HasBots>(bots: [&str; 2], games: u64, seed: u64) -> Sim<G> {
    Sim::new(bots.map(|spec| Roster::default().resolve(spec).unwrap()), games, seed)
}

/// The summary, the rows, and how many games the lanes played.
fn outputs<G: HasBots>(sim: &Sim<G>, simd: Simd) -> (Summary, String, u64) {
    let mut csv = Vec::new();
    let in_lanes = AtomicU64::new(0);
    let watch = Watch { csv: Some(&mut csv), in_lanes: Some(&in_lanes), ..Watch::default() };
    (sim.clone().simd(simd).run_with(watch).unwrap(), String::from_utf8(csv).unwrap(), in_lanes.into_inner())
}

/// Gives the number of games, and the fewest of them that an instruction set played in lanes.
#[track_caller]
fn assert_same<G: HasBots>(sim: &Sim<G>) -> [u64; 2] {
    let (summary, rows, in_lanes) = outputs(sim, Simd::Scalar);
    assert_eq!(in_lanes, 0);
    let counts = Simd::available().filter(|&simd| simd != Simd::Scalar).map(|simd| {
        let (lanes_summary, lanes_rows, in_lanes) = outputs(sim, simd);
        let difference = rows.lines().zip(lanes_rows.lines()).find(|(scalar, lanes)| scalar != lanes);
        assert_eq!((difference, lanes_rows.len()), (None, rows.len()), "{simd:?}, {sim:?}");
        assert_eq!(lanes_summary, summary, "{simd:?}, {sim:?}");
        in_lanes
    });
    [summary.games, counts.min().expect("the tests run on x86-64 or Arm")]
}

/// One of the bots, with parameters anywhere in their ranges. Whole numbers and the ends of a range make ties.
fn any_bot<G: HasBots>(names: &[&str], rng: &mut BotRng) -> Entrant<G> {
    let bot = Roster::default().resolve(names[rng.below(names.len())]).unwrap();
    let params: Vec<_> = bot.params().iter().map(|(param, _)| param.clone()).collect();
    params.into_iter().fold(bot, |bot, param| {
        let (low, high) = param.range.into_inner();
        let anywhere = low + f64::from(rng.unit()) * (high - low);
        let value = [param.default, param.default, anywhere, anywhere, anywhere.floor(), 0.0, low, high][rng.below(8)];
        bot.with_param(&param.name, value).unwrap()
    })
}

/// A tip whose conditions hold for some of the usual values of their facts.
fn any_tip<G: HasBots>(rng: &mut BotRng) -> Tip<G> {
    let never = rng.below(3) == 0;
    let actions = Vec::from_iter(G::Action::all().into_iter().filter(|action| never || action.is_definite()));
    let action = actions[rng.below(actions.len())];
    let conditions = (0..rng.below(4)).map(|_| {
        let fact = rng.below(G::FACTS.len());
        let usual =
            Vec::from_iter(G::FACTS[fact].all_values().filter(|&value| value >= 0).take([4, 12, 60][rng.below(3)]));
        let number = f64::from(usual[rng.below(usual.len())]) + [0.0, 0.0, 0.0, 0.5][rng.below(4)];
        Condition { fact, comparison: Comparison::SIGNS[rng.below(6)].0, number: Number::Written(number) }
    });
    Tip { never, action, conditions: conditions.collect() }
}

/// Up to 20 tips over one of the bots or none, and then some that are always there.
fn any_tipped_bot<G: HasBots>(last: &[&str], rng: &mut BotRng) -> Entrant<G> {
    let base = if rng.below(3) == 0 { Entrant::plain() } else { any_bot(&["heuristic", "heuristic", "novice"], rng) };
    let tips = (0..rng.below(21)).map(|_| any_tip(rng)).collect();
    let bot = base.with_tips(last).unwrap().under(tips).unwrap();
    let forgetful = bot.clone().with_param("memory", f64::from(rng.unit()));
    forgetful.ok().filter(|_| rng.below(3) == 0).unwrap_or(bot)
}

/// Most pairs of lists differ. Some are the same, and some meet a bot without tips.
fn check_any_tips<G: HasBots>(last: &[&str], games: u64, rules: impl Fn(&mut BotRng) -> G::Rules) {
    let mut in_lanes = 0;
    for case in 0..200 {
        let rng = &mut BotRng::new(case);
        let bot = any_tipped_bot::<G>(last, rng);
        let opponent = match case % 4 {
            0 => bot.clone(),
            1 => any_bot(&["heuristic", "novice"], rng),
            _ => any_tipped_bot(last, rng),
        };
        let sim = Sim::new([bot, opponent], games, case).rules(rules(rng)).threads(1);
        in_lanes += assert_same(&sim)[1];
        assert_eq!(sim.run().unwrap().forfeits, [0, 0], "{sim:?}");
    }
    assert!(2 * in_lanes > 200 * games, "the lanes played only {in_lanes} games");
}

#[test]
fn briscola_is_the_same_for_any_tips() {
    check_any_tips::<Briscola>(&[], 128, |_| Default::default());
}

#[test]
fn cactus_is_the_same_for_any_tips() {
    check_any_tips::<Cactus>(&["call if turn > 12"], 128, |rng| {
        let limit = [0, 0, 1 + rng.below(30), 50][rng.below(4)] as u16;
        Rules { limit: limit.try_into().ok(), free_discard: rng.below(2) == 0 }
    });
}

fn check_any_runs<G: HasBots>(names: &[&str], most_games: usize, rules: impl Fn(&mut BotRng) -> G::Rules) {
    let mut games = 0;
    let mut in_lanes = 0;
    for case in 0..60 {
        let rng = &mut BotRng::new(case);
        let bots = [any_bot::<G>(names, rng), any_bot(names, rng)];
        let length = 1 + rng.below(most_games) as u64;
        let shards = 1 + rng.below(3) as u64;
        let sim = Sim::new(bots, length * shards, rng.next_u64()).shard(shards, shards);
        let counts = assert_same(&sim.rules(rules(rng)).threads(1 + rng.below(3)));
        games += counts[0];
        in_lanes += counts[1];
    }
    assert!(2 * in_lanes > games, "the lanes played only {in_lanes} of {games} games");
}

#[test]
fn briscola_is_the_same_for_any_scripts() {
    check_any_runs::<Briscola>(&["heuristic", "heuristic", "novice", "random"], 1500, |_| Default::default());
}

#[test]
fn a_cactus_round_is_the_same_for_any_scripts() {
    let rules = |rng: &mut BotRng| Rules { limit: None, free_discard: rng.below(2) == 0 };
    check_any_runs::<Cactus>(&["heuristic", "heuristic", "novice"], 2500, rules);
}

#[test]
fn a_cactus_match_is_the_same_for_any_scripts_and_limit() {
    let rules = |rng: &mut BotRng| {
        let limit = [1 + rng.below(30), 50, 1 + rng.below(300)][rng.below(3)] as u16;
        Rules { limit: limit.try_into().ok(), free_discard: rng.below(2) == 0 }
    };
    check_any_runs::<Cactus>(&["heuristic", "heuristic", "novice"], 400, rules);
}

#[test]
fn a_match_is_capped_after_the_same_round() {
    let rules = Rules::default().with_limit(Limit::try_from(10_000).unwrap());
    let sim = sim::<Cactus>(["heuristic", "heuristic"], 32, 1).rules(rules);
    assert_eq!(assert_same(&sim), [32, 32]);
    assert!(sim.run().unwrap().capped > 0);
}

#[test]
fn pairs_whose_numbers_exceed_32_bits_are_the_same() {
    let sim = sim::<Cactus>(["heuristic", "novice"], 1_000_000_000_000, 1).shard(100_000, 100_000).threads(1);
    let first_rows = |simd| {
        let mut csv = Vec::new();
        let stop = AtomicBool::new(false);
        let done = AtomicU64::new(0);
        let watch = Watch { csv: Some(&mut csv), stop: Some(&stop), ..Watch::default() };
        let progress = |games| stop.store(done.fetch_add(games, Relaxed) >= 500, Relaxed);
        assert!(sim.clone().simd(simd).run_with(Watch { progress: Some(&progress), ..watch }).unwrap().interrupted);
        String::from_utf8(csv).unwrap().lines().take(500).collect::<String>()
    };
    assert!(Simd::available().all(|simd| first_rows(simd) == first_rows(Simd::Scalar)));
}

#[test]
fn the_pair_in_which_seed_7_rejects_a_word_goes_to_the_scalar_engine() {
    const PAIR: u64 = 461_293;
    for simd in Simd::available() {
        let mut deals = Deals::new();
        deals.deal(simd, 7, &Row::all(PAIR), 0);
        assert!(deals.doubtful[0]);
    }
    fn around_it<G: HasBots>(bots: [&str; 2]) -> [u64; 2] {
        assert_same(&sim::<G>(bots, 1_000_000, 7).shard(PAIR / 100 + 1, 5000))
    }
    assert_eq!(around_it::<Briscola>(["heuristic", "random"]), [200, 198]);
    assert_eq!(around_it::<Cactus>(["heuristic", "heuristic"]), [200, 198]);
}

#[test]
fn the_sampler_is_right_wherever_it_is_sure() {
    for bound in 2..=40_u8 {
        let steps = (0..=u64::from(bound)).map(|step| (step << 32) / u64::from(bound));
        for word in steps.flat_map(|step| (0..2000).map(move |near| (step + near).wrapping_sub(1000) as u32)) {
            let product = u64::from(word) * u64::from(bound);
            let (number, unsure) = below(bound, word);
            let never_rejected = product as u32 >= bound.into();
            assert!(unsure || (never_rejected && u64::from(number) == product >> 32), "{word} below {bound}");
        }
    }
}

#[test]
fn a_round_that_outlasts_the_stock_goes_to_the_scalar_engine() {
    let patient = "heuristic:call_lead=40,impatience=0";
    assert_eq!(assert_same(&sim::<Cactus>([patient, patient], 200, 1)), [200, 0]);
    let [games, in_lanes] = assert_same(&sim::<Cactus>([patient, "heuristic:call_lead=32,impatience=1"], 600, 1));
    assert!((1..games).contains(&in_lanes), "{in_lanes}");
}

#[test]
fn a_bot_that_takes_penalty_cards_stays_on_the_scalar_path() {
    assert_eq!(assert_same(&sim::<Cactus>(["random", "novice"], 200, 1)), [200, 0]);
}

#[test]
fn forgetful_bots_forget_the_same_cards() {
    for (bots, limit) in [(["easy", "novice"], None), (["heuristic", "medium"], None), (["easy", "medium"], Some(50))] {
        let rules = Rules { limit: limit.map(|limit| Limit::try_from(limit).unwrap()), free_discard: false };
        let [games, in_lanes] = assert_same(&sim::<Cactus>(bots, 4000, 1).rules(rules));
        assert!(in_lanes > games * 9 / 10, "{in_lanes} of {games}");
    }
}

#[test]
fn an_sprt_stops_at_the_same_game() {
    for seed in 0..6 {
        let cactus = sim::<Cactus>(["tuned", "heuristic"], 1_000_000, seed).sprt(Sprt::new(0.0, 10.0));
        let briscola = sim::<Briscola>(["medium", "novice"], 1_000_000, seed).sprt(Sprt::new(0.0, 10.0));
        for [games, in_lanes] in [assert_same(&cactus.threads(3)), assert_same(&briscola.threads(2))] {
            assert!(games < 1_000_000 && in_lanes > games / 2, "{in_lanes} of {games}");
        }
    }
}
