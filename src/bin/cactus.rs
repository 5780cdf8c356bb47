//! The `cactus` command.

use mazzo::ai::Roster;
use mazzo::cactus::Cactus;

fn main() -> std::process::ExitCode {
    mazzo::cli::run(Roster::<Cactus>::default())
}
