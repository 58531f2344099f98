//! Opaque tokens. Only their hashes are stored, so a dump of the database can replay nothing.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use secrecy::{ExposeSecret, SecretString};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

#[derive(Clone, Debug)]
pub struct Token(SecretString);

impl Token {
    pub const CONNECT: &str = "fpk_";
    pub const ACCESS: &str = "fpo_";
    pub const REFRESH: &str = "fpr_";
    pub const CODE: &str = "fpc_";
    pub const CLIENT_SECRET: &str = "fps_";

    /// Such text is never sent upstream as a key.
    pub fn is_one_of_ours(text: &str) -> bool {
        let prefixes = [Self::CONNECT, Self::ACCESS, Self::REFRESH, Self::CODE, Self::CLIENT_SECRET];
        prefixes.iter().any(|prefix| text.starts_with(prefix))
    }

    pub fn random(prefix: &str) -> Self {
        Self::from_bytes(prefix, rand::random())
    }

    /// As hard to guess as a token, for a nonce, a seed or the like.
    pub fn random_text() -> String {
        Self::random("").expose().to_owned()
    }

    pub fn from_bytes(prefix: &str, bytes: [u8; 32]) -> Self {
        Self(format!("{prefix}{}", BASE64_URL_SAFE_NO_PAD.encode(bytes)).into())
    }

    pub fn presented(text: &str) -> Self {
        Self(text.into())
    }

    pub fn expose(&self) -> &str {
        self.0.expose_secret()
    }

    pub fn hash(&self) -> Vec<u8> {
        Sha256::digest(self.expose()).to_vec()
    }

    /// In constant time.
    pub fn has_hash(&self, hash: &[u8]) -> bool {
        self.hash().ct_eq(hash).into()
    }
}

/// In constant time.
pub fn same_secret(one: &str, other: &str) -> bool {
    Token::presented(one).has_hash(&Sha256::digest(other))
}

/// PKCE's S256 method (RFC 7636).
pub fn code_challenge(verifier: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(verifier))
}
