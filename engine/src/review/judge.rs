//! The luck of one game, and the cost of each move in which a player differed from the reference.

use super::report::HiddenCards;
use crate::ai::{BadBot, Decision, Entrant, HasBots, Luck, Unseen};
use crate::cards::BotRng;
use crate::game::driver::{Driver, Pause, Seated};
use crate::game::{Bot, BySeat, Forfeit, Made, Record, Seat, View, forced};
use crate::net::Evaluator;

/// How costs are measured.
#[derive(Clone, Copy)]
pub struct Method {
    pub hidden_cards: HiddenCards,
    /// How often both moves are played on with the cards as dealt.
    pub playouts: usize,
}

pub struct Verdict<G: HasBots> {
    /// Seat 0's.
    pub luck: f64,
    pub slips: Vec<Slip<G>>,
    /// Who gave up a game that was still open, and what that cost.
    pub forfeit: Option<(Seat, f64)>,
}

/// A move that was not the reference's.
pub struct Slip<G: HasBots> {
    pub seat: Seat,
    /// Its place in the game's `LEAKS`.
    pub leak: usize,
    pub round: u16,
    pub ply: usize,
    pub played: G::Move,
    pub reference: G::Move,
    pub cost: f64,
    /// How bad it looks beside other slips, whatever cards came after it.
    pub severity: f64,
    pub decision: Decision<G>,
}

type Table<G> = Driver<G, G, BySeat<Option<Seated<Box<dyn Bot<G>>>>>, BotRng>;

/// What one thread judges games with.
pub struct Judge<G: HasBots> {
    method: Method,
    luck: Luck<G>,
    network: Evaluator<G>,
    /// It has the reference in both seats.
    table: Table<G>,
}

impl<G: HasBots> Judge<G> {
    pub fn new(reference: &Entrant<G>, method: Method) -> Result<Judge<G>, BadBot> {
        let rules = G::Rules::default();
        let mut seats = BySeat([None, None]);
        for seat in Seat::ALL {
            seats[seat] = Some(Seated { bot: reference.seated(rules, seat)?, rng: BotRng::new(0) });
        }
        let table = Driver::start(G::new(&rules, Seat::Zero), seats, BotRng::new(0));
        Ok(Judge { method, luck: Luck::new()?, network: Evaluator::new(G::shipped()?.network), table })
    }

    /// Judges a finished game for the seats that are wanted. It fails if the reference does.
    pub fn judge(&mut self, record: &Record<G>, wanted: BySeat<bool>, mut rng: BotRng) -> Result<Verdict<G>, Forfeit> {
        let mut slips = Vec::new();
        record.for_each_move(|made| {
            if wanted[made.seat]
                && forced::<G>(made.before.view(made.seat)).is_none()
                && !matches!(slips.last(), Some(Err(_)))
            {
                slips.extend(self.slip(&made, &mut rng).transpose());
            }
        });
        let slips = slips.into_iter().collect::<Result<_, _>>()?;
        let mut forfeit = None;
        if let Some((seat, _)) = record.forfeited().filter(|&(seat, _)| wanted[seat] && !record.was_decided()) {
            let mut events = Vec::new();
            record.replay(|_, _, event| events.push(event));
            forfeit = Some((seat, self.play_on(record.game(), &events, [None], seat, &mut rng)?[0]));
        }
        Ok(Verdict { luck: self.luck.of(record, Seat::Zero), slips, forfeit })
    }

    fn slip(&mut self, made: &Made<'_, G>, rng: &mut BotRng) -> Result<Option<Slip<G>>, Forfeit> {
        let Made { before, events, seat, mv: played, .. } = *made;
        let view = before.view(seat);
        self.set_up(before.clone(), events, rng.next_u64());
        let Seated { bot, rng: own } = self.table.seats[seat].as_mut().expect("the reference has both seats");
        let reference = bot.choose(view, own)?;
        if !view.legal().as_ref().contains(&reference) {
            return Err(Forfeit::illegal_move());
        }
        let Some(leak) = G::leak(view, played, reference) else { return Ok(None) };
        let decision = Decision::before(made);
        let (cost, severity) = match self.method.hidden_cards {
            HiddenCards::Guessed => {
                let cost = decision.cost(played, reference, &mut self.network);
                (cost, cost)
            }
            HiddenCards::AsDealt => {
                let [ours, theirs] = self.play_on(before, events, [Some(played), Some(reference)], seat, rng)?;
                (theirs - ours, decision.disapproval(played, reference, &mut self.network))
            }
        };
        let round = before.rounds();
        Ok(Some(Slip { seat, leak, round, ply: events.len(), played, reference, cost, severity, decision }))
    }

    /// A seat's mean score when the reference plays on after each of these moves. All get the same cards to come.
    fn play_on<const N: usize>(
        &mut self,
        game: &G,
        events: &[G::Event],
        moves: [Option<G::Move>; N],
        seat: Seat,
        rng: &mut BotRng,
    ) -> Result<[f64; N], Forfeit> {
        let mut scores = [0.0; N];
        for _ in 0..self.method.playouts {
            let stand_ins = Unseen::shuffled(game.unseen_by_all(), rng).turned(0);
            let mut world = game.clone();
            world.relabel_unseen(|card| stand_ins[card.index()]);
            let luck = rng.next_u64();
            for (mv, score) in moves.into_iter().zip(&mut scores) {
                self.set_up(world.clone(), events, luck);
                if let Some(mv) = mv {
                    self.table.answer(mv);
                }
                let Pause::Over(outcome) = self.table.advance() else { unreachable!("both seats have a bot") };
                if let Some((_, why)) = self.table.forfeit.take() {
                    return Err(why);
                }
                *score += outcome.score(seat) / self.method.playouts as f64;
            }
        }
        Ok(scores)
    }

    /// Seats the reference at a game that has had these events.
    fn set_up(&mut self, game: G, events: &[G::Event], luck: u64) {
        for (number, seated) in (1..).zip(self.table.seats.0.iter_mut().flatten()) {
            seated.rng = BotRng::stream(luck, number);
        }
        self.table.restart(game, BotRng::stream(luck, 0));
        for &event in events {
            self.table.tell(event);
        }
    }
}
