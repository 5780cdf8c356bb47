//! The ways in which a player's card can differ from a reference's.

use crate::ai::leaks;
use crate::briscola::{BriscolaView, beats, points, strength};
use crate::cards::Card;

leaks! {
    LeadsHeavy: "leads a plain ace or three where the reference keeps it", "apre con un carico che il riferimento tiene";
    KeepsHeavyLead: "keeps a plain ace or three that the reference leads", "tiene un carico con cui il riferimento apre";
    LeadsTrump: "leads a trump where the reference leads a plain card", "apre di briscola dove il riferimento non lo fa";
    KeepsTrumpLead: "leads a plain card where the reference leads a trump", "non apre di briscola dove il riferimento lo fa";
    LeadsCourt: "leads a court card where the reference leads a blank", "apre con una figura invece che con una scartina";
    LeadsIntoHeavy: "leads a suit whose ace or three is still out", "apre in un seme che ha ancora un carico in giro";
    LeadsBlank: "leads a blank where the reference leads a court card", "apre con una scartina invece che con una figura";
    LeadsOtherwise: "leads another card than the reference", "apre con una carta diversa dal riferimento";
    ThrowsHeavyUntaken: "throws a plain ace or three where the reference takes", "regala un carico dove il riferimento prende";
    ThrowsHeavy: "throws a plain ace or three that the reference keeps", "regala un carico che il riferimento tiene";
    DoesNotTrump: "lets a trick go that the reference trumps", "lascia una presa che il riferimento taglia";
    DoesNotOvertake: "lets a trick go that the reference takes in suit", "lascia una presa che il riferimento supera nel seme";
    TrumpsNeedlessly: "trumps a trick that the reference lets go", "taglia una presa che il riferimento lascia";
    OvertakesNeedlessly: "takes a trick in suit that the reference lets go", "supera nel seme una presa che il riferimento lascia";
    TrumpsInPlaceOfSuit: "trumps where the reference takes in suit", "taglia dove il riferimento supera nel seme";
    OvertakesInPlaceOfTrump: "takes in suit where the reference trumps", "supera nel seme dove il riferimento taglia";
    TakesHigher: "takes with a higher card than the reference", "prende con una carta più alta del riferimento";
    TakesLower: "takes with a lower card than the reference", "prende con una carta più bassa del riferimento";
    ThrowsTrump: "throws a trump where the reference throws a plain card", "scarta una briscola che il riferimento tiene";
    ThrowsPoints: "throws more points than the reference", "regala più punti del riferimento";
    ThrowsOtherwise: "throws another card than the reference", "scarta una carta diversa dal riferimento";
    Ending: "plays the last three tricks unlike the reference", "gioca le ultime tre prese diversamente dal riferimento";
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Throws,
    Overtakes,
    Trumps,
}

pub(crate) fn classify(view: BriscolaView<'_>, played: Card, reference: Card) -> Option<Leak> {
    use Answer::{Overtakes, Throws, Trumps};

    let trump = view.trump().suit();
    let cards = [played, reference];
    let are_trumps = cards.map(|card| card.suit() == trump);
    let are_heavy = cards.map(|card| card.suit() != trump && points(card) >= 10);
    let heavy_out =
        |led: Card| view.unseen().iter().filter(|&card| card.suit() == led.suit() && points(card) >= 10).count();
    let answer = |card: Card, led: Card| {
        if !beats(card, led, trump) {
            Throws
        } else if card.suit() == led.suit() {
            Overtakes
        } else {
            Trumps
        }
    };
    Some(match view.table().map(|led| cards.map(|card| answer(card, led))) {
        _ if played == reference => return None,
        _ if view.stock() == 0 => Leak::Ending,
        None if are_heavy == [true, false] => Leak::LeadsHeavy,
        None if are_trumps == [true, false] => Leak::LeadsTrump,
        None if are_heavy == [false, true] => Leak::KeepsHeavyLead,
        None if are_trumps == [false, true] => Leak::KeepsTrumpLead,
        None if !are_trumps[0] && heavy_out(played) > heavy_out(reference) => Leak::LeadsIntoHeavy,
        None if points(played) == 0 && points(reference) > 0 => Leak::LeadsBlank,
        None if points(played) > 0 && points(reference) == 0 => Leak::LeadsCourt,
        None => Leak::LeadsOtherwise,
        Some([Throws, Overtakes | Trumps]) if are_heavy[0] => Leak::ThrowsHeavyUntaken,
        Some([Throws, Trumps]) => Leak::DoesNotTrump,
        Some([Throws, Overtakes]) => Leak::DoesNotOvertake,
        Some([Throws, Throws]) if are_heavy == [true, false] => Leak::ThrowsHeavy,
        Some([Throws, Throws]) if are_trumps == [true, false] => Leak::ThrowsTrump,
        Some([Throws, Throws]) if points(played) > points(reference) => Leak::ThrowsPoints,
        Some([Throws, Throws]) => Leak::ThrowsOtherwise,
        Some([Trumps, Throws]) => Leak::TrumpsNeedlessly,
        Some([Overtakes, Throws]) => Leak::OvertakesNeedlessly,
        Some([Trumps, Overtakes]) => Leak::TrumpsInPlaceOfSuit,
        Some([Overtakes, Trumps]) => Leak::OvertakesInPlaceOfTrump,
        Some(_) if strength(played) > strength(reference) => Leak::TakesHigher,
        Some(_) => Leak::TakesLower,
    })
}
