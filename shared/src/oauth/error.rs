//! OAuth's errors (RFC 6749 section 5.2, RFC 7591 section 3.2.2, RFC 8707 section 2).

use crate::db::DatabaseError;
use std::time::Duration;

/// Descriptions are fixed text, so that nothing a client sent can come back in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OAuthError {
    #[error("{0}")]
    InvalidRequest(&'static str),
    #[error("{0}")]
    InvalidClient(&'static str),
    #[error("{0}")]
    InvalidGrant(&'static str),
    #[error("resource does not name this server.")]
    InvalidTarget,
    #[error("grant_type must be authorization_code or refresh_token.")]
    UnsupportedGrantType,
    #[error("response_type must be code.")]
    UnsupportedResponseType,
    #[error("The request was denied.")]
    AccessDenied,
    #[error("redirect_uris must hold 1 to 10 URIs with no fragment, each https, loopback http or an app's own scheme.")]
    InvalidRedirectUri,
    #[error("{0}")]
    InvalidClientMetadata(&'static str),
    #[error("Too many requests. Try again later.")]
    TooMany(Duration),
    #[error("The database is unavailable. Try again shortly.")]
    Unavailable,
}

impl OAuthError {
    pub fn code(self) -> &'static str {
        match self {
            Self::InvalidRequest(_) => "invalid_request",
            Self::InvalidClient(_) => "invalid_client",
            Self::InvalidGrant(_) => "invalid_grant",
            Self::InvalidTarget => "invalid_target",
            Self::UnsupportedGrantType => "unsupported_grant_type",
            Self::UnsupportedResponseType => "unsupported_response_type",
            Self::AccessDenied => "access_denied",
            Self::InvalidRedirectUri => "invalid_redirect_uri",
            Self::InvalidClientMetadata(_) => "invalid_client_metadata",
            Self::TooMany(_) => "too_many_requests",
            Self::Unavailable => "temporarily_unavailable",
        }
    }
}

impl From<DatabaseError> for OAuthError {
    fn from(_: DatabaseError) -> Self {
        Self::Unavailable
    }
}
