//! The one list of the games. Its macros are exported for mazzo's own crates alone, and may change at any time.

mod any;

pub use any::{AnyGame, Step};

/// An array of an expression's values, with `G` standing for each game in turn.
#[doc(hidden)]
#[macro_export]
macro_rules! each_game {
    ($body:expr) => {
        $crate::each_game!($body, for $crate::briscola::Briscola, $crate::cactus::Cactus)
    };
    ($body:expr, for $($game:ty),*) => {
        [$({
            type G = $game;
            $body
        }),*]
    };
}

/// An expression's value with `G` standing for the game of this name, or `None` if there is no such game.
#[doc(hidden)]
#[macro_export]
macro_rules! with_game {
    ($name:expr, $body:expr) => {
        'found: {
            $crate::each_game!(if $name == <G as $crate::game::Game>::NAME {
                break 'found Some($body);
            });
            None
        }
    };
}

/// An expression's value with a name for the live game in an [`AnyGame`], and `G` standing for its game.
#[doc(hidden)]
#[macro_export]
macro_rules! typed {
    ($any:expr, |$live:pat_param| $body:expr) => {
        match $any {
            $crate::games::AnyGame::Briscola($live) => {
                #[allow(dead_code, reason = "not every expression names the game")]
                type G = $crate::briscola::Briscola;
                $body
            }
            $crate::games::AnyGame::Cactus($live) => {
                #[allow(dead_code, reason = "not every expression names the game")]
                type G = $crate::cactus::Cactus;
                $body
            }
        }
    };
}
