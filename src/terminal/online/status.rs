//! What a table says about the people at it.

use engine::game::Seat;

use super::Address;
use crate::lang::{Lang, tr};
use crate::protocol::TableState;

/// A player who is present is not hurried until this little time is left.
const WARNING_SECONDS: u64 = 60;

/// How to bring someone to a table that waits.
pub fn invitation(table: &TableState, address: &Address, lang: Lang) -> Vec<String> {
    let TableState { code, game, .. } = table;
    let link = table.invite.clone().unwrap_or_else(|| address.link(&format!("?table={code}")));
    let mut lines = vec![
        tr!(
            lang,
            "Waiting for an opponent. The table's code is {code}",
            "In attesa di un avversario. Il codice è {code}"
        ),
        String::new(),
        tr!(lang, "Invite: {link}", "Invito: {link}"),
        tr!(lang, "In a terminal: {game} play --online \"{link}\"", "Da terminale: {game} play --online \"{link}\""),
    ];
    lines.extend(table.no_clock.then(|| no_clock(lang)));
    lines
}

pub fn no_clock(lang: Lang) -> String {
    tr!(lang, "This table has no clock.", "Questo tavolo non ha orologio.")
}

/// A warning about a seat that is away or slow, with the seconds on its clock.
pub fn countdown(table: &TableState, seat: Seat, seconds: Option<u64>, decided: bool, lang: Lang) -> Option<String> {
    let name = &table.names()[seat];
    let away = table.players[seat].as_ref()?.away;
    let seconds = seconds.filter(|&seconds| away || seconds <= WARNING_SECONDS);
    if table.seat == Some(seat) {
        return seconds.map(|seconds| match seconds {
            0 => tr!(lang, "Your time is up: move now.", "Il tuo tempo è scaduto: muovi subito."),
            _ => tr!(lang, "You have {seconds} s to move.", "Hai {seconds} s per muovere."),
        });
    }
    let state = if away {
        tr!(lang, "{name} is away.", "{name} è assente.")
    } else {
        tr!(lang, "{name} has not moved.", "{name} non ha mosso.")
    };
    match seconds.filter(|_| table.seat.is_some()) {
        Some(0) if decided => {
            Some(tr!(lang, "{state} Type claim to end the game.", "{state} Scrivi reclama per chiudere la partita."))
        }
        Some(seconds) if decided => {
            Some(tr!(lang, "{state} You can end the game in {seconds} s.", "{state} Puoi chiudere tra {seconds} s."))
        }
        Some(0) => Some(tr!(lang, "{state} Type claim to win.", "{state} Scrivi reclama per vincere.")),
        Some(seconds) => {
            Some(tr!(lang, "{state} You can claim the win in {seconds} s.", "{state} Puoi reclamare tra {seconds} s."))
        }
        None if away && table.no_clock => Some(tr!(lang, "{state} There is no clock.", "{state} Non c'è orologio.")),
        None => away.then_some(state),
    }
}

/// What can follow a finished game.
pub fn afterwards(table: &TableState, lang: Lang) -> String {
    let Some(seat) = table.seat else { return watching(lang) };
    let name = &table.names()[!seat];
    match &table.players[!seat] {
        None => tr!(lang, "Your opponent has left. Type leave.", "L'avversario se n'è andato. Scrivi lascia."),
        Some(other) if other.left => tr!(lang, "{name} has left. Type leave.", "{name} ha lasciato. Scrivi lascia."),
        _ if table.rematch[seat] => tr!(
            lang,
            "Waiting for {name} to accept the rematch. You can leave.",
            "Aspetto che {name} accetti la rivincita. Oppure: lascia."
        ),
        Some(other) if table.rematch[!seat] && other.bot.is_none() => tr!(
            lang,
            "{name} offers another game. Type rematch or leave.",
            "{name} propone un'altra partita. Scrivi rivincita o lascia."
        ),
        _ => tr!(lang, "Type rematch or leave.", "Scrivi rivincita o lascia."),
    }
}

pub fn watching(lang: Lang) -> String {
    tr!(lang, "You are watching. Type leave for the lobby.", "Stai guardando. Scrivi lascia per tornare alla sala.")
}
