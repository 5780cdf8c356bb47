//! The engine on one thread: whole runs for each pairing of the cheap bots, and the parts that they are made of.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use engine::support::simd::Simd;
use mazzo::ai::{HasBots, Roster};
use mazzo::briscola::Briscola;
use mazzo::cactus::{Cactus, Limit, Rules};
use mazzo::game::{Record, Seeded};
use mazzo::sim::Sim;

const GAMES: u64 = 20_000;

fn sim<G: HasBots>(bots: [&str; 2]) -> Sim<G> {
    let roster = Roster::default();
    Sim::new(bots.map(|name| roster.resolve(name).expect("the bot is in the repository")), GAMES, 1).threads(1)
}

/// Each pairing on the scalar engine, and in the lanes of every instruction set that this processor has.
fn runs<G: HasBots>(criterion: &mut Criterion, name: &str, rules: G::Rules, pairings: &[[&str; 2]]) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(GAMES));
    for &bots in pairings {
        for simd in Simd::available() {
            let sim = sim::<G>(bots).rules(rules).simd(simd);
            group.bench_function(BenchmarkId::new(bots.join(" against "), simd.name()), |bench| {
                bench.iter(|| sim.run())
            });
        }
    }
}

fn scripts(criterion: &mut Criterion) {
    let pairings = [["heuristic", "novice"], ["heuristic", "heuristic"], ["random", "random"]];
    runs::<Briscola>(criterion, "briscola", Default::default(), &pairings);
    runs::<Cactus>(criterion, "cactus", Default::default(), &pairings[..2]);
    runs::<Cactus>(criterion, "cactus", Default::default(), &[["medium", "heuristic"]]);
    runs::<Cactus>(criterion, "cactus match", Rules::default().with_limit(Limit::USUAL), &pairings[..2]);
    let mut group = criterion.benchmark_group("cactus");
    let sim = sim::<Cactus>(pairings[2]);
    group.throughput(Throughput::Elements(GAMES));
    group.bench_function("random against random/scalar", |bench| bench.iter(|| sim.run()));
}

/// A list of tips against itself, beside `heuristic` against itself.
fn tips(criterion: &mut Criterion) {
    fn group<G: HasBots>(criterion: &mut Criterion, lists: &[&str]) {
        let bots = lists.iter().map(|list| format!("bench/tips/{}-{list}.toml", G::NAME));
        let bots = Vec::from_iter(bots.chain(["heuristic".into()]));
        let pairings = Vec::from_iter(bots.iter().map(|bot| [bot.as_str(); 2]));
        runs::<G>(criterion, &format!("{} tips", G::NAME), Default::default(), &pairings);
    }
    group::<Briscola>(criterion, &["six", "twenty", "over-heuristic"]);
    group::<Cactus>(criterion, &["six", "patient", "over-heuristic"]);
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

criterion_group!(benches, shuffle, scripts, tips, records::<Briscola>, records::<Cactus>);
criterion_main!(benches);
