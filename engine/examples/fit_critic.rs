//! Trains a game's critic, which measures luck, on games between the built-in bots:
//!
//! ```sh
//! cargo run --release -p mazzo-engine --features fit-critic --example fit_critic -- briscola 2000000 bots/briscola/critic.weights
//! ```

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use mazzo_engine::ai::{Appraisal, Critic, HasBots, Roster, Searchable};
use mazzo_engine::cards::BotRng;
use mazzo_engine::game::driver::{Driver, Seated};
use mazzo_engine::game::{Bot, BySeat, Record, Seat};
use mazzo_engine::judge::Luck;
use mazzo_engine::learning::{Backward, Buffer, Optimizer, initialize};
use mazzo_engine::net::{Network, Weights};
use mazzo_engine::sim::Sim;
use mazzo_engine::with_game;

const LAYERS: [usize; 2] = [128, 64];
const BATCH_GAMES: u64 = 128;
const RATE: f32 = 0.003;
/// The λ of temporal-difference learning.
const LAMBDA: f32 = 0.5;
/// A critic serves all players, but those who play well matter most.
const PLAYERS: [&str; 6] = ["policy", "policy", "policy", "heuristic", "heuristic", "novice"];

fn main() -> Result<()> {
    let [_, game, games, path] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: fit_critic GAME GAMES FILE")
    };
    let weights =
        with_game!(game, Weights::write(G::CRITIC, &*fit::<G>(games.parse()?)?)).context("there is no such game")?;
    mazzo_engine::files::write(path.as_ref(), &weights)
}

fn fit<G: HasBots>(games: u64) -> Result<Arc<Network>> {
    let mut rng = BotRng::new(1);
    let mut network = Network::shaped(G::CRITIC, &LAYERS).map_err(anyhow::Error::msg)?;
    initialize(&mut network, &mut rng);
    let mut optimizer = Optimizer::new(&network);
    let mut gradient = vec![0.0; network.values().len()];
    let mut network = Arc::new(network);
    let mut buffer = Buffer::default();
    let mut pass = Backward::default();
    let roster = Roster::<G>::default();
    let players = PLAYERS.iter().map(|name| roster.resolve(name)).collect::<Result<Vec<_>, _>>()?;

    let steps = games.div_ceil(BATCH_GAMES);
    for step in 1..=steps {
        let mut critic = Critic::new(network.clone())?;
        gradient.fill(0.0);
        for _ in 0..BATCH_GAMES {
            let [zero, one] = [(); 2].map(|()| players[rng.below(players.len())].bot());
            learn_from(&play([zero?, one?], &mut rng), &mut critic, &mut buffer);
            if buffer.decisions.len() > 192 {
                buffer.backward(&network, 0.0, &mut pass, &mut gradient);
            }
        }
        buffer.backward(&network, 0.0, &mut pass, &mut gradient);
        drop(critic);
        let rate = RATE * (1.0 - step as f32 / steps as f32) * (step as f32 / 50.0).min(1.0);
        optimizer.step(Arc::make_mut(&mut network), &gradient, rate);
        if step % steps.div_ceil(2) == 0 || step == steps {
            eprintln!("{} games: luck leaves {:.3} of the variance", step * BATCH_GAMES, variance_left::<G>(&network)?);
        }
    }
    Ok(network)
}

fn play<G: HasBots>(bots: [Box<dyn Bot<G>>; 2], rng: &mut BotRng) -> Record<G> {
    let mut record = Record::new(&G::self_play_rules(rng), Seat::Zero, BySeat::default());
    let seats = BySeat(bots).map(|bot| Some(Seated { bot, rng: BotRng::new(rng.next_u64()) }));
    Driver::start(&mut record, seats, BotRng::new(rng.next_u64())).advance();
    record
}

/// Keeps each position in which the critic may be asked, with the error of its value there.
fn learn_from<G: HasBots>(record: &Record<G>, critic: &mut Critic<G>, buffer: &mut Buffer) {
    let mut kept = Vec::new();
    let mut unseen = Vec::new();
    let mut trail = G::Trail::default();
    record.replay(|game, _, event| {
        G::follow(&mut trail, event);
        let before = std::mem::replace(&mut unseen, game.unseen_by_all());
        if before != unseen
            && let Appraisal::Open(side) = critic.appraise(game.clone(), trail)
        {
            kept.push((buffer.keep(&critic.evaluator), if side == Seat::Zero { 1.0 } else { -1.0 }));
        }
    });
    let mut later = record.outcome().expect("bots finish their games").score(Seat::Zero) as f32 * 2.0 - 1.0;
    for (at, sign) in kept.into_iter().rev() {
        let decision = &mut buffer.decisions[at];
        let value = sign * decision.expected[0];
        decision.errors[0] = sign * (later - value);
        later = value + LAMBDA * (later - value);
    }
}

/// The variance of the pairs of `policy` against `heuristic` without their luck, over that with it.
fn variance_left<G: HasBots>(network: &Arc<Network>) -> Result<f64> {
    const PAIRS: u64 = 2000;
    let roster = Roster::<G>::default();
    let sim = Sim::new([roster.resolve("policy")?, roster.resolve("heuristic")?], 2 * PAIRS, 1);
    let mut luck = Luck::by(network.clone())?;
    let mut pairs = vec![[0.0; 2]; PAIRS as usize];
    for (index, seat) in (0..2 * PAIRS).zip(Seat::ALL.into_iter().cycle()) {
        let record = sim.game(index)?;
        let score = record.outcome().expect("bots finish their games").score(seat);
        let [raw, adjusted] = &mut pairs[index as usize / 2];
        *raw += score;
        *adjusted += score - luck.of(&record, seat);
    }
    let [raw, adjusted] = [0, 1].map(|at| {
        let mean = pairs.iter().map(|pair| pair[at]).sum::<f64>() / PAIRS as f64;
        pairs.iter().map(|pair| (pair[at] - mean).powi(2)).sum::<f64>()
    });
    Ok(adjusted / raw)
}
