//! The ways in which a player's move can differ from a reference's.

use crate::ai::leaks;
use crate::cactus::{CactusView, Event, Move, Slot, value};
use crate::game::{Seat, View};

leaks! {
    MissesMatch: "misses a sure match that the reference makes", "non abbina una carta sicura che il riferimento abbina"
        => "Match the pile whenever you know a card of its value.",
            "Abbina ogni volta che conosci una carta uguale allo scarto.";
    MatchesAway: "matches a card that the reference keeps", "abbina una carta che il riferimento tiene";
    MatchesWrongly: "tries a match that is known to be wrong", "tenta un abbinamento che si sa sbagliato"
        => "Match only a card that you remember well.", "Abbina solo una carta che ricordi bene.";
    Gambles: "tries to match an unknown card", "tenta di abbinare una carta che non conosce"
        => "Match only a card that you have seen.", "Abbina solo una carta che hai visto.";
    DoesNotGamble: "draws where the reference risks a match", "pesca dove il riferimento rischia un abbinamento";
    DoesNotCall: "ends the turn where the reference calls", "passa il turno dove il riferimento chiama"
        => "Call Cactus sooner, once your cards are low.", "Chiama Cactus prima, appena le tue carte sono basse.";
    CallsEarly: "calls where the reference plays on", "chiama dove il riferimento continua"
        => "Wait to call until you know that your cards are low.", "Aspetta a chiamare finché non sai di avere carte basse.";
    MissesLimit: "misses the limit where the reference lands on it", "manca il limite su cui il riferimento finisce"
        => "Land on the limit when you can, since that halves your total.",
            "Finisci sul limite quando puoi: il tuo totale si dimezza.";
    LandsOnLimit: "lands on the limit where the reference does not", "finisce sul limite dove il riferimento non lo fa";
    ReplacesKnown: "replaces a known card, and the reference an unknown one", "sostituisce una carta nota invece di una ignota"
        => "Replace an unknown card before one that you know.", "Sostituisci una carta ignota prima di una che conosci.";
    ReplacesUnknown: "replaces an unknown card, and the reference a known one", "sostituisce una carta ignota invece di una nota"
        => "Replace a high card that you know before an unknown one.",
            "Sostituisci una carta alta che conosci prima di una ignota.";
    ReplacesLower: "replaces a lower card than the reference", "sostituisce una carta più bassa del riferimento"
        => "Replace your highest card.", "Sostituisci la tua carta più alta.";
    ReplacesOtherwise: "replaces another card than the reference", "sostituisce una carta diversa dal riferimento";
    KeepsSix: "keeps a 6 with which the reference spies", "tiene un 6 con cui il riferimento spia"
        => "Spy with a 6 rather than keep it.", "Spia con un 6 invece di tenerlo.";
    KeepsSeven: "keeps a 7 with which the reference looks", "tiene un 7 con cui il riferimento guarda"
        => "Look with a 7 rather than keep it.", "Guarda con un 7 invece di tenerlo.";
    KeepsEight: "keeps an 8 with which the reference swaps", "tiene un 8 con cui il riferimento scambia"
        => "Swap with an 8 rather than keep it.", "Scambia con un 8 invece di tenerlo.";
    Spies: "spies with a 6 where the reference does not", "spia con un 6 dove il riferimento non lo fa"
        => "Keep a 6 when it can replace a higher card.", "Tieni un 6 quando può sostituire una carta più alta.";
    Looks: "looks with a 7 where the reference does not", "guarda con un 7 dove il riferimento non lo fa"
        => "Keep a 7 when it can replace a higher card.", "Tieni un 7 quando può sostituire una carta più alta.";
    Swaps: "swaps with an 8 where the reference does not", "scambia con un 8 dove il riferimento non lo fa";
    SeesOtherwise: "spies or looks at another card than the reference", "spia o guarda una carta diversa dal riferimento"
        => "Spy or look at a card that you do not know.", "Spia o guarda una carta che non conosci.";
    SwapsOtherwise: "swaps other cards than the reference", "scambia carte diverse dal riferimento"
        => "Swap your highest card for the opponent's lowest.",
            "Scambia la tua carta più alta con la più bassa dell'avversario.";
    Discards: "throws away a drawn card that the reference uses", "scarta una carta pescata che il riferimento usa"
        => "Keep a drawn card that can replace a higher one.", "Tieni una carta pescata che può sostituirne una più alta.";
    DoesNotDiscard: "keeps a drawn card that the reference throws away", "tiene una carta pescata che il riferimento scarta"
        => "Throw away a drawn card that is higher than yours.", "Scarta una carta pescata più alta delle tue.";
}

/// Whether two moves differ only in slots that look the same. A hidden card that the opponent has seen may differ from
/// another by what it made of them, unless `is_untouched` holds for both.
fn look_alike(view: CactusView<'_>, one: Move, other: Move, is_untouched: impl Fn(Seat, Slot) -> bool) -> bool {
    use Move::{Look, Match, Peek, Replace, Spy, Swap};

    let alike = |owner: Seat, a: Slot, b: Slot| {
        let field = view.field(owner);
        let look = |slot| (field.value(slot), field.known_to_opponent().contains(slot));
        a == b || (look(a) == look(b) && (look(a) != (None, true) || is_untouched(owner, a) && is_untouched(owner, b)))
    };
    let (own, theirs) = (view.seat(), !view.seat());
    match (one, other) {
        (Peek(..), Peek(..)) => true,
        (Match(a), Match(b)) | (Replace(a), Replace(b)) | (Look(a), Look(b)) => alike(own, a, b),
        (Spy(a), Spy(b)) => alike(theirs, a, b),
        (Swap { own: a, theirs: x }, Swap { own: b, theirs: y }) => alike(own, a, b) && alike(theirs, x, y),
        _ => one == other,
    }
}

pub(crate) fn are_alike(view: CactusView<'_>, events: &[Event], one: Move, other: Move) -> bool {
    let touches = |event: &Event, place: (Seat, Slot)| match *event {
        Event::Mismatch { seat, slot, penalty, .. } => {
            seat == place.0 && [Some(slot), penalty].contains(&Some(place.1))
        }
        Event::Replace { seat, slot, .. } | Event::Look { seat, slot, .. } => place == (seat, slot),
        Event::Spy { seat, slot, .. } => place == (!seat, slot),
        Event::Swap { seat, own, theirs, .. } => place == (seat, own) || place == (!seat, theirs),
        _ => false,
    };
    look_alike(view, one, other, |owner, slot| !events.iter().any(|event| touches(event, (owner, slot))))
}

/// Whether the mover knows that after this replacement or call, its cards bring its total exactly to the limit.
pub fn lands_on_limit(view: CactusView<'_>, mv: Move) -> bool {
    let own = view.own();
    let value_in = |slot| if mv == Move::Replace(slot) { view.drawn().map(value) } else { own.value(slot) };
    let points = own.filled().iter().map(|slot| value_in(slot).map(u16::from)).sum::<Option<u16>>();
    let lands = points
        .zip(view.rules().limit)
        .is_some_and(|(points, limit)| view.totals()[view.seat()] + points == limit.get());
    lands && matches!(mv, Move::Replace(_) | Move::Cactus)
}

pub(crate) fn classify(view: CactusView<'_>, played: Move, reference: Move) -> Option<Leak> {
    use Move::{Cactus, Discard, End, Look, Match, Replace, Spy, Swap};

    let own = view.own();
    let is_sure = |slot| view.sure_matches().contains(slot);
    let lands = [played, reference].map(|mv| lands_on_limit(view, mv));
    Some(match (played, reference) {
        _ if look_alike(view, played, reference, |_, _| false) => return None,
        _ if lands == [false, true] => Leak::MissesLimit,
        _ if lands == [true, false] => Leak::LandsOnLimit,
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
