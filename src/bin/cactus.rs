//! The `cactus` command.

fn main() -> std::process::ExitCode {
    mazzo::cli::run_cactus()
}
