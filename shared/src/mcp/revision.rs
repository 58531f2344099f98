//! Which revision of the protocol a request speaks. With no session, each request decides for itself.

use super::Fault;
use crate::text::excerpt;
use axum::http::HeaderMap;
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

const MODERN: &str = "2026-07-28";
pub const LATEST_LEGACY: &str = "2025-11-25";
pub(super) const SUPPORTED: [&str; 4] = [MODERN, LATEST_LEGACY, "2025-06-18", "2025-03-26"];

const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY: &str = "io.modelcontextprotocol/clientCapabilities";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Era {
    Legacy,
    Modern,
}

pub(super) fn is_legacy(version: &str) -> bool {
    version != MODERN && SUPPORTED.contains(&version)
}

/// Over stdio there are no `headers` to agree with the body.
pub(super) fn era_of(method: &str, params: &Value, headers: Option<&HeaderMap>) -> Result<Era, Fault> {
    let header = |name| headers?.get(name).and_then(|value| value.to_str().ok()).map(str::trim);
    let (in_header, in_body) = (header("mcp-protocol-version"), params["_meta"][VERSION_KEY].as_str());
    let mismatch = |name| Fault::bad_request(Fault::HEADER_MISMATCH, format!("The {name} header must match the body."));
    let missing = |key| Fault::bad_request(Fault::INVALID_PARAMS, format!("params._meta must have {key}."));
    match (in_body, in_header) {
        (Some(body), Some(header)) if body != header => return Err(mismatch("MCP-Protocol-Version")),
        (Some(MODERN), None) if headers.is_some() => return Err(mismatch("MCP-Protocol-Version")),
        (Some(MODERN), _) => {}
        // `initialize` negotiates in its own parameters.
        (None, _) if method == "initialize" => return Ok(Era::Legacy),
        (None, Some(MODERN)) => return Err(missing(VERSION_KEY)),
        (None, None) if method == "server/discover" => return Err(missing(VERSION_KEY)),
        (body, header) => {
            return match body.or(header).filter(|version| !is_legacy(version)) {
                None => Ok(Era::Legacy),
                Some(unknown) => Err(Fault::bad_request(Fault::UNKNOWN_VERSION, "Unsupported protocol version.")
                    .with_data(json!({ "supported": SUPPORTED, "requested": excerpt(unknown, 40) }))),
            };
        }
    }
    if !params["_meta"][CAPABILITIES_KEY].is_object() {
        return Err(missing(CAPABILITIES_KEY));
    }
    if headers.is_none() {
        return Ok(Era::Modern);
    }
    if header("mcp-method") != Some(method) {
        return Err(mismatch("Mcp-Method"));
    }
    let name = match method {
        "tools/call" | "prompts/get" => params["name"].as_str(),
        "resources/read" => params["uri"].as_str(),
        _ => None,
    };
    if name.is_some_and(|name| header("mcp-name").and_then(decoded).as_deref() != Some(name.as_bytes())) {
        return Err(mismatch("Mcp-Name"));
    }
    Ok(Era::Modern)
}

fn decoded(value: &str) -> Option<Vec<u8>> {
    match value.strip_circumfix("=?base64?", "?=") {
        Some(encoded) => BASE64_STANDARD.decode(encoded).ok(),
        None => Some(value.into()),
    }
}
