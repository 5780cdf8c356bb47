//! The kinds of bot that every game has.

use super::{HasBots, Kind, Origin, Script};
use crate::ai::Params;
use crate::ai::search::{Champion, POLICY_PARAMS, Policy, SEARCH_PARAMS, Search};

pub(super) fn kinds<G: HasBots>() -> Vec<Kind<G>> {
    vec![
        Kind::script("random", "Picks uniformly among the legal moves", &[], |_| Script::Random),
        Kind::script("novice", G::NOVICE, &[], |_| Script::Novice(G::Novice::default())),
        heuristic(),
        search(),
        policy(),
        champion(),
    ]
}

pub(super) fn heuristic<G: HasBots>() -> Kind<G> {
    Kind::script("heuristic", G::HEURISTIC, G::HEURISTIC_PARAMS, |params| Script::Heuristic(params.into()))
}

fn search<G: HasBots>() -> Kind<G> {
    let about = "Tries each move in sampled worlds, which the heuristic plays out";
    let stand_in = G::Heuristic::from(&Params::defaults(G::HEURISTIC_PARAMS));
    Kind::new("search", about, SEARCH_PARAMS, move |params| Search::new(params, stand_in.clone()))
        .with_origin(Origin::BuiltIn)
}

#[inline(never)]
pub fn policy<G: HasBots>() -> Kind<G> {
    let about = "A network trained by self-play, without search";
    Kind::neural("policy", about, POLICY_PARAMS, |params, evaluator| Box::new(Policy::new(params, evaluator)))
}

fn champion<G: HasBots>() -> Kind<G> {
    let about = "The strongest bot: the network, with a search where that helps";
    Kind::neural("champion", about, &Champion::<G>::params(), |params, evaluator| {
        Box::new(Champion::new(params, evaluator))
    })
}
