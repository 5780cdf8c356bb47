//! Any bot with tips on top of it.

use super::{Checklist, TakesTips};
use crate::cards::BotRng;
use crate::game::{BatchBot, Bot, Forfeit, Seat, View, forced};

/// What tips make of a position.
pub enum Ruling<'a, G: TakesTips> {
    Play(G::Move),
    /// The base is to choose in this view.
    Ask(G::View<'a>),
}

impl Checklist {
    pub fn rule<'a, G: TakesTips>(&self, view: G::View<'a>) -> Ruling<'a, G> {
        match self.narrow::<G>(view) {
            Some((view, is_told)) if is_told || forced::<G>(view).is_some() => Ruling::Play(plainest::<G>(view)),
            Some((view, _)) => Ruling::Ask(view),
            None => Ruling::Ask(view),
        }
    }
}

pub fn plainest<G: TakesTips>(view: G::View<'_>) -> G::Move {
    G::Plain::default().choose(view, &mut BotRng::new(0)).expect("tips leave a move")
}

pub(crate) struct Tipped<B> {
    pub tips: Checklist,
    pub base: B,
    /// Whether the base sees only what the tips remember. Any bot but a script is told every event, so it cannot forget.
    pub shares_memory: bool,
}

impl<G: TakesTips, B: Bot<G>> Bot<G> for Tipped<B> {
    fn start(&mut self, seat: Seat, seed: u64) {
        self.base.start(seat, seed);
    }

    fn observe(&mut self, event: G::Event) {
        self.base.observe(event);
    }

    fn choose(&mut self, view: G::View<'_>, rng: &mut BotRng) -> Result<G::Move, Forfeit> {
        let view = match self.tips.rule::<G>(view) {
            Ruling::Play(mv) => return Ok(mv),
            Ruling::Ask(view) => view,
        };
        let mv = self.base.choose(if self.shares_memory { view } else { G::recalled(view) }, rng)?;
        // A base may choose from its cards without a look at the legal moves.
        Ok(if view.rules_out(mv) { plainest::<G>(view) } else { mv })
    }
}

/// The same for a base that chooses in many games at once.
pub(crate) struct TippedBatch<G: TakesTips> {
    pub tips: Checklist,
    pub base: Box<dyn BatchBot<G>>,
    /// For each position since the last answer, the move unless the base was asked.
    pub told: Vec<Option<G::Move>>,
}

impl<G: TakesTips> BatchBot<G> for TippedBatch<G> {
    fn ask(&mut self, game: u64, view: G::View<'_>) {
        self.told.push(match self.tips.rule::<G>(view) {
            Ruling::Play(mv) => Some(mv),
            Ruling::Ask(view) => {
                self.base.ask(game, view);
                None
            }
        });
    }

    fn answer(&mut self) -> Option<Vec<G::Move>> {
        let mut answers = if self.told.contains(&None) { self.base.answer()? } else { Vec::new() }.into_iter();
        self.told.drain(..).map(|told| told.or_else(|| answers.next())).collect()
    }
}
