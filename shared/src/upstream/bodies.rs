//! Reads answers into memory, with a bound on each and on all of an instance's together.
//!
//! Rows point into their answer, so it counts as held until its call drops the last of them.

use super::Failure;
use axum::body::Body;
use bytes::Bytes;
use futures_util::TryStreamExt;
use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};
use tokio::sync::Semaphore;

const KB: usize = 1024;
const MOST_BYTES: usize = 2 * KB * KB;
/// Ordinary answers fit in this. They never wait, and are never turned away.
const SMALL_BYTES: usize = 256 * KB;
const MOST_LARGE_ARRIVING: usize = 16;
/// Past this, calls wind down. Parsed rows take about as much again.
const CROWDED_BYTES: usize = 96 * KB * KB;
/// Past this, a large answer is dropped. To wait for room would stall the very calls that hold it.
const FULL_BYTES: usize = 128 * KB * KB;

pub(super) struct Bodies {
    held: Arc<AtomicUsize>,
    large_arriving: Semaphore,
}

impl Default for Bodies {
    fn default() -> Self {
        Self { held: Arc::default(), large_arriving: Semaphore::new(MOST_LARGE_ARRIVING) }
    }
}

impl Bodies {
    pub fn is_crowded(&self) -> bool {
        self.held.load(Relaxed) > CROWDED_BYTES
    }

    pub async fn read(&self, body: Body) -> Result<Bytes, Failure> {
        let spoilt = || Failure::retryable("answer cut off or over 2 MB");
        let (mut chunks, mut bytes, mut turn) = (body.into_data_stream(), Vec::new(), None);
        while let Some(chunk) = chunks.try_next().await.map_err(|_| spoilt())? {
            let size = bytes.len() + chunk.len();
            if size > MOST_BYTES {
                return Err(spoilt());
            }
            if size > SMALL_BYTES && turn.is_none() {
                turn = Some(self.large_arriving.acquire().await);
            }
            bytes.extend_from_slice(&chunk);
        }
        if bytes.len() > SMALL_BYTES && self.held.load(Relaxed) + bytes.len() > FULL_BYTES {
            return Err(Failure::lasting("no room for so large an answer"));
        }
        self.held.fetch_add(bytes.len(), Relaxed);
        Ok(Bytes::from_owner(Counted { bytes: bytes.into(), held: Arc::clone(&self.held) }))
    }
}

struct Counted {
    bytes: Box<[u8]>,
    held: Arc<AtomicUsize>,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.held.fetch_sub(self.bytes.len(), Relaxed);
    }
}
