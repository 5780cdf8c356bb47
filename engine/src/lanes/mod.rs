//! Many games at once, one in each lane of the vector registers.
//!
//! A step of all the games is a plain loop over the lanes, which the compiler turns into vector instructions. It does so
//! only while the loop's body inlines whole and reads no table.
//!
//! A card is a byte, so one instruction serves up to 64 games. There are twice as many lanes, so that the next instruction
//! need not wait for it. After each round of a match the games that go on close ranks, and so few lanes are idle.

mod deals;
mod random;

use std::ops::{Deref, DerefMut};

pub(crate) use deals::{Deals, below};
pub(crate) use random::{unit, word};

use crate::game::Scoreline;
use crate::support::simd::Simd;

/// The games that go on together. They fill two of the widest registers with bytes, so that the processor has work on
/// one while it waits for a result in the other.
pub(crate) const LANES: usize = 128;

/// A value for each lane, aligned so that no vector straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row<T>([T; LANES]);

impl<T: Copy> Row<T> {
    #[inline(always)]
    pub(crate) fn all(value: T) -> Row<T> {
        Row([value; LANES])
    }
}

impl<T> Deref for Row<T> {
    type Target = [T; LANES];

    #[inline(always)]
    fn deref(&self) -> &[T; LANES] {
        &self.0
    }
}

impl<T> DerefMut for Row<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T; LANES] {
        &mut self.0
    }
}

/// A row made lane by lane: `row!(|lane| a[lane] + b[lane])`. Unlike a closure, its body is sure to be inlined. With an
/// instruction set before the lane, the loop runs in that set.
macro_rules! row {
    (|$lane:ident| $value:expr) => {{
        let mut row = $crate::lanes::Row::all(Default::default());
        for $lane in 0..$crate::lanes::LANES {
            row[$lane] = $value;
        }
        row
    }};
    ($simd:expr, |$lane:ident| $value:expr) => {
        $simd.run(
            #[inline(always)]
            || row!(|$lane| $value),
        )
    };
}
pub(crate) use row;

/// The lanes where something holds, found without a branch on each.
#[inline(always)]
pub(crate) fn lanes_where(holds: &Row<bool>) -> impl Iterator<Item = usize> + use<> {
    let (mut lanes, mut count) = ([0; LANES], 0);
    for (lane, &holds) in (0_u8..).zip(holds.iter()) {
        lanes[count % LANES] = lane;
        count += usize::from(holds);
    }
    (0..count).map(move |nth| usize::from(lanes[nth]))
}

/// Consecutive pairs of a seeded run, to be played in lanes.
pub struct Batch<'a> {
    pub simd: Simd,
    pub seed: u64,
    pub first_pair: u64,
    /// The even and the odd game of each pair. One that the lanes leave as `None` is for the scalar engine.
    pub games: &'a mut [[Option<Scoreline>; 2]],
}
