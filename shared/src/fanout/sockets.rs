//! Shares the instance's upstream connections between callers.
//!
//! An admitted call owns one connection, so it always makes progress. It may borrow more while a quarter stay
//! free for new calls, and no caller holds more than half: hung searches cannot starve the others.

use crate::lock::lock;
use crate::upstream::Fingerprint;
use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

pub(super) struct Sockets {
    capacity: usize,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    total: usize,
    by_caller: HashMap<Fingerprint, usize>,
}

impl Sockets {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, held: Mutex::default() }
    }

    pub fn admit(self: &Arc<Self>, caller: Fingerprint) -> Option<Permit> {
        let admitted = self.take(caller, self.capacity);
        admitted.then(|| Permit { sockets: Arc::clone(self), caller, in_use: Mutex::new(0) })
    }

    /// Takes one while fewer than `ceiling` are held in all, and the caller is within its share of that.
    fn take(&self, caller: Fingerprint, ceiling: usize) -> bool {
        let mut held = lock(&self.held);
        let room = held.total < ceiling && held.by_caller.get(&caller).is_none_or(|count| *count < ceiling / 2);
        if room {
            held.total += 1;
            *held.by_caller.entry(caller).or_default() += 1;
        }
        room
    }

    fn release(&self, caller: Fingerprint) {
        let mut held = lock(&self.held);
        held.total -= 1;
        match held.by_caller.get_mut(&caller) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(held.by_caller.remove(&caller)),
        }
    }
}

/// A call's permission to start searches. It holds the call's own connection.
pub struct Permit {
    sockets: Arc<Sockets>,
    caller: Fingerprint,
    in_use: Mutex<usize>,
}

impl Permit {
    pub(super) fn socket(&self) -> Option<Socket<'_>> {
        let mut in_use = lock(&self.in_use);
        let granted = *in_use == 0 || self.sockets.take(self.caller, self.sockets.capacity * 3 / 4);
        *in_use += usize::from(granted);
        granted.then(|| Socket(self))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.sockets.release(self.caller);
    }
}

pub(super) struct Socket<'a>(&'a Permit);

impl Drop for Socket<'_> {
    fn drop(&mut self) {
        let mut in_use = lock(&self.0.in_use);
        *in_use -= 1;
        if *in_use > 0 {
            self.0.sockets.release(self.0.caller);
        }
    }
}
