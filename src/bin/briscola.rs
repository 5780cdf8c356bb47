//! The `briscola` command.

use mazzo::ai::Roster;
use mazzo::briscola::Briscola;

fn main() -> std::process::ExitCode {
    mazzo::cli::run(Roster::<Briscola>::default())
}
