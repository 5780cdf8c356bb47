//! How a game is put to a network.

use std::hash::{BuildHasher, Hasher};

use crate::cards::BotRng;
use crate::game::{Game, Seat};

/// The rows of the head that give the mover's expected result, through `tanh`, and the lead that it will yet gain.
pub(crate) const RESULT: u16 = 0;
pub(crate) const LEAD: u16 = 1;
/// The first row of the head that scores moves.
pub const MOVES: usize = 2;
/// Above the inputs of two full Cactus fields, with every note on every card.
const MAX_INPUTS: usize = 512;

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
    pub row: u16,
    /// From 0 to [`ONE`](Input::ONE).
    pub value: i16,
}

impl Input {
    pub(crate) const ONE: i16 = 1 << 12;

    /// The value, from 0 to 1.
    #[inline(always)]
    pub fn share(self) -> f32 {
        f32::from(self.value) / f32::from(Input::ONE)
    }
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
    inputs: [Input; MAX_INPUTS],
    count: usize,
    pub candidates: Vec<Candidate<G::Move>>,
    /// The rows that the groups so far take up.
    pub rows: usize,
}

impl<G: Game> Default for Encoding<G> {
    fn default() -> Encoding<G> {
        Encoding { inputs: [Input::default(); MAX_INPUTS], count: 0, candidates: Vec::new(), rows: 0 }
    }
}

impl<G: Game> Encoding<G> {
    #[inline]
    pub fn inputs(&self) -> &[Input] {
        &self.inputs[..self.count]
    }

    /// It differs for any two positions that the network could tell apart, unless 64 bits collide.
    #[inline]
    pub fn digest(&self) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        for input in self.inputs() {
            hasher.write_u32(u32::from(input.row) << 16 | u32::from(input.value.cast_unsigned()));
        }
        for &Candidate { rows: [first, second, third], .. } in &self.candidates {
            hasher.write_u64(1 << 48 | u64::from(first) << 32 | u64::from(second) << 16 | u64::from(third));
        }
        hasher.finish()
    }

    /// With no check to fail on the way, the count stays in a register. It is checked when the inputs are read.
    #[inline(always)]
    fn push(&mut self, input: Input) {
        self.inputs[self.count % MAX_INPUTS] = input;
        self.count += 1;
    }

    #[inline]
    pub fn clear(&mut self) {
        self.count = 0;
        self.candidates.clear();
        self.rows = 0;
    }

    #[inline(always)]
    pub fn offer(&mut self, mv: G::Move, rows: [usize; 3]) {
        self.candidates.push(Candidate { mv, rows: rows.map(|row| (MOVES + row) as u16), score: 0.0 });
    }

    /// A group of `size` flags, of which these are set. One that is named twice counts twice.
    #[inline(always)]
    pub fn flags(&mut self, size: usize, set: impl IntoIterator<Item = usize>) {
        self.flags_where(size, set.into_iter().map(|flag| (flag, true)));
    }

    /// The same, for flags that the cards decide on. It takes no branch, which would often be mispredicted.
    #[inline(always)]
    pub(crate) fn flags_where(&mut self, size: usize, flags: impl IntoIterator<Item = (usize, bool)>) {
        for (flag, is_set) in flags {
            debug_assert!(flag < size, "flag {flag} of {size}, in the group at row {}", self.rows);
            self.push(Input { row: (self.rows + flag) as u16, value: Input::ONE });
            self.count -= usize::from(!is_set);
        }
        self.rows += size;
    }

    /// A flag for each count from 0, the last of them for any greater count too.
    #[inline(always)]
    pub fn count(&mut self, size: usize, count: impl Into<Option<usize>>) {
        self.flags_where(size, [count.into().map_or((0, false), |count| (count.min(size - 1), true))]);
    }

    /// A number on a scale with `size` marks from 0, shared between the two nearest so that close numbers look alike.
    #[inline(always)]
    pub fn scale(&mut self, size: usize, number: impl Into<Option<f32>>) {
        if let Some(number) = number.into() {
            let one = Input::ONE as usize;
            let place = ((number * one as f32) as i32).clamp(0, ((size - 1) * one) as i32) as usize;
            let mark = (place / one).min(size - 2);
            let row = (self.rows + mark) as u16;
            let above = (place - mark * one) as i16;
            self.push(Input { row, value: Input::ONE - above });
            self.push(Input { row: row + 1, value: above });
        }
        self.rows += size;
    }
}
