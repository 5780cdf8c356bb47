//! A whole game's luck, costs and leaks, in few enough bytes to keep beside its record.

use std::collections::BTreeMap;

use engine::ai::{Analysis, HasBots};
use engine::game::{BySeat, Seat};
use serde::Serialize;

#[derive(Serialize)]
pub struct Summary {
    format: u32,
    luck: BySeat<f64>,
    cost: BySeat<f64>,
    leaks: Vec<Leak>,
}

#[derive(Serialize)]
struct Leak {
    seat: Seat,
    /// In English and in Italian.
    kind: [&'static str; 2],
    times: usize,
    cost: f64,
    worst: Slip,
}

#[derive(Clone, Copy, Serialize)]
struct Slip {
    round: usize,
    ply: usize,
    cost: f64,
}

impl Summary {
    pub fn of<G: HasBots>(analysis: &Analysis<G>) -> Summary {
        let mut leaks = BTreeMap::new();
        for judged in &analysis.moves {
            let Some(kind) = judged.leak else { continue };
            let slip = Slip { round: judged.round, ply: judged.ply, cost: judged.cost };
            let first = Leak { seat: judged.seat, kind: G::LEAKS[kind], times: 0, cost: 0.0, worst: slip };
            let leak = leaks.entry((judged.seat.index(), kind)).or_insert(first);
            leak.times += 1;
            leak.cost += slip.cost;
            if slip.cost > leak.worst.cost {
                leak.worst = slip;
            }
        }
        Summary { format: 1, luck: analysis.luck, cost: analysis.cost, leaks: leaks.into_values().collect() }
    }
}
