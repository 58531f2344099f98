//! Carries a request to the upstream. Tests on paused time swap the network for an in-process router.

use async_trait::async_trait;
use axum::{
    body::Body,
    http::{Request, Response},
};
use bytes::Bytes;

#[derive(Debug)]
pub enum WireError {
    /// No connection was made, so nothing was sent.
    Unreachable,
    /// The request may have arrived.
    Broken,
}

#[async_trait]
pub trait Wire: Send + Sync {
    async fn send(&self, request: Request<Bytes>) -> Result<Response<Body>, WireError>;
}

pub struct HttpWire;

#[async_trait]
impl Wire for HttpWire {
    async fn send(&self, request: Request<Bytes>) -> Result<Response<Body>, WireError> {
        let client = crate::net::client().ok_or(WireError::Unreachable)?;
        let request = request.try_into().map_err(|_| WireError::Unreachable)?;
        match client.execute(request).await {
            Ok(response) => Ok(Response::from(response).map(Body::new)),
            Err(error) if error.is_connect() => Err(WireError::Unreachable),
            Err(_) => Err(WireError::Broken),
        }
    }
}
