//! A rate limit, as a token bucket.

use std::time::Instant;

use super::limits::BURST_SECONDS;

pub struct Allowance {
    /// The requests that may still come at once. It falls below zero while a client goes on despite refusals.
    left: f64,
    refilled: Instant,
    per_second: f64,
}

impl Allowance {
    pub fn new(per_second: u32) -> Allowance {
        let per_second = f64::from(per_second);
        Allowance { left: per_second * BURST_SECONDS, refilled: Instant::now(), per_second }
    }

    /// Counts a request, and tells whether it is within the rate.
    pub fn spend(&mut self) -> bool {
        self.refill();
        self.left -= 1.0;
        self.left >= 0.0
    }

    /// Takes back a refused request, so that it does not count against later ones.
    pub fn refund(&mut self) {
        self.left += 1.0;
    }

    /// Whether a whole burst has been refused.
    pub fn is_overdrawn(&self) -> bool {
        self.left < -self.burst()
    }

    pub fn is_full(&mut self) -> bool {
        self.refill();
        self.left >= self.burst()
    }

    fn burst(&self) -> f64 {
        self.per_second * BURST_SECONDS
    }

    fn refill(&mut self) {
        let now = Instant::now();
        self.left = self.burst().min(self.left + self.per_second * (now - self.refilled).as_secs_f64());
        self.refilled = now;
    }
}
