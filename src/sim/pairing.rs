//! The simulation loop: two bots through one pair of games.

use super::Sim;
use super::queue::Piece;
use super::tally::{Played, bot_at};
use crate::ai::{BadBot, Entrant, HasBots, Player, Random, Script};
use crate::cards::{BotRng, Deck};
use crate::game::{Bot, BySeat, Chance, Forfeit, Game, Illegal, Next, Outcome, Record, Scoreline, Seat, Seeded};

/// One thread's bots.
pub(super) struct Pairing<'a, G: HasBots> {
    sim: &'a Sim<G>,
    /// For the even and the odd game of a pair. No bot changes seats, so none sees a deal twice.
    seatings: [Seating<G>; 2],
}

impl<'a, G: HasBots> Pairing<'a, G> {
    pub fn new(sim: &'a Sim<G>) -> Result<Pairing<'a, G>, BadBot> {
        let [a, b] = &sim.bots;
        let seatings = [Seating::new(a, b, sim.rules)?, Seating::new(b, a, sim.rules)?];
        Ok(Pairing { sim, seatings })
    }

    /// Plays a pair into `piece`: only its first game if the run ends there. A stop makes a bot that is thinking
    /// forfeit, which must not count against it, so such a pair is left out.
    #[inline]
    pub fn play_pair(&mut self, pair: u64, piece: &mut Piece, halted: impl Fn() -> bool) {
        let (mut chance, written) = (Seeded::new(self.sim.seed, pair), piece.records.as_ref().map_or(0, Vec::len));
        let mut games = [None, None];
        for index in 2 * pair..self.sim.games.min(2 * pair + 2) {
            let played = match &mut piece.records {
                None => self.play(&mut G::new(&self.sim.rules, Seat::Zero), index, &mut chance),
                Some(lines) => {
                    let (record, played) = self.play_recorded(index, &mut chance);
                    serde_json::to_writer(&mut *lines, &record).expect("a record is plain JSON");
                    lines.push(b'\n');
                    played
                }
            };
            if played.forfeit.is_some() && halted() {
                piece.records.iter_mut().for_each(|lines| lines.truncate(written));
                return;
            }
            games[(index % 2) as usize] = Some(played);
        }
        games.iter().flatten().for_each(|played| piece.tally.add_game(played));
        if let [Some(even), Some(odd)] = &games {
            piece.tally.add_pair(even.scoreline.outcome, odd.scoreline.outcome);
        }
        if let Some(rows) = &mut piece.games {
            rows.extend(games.into_iter().flatten());
        }
        piece.pairs.end = pair + 1;
    }

    pub fn record(&mut self, index: u64) -> Record<G> {
        self.play_recorded(index, &mut Seeded::new(self.sim.seed, index / 2)).0
    }

    #[inline(never)]
    fn play_recorded(&mut self, index: u64, chance: &mut Seeded) -> (Record<G>, Played) {
        let players = BySeat::from_fn(|seat| self.sim.bots[bot_at(seat, index)].name().into());
        let mut record = Record::new(&self.sim.rules, Seat::Zero, players);
        let played = self.play(&mut record, index, chance);
        if let Some((seat, why)) = &played.forfeit {
            record.forfeit(*seat, why.clone());
        }
        record.extra.set("seed", &self.sim.seed);
        record.extra.set("index", &index);
        (record, played)
    }

    #[inline]
    fn play(&mut self, board: &mut impl Board<G>, index: u64, chance: &mut Seeded) -> Played {
        let rngs = &mut chance.bot_seeds(index).map(BotRng::new);
        match &mut self.seatings[(index % 2) as usize] {
            Seating::Random(players) => play_out::<G, false>(board, players, rngs, index, chance),
            Seating::Heuristics(players) => play_out::<G, false>(board, players, rngs, index, chance),
            Seating::Scripts(players) => play_out::<G, false>(board, players, rngs, index, chance),
            Seating::Boxed(players) => play_out::<G, true>(board, players, rngs, index, chance),
        }
    }
}

/// Two of a kind get a loop of their own, which need not ask at each move whose kind it is.
enum Seating<G: HasBots> {
    Random(BySeat<Random>),
    Heuristics(BySeat<G::Heuristic>),
    Scripts(BySeat<Script<G>>),
    Boxed(BySeat<Box<dyn Bot<G>>>),
}

impl<G: HasBots> Seating<G> {
    fn new(zero: &Entrant<G>, one: &Entrant<G>, rules: G::Rules) -> Result<Seating<G>, BadBot> {
        Ok(match [zero.player(rules, Seat::Zero)?, one.player(rules, Seat::One)?] {
            [Player::Script(zero), Player::Script(one)] => match [zero, one] {
                [Script::Random, Script::Random] => Seating::Random(BySeat([Random, Random])),
                [Script::Heuristic(zero), Script::Heuristic(one)] => Seating::Heuristics(BySeat([zero, one])),
                scripts => Seating::Scripts(BySeat(scripts)),
            },
            players => Seating::Boxed(BySeat(players.map(Player::boxed))),
        })
    }
}

/// Not inlined, so that `rngs` stays in memory: in registers, picking one by seat becomes a branch that mispredicts.
#[inline(never)]
fn play_out<G: Game, const OBSERVED: bool>(
    board: &mut impl Board<G>,
    players: &mut BySeat<impl Bot<G>>,
    rngs: &mut BySeat<BotRng>,
    index: u64,
    chance: &mut Seeded,
) -> Played {
    for seat in Seat::ALL {
        players[seat].start(seat, rngs[seat].next_u64());
    }
    let (outcome, forfeit) = loop {
        let event = match board.game().next() {
            Next::Move(seat) => {
                if OBSERVED && let Err(why) = Forfeit::if_stopped() {
                    break (Outcome::forfeited_by(seat), Some((seat, why)));
                }
                let choice = players[seat].choose(board.game().view(seat), &mut rngs[seat]);
                match choice.and_then(|mv| board.play(mv, chance).map_err(|_| Forfeit::illegal_move())) {
                    Ok(event) => event,
                    Err(why) => break (Outcome::forfeited_by(seat), Some((seat, why))),
                }
            }
            Next::Deal => board.deal(&chance.deck(board.game().rounds())).expect("a deal is due"),
            Next::Over(outcome) => break (outcome, None),
        };
        if OBSERVED {
            for seat in Seat::ALL {
                players[seat].observe(G::redact(event, Some(seat)));
            }
        }
    };
    let game = board.game();
    let scoreline = Scoreline { outcome, totals: game.totals(), turns: game.turns(), rounds: game.rounds() };
    Played { index, scoreline, forfeit }
}

/// A game, bare or recorded, so that one loop serves both and the bare one pays nothing.
trait Board<G: Game> {
    fn game(&self) -> &G;
    fn deal(&mut self, deck: &Deck) -> Result<G::Event, Illegal>;
    fn play(&mut self, mv: G::Move, chance: &mut Seeded) -> Result<G::Event, Illegal>;
}

impl<G: Game> Board<G> for G {
    #[inline(always)]
    fn game(&self) -> &G {
        self
    }

    #[inline(always)]
    fn deal(&mut self, deck: &Deck) -> Result<G::Event, Illegal> {
        Game::deal(self, deck)
    }

    #[inline(always)]
    fn play(&mut self, mv: G::Move, chance: &mut Seeded) -> Result<G::Event, Illegal> {
        Game::play(self, mv, chance)
    }
}

impl<G: Game> Board<G> for Record<G> {
    fn game(&self) -> &G {
        Record::game(self)
    }

    fn deal(&mut self, deck: &Deck) -> Result<G::Event, Illegal> {
        Record::deal(self, deck)
    }

    fn play(&mut self, mv: G::Move, chance: &mut Seeded) -> Result<G::Event, Illegal> {
        Record::play(self, mv, chance)
    }
}
