//! A RapidAPI key, which must never reach a log, an error or a reply.

use axum::http::{HeaderValue, StatusCode};
use bytes::Bytes;
use secrecy::{ExposeSecret, SecretString};
use sha2::{Digest, Sha256};

/// What in-memory maps hold in place of a secret.
pub type Fingerprint = [u8; 32];

#[derive(Clone, Debug)]
pub struct ApiKey {
    secret: SecretString,
    fingerprint: Fingerprint,
}

impl ApiKey {
    /// Real keys have about 50 characters.
    const SHORTEST_PLAUSIBLE: usize = 20;

    pub fn new(text: &str) -> Self {
        Self { secret: text.into(), fingerprint: Sha256::digest(text).into() }
    }

    pub fn expose(&self) -> &str {
        self.secret.expose_secret()
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// Enough for its owner to recognise it.
    pub fn last_four(&self) -> &str {
        self.expose().get(self.expose().len().saturating_sub(4)..).unwrap_or_default()
    }

    pub fn looks_cut_short(&self) -> bool {
        self.expose().len() < Self::SHORTEST_PLAUSIBLE
    }

    /// `None` for text that no header can carry, and that therefore is nobody's key.
    pub(super) fn header(&self) -> Option<HeaderValue> {
        let mut value = HeaderValue::from_str(self.expose()).ok()?;
        value.set_sensitive(true);
        Some(value)
    }

    /// Error bodies are quoted to the caller, so a key that the upstream echoes is taken out first.
    pub(super) fn scrub(&self, body: Bytes, status: StatusCode) -> Bytes {
        // A stand-in of a few letters would match ordinary words.
        if status.is_success() || self.expose().len() < 8 {
            return body;
        }
        String::from_utf8_lossy(&body).replace(self.expose(), "[key]").into()
    }
}
