//! A 4xx from the backend is billed, so a request that would meet the same one is not sent.

use crate::upstream::Search;
use serde_json::Value;

pub(super) struct Rejection {
    path: &'static str,
    /// The field at fault and its value. Without one, every request to the path is suspect.
    culprit: Option<(String, Value)>,
}

impl Rejection {
    pub fn of(search: &impl Search, field: Option<String>) -> Self {
        Self { path: search.path(), culprit: field.and_then(|field| search.body().remove_entry(&field)) }
    }

    pub fn would_meet(&self, search: &impl Search) -> bool {
        search.path() == self.path
            && self.culprit.as_ref().is_none_or(|(field, value)| search.body().get(field) == Some(value))
    }
}
