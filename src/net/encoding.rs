//! How a game is put to a network.

use crate::cards::BotRng;
use crate::game::{Game, Seat};

/// The rows of the head that give the mover's expected result, through `tanh`, and the lead that it will yet gain.
pub const RESULT: u16 = 0;
pub const LEAD: u16 = 1;
/// The first row of the head that scores moves.
pub const MOVES: usize = 2;

/// A game that a network can play. Weights depend on every detail of it, so any change needs a new `VERSION`, beside
/// the old one.
pub trait Encode: Game {
    const VERSION: u32;
    const INPUTS: usize;
    const OUTPUTS: usize;

    /// What the public moves so far hint at, which a view does not keep. It is the same for both seats.
    type Trail: Copy + Default + Send;

    /// Takes in the public part of an event.
    fn follow(trail: &mut Self::Trail, event: Self::Event);

    /// Lists the mover's candidates and, if there are several, the inputs.
    fn encode(view: Self::View<'_>, trail: &Self::Trail, encoding: &mut Encoding<Self>);

    /// How far `seat` is ahead now, in units of about the spread of a game's final lead.
    fn lead(&self, seat: Seat) -> f32;

    /// The rules of a game of self-play where none are asked for.
    fn self_play_rules(_rng: &mut BotRng) -> Self::Rules {
        Self::Rules::default()
    }

    /// How much a move's effect on the result is magnified in training. It is small in a long game.
    fn advantage_scale(_rules: Self::Rules) -> f32 {
        1.0
    }
}

/// An input that is not zero.
#[derive(Clone, Copy, Default)]
pub struct Input {
    pub row: u32,
    pub value: f32,
}

/// A legal move that stands for all that are like it.
#[derive(Clone, Copy)]
pub struct Candidate<Move> {
    pub mv: Move,
    /// The rows of the head that add up to its score. Moves that have something in common share a row.
    pub rows: [u16; 3],
    pub score: f32,
}

/// A position as a network gets it. Inputs are written in groups, each after the last.
pub struct Encoding<G: Game> {
    pub inputs: Vec<Input>,
    pub candidates: Vec<Candidate<G::Move>>,
    /// The rows that the groups so far take up.
    pub rows: usize,
}

impl<G: Game> Default for Encoding<G> {
    fn default() -> Encoding<G> {
        Encoding { inputs: Vec::new(), candidates: Vec::new(), rows: 0 }
    }
}

impl<G: Game> Encoding<G> {
    pub fn clear(&mut self) {
        self.inputs.clear();
        self.candidates.clear();
        self.rows = 0;
    }

    #[inline]
    pub fn offer(&mut self, mv: G::Move, rows: [usize; 3]) {
        self.candidates.push(Candidate { mv, rows: rows.map(|row| (MOVES + row) as u16), score: 0.0 });
    }

    /// A group of `size` flags, of which these are set. One that is named twice counts twice.
    #[inline]
    pub fn flags(&mut self, size: usize, set: impl IntoIterator<Item = usize>) {
        for flag in set {
            debug_assert!(flag < size, "flag {flag} of {size}, in the group at row {}", self.rows);
            self.inputs.push(Input { row: (self.rows + flag) as u32, value: 1.0 });
        }
        self.rows += size;
    }

    /// A flag for each count from 0, the last of them for any greater count too.
    #[inline]
    pub fn count(&mut self, size: usize, count: impl Into<Option<usize>>) {
        self.flags(size, count.into().map(|count| count.min(size - 1)));
    }

    /// A number on a scale with `size` marks from 0, shared between the two nearest so that close numbers look alike.
    #[inline]
    pub fn scale(&mut self, size: usize, number: impl Into<Option<f32>>) {
        if let Some(number) = number.into() {
            let number = number.clamp(0.0, (size - 1) as f32);
            let mark = (number as usize).min(size - 2);
            let (row, above) = ((self.rows + mark) as u32, number - mark as f32);
            self.inputs.extend([Input { row, value: 1.0 - above }, Input { row: row + 1, value: above }]);
        }
        self.rows += size;
    }
}
