//! The findings by destination, origin and month, so that every paid search shows somewhere.

use super::{calendar::price_of, rows::Rows};
use crate::{
    flights::{Findings, Question, State, cheapest},
    schedule::{Cell, Series},
};
use itertools::Itertools;
use serde_json::{Map, Value, json};
use std::{collections::HashMap, hash::Hash};

pub fn by_destination(rows: &Rows) -> Map<String, Value> {
    let Rows { question, findings, .. } = rows;
    let destination_of = |cell| question.route(cell).destination;
    let mut known = known_by(findings, destination_of);
    let mut offers = findings.offers().into_group_map_by(|offer| destination_of(offer.cell));
    let mut entry = |destination: usize| {
        let known = known.remove(&destination).unwrap_or_default();
        let offers = offers.remove(&destination).unwrap_or_default();
        let any = |wanted: fn(&State) -> bool| known.iter().any(|(_, state)| wanted(state));
        let routes = question.routes.iter().positions(|route| route.destination == destination);
        let series =
            routes.cartesian_product(0..question.grid.lengths().len()).map(|(route, length)| Series { route, length });
        let reason = if any(|state| matches!(state, State::Live(_))) {
            "ok"
        } else if any(|state| *state == State::Failed) {
            "search_failed"
        } else if any(|state| matches!(state, State::Estimated(_))) {
            "estimate_only"
        } else if !known.is_empty()
            && series.flat_map(|series| question.grid.cells_of(series)).nth(known.len()).is_none()
        {
            "no_flights"
        } else {
            // Also where only some of its dates were searched, and had nothing.
            "not_searched"
        };
        let estimates = known.iter().copied().filter(|(_, state)| matches!(state, State::Estimated(_)));
        json!({
            "searched": known.iter().any(|(cell, _)| findings.was_searched(*cell)),
            "reason": reason,
            "cheapest": cheapest(offers.into_iter()).map(|offer| rows.brief(offer)),
            "estimate": lowest(question, estimates),
        })
    };
    question.destinations.iter().enumerate().map(|(index, place)| (place.code.to_string(), entry(index))).collect()
}

pub(super) fn by_origin(question: &Question, findings: &Findings) -> Option<Map<String, Value>> {
    if question.origins.len() < 2 {
        return None;
    }
    let mut known = known_by(findings, |cell| question.route(cell).origin);
    let entries = question.origins.iter().enumerate().map(|(origin, place)| {
        let cells = known.remove(&origin).into_iter().flatten();
        let mut entry = lowest(question, cells).unwrap_or_else(|| json!({ "price": null }));
        if let Some(km) = place.distance_km {
            entry["distance_km"] = km.into();
        }
        (place.code.to_string(), entry)
    });
    Some(entries.collect())
}

pub(super) fn by_month(question: &Question, findings: &Findings) -> Option<Map<String, Value>> {
    let months = question.grid.dates().into_iter().map(|date| date.first_of_month()).dedup().collect_vec();
    if months.len() < 2 {
        return None;
    }
    let mut known = known_by(findings, |cell| cell.date.first_of_month());
    let entries = months.iter().map(|month| {
        let cells = known.remove(month).into_iter().flatten();
        (month.strftime("%Y-%m").to_string(), lowest(question, cells).unwrap_or_else(|| json!({ "price": null })))
    });
    Some(entries.collect())
}

fn known_by<K: Hash + Eq>(findings: &Findings, group: impl Fn(Cell) -> K) -> HashMap<K, Vec<(Cell, State)>> {
    findings.known().into_group_map_by(|(cell, _)| group(*cell))
}

/// The lowest price among these cells. A live fare wins a tie with an estimate.
fn lowest(question: &Question, cells: impl Iterator<Item = (Cell, State)>) -> Option<Value> {
    let priced = cells
        .filter_map(|(cell, state)| Some((price_of(state)?, matches!(state, State::Estimated(_)), cell.date, cell)));
    let (price, is_estimate, date, cell) = priced.min()?;
    let mut entry = json!({
        "price": price,
        "kind": if is_estimate { "estimate" } else { "live" },
        "route": question.route(cell).name,
        "departure_date": date,
    });
    if let Some(nights) = question.grid.nights(cell) {
        entry["nights"] = nights.into();
    }
    Some(entry)
}
