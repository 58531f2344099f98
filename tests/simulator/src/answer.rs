//! An answer, settled when its request arrives, and the way it is to be sent.

use axum::body::{Body, Bytes};
use axum::response::Response;
use futures_util::{StreamExt, stream};
use serde_json::Value;
use std::{future::pending, io, iter, time::Duration};

static SPACES: [u8; 64 * 1024] = [b' '; 64 * 1024];

#[derive(Clone, Copy)]
pub(crate) enum Delivery {
    Whole,
    Padded(usize),
    Dripped(Duration),
    Reset,
    Never,
}

pub(crate) struct Answer {
    status: u16,
    headers: Vec<(String, String)>,
    body: String,
    delivery: Delivery,
}

impl Answer {
    pub fn new(status: u16, headers: Vec<(String, String)>, body: String) -> Self {
        Self { status, headers, body, delivery: Delivery::Whole }.header("content-type", "application/json")
    }

    pub fn json(status: u16, body: &Value) -> Self {
        Self::new(status, Vec::new(), serde_json::to_string(body).expect("a JSON value serializes"))
    }

    pub fn html(status: u16, title: &str) -> Self {
        let page = format!("<html><head><title>{title}</title></head><body><h1>{title}</h1></body></html>");
        Self::new(status, vec![("content-type".to_owned(), "text/html".to_owned())], page)
    }

    /// Adds a header, unless one of that name is already there.
    pub fn header(mut self, name: &str, value: impl ToString) -> Self {
        if !self.headers.iter().any(|(present, _)| present.eq_ignore_ascii_case(name)) {
            self.headers.push((name.to_owned(), value.to_string()));
        }
        self
    }

    pub fn delivered(self, delivery: Delivery) -> Self {
        Self { delivery, ..self }
    }

    /// `None` when the sender will never get a whole answer.
    pub fn status(&self) -> Option<u16> {
        (!matches!(self.delivery, Delivery::Reset | Delivery::Never)).then_some(self.status)
    }

    /// `guard` is dropped when the answer has been sent or abandoned.
    pub async fn send(self, guard: impl Send + 'static) -> Response {
        let bytes = Bytes::from(self.body);
        let body = match self.delivery {
            Delivery::Whole => Body::from(bytes),
            Delivery::Padded(size) => {
                let padding = size.saturating_sub(bytes.len()).div_ceil(SPACES.len());
                streamed(iter::once(bytes).chain(iter::repeat_n(Bytes::from_static(&SPACES), padding)), None, guard)
            }
            Delivery::Dripped(pause) => {
                streamed((0..bytes.len()).map(move |at| bytes.slice(at..=at)), Some(pause), guard)
            }
            Delivery::Reset => {
                Body::from_stream(stream::iter([Err::<Bytes, _>(io::Error::from(io::ErrorKind::ConnectionReset))]))
            }
            Delivery::Never => pending().await,
        };
        let head = Response::builder().status(self.status);
        let head = self.headers.into_iter().fold(head, |head, (name, value)| head.header(name, value));
        head.body(body).expect("a canned answer's status and headers are valid")
    }
}

fn streamed(
    chunks: impl Iterator<Item = Bytes> + Send + 'static,
    pause: Option<Duration>,
    guard: impl Send + 'static,
) -> Body {
    Body::from_stream(stream::iter(chunks).then(move |chunk| {
        let _held_by_the_stream = &guard;
        async move {
            if let Some(pause) = pause {
                tokio::time::sleep(pause).await;
            }
            Ok::<_, io::Error>(chunk)
        }
    }))
}
