//! Each address's share of the tables' thread, however many connections it has.
//!
//! The thread works in passes: every connection that is ready serves one request, and then comes a commit. An address
//! gets only so much work into one pass, and the rest of it waits. So passes stay short for everyone else.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use engine::support::threads::lock;
use tokio::sync::Semaphore;

use super::limits::{LOOKUP_WORK, WORK_PER_PASS};
use super::rate::Allowance;
use crate::protocol::Request;

pub struct Shares {
    by_address: Mutex<HashMap<IpAddr, Arc<Share>>>,
    http_rate: u32,
}

pub struct Share {
    pub address: IpAddr,
    work: Semaphore,
    http: Mutex<Allowance>,
    /// Held by the one analysis of this address that has the analyses' turn, or waits for it.
    pub analysing: tokio::sync::Mutex<()>,
}

impl Shares {
    pub fn new(http_rate: u32) -> Shares {
        Shares { by_address: Mutex::default(), http_rate }
    }

    pub fn of(&self, address: IpAddr) -> Arc<Share> {
        let new = || {
            let http = Mutex::new(Allowance::new(self.http_rate));
            Arc::new(Share {
                address,
                work: Semaphore::new(WORK_PER_PASS as usize),
                http,
                analysing: Default::default(),
            })
        };
        lock(&self.by_address).entry(address).or_insert_with(new).clone()
    }

    /// Forgets the addresses for which a new share would be no different.
    pub fn sweep(&self) {
        lock(&self.by_address).retain(|_, share| Arc::strong_count(share) > 1 || !lock(&share.http).is_full());
    }
}

impl Share {
    /// Counts an HTTP request, and tells whether it is within the rate.
    pub fn admits_http(&self) -> bool {
        let mut allowance = lock(&self.http);
        let admitted = allowance.spend();
        if !admitted {
            // Others at the address should not have to pay off one client's flood.
            allowance.refund();
        }
        admitted
    }

    /// Serves a request in the first pass that has room for this much work, and returns once that pass is over.
    pub async fn in_turn<T>(&self, work: u32, serve: impl FnOnce() -> T) -> T {
        let _room = self.work.acquire_many(work).await;
        let answer = serve();
        tokio::task::yield_now().await;
        answer
    }
}

/// How much of a pass a request takes up.
pub fn work_of(request: &Request) -> u32 {
    match request {
        // A move never waits, so the games of a whole school can share a commit.
        Request::Move { .. } => 0,
        Request::Account { .. } => WORK_PER_PASS,
        Request::History { others, .. } if !others.is_empty() => WORK_PER_PASS,
        Request::StepAway | Request::Join { .. } | Request::Seats => LOOKUP_WORK,
        Request::Browse | Request::History { .. } | Request::Recap { .. } | Request::PlayOut => LOOKUP_WORK,
        Request::Create(table) if table.practice.is_some() || table.challenge.is_some() => WORK_PER_PASS,
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_crowd_of_look_ups_holds_up_neither_a_move_nor_another_address() {
        let shares = Shares::new(1);
        let [greedy, other] = [[127, 0, 0, 1], [127, 0, 0, 2]].map(|address| shares.of(address.into()));
        let served = std::cell::Cell::new(0);
        let ask = |share, work| {
            let mut request = Box::pin(Share::in_turn(share, work, || served.update(|count| count + 1)));
            (&mut request).now_or_never();
            request
        };
        let _crowd: Vec<_> =
            (0..100).map(|_| ask(&greedy, work_of(&Request::History { others: Vec::new(), before: None }))).collect();
        assert_eq!(served.take(), WORK_PER_PASS / LOOKUP_WORK);
        ask(&greedy, work_of(&Request::Move { ply: 1, mv: "1c".into() })).now_or_never();
        ask(&other, work_of(&Request::History { others: Vec::new(), before: None })).now_or_never();
        assert_eq!(served.take(), 2);
    }
}
