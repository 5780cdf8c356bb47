use super::{Bot, Forfeit, Game, View};
use crate::cards::BotRng;

/// A strategy that chooses in many games at once. It sees only views, and is never asked about a forced move.
pub trait BatchBot<G: Game>: Send {
    /// Notes a position of the game with this index.
    fn ask(&mut self, game: u64, view: G::View<'_>);

    /// A legal move for each position noted since the last call, or `None` if the run is ending.
    fn answer(&mut self) -> Option<Vec<G::Move>>;
}

/// A batch of one.
impl<G: Game> Bot<G> for Box<dyn BatchBot<G>> {
    fn choose(&mut self, view: G::View<'_>, _: &mut BotRng) -> Result<G::Move, Forfeit> {
        let asked = || {
            self.ask(0, view);
            self.answer()?.pop()
        };
        forced::<G>(view).or_else(asked).ok_or_else(|| Forfeit::new("no answer"))
    }
}

/// The only legal move, if there is no choice.
#[inline]
pub fn forced<G: Game>(view: G::View<'_>) -> Option<G::Move> {
    let mut count = 0;
    let mut last = None;
    view.for_each_legal(|mv| {
        count += 1;
        last = Some(mv);
    });
    last.filter(|_| count == 1)
}
