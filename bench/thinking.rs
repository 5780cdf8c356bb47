//! How long the champions think on one thread: `cargo bench --bench thinking`.

use std::time::{Duration, Instant};

use mazzo::ai::{HasBots, Roster};
use mazzo::briscola::Briscola;
use mazzo::cactus::Cactus;
use mazzo::cards::BotRng;
use mazzo::game::{BySeat, Chance, Next, Seat, Seeded};

fn measure<G: HasBots>(games: u32) -> Result<(), Box<dyn std::error::Error>> {
    let champion = Roster::<G>::default().resolve("champion")?;
    let mut bots = BySeat([champion.bot()?, champion.bot()?]);
    let (mut total, mut longest) = (Duration::ZERO, Duration::ZERO);
    for index in 0..games {
        let (mut chance, mut rng) = (Seeded::new(1, index.into()), BotRng::new(index.into()));
        let mut game = G::new(&G::Rules::default(), Seat::Zero);
        Seat::ALL.into_iter().for_each(|seat| bots[seat].start(seat, rng.next_u64()));
        loop {
            let event = match game.next() {
                Next::Deal => game.deal(&chance.deck(game.rounds()))?,
                Next::Move(seat) => {
                    let started = Instant::now();
                    let mv = bots[seat].choose(game.view(seat), &mut rng)?;
                    (total, longest) = (total + started.elapsed(), longest.max(started.elapsed()));
                    game.play(mv, &mut chance)?
                }
                Next::Over(_) => break,
            };
            Seat::ALL.into_iter().for_each(|seat| bots[seat].observe(G::redact(event, Some(seat))));
        }
    }
    println!("{}: {:.2?} a game for one seat; the longest move {longest:.2?}", G::NAME, total / (2 * games));
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    measure::<Briscola>(200)?;
    measure::<Cactus>(2_000)
}
