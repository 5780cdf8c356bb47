//! What differs between the two commands.

use super::recall::{BriscolaRecall, CactusRecall, Recall};
use crate::ai::HasBots;
use crate::briscola::{self, Briscola};
use crate::cactus::{self, Cactus, Limit};
use crate::terminal::Show;

/// A game with a command line. Both games have one.
pub trait Program: HasBots + Show {
    #[doc(hidden)]
    const ABOUT: &'static str;
    #[doc(hidden)]
    type RuleFlags: clap::Args + Copy + Into<Self::Rules>;
    #[doc(hidden)]
    type PlayFlags: PlayFlags<Self::Rules>;
    #[doc(hidden)]
    type Recall: Recall<Self>;
}

impl Program for Briscola {
    const ABOUT: &'static str = "Briscola, the Italian trick-taking game, for two";
    type RuleFlags = BriscolaFlags;
    type PlayFlags = BriscolaPlayFlags;
    type Recall = BriscolaRecall;
}

impl Program for Cactus {
    const ABOUT: &'static str = "Cactus, the Italian memory card game, for two";
    type RuleFlags = CactusFlags;
    type PlayFlags = CactusPlayFlags;
    type Recall = CactusRecall;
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

/// The flags of `play` that only one game has.
pub trait PlayFlags<Rules>: clap::Args {
    /// Whether the players have yet to choose between a round and a match.
    fn leave_open(&self, _rules: &Rules) -> bool {
        false
    }

    fn practice(&self) -> bool {
        false
    }
}

#[derive(clap::Args)]
#[group(id = "play")]
pub struct BriscolaPlayFlags {}

impl PlayFlags<briscola::Rules> for BriscolaPlayFlags {}

#[derive(clap::Args)]
#[group(id = "play")]
pub struct CactusPlayFlags {
    /// Play a single round, without being asked
    #[arg(long, conflicts_with = "limit")]
    single: bool,
    /// Keep the cards that you have seen face up
    #[arg(long, requires = "vs_bot")]
    practice: bool,
}

impl PlayFlags<cactus::Rules> for CactusPlayFlags {
    fn leave_open(&self, rules: &cactus::Rules) -> bool {
        !self.single && rules.limit.is_none()
    }

    fn practice(&self) -> bool {
        self.practice
    }
}
