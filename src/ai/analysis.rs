//! A game as the champion judges it, each move from the mover's own knowledge.

use serde::Serialize;

use super::{BadBot, Champion, Entrant, HasBots};
use crate::cards::BotRng;
use crate::game::{Bot, BySeat, Next, Record, Seat};
use crate::net::Evaluator;

/// The worlds behind each figure.
const SAMPLES: usize = 128;
/// A smaller cost is within the noise of those worlds.
const LEAST_COST: f64 = 0.02;
/// While a game is open, no chance is so near to 0 or 1 that it would be shown as 0 or 100 %.
const LEAST_CHANCE: f64 = 0.01;
const COSTLIEST: usize = 3;

#[derive(Serialize)]
#[serde(bound = "")]
pub(crate) struct Analysis<G: HasBots> {
    format: u32,
    pub moves: Vec<Judged<G>>,
    /// Places in `moves`: each seat's worst few, the worst first.
    pub costliest: Vec<usize>,
}

#[derive(Serialize)]
#[serde(bound = "")]
pub(crate) struct Judged<G: HasBots> {
    /// Both count from 1.
    pub round: usize,
    pub ply: usize,
    pub seat: Seat,
    #[serde(rename = "move")]
    pub mv: G::Move,
    /// The mover's expected score after the move, a draw counting half.
    pub chance: f64,
    /// What the champion would have played.
    pub best: G::Move,
    /// How much more that move would have scored.
    pub cost: f64,
}

impl<G: HasBots> Analysis<G> {
    /// Judges every move, or only those of one round. The same record always gives the same figures.
    pub fn of(record: &Record<G>, only: Option<usize>) -> Result<Analysis<G>, BadBot> {
        Analysis::of_rounds(record, |round| only.is_none_or(|only| only == round))
    }

    /// Judges the moves of the rounds that are `wanted`. That is asked anew at each move, so the caller can give up.
    pub fn of_rounds(record: &Record<G>, wanted: impl Fn(usize) -> bool) -> Result<Analysis<G>, BadBot> {
        let (defaults, network) = (Entrant::from(Champion::<G>::kind()), G::shipped()?.network);
        let mut champions = BySeat::from_fn(|_| Champion::<G>::new(defaults.params(), Evaluator::new(network.clone())));
        let (mut moves, mut before, mut ply) = (Vec::new(), record.game().clone(), 0);
        record.replay(|game, mv, event| {
            let round = usize::from(game.rounds());
            ply = if mv.is_some() { ply + 1 } else { 0 };
            let verdict = match (mv, before.next()) {
                (Some(mv), Next::Move(seat)) if wanted(round) => {
                    let rng = &mut BotRng::stream(round as u64, ply as u64);
                    Some((seat, mv, judge(&mut champions[seat], before.view(seat), mv, rng)))
                }
                _ => None,
            };
            Seat::ALL.into_iter().for_each(|seat| champions[seat].observe(G::redact(event, Some(seat))));
            if let Some((seat, mv, (best, [result, better]))) = verdict {
                let cost = rounded((better - result) / 2.0);
                let result = match game.next() {
                    // The move may have shown the mover a card.
                    Next::Move(next) if next == seat && !G::INFERS => {
                        champions[seat].network_verdict(game.view(seat)).map_or(result, |(result, _)| result)
                    }
                    _ => result,
                };
                let chance = match game.settled() {
                    Some(outcome) => outcome.halves(seat) as f64 / 2.0,
                    None => rounded((1.0 + result) / 2.0).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE),
                };
                moves.push(Judged { round, ply, seat, mv, chance, best, cost });
            }
            before = game.clone();
        });

        let mut costliest: Vec<usize> = (0..moves.len()).filter(|&at| moves[at].cost >= LEAST_COST).collect();
        costliest.sort_by(|&one, &other| moves[other].cost.total_cmp(&moves[one].cost));
        let mut named = BySeat([0; 2]);
        costliest.retain(|&at| {
            named[moves[at].seat] += 1;
            named[moves[at].seat] <= COSTLIEST
        });
        Ok(Analysis { format: 1, moves, costliest })
    }
}

/// The champion's move, and the expected results of the move played and of that one.
fn judge<G: HasBots>(
    champion: &mut Champion<G>,
    view: G::View<'_>,
    played: G::Move,
    rng: &mut BotRng,
) -> (G::Move, [f32; 2]) {
    let Some((value, greedy)) = champion.network_verdict(view) else {
        return (played, [champion.weigh(view, &[played], SAMPLES, rng)[0]; 2]);
    };
    let best = champion.choose(view, rng).unwrap_or(greedy);
    if best == played && !G::INFERS {
        return (best, [value; 2]);
    }
    let moves = [played, best];
    let results = champion.weigh(view, &moves[usize::from(best == played)..], SAMPLES, rng);
    let (result, better) = (results[0], results[results.len() - 1]);
    // Worlds that ignore what the opponent's play has told can compare two moves, but the level is the network's.
    let bias = if G::INFERS { 0.0 } else { value - better };
    (best, [result + bias, better + bias])
}

fn rounded(chance: f32) -> f64 {
    (f64::from(chance.clamp(0.0, 1.0)) * 1000.0).round() / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::Roster;
    use crate::briscola::Briscola;
    use crate::cactus::Cactus;
    use crate::sim::Sim;

    /// In each fifth of the scale, the mean score must be the mean chance, within three standard errors and a little.
    fn is_calibrated<G: HasBots>(games: u64) {
        let bot = Roster::<G>::default().resolve("policy").unwrap();
        let sim = Sim::new([bot.clone(), bot], 2 * games, 1);
        let mut bins: [Vec<(u64, f64, f64)>; 5] = Default::default();
        for game in 0..games {
            let record = sim.game(2 * game).unwrap();
            for judged in Analysis::of(&record, None).unwrap().moves {
                let score = record.outcome().unwrap().halves(judged.seat) as f64 / 2.0;
                bins[((judged.chance * 5.0) as usize).min(4)].push((game, judged.chance, score));
            }
        }
        for bin in bins {
            // The moves of a game share its luck, so the error is taken over games.
            let misses: Vec<f64> = (bin.chunk_by(|one, other| one.0 == other.0))
                .map(|moves| moves.iter().map(|(_, chance, score)| score - chance).sum())
                .collect();
            let miss = misses.iter().sum::<f64>() / bin.len() as f64;
            let error = misses.iter().map(|miss| miss * miss).sum::<f64>().sqrt() / bin.len() as f64;
            assert!(error < 0.07 && miss.abs() < 3.0 * error + 0.01, "near {}: off by {miss} ± {error}", bin[0].1);
        }
    }

    #[test]
    fn the_win_chance_is_calibrated_in_briscola() {
        is_calibrated::<Briscola>(80);
    }

    #[test]
    fn the_win_chance_is_calibrated_in_cactus() {
        is_calibrated::<Cactus>(400);
    }
}
