//! Analyses of finished games, and a cache of them.
//!
//! One analysis works at a time, on all the cores. The turn passes every few moves, first among the addresses and
//! then among each one's analyses, so a short analysis never waits for the end of a long one. All give way to the bots.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::thread;

use engine::support::threads::lock;
use hashlink::LruCache;
use hyper::body::Bytes;
use tokio::sync::watch;

use super::Offer;
use super::bots::Bots;
use super::failure::{DAMAGED, Failure, NO_ROUND, TOO_MANY_OWN_REVIEWS, TOO_MANY_REVIEWS};
use super::gate::{Count, Gate, Pass};
use super::limits::{ANALYSES, ANALYSES_PER_ADDRESS, ANALYSIS_CACHE_BYTES, ANALYSIS_PAUSE};
use super::offer::offered;
use super::share::Share;
use super::summary::study;

/// A record's ID, and a round of its game unless its summary is wanted.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Subject {
    pub id: String,
    pub round: Option<usize>,
}

/// It is `None` until the work is done.
type Outcome = Option<Result<Bytes, Failure>>;

pub struct Analyses {
    waiting: Gate,
    /// Whoever asks for an analysis that is being made waits for that one.
    begun: Mutex<HashMap<Subject, Weak<watch::Receiver<Outcome>>>>,
    /// This kind of lock goes to whoever has waited longest.
    turn: tokio::sync::Mutex<()>,
    bots: Arc<Bots>,
    cache: Mutex<Cache>,
}

impl Analyses {
    pub fn new(bots: Arc<Bots>) -> Analyses {
        let cache = Mutex::new(Cache::new(ANALYSIS_CACHE_BYTES));
        Analyses { waiting: Gate::default(), begun: Mutex::default(), turn: Default::default(), bots, cache }
    }

    /// The analysis as JSON. The work stops once every future that waits for it has been dropped.
    pub async fn get(
        self: Arc<Self>,
        subject: Subject,
        record: String,
        offer: Offer,
        share: Arc<Share>,
    ) -> Result<Bytes, Failure> {
        if let Some(analysis) = lock(&self.cache).get(&subject) {
            return Ok(analysis);
        }
        let own = self.waiting.admit(Count::From(share.address), ANALYSES_PER_ADDRESS);
        let own = own.ok_or(TOO_MANY_OWN_REVIEWS)?;
        let passes = Arc::new([own, self.waiting.admit(Count::All, ANALYSES).ok_or(TOO_MANY_REVIEWS)?]);
        let job = Job { subject, record, offer, share, analyses: self.clone(), _passes: passes.clone() };
        let interest = self.begin(job)?;
        let mut outcome = watch::Receiver::clone(&interest);
        let outcome = outcome.wait_for(Option::is_some).await;
        outcome.ok().and_then(|outcome| outcome.clone()).unwrap_or(Err(DAMAGED))
    }

    /// Starts a job, unless its subject has been begun already. It runs for as long as the result is held.
    fn begin(&self, job: Job) -> Result<Arc<watch::Receiver<Outcome>>, Failure> {
        let mut begun = lock(&self.begun);
        if let Some(interest) = begun.get(&job.subject).and_then(Weak::upgrade) {
            return Ok(interest);
        }
        let (report, outcome) = watch::channel(None);
        let interest = Arc::new(outcome);
        begun.retain(|_, interest| interest.strong_count() > 0);
        begun.insert(job.subject.clone(), Arc::downgrade(&interest));
        let work = move || report.send_replace(Some(job.run(&|| !report.is_closed())));
        thread::Builder::new().name("analysis".into()).spawn(work).map_err(|_| TOO_MANY_REVIEWS)?;
        Ok(interest)
    }
}

struct Job {
    subject: Subject,
    record: String,
    offer: Offer,
    share: Arc<Share>,
    analyses: Arc<Analyses>,
    /// A thread counts until it has ended, though its client may have gone before.
    _passes: Arc<[Pass; 2]>,
}

impl Job {
    fn run(self, is_wanted: &dyn Fn() -> bool) -> Result<Bytes, Failure> {
        let await_turn = || (self.share.analysing.blocking_lock(), self.analyses.turn.blocking_lock());
        let turn = RefCell::new(Some(await_turn()));
        let go_on = |_| {
            if is_wanted() {
                drop(turn.take());
                turn.replace(Some(await_turn()));
                self.analyses.bots.wait_until_idle(ANALYSIS_PAUSE);
            }
            is_wanted()
        };
        let analysis = offered!(self.offer, {
            let record = self.record.parse().map_err(|_| DAMAGED)?;
            study::<G>(&record, self.subject.round, &go_on)
        });
        let analysis = Bytes::from(analysis.ok_or(NO_ROUND)?.into_bytes().into_boxed_slice());
        // One that nobody waits for may have been cut short.
        if is_wanted() {
            lock(&self.analyses.cache).keep(self.subject.clone(), analysis.clone());
        }
        Ok(analysis)
    }
}

/// The analyses most recently asked for, up to a total size.
struct Cache {
    analyses: LruCache<Subject, Bytes>,
    bytes: usize,
    most_bytes: usize,
}

impl Cache {
    fn new(most_bytes: usize) -> Cache {
        Cache { analyses: LruCache::new_unbounded(), bytes: 0, most_bytes }
    }

    fn get(&mut self, subject: &Subject) -> Option<Bytes> {
        self.analyses.get(subject).cloned()
    }

    fn keep(&mut self, subject: Subject, analysis: Bytes) {
        self.bytes += analysis.len();
        self.bytes -= self.analyses.insert(subject, analysis).map_or(0, |replaced| replaced.len());
        while self.bytes > self.most_bytes
            && let Some((_, oldest)) = self.analyses.remove_lru()
        {
            self.bytes -= oldest.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_forgets_what_was_asked_for_longest_ago() {
        let mut cache = Cache::new(10);
        let subject = |round| Subject { id: String::new(), round: Some(round) };
        for round in [1, 2, 1, 3] {
            cache.keep(subject(round), Bytes::from("four"));
        }
        assert_eq!([1, 2, 3].map(|round| cache.get(&subject(round)).is_some()), [true, false, true]);
        assert_eq!(cache.bytes, 8);
    }
}
