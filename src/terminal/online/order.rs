//! The commands of online play, in English or Italian.

use anyhow::Result;

use super::address::invited_to;
use crate::lang::{Lang, tr};
use crate::players::level;
use crate::terminal::input::{Command, no_finish, no_undo};
use crate::terminal::screen::{page, show_strategy};
use crate::terminal::{Console, Left, Show};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Create,
    Private,
    Join,
    Watch,
    History,
    Bot,
    Claim,
    Rematch,
    Leave,
    Lobby,
}

impl Order {
    /// Each order's English and Italian names, then its other spellings.
    const NAMES: [(Order, &[&str]); 10] = [
        (Order::Create, &["create", "crea", "new", "public"]),
        (Order::Private, &["private", "privato"]),
        (Order::Join, &["join", "entra"]),
        (Order::Watch, &["watch", "guarda"]),
        (Order::History, &["history", "storico"]),
        (Order::Bot, &["bot", "bot"]),
        (Order::Claim, &["claim", "reclama"]),
        (Order::Rematch, &["rematch", "rivincita"]),
        (Order::Leave, &["leave", "lascia"]),
        (Order::Lobby, &["lobby", "sala", "home"]),
    ];

    /// The order that a line starts with, and the rest of the line.
    pub fn read(line: &str) -> Option<(Order, &str)> {
        let (verb, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let verb = verb.to_lowercase();
        Order::NAMES.iter().find(|(_, names)| names.contains(&verb.as_str())).map(|&(order, _)| (order, rest.trim()))
    }

    /// These orders and the commands of every prompt, for Tab.
    pub fn completions(orders: &[Order], lang: Lang) -> Vec<String> {
        let named = Order::NAMES.iter().filter(|(order, _)| orders.contains(order));
        named.map(|(_, names)| names[lang as usize].into()).chain(Command::names(lang)).collect()
    }
}

pub fn read_level(word: &str, lang: Lang) -> Result<&'static str, String> {
    level(word).ok_or_else(|| tr!(lang, "A bot is easy, medium or hard.", "Un bot è facile, medio o difficile."))
}

/// The table's code in a typed code or invite link.
pub fn code(text: &str) -> Option<String> {
    let code = invited_to(text).as_deref().unwrap_or(text).replace([' ', '-'], "");
    ((6..=32).contains(&code.len()) && code.chars().all(|c| c.is_ascii_alphanumeric())).then_some(code)
}

pub fn help(lang: Lang) -> &'static str {
    [include_str!("help.en.txt"), include_str!("help.it.txt")][lang as usize]
}

/// Serves a command of every prompt, and gives any remark on it.
pub fn obey<G: Show>(command: Command, console: &mut Console) -> Result<Option<String>> {
    let lang = console.lang;
    match command {
        Command::Quit => Err(Left::Quit.into()),
        Command::Rules => page::<G>(G::RULES_PAGE[lang as usize], console).map(|()| None),
        Command::Tips => show_strategy::<G>(console).map(|()| None),
        Command::Help => {
            page::<G>(&format!("{}\n{}", G::MOVES_PAGE[lang as usize], help(lang)), console).map(|()| None)
        }
        Command::Hint => Ok(Some(no_hint(lang))),
        Command::Undo => Ok(Some(no_undo(lang))),
        Command::Resign => Ok(Some(tr!(lang, "You have no game to resign.", "Non hai una partita da abbandonare."))),
        Command::Finish => Ok(Some(no_finish(lang))),
        Command::Review => Ok(Some(tr!(
            lang,
            "Only your game that has just ended is reviewed here. The browser has any other, and very long ones.",
            "Qui si rivede solo la tua partita appena finita. Le altre, e quelle molto lunghe, sono nel browser."
        ))),
        Command::Save => Ok(Some(saved(lang))),
    }
}

pub fn no_hint(lang: Lang) -> String {
    tr!(lang, "Hints are for your turn against a bot.", "I consigli valgono al tuo turno contro un bot.")
}

pub fn saved(lang: Lang) -> String {
    tr!(lang, "The server saves every move.", "Il server salva ogni mossa.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_as_people_dictate_it() {
        for text in ["K7Q2MX9A4B", "K7Q2M-X9A4B", "K7Q 2MX 9A4B", "https://example.org/?table=K7Q2MX9A4B"] {
            assert_eq!(code(text).as_deref(), Some("K7Q2MX9A4B"), "{text}");
        }
        assert_eq!(code("12"), None);
    }
}
