//! A live game of either kind, whose moves are text. The server hosts these, and Python steps through them.

use crate::briscola::Briscola;
use crate::cactus::Cactus;
use crate::cards::{Card, Deck};
use crate::game::{BySeat, Forfeit, Game, LiveGame, Outcome, Recorded, Seat, View};
use crate::typed;

/// Whatever needs the game's own types goes through [`typed!`].
#[derive(Clone)]
pub enum AnyGame {
    Briscola(LiveGame<Briscola>),
    Cactus(LiveGame<Cactus>),
}

/// A deal or a move, with all that is needed to repeat it.
pub enum Step {
    Deal(Deck),
    /// `stock` is the new stock if the move reshuffled the pile, and empty if not.
    Move {
        mv: String,
        stock: Vec<Card>,
    },
}

impl AnyGame {
    pub fn new<G: Game>(live: LiveGame<G>) -> AnyGame {
        let live = &mut Some(live) as &mut dyn std::any::Any;
        let briscola = live.downcast_mut().and_then(Option::take).map(AnyGame::Briscola);
        briscola.or_else(|| live.downcast_mut().and_then(Option::take).map(AnyGame::Cactus)).expect("it is a game")
    }

    pub fn name(&self) -> &'static str {
        typed!(self, |_| G::NAME)
    }

    pub fn rules(&self) -> serde_json::Value {
        typed!(self, |live| serde_json::json!(live.record.game().rules()))
    }

    pub fn record(&self) -> String {
        typed!(self, |live| serde_json::to_string(&live.record)).expect("a record is plain JSON")
    }

    pub fn turn(&self) -> Option<Seat> {
        typed!(self, |live| live.turn())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        typed!(self, |live| live.record.outcome())
    }

    pub fn totals(&self) -> BySeat<u16> {
        typed!(self, |live| live.record.game().totals())
    }

    pub fn count_moves(&self) -> usize {
        typed!(self, |live| live.record.count_moves())
    }

    pub fn count_rounds(&self) -> usize {
        typed!(self, |live| live.record.rounds().len())
    }

    /// Whether no play can change who wins.
    pub fn is_settled(&self) -> bool {
        typed!(self, |live| live.record.game().settled().is_some())
    }

    pub fn legal(&self) -> Vec<String> {
        let Some(seat) = self.turn() else { return Vec::new() };
        typed!(self, |live| live
            .record
            .game()
            .view(seat)
            .legal()
            .as_ref()
            .iter()
            .map(|mv| mv.as_ref().into())
            .collect())
    }

    /// A move as records write it, or why the text is no move of this game.
    pub fn notation(&self, mv: &str) -> Result<String, String> {
        typed!(self, |_| mv.parse::<<G as Game>::Move>().map(|mv| mv.to_string())).map_err(|bad| bad.to_string())
    }

    /// Deals the next round, if one is due.
    pub fn deal(&mut self) -> Option<Step> {
        typed!(self, |live| live.deal().and(live.record.rounds().last()).map(|round| Step::Deal(round.deck)))
    }

    pub fn play(&mut self, mv: &str) -> Result<Step, String> {
        typed!(self, |live| {
            let mv = mv.parse::<<G as Game>::Move>().map_err(|bad| bad.to_string())?;
            let earlier = reshuffles(live).len();
            live.play(mv).map_err(|why| why.to_string())?;
            Ok(Step::Move { mv: mv.as_ref().into(), stock: reshuffles(live).get(earlier).cloned().unwrap_or_default() })
        })
    }

    /// Takes a stored step again, and tells whether it fitted.
    pub fn repeat(&mut self, step: &Step) -> bool {
        typed!(self, |live| match step {
            Step::Deal(deck) => live.deal_from(deck).is_some(),
            Step::Move { mv, stock } => mv.parse().is_ok_and(|mv| repeat_move(live, mv, stock)),
        })
    }

    pub fn give_up(&mut self, seat: Seat, why: Forfeit) {
        typed!(self, |live| live.record.give_up(seat, why));
    }

    /// Goes back to the turn that followed this many moves.
    pub fn rewind(&mut self, moves: usize) {
        typed!(self, |live| live.rewind(moves));
    }
}

/// The new stocks of the present round.
fn reshuffles<G: Game>(live: &LiveGame<G>) -> &[Vec<Card>] {
    live.record.rounds().last().map_or(&[], |round| &round.reshuffles)
}

/// Makes a stored move, and tells whether it was legal and reshuffled just the cards that were stored with it.
fn repeat_move<G: Game>(live: &mut LiveGame<G>, mv: G::Move, stock: &[Card]) -> bool {
    let Some(round) = live.record.rounds().last() else { return false };
    let mut stocks = round.reshuffles.clone();
    stocks.push(stock.to_vec());
    let mut chance = Recorded::new(round.deck, &stocks);
    let fits = live.play_with(mv, &mut chance).is_ok() && chance.misfit.is_none();
    fits && (stock.is_empty() || reshuffles(live).len() == stocks.len())
}
