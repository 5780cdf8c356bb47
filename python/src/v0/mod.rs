//! Version 0 of the observations and actions. Trained agents depend on every byte, so any change needs a `v1`.
//!
//! Each game's file also has the little else that Python must know of it.

mod briscola;
mod cactus;

use std::ops::Range;

use engine::ai::{HasBots, Worlds};
use engine::cards::BotRng;
use engine::game::{Game, Next, Record, Seat, View};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyDict, PyString};

use crate::boundary::{bad_value, from_json};

/// The name and size of a stretch of an observation.
type Part = (&'static str, usize);

/// A game whose views can be written as zeros and ones. Every buffer arrives zeroed.
pub trait Observe: HasBots {
    const PARTS: &[Part];
    const SIZE: usize;
    const ACTIONS: usize;
    /// What a state has after the observations of both seats.
    const HIDDEN_PARTS: &[Part];
    /// The parts of a tensor with perfect recall. There are none if no size would hold every game.
    const RECALL_PARTS: &[Part] = &[];

    /// Every move, in the order of the actions.
    fn moves() -> Vec<Self::Move>;

    fn action(mv: Self::Move) -> usize;

    fn observe(view: Self::View<'_>, to_move: bool, out: &mut [u8]);

    /// Writes the cards that neither observation need show.
    fn reveal(&self, out: &mut [u8]);

    /// Writes all that a seat has seen of a game, in order.
    fn recall(_record: &Record<Self>, _seat: Seat, _out: &mut [u8]) {}

    /// A move in the notation of records.
    fn word(py: Python<'_>, mv: Self::Move) -> &Bound<'_, PyString>;

    /// What reading the description's JSON would give, in a fraction of the time.
    fn to_dict<'py>(py: Python<'py>, view: &Self::Description) -> PyResult<Bound<'py, PyDict>>;

    /// The places of the latest shuffle, which had `size` cards, that still lie face down in the stock.
    fn face_down(&self, size: usize) -> Range<usize>;

    fn endgame(_text: &str) -> Result<Box<dyn Deals<Self>>, String> {
        Err(format!("{} has no endgames", Self::NAME))
    }
}

/// The ways in which an endgame can begin.
pub trait Deals<G: Game>: Send + Sync {
    fn count(&self) -> usize;
    fn record(&self, deal: usize) -> Record<G>;
    fn describe(&self, deal: usize) -> String;
    fn find(&self, record: &Record<G>) -> Option<usize>;
}

/// A string for each of a game's moves, made once.
struct Words(PyOnceLock<Vec<Py<PyString>>>);

impl Words {
    fn get<'py, G: Observe>(&'static self, py: Python<'py>, mv: G::Move) -> &'py Bound<'py, PyString> {
        let all = || G::moves().iter().map(|mv| PyString::intern(py, mv.as_ref()).unbind()).collect();
        self.0.get_or_init(py, all)[G::action(mv)].bind(py)
    }
}

/// A dict with these keys and values.
macro_rules! dict {
    ($py:expr, $($key:literal: $value:expr),* $(,)?) => {{
        let dict = PyDict::new($py);
        $(dict.set_item(pyo3::intern!($py, $key), $value)?;)*
        PyResult::Ok(dict)
    }};
}
use dict;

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
    let mut legal = Actions::default();
    let mut to_move = false;
    view.for_each_legal(
        #[inline(always)]
        |mv| {
            let action = G::action(mv);
            legal.0[action / 64] |= 1 << (action % 64);
            mask[action] = 1;
            to_move = true;
        },
    );
    G::observe(view, to_move, &mut observation[..G::SIZE]);
    legal
}

pub fn state_size<G: Observe>() -> usize {
    2 * G::SIZE + size(G::HIDDEN_PARTS)
}

/// Writes a game with every card.
pub fn write_state<G: Observe>(game: &G, out: &mut [u8]) {
    let (observations, hidden) = out.split_at_mut(2 * G::SIZE);
    for (seat, observation) in Seat::ALL.into_iter().zip(observations.chunks_exact_mut(G::SIZE)) {
        G::observe(game.view(seat), game.next() == Next::Move(seat), observation);
    }
    game.reveal(hidden);
}

pub fn move_names<G: Observe>() -> Vec<String> {
    G::moves().iter().map(ToString::to_string).collect()
}

pub const fn size(parts: &[Part]) -> usize {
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
    for (byte, place) in part.iter_mut().zip(0..) {
        *byte = u8::from(place < count);
    }
}

/// The parts of an observation, of a state, and of a tensor with perfect recall.
#[pyfunction]
pub fn layouts(game: &str) -> PyResult<[Vec<Part>; 3]> {
    with_game!(game, {
        let state = [&[("observation_0", G::SIZE), ("observation_1", G::SIZE)], G::HIDDEN_PARTS].concat();
        Ok([G::PARTS.to_vec(), state, G::RECALL_PARTS.to_vec()])
    })
}

#[pyfunction]
pub fn actions(game: &str) -> PyResult<Vec<String>> {
    with_game!(game, Ok(move_names::<G>()))
}

/// The observation of a protocol view.
#[pyfunction]
pub fn observe<'py>(py: Python<'py>, game: &str, rules: &str, view: &str) -> PyResult<Bound<'py, PyByteArray>> {
    let not_a_view = |cause| bad_value(format_args!("this is not a view of {game}: {cause}"));
    with_game!(game, {
        let world = Worlds::<G>::from_view(from_json(rules)?, view).map_err(not_a_view)?.sample(&mut BotRng::new(0));
        let Next::Move(seat) = world.next() else { unreachable!("a described view is the mover's") };
        PyByteArray::new_with(py, G::SIZE, |out| {
            G::observe(world.game().view(seat), true, out);
            Ok(())
        })
    })
}
