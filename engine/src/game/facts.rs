//! The named facts of a position.

use std::ops::RangeInclusive;

use super::Game;
use crate::support::text::unknown;

/// A whole number that the mover can read off a position. One that is true or false is 1 or 0.
pub struct Fact<G: Game> {
    pub name: &'static str,
    /// In English and in Italian.
    pub meaning: [&'static str; 2],
    /// A condition on it, in both languages. `#` stands for the number, `~` for words such as "at least", and
    /// `[one|other]` for the first form if the number is 1 and else the second.
    pub clause: [&'static str; 2],
    /// The conditions that people say in other words.
    pub idioms: &'static [(Bound, [&'static str; 2])],
    /// All that it can be, in order.
    pub values: &'static [RangeInclusive<i16>],
    pub of: fn(G::View<'_>) -> i16,
}

/// How a condition bounds a fact.
#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Is(i16),
    AtMost,
    AtLeast,
    /// By a number below 0. Its idiom speaks of the opposite number.
    Negative,
}

impl<G: Game> Fact<G> {
    pub(crate) fn range(&self) -> RangeInclusive<i16> {
        *self.values[0].start()..=*self.values[self.values.len() - 1].end()
    }

    pub(crate) const fn fits_a_byte(values: &[RangeInclusive<i16>]) -> bool {
        *values[0].start() >= 0 && *values[values.len() - 1].end() < 256
    }

    /// How far a value lies above an origin, as far as a byte can tell.
    #[inline(always)]
    pub(crate) fn byte(value: i16, origin: i16) -> u8 {
        (value - origin).clamp(0, 255) as u8
    }

    pub fn all_values(&self) -> impl Iterator<Item = i16> + use<G> {
        self.values.iter().cloned().flatten()
    }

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
        $($name:ident in $values:expr, $meaning:expr, $clause:expr $(, $bound_to:expr, $idiom:expr)* => $value:expr;)*
    }) => {
        impl<$part: $bound> $outlook<$part> {
            $(
                #[inline(always)]
                pub(crate) fn $name(self) -> i16 {
                    let $at = self;
                    $value as i16
                }
            )*

            /// The fact with this place in `FACTS`, as a byte for so many positions. Each fact has a loop of its own.
            #[inline(always)]
            pub(crate) fn fact_of_each<const N: usize>(place: usize, origin: i16, outlook: impl Fn(usize) -> Self) -> [u8; N] {
                type Fact = $crate::game::Fact<$game>;
                #[allow(non_camel_case_types, reason = "each is named as its fact")]
                enum Place { $($name),* }
                let mut values = [0; N];
                $(if place == Place::$name as usize {
                    for (position, value) in values.iter_mut().enumerate() {
                        let whole = outlook(position).$name();
                        *value = if const { Fact::fits_a_byte(&$values) } { whole as u8 } else { Fact::byte(whole, origin) };
                    }
                    return values;
                })*
                values
            }
        }

        pub(crate) const FACTS: &[$crate::game::Fact<$game>] = &[$($crate::game::Fact {
            name: stringify!($name),
            meaning: $meaning,
            clause: $clause,
            idioms: &[$(($bound_to, $idiom)),*],
            values: &$values,
            of: |view| $outlook::of(view).$name(),
        }),*];
    };
}
pub(crate) use facts;
