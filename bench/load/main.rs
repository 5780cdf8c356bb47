//! Plays against a real `briscola-server` on loopback, and reports what that costs the server.
//!
//! It reads the server's CPU time and memory from `/proc`, so it runs on Linux only.
//!
//! After each game both players leave, and two new sockets open a new table. The load generator shares the processor with
//! the server. CPU time is user and system time together. Memory is the resident set, so it leaves out the kernel's socket
//! buffers. A connection's share is the growth from idle once all tables are in mid-game, and includes half a table.

mod client;
mod greedy;
mod server;
mod sizes;
mod tables;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, value_parser};
use tokio::task::LocalSet;

/// A load test of briscola-server
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    load: Load,
    /// Time a move, history and browse at two sizes, and play no tables
    #[arg(long)]
    sizes: bool,
    /// The server to test, such as another release's
    #[arg(long, value_name = "PATH", default_value = env!("CARGO_BIN_EXE_briscola-server"))]
    server: PathBuf,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, clap::Args)]
struct Load {
    /// Tables in play at once, each with two sockets
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u32).range(1..=10_000))]
    tables: u32,
    /// How long to measure
    #[arg(long, default_value_t = 15, value_parser = value_parser!(u32).range(1..=3600))]
    seconds: u32,
    /// The mean pause before a move; each is between half and one and a half times this. With --greedy it is 100
    #[arg(long, default_value_t = 0, default_value_if("greedy", "true", "100"), value_parser = value_parser!(u64).range(..=10_000))]
    think_ms: u64,
    /// Play the next table on the same sockets, and not with two new players
    #[arg(long)]
    keep_sockets: bool,
    /// Keep the server's usual limits, and add a client that asks for everything as fast as they allow
    #[arg(long)]
    greedy: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    if args.sizes { run(sizes::compare(&args.server)) } else { run(tables::measure(&args.server, args.load)) }
}

/// Runs a future, and the local tasks that it spawns, on this thread.
fn run<T>(future: impl Future<Output = Result<T>>) -> Result<T> {
    LocalSet::new().block_on(&tokio::runtime::Builder::new_current_thread().enable_all().build()?, future)
}
