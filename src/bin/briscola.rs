//! The `briscola` command.

fn main() -> std::process::ExitCode {
    mazzo::cli::run_briscola()
}
