//! The scalar engine: two bots through one pair of games, a move at a time.
//!
//! The scripts are one enum with a loop of their own, which makes no call and builds no event. A choice that the cards
//! decide is a select and no branch, which would be mispredicted about every other time. The loop is compiled for plain
//! x86-64 alone, because a copy for AVX2 and BMI is no faster. A pair shuffles its opening deck once, since dealing is a
//! quarter of the time in Cactus.

use super::Sim;
use super::played_pairs::PlayedPairs;
use super::tally::Played;
use crate::ai::{BadBot, Entrant, HasBots, Player, Random, Script};
use crate::cards::BotRng;
use crate::game::driver::{Board, Driver, Pause, Seated, Seats};
use crate::game::{Bot, BySeat, Record, Scoreline, Seat, Seeded};

/// One thread's bots.
pub(super) struct Scalar<'a, G: HasBots> {
    sim: &'a Sim<G>,
    /// For the even and the odd game of a pair. No bot changes seats, so none sees a deal twice.
    seatings: [Seating<G>; 2],
    /// Whether a checkpoint wants the moves of the next pair.
    is_sampled: bool,
}

impl<'a, G: HasBots> Scalar<'a, G> {
    pub(crate) fn new(sim: &'a Sim<G>) -> Result<Scalar<'a, G>, BadBot> {
        let [a, b] = &sim.bots;
        let seatings = [Seating::new(a, b, sim.rules)?, Seating::new(b, a, sim.rules)?];
        Ok(Scalar { sim, seatings, is_sampled: sim.wants_first_games() })
    }

    /// Plays a pair into `part`: only its first game if the run ends there. A stop makes a bot that is thinking
    /// forfeit, which must not count against it, so such a pair is left out.
    #[inline]
    pub(crate) fn play_pair(&mut self, pair: u64, part: &mut PlayedPairs, halted: impl Fn() -> bool) {
        let chance = Seeded::new(self.sim.seed, pair);
        let mut games = [None, None];
        let mut records = Vec::new();
        for index in 2 * pair..self.sim.games.min(2 * pair + 2) {
            let played = if part.wants_moves() || self.is_sampled {
                let (record, played) = self.play_recorded(index, &chance);
                records.push(record);
                played
            } else {
                self.play(G::new(&self.sim.rules, Seat::Zero), index, &chance)
            };
            if played.forfeit.is_some() && halted() {
                return;
            }
            games[(index % 2) as usize] = Some(played);
        }
        for (index, record) in (2 * pair..).zip(&records) {
            part.add_moves(record, index, self.sim.seed);
            if self.is_sampled {
                self.is_sampled = self.sim.offer_first_game(record, index);
            }
        }
        part.add_pair(games);
    }

    pub(crate) fn record(&mut self, index: u64) -> Record<G> {
        self.play_recorded(index, &Seeded::new(self.sim.seed, index / 2)).0
    }

    #[inline(never)]
    fn play_recorded(&mut self, index: u64, chance: &Seeded) -> (Record<G>, Played) {
        let mut record = self.sim.blank_record(index);
        let played = self.play(&mut record, index, chance);
        if let Some((seat, why)) = &played.forfeit {
            record.forfeit(*seat, why.clone());
        }
        (record, played)
    }

    #[inline]
    fn play(&mut self, board: impl Board<G>, index: u64, chance: &Seeded) -> Played {
        match &mut self.seatings[(index % 2) as usize] {
            Seating::Random(seats) => play_out::<G, false>(board, seats, index, chance),
            Seating::Heuristics(seats) => play_out::<G, false>(board, seats, index, chance),
            Seating::Scripts(seats) => play_out::<G, false>(board, seats, index, chance),
            Seating::Boxed(seats) => play_out::<G, true>(board, seats, index, chance),
        }
    }
}

/// Two of a kind get a loop of their own, which need not ask at each move whose kind it is.
enum Seating<G: HasBots> {
    Random(BySeat<Seated<Random>>),
    Heuristics(BySeat<Seated<G::Heuristic>>),
    Scripts(BySeat<Seated<Script<G>>>),
    Boxed(BySeat<Seated<Box<dyn Bot<G>>>>),
}

impl<G: HasBots> Seating<G> {
    fn new(zero: &Entrant<G>, one: &Entrant<G>, rules: G::Rules) -> Result<Seating<G>, BadBot> {
        Ok(match [zero.player(rules, Seat::Zero)?, one.player(rules, Seat::One)?] {
            [Player::Script(zero), Player::Script(one)] => match [zero, one] {
                [Script::Random, Script::Random] => Seating::Random(seated([Random, Random])),
                [Script::Heuristic(zero), Script::Heuristic(one)] => Seating::Heuristics(seated([zero, one])),
                scripts => Seating::Scripts(seated(scripts)),
            },
            players => Seating::Boxed(seated(players.map(Player::boxed))),
        })
    }
}

pub(crate) struct TwoBots<'a, B, const OBSERVED: bool>(pub &'a mut BySeat<Seated<B>>);

impl<G: HasBots, B: Bot<G>, const OBSERVED: bool> Seats<G> for TwoBots<'_, B, OBSERVED> {
    type Bot = B;
    const OBSERVED: bool = OBSERVED;

    #[inline(always)]
    fn bot(&mut self, seat: Seat) -> Option<&mut Seated<B>> {
        Some(&mut self.0[seat])
    }
}

pub(crate) fn seated<B>(bots: [B; 2]) -> BySeat<Seated<B>> {
    BySeat(bots.map(|bot| Seated { bot, rng: BotRng::new(0) }))
}

/// Not inlined, so that each kind of seating has the registers to itself.
#[inline(never)]
pub(crate) fn play_out<G: HasBots, const OBSERVED: bool>(
    board: impl Board<G>,
    seats: &mut BySeat<Seated<impl Bot<G>>>,
    index: u64,
    chance: &Seeded,
) -> Played {
    for seat in Seat::ALL {
        seats[seat].rng = BotRng::new(chance.bot_seeds(index)[seat]);
    }
    let mut driver = Driver::start(board, TwoBots::<_, OBSERVED>(seats), chance.clone());
    let Pause::Over(outcome) = driver.advance() else { unreachable!("both seats have a bot") };
    Played { index, scoreline: Scoreline::of(driver.board.game(), outcome), forfeit: driver.forfeit }
}
