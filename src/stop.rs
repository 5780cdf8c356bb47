//! The wish to end this process, which a signal gives. Whatever may think or wait for long looks at it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) static FLAG: AtomicBool = AtomicBool::new(false);

#[inline]
pub(crate) fn requested() -> bool {
    FLAG.load(Relaxed)
}
