//! The two seats, and a value for each.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// One of the two places at the table. `!seat` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Seat {
    /// Seat 0.
    Zero,
    /// Seat 1.
    One,
}

impl Seat {
    /// Both seats, in order.
    pub const ALL: [Seat; 2] = [Seat::Zero, Seat::One];

    /// 0 or 1.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The other seat if `condition` holds, without a branch.
    #[inline]
    #[doc(hidden)]
    pub fn other_if(self, condition: bool) -> Seat {
        if (self == Seat::One) != condition { Seat::One } else { Seat::Zero }
    }
}

impl Not for Seat {
    type Output = Seat;

    #[inline]
    fn not(self) -> Seat {
        self.other_if(true)
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> u8 {
        seat as u8
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Seat, Self::Error> {
        Seat::ALL.get(usize::from(number)).copied().ok_or("a seat is 0 or 1")
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

/// A value for each seat, indexed by [`Seat`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BySeat<T>(pub [T; 2]);

impl<T> BySeat<T> {
    /// Builds each seat's value, seat 0 first.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Seat) -> T) -> BySeat<T> {
        BySeat([value(Seat::Zero), value(Seat::One)])
    }

    /// Transforms both values.
    #[inline]
    pub fn map<U>(self, transform: impl FnMut(T) -> U) -> BySeat<U> {
        BySeat(self.0.map(transform))
    }
}

impl BySeat<String> {
    /// What players without names are called.
    #[doc(hidden)]
    pub fn unnamed() -> BySeat<String> {
        BySeat(["seat 0", "seat 1"].map(String::from))
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index()]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.index()]
    }
}
