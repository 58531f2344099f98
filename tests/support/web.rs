//! DNS and HTTP for client metadata documents, with no socket behind either.

use async_trait::async_trait;
use axum::{body::Body, http::Response};
use reqwest::Url;
use shared::oauth::Web;
use std::{net::SocketAddr, sync::Mutex};

/// Every name and URL gets the same answer. At first no name resolves.
#[derive(Default)]
pub struct FakeWeb(Mutex<State>);

#[derive(Default)]
struct State {
    addresses: Vec<String>,
    answer: Response<String>,
    lookups: usize,
    connections: Vec<Vec<SocketAddr>>,
}

impl FakeWeb {
    pub fn resolve_to(&self, addresses: &[&str]) {
        self.0.lock().unwrap().addresses = addresses.iter().map(ToString::to_string).collect();
    }

    pub fn answer(&self, status: u16, cache_control: &str, body: impl ToString) {
        let response = Response::builder().status(status).header("cache-control", cache_control);
        self.0.lock().unwrap().answer = response.body(body.to_string()).unwrap();
    }

    pub fn lookups(&self) -> usize {
        self.0.lock().unwrap().lookups
    }

    /// The addresses that each fetch was confined to.
    pub fn connections(&self) -> Vec<Vec<SocketAddr>> {
        self.0.lock().unwrap().connections.clone()
    }
}

#[async_trait]
impl Web for FakeWeb {
    async fn resolve(&self, _host: &str, port: u16) -> Vec<SocketAddr> {
        let mut state = self.0.lock().unwrap();
        state.lookups += 1;
        state.addresses.iter().map(|address| SocketAddr::new(address.parse().unwrap(), port)).collect()
    }

    async fn get(&self, _url: &Url, addresses: &[SocketAddr]) -> Option<Response<Body>> {
        let mut state = self.0.lock().unwrap();
        state.connections.push(addresses.to_vec());
        Some(state.answer.clone().map(Body::from))
    }
}
