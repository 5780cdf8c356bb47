//! The one list of the games. Its macros are exported for mazzo's own crates alone, and may change at any time.
//!
//! # Adding a game
//!
//! A game needs all these traits, and so needs lanes and networks too. Start from Briscola's files.
//!
//! | Trait | Where |
//! | --- | --- |
//! | `Game`, `View` | `engine/src/GAME/rules/` |
//! | `TakesTips`, `Action`, `Coachable` | `engine/src/GAME/tips/` |
//! | `Scripted` | `engine/src/GAME/simulation.rs`, with `bots/` and `lanes/` |
//! | `Encode` | `engine/src/GAME/bots/encoding.rs` |
//! | `Searchable` | `engine/src/GAME/search.rs`, with `worlds/` and `judging/` |
//! | `Present` | `src/scene/GAME.rs` |
//! | `Show` | `src/terminal/GAME/` |
//! | `Program`, `Recall` | `src/cli/program.rs` and `src/cli/recall/GAME.rs` |
//! | `Observe` | `python/src/v0/GAME.rs` |
//!
//! 1. Name the game in `engine/src/lib.rs` and `games/`. The compiler then asks for the missing traits.
//! 2. Put its levels and `basic` in `bots/GAME/`, and list them in `engine/src/ai/roster/file/source.rs`.
//! 3. Make `policy.weights` there with `train`, and `critic.weights` with `engine/examples/fit_critic.rs`. The build includes
//!    both, so begin with empty files.
//! 4. Export it in `src/lib.rs`. Add its program to `src/bin/`, `src/cli/mod.rs` and `Cargo.toml`.
//! 5. In `src/web/page/`, write `js/GAME/`, and add it to `js/games.js` and `css/games.css`.
//! 6. In `python/mazzo/`, add it to `envs/` and `openspiel/`.
//! 7. Add it to `tests/core/conformance.rs` and `tests/core/layers.rs`.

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
