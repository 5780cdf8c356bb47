//! Values that start with a hyphen, such as a negative number, the field `"- 3 3 3"` or the file `-1.jsonl`.
//!
//! Clap either takes such a word for a flag, or lets a flag's values swallow every later flag. So each flag takes any
//! word, and a mark is put where the next flag begins.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, ArgMatches, Command};

/// Ends a flag's values. No argument of a process can hold it.
const END: &str = "\0";

/// Reads the arguments of this process, or ends it with the help or an error.
pub(super) fn matches(command: Command) -> ArgMatches {
    let mut command = accepting_hyphens(command);
    command.build();
    let words = with_ends(&command, std::env::args_os());
    command.try_get_matches_from(words).unwrap_or_else(|error| without_escape_tip(error).exit())
}

fn accepting_hyphens(command: Command) -> Command {
    let accepting = |arg: Arg| {
        if arg.get_long().is_some() && arg.get_action().takes_values() {
            arg.allow_hyphen_values(true).value_terminator(END)
        } else {
            arg
        }
    };
    command.mut_args(accepting).mut_subcommands(accepting_hyphens)
}

fn with_ends(mut command: &Command, mut words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut marked = Vec::from_iter(words.next());
    // How many more values the latest flag can take.
    let mut room = 0;
    while let Some(word) = words.next() {
        let text = word.to_string_lossy().into_owned();
        if is_flag(&text) {
            if room > 0 {
                marked.push(END.into());
            }
            room = most_values(command, &text);
        } else if room > 0 {
            room -= 1;
        } else if let Some(subcommand) = command.find_subcommand(&word) {
            command = subcommand;
        }
        marked.push(word);
        if text == "--" {
            marked.extend(&mut words);
        }
    }
    marked
}

/// A misspelt flag counts too, so that it is reported as one.
fn is_flag(word: &str) -> bool {
    let is_long = word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic));
    is_long || ["--", "-h", "-V"].contains(&word)
}

/// How many of the words after a flag can be its values.
fn most_values(command: &Command, flag: &str) -> usize {
    let name = flag.trim_start_matches('-');
    let is_named =
        |arg: &&Arg| arg.get_long() == Some(name) || arg.get_all_aliases().unwrap_or_default().contains(&name);
    command.get_arguments().find(is_named).and_then(Arg::get_num_args).map_or(0, |values| values.max_values())
}

/// Clap's tip for an unknown flag is to put `--` before it, which only turns it into the name of a file or a bot.
fn without_escape_tip(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::StyledStrs(mut tips)) = error.remove(ContextKind::Suggested) {
        tips.retain(|tip| !tip.to_string().contains("as a value"));
        if !tips.is_empty() {
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
        }
    }
    error
}
