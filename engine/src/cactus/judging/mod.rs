//! What the judge knows of this game: its facts, its kinds of mistake, and what its critic sees.

pub(super) mod critic;
pub(super) mod facts;
pub(super) mod field;
pub(super) mod leaks;
