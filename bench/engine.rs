//! The engine on one thread: whole runs for each pairing of the cheap bots, and the parts that they are made of.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use mazzo::ai::{HasBots, Roster};
use mazzo::briscola::Briscola;
use mazzo::cactus::Cactus;
use mazzo::game::{Record, Seeded};
use mazzo::sim::Sim;

const GAMES: u64 = 20_000;

fn sim<G: HasBots>(bots: [&str; 2]) -> Sim<G> {
    let roster = Roster::default();
    Sim::new(bots.map(|name| roster.resolve(name).expect("a built-in bot")), GAMES, 1).threads(1)
}

fn runs<G: HasBots>(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group(G::NAME);
    group.throughput(Throughput::Elements(GAMES));
    for bots in [["random", "random"], ["heuristic", "novice"], ["heuristic", "heuristic"]] {
        let sim = sim::<G>(bots);
        group.bench_function(bots.join(" against "), |bench| bench.iter(|| sim.run()));
    }
}

fn records<G: HasBots>(criterion: &mut Criterion) {
    let record = sim::<G>(["heuristic", "novice"]).game(0).expect("built-in bots start");
    let line = serde_json::to_string(&record).expect("a record is plain JSON");
    let mut group = criterion.benchmark_group(G::NAME);
    group.bench_function("write a record", |bench| bench.iter(|| serde_json::to_string(black_box(&record))));
    group.bench_function("verify a record", |bench| bench.iter(|| black_box(&line).parse::<Record<G>>()));
}

fn shuffle(criterion: &mut Criterion) {
    criterion.bench_function("shuffle", |bench| bench.iter(|| Seeded::new(1, black_box(2))));
}

criterion_group!(benches, shuffle, runs::<Briscola>, runs::<Cactus>, records::<Briscola>, records::<Cactus>);
criterion_main!(benches);
