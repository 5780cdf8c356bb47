//! Reviews of finished games, and a cache of them.
//!
//! Each review has a thread, but only one works at a time. The turn passes at every move, first among the addresses and
//! then among each one's reviews, so a short review never waits for the end of a long one. All give way to the bots.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::thread;

use engine::threads::lock;
use hashlink::LruCache;
use hyper::body::Bytes;
use tokio::sync::watch;

use super::Offer;
use super::bots::Bots;
use super::gate::{Count, Gate, Pass};
use super::limits::{REVIEW_CACHE_BYTES, REVIEW_PAUSE, REVIEWS, REVIEWS_PER_ADDRESS};
use super::share::Share;

/// A record's ID, and a round of its game unless its summary is wanted.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Subject {
    pub id: String,
    pub round: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum NoReview {
    TooMany,
    TooManyFromAddress,
    NoSuchRound,
    Damaged,
}

/// It is `None` until the work is done.
type Outcome = Option<Result<Bytes, NoReview>>;

pub struct Reviews {
    waiting: Gate,
    /// Whoever asks for a review that is being made waits for that one.
    begun: Mutex<HashMap<Subject, Weak<watch::Receiver<Outcome>>>>,
    desk: Arc<Desk>,
}

/// What the reviews' threads share.
struct Desk {
    /// This kind of lock goes to whoever has waited longest.
    turn: tokio::sync::Mutex<()>,
    bots: Arc<Bots>,
    cache: Mutex<Cache>,
}

impl Reviews {
    pub fn new(bots: Arc<Bots>) -> Reviews {
        let desk = Desk { turn: Default::default(), bots, cache: Mutex::new(Cache::new(REVIEW_CACHE_BYTES)) };
        Reviews { waiting: Gate::default(), begun: Mutex::default(), desk: Arc::new(desk) }
    }

    /// The review as JSON. The work stops once every future that waits for it has been dropped.
    pub async fn get(
        &self,
        subject: Subject,
        record: String,
        offer: Arc<dyn Offer>,
        share: Arc<Share>,
    ) -> Result<Bytes, NoReview> {
        if let Some(review) = lock(&self.desk.cache).get(&subject) {
            return Ok(review);
        }
        let own = self.waiting.admit(Count::From(share.address), REVIEWS_PER_ADDRESS);
        let own = own.ok_or(NoReview::TooManyFromAddress)?;
        let passes = Arc::new([own, self.waiting.admit(Count::All, REVIEWS).ok_or(NoReview::TooMany)?]);
        let job = Job { subject, record, offer, share, desk: self.desk.clone(), _passes: passes.clone() };
        let interest = self.begin(job)?;
        let mut outcome = watch::Receiver::clone(&interest);
        let outcome = outcome.wait_for(Option::is_some).await;
        outcome.ok().and_then(|outcome| outcome.clone()).unwrap_or(Err(NoReview::Damaged))
    }

    /// Starts a job, unless its subject has been begun already. It runs for as long as the result is held.
    fn begin(&self, job: Job) -> Result<Arc<watch::Receiver<Outcome>>, NoReview> {
        let mut begun = lock(&self.begun);
        if let Some(interest) = begun.get(&job.subject).and_then(Weak::upgrade) {
            return Ok(interest);
        }
        let (report, outcome) = watch::channel(None);
        let interest = Arc::new(outcome);
        begun.retain(|_, interest| interest.strong_count() > 0);
        begun.insert(job.subject.clone(), Arc::downgrade(&interest));
        let work = move || report.send_replace(Some(job.run(&|| !report.is_closed())));
        thread::Builder::new().name("review".into()).spawn(work).map_err(|_| NoReview::TooMany)?;
        Ok(interest)
    }
}

struct Job {
    subject: Subject,
    record: String,
    offer: Arc<dyn Offer>,
    share: Arc<Share>,
    desk: Arc<Desk>,
    /// A thread counts until it has ended, though its client may have gone before.
    _passes: Arc<[Pass; 2]>,
}

impl Job {
    fn run(self, is_wanted: &dyn Fn() -> bool) -> Result<Bytes, NoReview> {
        let await_turn = || (self.share.reviewing.blocking_lock(), self.desk.turn.blocking_lock());
        let turn = RefCell::new(Some(await_turn()));
        let go_on = || {
            if is_wanted() {
                drop(turn.take());
                turn.replace(Some(await_turn()));
                self.desk.bots.wait_until_idle(REVIEW_PAUSE);
            }
            is_wanted()
        };
        let review = self.offer.review(&self.record, self.subject.round, &go_on).map_err(|_| NoReview::Damaged)?;
        let review = Bytes::from(review.ok_or(NoReview::NoSuchRound)?.into_bytes().into_boxed_slice());
        // One that nobody waits for may have been cut short.
        if is_wanted() {
            lock(&self.desk.cache).keep(self.subject.clone(), review.clone());
        }
        Ok(review)
    }
}

/// The reviews most recently asked for, up to a total size.
struct Cache {
    reviews: LruCache<Subject, Bytes>,
    bytes: usize,
    most_bytes: usize,
}

impl Cache {
    fn new(most_bytes: usize) -> Cache {
        Cache { reviews: LruCache::new_unbounded(), bytes: 0, most_bytes }
    }

    fn get(&mut self, subject: &Subject) -> Option<Bytes> {
        self.reviews.get(subject).cloned()
    }

    fn keep(&mut self, subject: Subject, review: Bytes) {
        self.bytes += review.len();
        self.bytes -= self.reviews.insert(subject, review).map_or(0, |replaced| replaced.len());
        while self.bytes > self.most_bytes
            && let Some((_, oldest)) = self.reviews.remove_lru()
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
