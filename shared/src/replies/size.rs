//! The one rule for size: a list that can grow keeps the most useful items that fit the room left for it.

use serde::Serialize;
use std::io;

/// Claude Code cuts a result off at 50,000 characters. The rest is for the warnings and the cost.
pub const MOST_BODY_BYTES: usize = 44_000;
/// A longer list is more than a model or a person reads.
const MOST_LIST_BYTES: usize = 16_000;

/// With the warnings and the cost, a body of this size stays under 14 KB.
pub const USUAL_BODY_BYTES: usize = 11_800;

/// The room for one more list in this body.
pub fn room_beside(body: &impl Serialize) -> usize {
    MOST_BODY_BYTES.saturating_sub(bytes_of(body)).min(MOST_LIST_BYTES)
}

/// The first items that fit in `room` bytes of JSON. `items` is read no further.
pub fn keep_within<T: Serialize>(room: usize, items: impl IntoIterator<Item = T>) -> Vec<T> {
    let (mut kept, mut used) = (Vec::new(), 0);
    for item in items {
        used += bytes_of(&item) + ",".len();
        if used > room {
            break;
        }
        kept.push(item);
    }
    kept
}

pub fn bytes_of(value: &impl Serialize) -> usize {
    let mut counter = Counter(0);
    serde_json::to_writer(&mut counter, value).map_or(0, |()| counter.0)
}

struct Counter(usize);

impl io::Write for Counter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
