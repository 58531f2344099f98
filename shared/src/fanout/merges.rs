//! Identical requests of one payer that are under way together are sent once.
//!
//! An entry lasts only while its request is out, so the instance's connections bound them all.

use crate::{
    lock::lock,
    upstream::{Fingerprint, Listing, Response, Search},
};
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};
use tokio::{sync::watch, time::Instant};

#[derive(Default)]
pub(super) struct Merges(Mutex<HashMap<Fingerprint, Waiter>>);

pub(super) enum Role<'a> {
    Sender(Sender<'a>),
    Waiter(Waiter),
}

pub(super) fn request_id(payer: Fingerprint, listing: Listing, search: &impl Search) -> Fingerprint {
    let request = format!("{} {} {}", listing.id(), search.path(), Value::Object(search.body()));
    Sha256::new().chain_update(payer).chain_update(request).finalize().into()
}

impl Merges {
    /// The first to ask sends the request, and the others wait for it.
    pub fn enter(&self, id: Fingerprint, now: Instant) -> Role<'_> {
        let mut under_way = lock(&self.0);
        if let Some(waiter) = under_way.get(&id) {
            return Role::Waiter(waiter.clone());
        }
        let (response, receiver) = watch::channel(None);
        under_way.insert(id, Waiter { sent_at: now, response: receiver });
        Role::Sender(Sender { merges: self, id, response })
    }
}

/// Dropping it without sharing tells the waiters to send their own.
pub(super) struct Sender<'a> {
    merges: &'a Merges,
    id: Fingerprint,
    response: watch::Sender<Option<Arc<Response>>>,
}

impl Sender<'_> {
    pub fn share(self, response: Response) {
        self.response.send_replace(Some(Arc::new(response)));
    }
}

impl Drop for Sender<'_> {
    fn drop(&mut self) {
        lock(&self.merges.0).remove(&self.id);
    }
}

#[derive(Clone)]
pub(super) struct Waiter {
    pub sent_at: Instant,
    response: watch::Receiver<Option<Arc<Response>>>,
}

impl Waiter {
    /// `None` if the sender failed or went away.
    pub async fn response(mut self) -> Option<Arc<Response>> {
        self.response.wait_for(Option::is_some).await.ok()?.clone()
    }
}
