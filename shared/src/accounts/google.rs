//! Sign-in with Google: OpenID Connect's code flow, with state, nonce and PKCE.

use super::{Person, Token, code_challenge};
use crate::settings::Google;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jiff::Timestamp;
use secrecy::ExposeSecret;
use serde::{Deserialize, Serialize};
use std::time::Duration;
use url::Url;

const ISSUERS: [&str; 2] = ["https://accounts.google.com", "accounts.google.com"];

/// One sign-in under way. The browser holds it in a signed cookie.
#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub state: String,
    nonce: String,
    verifier: String,
    /// The local path to go back to.
    pub next: String,
}

#[derive(Debug, thiserror::Error)]
pub enum SignInError {
    #[error("Google did not confirm the sign-in.")]
    Unconfirmed,
    #[error("Google's answer was not for this sign-in.")]
    WrongToken,
    #[error("Google has not verified this account's email address.")]
    UnverifiedEmail,
}

#[derive(Deserialize)]
struct Claims {
    iss: String,
    aud: String,
    exp: i64,
    nonce: String,
    sub: String,
    email: String,
    #[serde(default)]
    email_verified: bool,
}

impl Attempt {
    pub fn new(next: String) -> Self {
        Self { state: Token::random_text(), nonce: Token::random_text(), verifier: Token::random_text(), next }
    }

    pub fn url(&self, google: &Google, redirect_uri: &str) -> Url {
        let parameters = [
            ("client_id", google.client_id.as_str()),
            ("redirect_uri", redirect_uri),
            ("response_type", "code"),
            ("scope", "openid email"),
            ("prompt", "select_account"),
            ("state", &self.state),
            ("nonce", &self.nonce),
            ("code_challenge", &code_challenge(&self.verifier)),
            ("code_challenge_method", "S256"),
        ];
        crate::net::with_query(google.auth_url.clone(), parameters)
    }

    /// The ID token comes straight from Google's token endpoint, so TLS stands in for its signature
    /// (OpenID Connect Core 3.1.3.7).
    pub async fn finish(
        &self,
        google: &Google,
        redirect_uri: &str,
        code: &str,
        now: Timestamp,
    ) -> Result<Person, SignInError> {
        let id_token = self.exchange(google, redirect_uri, code).await.ok_or(SignInError::Unconfirmed)?;
        let payload = id_token.split('.').nth(1).and_then(|payload| BASE64_URL_SAFE_NO_PAD.decode(payload).ok());
        let claims: Claims =
            payload.and_then(|json| serde_json::from_slice(&json).ok()).ok_or(SignInError::WrongToken)?;
        let is_ours =
            ISSUERS.contains(&claims.iss.as_str()) && claims.aud == google.client_id && claims.nonce == self.nonce;
        if !is_ours || claims.exp <= now.as_second() || claims.sub.is_empty() {
            return Err(SignInError::WrongToken);
        }
        if !claims.email_verified {
            return Err(SignInError::UnverifiedEmail);
        }
        Ok(Person { id: claims.sub, email: claims.email })
    }

    async fn exchange(&self, google: &Google, redirect_uri: &str, code: &str) -> Option<String> {
        #[derive(Deserialize)]
        struct Tokens {
            id_token: String,
        }
        let form = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", redirect_uri),
            ("client_id", &google.client_id),
            ("client_secret", google.client_secret.expose_secret()),
            ("code_verifier", &self.verifier),
        ];
        let request = crate::net::client()?.post(google.token_url.clone()).form(&form).timeout(Duration::from_secs(10));
        let answer = async { request.send().await?.error_for_status()?.json::<Tokens>().await }.await;
        let log = |error: reqwest::Error| tracing::warn!(status = ?error.status(), "Google's token endpoint gave no ID token");
        answer.map(|tokens| tokens.id_token).map_err(log).ok()
    }
}
