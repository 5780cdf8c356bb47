//! What differs between the two commands.

use engine::ai::HasBots;
use engine::briscola::Briscola;
use engine::cactus::{self, Cactus};

use super::recall::{BriscolaRecall, BriscolaWritten, CactusRecall, CactusWritten, Recall, Write};
use crate::terminal::Show;

/// A game with a command line. Both games have one.
pub trait Program: HasBots + Show {
    #[doc(hidden)]
    const ABOUT: &'static str;

    /// The flags of `play` that only this game has. Their group is named `play`.
    #[doc(hidden)]
    type PlayFlags: clap::Args;
    #[doc(hidden)]
    type Recall: Recall<Self>;
    #[doc(hidden)]
    type Written: Write<Self>;

    /// Whether the players have yet to choose between a round and a match.
    #[doc(hidden)]
    fn leaves_open(_flags: &Self::PlayFlags, _rules: &Self::Rules) -> bool {
        false
    }

    #[doc(hidden)]
    fn is_practice(_flags: &Self::PlayFlags) -> bool {
        false
    }
}

impl Program for Briscola {
    const ABOUT: &'static str = "Briscola, the Italian trick-taking game, for two";

    type PlayFlags = BriscolaPlayFlags;
    type Recall = BriscolaRecall;
    type Written = BriscolaWritten;
}

impl Program for Cactus {
    const ABOUT: &'static str = "Cactus, the Italian memory card game, for two";

    type PlayFlags = CactusPlayFlags;
    type Recall = CactusRecall;
    type Written = CactusWritten;

    fn leaves_open(flags: &CactusPlayFlags, rules: &cactus::Rules) -> bool {
        !flags.single && rules.limit.is_none()
    }

    fn is_practice(flags: &CactusPlayFlags) -> bool {
        flags.practice
    }
}

#[derive(clap::Args)]
#[group(id = "play")]
pub struct BriscolaPlayFlags {}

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
