//! The OAuth 2.1 authorization server that MCP clients sign in through.

mod authorize;
mod clients;
mod documents;
mod error;
mod grants;
mod metadata;
mod redirect;
mod sweep;

pub use authorize::{Authorization, AuthorizeQuery, Callback};
pub use clients::{Client, Registration, authenticate, register};
pub use documents::{PublicWeb, Web, client_from_document, is_document_id};
pub use error::OAuthError;
pub use grants::{TokenRequest, exchange, revoke};
pub use metadata::{challenge, resource_metadata, server_metadata};
pub use redirect::is_acceptable_redirect;
pub use sweep::sweep;

/// The one scope. Whatever a client asks for, this is what it gets.
pub const SCOPE: &str = "flightpowers:search";
