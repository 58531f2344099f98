//! Carries a request to the upstream. Tests on paused time swap the network for an in-process router.

use async_trait::async_trait;
use axum::{
    body::Body,
    http::{Request, Response},
};
use bytes::Bytes;

#[derive(Debug, thiserror::Error)]
pub enum WireError {
    /// Nothing was sent.
    #[error("no HTTP client could be built")]
    NoClient,
    /// Nothing was sent.
    #[error("no connection was made")]
    Unreachable(#[source] reqwest::Error),
    /// The request may have arrived.
    #[error("the connection was lost")]
    Broken(#[source] reqwest::Error),
}

#[async_trait]
pub trait Wire: Send + Sync {
    async fn send(&self, request: Request<Bytes>) -> Result<Response<Body>, WireError>;
}

pub struct HttpWire;

#[async_trait]
impl Wire for HttpWire {
    async fn send(&self, request: Request<Bytes>) -> Result<Response<Body>, WireError> {
        let client = crate::net::client().ok_or(WireError::NoClient)?;
        let request = request.try_into().map_err(WireError::Unreachable)?;
        match client.execute(request).await {
            Ok(response) => Ok(Response::from(response).map(Body::new)),
            Err(error) if error.is_connect() => Err(WireError::Unreachable(error)),
            Err(error) => Err(WireError::Broken(error)),
        }
    }
}
