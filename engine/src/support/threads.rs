//! Pools of threads, and what threads share.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use anyhow::Result;
use rayon::ThreadPool;
use rayon::prelude::*;

/// The most threads in one run.
pub const MAX_THREADS: usize = 1024;
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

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

pub fn pool(threads: usize) -> io::Result<ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)
}

/// Rayon is slow to compile, and is compiled anew for each type of closure. So it is given only boxes.
type Job<'a, T> = Box<dyn FnOnce() -> T + Send + 'a>;

/// Runs `work` with this pool as the present one.
pub fn in_pool<T: Send>(pool: &ThreadPool, work: impl FnOnce() -> T + Send) -> T {
    let mut result = None;
    install(pool, Box::new(|| result = Some(work())));
    result.expect("the job has run")
}

#[inline(never)]
fn install(pool: &ThreadPool, job: Job<'_, ()>) {
    pool.install(job);
}

/// The same, while this thread calls `watch` every few moments. If that fails, `stop` tells the work to end.
pub(crate) fn in_pool_while<T: Send>(
    pool: &ThreadPool,
    watch: &mut dyn FnMut() -> Result<()>,
    stop: &AtomicBool,
    work: impl FnOnce() -> T + Send,
) -> Result<T> {
    let mut result = None;
    install_while(pool, watch, stop, Box::new(|| result = Some(work())))?;
    Ok(result.expect("the job has run"))
}

#[inline(never)]
fn install_while(
    pool: &ThreadPool,
    watch: &mut dyn FnMut() -> Result<()>,
    stop: &AtomicBool,
    job: Job<'_, ()>,
) -> Result<()> {
    pool.in_place_scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        scope.spawn(|_| {
            job();
            drop(running);
        });
        while ended.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            watch().inspect_err(|_| stop.store(true, Relaxed))?;
        }
        Ok(())
    })
}

/// The results of some work on each item, in their order, from the threads of the present pool. After a failure, no more
/// is begun.
pub fn in_parallel<I: Send, T: Send, E: Send>(
    items: impl IntoIterator<Item = I, IntoIter: ExactSizeIterator>,
    work: impl Fn(I) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let (items, work) = (items.into_iter(), &work);
    let mut results = Vec::new();
    results.resize_with(items.len(), || None);
    let mut jobs: Vec<Job<'_, bool>> = Vec::new();
    for (item, result) in items.zip(&mut results) {
        jobs.push(Box::new(move || result.insert(work(item)).is_ok()));
    }
    run_while_true(jobs);
    results.into_iter().flatten().collect()
}

#[inline(never)]
fn run_while_true(jobs: Vec<Job<'_, bool>>) {
    jobs.into_par_iter().with_max_len(1).all(|job| job());
}

/// Runs `work` on a pool of its own.
///
/// A thread of another pool that waited in `install` would take up more of that pool's work meanwhile, each piece on top
/// of the last, until its stack ran out. So a plain thread waits in its place.
pub(crate) fn on_pool<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    let pool = pool(threads)?;
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, || in_pool(&pool, work))?;
        waiter.join().map_err(|panic| resume_unwind(panic))
    })
}
