//! Time that passes only while this process runs.
//!
//! A scheduler or a frozen container stops a run together with its bots, and that time is no bot's. Not every such stop
//! comes with a signal, so a thread looks at the time again and again, and takes a long gap for a pause.

use std::ops::Range;
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::support::threads::lock;

/// How often the thread looks at the time.
const BEAT: Duration = Duration::from_millis(20);
/// A shorter gap may only mean that the machine is busy.
const SHORTEST_PAUSE: Duration = Duration::from_millis(200);

/// All clocks share one thread, which ends with the last of them.
pub struct Clock(Arc<Mutex<Pauses>>);

struct Pauses {
    last_look: Instant,
    past: Vec<Range<Instant>>,
}

impl Clock {
    pub fn start() -> Clock {
        static SHARED: Mutex<Weak<Mutex<Pauses>>> = Mutex::new(Weak::new());
        let mut shared = lock(&SHARED);
        Clock(shared.upgrade().unwrap_or_else(|| {
            let pauses = Arc::new(Mutex::new(Pauses { last_look: Instant::now(), past: Vec::new() }));
            *shared = Arc::downgrade(&pauses);
            let watched = shared.clone();
            // A wait for a program looks often enough by itself, so its deadline holds even without the thread.
            let _ = thread::Builder::new().spawn(move || {
                while watched.upgrade().map(|pauses| lock(&pauses).look()).is_some() {
                    thread::sleep(BEAT);
                }
            });
            pauses
        }))
    }

    /// How long this process has run since a moment in the life of this clock.
    pub fn since(&self, moment: Instant) -> Duration {
        let passed = moment.elapsed();
        if passed < SHORTEST_PAUSE {
            return passed;
        }
        let mut pauses = lock(&self.0);
        pauses.look();
        let later = pauses.past.iter().rev().take_while(|pause| pause.end > moment);
        let paused = later.map(|pause| pause.end - pause.start.max(moment)).sum();
        (pauses.last_look - moment).saturating_sub(paused)
    }
}

impl Pauses {
    fn look(&mut self) {
        let now = Instant::now();
        if now - self.last_look >= SHORTEST_PAUSE {
            // A beat still counts, so that a deadline comes however often the process is stopped.
            self.past.push(self.last_look + BEAT..now);
        }
        self.last_look = now;
    }
}
