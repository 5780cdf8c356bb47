//! Scripts that let a shell complete the commands.

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;

use super::exit::print;

pub(super) fn print_script(shell: Shell, mut command: Command) -> Result<()> {
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    print(String::from_utf8(script)?.trim_end())
}

/// The command with these names suggested wherever it takes a bot. It is no longer fit for parsing.
pub(super) fn suggesting_bots(command: Command, names: &[String]) -> Command {
    let takes_bot = |arg: &Arg| arg.get_id() == "bots" || arg.get_value_names().is_some_and(|names| names == ["BOT"]);
    command
        .mut_args(|arg| if takes_bot(&arg) { arg.value_parser(PossibleValuesParser::new(names)) } else { arg })
        .mut_subcommands(|command| suggesting_bots(command, names))
}
