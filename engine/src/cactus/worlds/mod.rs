//! From a seat's view to the deals and reshuffles that fit it.

pub(super) mod made_up_rounds;
pub(super) mod recalled;
pub(super) mod witness;

use self::witness::Witness;
use super::{Cactus, CactusView, Description, Rules};
use crate::cards::BotRng;
use crate::game::{Game, Next, Round, Seat, View};
use crate::support::json::agree;

pub(super) fn witness(rules: Rules, view: Description) -> Result<(Seat, Vec<Round<Cactus>>), String> {
    let Description { seat, mut fields, drawn, pile, stock, caller, totals, events: moves } = view;
    made_up_rounds::check_totals(rules, totals)?;
    let first = moves.first().map_or(seat, |shown| shown.seat);
    let Witness { game, round, .. } = Witness::of(Cactus::with_totals(&rules, first, totals), seat, &moves)?;
    match game.next() {
        Next::Move(mover) if mover == seat => {}
        Next::Move(mover) => return Err(format!("after these events seat {mover} is to move, not seat {seat}")),
        Next::Deal | Next::Over(_) => return Err("after these events the round is over".into()),
    }
    let actual = game.view(seat).describe(&[]);
    for field in &mut fields.0 {
        while field.pop_if(|slot| slot.is_none()).is_some() {}
    }
    agree("fields", &fields, &actual.fields)?;
    agree("drawn", &drawn, &actual.drawn)?;
    agree("pile", &pile, &actual.pile)?;
    agree("stock", &stock, &actual.stock)?;
    agree("caller", &caller, &actual.caller)?;
    Ok((seat, made_up_rounds::rounds(totals, first).into_iter().chain([round]).collect()))
}

pub(super) fn redeal(round: &mut Round<Cactus>, view: CactusView<'_>, rng: &mut BotRng) {
    for nth in 0..=round.reshuffles.len() {
        let hidden = view.hidden(nth);
        let places = round.shuffle_mut(nth).iter_mut().filter(|card| hidden.contains(**card));
        for (place, card) in places.zip(hidden.shuffled(rng)) {
            *place = card;
        }
    }
}
