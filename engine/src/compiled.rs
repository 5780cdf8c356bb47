//! The entry points of the hot code.
//!
//! Generic code is compiled in the crate that names its types, and a debug build does not optimize the front ends. But
//! a generic function that is `#[inline(never)]` is compiled only by the first crate to use it. So this one uses each
//! entry point for each game, and all others link to its copy.

use std::hint::black_box;

use crate::ai::{Entrant, HasBots, Roster, Worlds, policy};
use crate::coach::Coach;
use crate::game::Record;
use crate::judge::{Analysis, Decision, Luck, Reviewer};
use crate::learning::Share;
use crate::sim::Sim;
use crate::sim::outputs::{Drafts, Outputs};

/// It need not be called.
#[inline(never)]
pub fn compile_hot_code() {
    crate::each_game!(name_entry_points::<G>());
}

fn name_entry_points<G: HasBots>() {
    black_box([
        Sim::<G>::run_with as *const (),
        Outputs::open::<G> as _,
        Drafts::<G>::fill as _,
        Sim::<G>::game as _,
        Roster::<G>::default as _,
        Roster::<G>::resolve as _,
        policy::<G> as _,
        Entrant::<G>::seated as _,
        Decision::<G>::advise_with as _,
        Decision::<G>::evaluate as _,
        Worlds::<G>::from_view as _,
        Worlds::<G>::sample as _,
        Analysis::<G>::of as _,
        Reviewer::<G>::add as _,
        Reviewer::<G>::add_path as _,
        Reviewer::<G>::finish as _,
        Luck::<G>::strokes as _,
        Coach::<G>::teach as _,
        Share::play::<G> as _,
        Record::<G>::write_line as _,
        <Record<G> as std::str::FromStr>::from_str as _,
    ]);
}
