//! The signals that stop the server.

use std::io;

#[derive(PartialEq, Eq)]
pub enum Stopped {
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has SIGTERM"))]
    Terminated,
    Interrupted,
}

/// Listens from before the address is printed, so that an early signal is not missed.
pub struct StopSignals {
    #[cfg(unix)]
    signals: [tokio::signal::unix::Signal; 2],
}

impl StopSignals {
    #[cfg(unix)]
    pub fn new() -> io::Result<StopSignals> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(StopSignals { signals: [signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?] })
    }

    #[cfg(unix)]
    pub async fn wait(&mut self) -> Stopped {
        let [terminate, interrupt] = &mut self.signals;
        tokio::select! {
            _ = terminate.recv() => Stopped::Terminated,
            _ = interrupt.recv() => Stopped::Interrupted,
        }
    }

    #[cfg(not(unix))]
    pub fn new() -> io::Result<StopSignals> {
        Ok(StopSignals {})
    }

    #[cfg(not(unix))]
    pub async fn wait(&mut self) -> Stopped {
        let _ = tokio::signal::ctrl_c().await;
        Stopped::Interrupted
    }
}
