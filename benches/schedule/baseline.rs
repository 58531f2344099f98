//! The original server's schedule: a request for each cell, 12 at a time, paced by a bucket of 30 that refills at
//! 120 a minute, and above 30 cells a first search on its own. It has no MCP layer, which favours it slightly.

use crate::{
    questions::{Kind, Question},
    rig::{Measured, Rig, post, price},
};
use futures_util::future::join_all;
use jiff::ToSpan;
use serde_json::{Value, json};
use simulator::{Cell, Listing};
use std::time::Duration;
use tokio::{
    sync::Semaphore,
    time::{Instant, sleep_until},
};

const AT_ONCE: usize = 12;
const BURST: usize = 30;
const REFILL: Duration = Duration::from_millis(500);
const ROWS: usize = 10;

pub async fn ask(rig: &Rig, question: &Question) -> Measured {
    let (started, cells, slots) = (Instant::now(), question.cells(), Semaphore::new(AT_ONCE));
    let (alone, rest) = cells.split_at(usize::from(cells.len() > BURST));
    let mut prices = Vec::new();
    for batch in [alone, rest] {
        // A search outlasts a refill, so each batch meets a full bucket.
        let (full_at, slots) = (Instant::now(), &slots);
        let searches = batch.iter().enumerate().map(|(position, cell)| async move {
            sleep_until(full_at + REFILL * (position + 1).saturating_sub(BURST) as u32).await;
            let _slot = slots.acquire().await;
            search(rig, question.kind, cell).await
        });
        prices.extend(join_all(searches).await.into_iter().flatten());
    }
    rig.measure(question, started, Value::Null, prices.into_iter().reduce(f64::min))
}

/// The lowest price among one request's rows. The original never asks for a sort order.
async fn search(rig: &Rig, kind: Kind, cell: &Cell) -> Option<f64> {
    let (start, end) =
        (cell.date.to_string(), cell.nights.map(|nights| (cell.date + i64::from(nights).days()).to_string()));
    let mut flight = json!({
        "from_airport": cell.from, "to_airport": cell.to, "departure_date": start, "currency": "usd", "limit": ROWS,
    });
    let (listing, path, body) = match (kind, end) {
        (Kind::Hotels, end) => {
            let stay =
                json!({ "destination": cell.to, "checkin_date": start, "checkout_date": end, "adults": cell.adults });
            (Listing::Booking, "/search", stay)
        }
        (_, Some(end)) => {
            flight["return_date"] = end.into();
            (Listing::Flights, "/api/google_flights/roundtrip/v1", flight)
        }
        (_, None) => (Listing::Flights, "/api/google_flights/oneway/v1", flight),
    };
    let request = post(format!("{}{path}", rig.upstream_url), &body).header("x-rapidapi-host", listing.host());
    let answer: Value = request.send().await.expect("an answer from the simulator").json().await.ok()?;
    answer.get("properties").unwrap_or(&answer).as_array()?.iter().filter_map(price).reduce(f64::min)
}
