//! The ways in which a player's card can differ from a reference's.

use crate::ai::leaks;
use crate::briscola::{BriscolaView, beats, points, strength};
use crate::cards::{Card, CardSet};

leaks! {
    LeadsHeavy: "leads a plain ace or three where the reference keeps it", "apre con un carico che il riferimento tiene"
        => "Keep your aces and threes for a trick that you can take.", "Tieni i carichi per una presa che puoi fare.";
    KeepsHeavyLead: "keeps a plain ace or three that the reference leads", "tiene un carico con cui il riferimento apre"
        => "Lead an ace or three when the opponent is unlikely to trump it.",
            "Apri con un carico quando è difficile che l'avversario lo tagli.";
    LeadsTrump: "leads a trump where the reference leads a plain card", "apre di briscola dove il riferimento non lo fa"
        => "Lead a plain card, and keep your trumps for tricks with points.",
            "Apri con un altro seme, e tieni le briscole per le prese con punti.";
    KeepsTrumpLead: "leads a plain card where the reference leads a trump", "non apre di briscola dove il riferimento lo fa"
        => "Lead a trump when any other card would give points away.",
            "Apri di briscola quando ogni altra carta regalerebbe punti.";
    LeadsCourt: "leads a court card where the reference leads a blank", "apre con una figura invece che con una scartina"
        => "Lead a card without points before a knave, knight or king.", "Apri con una scartina prima che con una figura.";
    LeadsIntoHeavy: "leads a suit whose ace or three is still out", "apre in un seme che ha ancora un carico in giro"
        => "Lead a suit whose ace and three you have seen.", "Apri in un seme di cui hai già visto i carichi.";
    LeadsBlank: "leads a blank where the reference leads a court card", "apre con una scartina invece che con una figura"
        => "Lead a knave, knight or king when it is hard to beat in its suit.",
            "Apri con una figura quando è difficile superarla nel suo seme.";
    LeadsOtherwise: "leads another card than the reference", "apre con una carta diversa dal riferimento";
    ThrowsHeavyUntaken: "throws a plain ace or three where the reference takes", "regala un carico dove il riferimento prende"
        => "Take the trick rather than give away an ace or three.", "Prendi, piuttosto che regalare un carico.";
    ThrowsHeavy: "throws a plain ace or three that the reference keeps", "regala un carico che il riferimento tiene"
        => "When you give up a trick, keep your aces and threes.", "Quando lasci una presa, tieni i carichi.";
    DoesNotTrump: "lets a trick go that the reference trumps", "lascia una presa che il riferimento taglia"
        => "Trump the tricks that are worth having.", "Taglia le prese che contano.";
    DoesNotOvertake: "lets a trick go that the reference takes in suit", "lascia una presa che il riferimento supera nel seme"
        => "Take the trick when you hold a higher card of its suit.",
            "Prendi quando hai una carta più alta dello stesso seme.";
    TrumpsNeedlessly: "trumps a trick that the reference lets go", "taglia una presa che il riferimento lascia"
        => "Let cheap tricks go, and save your trumps.", "Lascia le prese povere, e risparmia le briscole.";
    OvertakesNeedlessly: "takes a trick in suit that the reference lets go", "supera nel seme una presa che il riferimento lascia"
        => "Let a cheap trick go, so that the opponent must lead again.",
            "Lascia una presa povera, così l'avversario deve aprire ancora.";
    TrumpsInPlaceOfSuit: "trumps where the reference takes in suit", "taglia dove il riferimento supera nel seme"
        => "Take a trick in its own suit before you spend a trump.",
            "Prendi nello stesso seme prima di spendere una briscola.";
    OvertakesInPlaceOfTrump: "takes in suit where the reference trumps", "supera nel seme dove il riferimento taglia";
    TakesHigher: "takes with a higher card than the reference", "prende con una carta più alta del riferimento"
        => "Take a trick with the lowest card that wins it.", "Prendi con la carta più bassa che basta.";
    TakesLower: "takes with a lower card than the reference", "prende con una carta più bassa del riferimento"
        => "Take a trick with a higher card, to bank its points.", "Prendi con una carta più alta, per incassarne i punti.";
    ThrowsTrump: "throws a trump where the reference throws a plain card", "scarta una briscola che il riferimento tiene"
        => "When you give up a trick, keep your trumps.", "Quando lasci una presa, tieni le briscole.";
    ThrowsPoints: "throws more points than the reference", "regala più punti del riferimento"
        => "When you give up a trick, throw the fewest points.", "Quando lasci una presa, regala meno punti che puoi.";
    ThrowsOtherwise: "throws another card than the reference", "scarta una carta diversa dal riferimento";
    Ending: "plays the last three tricks unlike the reference", "gioca le ultime tre prese diversamente dal riferimento"
        => "Count the cards, since in the last three tricks you can know the opponent's.",
            "Conta le carte: nelle ultime tre prese puoi sapere quelle dell'avversario.";
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Throws,
    Overtakes,
    Trumps,
}

/// Whether two cards are worth the same, and take and lose to the same cards or to their twins in another suit.
pub(crate) fn are_alike(view: BriscolaView<'_>, one: Card, other: Card) -> bool {
    let rivals = view.unseen() | view.table().into_iter().chain((view.stock() > 0).then(|| view.trump())).collect();
    let in_suit = |cards: CardSet, of: Card| cards.iter().filter(move |card| card.suit() == of.suit());
    if one.suit() == other.suit() {
        let lies_between = |card| (strength(card) > strength(one)) != (strength(card) > strength(other));
        return points(one) == points(other) && !in_suit(rivals, one).any(lies_between);
    }
    let numbers = |cards, of| in_suit(cards, of).map(Card::number);
    let is_ordinary = |card: Card| !view.table().into_iter().chain([view.trump()]).any(|it| it.suit() == card.suit());
    let are_twins = [rivals, view.hand()].into_iter().all(|cards| numbers(cards, one).eq(numbers(cards, other)));
    one.number() == other.number() && is_ordinary(one) && is_ordinary(other) && are_twins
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
