//! From a seat's view to the deals and reshuffles that fit it.

use super::wire::{self, Face, Shown};
use super::witness::Witness;
use super::{Cactus, CactusView, Move, Rules, earlier};
use crate::ai::Redeal;
use crate::cards::{BotRng, Card};
use crate::game::{BySeat, Game, Next, Round, Seat};
use crate::json::{Keys, agree};

impl Redeal for Cactus {
    fn witness(rules: Rules, view: &mut Keys) -> Result<(Seat, Vec<Round<Cactus>>), String> {
        let (seat, mut fields): (Seat, BySeat<Vec<Option<Face>>>) = (view.required("seat")?, view.required("fields")?);
        let (totals, moves): (_, Vec<Shown>) = (view.required("totals")?, view.required("events")?);
        earlier::check_totals(rules, totals)?;
        let first = moves.first().map_or(seat, |shown| shown.seat);
        let Witness { game, round, .. } = Witness::of(Cactus::with_totals(&rules, first, totals), seat, &moves)?;
        match game.next() {
            Next::Move(mover) if mover == seat => {}
            Next::Move(mover) => return Err(format!("after these events seat {mover} is to move, not seat {seat}")),
            Next::Deal | Next::Over(_) => return Err("after these events the round is over".into()),
        }
        let actual = game.view(seat);
        for field in &mut fields.0 {
            while field.pop_if(|slot| slot.is_none()).is_some() {}
        }
        agree("fields", &fields, &BySeat::from_fn(|owner| wire::field(actual, owner)))?;
        agree("drawn", &view.required("drawn")?, &actual.drawn())?;
        agree::<Vec<Card>>("pile", &view.required("pile")?, &actual.pile().to_vec())?;
        agree("stock", &view.required("stock")?, &actual.stock())?;
        agree("caller", &view.required("caller")?, &actual.caller())?;
        Ok((seat, earlier::rounds(totals, first).into_iter().chain([round]).collect()))
    }

    fn rules_allowing(rules: Rules, legal: &[Move]) -> Rules {
        // Without the house rule, only a player with no card to replace may discard.
        let has_cards = legal.iter().any(|mv| matches!(mv, Move::Replace(_)));
        if has_cards && legal.contains(&Move::Discard) { rules.with_free_discard() } else { rules }
    }

    fn redeal(round: &mut Round<Cactus>, view: CactusView<'_>, rng: &mut BotRng) {
        for nth in 0..=round.reshuffles.len() {
            let hidden = view.hidden(nth);
            let places = round.shuffle_mut(nth).iter_mut().filter(|card| hidden.contains(**card));
            places.zip(hidden.shuffled(rng)).for_each(|(place, card)| *place = card);
        }
    }
}
