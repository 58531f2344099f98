//! The OAuth 2.1 authorization server that MCP clients sign in through.

mod authorize;
mod built_in;
mod clients;
mod documents;
mod error;
mod grants;
mod metadata;
mod redirect;
mod sweep;

pub use authorize::{Authorization, AuthorizeQuery, Callback};
pub use clients::{Client, Registration, authenticate, is_document_id, register};
pub use documents::{PublicWeb, Web, client_from_document, probe_documents};
pub use error::OAuthError;
pub use grants::{TokenRequest, exchange, revoke};
pub use metadata::{SCOPE, challenge, resource_metadata, resource_metadata_url, server_metadata};
pub use redirect::is_acceptable_redirect;
pub use sweep::sweep;
