//! What a typed line means, in English or Italian whatever the language of the screen.

use crate::lang::{Lang, tr};

/// What can be typed at any prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Help,
    Rules,
    Tips,
    Hint,
    Save,
    Resign,
    /// Plays a decided game to its end.
    Finish,
    Review,
    /// There is no such thing, but people try it.
    Undo,
    Quit,
}

impl Command {
    /// Each command's English and Italian names, then its other spellings.
    const NAMES: [(Command, &[&str]); 10] = [
        (Command::Help, &["help", "aiuto", "h", "?"]),
        (Command::Rules, &["rules", "regole"]),
        (Command::Tips, &["tips", "strategia", "strategy", "consigli"]),
        (Command::Hint, &["hint", "consiglio", "suggerimento"]),
        (Command::Save, &["save", "salva"]),
        (Command::Resign, &["resign", "abbandona"]),
        (Command::Finish, &["finish", "finisci"]),
        (Command::Review, &["review", "rivedi"]),
        (Command::Undo, &["undo", "annulla", "back", "indietro"]),
        (Command::Quit, &["quit", "esci", "exit", "q"]),
    ];

    pub fn read(words: &[String]) -> Option<Command> {
        let [word] = words else { return None };
        Command::NAMES.iter().find(|(_, names)| names.contains(&word.as_str())).map(|&(command, _)| command)
    }

    pub fn names(lang: Lang) -> impl Iterator<Item = String> {
        Command::NAMES
            .iter()
            .filter(|(command, _)| !matches!(command, Command::Undo | Command::Finish | Command::Review))
            .map(move |(_, names)| names[lang as usize].into())
    }

    pub fn page(lang: Lang) -> String {
        tr!(
            lang,
            "At any prompt\n  help    this page\n  rules   the rules of the game; tips gives a strategy to remember\n  hint    the chance of each sensible move, when you play against a bot\n  save    where the game is saved; it is, after every move\n  resign  give up this game\n  quit    leave; --resume goes on from here\n\nTab completes a move, and the arrow keys recall earlier ones.",
            "In ogni momento\n  aiuto      questa pagina\n  regole     le regole del gioco; strategia ne dà una da ricordare\n  consiglio  le probabilità di ogni mossa sensata, quando giochi contro un bot\n  salva      dove è salvata la partita; succede dopo ogni mossa\n  abbandona  cedi questa partita\n  esci       smetti; con --resume riprendi da qui\n\nTab completa una mossa e le frecce richiamano le precedenti.",
        )
    }
}

pub fn really_resign(lang: Lang) -> String {
    tr!(lang, "Give up the whole game? Type yes if so.", "Abbandoni tutta la partita? Se è così, scrivi sì.")
}

/// The answer to [`really_resign`]. Any other line means no, and is then taken for what it is.
pub fn is_sure(words: &[String]) -> Option<bool> {
    if words.is_empty() { Some(false) } else { yes_or_no(words) }
}

pub fn press_enter_first(lang: Lang) -> String {
    tr!(lang, "That does nothing here: press Enter first.", "Qui non ha effetto: prima premi Invio.")
}

pub fn no_finish(lang: Lang) -> String {
    tr!(
        lang,
        "Only a decided game against a bot can be played out.",
        "Si può finire subito solo una partita già decisa contro un bot."
    )
}

pub fn no_undo(lang: Lang) -> String {
    tr!(lang, "A move cannot be taken back.", "Una mossa non si può ritirare.")
}

/// A line as lower-case words. Punctuation separates them, and so does a change between letters and digits.
pub fn words(line: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_digit = false;
    for c in line.to_lowercase().chars() {
        if c.is_ascii_digit() != after_digit {
            spaced.push(' ');
        }
        after_digit = c.is_ascii_digit();
        spaced.push(if c.is_alphanumeric() || matches!(c, '?' | '\u{fffd}') { c } else { ' ' });
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// Yes or no, if the words are either.
pub fn yes_or_no(words: &[String]) -> Option<bool> {
    match words.join(" ").as_str() {
        "y" | "yes" | "s" | "si" | "sì" | "ok" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_ignore_case_and_punctuation() {
        assert_eq!(words(" Swap 1,2 "), ["swap", "1", "2"]);
        assert_eq!(words("r2"), ["r", "2"]);
        assert_eq!(words("L'asso di Coppe!"), ["l", "asso", "di", "coppe"]);
    }
}
