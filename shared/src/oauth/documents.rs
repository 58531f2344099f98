//! Client ID metadata documents: a client whose id is the https URL of its own description.
//!
//! It is the one request that a stranger can make us send, so the host must resolve to public addresses only, and
//! the connection goes to the addresses that were checked.

use super::{
    Client, OAuthError, Registration,
    built_in::{self, BuiltIn},
};
use crate::{clock::after, net};
use async_trait::async_trait;
use axum::{
    body::Body,
    http::{Response, StatusCode, header},
};
use futures_util::future::join_all;
use jiff::{SignedDuration, Timestamp};
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use std::{net::SocketAddr, time::Duration};
use url::{Host, Url};

const TIMEOUT: Duration = Duration::from_secs(5);
const MOST_BYTES: usize = 64 * 1024;
const DEFAULT_FRESH_SECONDS: i64 = 300;
const MOST_FRESH_SECONDS: i64 = 86_400;
/// Some hosts turn cloud addresses away now and then, so the last good copy stands in for this long.
const STALE_LIFE: SignedDuration = SignedDuration::from_hours(7 * 24);

const NOT_FETCHED: OAuthError = OAuthError::InvalidClient("The client's metadata document could not be fetched.");
const UNUSABLE: OAuthError =
    OAuthError::InvalidClient("The metadata document must be JSON under 64 KB, with its own URL as client_id.");

/// Why a fetch gave no client.
enum Miss {
    /// The publisher was not heard, so a copy may stand in.
    Unheard(OAuthError),
    /// The document is withdrawn or wrong, which no copy may overrule.
    Refused(OAuthError),
}

/// DNS and HTTP, which tests replace.
#[async_trait]
pub trait Web: Send + Sync {
    async fn resolve(&self, host: &str, port: u16) -> Vec<SocketAddr>;

    /// Connects to one of `addresses`, whatever the URL's host resolves to by now.
    async fn get(&self, url: &Url, addresses: &[SocketAddr]) -> Option<Response<Body>>;
}

pub struct PublicWeb;

#[async_trait]
impl Web for PublicWeb {
    async fn resolve(&self, host: &str, port: u16) -> Vec<SocketAddr> {
        tokio::net::lookup_host((host, port)).await.map(Iterator::collect).unwrap_or_default()
    }

    async fn get(&self, url: &Url, addresses: &[SocketAddr]) -> Option<Response<Body>> {
        // A proxy would resolve the name again.
        let client = net::client_builder()?.no_proxy().resolve_to_addrs(url.host_str()?, addresses).build().ok()?;
        let response = client.get(url.clone()).header(header::ACCEPT, "application/json").send().await.ok()?;
        Some(Response::from(response).map(Body::new))
    }
}

/// `cached` is the stored copy. `may_fetch` is asked only if that will not do.
pub async fn client_from_document(
    web: &dyn Web,
    id: &str,
    cached: Option<Client>,
    may_fetch: impl FnOnce() -> Result<(), OAuthError>,
    now: Timestamp,
) -> Result<Client, OAuthError> {
    let good_for =
        |grace| cached.clone().filter(|client| client.fresh_until.is_some_and(|until| after(until, grace) > now));
    if let Some(fresh) = good_for(SignedDuration::ZERO) {
        return Ok(fresh);
    }
    let url = document_url(id)
        .ok_or(OAuthError::InvalidClient("A client_id URL must be https, with a public host name and a path."))?;
    may_fetch()?;
    let error = match fetch_in_time(web, &url, now).await {
        Ok(client) => return Ok(client),
        Err(Miss::Refused(error)) => return Err(error),
        Err(Miss::Unheard(error)) => error,
    };
    if let Some(stale) = good_for(STALE_LIFE) {
        return Ok(stale);
    }
    let copy = BuiltIn::find(id).ok_or(error)?;
    Ok(copy.client(after(now, SignedDuration::from_secs(DEFAULT_FRESH_SECONDS))))
}

/// For `farescout check`: what becomes of fetching each built-in document from this server's own address.
pub async fn probe_documents(web: &dyn Web, now: Timestamp) -> Vec<Value> {
    join_all(built_in::DOCUMENTS.iter().map(|copy| probe(web, copy, now))).await
}

async fn probe(web: &dyn Web, copy: &BuiltIn, now: Timestamp) -> Value {
    let fetched = match document_url(copy.id) {
        Some(url) => fetch_in_time(web, &url, now).await,
        None => Err(Miss::Refused(NOT_FETCHED)),
    };
    match fetched {
        Ok(published) if copy.agrees_with(&published) => json!({ "client_id": copy.id, "outcome": "fetched" }),
        Ok(_) => json!({ "client_id": copy.id, "outcome": "changed" }),
        Err(Miss::Unheard(_)) => json!({ "client_id": copy.id, "outcome": "unheard" }),
        Err(Miss::Refused(error)) => json!({ "client_id": copy.id, "outcome": "refused", "cause": error.to_string() }),
    }
}

fn document_url(id: &str) -> Option<Url> {
    // Only its normal form, so that dot segments and the like cannot make two ids of one document.
    let url = Url::parse(id).ok().filter(|url| url.as_str() == id && id.len() <= 600)?;
    let Host::Domain(host) = url.host()? else { return None };
    let host = host.trim_end_matches('.');
    let is_named =
        host.contains('.') && ![".localhost", ".local", ".internal"].iter().any(|suffix| host.ends_with(suffix));
    let is_plain = url.username().is_empty() && url.password().is_none() && url.fragment().is_none();
    (is_named && is_plain && url.path() != "/").then_some(url)
}

async fn fetch_in_time(web: &dyn Web, url: &Url, now: Timestamp) -> Result<Client, Miss> {
    tokio::time::timeout(TIMEOUT, fetch(web, url, now)).await.unwrap_or(Err(Miss::Unheard(NOT_FETCHED)))
}

async fn fetch(web: &dyn Web, url: &Url, now: Timestamp) -> Result<Client, Miss> {
    let addresses = web.resolve(url.host_str().unwrap_or_default(), url.port().unwrap_or(443)).await;
    if !addresses.iter().all(|address| net::is_public(address.ip())) {
        return Err(Miss::Refused(OAuthError::InvalidClient("The client_id's host is not on the public internet.")));
    }
    if addresses.is_empty() {
        return Err(Miss::Unheard(NOT_FETCHED));
    }
    let (head, body) = web.get(url, &addresses).await.ok_or(Miss::Unheard(NOT_FETCHED))?.into_parts();
    match head.status {
        StatusCode::OK => {}
        StatusCode::NOT_FOUND | StatusCode::GONE => {
            return Err(Miss::Refused(OAuthError::InvalidClient("The client has no metadata document.")));
        }
        _ => return Err(Miss::Unheard(NOT_FETCHED)),
    }
    // A firewall's challenge page can come with a 200, and be of any size.
    let body = axum::body::to_bytes(body, MOST_BYTES).await.map_err(|_| Miss::Unheard(UNUSABLE))?;
    if serde_json::from_slice::<IgnoredAny>(&body).is_err() {
        return Err(Miss::Unheard(UNUSABLE));
    }
    let document = serde_json::from_slice::<Registration>(&body).ok();
    let document = document.filter(|document| document.client_id.as_deref() == Some(url.as_str()));
    let document = document.ok_or(Miss::Refused(UNUSABLE))?;
    let client = Client::new(url.as_str().into(), &document).map_err(Miss::Refused)?;

    let caching = head.headers.get(header::CACHE_CONTROL).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let stated = caching.split(',').map(str::trim).find_map(|directive| match directive {
        "no-store" | "no-cache" => Some(0),
        _ => directive.strip_prefix("max-age=")?.parse::<i64>().ok(),
    });
    let fresh_for = SignedDuration::from_secs(stated.unwrap_or(DEFAULT_FRESH_SECONDS).clamp(0, MOST_FRESH_SECONDS));
    Ok(Client { fresh_until: Some(after(now, fresh_for)), ..client })
}
