//! Reviews of finished games. They have a thread of their own, which gives way to the bots, and a cache.

use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use engine::threads::lock;
use hashlink::LruCache;
use hyper::body::Bytes;
use tokio::sync::oneshot;

use super::Offer;
use super::bots::Bots;
use super::gate::{Count, Gate};
use super::limits::{REVIEW_CACHE_BYTES, REVIEW_PAUSE, REVIEWS, REVIEWS_PER_ADDRESS};
use super::workers::Workers;

/// A record's ID, and a round of its game unless its summary is wanted.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Subject {
    pub id: String,
    pub round: Option<usize>,
}

pub enum NoReview {
    TooMany,
    TooManyFromAddress,
    NoSuchRound,
    Damaged,
}

pub struct Reviews {
    workers: Workers<IpAddr>,
    bots: Arc<Bots>,
    waiting: Gate,
    cache: Arc<Mutex<Cache>>,
}

impl Reviews {
    pub fn start(bots: Arc<Bots>) -> io::Result<Reviews> {
        let cache = Arc::new(Mutex::new(Cache::new(REVIEW_CACHE_BYTES)));
        Ok(Reviews { workers: Workers::start("review", 1)?, bots, waiting: Gate::default(), cache })
    }

    /// The review as JSON. Dropping the future, as a client's hanging up does, stops the work.
    pub async fn get(
        &self,
        subject: Subject,
        record: String,
        offer: Arc<dyn Offer>,
        address: IpAddr,
    ) -> Result<Bytes, NoReview> {
        if let Some(review) = lock(&self.cache).get(&subject) {
            return Ok(review);
        }
        let _own = self.waiting.admit(Count::From(address), REVIEWS_PER_ADDRESS).ok_or(NoReview::TooManyFromAddress)?;
        let _any = self.waiting.admit(Count::All, REVIEWS).ok_or(NoReview::TooMany)?;
        let (client, answer) = oneshot::channel();
        let job = Job { subject, record, offer, bots: self.bots.clone(), cache: self.cache.clone() };
        let _ticket = self.workers.submit(address, move || {
            let review = job.run(&|| !client.is_closed());
            let _ = client.send(review);
        });
        answer.await.unwrap_or(Err(NoReview::Damaged))
    }
}

struct Job {
    subject: Subject,
    record: String,
    offer: Arc<dyn Offer>,
    bots: Arc<Bots>,
    cache: Arc<Mutex<Cache>>,
}

impl Job {
    fn run(self, is_wanted: &dyn Fn() -> bool) -> Result<Bytes, NoReview> {
        // Both players of a game often ask at once.
        if let Some(review) = lock(&self.cache).get(&self.subject) {
            return Ok(review);
        }
        let go_on = || {
            if is_wanted() {
                self.bots.wait_until_idle(REVIEW_PAUSE);
            }
            is_wanted()
        };
        let review = self.offer.review(&self.record, self.subject.round, &go_on).map_err(|_| NoReview::Damaged)?;
        let review = Bytes::from(review.ok_or(NoReview::NoSuchRound)?.into_bytes().into_boxed_slice());
        // One that nobody waits for may have been cut short.
        if is_wanted() {
            lock(&self.cache).keep(self.subject, review.clone());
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
