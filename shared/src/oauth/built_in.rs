//! Copies of Claude's client metadata documents. Their host turns some data centres away, where no good copy would
//! ever be stored and so nobody could sign in from Claude.

use super::Client;
use jiff::Timestamp;

pub(super) struct BuiltIn {
    pub id: &'static str,
    name: &'static str,
    redirect_uris: &'static [&'static str],
}

/// As published in 2026.
pub(super) const DOCUMENTS: [BuiltIn; 2] = [
    BuiltIn {
        id: "https://claude.ai/oauth/mcp-oauth-client-metadata",
        name: "Claude",
        redirect_uris: &["https://claude.ai/api/mcp/auth_callback"],
    },
    BuiltIn {
        id: "https://claude.ai/oauth/claude-code-client-metadata",
        name: "Claude Code",
        redirect_uris: &["http://localhost/callback", "http://127.0.0.1/callback"],
    },
];

impl BuiltIn {
    pub fn find(id: &str) -> Option<&'static Self> {
        DOCUMENTS.iter().find(|document| document.id == id)
    }

    pub fn client(&self, fresh_until: Timestamp) -> Client {
        Client {
            id: self.id.into(),
            name: self.name.into(),
            redirect_uris: self.redirect_uris.iter().map(ToString::to_string).collect(),
            secret_hash: None,
            fresh_until: Some(fresh_until),
        }
    }

    /// Whether the copy allows exactly the redirects that the published document does.
    pub fn agrees_with(&self, published: &Client) -> bool {
        let is_published = |uri: &&str| published.redirect_uris.iter().any(|other| other == uri);
        let is_copied = |uri: &String| self.redirect_uris.contains(&uri.as_str());
        self.redirect_uris.iter().all(is_published) && published.redirect_uris.iter().all(is_copied)
    }
}
