//! The rules want a whole deck before they deal, and OpenSpiel wants chance to choose each card as it leaves the stock. So
//! a node plays on with any order of the cards, and chance then says which card lay in each place that was used.

use std::sync::Arc;

use engine::cards::{Card, Deck};
use engine::game::{BySeat, Chance, Next, Record, Round, Seat, View};

use crate::boundary::to_json;
use crate::live::LiveGame;
use crate::v0::{self, Deals, Observe};

#[derive(Clone, Copy)]
pub enum Turn {
    /// Chance chooses who starts.
    Starter,
    /// Chance chooses the deal of an endgame.
    Hands,
    /// Chance chooses the card in this place of the latest shuffle.
    Card(usize),
    Move(Seat),
    Over(Option<Seat>),
}

#[derive(Clone)]
pub struct Node<G: Observe> {
    record: Record<G>,
    /// The places of the latest shuffle whose cards chance has yet to choose.
    open: Vec<usize>,
    /// The game when chance had last chosen every card in use, while that is not so.
    settled: Option<Record<G>>,
    endgame: Option<Arc<dyn Deals<G>>>,
    moves: Arc<[G::Move]>,
}

/// Leaves every shuffle to be decided later.
struct Undecided;

impl Chance for Undecided {
    fn deck(&mut self, _round: u16) -> Deck {
        Deck::try_from(&Card::ALL[..]).expect("these are the 40 cards")
    }

    fn reshuffle(&mut self, _round: u16, _nth: u8, _pile: &mut [Card]) {}
}

fn shuffle<G: Observe>(round: &Round<G>, nth: usize) -> &[Card] {
    if nth == 0 { round.deck.cards() } else { &round.reshuffles[nth - 1] }
}

impl<G: Observe> Node<G> {
    pub fn root(rules: G::Rules, endgame: &str) -> Result<Node<G>, String> {
        let endgame = if endgame.is_empty() { None } else { Some(G::endgame(endgame)?.into()) };
        let record = Record::new(&rules, Seat::Zero, BySeat::unnamed());
        Ok(Node { record, open: Vec::new(), settled: None, endgame, moves: G::moves().into() })
    }

    fn latest_shuffle(&self) -> &[Card] {
        self.record.rounds().last().map_or(&[], |round| shuffle(round, round.reshuffles.len()))
    }

    /// The first place that is in use and has no card yet. A last open place can hold only the card that is left.
    fn pending(&self) -> Option<usize> {
        let face_down = self.record.game().face_down(self.latest_shuffle().len());
        self.open.iter().copied().find(|place| !face_down.contains(place)).filter(|_| self.open.len() > 1)
    }

    fn deal_if_due(&mut self) {
        if self.record.deal(&Undecided.deck(0)).is_ok() {
            self.open = (0..40).collect();
        }
    }

    fn play(&mut self, mv: G::Move) -> Option<()> {
        let reshuffles = |record: &Record<G>| record.rounds().last().map(|round| round.reshuffles.len());
        let before = self.record.clone();
        self.record.play(mv, &mut Undecided).ok()?;
        if reshuffles(&self.record) != reshuffles(&before) {
            self.open = (0..self.latest_shuffle().len()).collect();
        }
        // The end of a round is shown before the next is dealt.
        self.settled = Some(if self.record.next() == Next::Deal { self.record.clone() } else { before });
        self.deal_if_due();
        Some(())
    }

    /// The game as far as the seats can have seen it.
    fn seen(&self) -> &Record<G> {
        self.settled.as_ref().unwrap_or(&self.record)
    }

    /// The next action on the way to a game.
    fn step_towards(&self, goal: &Record<G>) -> Option<usize> {
        let own = self.record.rounds().last();
        let round = goal.rounds().get(self.record.rounds().len().saturating_sub(1))?;
        match self.turn() {
            Turn::Starter => Some(round.first.index()),
            Turn::Hands => self.endgame.as_ref()?.find(goal),
            Turn::Card(place) => Some(shuffle(round, own?.reshuffles.len())[place].index()),
            Turn::Move(_) => round.moves.get(own?.moves.len()).map(|&mv| G::action(mv)),
            Turn::Over(_) => None,
        }
    }
}

/// A node of either game.
pub trait AnyNode: Send + Sync {
    fn copy(&self) -> Box<dyn AnyNode>;
    fn turn(&self) -> Turn;
    fn actions(&self) -> Vec<usize>;
    fn apply(&mut self, action: usize) -> Option<()>;
    fn outcome(&self, action: usize) -> String;
    fn path_to(&self, game: &LiveGame) -> Option<Vec<usize>>;
    fn game(&self, seed: u64) -> Option<LiveGame>;
    fn describe(&self) -> String;
    fn recall(&self, seat: Seat) -> String;
    fn recall_tensor(&self, seat: Seat) -> Vec<u8>;
    fn view(&self, seat: Seat) -> String;
    fn observe(&self, seat: Seat) -> Vec<u8>;
}

impl<G: Observe> AnyNode for Node<G> {
    fn copy(&self) -> Box<dyn AnyNode> {
        Box::new(self.clone())
    }

    fn turn(&self) -> Turn {
        match self.record.next() {
            Next::Deal if self.endgame.is_some() => Turn::Hands,
            Next::Deal => Turn::Starter,
            Next::Move(seat) => self.pending().map_or(Turn::Move(seat), Turn::Card),
            Next::Over(outcome) => Turn::Over(outcome.winner),
        }
    }

    fn actions(&self) -> Vec<usize> {
        let mut actions: Vec<usize> = match self.turn() {
            Turn::Starter => vec![0, 1],
            Turn::Hands => (0..self.endgame.as_ref().map_or(0, |deals| deals.count())).collect(),
            Turn::Card(_) => self.open.iter().map(|&place| self.latest_shuffle()[place].index()).collect(),
            Turn::Move(seat) => {
                self.record.game().view(seat).legal().as_ref().iter().map(|&mv| G::action(mv)).collect()
            }
            Turn::Over(_) => Vec::new(),
        };
        actions.sort_unstable();
        actions
    }

    fn apply(&mut self, action: usize) -> Option<()> {
        match self.turn() {
            Turn::Starter => {
                self.record = Record::new(&self.record.game().rules(), *Seat::ALL.get(action)?, BySeat::unnamed());
                self.settled = Some(self.record.clone());
                self.deal_if_due();
            }
            Turn::Hands => {
                self.record = self.endgame.as_ref().filter(|deals| action < deals.count())?.record(action);
                self.open = self.record.game().face_down(40).collect();
            }
            Turn::Card(place) => {
                let cards = self.latest_shuffle();
                let chosen = self.open.iter().map(|&open| cards[open]).find(|card| card.index() == action)?;
                self.record = self.record.with_exchanged(cards[place], chosen);
                self.open.retain(|&open| open != place);
            }
            Turn::Move(_) => self.play(*self.moves.get(action)?)?,
            Turn::Over(_) => return None,
        }
        if self.pending().is_none() {
            self.settled = None;
        }
        Some(())
    }

    fn outcome(&self, action: usize) -> String {
        match (self.turn(), &self.endgame) {
            (Turn::Starter, _) => format!("seat {action} starts"),
            (Turn::Hands, Some(deals)) if action < deals.count() => deals.describe(action),
            _ => Card::ALL.get(action).map_or_else(|| format!("deal {action}"), Card::to_string),
        }
    }

    fn path_to(&self, game: &LiveGame) -> Option<Vec<usize>> {
        let goal = game.record_of::<G>().filter(|goal| goal.game().rules() == self.record.game().rules())?;
        let mut node = self.clone();
        let mut path = Vec::new();
        while let Some(action) = node.step_towards(goal) {
            node.apply(action)?;
            path.push(action);
        }
        (!path.is_empty() && goal.forfeited().is_none()).then_some(path)
    }

    fn game(&self, seed: u64) -> Option<LiveGame> {
        matches!(self.turn(), Turn::Move(_) | Turn::Over(_)).then(|| LiveGame::of(self.record.clone(), seed))
    }

    fn describe(&self) -> String {
        let line = |seat| to_json(&self.seen().game().view(seat).describe(&[])) + "\n";
        if self.seen().rounds().is_empty() { String::new() } else { Seat::ALL.map(line).concat() }
    }

    fn recall(&self, seat: Seat) -> String {
        let mut lines = vec![format!("seat {seat}")];
        self.seen().replay(|game, _, event| {
            lines.push(to_json(&G::redact(event, Some(seat))));
            // No event tells of the cards that are turned up when a round ends.
            lines.extend(game.round_points().map(|_| to_json(&game.view(seat).describe(&[]))));
        });
        lines.join("\n")
    }

    fn recall_tensor(&self, seat: Seat) -> Vec<u8> {
        let mut tensor = vec![0; v0::size(G::RECALL_PARTS)];
        G::recall(self.seen(), seat, &mut tensor);
        tensor
    }

    fn view(&self, seat: Seat) -> String {
        if self.seen().rounds().is_empty() { "{}".into() } else { to_json(&self.seen().describe(seat)) }
    }

    fn observe(&self, seat: Seat) -> Vec<u8> {
        let mut observation = vec![0; G::SIZE];
        if !self.seen().rounds().is_empty() {
            v0::write::<G>(self.seen().game().view(seat), &mut observation, &mut vec![0; G::ACTIONS]);
        }
        observation
    }
}
