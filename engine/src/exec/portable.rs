//! A child on systems that cannot poll a pipe: a thread blocks on each pipe in the caller's place.

use std::io::{self, Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread;
use std::time::Duration;

/// A child and its pipes. A call waits at most `patience`, and then fails with `WouldBlock`.
pub(super) struct Piped {
    pub child: Child,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
}

impl Piped {
    pub(crate) fn spawn(mut command: Command) -> io::Result<Piped> {
        let mut child = command.spawn()?;
        let (mut stdin, mut stdout) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (input, to_write) = channel::<Vec<u8>>();
        let (was_read, output) = sync_channel(1);
        thread::Builder::new().spawn(move || -> io::Result<()> {
            for bytes in to_write {
                stdin.write_all(&bytes)?;
            }
            Ok(())
        })?;
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(count @ 1..) = stdout.read(&mut chunk)
                && was_read.send(chunk[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Piped { child, input: Some(input), output })
    }

    pub(crate) fn write(&mut self, bytes: &[u8], _patience: Duration) -> io::Result<usize> {
        let sent = self.input.as_ref().and_then(|input| input.send(bytes.to_vec()).ok());
        sent.map(|()| bytes.len()).ok_or(io::ErrorKind::BrokenPipe.into())
    }

    /// Appends what has arrived, and tells how much that was: nothing once the output is closed.
    pub(crate) fn read(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> io::Result<usize> {
        match self.output.recv_timeout(patience) {
            Ok(chunk) => bytes.write(&chunk),
            Err(RecvTimeoutError::Timeout) => Err(io::ErrorKind::WouldBlock.into()),
            Err(RecvTimeoutError::Disconnected) => Ok(0),
        }
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Stdio;

    use super::*;

    #[test]
    fn a_child_is_heard_until_its_input_closes() {
        let mut cat = Command::new("cat");
        cat.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut cat = Piped::spawn(cat).unwrap();
        let mut heard = Vec::new();
        let long = Duration::from_secs(60);
        assert_eq!(cat.read(&mut heard, Duration::ZERO).unwrap_err().kind(), io::ErrorKind::WouldBlock);
        cat.write(b"ciao\n", long).unwrap();
        cat.close_input();
        while cat.read(&mut heard, long).unwrap() > 0 {}
        assert_eq!(heard, b"ciao\n");
        assert!(cat.child.wait().unwrap().success());
    }
}
