//! The token and revocation endpoints' work. Each step is one statement, so racing instances cannot both win.

use super::{OAuthError, SCOPE, authorize::resource};
use crate::{
    accounts::{Accounts, Token, code_challenge},
    clock::after,
    db::{Database, column, is_storable},
    settings::{Site, Sites},
};
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::{Value, json};

const ACCESS_LIFE: SignedDuration = SignedDuration::from_hours(1);
const REFRESH_LIFE: SignedDuration = SignedDuration::from_hours(30 * 24);
/// Clients refresh from several processes at once, and lose responses: Claude tries again after 30 s.
const REPLAY_GRACE: SignedDuration = SignedDuration::from_secs(60);

/// The body of a token or a revocation request.
#[derive(Deserialize)]
pub struct TokenRequest {
    pub client_id: Option<String>,
    pub client_secret: Option<String>,
    pub token: Option<String>,
    grant_type: Option<String>,
    code: Option<String>,
    code_verifier: Option<String>,
    redirect_uri: Option<String>,
    refresh_token: Option<String>,
    resource: Option<String>,
}

struct Pair {
    access: Token,
    refresh: Token,
    access_expiry: Timestamp,
    refresh_expiry: Timestamp,
}

impl Pair {
    fn new(make: impl Fn(&str) -> Token, now: Timestamp) -> Self {
        Self {
            access: make(Token::ACCESS),
            refresh: make(Token::REFRESH),
            access_expiry: after(now, ACCESS_LIFE),
            refresh_expiry: after(now, REFRESH_LIFE),
        }
    }
}

/// `client_id` has been authenticated. Returns the token response.
pub async fn exchange(
    accounts: &Accounts,
    request: &TokenRequest,
    client_id: &str,
    site: &Site,
    sites: &Sites,
    now: Timestamp,
) -> Result<Value, OAuthError> {
    let resource = resource(request.resource.as_deref(), site, sites)?;
    let pair = match request.grant_type.as_deref() {
        Some("authorization_code") => redeem(&accounts.db, request, client_id, resource, now).await?,
        Some("refresh_token") => rotate(accounts, request, client_id, resource, now).await?,
        Some(_) => return Err(OAuthError::UnsupportedGrantType),
        None => return Err(OAuthError::InvalidRequest("grant_type is required.")),
    };
    Ok(json!({
        "access_token": pair.access.expose(),
        "token_type": "Bearer",
        "expires_in": ACCESS_LIFE.as_secs(),
        "refresh_token": pair.refresh.expose(),
        "scope": SCOPE,
    }))
}

/// The code is used up whether or not the rest is right.
async fn redeem(
    db: &Database,
    request: &TokenRequest,
    client_id: &str,
    resource: &str,
    now: Timestamp,
) -> Result<Pair, OAuthError> {
    let (Some(code), Some(verifier)) = (&request.code, &request.code_verifier) else {
        return Err(OAuthError::InvalidRequest("code and code_verifier are required."));
    };
    // The account is locked first, as Disconnect does, so that neither can deadlock or outrun the other.
    let sql = "
        WITH owner AS (
            SELECT id FROM accounts WHERE id = (SELECT account_id FROM oauth_codes WHERE hash = $1) FOR KEY SHARE
        ), code AS (
            DELETE FROM oauth_codes WHERE hash = $1 AND account_id IN (SELECT id FROM owner) RETURNING *
        ), family AS (
            INSERT INTO oauth_grants (account_id, client_id, resource, may_watch)
            SELECT account_id, client_id, resource, may_watch FROM code
            WHERE client_id = $2 AND resource = $3 AND expires_at > $4
                AND code_challenge = $5 AND redirect_uri = coalesce($6, redirect_uri)
            RETURNING id
        )
        INSERT INTO oauth_tokens (hash, grant_id, kind, expires_at)
        SELECT hash, id, kind, expires_at
        FROM family, (VALUES ($7, 'access', $8), ($9, 'refresh', $10)) AS pair (hash, kind, expires_at)
        RETURNING 1";
    let pair = Pair::new(Token::random, now);
    let (code, challenge) = (Token::presented(code).hash(), code_challenge(verifier));
    let redirect_uri = request.redirect_uri.as_deref().map(|uri| if is_storable(uri) { uri } else { "" });
    let issued = db
        .first(
            sql,
            &[
                &code,
                &client_id,
                &resource,
                &now,
                &challenge,
                &redirect_uri,
                &pair.access.hash(),
                &pair.access_expiry,
                &pair.refresh.hash(),
                &pair.refresh_expiry,
            ],
        )
        .await?;
    issued.map(|_| pair).ok_or(OAuthError::InvalidGrant(
        "The code is used, expired, or not for this client, redirect_uri and code_verifier.",
    ))
}

/// The successor pair is derived from the old token, so a replay inside the grace gets the same pair from any
/// instance though only hashes are stored. A later replay may be a thief's, and ends the family (OAuth 2.1 4.3.1).
async fn rotate(
    accounts: &Accounts,
    request: &TokenRequest,
    client_id: &str,
    resource: &str,
    now: Timestamp,
) -> Result<Pair, OAuthError> {
    let old = Token::presented(
        request.refresh_token.as_deref().ok_or(OAuthError::InvalidRequest("refresh_token is required."))?,
    );
    let sql = "
        WITH family AS (
            SELECT id FROM oauth_grants
            WHERE id = (SELECT grant_id FROM oauth_tokens WHERE hash = $1) AND client_id = $2 AND resource = $3
            FOR UPDATE
        ), used AS (
            UPDATE oauth_tokens SET rotated_at = coalesce(rotated_at, $4)
            WHERE hash = $1 AND kind = 'refresh' AND expires_at > $4 AND grant_id IN (SELECT id FROM family)
            RETURNING grant_id, rotated_at >= $5 AS in_time
        ), issued AS (
            INSERT INTO oauth_tokens (hash, grant_id, kind, expires_at)
            SELECT hash, grant_id, kind, expires_at
            FROM used, (VALUES ($6, 'access', $7), ($8, 'refresh', $9)) AS pair (hash, kind, expires_at)
            -- A replay must not bring back an access token that has been revoked since.
            WHERE in_time AND NOT EXISTS (SELECT FROM oauth_tokens WHERE hash = $8)
            ON CONFLICT DO NOTHING
        ), ended AS (
            DELETE FROM oauth_grants WHERE id IN (SELECT grant_id FROM used WHERE NOT in_time)
        )
        SELECT in_time FROM used";
    let pair =
        Pair::new(|prefix| Token::from_bytes(prefix, accounts.vault.derive(prefix, old.expose().as_bytes())), now);
    let grace_began = after(now, -REPLAY_GRACE);
    let row = accounts
        .db
        .first(
            sql,
            &[
                &old.hash(),
                &client_id,
                &resource,
                &now,
                &grace_began,
                &pair.access.hash(),
                &pair.access_expiry,
                &pair.refresh.hash(),
                &pair.refresh_expiry,
            ],
        )
        .await?;
    match row.map(|row| column(&row, "in_time")).transpose()? {
        Some(true) => Ok(pair),
        Some(false) => {
            Err(OAuthError::InvalidGrant("The refresh token was used before, so its sign-in has been ended."))
        }
        None => Err(OAuthError::InvalidGrant("The refresh token is unknown, expired or revoked.")),
    }
}

/// RFC 7009. A refresh token takes its family with it. Another client's token is left alone, without saying so.
pub async fn revoke(db: &Database, token: &Token, client_id: &str) -> Result<(), OAuthError> {
    let sql = if token.expose().starts_with(Token::REFRESH) {
        "DELETE FROM oauth_grants WHERE client_id = $2 AND id = (SELECT grant_id FROM oauth_tokens WHERE hash = $1)"
    } else {
        "DELETE FROM oauth_tokens USING oauth_grants WHERE hash = $1 AND id = grant_id AND client_id = $2"
    };
    db.query(sql, &[&token.hash(), &client_id]).await?;
    Ok(())
}
