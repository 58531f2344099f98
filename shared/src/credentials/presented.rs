//! Finds the keys and tokens that a request carries, wherever clients put them.

use crate::{
    accounts::Token,
    text::{base64_loosely, unquoted},
    upstream::{ApiKey, Listing},
};
use axum::http::HeaderMap;
use serde_json::{Map, Value};

const KEY_HEADERS: [&str; 3] = ["x-rapidapi-key", "x-api-key", "authorization"];
const KEY_PARAMETERS: [&str; 3] = ["rapidapi_key", "rapidapi-key", "rapidapikey"];
const CONFIG_FIELDS: [&str; 6] = ["rapidapikey", "rapidapi_key", "rapidapi-key", "apikey", "api_key", "key"];
const GENERIC_PARAMETERS: [&str; 3] = ["api_key", "apikey", "key"];
const TOKEN_PARAMETERS: [&str; 2] = ["fp_token", "connect_token"];

/// A key, and where it was found, as the call log names it.
#[derive(Clone, Debug)]
pub struct FoundKey {
    pub key: ApiKey,
    pub source: String,
}

pub struct Presented<'a> {
    headers: &'a HeaderMap,
    /// Names in lower case.
    query: Vec<(String, String)>,
    /// Smithery's saved settings: `config.<field>` parameters, then the base64 JSON in `config`.
    config: Vec<(String, String)>,
}

impl<'a> Presented<'a> {
    pub fn new(headers: &'a HeaderMap, query: Option<&str>) -> Self {
        let pairs = url::form_urlencoded::parse(query.unwrap_or_default().as_bytes());
        let query: Vec<_> = pairs.map(|(name, value)| (name.to_lowercase(), value.into_owned())).collect();
        let mut config = Vec::new();
        for (name, value) in &query {
            if let Some(field) = name.strip_prefix("config.") {
                config.push((field.to_owned(), value.clone()));
            }
        }
        for (_, blob) in query.iter().filter(|(name, _)| name == "config") {
            for (field, value) in config_fields(blob).unwrap_or_default() {
                if let Value::String(value) = value {
                    config.push((field.to_lowercase(), value));
                }
            }
        }
        Self { headers, query, config }
    }

    pub fn key(&self) -> Option<FoundKey> {
        // Beside `config`, a generic name is the gateway's own key, not the user's.
        let behind_gateway = self.query.iter().any(|(name, _)| name == "config");
        let generic = if behind_gateway { &[][..] } else { &GENERIC_PARAMETERS };
        first_key(self.in_headers(&KEY_HEADERS))
            .or_else(|| first_key(named(&self.query, "query", &KEY_PARAMETERS)))
            .or_else(|| first_key(named(&self.config, "config", &CONFIG_FIELDS)))
            .or_else(|| first_key(named(&self.query, "query", generic)))
    }

    /// A key for one listing alone, for callers who hold two.
    pub fn key_for(&self, listing: Listing) -> Option<FoundKey> {
        let names =
            |patterns: &[&str]| patterns.iter().map(|pattern| pattern.replace('*', listing.id())).collect::<Vec<_>>();
        let headers = names(&["x-rapidapi-key-*", "x-*-rapidapi-key", "x-*-key"]);
        let query = names(&["rapidapi_key_*", "rapidapi-key-*", "rapidapikey*", "*_rapidapi_key", "*_key"]);
        let config = names(&["rapidapikey*", "rapidapi_key_*", "*rapidapikey", "*_api_key", "*apikey", "*_key"]);
        first_key(self.in_headers(&headers))
            .or_else(|| first_key(named(&self.query, "query", &query)))
            .or_else(|| first_key(named(&self.config, "config", &config)))
    }

    /// Every listing that has a key of its own.
    pub fn keys_by_listing(&self) -> Vec<(Listing, FoundKey)> {
        let with_key = |listing| Some((listing, self.key_for(listing)?));
        [Listing::Booking, Listing::Airbnb].into_iter().filter_map(with_key).collect()
    }

    /// From a header only: an access token never belongs in a URL. A refresh token sent as one is a dead one.
    pub fn access_token(&self) -> Option<Token> {
        let mut values = self.in_headers(&KEY_HEADERS).map(|candidate| candidate.value);
        values.find(|value| value.starts_with(Token::ACCESS) || value.starts_with(Token::REFRESH)).map(Token::presented)
    }

    /// Wherever a key could be. Whatever is in a token's own parameter counts, so that a mangled one is named.
    pub fn connect_token(&self) -> Option<Token> {
        let in_place_of_a_key = self
            .in_headers(&KEY_HEADERS)
            .chain(named(&self.query, "query", &CONFIG_FIELDS))
            .chain(named(&self.config, "config", &CONFIG_FIELDS))
            .filter(|candidate| candidate.value.starts_with(Token::CONNECT));
        let mut candidates = in_place_of_a_key.chain(named(&self.query, "query", &TOKEN_PARAMETERS));
        candidates.find(|candidate| !candidate.value.is_empty()).map(|candidate| Token::presented(candidate.value))
    }

    pub fn is_empty(&self) -> bool {
        self.key().is_none()
            && self.access_token().is_none()
            && self.connect_token().is_none()
            && self.keys_by_listing().is_empty()
    }

    fn in_headers<'s>(&'s self, names: &'s [impl AsRef<str>]) -> impl Iterator<Item = Candidate<'s>> {
        names.iter().map(AsRef::as_ref).filter_map(|name| {
            let value = unquoted(str::from_utf8(self.headers.get(name)?.as_bytes()).ok()?);
            let value = match value.split_once(' ').unwrap_or((value, "")) {
                (scheme, rest) if scheme.eq_ignore_ascii_case("bearer") => unquoted(rest),
                // Another scheme's credentials are a proxy's or a person's, and not ours to forward.
                (_, rest) if name == "authorization" && !rest.is_empty() => return None,
                _ => value,
            };
            Some(Candidate { channel: "header", name, value })
        })
    }
}

struct Candidate<'a> {
    channel: &'static str,
    name: &'a str,
    value: &'a str,
}

fn named<'a>(
    pairs: &'a [(String, String)],
    channel: &'static str,
    names: &'a [impl AsRef<str>],
) -> impl Iterator<Item = Candidate<'a>> {
    let matches = names.iter().flat_map(|wanted| pairs.iter().filter(|(name, _)| name == wanted.as_ref()));
    matches.map(move |(name, value)| Candidate { channel, name, value: unquoted(value) })
}

fn first_key<'a>(mut candidates: impl Iterator<Item = Candidate<'a>>) -> Option<FoundKey> {
    let is_key = |value: &str| !value.is_empty() && !Token::is_one_of_ours(value);
    let found = candidates.find(|candidate| is_key(candidate.value))?;
    Some(FoundKey { key: ApiKey::new(found.value), source: format!("{}:{}", found.channel, found.name) })
}

fn config_fields(blob: &str) -> Option<Map<String, Value>> {
    serde_json::from_slice(&base64_loosely(blob)?).ok()
}
