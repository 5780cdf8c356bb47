//! Sets of moves, and how tips narrow them. None of it takes a branch, so it serves one game and the lanes alike.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Not};

use crate::lanes::Row;

/// Some of the moves of a position, a bit for each.
pub trait Moves: Copy + Default + From<u8> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    fn is_none(self) -> bool;

    /// These moves if the condition holds, and otherwise none.
    fn only_if(self, condition: bool) -> Self;
}

impl Moves for u8 {
    #[inline(always)]
    fn is_none(self) -> bool {
        self == 0
    }

    #[inline(always)]
    fn only_if(self, condition: bool) -> u8 {
        select_unpredictable(condition, self, 0)
    }
}

/// A set of moves in every lane. Each of its bytes has a row, since wider numbers would halve the lanes' speed.
pub(crate) trait MoveRows: Copy {
    type Moves: Moves;

    fn none() -> Self;
    fn at(&self, lane: usize) -> Self::Moves;
    fn put(&mut self, lane: usize, moves: Self::Moves);
}

impl MoveRows for Row<u8> {
    type Moves = u8;

    #[inline(always)]
    fn none() -> Row<u8> {
        Row::all(0)
    }

    #[inline(always)]
    fn at(&self, lane: usize) -> u8 {
        self[lane]
    }

    #[inline(always)]
    fn put(&mut self, lane: usize, moves: u8) {
        self[lane] = moves;
    }
}

/// The moves that a tip names, in terms of the sets that a game works out for a position.
#[derive(Clone, Copy, PartialEq)]
pub struct Pattern {
    /// Those that are in all of these sets, and these others too.
    pub sets: [usize; 3],
    pub others: u8,
    /// The first of three sets, which have the moves that are preferred to each of the first three.
    pub rivals: Option<usize>,
}

impl Pattern {
    /// Its moves among those that are open, in one position.
    #[inline]
    pub(crate) fn moves<M: Moves>(&self, sets: &[M], open: M) -> M {
        let [first, second, third] = self.sets;
        let named = open & in_all([sets[first], sets[second], sets[third]], self.others);
        self.rivals.map_or(named, |at| unrivalled(named, [sets[at], sets[at + 1], sets[at + 2]]))
    }
}

#[inline(always)]
pub(super) fn in_all<M: Moves>([first, second, third]: [M; 3], others: u8) -> M {
    (first & second & third) | M::from(others)
}

/// Those of some moves to which none of the others is preferred.
#[inline(always)]
pub(super) fn unrivalled<M: Moves>(moves: M, [first, second, third]: [M; 3]) -> M {
    let unless = |rivals: M, bit: u8| M::from(bit).only_if((moves & rivals).is_none());
    moves & (unless(first, 1) | unless(second, 2) | unless(third, 4))
}

/// What tips have left of a position's moves.
#[derive(Clone, Copy)]
pub(crate) struct Narrowed<M> {
    /// Those that no `never` has taken away.
    pub allowed: M,
    /// Those of the first tip that fits, which are all alike.
    pub told: M,
}

impl<M: Moves> Narrowed<M> {
    /// After a tip that names these of the allowed moves. A tip that tells leaves `allowed` alone, so that the
    /// processor can begin on the next before it is done.
    #[inline(always)]
    pub(super) fn after(self, never: bool, named: M) -> Narrowed<M> {
        let Narrowed { allowed, told } = self;
        if never {
            let rest = allowed & !named;
            Narrowed { allowed: rest | allowed.only_if(rest.is_none()), told }
        } else {
            Narrowed { allowed, told: told | named.only_if(told.is_none()) }
        }
    }

    /// The moves among which the base is to choose.
    #[inline(always)]
    pub(crate) fn open(self) -> M {
        self.allowed.only_if(self.told.is_none())
    }
}

impl<R> Narrowed<R> {
    #[inline(always)]
    pub(crate) fn at(&self, lane: usize) -> Narrowed<R::Moves>
    where
        R: MoveRows,
    {
        Narrowed { allowed: self.allowed.at(lane), told: self.told.at(lane) }
    }
}
