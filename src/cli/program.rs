//! What differs between the two commands.

use crate::ai::HasBots;
use crate::briscola::{self, Briscola};
use crate::cactus::{self, Cactus, Limit};
use crate::table::Narrate;

/// A game with a command line. Both games have one.
pub trait Program: HasBots + Narrate {
    #[doc(hidden)]
    const ABOUT: &'static str;
    #[doc(hidden)]
    type RuleFlags: clap::Args + Copy + Into<Self::Rules>;
}

impl Program for Briscola {
    const ABOUT: &'static str = "Briscola, the Italian trick-taking game, for two";
    type RuleFlags = BriscolaFlags;
}

impl Program for Cactus {
    const ABOUT: &'static str = "Cactus, the Italian memory card game, for two";
    type RuleFlags = CactusFlags;
}

#[derive(Clone, Copy, clap::Args)]
#[group(id = "rules")]
pub struct BriscolaFlags {}

impl From<BriscolaFlags> for briscola::Rules {
    fn from(_: BriscolaFlags) -> briscola::Rules {
        briscola::Rules::default()
    }
}

#[derive(Clone, Copy, clap::Args)]
#[group(id = "rules")]
pub struct CactusFlags {
    /// Play matches to this total (50 if bare), not single rounds
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "50", allow_negative_numbers = true)]
    limit: Option<Limit>,
    /// House rule: a drawn card may be thrown away
    #[arg(long)]
    free_discard: bool,
}

impl From<CactusFlags> for cactus::Rules {
    fn from(CactusFlags { limit, free_discard }: CactusFlags) -> cactus::Rules {
        cactus::Rules { limit, free_discard }
    }
}
