//! Locking that cannot fail.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Our mutexes guard counters, which stay usable after a panic elsewhere.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
