//! A live flight search: filter, order, and cut at the limit.

use super::flight_request::{FlightRequest, Order};
use super::flight_rows::{Insight, row};
use super::{Call, Invalid, Luck, unavailable};
use crate::market::{fares::Route, itinerary::Itinerary};
use crate::{Endpoint, answer::Answer, latency::Work};
use serde_json::Value;

pub(super) struct Offer<'a> {
    pub route: &'a Route,
    pub itinerary: Itinerary,
    pub price: u64,
    pub insight: Insight,
}

pub(super) fn search(call: &Call) -> Result<(Answer, Work), Invalid> {
    let request = FlightRequest::read(call)?;
    let answer = match call.luck {
        Luck::Degraded if request.strict => unavailable(Some(true)),
        Luck::Degraded => listed(Vec::new(), "degraded")
            .header("x-search-reason", "blocked_page")
            .header("x-search-fallback", "exhausted")
            .header("x-search-lost-combinations", 1),
        Luck::Empty => listed(Vec::new(), "empty"),
        Luck::Partial => {
            let mut rows = rows(call, &request);
            rows.truncate(rows.len().div_ceil(2));
            listed(rows, "partial").header("x-search-reason", "unreadable_prices")
        }
        Luck::Good => {
            let rows = rows(call, &request);
            let status = if rows.is_empty() { "empty" } else { "ok" };
            listed(rows, status)
        }
    };
    let combinations = if call.endpoint == Endpoint::RoundTripMulti { request.routes.len() } else { 1 };
    let answer = answer.header("x-search-attempts", combinations).header("x-search-combinations", combinations);
    Ok(match request.nights {
        _ if request.takes_slow_path() => (answer.header("x-search-notes", "via_rpc"), Work::SlowPath),
        Some(_) => (answer, Work::RoundTrip { limit: request.limit }),
        None => (answer, Work::OneWay),
    })
}

fn listed(rows: Vec<Value>, status: &str) -> Answer {
    let count = rows.len();
    Answer::json(200, &Value::Array(rows)).header("x-search-status", status).header("x-search-results", count)
}

fn rows(call: &Call, request: &FlightRequest) -> Vec<Value> {
    let is_listed = |route: &&Route| !(call.endpoint.is_multi_airport() && call.market.fares.quirks.is_unlisted(route));
    let listed_routes = request.routes.iter().filter(is_listed);
    let mut offers: Vec<Offer> = listed_routes.flat_map(|route| offers(call, request, route)).collect();
    if request.order != Order::Price && request.max_price.is_none() && !request.takes_slow_path() {
        add_insights(call, request, &mut offers);
    }
    offers.sort_by_key(|Offer { itinerary, price, .. }| match request.order {
        Order::Overall => (itinerary.stops() as u64, *price),
        Order::Price => (*price, itinerary.minutes().into()),
        Order::Duration => (itinerary.minutes().into(), *price),
    });
    offers.iter().take(request.limit).map(|offer| row(request, offer)).collect()
}

fn offers<'a>(call: &Call, request: &FlightRequest, route: &'a Route) -> impl Iterator<Item = Offer<'a>> {
    (call.market.fares.itineraries(route, request.date).into_iter())
        .filter(|itinerary| request.filters.iter().zip(&itinerary.legs).all(|(filter, leg)| filter.allows(leg)))
        .map(move |itinerary| Offer {
            route,
            price: request.price(itinerary.dollars),
            itinerary,
            insight: Insight::None,
        })
        .filter(|offer| request.max_price.is_none_or(|most| offer.price <= most.into()))
}

/// A round trip searches each pair of airports apart. A one-way is a single search, with a band only between two cities.
fn add_insights(call: &Call, request: &FlightRequest, offers: &mut [Offer]) {
    let is_one_search = |one: &Offer, other: &Offer| request.nights.is_none() || std::ptr::eq(one.route, other.route);
    let joins_two_cities = (request.routes.windows(2))
        .all(|pair| pair[0].from.shares_city_with(&pair[1].from) && pair[0].to.shares_city_with(&pair[1].to));
    for search in offers.chunk_by_mut(is_one_search) {
        let insight = if request.nights.is_some() || joins_two_cities {
            let (low, high) = call.market.fares.band(search[0].route, request.date);
            let lowest = search.iter().map(|offer| offer.price).min().unwrap_or_default();
            Insight::Band { low: request.price(low), high: request.price(high), lowest }
        } else {
            Insight::Blank
        };
        search.iter_mut().for_each(|offer| offer.insight = insight);
    }
}
