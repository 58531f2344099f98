//! What a reply says that does not come from its answer.

use crate::settings::Site;
use jiff::Timestamp;

pub struct Occasion<'a> {
    pub site: &'a Site,
    pub has_sign_in: bool,
    /// Ties a reply to its log line.
    pub call_id: String,
    pub now: Timestamp,
}

impl Occasion<'_> {
    pub(super) fn connect_url(&self) -> String {
        self.site.canonical_url("/connect")
    }
}
