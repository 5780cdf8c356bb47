//! Accepting connections, and the server's life from start to drain.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::mpsc::{Receiver, UnboundedReceiver, channel, unbounded_channel};
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};

use super::analyses::Analyses;
use super::bots::Bots;
use super::connection::{Patience, serve_http};
use super::gate::{Count, Gate, household};
use super::hub::{Hub, Thinking, Thought};
use super::limits::{DRAIN_TIME, HTTP_TIME, seconds};
use super::routes::{self, Peer};
use super::share::Shares;
use super::{Config, Limits, Offer, Shared};
use crate::signals::{Stopped, on_stop};

/// How often the lobby list is published and the tables are swept.
const TICK: Duration = Duration::from_millis(500);
const BACKLOG: u32 = 4096;

/// A server that holds its port and its database, and has yet to serve.
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    shared: Arc<Shared>,
    thoughts: UnboundedReceiver<Thought>,
    stop: Receiver<Stopped>,
    pub port: u16,
    /// Its address on this machine.
    pub local_url: String,
    /// Its address for others, if they can reach it.
    pub shared_url: Option<String>,
}

impl Server {
    pub fn bind(config: Config, limits: Limits, offers: Vec<Offer>) -> Result<Server> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let context = runtime.enter();
        let listener = listen(&config).with_context(|| format!("cannot listen on {}:{}", config.host, config.port))?;
        let address = listener.local_addr()?;
        drop(context);
        // This comes before the address is printed, so that an early signal is not missed.
        let (signals, stop) = channel(1);
        on_stop(move |how| _ = signals.try_send(how))?;
        // Where this fails, accepting fails earlier than the limit, and says so.
        let _ = rlimit::increase_nofile_limit(u64::from(limits.max_connections) + 64);

        let loopback = address.ip().is_loopback();
        let local_url = match address.ip() {
            ip if ip.is_unspecified() || ip == IpAddr::from([127, 0, 0, 1]) => {
                format!("http://localhost:{}", address.port())
            }
            _ => format!("http://{address}"),
        };
        let on_network = || network_address(address).filter(|_| !loopback).map(|address| format!("http://{address}/"));
        let shared_url = config.public_url.as_ref().map(|url| url.base.clone()).or_else(on_network);
        let bots = Arc::new(Bots::start()?);
        let (answers, thoughts) = unbounded_channel();
        let hub = Hub::open(&config, limits, offers, shared_url.clone(), Thinking::new(bots.clone(), answers))?;
        let shared = Arc::new(Shared {
            loopback,
            gate: Gate::default(),
            shares: Shares::new(limits.http_rate()),
            analyses: Arc::new(Analyses::new(bots)),
            hub: Mutex::new(hub),
            changed: Default::default(),
            config,
            limits,
        });
        Ok(Server { runtime, listener, shared, thoughts, stop, port: address.port(), local_url, shared_url })
    }

    /// Serves until a signal, then closes the sockets. All that was acknowledged is already stored.
    pub fn run(self) -> Stopped {
        let Server { runtime, listener, shared, thoughts, mut stop, .. } = self;
        tracing::info!(tables = shared.hub().tables(), "serving");
        runtime.block_on(async {
            let tasks = [
                tokio::spawn(accept(listener, shared.clone())),
                tokio::spawn(commit(shared.clone())),
                tokio::spawn(hear_bots(thoughts, shared.clone())),
                tokio::spawn(tick(shared.clone())),
            ];
            let Some(stopped) = stop.recv().await else { return std::future::pending().await };
            tracing::info!("shutting down");
            for task in &tasks {
                task.abort();
            }
            shared.hub().commit();
            shared.hub().shut_down();
            let drained = async {
                while shared.gate.connections() > 0 {
                    sleep(Duration::from_millis(10)).await;
                }
            };
            let _ = timeout(DRAIN_TIME, drained).await;
            stopped
        })
    }
}

fn listen(config: &Config) -> io::Result<TcpListener> {
    let addresses = std::net::ToSocketAddrs::to_socket_addrs(&(config.host.trim_matches(['[', ']']), config.port))?;
    let address = addresses.min_by_key(SocketAddr::is_ipv6).ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// The address at which other machines on the network reach a listener.
fn network_address(bound: SocketAddr) -> Option<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return Some(bound);
    }
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let usable = interfaces.iter().filter(|interface| interface.ip().is_ipv4() && !interface.is_loopback());
    // Home networks are 192.168, then 10; 172.16 is usually a container bridge.
    let rank =
        |ip: &IpAddr| ["192.168.", "10."].iter().position(|prefix| ip.to_string().starts_with(prefix)).unwrap_or(2);
    usable.map(|interface| interface.ip()).min_by_key(rank).map(|ip| SocketAddr::new(ip, bound.port()))
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let routes = routes::all(shared.clone());
    let patience = Patience { headers: seconds(shared.limits.header_seconds), reading: HTTP_TIME };
    loop {
        match listener.accept().await {
            Ok((stream, from)) => match admit(from.ip().to_canonical(), &shared) {
                Ok(peer) => drop(tokio::spawn(serve_http(stream, Arc::new(peer), routes.clone(), patience))),
                Err(status) => turn_away(stream, status),
            },
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                sleep(TICK).await;
            }
        }
    }
}

/// A trusted proxy's connections are counted by their clients' addresses, once the headers tell them.
fn admit(address: IpAddr, Shared { gate, config, limits, .. }: &Shared) -> Result<Peer, &'static str> {
    let in_all = gate.admit(Count::All, limits.max_connections).ok_or("503 Service Unavailable")?;
    let by_address =
        || gate.admit(Count::From(household(address)), limits.max_per_address).ok_or("429 Too Many Requests");
    let by_address = (!config.is_trusted_proxy(address)).then(by_address).transpose()?;
    Ok(Peer { address, _passes: [Some(in_all), by_address] })
}

/// Refuses without waiting for anything, so that a flood holds nothing.
fn turn_away(stream: TcpStream, status: &str) {
    let response =
        format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: 21\r\n\r\ntoo many connections\n");
    let _ = stream.into_std().and_then(|mut stream| {
        stream.write_all(response.as_bytes())?;
        stream.shutdown(std::net::Shutdown::Write)?;
        // Closing with the request unread would reset the connection.
        io::Read::read(&mut stream, &mut [0; 4096])
    });
}

/// Commits whenever the hub has changed. Every socket that is ready runs first, so under load many moves share a commit.
async fn commit(shared: Arc<Shared>) {
    loop {
        shared.changed.notified().await;
        tokio::task::yield_now().await;
        shared.hub().commit();
    }
}

async fn hear_bots(mut thoughts: UnboundedReceiver<Thought>, shared: Arc<Shared>) {
    while let Some(thought) = thoughts.recv().await {
        shared.change(|hub| hub.thought(thought));
    }
}

async fn tick(shared: Arc<Shared>) {
    let mut ticks = interval(TICK);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        ticks.tick().await;
        shared.shares.sweep();
        shared.change(|hub| {
            hub.sweep();
            hub.publish_lobbies();
        });
    }
}
