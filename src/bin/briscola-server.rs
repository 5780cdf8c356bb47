//! The `briscola-server` command.

fn main() -> std::process::ExitCode {
    mazzo::cli::run_server()
}
