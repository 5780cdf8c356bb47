//! Judging a record: a row for each choice in it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::advice::Trials;
use super::luck::Unseen;
use super::{Advice, Decision, Prospect};
use crate::ai::{BadBot, Entrant, HasBots, Leaf, World, try_moves};
use crate::cards::{BotRng, Deck};
use crate::game::driver::{Board, Bots, Driver, Pause, Seated};
use crate::game::{Bot, BySeat, Chance, Forfeit, Illegal, Outcome, Record, Seat, View, forced};
use crate::net::Evaluator;

/// The one kind of mistake that every game has.
const GIVES_UP: [&str; 2] = ["resigns or forfeits a game that is still open", "abbandona una partita ancora aperta"];
/// Games with less [`work`] than this, taken together, have each move played on more than once.
pub(super) const EFFORT: usize = 1_600_000;
const MOST_PLAYOUTS: usize = 256;

/// Which cards the opponent holds where moves are tried.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Method {
    /// Those that it had, with the reference playing on. That makes the mean over many games exact.
    AsDealt,
    /// Any that the mover could not rule out, as in a hint. So no move is blamed for what nobody could know.
    Guessed,
    /// The same, but every legal move is tried, and a cost is measured from the best. These are a hint's very figures.
    Advised,
}

/// A moment of a recorded game at which a seat moved or gave up.
pub(super) struct Choice<G: HasBots> {
    game: G,
    /// All of its round.
    events: Arc<[G::Event]>,
    /// Its number in the round, from 1.
    pub ply: usize,
    pub seat: Seat,
    /// `None` if the seat gave up.
    pub played: Option<G::Move>,
    /// It comes from the game and the place there, so that nothing else that is judged can change a row.
    luck: u64,
}

impl<G: HasBots> Choice<G> {
    pub(crate) fn all_in(record: &Record<G>) -> Vec<Choice<G>> {
        let rounds: Vec<Arc<[G::Event]>> = record.rounds_of_events().into_iter().map(Arc::from).collect();
        let mut luck = BotRng::stream(record.digest(), record.index().unwrap_or(0));
        let mut choices = Vec::new();
        let mut add = |game: &G, ply, seat, played| {
            let events = usize::from(game.rounds()).checked_sub(1).map(|at| rounds[at].clone()).unwrap_or_default();
            choices.push(Choice { game: game.clone(), events, ply, seat, played, luck: luck.next_u64() });
        };
        record.for_each_move(|it| add(it.before, it.events.len(), it.seat, Some(it.mv)));
        if let Some((seat, _)) = record.forfeited().filter(|_| !record.was_decided()) {
            add(record.game(), rounds.last().map_or(0, |events| events.len()), seat, None);
        }
        choices
    }

    /// It counts from 1.
    pub(crate) fn round(&self) -> usize {
        self.game.rounds().into()
    }

    pub(crate) fn view(&self) -> G::View<'_> {
        self.game.view(self.seat)
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.played.is_some() && forced::<G>(self.view()).is_some()
    }

    pub(crate) fn decision(&self) -> Decision<G> {
        Decision::new(self.game.clone(), self.seat, self.events[..self.ply].to_vec())
    }
}

/// What became of a choice.
pub(super) struct Row<G: HasBots> {
    pub choice: Choice<G>,
    /// The reference's move, unless the seat gave up.
    pub reference: Option<G::Move>,
    /// The kind of mistake in English and in Italian, unless the choice comes to the same as the move that it is measured from.
    pub leak: Option<[&'static str; 2]>,
    /// How much more that move would have scored.
    pub cost: f64,
    pub cost_ci: [f64; 2],
    /// How bad it looks beside other mistakes, whatever cards came after it.
    pub severity: f64,
    /// What each move was worth, if the method is `Advised`.
    pub advice: Option<Advice<G>>,
}

/// How long it takes to play on once from each move of a game, roughly.
pub(super) fn work<G: HasBots>(record: &Record<G>) -> usize {
    record.count_moves().max(20).pow(2)
}

/// A game in which each seat draws the same cards however the play goes, which takes much of the noise out of a cost.
struct Aligned<G>(G);

impl<G: HasBots> Board<G> for Aligned<G> {
    fn game(&self) -> &G {
        &self.0
    }

    fn deal(&mut self, deck: &Deck) -> Result<G::Event, Illegal> {
        G::deal(&mut self.0, deck)
    }

    fn play(&mut self, mv: G::Move, chance: &mut impl Chance) -> Result<G::Event, Illegal> {
        self.0.align_draws(mv);
        G::play(&mut self.0, mv, chance)
    }
}

type Table<G> = Driver<G, Aligned<G>, Bots<G>, BotRng>;

/// What one thread judges choices with.
pub(super) struct Judge<G: HasBots> {
    network: Evaluator<G>,
    /// It has the reference in both seats.
    table: Table<G>,
    reference: String,
    effort: usize,
    seed: u64,
    /// Once it is set, playouts are cut short and no other row is begun.
    stop: Arc<AtomicBool>,
}

impl<G: HasBots> Judge<G> {
    pub(crate) fn new(reference: &Entrant<G>, seed: u64, stop: Arc<AtomicBool>) -> Result<Judge<G>, BadBot> {
        let rules = G::Rules::default();
        let mut seats = BySeat([None, None]);
        for seat in Seat::ALL {
            seats[seat] = Some(Seated { bot: reference.seated(rules, seat)?, rng: BotRng::new(0) });
        }
        let table = Driver::start(Aligned(G::new(&rules, Seat::Zero)), seats, BotRng::new(0));
        // Any other bot may be a thousand times as slow.
        let is_quick = reference.is_script() || reference.kind().name() == "policy";
        let effort = if is_quick { EFFORT } else { EFFORT / 100 };
        let network = Evaluator::new(G::shipped()?.network);
        Ok(Judge { network, table, reference: reference.name().into(), effort, seed, stop })
    }

    /// `work` is that of all the games that share the effort. It fails if the reference does.
    pub(crate) fn row(&mut self, choice: Choice<G>, method: Method, work: usize) -> Result<Row<G>, BadBot> {
        if self.stop.load(Relaxed) {
            return Err(BadBot("the judge was stopped".into()));
        }
        let row = self.try_row(choice, method, work);
        row.map_err(|why| BadBot(format!("the reference, {}, forfeits: {why}", self.reference)))
    }

    fn try_row(&mut self, choice: Choice<G>, method: Method, work: usize) -> Result<Row<G>, Forfeit> {
        let rng = &mut BotRng::stream(self.seed, choice.luck);
        let playouts = self.effort.div_ceil(work).min(MOST_PLAYOUTS);
        let mut row =
            Row { choice, reference: None, leak: None, cost: 0.0, cost_ci: [0.0; 2], severity: 0.0, advice: None };
        let choice = &row.choice;
        let Some(played) = choice.played else {
            let cost = self.try_as_dealt(choice, &[None], playouts, rng)?.chance(None);
            return Ok(Row { leak: Some(GIVES_UP), cost, cost_ci: [cost; 2], severity: cost, ..row });
        };
        let reference = self.reference_move(choice, rng)?;
        row.reference = Some(reference);
        let leak_beside = |better| G::leak(choice.view(), played, better).map(|leak| G::LEAKS[leak]);
        if method == Method::Advised {
            let advice = choice.decision().advise_for_hint(&mut self.network);
            let Prospect { cost, cost_ci, .. } = *advice.of(played);
            let leak = leak_beside(advice.moves[0].mv);
            return Ok(Row { leak, cost, cost_ci, severity: cost, advice: Some(advice), ..row });
        }
        row.leak = leak_beside(reference);
        if row.leak.is_none() {
            return Ok(row);
        }
        if method == Method::Guessed {
            let (cost, cost_ci) = self.guessed_cost(choice, played, reference);
            return Ok(Row { cost, cost_ci, severity: cost, ..row });
        }
        let moves = [Some(played), Some(reference)];
        let (cost, cost_ci) = self.try_as_dealt(choice, &moves, playouts, rng)?.cost(moves[0], moves[1]);
        let severity = choice.decision().disapproval(played, reference, &mut self.network);
        Ok(Row { cost, cost_ci, severity, ..row })
    }

    pub(crate) fn guessed_cost(&mut self, choice: &Choice<G>, played: G::Move, reference: G::Move) -> (f64, [f64; 2]) {
        choice.decision().try_as_hint(&[played, reference], &mut self.network, self.seed).cost(played, reference)
    }

    fn reference_move(&mut self, choice: &Choice<G>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        self.set_up(choice.game.clone(), choice, rng.next_u64());
        let Seated { bot, rng } = self.table.seats[choice.seat].as_mut().expect("the reference has both seats");
        let view = choice.view();
        let mv = bot.choose(view, rng)?;
        if view.legal().as_ref().contains(&mv) { Ok(mv) } else { Err(Forfeit::illegal_move()) }
    }

    /// Tries moves with only the cards shuffled that nobody has seen. Without a move, the reference takes over at once.
    fn try_as_dealt(
        &mut self,
        choice: &Choice<G>,
        moves: &[Option<G::Move>],
        playouts: usize,
        rng: &mut BotRng,
    ) -> Result<Trials<Option<G::Move>>, Forfeit> {
        let worlds = (0..playouts).map(|_| {
            let stand_ins = Unseen::shuffled(choice.game.unseen_by_all(), rng).turned(0);
            let mut game = choice.game.clone();
            game.relabel_unseen(|card| stand_ins[card.index()]);
            World { game, weight: 1.0, luck: rng.next_u64() }
        });
        let trials = try_moves(moves, worlds, |game, mv, luck| {
            self.set_up(game, choice, luck);
            mv.inspect(|&mv| self.table.answer(mv));
            let ended =
                |game: &G| game.settled().or(self.stop.load(Relaxed).then(|| Outcome::forfeited_by(choice.seat)));
            let Pause::Over(outcome) = self.table.advance_until(ended) else { unreachable!("both seats have a bot") };
            let leaf = Leaf { result: outcome.result(choice.seat), lead: 0.0 };
            self.table.forfeit.take().map_or(Ok(leaf), |(_, why)| Err(why))
        })?;
        Ok(Trials { trials, draws: playouts as f64 })
    }

    /// Seats the reference at a game that has had the events before a choice.
    fn set_up(&mut self, game: G, choice: &Choice<G>, luck: u64) {
        for (number, seated) in (1..).zip(self.table.seats.0.iter_mut().flatten()) {
            seated.rng = BotRng::stream(luck, number);
        }
        self.table.restart(Aligned(game), BotRng::stream(luck, 0));
        for &event in &choice.events[..choice.ply] {
            self.table.tell(event);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::policy;
    use crate::briscola::Briscola;
    use crate::cactus::Cactus;
    use crate::sim::Sim;

    /// In each fifth of the scale, a move's chance must be what the move scores with the real cards, to within 6 pp.
    fn is_calibrated<G: HasBots>(games: u64) {
        let bot = Entrant::from(policy::<G>());
        let sim = Sim::new([bot.clone(), bot.clone()], 2 * games, 1);
        let (judge, rng) = (&mut Judge::new(&bot, 1, Arc::default()).unwrap(), &mut BotRng::new(1));
        let mut misses: [Vec<f64>; 5] = Default::default();
        for game in 0..games {
            let mut choices = Choice::all_in(&sim.game(2 * game).unwrap());
            let choice = choices.swap_remove(rng.below(choices.len()));
            let played = choice.played.unwrap();
            let chance = choice.decision().try_as_hint(&[played], &mut judge.network, 1).chance(played);
            let score = judge.try_as_dealt(&choice, &[Some(played)], 32, rng).unwrap().chance(Some(played));
            misses[((chance * 5.0) as usize).min(4)].push(score - chance);
        }
        for (fifth, misses) in misses.iter().enumerate() {
            let miss = misses.iter().sum::<f64>() / misses.len() as f64;
            assert!(miss.abs() < 0.06, "fifth {fifth} is off by {miss} in {} positions", misses.len());
        }
    }

    #[test]
    fn the_win_chance_is_calibrated_in_briscola() {
        is_calibrated::<Briscola>(1500);
    }

    #[test]
    fn the_win_chance_is_calibrated_in_cactus() {
        is_calibrated::<Cactus>(1500);
    }
}
