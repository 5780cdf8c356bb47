//! Reading a typed Cactus move, and explaining one that cannot be made.

use engine::cactus::{Cactus, Move, Phase, Slot};

use crate::lang::{Lang, tr};
use crate::scene::Scene;

/// A verb in English and Italian, its synonyms, and an example of its slots.
struct Verb(&'static [&'static str], &'static str);

const VERBS: [Verb; 10] = [
    Verb(&["peek", "sbircia"], " 1 2"),
    Verb(&["match", "abbina"], " 1"),
    Verb(&["draw", "pesca"], ""),
    Verb(&["replace", "sostituisci"], " 1"),
    Verb(&["spy", "spia"], " 1"),
    Verb(&["look", "guarda"], " 1"),
    Verb(&["swap", "scambia"], " 1 2"),
    Verb(&["discard", "scarta"], ""),
    Verb(&["end", "passa", "pass", "fine"], ""),
    Verb(&["cactus", "cactus", "call", "chiama"], ""),
];
const FILLERS: [&str; 13] =
    ["card", "cards", "and", "with", "at", "on", "turn", "carta", "carte", "e", "con", "la", "turno"];

pub fn spell(mv: Move, lang: Lang) -> String {
    let text = mv.to_string();
    let verb = VERBS.iter().find(|verb| text.starts_with(verb.0[0]));
    verb.map_or(text.clone(), |Verb(names, _)| text.replace(names[0], names[lang as usize]))
}

/// A verb may be cut short as far as the legal moves leave no doubt. Bare slots are a peek or a replacement, never a
/// match: a slip must not cost a penalty card.
pub fn read_move(words: &[String], scene: &Scene<Cactus>, lang: Lang) -> Result<Move, String> {
    let (typed, rest) = match words {
        [first, rest @ ..] if !first.starts_with(|c: char| c.is_ascii_digit()) => (first.as_str(), rest),
        _ if scene.board.phase == Phase::Peek => ("peek", words),
        _ if scene.board.phase == Phase::Play => ("replace", words),
        _ => return Err(tr!(lang, "Begin with the move's name.", "Comincia con il nome della mossa.")),
    };
    let exact = VERBS.iter().any(|verb| verb.0.contains(&typed));
    let fits = |name: &&str| if exact { *name == typed } else { name.starts_with(typed) };
    let verbs: Vec<&Verb> = VERBS.iter().filter(|verb| verb.0.iter().any(fits)).collect();
    let Some(&Verb(names, example)) = verbs.iter().find(|verb| is_possible(verb, scene)).or(verbs.first()) else {
        return Err(unknown(typed, lang));
    };
    let slots = rest.iter().filter(|word| !FILLERS.contains(&word.as_str())).map(|word| Slot::new(word.parse().ok()?));
    let slots: Vec<Slot> = slots.collect::<Option<_>>().ok_or_else(|| no_such_card(lang))?;
    let moves = verbs.iter().filter_map(|verb| Move::from_parts(verb.0[0], &slots)).map(|mv| match mv {
        Move::Peek(a, b) => Move::Peek(a.min(b), a.max(b)),
        _ => mv,
    });
    let (legal, illegal): (Vec<Move>, Vec<Move>) = moves.partition(|mv| scene.legal.contains(mv));
    // "s 1" with a 6 in hand is a spy: a cut verb means a replacement only if it can mean nothing else.
    match legal.iter().find(|mv| !matches!(mv, Move::Replace(_))).or(legal.first()) {
        Some(&Move::Replace(_)) if typed == "s" && lang == Lang::En => Err(not_now("spy", scene, lang)),
        Some(&mv) => Ok(mv),
        None if !is_possible(&Verb(names, example), scene) => Err(not_now(names[0], scene, lang)),
        None => Err(match illegal.first() {
            Some(Move::Peek(a, b)) if a == b => tr!(lang, "Choose two different cards.", "Scegli due carte diverse."),
            Some(_) => no_such_card(lang),
            None => tr!(lang, "Type it like this: {}{example}", "Scrivi così: {}{example}", names[lang as usize]),
        }),
    }
}

fn is_possible(verb: &Verb, scene: &Scene<Cactus>) -> bool {
    scene.legal.iter().any(|mv| mv.to_string().starts_with(verb.0[0]))
}

fn unknown(typed: &str, lang: Lang) -> String {
    let names = VERBS.iter().flat_map(|verb| verb.0);
    if ["take", "prendi"].contains(&typed) {
        return tr!(
            lang,
            "A card is never taken from the pile. Draw from the stock.",
            "Dagli scarti non si prende mai. Si pesca dal mazzo."
        );
    }
    match names.map(|name| (strsim::damerau_levenshtein(typed, name), name)).min() {
        Some((..=2, name)) if typed.len() > 2 => {
            tr!(lang, "There is no such move. Did you mean {name}?", "Questa mossa non esiste. Intendevi {name}?")
        }
        _ => tr!(
            lang,
            "There is no such move. Type help for the list.",
            "Questa mossa non esiste. Scrivi aiuto per l'elenco."
        ),
    }
}

fn no_such_card(lang: Lang) -> String {
    tr!(lang, "There is no card with that number.", "Non c'è una carta con quel numero.")
}

/// Why a verb has no legal move now.
fn not_now(verb: &str, scene: &Scene<Cactus>, lang: Lang) -> String {
    match (scene.board.phase, verb) {
        (Phase::Peek, _) => tr!(lang, "First peek at two of your cards.", "Prima sbircia due delle tue carte."),
        (_, "peek") => tr!(lang, "You peek only once a round.", "Si sbircia una sola volta per mano."),
        (Phase::Start, "match") if scene.board.pile.is_none() => {
            tr!(lang, "The pile is empty: nothing to match.", "Non ci sono scarti da abbinare.")
        }
        (Phase::Start, "match") | (Phase::Play, "replace") => {
            tr!(lang, "You have no cards left.", "Non hai più carte.")
        }
        (_, "match") => tr!(
            lang,
            "You may match once a turn, before you draw.",
            "Puoi abbinare una volta per turno, prima di pescare."
        ),
        (Phase::Start | Phase::Draw, _) => tr!(lang, "Draw a card first.", "Prima pesca una carta."),
        (Phase::Play, "spy") => tr!(
            lang,
            "Spying takes a drawn 6, and a card to see.",
            "Per spiare servono un 6 pescato e una carta da vedere."
        ),
        (Phase::Play, "look") => tr!(
            lang,
            "Looking takes a drawn 7, and a card to see.",
            "Per guardare servono un 7 pescato e una carta da vedere."
        ),
        (Phase::Play, "swap") => tr!(
            lang,
            "Swapping takes a drawn 8, and a card on each side.",
            "Per scambiare servono un 8 pescato e una carta per parte."
        ),
        (Phase::Play, "discard") => {
            tr!(lang, "A drawn card cannot just be thrown away.", "La carta pescata non si può solo scartare.")
        }
        (Phase::Play, _) => tr!(lang, "Play the card that you drew first.", "Prima gioca la carta che hai pescato."),
        _ => tr!(lang, "You have played your card for this turn.", "Hai già giocato la carta di questo turno."),
    }
}

/// The moves that can be made now, with what each does.
#[warn(clippy::wildcard_enum_match_arm, reason = "each move needs words")]
pub fn options(scene: &Scene<Cactus>, lang: Lang) -> String {
    let describe = |mv: &Move| match mv {
        Move::Peek(..) => tr!(
            lang,
            "Choose two of your cards to see, such as: peek 1 2. You see them only once.",
            "Scegli due tue carte da vedere, per esempio: sbircia 1 2. Le vedi una volta sola."
        ),
        Move::Match(_) => tr!(
            lang,
            "match N: throw your card N, if it equals the pile",
            "abbina N: scarta la tua N, se è uguale allo scarto"
        ),
        Move::Draw => tr!(lang, "draw (or Enter): take a card", "pesca (o Invio): prendi una carta"),
        Move::Replace(_) => {
            tr!(lang, "replace N: put it in place of your card N", "sostituisci N: mettila al posto della tua N")
        }
        Move::Spy(_) => tr!(lang, "spy N: see their card N", "spia N: guarda la sua N"),
        Move::Look(_) => tr!(lang, "look N: see your card N", "guarda N: guarda la tua N"),
        Move::Swap { .. } => tr!(lang, "swap N M: your N for their M", "scambia N M: la tua N per la sua M"),
        Move::Discard => tr!(lang, "discard: throw it away", "scarta: buttala"),
        Move::End => tr!(lang, "end: end your turn", "passa: finisci il turno"),
        Move::Cactus => tr!(
            lang,
            "cactus: call, if you think you have fewer points",
            "cactus: chiama, se pensi di avere meno punti"
        ),
        _ => unreachable!("each move has words"),
    };
    let mut options: Vec<String> = scene.legal.iter().map(describe).collect();
    options.dedup();
    options.join(" · ")
}
