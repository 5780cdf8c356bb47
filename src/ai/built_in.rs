use super::champion::Champion;
use super::kind::{HasBots, Kind};
use super::policy::Policy;
use super::script::Script;
use super::search::Search;

/// The bots that every game has, around its own two. `stand_in` plays out the worlds of `search`.
pub(crate) fn built_in_kinds<G: HasBots>(novice: Kind<G>, heuristic: Kind<G>, stand_in: G::Heuristic) -> Vec<Kind<G>> {
    let random = Kind::script("random", "Picks uniformly among the legal moves", &[], |_| Script::Random);
    vec![random, novice, heuristic, Search::kind(stand_in), Policy::kind(), Champion::kind()]
}

/// Implements `HasBots::shipped` with a file under `bots/`, which is read when it is first wanted.
macro_rules! shipped_weights {
    ($path:literal) => {
        fn shipped() -> Result<$crate::net::Weights, $crate::ai::BadBot> {
            static BYTES: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/bots/", $path));
            static WEIGHTS: std::sync::OnceLock<Result<$crate::net::Weights, String>> = std::sync::OnceLock::new();
            let weights = WEIGHTS.get_or_init(|| $crate::net::Weights::from_bytes::<Self>(BYTES)).clone();
            weights.map_err(|cause| $crate::ai::BadBot(format!("cannot use the shipped {}: {cause}", $path)))
        }
    };
}
pub(crate) use shipped_weights;
