//! The command line of `cactus` and `briscola`, written once for both.

mod advise;
mod args;
mod bot_file;
mod bots;
mod check;
mod coach;
mod completions;
mod exit;
mod gui;
mod hyphens;
mod merge;
mod outputs;
mod own_games;
mod play;
mod program;
mod progress;
mod recall;
mod replay;
mod review;
mod rule_flags;
mod serve;
mod sim;
mod sweep;
mod tips;
mod tournament;
mod train;
mod tune;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use engine::ai::Roster;
use engine::briscola::Briscola;
use engine::cactus::Cactus;
use engine::exec::MOVE_TIMEOUT;
pub use program::Program;

#[derive(Parser)]
#[command(version, arg_required_else_help = true, max_term_width = 120)]
struct Cli<G: Program> {
    #[command(subcommand)]
    command: Command<G>,
}

#[derive(Subcommand)]
enum Command<G: Program> {
    /// Play in the browser
    Gui(gui::Args<G>),
    /// Play in the terminal: two people at one keyboard, or one against a bot
    Play(play::Args<G>),
    /// Play bot against bot on all cores, and report the score
    Sim(sim::Args<G>),
    /// Play a round robin, and rate the bots
    Tournament(tournament::Args<G>),
    /// Measure a bot's score over a range of one or two parameters
    Sweep(sweep::Args<G>),
    /// Search a bot's parameters for the best score, and write a bot file
    Tune(tune::Args<G>),
    /// Find a few tips that lift a bot, or price your own sayings
    Coach(coach::Args<G>),
    /// Train a network by self-play, or as a best response to a bot
    Train(train::Args<G>),
    /// Join the summaries of `sim --shard` into that of the whole run
    Merge(merge::Args),
    /// Verify recorded games and print them, or one game of a seeded run
    Replay(replay::Args<G>),
    /// Say why a player loses: the luck of its games, and what each kind of move costs
    Review(review::Args<G>),
    /// Give each legal move its chance of winning, in a view, a record or a position from memory
    Advise(advise::Args<G>),
    /// List the bots with their parameters, or show one bot or bot file
    Bots(bots::Args<G>),
    /// List the moves, kinds and facts in which a strategy can be said
    Tips(tips::Args),
    /// Print a script that completes this command in a shell
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

fn command<G: Program>() -> clap::Command {
    Cli::<G>::command().name(G::NAME).about(G::ABOUT)
}

/// Runs a game's whole command line on the arguments of this process, with the bots of `roster`.
pub fn run<G: Program>(roster: Roster<G>) -> ExitCode {
    #[cfg(target_os = "linux")]
    engine::exec::launch_if_asked();
    let matches = hyphens::matches(command::<G>());
    let cli = Cli::<G>::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let roster = roster.move_timeout(args::MoveTimeout::given(&matches).unwrap_or(MOVE_TIMEOUT));
    exit::code(match cli.command {
        Command::Gui(args) => args.run(roster),
        Command::Play(args) => args.run(&roster),
        Command::Sim(args) => args.run(&roster),
        Command::Tournament(args) => args.run(&roster),
        Command::Sweep(args) => args.run(&roster),
        Command::Tune(args) => args.run(&roster),
        Command::Coach(args) => args.run(&roster),
        Command::Train(args) => args.run(&roster),
        Command::Merge(args) => args.run::<G>(),
        Command::Replay(args) => args.run(&roster),
        Command::Review(args) => args.run(&roster),
        Command::Advise(args) => args.run(),
        Command::Bots(args) => args.run(&roster),
        Command::Tips(args) => args.run::<G>(),
        Command::Completions { shell } => {
            let names: Vec<String> = roster.names().map(String::from).collect();
            completions::print_script(shell, completions::suggesting_bots(command::<G>(), &names))
        }
    })
}

/// The `briscola` command. Being compiled here, once, it spares every program that links the library.
#[doc(hidden)]
pub fn run_briscola() -> ExitCode {
    run(Roster::<Briscola>::default())
}

/// The `cactus` command.
#[doc(hidden)]
pub fn run_cactus() -> ExitCode {
    run(Roster::<Cactus>::default())
}

/// Runs the lobby server's command line on the arguments of this process.
pub fn run_server() -> ExitCode {
    let matches = hyphens::matches(serve::Args::command());
    let args = serve::Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    exit::code(args.run())
}
