//! The tool calls under way on this instance, so that `notifications/cancelled` can find one.

use super::{Envelope, Message};
use crate::lock::lock;
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};
use tokio_util::sync::CancellationToken;

/// A call beyond these still runs, but no notification can stop it.
const MOST_NAMES: usize = 10_000;

/// A caller and a request id. It is a hash, since an id can be as long as a body.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CallName([u8; 32]);

impl CallName {
    fn new(caller: &[u8; 32], id: &Value) -> Self {
        // As JSON, so that 1 and "1" differ.
        Self(Sha256::new().chain_update(caller).chain_update(id.to_string()).finalize().into())
    }
}

#[derive(Clone, Default)]
pub struct RunningCalls(Arc<Mutex<HashMap<CallName, Namesakes>>>);

/// With no sessions, two of a caller's conversations can use one id at once.
struct Namesakes {
    count: usize,
    /// `None` once the name has been shared, even after one call ends: a late notification may be for that one.
    stop: Option<CancellationToken>,
}

/// Keeps a call listed until it is dropped.
struct Listed {
    calls: RunningCalls,
    name: CallName,
}

/// How one message's work is stopped.
pub struct Stop {
    pub(super) token: CancellationToken,
    _listed: Option<Listed>,
}

/// A `caller` of `None` cannot be told from others, and so cannot cancel.
impl RunningCalls {
    /// Stops the calls that the envelope's notifications name.
    pub fn obey(&self, caller: Option<[u8; 32]>, envelope: &Envelope) {
        for message in &envelope.messages {
            if let Message::Cancellation { request_id } = message
                && let Some(caller) = caller
            {
                self.cancel(CallName::new(&caller, request_id));
            }
        }
    }

    /// One for each message, in order. All of them stop if the caller leaves.
    pub fn stops(&self, caller: Option<[u8; 32]>, envelope: &Envelope, caller_left: &CancellationToken) -> Vec<Stop> {
        let mut stops = Vec::new();
        for message in &envelope.messages {
            let token = caller_left.child_token();
            let mut listed = None;
            if let Message::Request(request) = message
                && request.calls_tool()
                && let Some(caller) = caller
            {
                listed = self.list(CallName::new(&caller, &request.id), &token);
            }
            stops.push(Stop { token, _listed: listed });
        }
        stops
    }

    /// `None` if the list is full.
    fn list(&self, name: CallName, stop: &CancellationToken) -> Option<Listed> {
        let mut calls = lock(&self.0);
        if let Some(namesakes) = calls.get_mut(&name) {
            namesakes.count += 1;
            namesakes.stop = None;
        } else if calls.len() < MOST_NAMES {
            calls.insert(name, Namesakes { count: 1, stop: Some(stop.clone()) });
        } else {
            return None;
        }
        Some(Listed { calls: self.clone(), name })
    }

    /// An unknown name is not remembered, since a later call may use it.
    fn cancel(&self, name: CallName) {
        if let Some(Namesakes { stop: Some(stop), .. }) = lock(&self.0).get(&name) {
            stop.cancel();
        }
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        let mut calls = lock(&self.calls.0);
        let Some(namesakes) = calls.get_mut(&self.name) else { return };
        namesakes.count -= 1;
        if namesakes.count == 0 {
            calls.remove(&self.name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(id: usize) -> CallName {
        CallName::new(&[0; 32], &id.into())
    }

    #[test]
    fn the_list_is_bounded_and_empties_as_calls_end() {
        let (calls, stop) = (RunningCalls::default(), CancellationToken::new());
        let listed: Vec<_> = (0..MOST_NAMES + 5).filter_map(|id| calls.list(name(id), &stop)).collect();
        assert_eq!(listed.len(), MOST_NAMES);

        let namesake = calls.list(name(0), &stop);
        drop(listed);
        calls.cancel(name(0));
        assert!(!stop.is_cancelled());
        assert_eq!(lock(&calls.0).len(), 1);
        drop(namesake);
        assert!(lock(&calls.0).is_empty());
    }
}
