//! Clients: dynamic registration (RFC 7591), lookup and authentication.

use super::{
    OAuthError, SCOPE, is_acceptable_redirect,
    metadata::{AUTH_METHODS, GRANT_TYPES},
};
use crate::{
    accounts::{Accounts, Token},
    db::{Database, column, is_storable},
    text::excerpt,
};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::Duration;

const MOST_REDIRECT_URIS: usize = 10;
const LONGEST_NAME: usize = 120;
const ID_PREFIX: &str = "fpcl_";
/// For a client that named no way to authenticate. We choose every id, so no client can claim this for itself.
const OPTIONAL_SECRET_ID_PREFIX: &str = "fpcd_";

#[derive(Clone, Debug)]
pub struct Client {
    pub id: String,
    /// Whatever the client calls itself. Nothing vouches for it.
    pub name: String,
    pub(super) redirect_uris: Vec<String>,
    pub(super) secret_hash: Option<Vec<u8>>,
    /// For a metadata document, when to fetch it again.
    pub(super) fresh_until: Option<Timestamp>,
}

/// What a client says of itself. Grants that we lack are ignored, not refused, since real clients list them.
#[derive(Deserialize)]
pub struct Registration {
    pub(super) client_id: Option<String>,
    client_name: Option<String>,
    #[serde(default)]
    redirect_uris: Vec<String>,
    token_endpoint_auth_method: Option<String>,
}

impl Client {
    pub(super) fn new(id: String, registration: &Registration) -> Result<Self, OAuthError> {
        let uris = &registration.redirect_uris;
        if !(1..=MOST_REDIRECT_URIS).contains(&uris.len()) || !uris.iter().all(|uri| is_acceptable_redirect(uri)) {
            return Err(OAuthError::InvalidRedirectUri);
        }
        // Direction marks could make a name read as another on the consent page.
        let is_direction_mark =
            |c| matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let name = registration.client_name.as_deref().unwrap_or_default().replace(is_direction_mark, "");
        let name = match name.trim() {
            "" => "An unnamed client".into(),
            name => excerpt(name, LONGEST_NAME),
        };
        Ok(Self { id, name, redirect_uris: uris.clone(), secret_hash: None, fresh_until: None })
    }

    pub async fn find(db: &Database, id: &str) -> Result<Option<Self>, OAuthError> {
        if !is_storable(id) {
            return Ok(None);
        }
        let Some(row) = db.first("SELECT * FROM oauth_clients WHERE id = $1", &[&id]).await? else { return Ok(None) };
        Ok(Some(Self {
            id: id.into(),
            name: column(&row, "name")?,
            redirect_uris: column(&row, "redirect_uris")?,
            secret_hash: column(&row, "secret_hash")?,
            fresh_until: column(&row, "fresh_until")?,
        }))
    }

    /// Keeps the sweep from deleting a client whose consent page is open. A metadata document is stored only
    /// now, when somebody who has signed in is using it.
    pub async fn note_consent_shown(&self, db: &Database, now: Timestamp) -> Result<(), OAuthError> {
        let sql = "
            INSERT INTO oauth_clients (id, name, redirect_uris, secret_hash, created_at, consent_shown_at, fresh_until)
            VALUES ($1, $2, $3, $4, $5, $5, $6)
            ON CONFLICT (id) DO UPDATE SET name = $2, redirect_uris = $3, consent_shown_at = $5, fresh_until = $6";
        db.query(sql, &[&self.id, &self.name, &self.redirect_uris, &self.secret_hash, &now, &self.fresh_until]).await?;
        Ok(())
    }
}

/// Returns the client's information. Callers with no known `address` are bound by the overall cap only.
pub async fn register(
    accounts: &Accounts,
    registration: &Registration,
    address: Option<&str>,
    now: Timestamp,
) -> Result<Value, OAuthError> {
    let (method, id_prefix) = match registration.token_endpoint_auth_method.as_deref() {
        Some(method) => (method, ID_PREFIX),
        // The default of RFC 7591 section 2.
        None => ("client_secret_basic", OPTIONAL_SECRET_ID_PREFIX),
    };
    let client = Client::new(Token::random(id_prefix).expose().into(), registration)?;
    if !AUTH_METHODS.contains(&method) {
        return Err(OAuthError::InvalidClientMetadata(
            "token_endpoint_auth_method must be none, client_secret_post or client_secret_basic.",
        ));
    }
    let secret = if method == "none" { None } else { Some(Token::random(Token::CLIENT_SECRET)) };
    let caps = accounts.settings.registrations;
    let address = address.map(|address| accounts.vault.derive("address", address.as_bytes()).to_vec());
    let secret_hash = secret.as_ref().map(Token::hash);
    let (per_address, per_day) = (caps.per_address as i64, caps.per_day as i64);
    let sql = "SELECT register_client($1, $2, $3, $4, $5, $6, $7, $8) AS today";
    let row = accounts
        .db
        .one(
            sql,
            &[&client.id, &client.name, &client.redirect_uris, &secret_hash, &address, &now, &per_address, &per_day],
        )
        .await?;
    let today: Option<i64> = column(&row, "today")?;
    let today = today.ok_or(OAuthError::TooMany(Duration::from_secs(3600)))?;
    if today > caps.warn_per_day as i64 {
        tracing::warn!(today, "client registrations are past MCP_OAUTH_DCR_WARN_PER_DAY");
    }

    let mut information = json!({
        "client_id": client.id,
        "client_id_issued_at": now.as_second(),
        "client_name": client.name,
        "redirect_uris": client.redirect_uris,
        "grant_types": GRANT_TYPES,
        "response_types": ["code"],
        "token_endpoint_auth_method": method,
        "scope": SCOPE,
    });
    if let Some(secret) = secret {
        information["client_secret"] = secret.expose().into();
        information["client_secret_expires_at"] = 0.into();
    }
    Ok(information)
}

pub fn is_document_id(id: &str) -> bool {
    id.starts_with("https://") && is_storable(id)
}

/// A client known by its metadata document is public: PKCE is what protects its codes.
pub async fn authenticate(db: &Database, id: &str, secret: Option<&str>) -> Result<(), OAuthError> {
    if is_document_id(id) {
        return Ok(());
    }
    let client = Client::find(db, id).await?.ok_or(OAuthError::InvalidClient("The client is not registered."))?;
    let Some(hash) = client.secret_hash else { return Ok(()) };
    match secret.filter(|secret| !secret.is_empty()) {
        Some(secret) if Token::presented(secret).has_hash(&hash) => Ok(()),
        // Many clients that name no method mean "none", and ignore the secret that they are given.
        None if id.starts_with(OPTIONAL_SECRET_ID_PREFIX) => Ok(()),
        _ => Err(OAuthError::InvalidClient("The client secret is missing or wrong.")),
    }
}
