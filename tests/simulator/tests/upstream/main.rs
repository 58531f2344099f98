//! The simulator's own tests: it must be as strict, and as awkward, as the real upstream.

mod awkward;
mod flights;
mod gateway;
mod places;
mod routes;
mod segments;
mod stays;

use axum::body::{Body, to_bytes};
use axum::http::{HeaderMap, Request};
use axum::response::Response;
use farescout_simulator::{Cell, KEY, Listing, Party, Simulator, TicketLeg};
use jiff::civil::{Date, date};
use serde_json::Value;
use tower::ServiceExt;

/// The date of [`flights::ask`]'s live searches.
const DAY: Date = date(2027, 3, 5);

struct Reply {
    status: u16,
    headers: HeaderMap,
    body: Value,
}

fn simulator() -> Simulator {
    Simulator::new(7, date(2027, 1, 4))
}

async fn send(upstream: &Simulator, key: &str, listing: Listing, path: &str, body: &Value) -> Response {
    let request = Request::post(path)
        .header("content-type", "application/json")
        .header("x-rapidapi-host", listing.host())
        .header("x-rapidapi-key", key);
    upstream.router().oneshot(request.body(Body::from(body.to_string())).unwrap()).await.unwrap()
}

async fn read(response: Response) -> Reply {
    let (head, body) = response.into_parts();
    let body = serde_json::from_slice(&to_bytes(body, usize::MAX).await.unwrap()).unwrap_or_default();
    Reply { status: head.status.as_u16(), headers: head.headers, body }
}

/// Sends `base` with the fields of `changes` added or replaced.
async fn post(upstream: &Simulator, listing: Listing, path: &str, mut base: Value, changes: Value) -> Reply {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    read(send(upstream, KEY, listing, path, &base).await).await
}

/// Every leg of every itinerary of the cell. There must be some.
fn legs(upstream: &Simulator, cell: &Cell) -> Vec<TicketLeg> {
    let tickets = upstream.tickets(cell, Party::default());
    assert!(!tickets.is_empty(), "{cell:?}");
    tickets.into_iter().flat_map(|ticket| ticket.legs).collect()
}

fn numbers(rows: &Value, field: &str) -> Vec<f64> {
    rows.as_array().unwrap().iter().map(|row| row[field].as_f64().unwrap()).collect()
}

fn lowest(rows: &Value, field: &str) -> Option<f64> {
    numbers(rows, field).into_iter().reduce(f64::min)
}
