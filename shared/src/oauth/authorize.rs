//! An authorization request: checking it, and answering it with a code or an error.

use super::{Client, OAuthError, redirect};
use crate::{
    accounts::{Accounts, Person, Token},
    clock::after,
    net::{is_loopback, with_query},
    settings::{Site, Sites},
};
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use url::Url;

const CODE_LIFE: SignedDuration = SignedDuration::from_mins(10);

#[derive(Deserialize)]
pub struct AuthorizeQuery {
    pub client_id: String,
    redirect_uri: Option<String>,
    response_type: Option<String>,
    code_challenge: Option<String>,
    code_challenge_method: Option<String>,
    state: Option<String>,
    resource: Option<String>,
}

/// A redirect URI that the client registered. Until there is one, no error may be sent anywhere.
pub struct Callback {
    uri: String,
    url: Url,
    state: Option<String>,
    issuer: String,
}

pub struct Authorization {
    code_challenge: String,
    resource: String,
}

impl AuthorizeQuery {
    pub fn callback(&self, client: &Client, site: &Site) -> Result<Callback, OAuthError> {
        let unregistered = OAuthError::InvalidRequest("redirect_uri is not one that this client registered.");
        let uri = match (&self.redirect_uri, &client.redirect_uris[..]) {
            (Some(asked), registered) if registered.iter().any(|uri| redirect::matches(uri, asked)) => asked.clone(),
            (None, [only]) => only.clone(),
            _ => return Err(unregistered),
        };
        let url = redirect::parse(&uri).ok_or(unregistered)?;
        Ok(Callback { uri, url, state: self.state.clone(), issuer: site.canonical_origin.clone() })
    }

    pub fn authorization(&self, site: &Site, sites: &Sites) -> Result<Authorization, OAuthError> {
        if self.response_type.as_deref() != Some("code") {
            return Err(OAuthError::UnsupportedResponseType);
        }
        let challenge = self.code_challenge.as_deref().unwrap_or_default();
        let is_digest =
            challenge.len() == 43 && challenge.bytes().all(|c| c.is_ascii_alphanumeric() || matches!(c, b'-' | b'_'));
        if !is_digest || self.code_challenge_method.as_deref() != Some("S256") {
            return Err(OAuthError::InvalidRequest(
                "PKCE is required: a code_challenge, with code_challenge_method S256.",
            ));
        }
        Ok(Authorization {
            code_challenge: challenge.into(),
            resource: resource(self.resource.as_deref(), site, sites)?.into(),
        })
    }
}

/// What tokens are bound to: the product that the person saw on the consent page, by its main origin. Clients name
/// it by any of its hosts, with or without the endpoint's path.
pub(super) fn resource<'a>(asked: Option<&str>, site: &'a Site, sites: &Sites) -> Result<&'a str, OAuthError> {
    let names_site = |asked: &str| {
        let Ok(url) = Url::parse(asked) else { return false };
        let named = sites.for_host(url.host_str().unwrap_or_default());
        named.origin == url.origin().ascii_serialization()
            && named.canonical_origin == site.canonical_origin
            && ["", "/mcp", "/mcp/oauth"].contains(&url.path().trim_end_matches('/'))
            && url.fragment().is_none()
    };
    match asked {
        Some(asked) if !asked.is_empty() && !names_site(asked) => Err(OAuthError::InvalidTarget),
        _ => Ok(&site.canonical_origin),
    }
}

impl Callback {
    /// Where the browser will be sent, for the person to judge.
    pub fn destination(&self) -> String {
        match self.url.scheme() {
            "https" | "http" => self.url.host_str().unwrap_or_default().into(),
            scheme => format!("{scheme}://{}", self.url.host_str().unwrap_or_default()),
        }
    }

    pub fn is_loopback(&self) -> bool {
        is_loopback(&self.url)
    }

    pub fn with_error(&self, error: OAuthError) -> Url {
        self.with(&[("error", error.code()), ("error_description", &error.to_string())])
    }

    /// `iss` tells the client which server answered (RFC 9207).
    fn with(&self, parameters: &[(&str, &str)]) -> Url {
        let state = self.state.as_deref().map(|state| ("state", state));
        with_query(self.url.clone(), parameters.iter().copied().chain(state).chain([("iss", self.issuer.as_str())]))
    }
}

impl Authorization {
    /// Stores a code, and returns the URL that carries it. `may_watch` if the consent page spoke of watches.
    pub async fn approve(
        &self,
        accounts: &Accounts,
        person: &Person,
        client: &Client,
        callback: &Callback,
        may_watch: bool,
        now: Timestamp,
    ) -> Result<Url, OAuthError> {
        let (code, expiry) = (Token::random(Token::CODE), after(now, CODE_LIFE));
        accounts.save(person, None, now).await?;
        let sql = "
            INSERT INTO oauth_codes (hash, account_id, client_id, redirect_uri, code_challenge, resource, expires_at, may_watch)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
        accounts
            .db
            .query(
                sql,
                &[
                    &code.hash(),
                    &person.id,
                    &client.id,
                    &callback.uri,
                    &self.code_challenge,
                    &self.resource,
                    &expiry,
                    &may_watch,
                ],
            )
            .await?;
        Ok(callback.with(&[("code", code.expose())]))
    }
}
