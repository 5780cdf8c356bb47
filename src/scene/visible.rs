//! What lies visible on the table now. Every screen draws from scenes and redacted events alone.

use std::fmt::Debug;

use engine::cards::{Card, Face};
use engine::game::{BySeat, Game, Next, Record, Seat, View};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::lang::Lang;

/// A game that can be shown to a person.
pub trait Present: Game {
    /// The cards on the table.
    type Board: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;

    /// What `sight` sees of the game as it stands.
    fn board(record: &Record<Self>, sight: Sight) -> Self::Board;

    /// The game and its rules in a few words.
    fn describe(rules: &Self::Rules, lang: Lang) -> String;

    /// An event in a sentence or two. It names only the cards that the event holds.
    fn narrate(event: Self::Event, names: &BySeat<String>, lang: Lang) -> String;

    /// The same without what a player may have to remember or count, if it has any of that.
    fn narrate_discreetly(event: Self::Event, names: &BySeat<String>, lang: Lang) -> Option<String>;

    /// What a player must be told of the words in its tips, in English and in Italian.
    const WORDS_OF_TIPS: [&'static str; 2];

    /// A move in a few words.
    fn move_in_words(mv: Self::Move, lang: Lang) -> String;

    /// A legal move, with what its mover knew of it.
    fn move_in_view(_view: Self::View<'_>, mv: Self::Move, lang: Lang) -> String {
        Self::move_in_words(mv, lang)
    }

    /// Where in the game the next move is, as players count.
    fn place(&self, lang: Lang) -> String;

    /// The held cards that a legal move is about.
    fn cards_of_move(&self, seat: Seat, mv: Self::Move) -> Vec<Card>;

    /// The cards that either player holds and a seat has not seen.
    fn hidden_from(&self, seat: Seat) -> Vec<Card>;

    /// The mean accuracy of each level, out of 100. `sim-results/accuracy.py` measures it.
    const ACCURACY_OF_LEVELS: [u8; 3];

    /// The cards that a seat decides by, in named groups, with `None` for a gap.
    fn cards_in_view(view: Self::View<'_>, lang: Lang) -> Vec<(String, Vec<Option<Face>>)>;

    /// The cards that a seat holds, whoever knows them.
    fn holding(&self, seat: Seat) -> Vec<Card>;

    /// The points that a result shows if the game ends here.
    fn closing_points(&self) -> BySeat<u16> {
        self.totals()
    }
}

/// Whose eyes a scene is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// A player, who must remember what is no longer visible.
    Player(Seat),
    /// A player for whom every card that it has seen stays face up.
    Practice(Seat),
    /// A spectator.
    Public,
    /// A reviewer, who sees all cards.
    All,
}

impl Sight {
    /// For a reviewer, who is shown no hand that the record does not know.
    pub fn all_known<G: Present>(record: &Record<G>) -> Sight {
        match Vec::from_iter(Seat::ALL.into_iter().filter(|&seat| record.knows_hands_of(seat)))[..] {
            [] => Sight::Public,
            [seat] => Sight::Player(seat),
            _ => Sight::All,
        }
    }

    pub fn seat(self) -> Option<Seat> {
        match self {
            Sight::Player(seat) | Sight::Practice(seat) => Some(seat),
            Sight::Public | Sight::All => None,
        }
    }

    /// Whether it sees what `seat` holds in hand.
    pub fn sees_hand_of(self, seat: Seat) -> bool {
        self == Sight::All || self.seat() == Some(seat)
    }

    pub fn redact<G: Present>(self, event: G::Event) -> G::Event {
        if self == Sight::All { event } else { G::redact(event, self.seat()) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Scene<G: Present> {
    /// Whose scene it is, if a player's.
    pub seat: Option<Seat>,
    /// Whose move it is: nobody's between rounds and at the end.
    pub turn: Option<Seat>,
    /// What `seat` may do now.
    pub legal: Vec<G::Move>,
    pub board: G::Board,
    /// Whether the game goes on although its result is certain.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub decided: bool,
    pub result: Option<Ending>,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Seat>,
    pub totals: BySeat<u16>,
    pub capped: bool,
    /// Why the game stopped early: the reason that the loser forfeited, or [`Ending::DECIDED`].
    pub forfeit: Option<String>,
}

impl Ending {
    /// A player gave up too late for that to lose the game.
    pub const DECIDED: &str = "decided";

    pub fn of<G: Present>(record: &Record<G>) -> Option<Ending> {
        let outcome = record.outcome()?;
        let forfeit = if record.was_decided() {
            Some(Ending::DECIDED.into())
        } else {
            record.forfeited().map(|(_, why)| why.to_string())
        };
        Some(Ending { winner: outcome.winner, totals: record.game().closing_points(), capped: outcome.capped, forfeit })
    }
}

impl<G: Present> Scene<G> {
    pub fn of(record: &Record<G>, sight: Sight) -> Scene<G> {
        let turn = if let Next::Move(seat) = record.next() { Some(seat) } else { None };
        let mover = sight.seat().filter(|&seat| turn == Some(seat));
        Scene {
            seat: sight.seat(),
            turn,
            legal: mover.map_or_else(Vec::new, |seat| record.game().view(seat).legal().as_ref().to_vec()),
            board: G::board(record, sight),
            decided: turn.is_some() && record.game().settled().is_some(),
            result: Ending::of(record),
        }
    }
}

/// An event, and the scene just after it.
pub struct Step<G: Present> {
    pub event: G::Event,
    pub scene: Scene<G>,
}

impl<G: Present> Step<G> {
    pub fn of(record: &Record<G>, event: G::Event, sight: Sight) -> Step<G> {
        Step::seen(record, event, [sight; 2])
    }

    pub fn seen(record: &Record<G>, event: G::Event, [of_event, of_scene]: [Sight; 2]) -> Step<G> {
        Step { event: of_event.redact::<G>(event), scene: Scene::of(record, of_scene) }
    }

    pub fn says(&self) -> Says {
        let names = blanks();
        let full = Lang::ALL.map(|lang| G::narrate(self.event, &names, lang));
        let [english, italian] = Lang::ALL.map(|lang| G::narrate_discreetly(self.event, &names, lang));
        Says { full, discreet: english.zip(italian).map(Into::into) }
    }
}

/// What stands for the players in a sentence for the page, which puts their names in.
pub fn blanks() -> BySeat<String> {
    BySeat(["{0}", "{1}"].map(String::from))
}

/// An event in English and in Italian, with [`blanks`] for the players.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Says {
    full: [String; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    discreet: Option<[String; 2]>,
}
