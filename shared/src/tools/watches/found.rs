//! What a check's searches came to, in the form that is stored.

use crate::{
    model::Amount,
    schedule::Cell,
    search::flights::{Flights, Offer, State, cheapest},
    text::excerpt,
    upstream::flights::{LinkFilters, carriers_of},
    watches::{Found, WatchedFare},
};
use url::Url;

/// `mark` is the price at which the watch alerts.
pub fn found_in(flights: &Flights, mark: Option<f64>) -> Found {
    let Flights { question, findings, .. } = flights;
    let live = cheapest(findings.offers()).and_then(|offer| live_fare(flights, offer));
    if let Some(fare) = &live
        && let Some(mark) = mark
        && fare.price <= mark
    {
        return Found::Live(fare.clone());
    }
    // With a part missing, the lowest of the rest would pass for a rise, or be a false first price.
    if let Some(failure) = findings.first_failure() {
        return Found::Failed { reason: excerpt(&failure.to_string(), 200) };
    }
    if findings.has_unread_cells(question) {
        return Found::Failed { reason: "not every date could be checked".into() };
    }
    match (live, estimates(flights).min()) {
        // An estimate cannot be a first price, and under filters it may be for a flight that does not pass.
        (Some(fare), _) if mark.is_none() || question.filters_more_than_price() => Found::Live(fare),
        (Some(fare), Some((price, _))) if fare.price <= price.figure() => Found::Live(fare),
        (_, Some((price, cell))) => Found::Estimate(fare_on(flights, cell, price)),
        (Some(fare), None) => Found::Live(fare),
        (None, None) => Found::NoFares,
    }
}

/// Of the cells that had no live search.
fn estimates(flights: &Flights) -> impl Iterator<Item = (Amount, Cell)> {
    flights.findings.known().filter_map(|(cell, state)| match state {
        State::Estimated(price) => Some((price, cell)),
        _ => None,
    })
}

fn live_fare(flights: &Flights, Offer { cell, fare }: Offer) -> Option<WatchedFare> {
    let searched = fare_on(flights, cell, fare.amount()?);
    let (out, back) = carriers_of(fare, cell.date, searched.return_date);
    let mut airlines = [out.airlines, back.airlines].concat();
    airlines.dedup();
    // A mail or a page makes a link of it, so it must be one to a web page.
    let link = fare.link.as_deref().and_then(|link| Url::parse(link).ok()).filter(|link| link.scheme() == "https");
    let lower = estimates(flights).filter(|(estimate, _)| estimate.figure() < searched.price).count();
    Some(WatchedFare {
        dates_that_may_be_lower: (lower > 0).then_some(lower),
        airlines: (!airlines.is_empty()).then(|| excerpt(&airlines.join(", "), 120)),
        stops: fare.stops,
        link: link.map_or(searched.link.clone(), String::from),
        ..searched
    })
}

fn fare_on(Flights { question, .. }: &Flights, cell: Cell, price: Amount) -> WatchedFare {
    WatchedFare {
        price: price.figure(),
        route: question.route(cell).name.clone(),
        departure_date: cell.date,
        return_date: question.grid.end(cell),
        airlines: None,
        stops: None,
        dates_that_may_be_lower: None,
        link: question.link_to(cell, LinkFilters::default()),
    }
}
