//! Making a bot play outside any run: its stored games, to see whether it moves as it did, or a pair against random moves.

use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

use crate::ai::{BadBot, Entrant, HasBots, StoredGame};
use crate::cards::BotRng;
use crate::game::driver::{Bots, Driver, Pause, Seated};
use crate::game::{BySeat, Record, Seat, Seeded, View};
use crate::support::text::hex;

/// A slow bot replays no further game after this long.
const PATIENCE: Duration = Duration::from_secs(5);
/// A bot that tosses one coin in a game departs from it in the same way so many times with a chance of 1 in 500.
const REPEATS: usize = 8;

/// Where a bot leaves a stored game: after how many moves, and with which move, if it makes one.
#[derive(PartialEq)]
struct Departure<Move>(usize, Option<Move>);

/// How the bot is seen to play otherwise than it did, if it is. One that does not repeat itself shows nothing.
pub(super) fn difference<G: HasBots>(
    bot: &Entrant<G>,
    rules: G::Rules,
    games: &[StoredGame],
    stopped: &dyn Fn() -> bool,
) -> Result<Option<String>, BadBot> {
    let bot = bot.rehearsing().keeping_processes();
    let started = Instant::now();
    for game in games.iter().take_while(|_| started.elapsed() < PATIENCE && !stopped()) {
        let Some(first) = departure(&bot, rules, game)? else { continue };
        for _ in 0..REPEATS {
            if stopped() || departure(&bot, rules, game)?.as_ref() != Some(&first) {
                return Ok(None);
            }
        }
        return Ok(Some(format!("its move {} of game {} differs", first.0 + 1, game.index)));
    }
    Ok(None)
}

/// The other seat's moves are the stored ones, so no other bot takes part.
fn departure<G: HasBots>(
    entrant: &Entrant<G>,
    rules: G::Rules,
    game: &StoredGame,
) -> Result<Option<Departure<G::Move>>, BadBot> {
    let mut entrant = entrant.clone();
    for (name, value) in &game.params {
        entrant = entrant.with_param(name, value.as_f64().unwrap_or(f64::NAN))?;
    }
    let mut record = Record::<G>::new(&rules, Seat::Zero, BySeat::default());
    let mut driver = seated(&entrant, &mut record, game.seed, game.index, game.seat)?;
    let stored: Vec<G::Move> = game.moves.split(',').map_while(|mv| mv.parse().ok()).collect();
    loop {
        let pause = driver.advance();
        let made: Vec<G::Move> = driver.board.rounds().iter().flat_map(|round| &round.moves).copied().collect();
        let agreed = made.iter().zip(&stored).take_while(|(made, stored)| made == stored).count();
        let departure = Departure(agreed, made.get(agreed).copied());
        match (stored.get(agreed), pause) {
            (None, _) => return Ok((game.failed && departure.1.is_some()).then_some(departure)),
            (Some(&mv), Pause::Choose(_)) if agreed == made.len() => driver.answer(mv),
            _ => return Ok(Some(departure)),
        }
    }
}

/// Lets a bot play a pair, in which a program writes whatever it writes. Gives the moves.
pub(super) fn rehearse<G: HasBots>(bot: &Entrant<G>, rules: G::Rules) -> Vec<G::Move> {
    let mut rng = BotRng::new(0);
    let mut moves = Vec::new();
    for seat in Seat::ALL {
        let mut record = Record::<G>::new(&rules, Seat::Zero, BySeat::default());
        let Ok(mut driver) = seated(&bot.rehearsing(), &mut record, 0, 0, seat) else { break };
        while let Pause::Choose(other) = driver.advance()
            && let Some(mv) = driver.board.game().view(other).random_move(&mut rng)
        {
            driver.answer(mv);
        }
        moves.extend(driver.board.rounds().iter().flat_map(|round| &round.moves));
    }
    moves
}

/// None if the bot does not repeat itself, or is too slow to show that it does.
pub(super) fn digest_of_rehearsal<G: HasBots>(
    bot: &Entrant<G>,
    rules: G::Rules,
    stopped: &dyn Fn() -> bool,
) -> Option<String> {
    let started = Instant::now();
    let play = || (started.elapsed() < PATIENCE && !stopped()).then(|| rehearse(bot, rules));
    let moves = play()?;
    let text = moves.iter().map(AsRef::as_ref).collect::<Vec<&str>>().join(",");
    (0..REPEATS).all(|_| play().as_ref() == Some(&moves)).then(|| hex(&Sha256::digest(text)))
}

type Table<'a, G> = Driver<G, &'a mut Record<G>, Bots<G>, Seeded>;

/// The game with this index in a run, with the bot in one seat and nobody in the other.
fn seated<'a, G: HasBots>(
    entrant: &Entrant<G>,
    record: &'a mut Record<G>,
    seed: u64,
    index: u64,
    seat: Seat,
) -> Result<Table<'a, G>, BadBot> {
    let chance = Seeded::new(seed, index / 2);
    let mut seats = BySeat([None, None]);
    let bot = entrant.seated(record.game().rules(), seat)?;
    seats[seat] = Some(Seated { bot, rng: BotRng::new(chance.bot_seeds(index)[seat]) });
    Ok(Driver::start(record, seats, chance))
}
