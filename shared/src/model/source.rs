//! What ties a fare or a property to the answer that it was read from.

use bytes::Bytes;

/// Text that shares its answer's memory. Most rows are ranked and dropped without being shown.
pub type Text = bytestring::ByteString;

/// Where a row stands in its answer. Only `upstream` looks inside.
#[derive(Clone, Debug)]
pub struct Source {
    pub answer: Bytes,
    /// `None` where the answer is the row.
    pub position: Option<usize>,
}
