//! Everything that depends on `MCP_KEY_MASTER`. Each purpose has its own derived key.

use crate::upstream::ApiKey;
use aes_gcm::{
    Aes256Gcm, KeyInit,
    aead::{Aead, Payload},
};
use hmac::{Hmac, Mac};
use secrecy::{ExposeSecret, SecretBox};
use sha2::Sha256;

const NONCE_BYTES: usize = 12;

pub struct Vault(SecretBox<[u8; 64]>);

impl Vault {
    pub fn new(master: &[u8]) -> Self {
        // HMAC pads a short key with zeros, and a key of one block cannot be refused.
        let mut block = Box::new([0; 64]);
        block.iter_mut().zip(master).for_each(|(byte, key)| *byte = *key);
        Self(SecretBox::new(block))
    }

    /// HMAC-SHA256 of `purpose`, a zero byte and `input`. Stored keys depend on this staying as it is.
    pub fn derive(&self, purpose: &str, input: &[u8]) -> [u8; 32] {
        let mac = <Hmac<Sha256> as hmac::KeyInit>::new(self.0.expose_secret().into());
        mac.chain_update(purpose).chain_update([0]).chain_update(input).finalize().into_bytes().into()
    }

    /// The account is associated data, so a ciphertext copied to another row does not open.
    pub fn seal(&self, key: &ApiKey, account_id: &str) -> Option<Vec<u8>> {
        let nonce: [u8; NONCE_BYTES] = rand::random();
        let payload = Payload { msg: key.expose().as_bytes(), aad: account_id.as_bytes() };
        Some([&nonce[..], &self.cipher().encrypt(&nonce.into(), payload).ok()?].concat())
    }

    /// `None` under another master key, or for another account.
    pub fn open(&self, sealed: &[u8], account_id: &str) -> Option<ApiKey> {
        let (nonce, ciphertext) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        let plain =
            self.cipher().decrypt(nonce.into(), Payload { msg: ciphertext, aad: account_id.as_bytes() }).ok()?;
        Some(ApiKey::new(str::from_utf8(&plain).ok()?))
    }

    fn cipher(&self) -> Aes256Gcm {
        Aes256Gcm::new(&self.derive("stored key v1", &[]).into())
    }
}
