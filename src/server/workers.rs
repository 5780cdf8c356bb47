//! Threads for slow work, shared fairly: each owner has a queue, and the queues take turns.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use engine::support::threads::lock;
use hashlink::LinkedHashMap;

/// Whom a job is for.
pub trait Owner: Clone + Eq + Hash + Send + 'static {}

impl<T: Clone + Eq + Hash + Send + 'static> Owner for T {}

type Job = Box<dyn FnOnce() + Send>;

/// The threads end once this is dropped.
pub struct Workers<O: Owner>(Arc<Pool<O>>);

/// A job's place in its queue. Dropping it withdraws the job, unless that has begun.
pub struct Ticket<O: Owner> {
    pool: Arc<Pool<O>>,
    owner: O,
    number: u64,
}

struct Pool<O> {
    state: Mutex<State<O>>,
    submitted: Condvar,
    finished: Condvar,
}

struct State<O> {
    /// The waiting jobs by their tickets' numbers. The first queue is served next, and none is empty.
    queues: LinkedHashMap<O, BTreeMap<u64, Job>>,
    last_number: u64,
    running: usize,
    closed: bool,
}

impl<O: Owner> Workers<O> {
    pub fn start(name: &str, threads: usize) -> io::Result<Workers<O>> {
        let state = Mutex::new(State { queues: LinkedHashMap::new(), last_number: 0, running: 0, closed: false });
        let workers = Workers(Arc::new(Pool { state, submitted: Condvar::new(), finished: Condvar::new() }));
        for _ in 0..threads {
            let pool = workers.0.clone();
            thread::Builder::new().name(name.into()).spawn(move || pool.work())?;
        }
        Ok(workers)
    }

    pub fn submit(&self, owner: O, job: impl FnOnce() + Send + 'static) -> Ticket<O> {
        let mut state = lock(&self.0.state);
        state.last_number += 1;
        let (number, job): (u64, Job) = (state.last_number, Box::new(job));
        // The map's `entry` would send a waiting queue to the back.
        if let Some(queue) = state.queues.get_mut(&owner) {
            queue.insert(number, job);
        } else {
            state.queues.insert(owner.clone(), BTreeMap::from([(number, job)]));
        }
        self.0.submitted.notify_one();
        Ticket { pool: self.0.clone(), owner, number }
    }

    /// Blocks until no job runs or waits, but for no longer than `patience`.
    pub fn wait_until_idle(&self, patience: Duration) {
        let busy = |state: &mut State<O>| state.running > 0 || !state.queues.is_empty();
        drop(self.0.finished.wait_timeout_while(lock(&self.0.state), patience, busy));
    }
}

impl<O: Owner> Pool<O> {
    fn work(&self) {
        while let Some(job) = self.next_job() {
            // The panic is already in the log, and the other jobs still need this thread.
            let _ = catch_unwind(AssertUnwindSafe(job));
            lock(&self.state).running -= 1;
            self.finished.notify_all();
        }
    }

    fn next_job(&self) -> Option<Job> {
        let idle = |state: &mut State<O>| state.queues.is_empty() && !state.closed;
        let mut state = self.submitted.wait_while(lock(&self.state), idle).unwrap_or_else(PoisonError::into_inner);
        let (owner, mut queue) = state.queues.pop_front()?;
        let (_, job) = queue.pop_first()?;
        if !queue.is_empty() {
            state.queues.insert(owner, queue);
        }
        state.running += 1;
        Some(job)
    }
}

impl<O: Owner> Drop for Workers<O> {
    fn drop(&mut self) {
        lock(&self.0.state).closed = true;
        self.0.submitted.notify_all();
    }
}

impl<O: Owner> Drop for Ticket<O> {
    fn drop(&mut self) {
        let mut state = lock(&self.pool.state);
        let Some(queue) = state.queues.get_mut(&self.owner) else { return };
        queue.remove(&self.number);
        if queue.is_empty() {
            state.queues.remove(&self.owner);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// Queues a job for each owner behind one that blocks the only thread, withdraws some, and gives the order of the rest.
    fn order(owners: &str, withdrawn: &[usize]) -> Vec<usize> {
        let workers = Workers::start("test", 1).unwrap();
        let (release, released) = mpsc::channel();
        let (report, reports) = mpsc::channel();
        let _blocker = workers.submit('-', move || released.recv().unwrap());
        let submit = |(index, owner)| {
            let report = report.clone();
            Some(workers.submit(owner, move || report.send(index).unwrap()))
        };
        let mut tickets: Vec<_> = owners.chars().enumerate().map(submit).collect();
        for &index in withdrawn.iter() {
            tickets[index] = None;
        }
        release.send(()).unwrap();
        drop(report);
        reports.iter().collect()
    }

    #[test]
    fn owners_take_turns() {
        assert_eq!(order("aaaabcba", &[]), [0, 4, 5, 1, 6, 2, 3, 7]);
    }

    #[test]
    fn a_withdrawn_job_never_runs() {
        assert_eq!(order("aaab", &[1, 3]), [0, 2]);
    }

    #[test]
    fn a_panic_does_not_stop_the_next_job() {
        let workers = Workers::start("test", 1).unwrap();
        let (report, reports) = mpsc::channel();
        let _tickets = [workers.submit((), || panic!("a bug")), workers.submit((), move || report.send(7).unwrap())];
        assert_eq!(reports.recv(), Ok(7));
    }
}
