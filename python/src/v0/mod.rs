//! Version 0 of the observations and actions. Trained agents depend on every byte, so any change needs a `v1`.
//!
//! Each game reads what a seat sees from a view or from the protocol's copy of one, and writes both alike.

mod briscola;
mod cactus;

use mazzo::ai::HasBots;
use mazzo::game::View;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::Value;

use crate::{bad_value, from_json};

/// The name and size of a stretch of an observation.
type Part = (&'static str, usize);

/// A game whose views can be written as zeros and ones. Every buffer arrives zeroed.
pub trait Observe: HasBots {
    const PARTS: &[Part];
    const SIZE: usize;
    const ACTIONS: usize;

    /// Every move, in the order of the actions.
    fn moves() -> Vec<Self::Move>;

    fn action(mv: Self::Move) -> usize;

    fn observe(view: Self::View<'_>, to_move: bool, out: &mut [u8]);

    /// The same observation, from the view in a move message.
    fn observe_wire(view: Value, rules: Self::Rules, out: &mut [u8]) -> serde_json::Result<()>;
}

/// A set of actions.
#[derive(Clone, Copy, Default)]
pub struct Actions([u64; 6]);

impl Actions {
    #[inline]
    pub fn contains(&self, action: usize) -> bool {
        self.0.get(action / 64).is_some_and(|word| word >> (action % 64) & 1 == 1)
    }
}

/// Writes a seat's observation and the mask of its legal actions, which it also returns.
#[inline]
pub fn write<G: Observe>(view: G::View<'_>, observation: &mut [u8], mask: &mut [u8]) -> Actions {
    let (mut legal, mut to_move) = (Actions::default(), false);
    view.for_each_legal(
        #[inline(always)]
        |mv| {
            let action = G::action(mv);
            legal.0[action / 64] |= 1 << (action % 64);
            (mask[action], to_move) = (1, true);
        },
    );
    G::observe(view, to_move, &mut observation[..G::SIZE]);
    legal
}

const fn size(parts: &[Part]) -> usize {
    match parts {
        [] => 0,
        [(_, first), rest @ ..] => *first + size(rest),
    }
}

#[inline(always)]
fn split<'a, const N: usize>(mut out: &'a mut [u8], parts: &[Part; N]) -> [&'a mut [u8]; N] {
    std::array::from_fn(|at| out.split_off_mut(..parts[at].1).expect("the buffer holds every part"))
}

#[inline(always)]
fn one_hot(part: &mut [u8], place: Option<usize>) {
    if let Some(place) = place {
        part[place] = 1;
    }
}

/// As many ones as the count, or as there is room for.
#[inline(always)]
fn unary(part: &mut [u8], count: usize) {
    let count = count.min(part.len()) as u8;
    part.iter_mut().zip(0..).for_each(|(byte, place)| *byte = u8::from(place < count));
}

#[pyfunction]
pub fn layout(game: &str) -> PyResult<Vec<Part>> {
    with_game!(game, Ok(G::PARTS.to_vec()))
}

#[pyfunction]
pub fn actions(game: &str) -> PyResult<Vec<String>> {
    with_game!(game, Ok(G::moves().iter().map(ToString::to_string).collect()))
}

/// The observation of a protocol view.
#[pyfunction]
pub fn observe<'py>(py: Python<'py>, game: &str, rules: &str, view: &str) -> PyResult<Bound<'py, PyByteArray>> {
    let not_a_view = |cause| bad_value(format_args!("this is not a view of {game}: {cause}"));
    with_game!(game, {
        let (view, rules) = (from_json(view)?, from_json(rules)?);
        PyByteArray::new_with(py, G::SIZE, |out| G::observe_wire(view, rules, out).map_err(not_a_view))
    })
}
