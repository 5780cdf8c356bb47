//! Pools of threads, and what threads share.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

/// The most threads in one run.
pub const MAX_THREADS: usize = 1024;

/// The wish to end this process, which a signal gives. Whatever may think or wait for long looks at it.
pub static STOP: AtomicBool = AtomicBool::new(false);

#[inline]
pub fn stop_requested() -> bool {
    STOP.load(Relaxed)
}

/// Locks a mutex even after a panic under it, which must not spread to every other thread.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One thread a core, within the limit.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
}

pub fn pool(threads: usize) -> io::Result<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)
}

/// Runs `work` on a pool of its own.
///
/// A thread of another pool that waited in `install` would take up more of that pool's work meanwhile, each piece on top
/// of the last, until its stack ran out. So a plain thread waits in its place.
pub(crate) fn on_pool<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    let pool = pool(threads)?;
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, || pool.install(work))?;
        waiter.join().map_err(|panic| resume_unwind(panic))
    })
}
