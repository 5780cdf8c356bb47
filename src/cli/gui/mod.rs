//! The `gui` command. Both games share one server, whose database and port are apart from `briscola-server`'s.

mod owner;

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use engine::ai::Roster;
use engine::files::{cannot, try_lock};
use engine::game::rules_in_force;
use owner::Owner;
use serde_json::{Value, json};

use super::exit::{note, print};
use super::rule_flags::RuleFlags;
use super::{Program, serve};
use crate::players::data_folder;
use crate::protocol::USUAL_PORT;
use crate::server::{Offer, OwnerKey, Server};

pub(super) const DATABASE: &str = "gui.db";
const FIRST_PORT: u16 = USUAL_PORT + 1;
/// Another `gui` that is starting or stopping is waited for this long.
const PATIENCE: Duration = Duration::from_secs(15);
const PAUSE: Duration = Duration::from_millis(25);

#[derive(clap::Args)]
pub(super) struct Args<G: Program> {
    #[command(flatten)]
    rules: RuleFlags<G>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl<G: Program> Args<G> {
    pub fn run(self, roster: Roster<G>) -> Result<()> {
        let own = Offer::new(roster);
        let offers: Vec<_> =
            serve::offers().into_iter().map(|usual| if usual.name == G::NAME { own.clone() } else { usual }).collect();
        let (port, key, started) = find_or_start(&data_folder()?, &offers)?;
        // What follows the # is in no request, and in no link that the page makes.
        let url = format!("http://localhost:{port}/?game={}{}#key=", G::NAME, presets(&json!(self.rules.0)));
        print(format_args!("{url}{}", key.token))?;
        let open = move || {
            if !self.no_open && !open_with_pass(&url, &key) {
                note("No browser could be opened. Open the address above in one.");
            }
        };
        let Some(Started { server, lock: _held }) = started else {
            open();
            return Ok(());
        };
        note("Leave this running while you play. Ctrl-C stops it, and games in play are kept.");
        // Opening may last as long as the browser does.
        thread::spawn(open);
        serve::serve(server)
    }
}

/// The rules that are on, as the end of a query: `&limit=50&free_discard=1`.
fn presets(rules: &Value) -> String {
    rules_in_force(rules).map(|(name, number)| format!("&{name}={}", number.unwrap_or(&json!(1)))).collect()
}

fn open_with_pass(url: &str, key: &OwnerKey) -> bool {
    let Ok(pass) = key.issue_pass() else { return false };
    let is_open = open_browser(&format!("{url}{pass}"));
    if !is_open {
        key.void(&pass);
    }
    is_open
}

/// The launcher gets a process group of its own, or Ctrl-C here would also close a browser that it started.
#[cfg(unix)]
fn open_browser(url: &str) -> bool {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;
    open::commands(url).iter_mut().any(|launcher| {
        launcher.process_group(0).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        launcher.status().is_ok_and(|status| status.success())
    })
}

#[cfg(not(unix))]
fn open_browser(url: &str) -> bool {
    open::that(url).is_ok()
}

struct Started {
    server: Server,
    /// Tells other processes that the server runs.
    lock: File,
}

/// The server's port and its owner's key, and the server itself if none was running.
///
/// `gui.port` is locked from before `gui.lock` is tried until the port is written, so nobody reads a stale one.
fn find_or_start(folder: &Path, offers: &[Offer]) -> Result<(u16, OwnerKey, Option<Started>)> {
    fs::create_dir_all(folder).with_context(|| cannot("create", folder))?;
    let port_path = folder.join("gui.port");
    for _ in 0..PATIENCE.as_millis() / PAUSE.as_millis() {
        if let Some(mut port_file) = try_lock(&port_path)? {
            let last_port = read_port(&mut port_file);
            let owner = Owner::read_or_make(&folder.join("gui.json"), last_port.unwrap_or(FIRST_PORT))?;
            let key = owner.key(folder);
            if let Some(lock) = try_lock(&folder.join("gui.lock"))? {
                key.void_all();
                let server = bind(&owner, last_port, folder, offers)?;
                write_port(&mut port_file, server.port).with_context(|| cannot("write", &port_path))?;
                return Ok((server.port, key, Some(Started { server, lock })));
            }
            // A server that is shutting down holds its lock, but no longer listens.
            let listens = |&port: &u16| TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), PAUSE).is_ok();
            if let Some(port) = last_port.filter(listens) {
                return Ok((port, key, None));
            }
        }
        thread::sleep(PAUSE);
    }
    bail!("another gui is using {}, but does not answer; stop it and try again", folder.display())
}

fn read_port(file: &mut File) -> Option<u16> {
    let mut text = String::new();
    file.take(16).read_to_string(&mut text).ok()?;
    text.trim().parse().ok().filter(|&port| port != USUAL_PORT)
}

fn write_port(file: &mut File, port: u16) -> std::io::Result<()> {
    file.set_len(0)?;
    file.rewind()?;
    writeln!(file, "{port}")
}

/// A browser keeps its settings by port, so the owner's comes first, then the last one, and only then a new one.
fn bind(owner: &Owner, last_port: Option<u16>, folder: &Path, offers: &[Offer]) -> Result<Server> {
    let bind = |port| serve::Args::private(port, &folder.join(DATABASE), owner.key(folder)).bind(offers.to_vec());
    let mut known = [owner.port].into_iter().chain(last_port).filter(|&port| port != 0);
    let mut server = known.find_map(|port| bind(port).ok()).map_or_else(|| bind(0), Ok)?;
    while server.port == USUAL_PORT {
        drop(server);
        server = bind(0)?;
    }
    Ok(server)
}
