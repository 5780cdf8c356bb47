//! A child in a process group of its own, spoken to from the caller's thread.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

/// A process group that ends with this value, or with this process.
///
/// Its leader is a shell that waits on a pipe from here and then kills the group. The system closes that pipe however
/// this process ends, so not even SIGKILL leaves a bot or its children behind. Ctrl-C at the terminal misses the group.
struct Group(Child);

impl Group {
    fn new() -> io::Result<Group> {
        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]).process_group(0);
        leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Group)
    }

    fn id(&self) -> i32 {
        self.0.id().cast_signed()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // The leader is not yet reaped, so the number cannot have passed to another group.
        let _ = killpg(Pid::from_raw(self.id()), Signal::SIGKILL);
        let _ = self.0.wait();
    }
}

/// A child and its pipes. A call waits at most `patience`, and then fails with `WouldBlock`.
pub(super) struct Piped {
    pub child: Child,
    _group: Group,
}

impl Piped {
    pub(crate) fn spawn(mut command: Command) -> io::Result<Piped> {
        let group = Group::new()?;
        let child = command.process_group(group.id()).spawn()?;
        if let Some(input) = &child.stdin {
            fcntl(input, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        }
        Ok(Piped { child, _group: group })
    }

    pub(crate) fn write(&mut self, bytes: &[u8], patience: Duration) -> io::Result<usize> {
        let input = self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write(bytes).or_else(|_| ready(&input, PollFlags::POLLOUT, patience).and_then(|()| input.write(bytes)))
    }

    /// Appends what has arrived, and tells how much that was: nothing once the output is closed.
    pub(crate) fn read(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> io::Result<usize> {
        let output = self.child.stdout.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        ready(&output, PollFlags::POLLIN, patience)?;
        let mut chunk = [0; 4096];
        output.read(&mut chunk).inspect(|&count| bytes.extend(&chunk[..count]))
    }

    pub(crate) fn close_input(&mut self) {
        self.child.stdin = None;
    }
}

fn ready(pipe: &impl AsFd, event: PollFlags, patience: Duration) -> io::Result<()> {
    let timeout = PollTimeout::try_from(patience.as_micros().div_ceil(1000)).unwrap_or(PollTimeout::MAX);
    match poll(&mut [PollFd::new(pipe.as_fd(), event)], timeout)? {
        0 => Err(io::ErrorKind::WouldBlock.into()),
        _ => Ok(()),
    }
}
