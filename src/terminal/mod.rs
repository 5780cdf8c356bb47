//! Play in a terminal. Screens are drawn from scenes and events, and never read a game.

mod briscola;
mod cactus;
pub mod card_names;
mod console;
mod input;
mod local;
pub mod online;
mod paint;
pub mod saves;
mod screen;
mod stepper;
mod verdict;

use anyhow::Result;
pub use console::{Console, Left};
use engine::ai::HasBots;
use engine::cards::Card;
use engine::game::{BySeat, Seat};
pub use local::{Plan, play, resume};
pub use stepper::step_through;

use crate::lang::Lang;
use crate::scene::{Ending, Present, Scene};

/// Who is looking at a scene, and in which language.
#[derive(Clone, Debug)]
pub struct Viewer {
    pub names: BySeat<String>,
    /// The seat drawn at the bottom.
    pub near: Seat,
    pub lang: Lang,
    pub hints: bool,
    /// Where each seat holds its cards, if they keep their places. In a script they are in the scene's order.
    pub places: BySeat<Vec<Option<Card>>>,
}

impl Viewer {
    fn new(names: BySeat<String>, seat: Option<Seat>, lang: Lang, hints: bool) -> Viewer {
        Viewer { names, near: seat.unwrap_or(Seat::Zero), lang, hints, places: Default::default() }
    }

    /// The reminder beside the near player's name.
    fn commands(&self) -> &'static str {
        match (self.lang, self.hints) {
            (Lang::En, true) => "help · rules · hint · quit",
            (Lang::En, false) => "help · rules · quit",
            (Lang::It, true) => "aiuto · regole · consiglio · esci",
            (Lang::It, false) => "aiuto · regole · esci",
        }
    }
}

/// A game on a text screen.
pub trait Show: Present + HasBots {
    /// The rules on one screen, and how moves are typed, each in English and in Italian.
    const RULES_PAGE: [&str; 2];
    const MOVES_PAGE: [&str; 2];

    /// The table in at most 17 lines of 79 columns.
    fn draw(scene: &Scene<Self>, viewer: &Viewer) -> Vec<String>;

    /// The table in sentences, for screen readers and pipes.
    fn tell(scene: &Scene<Self>, viewer: &Viewer) -> Vec<String>;

    /// What the player can do now, in at most two lines.
    fn options(scene: &Scene<Self>, viewer: &Viewer) -> String;

    /// The legal move that these lower-case words mean, or why they mean none.
    fn read_move(words: &[String], scene: &Scene<Self>, viewer: &Viewer) -> Result<Self::Move, String>;

    /// The move that Enter alone makes, though there are others.
    fn usual_move(_scene: &Scene<Self>) -> Option<Self::Move> {
        None
    }

    /// A move as a player would type it.
    fn spell(mv: Self::Move, lang: Lang) -> String;

    /// The final points and who lost by them.
    fn final_score(ending: &Ending, scene: &Scene<Self>, viewer: &Viewer) -> String;

    /// Brings the viewer's places up to date with a board.
    fn arrange(_board: &Self::Board, _viewer: &mut Viewer) {}

    /// Asks about the rules that the flags left open.
    fn ask_rules(rules: Self::Rules, _console: &mut Console) -> Result<Self::Rules> {
        Ok(rules)
    }

    /// The board with the cards that an event shows for a moment turned up, if it shows any.
    fn glimpse(_event: Self::Event, _board: &Self::Board) -> Option<Self::Board> {
        None
    }

    /// Whether the board shows a card that must not stay on the screen once it is played.
    fn is_fleeting(_board: &Self::Board) -> bool {
        false
    }

    /// Whether an event tells anything that the next one does not.
    fn is_news(_event: Self::Event) -> bool {
        true
    }
}
