//! The ways in which a player's move can differ from a reference's.

use crate::ai::leaks;
use crate::cactus::{CactusView, Knowledge, Move, Slot};

leaks! {
    MissesMatch: "misses a sure match that the reference makes", "non abbina una carta sicura che il riferimento abbina";
    MatchesAway: "matches a card that the reference keeps", "abbina una carta che il riferimento tiene";
    MatchesWrongly: "tries a match that is known to be wrong", "tenta un abbinamento che si sa sbagliato";
    Gambles: "tries to match an unknown card", "tenta di abbinare una carta che non conosce";
    DoesNotGamble: "draws where the reference risks a match", "pesca dove il riferimento rischia un abbinamento";
    DoesNotCall: "ends the turn where the reference calls", "passa il turno dove il riferimento chiama";
    CallsEarly: "calls where the reference plays on", "chiama dove il riferimento continua";
    ReplacesKnown: "replaces a known card, and the reference an unknown one", "sostituisce una carta nota invece di una ignota";
    ReplacesUnknown: "replaces an unknown card, and the reference a known one", "sostituisce una carta ignota invece di una nota";
    ReplacesLower: "replaces a lower card than the reference", "sostituisce una carta più bassa del riferimento";
    ReplacesOtherwise: "replaces another card than the reference", "sostituisce una carta diversa dal riferimento";
    KeepsSix: "keeps a 6 with which the reference spies", "tiene un 6 con cui il riferimento spia";
    KeepsSeven: "keeps a 7 with which the reference looks", "tiene un 7 con cui il riferimento guarda";
    KeepsEight: "keeps an 8 with which the reference swaps", "tiene un 8 con cui il riferimento scambia";
    Spies: "spies with a 6 where the reference does not", "spia con un 6 dove il riferimento non lo fa";
    Looks: "looks with a 7 where the reference does not", "guarda con un 7 dove il riferimento non lo fa";
    Swaps: "swaps with an 8 where the reference does not", "scambia con un 8 dove il riferimento non lo fa";
    SeesOtherwise: "spies or looks at another card than the reference", "spia o guarda una carta diversa dal riferimento";
    SwapsOtherwise: "swaps other cards than the reference", "scambia carte diverse dal riferimento";
    Discards: "throws away a drawn card that the reference uses", "scarta una carta pescata che il riferimento usa";
    DoesNotDiscard: "keeps a drawn card that the reference throws away", "tiene una carta pescata che il riferimento scarta";
}

/// Whether a move comes to the same with either slot: it holds the same known value, or a card that nobody has seen.
fn are_alike(field: Knowledge, one: Slot, other: Slot) -> bool {
    let look = |slot| (field.value(slot), field.known_to_opponent().contains(slot));
    one == other || (look(one) == look(other) && look(one) != (None, true))
}

pub(crate) fn classify(view: CactusView<'_>, played: Move, reference: Move) -> Option<Leak> {
    use Move::{Cactus, Discard, End, Look, Match, Peek, Replace, Spy, Swap};

    let own = view.own();
    let is_sure = |slot| view.sure_matches().contains(slot);
    Some(match (played, reference) {
        _ if played == reference => return None,
        (Peek(..), _) => return None,
        (Match(a), Match(b)) | (Replace(a), Replace(b)) | (Look(a), Look(b)) if are_alike(own, a, b) => return None,
        (Spy(a), Spy(b)) if are_alike(view.theirs(), a, b) => return None,
        (Swap { own: a, theirs: x }, Swap { own: b, theirs: y })
            if are_alike(own, a, b) && are_alike(view.theirs(), x, y) =>
        {
            return None;
        }
        (Match(slot), _) if is_sure(slot) => Leak::MatchesAway,
        (Match(slot), _) if own.value(slot).is_some() => Leak::MatchesWrongly,
        (Match(_), _) => Leak::Gambles,
        (_, Match(slot)) if is_sure(slot) => Leak::MissesMatch,
        (_, Match(_)) => Leak::DoesNotGamble,
        (End, _) => Leak::DoesNotCall,
        (Cactus, _) => Leak::CallsEarly,
        (Replace(a), Replace(b)) => match (own.value(a), own.value(b)) {
            (Some(_), None) => Leak::ReplacesKnown,
            (None, Some(_)) => Leak::ReplacesUnknown,
            (ours, theirs) if ours < theirs => Leak::ReplacesLower,
            _ => Leak::ReplacesOtherwise,
        },
        (Spy(_), Spy(_)) | (Look(_), Look(_)) => Leak::SeesOtherwise,
        (Swap { .. }, Swap { .. }) => Leak::SwapsOtherwise,
        (Spy(_), _) => Leak::Spies,
        (Look(_), _) => Leak::Looks,
        (Swap { .. }, _) => Leak::Swaps,
        (Discard, _) => Leak::Discards,
        (_, Spy(_)) => Leak::KeepsSix,
        (_, Look(_)) => Leak::KeepsSeven,
        (_, Swap { .. }) => Leak::KeepsEight,
        _ => Leak::DoesNotDiscard,
    })
}
