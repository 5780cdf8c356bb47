//! What differs between the two commands.

use engine::ai::HasBots;
use engine::briscola::{self, Briscola, BriscolaView};
use engine::cactus::{self, Cactus, CactusView};
use engine::judge::Decision;

use super::recall::{BriscolaRecall, CactusRecall};
use crate::lang::Lang;
use crate::terminal::Show;

/// A game with a command line. Both games have one.
pub trait Program: HasBots + Show {
    #[doc(hidden)]
    const ABOUT: &'static str;
    /// The end of the help of `advise`.
    #[doc(hidden)]
    const EXAMPLES: &'static str;

    /// The flags of `play` that only this game has. Their group is named `play`.
    #[doc(hidden)]
    type PlayFlags: clap::Args;
    /// The flags that describe a position from memory. Their group is named `recall`.
    #[doc(hidden)]
    type Recall: clap::Args;

    /// Whether the players have yet to choose between a round and a match.
    #[doc(hidden)]
    fn leaves_open(_flags: &Self::PlayFlags, _rules: &Self::Rules) -> bool {
        false
    }

    #[doc(hidden)]
    fn is_practice(_flags: &Self::PlayFlags) -> bool {
        false
    }

    /// The position, or why there is no such position.
    #[doc(hidden)]
    fn recall(flags: &Self::Recall, rules: Self::Rules) -> Result<Decision<Self>, String>;

    /// A position in words, so that a slip in typing it can be seen.
    #[doc(hidden)]
    fn position_in_words(view: Self::View<'_>, lang: Lang) -> String;
}

impl Program for Briscola {
    const ABOUT: &'static str = "Briscola, the Italian trick-taking game, for two";
    const EXAMPLES: &'static str = BriscolaRecall::EXAMPLES;

    type PlayFlags = BriscolaPlayFlags;
    type Recall = BriscolaRecall;

    fn recall(flags: &BriscolaRecall, _: briscola::Rules) -> Result<Decision<Briscola>, String> {
        flags.decision()
    }

    fn position_in_words(view: BriscolaView<'_>, lang: Lang) -> String {
        BriscolaRecall::describe(view, lang)
    }
}

impl Program for Cactus {
    const ABOUT: &'static str = "Cactus, the Italian memory card game, for two";
    const EXAMPLES: &'static str = CactusRecall::EXAMPLES;

    type PlayFlags = CactusPlayFlags;
    type Recall = CactusRecall;

    fn leaves_open(flags: &CactusPlayFlags, rules: &cactus::Rules) -> bool {
        !flags.single && rules.limit.is_none()
    }

    fn is_practice(flags: &CactusPlayFlags) -> bool {
        flags.practice
    }

    fn recall(flags: &CactusRecall, rules: cactus::Rules) -> Result<Decision<Cactus>, String> {
        flags.decision(rules)
    }

    fn position_in_words(view: CactusView<'_>, lang: Lang) -> String {
        CactusRecall::describe(view, lang)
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
