use std::panic::resume_unwind;
use std::thread;

use super::error::{Error, MAX_THREADS, in_range};

/// A thread of another pool that waited in `install` would take up more of that pool's work meanwhile, each piece on top
/// of the last, until its stack ran out. So a plain thread waits in its place.
pub(super) fn play_on(pool: &rayon::ThreadPool, play: impl FnOnce() + Send) -> Result<(), Error> {
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, || pool.install(play));
        waiter.map_err(|error| Error::Threads(error.to_string()))?.join().map_err(|panic| resume_unwind(panic))
    })
}

/// One thread a core, within the limit.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
}

pub(crate) fn pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    in_range("the number of threads", threads as u64, MAX_THREADS as u64)?;
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| Error::Threads(error.to_string()))
}
