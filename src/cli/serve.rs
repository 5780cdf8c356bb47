//! The `briscola-server` command.

use std::io::IsTerminal;
use std::path::Path;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use engine::ai::Roster;
use engine::each_game;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use tracing::level_filters::LevelFilter;

use super::completions::print_script;
use super::exit::print;
use crate::server::{Config, Limits, Offer, OwnerKey, Server};
use crate::signals::Stopped;
use crate::terminal::Left;

/// The lobby server for online Briscola and Cactus
#[derive(Parser)]
#[command(name = "briscola-server", version, max_term_width = 120)]
pub(super) struct Args {
    #[command(flatten)]
    config: Config,
    /// off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
    /// Print a script that completes this command in a shell, and exit
    #[arg(long, value_name = "SHELL", ignore_case = true, exclusive = true)]
    completions: Option<Shell>,
    #[command(flatten)]
    limits: Limits,
}

impl Args {
    /// A loopback server for the one person who has `key`, which keeps every game and logs only faults.
    pub fn private(port: u16, db: &Path, key: OwnerKey) -> Args {
        let usual = Args::parse_from(["briscola-server"]);
        let limits = usual.limits.keeping_every_game();
        let config = Config { port, db: Some(db.into()), owner_key: Some(key), ..usual.config };
        Args { config, log_level: LevelFilter::ERROR, limits, ..usual }
    }

    pub fn run(self) -> Result<()> {
        if let Some(shell) = self.completions {
            return print_script(shell, Args::command());
        }
        let server = self.bind(offers())?;
        print(format_args!("Listening on {}", server.local_url))?;
        if let Some(url) = &server.shared_url {
            // Whoever started the server may have stopped reading once it had the address.
            let _ = print(format_args!("Others can join at {url}\n{}", qr_code(url)));
        }
        serve(server)
    }

    pub fn bind(self, offers: Vec<Offer>) -> Result<Server> {
        let logs =
            tracing_subscriber::fmt().with_max_level(self.log_level).with_target(false).log_internal_errors(false);
        // If a program that embeds this one has a subscriber of its own, that one stays.
        let _ = logs.with_writer(std::io::stderr).try_init();
        Server::bind(self.config, self.limits, offers)
    }
}

/// Every game, with the built-in bots.
pub(super) fn offers() -> Vec<Offer> {
    each_game!(Offer::new(Roster::<G>::default())).into()
}

pub(super) fn serve(server: Server) -> Result<()> {
    if server.run() == Stopped::Interrupted { Err(Left::Interrupted.into()) } else { Ok(()) }
}

/// Dark on light whatever the terminal's own colours, since not every phone reads an inverted code.
fn qr_code(url: &str) -> String {
    let Ok(code) = QrCode::new(url) else { return String::new() };
    let picture = code.render::<Dense1x2>().build();
    let paint = |line: &str| console::style(line).black().on_white().on_bright().to_string();
    if std::io::stdout().is_terminal() { picture.lines().map(paint).collect::<Vec<_>>().join("\n") } else { picture }
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;

    #[test]
    fn a_private_server_waits_a_lifetime_for_an_unfinished_game() {
        let limits =
            Args::private(0, Path::new("gui.db"), OwnerKey { token: String::new(), passes: PathBuf::new() }).limits;
        assert!(limits.abandon_seconds / (365 * 24 * 3600) > 100);
    }
}
