//! From what a seat knows to whole games that fit.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Searchable;
use crate::cards::BotRng;
use crate::game::{BySeat, Game, Record, Round, Seat, View};
use crate::support::json::{Keys, parse};
use crate::support::text::BOM;

/// The longest view. That of a round which meets the cap on turns takes a tenth of this, even with indentation.
const MAX_VIEW_BYTES: usize = 1 << 20;

/// Why no game gives a view, or why there is nothing to advise on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadView(pub(crate) String);

/// What matters of a move message. A bare view has neither key.
#[derive(Deserialize)]
struct Message<'a, Move> {
    #[serde(borrow)]
    view: Option<&'a RawValue>,
    legal: Option<Vec<Move>>,
}

/// All the games that fit what one seat knows. A bot can search them without cheating.
///
/// ```
/// use mazzo::ai::Worlds;
/// use mazzo::briscola::Briscola;
/// use mazzo::cards::BotRng;
/// use mazzo::game::{Game, Seat};
///
/// let view = r#"{"seat": 0, "hand": ["3c", "1d", "7b"], "trump": "4b", "table": "3s", "stock": 34,
///                "points": [0, 0], "tricks": []}"#;
/// let worlds = Worlds::<Briscola>::from_view(Default::default(), view)?;
/// let world = worlds.sample(&mut BotRng::new(1));
/// assert_eq!(world.game().view(Seat::Zero).table(), Some("3s".parse()?));
/// assert_eq!(worlds.advise(Some(64), 1)?.moves[0].mv, "7b".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Worlds<G: Searchable> {
    /// One of the games.
    pub(crate) record: Record<G>,
    pub(crate) seat: Seat,
    /// That game after the moves of each round.
    ends: Vec<G>,
}

impl<G: Searchable> Worlds<G> {
    /// The games that give a view, which is the bot protocol's JSON for the seat to move. A whole move message will do:
    /// its `legal` must be the moves of the view, and turns Cactus's house rule on if it shows that.
    ///
    /// A view does not tell of a match's earlier rounds, so the games begin with made-up ones that give its totals.
    ///
    /// # Errors
    ///
    /// If the text is not a view, or no game could give it. The error says why.
    #[inline(never)]
    pub fn from_view(rules: G::Rules, view: &str) -> Result<Worlds<G>, BadView> {
        Worlds::from_message(rules, view).map_err(BadView)
    }

    fn from_message(mut rules: G::Rules, text: &str) -> Result<Worlds<G>, String> {
        let text = checked_object(text)?;
        let Message::<G::Move> { view, legal } = parse(text)?;
        if let Some(legal) = &legal {
            rules = G::rules_allowing(rules, legal);
        }
        let description = parse(view.map_or(text, RawValue::get))?;
        let (seat, rounds) = G::witness(rules, description)?;
        let record = Record::<G>::of_rounds(&rules, BySeat::unnamed(), rounds);
        if let Some(legal) = &legal {
            check_legal::<G>(legal, record.game().view(seat).legal().as_ref())?;
        }
        Ok(Worlds::from_record(record, seat))
    }

    /// The games that `seat` cannot tell from a recorded one.
    pub fn from_record(record: Record<G>, seat: Seat) -> Worlds<G> {
        let mut game = G::new(&record.game().rules(), record.rounds().first().map_or(seat, |round| round.first));
        let end = |round: &Round<G>| {
            round.replay(&mut game, |_, _, _| {});
            game.clone()
        };
        Worlds { ends: record.rounds().iter().map(end).collect(), record, seat }
    }

    /// One of the games, each as likely as any other. It depends only on what the seat knows, and on `rng`.
    #[inline(never)]
    pub fn sample(&self, rng: &mut BotRng) -> Record<G> {
        let rules = self.record.game().rules();
        let players = self.record.players.clone();
        let mut rounds = self.record.rounds().to_vec();
        // The last round comes first, so that its cards do not depend on the rounds before it.
        for (round, end) in rounds.iter_mut().zip(&self.ends).rev() {
            G::redeal(round, end.view(self.seat), rng);
            round.gaps = Default::default();
        }
        let mut world = if rounds.is_empty() {
            Record::new(&rules, self.record.game().first(), players)
        } else {
            Record::of_rounds(&rules, players, rounds)
        };
        world.end_like(&self.record);
        world
    }
}

impl<G: Searchable> std::fmt::Debug for Worlds<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Worlds").field(&self.record.game().view(self.seat)).finish()
    }
}

/// The text without a byte-order mark, if it is a JSON object within the limit.
fn checked_object(text: &str) -> Result<&str, String> {
    if text.len() > MAX_VIEW_BYTES {
        return Err(format!("a view is at most {} MiB", MAX_VIEW_BYTES >> 20));
    }
    let text = text.trim_start_matches(BOM);
    match serde_json::from_str::<Keys>(text) {
        Ok(_) => Ok(text),
        Err(error) if error.is_eof() => Err("the view is cut short".into()),
        Err(error) => Err(format!("not a view in JSON: {error}")),
    }
}

/// Refuses a message whose legal moves are not those of its view.
fn check_legal<G: Game>(stated: &[G::Move], actual: &[G::Move]) -> Result<(), String> {
    if let Some(mv) = stated.iter().find(|mv| !actual.contains(mv)) {
        return Err(format!("\"legal\" holds \"{mv}\", which is not legal in this view"));
    }
    if let Some(mv) = actual.iter().find(|mv| !stated.contains(mv)) {
        return Err(format!("\"legal\" lacks \"{mv}\", which is legal in this view under the rules given"));
    }
    Ok(())
}
