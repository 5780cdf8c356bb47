use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex even after a panic under it, which must not spread to every other thread.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
