//! The signals that stop the server.

use std::io;

use tokio::sync::mpsc::{Receiver, channel};

pub use crate::signals::Stopped;
use crate::signals::on_stop;

/// Listens from before the address is printed, so that an early signal is not missed.
pub struct StopSignals(Receiver<Stopped>);

impl StopSignals {
    pub fn new() -> io::Result<StopSignals> {
        let (sender, receiver) = channel(1);
        on_stop(move |how| _ = sender.try_send(how))?;
        Ok(StopSignals(receiver))
    }

    pub async fn wait(&mut self) -> Stopped {
        match self.0.recv().await {
            Some(how) => how,
            None => std::future::pending().await,
        }
    }
}
