//! One place in a batch, where one game follows another.

use engine::ai::Entrant;
use engine::cards::{BotRng, Deck};
use engine::game::driver::{Board, Bots, Driver, Pause, Seated};
use engine::game::{BySeat, Chance, Forfeit, Game, Illegal, Next, Seat, Seeded, forced};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::boundary::bad_value;
use crate::entrants;
use crate::v0::{Actions, Observe};

/// The seat of the opponent, if there is one.
pub const RIVAL: Seat = Seat::One;

pub enum Opponent<G: Observe> {
    Bot(Box<Entrant<G>>),
    /// A function in Python.
    Function,
    /// A policy in Python, with its name and the most rows that it takes.
    Policy(String, usize),
}

/// What all the places of a batch have in common.
pub struct Setup<G: Observe> {
    pub rules: G::Rules,
    /// After deal `i` of its seed, a place plays `i + size`, whatever happens in the others.
    pub size: u64,
    /// It is empty if the caller plays both seats.
    pub pool: Vec<Opponent<G>>,
    pub is_gymnasium: bool,
}

pub struct Env<G: Observe> {
    driver: Driver<G, Logged<G>, Bots<G>, Seeded>,
    pub seed: u64,
    pub deal: u64,
    /// The opponent's place in the pool.
    pub opponent: usize,
    /// The random numbers of an opponent in Python.
    pub rng: BotRng,
    /// The caller's legal actions, as they were last reported.
    pub legal: Actions,
    /// A move from Python that is yet to be made.
    pub chosen: Option<G::Move>,
    /// The end of a game, until it is reported.
    pub ending: Option<Ending>,
    /// Whether the game has ended and stays on show.
    pub is_over: bool,
}

pub struct Ending {
    pub winner: Option<Seat>,
    pub is_by_illegal_action: bool,
    pub totals: BySeat<u16>,
    pub opponent: usize,
}

/// An env that has been reported, as a pickle stores it. It holds the opponent's moves, so no bot has to repeat itself.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    seed: u64,
    deal: u64,
    actions: Vec<usize>,
    /// The seed of the opponent's next random numbers.
    opponent_seed: u64,
    is_over: bool,
}

impl<G: Observe> Env<G> {
    pub fn new(setup: &Setup<G>) -> PyResult<Env<G>> {
        let board = Logged { game: G::new(&setup.rules, Seat::Zero), first: Seat::Zero, moves: Vec::new() };
        let mut env = Env {
            driver: Driver::start(board, BySeat::default(), Seeded::new(0, 0)),
            seed: 0,
            deal: 0,
            opponent: 0,
            rng: BotRng::new(0),
            legal: Actions::default(),
            chosen: None,
            ending: None,
            is_over: false,
        };
        env.seat_opponent(setup)?;
        Ok(env)
    }

    pub fn game(&self) -> &G {
        &self.driver.board.game
    }

    fn seat_opponent(&mut self, setup: &Setup<G>) -> PyResult<()> {
        self.driver.seats[RIVAL] = match setup.pool.get(self.opponent) {
            Some(Opponent::Bot(entrant)) => {
                let bot = entrant.seated(setup.rules, RIVAL);
                Some(Seated {
                    bot: bot.map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?,
                    rng: BotRng::new(0),
                })
            }
            _ => None,
        };
        Ok(())
    }

    pub fn begin(&mut self, setup: &Setup<G>, seed: u64, deal: u64) -> PyResult<()> {
        let mut rng = BotRng::new(BotRng::new(seed).next_u64() ^ deal);
        let first = Seat::ALL[rng.below(2)];
        let opponent = if setup.pool.len() > 1 { rng.below(setup.pool.len()) } else { 0 };
        if opponent != std::mem::replace(&mut self.opponent, opponent) {
            self.seat_opponent(setup)?;
        }
        *self.opponent_rng() = rng;
        let mut moves = std::mem::take(&mut self.driver.board.moves);
        moves.clear();
        self.seed = seed;
        self.deal = deal;
        self.chosen = None;
        self.is_over = false;
        self.driver.restart(Logged { game: G::new(&setup.rules, first), first, moves }, Seeded::new(seed, deal));
        Ok(())
    }

    pub fn begin_next(&mut self, setup: &Setup<G>) -> PyResult<()> {
        self.begin(setup, self.seed, self.deal + setup.size)
    }

    fn opponent_rng(&mut self) -> &mut BotRng {
        self.driver.seats[RIVAL].as_mut().map_or(&mut self.rng, |rival| &mut rival.rng)
    }

    pub fn lose_by_illegal_action(&mut self) {
        self.driver.forfeit = Some((!RIVAL, Forfeit::illegal_move()));
    }

    /// Plays on until Python must choose for a seat, and returns that. A game that stays on show is the caller's.
    #[inline(always)]
    pub fn play(&mut self, setup: &Setup<G>) -> PyResult<Seat> {
        if let Some(mv) = self.chosen.take() {
            self.driver.answer(mv);
        }
        while !self.is_over {
            match self.driver.advance() {
                Pause::Choose(RIVAL) if !setup.pool.is_empty() => match forced::<G>(self.game().view(RIVAL)) {
                    Some(mv) => self.driver.answer(mv),
                    None => return Ok(RIVAL),
                },
                Pause::Choose(seat) => return Ok(seat),
                Pause::Over(outcome) => self.end(setup, outcome.winner)?,
            }
        }
        Ok(!RIVAL)
    }

    fn end(&mut self, setup: &Setup<G>, winner: Option<Seat>) -> PyResult<()> {
        if let Some((RIVAL, why)) = &self.driver.forfeit
            && let Opponent::Bot(entrant) = &setup.pool[self.opponent]
        {
            return Err(entrants::forfeit(entrant.name(), why));
        }
        let is_by_illegal_action = self.driver.forfeit.is_some();
        self.ending =
            Some(Ending { winner, is_by_illegal_action, totals: self.game().totals(), opponent: self.opponent });
        self.is_over = true;
        if setup.is_gymnasium { Ok(()) } else { self.begin_next(setup) }
    }

    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot {
            seed: self.seed,
            deal: self.deal,
            actions: self.driver.board.moves.iter().copied().map(G::action).collect(),
            opponent_seed: self.opponent_rng().seed(),
            is_over: self.is_over,
        }
    }

    /// Plays the game again while the opponent looks on. `moves` has the move of each action.
    pub fn restore(&mut self, setup: &Setup<G>, snapshot: Snapshot, moves: &[G::Move]) -> PyResult<()> {
        self.begin(setup, snapshot.seed, snapshot.deal)?;
        self.deal_if_due();
        for action in snapshot.actions {
            let event = moves.get(action).and_then(|&mv| self.driver.board.play(mv, &mut self.driver.chance).ok());
            self.driver.tell(event.ok_or_else(|| bad_value(format_args!("the stored action {action} is illegal")))?);
            self.deal_if_due();
        }
        *self.opponent_rng() = BotRng::new(snapshot.opponent_seed);
        self.is_over = snapshot.is_over;
        Ok(())
    }

    fn deal_if_due(&mut self) {
        if let Next::Deal = self.game().next() {
            let deck = self.driver.chance.deck(self.game().rounds());
            let event = self.driver.board.deal(&deck).expect("a deal is due");
            self.driver.tell(event);
        }
    }

    /// The events of the game so far, as a seat saw them.
    pub fn events(&self, seat: Seat) -> Vec<G::Event> {
        let log = &self.driver.board;
        let mut chance = self.driver.chance.clone();
        let mut game = G::new(&log.game.rules(), log.first);
        let mut moves = log.moves.iter();
        let next = || match game.next() {
            Next::Deal => {
                let deck = chance.deck(game.rounds());
                Game::deal(&mut game, &deck).ok()
            }
            _ => Game::play(&mut game, *moves.next()?, &mut chance).ok(),
        };
        std::iter::from_fn(next).map(|event| G::redact(event, Some(seat))).collect()
    }
}

/// A game and its moves, from which its events can be had again. That is cheaper than keeping them.
struct Logged<G: Game> {
    game: G,
    first: Seat,
    moves: Vec<G::Move>,
}

impl<G: Game> Board<G> for Logged<G> {
    #[inline(always)]
    fn game(&self) -> &G {
        &self.game
    }

    #[inline(always)]
    fn deal(&mut self, deck: &Deck) -> Result<G::Event, Illegal> {
        Game::deal(&mut self.game, deck)
    }

    #[inline(always)]
    fn play(&mut self, mv: G::Move, chance: &mut impl Chance) -> Result<G::Event, Illegal> {
        self.moves.push(mv);
        Game::play(&mut self.game, mv, chance)
    }
}
