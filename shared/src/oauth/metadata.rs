//! The documents and the challenge by which clients discover how to sign in.

use crate::settings::{SignIn, Site};
use serde_json::{Value, json};

/// The one scope. Whatever a client asks for, this is what it gets.
pub const SCOPE: &str = "flightpowers:search";
pub(super) const AUTH_METHODS: [&str; 3] = ["none", "client_secret_post", "client_secret_basic"];
pub(super) const GRANT_TYPES: [&str; 2] = ["authorization_code", "refresh_token"];

/// RFC 9728. `path` is the endpoint's, since some clients insist that `resource` equals the URL they were given.
pub fn resource_metadata(site: &Site, path: &str) -> Value {
    json!({
        "resource": site.url(path),
        "authorization_servers": [site.canonical_origin],
        "scopes_supported": [SCOPE],
        "bearer_methods_supported": ["header"],
        "resource_name": site.product.title(),
        "resource_documentation": site.url("/"),
        "resource_policy_uri": site.url("/privacy"),
        "resource_tos_uri": site.url("/terms"),
    })
}

pub fn resource_metadata_url(site: &Site, path: &str) -> String {
    site.url(&format!("/.well-known/oauth-protected-resource{path}"))
}

/// RFC 8414.
pub fn server_metadata(site: &Site, settings: &SignIn) -> Value {
    json!({
        "issuer": site.canonical_origin,
        // Under /connect, which is as far as the sign-in cookie goes.
        "authorization_endpoint": site.canonical_url("/connect/authorize"),
        "token_endpoint": site.canonical_url("/oauth/token"),
        "registration_endpoint": site.canonical_url("/oauth/register"),
        "revocation_endpoint": site.canonical_url("/oauth/revoke"),
        "scopes_supported": [SCOPE],
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": GRANT_TYPES,
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": AUTH_METHODS,
        "revocation_endpoint_auth_methods_supported": AUTH_METHODS,
        "client_id_metadata_document_supported": settings.advertises_documents,
        "authorization_response_iss_parameter_supported": settings.advertises_issuer,
        "service_documentation": site.canonical_url("/"),
        "op_policy_uri": site.canonical_url("/privacy"),
        "op_tos_uri": site.canonical_url("/terms"),
    })
}

/// The `WWW-Authenticate` value of a 401 from the endpoint at `path`.
pub fn challenge(site: &Site, path: &str, token_is_dead: bool) -> String {
    let metadata = resource_metadata_url(site, path);
    let error = if token_is_dead { ", error=\"invalid_token\"" } else { "" };
    format!("Bearer resource_metadata=\"{metadata}\", scope=\"{SCOPE}\"{error}")
}
