//! The named facts of a position.

use super::Game;
use crate::support::text::unknown;

/// A whole number that the mover can read off a position. One that is true or false is 1 or 0.
pub struct Fact<G: Game> {
    pub name: &'static str,
    /// In English and in Italian.
    pub meaning: [&'static str; 2],
    pub of: fn(G::View<'_>) -> i16,
}

impl<G: Game> Fact<G> {
    /// The one with a name as people type it, or an error with the nearest.
    pub fn named<'a>(facts: &'a [Fact<G>], name: &str) -> Result<&'a Fact<G>, String> {
        let wanted = name.trim().to_lowercase().replace(['-', ' '], "_");
        let refusal = || unknown("fact", name, facts.iter().map(|fact| fact.name));
        facts.iter().find(|fact| fact.name == wanted).ok_or_else(refusal)
    }
}

/// Declares a game's `FACTS`. Each is also a method of the game's `Outlook`, which a view and a lane both give.
macro_rules! facts {
    ($game:ty, $outlook:ident<$part:ident: $bound:path>, |$at:ident| {
        $($name:ident: $english:literal, $italian:literal => $value:expr;)*
    }) => {
        impl<$part: $bound> $outlook<$part> {
            $(
                #[inline(always)]
                pub(crate) fn $name(self) -> i16 {
                    let $at = self;
                    $value as i16
                }
            )*
        }

        pub(crate) const FACTS: &[$crate::game::Fact<$game>] = &[$($crate::game::Fact {
            name: stringify!($name),
            meaning: [$english, $italian],
            of: |view| $outlook::of(view).$name(),
        }),*];
    };
}
pub(crate) use facts;
