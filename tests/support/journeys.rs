//! Questions for `find_destinations` and `search_multi_city`, and their true answers by brute force.

use super::{Reply, TestApp, flights::day, items, merged};
use itertools::Itertools;
use jiff::{SignedDuration, civil::Date};
use serde_json::{Value, json};
use shared::schedule::{add_days, days_between};
use simulator::{Cell, Party, Simulator, Ticket};
use std::collections::HashMap;

pub const DESTINATIONS: &str = "find_destinations";
pub const TOURS: &str = "search_multi_city";

/// From Berlin for three nights, leaving on any of the first `days` days.
pub fn anywhere(days: usize, changes: Value) -> Value {
    let dates = json!({ "departure_date_from": day(1), "departure_date_to": day(days) });
    merged(merged(json!({ "from_airport": "Berlin", "nights": [3] }), dates), changes)
}

/// The lowest sum of one fare from each origin, on any of the days. Someone who lives there pays nothing.
pub fn lowest_sum(market: &Simulator, origins: &[&str], to: &str, days: usize, nights: &[u16]) -> Option<f64> {
    let sum = |(number, nights): (usize, &u16)| -> Option<f64> {
        let flying = origins.iter().filter(|from| **from != to);
        flying.map(|from| market.lowest_fare(&Cell::round_trip(from, to, day(number), *nights))).sum()
    };
    (1..=days).cartesian_product(nights).filter_map(sum).min_by(f64::total_cmp)
}

/// Every code that a request to the upstream has named as a destination.
pub fn destinations_asked(market: &Simulator) -> Vec<String> {
    let codes = |to: &Value| to.as_array().cloned().unwrap_or_else(|| vec![to.clone()]);
    let asked = market.requests().into_iter().flat_map(|request| codes(&request.body["to_airport"]));
    asked.map(|code| code.as_str().unwrap().to_owned()).unique().collect()
}

pub fn total(row: &Value) -> f64 {
    row["total_price_as_number"].as_f64().unwrap_or_else(|| panic!("no total in {row}"))
}

pub fn warns_of_long_waits(reply: &Value) -> bool {
    items(&reply["notices"]).iter().any(|notice| notice["kind"] == "long_waits_not_sought")
}

/// From home, through the stops, and home again.
#[derive(Clone, Debug)]
pub struct Tour {
    pub home: &'static str,
    /// Each with the nights that may be spent there.
    pub stops: Vec<(&'static str, Vec<usize>)>,
    /// It starts on one of the first this many days.
    pub starts: usize,
    pub any_order: bool,
    pub is_nonstop: bool,
}

impl Tour {
    pub fn new(home: &'static str, stops: &[&'static str], nights: &[usize], starts: usize) -> Self {
        let stops = stops.iter().map(|stop| (*stop, nights.to_vec())).collect();
        Self { home, stops, starts, any_order: false, is_nonstop: false }
    }

    pub fn in_any_order(self) -> Self {
        Self { any_order: true, ..self }
    }

    pub fn arguments(&self) -> Value {
        let first = json!({
            "from_airport": self.home, "to_airport": self.stops[0].0,
            "departure_date_from": day(1), "departure_date_to": day(self.starts),
        });
        let next = self.stops.iter().skip(1).map(|(stop, _)| *stop).chain([self.home]);
        let later = self.stops.iter().zip(next);
        let later = later
            .map(|((from, nights), to)| json!({ "from_airport": from, "to_airport": to, "nights_before": nights }));
        let legs = [first].into_iter().chain(later).collect_vec();
        json!({ "legs": legs, "any_order": self.any_order, "max_stops": self.is_nonstop.then_some(0) })
    }

    /// Tries every ticket of every leg, in every order that is allowed.
    pub fn lowest(&self, market: &Simulator) -> Option<f64> {
        let mut on_sale = OnSale { market, is_nonstop: self.is_nonstop, known: HashMap::new() };
        let orders = self.stops.iter().permutations(self.stops.len()).take(if self.any_order { usize::MAX } else { 1 });
        let mut totals = Vec::new();
        for order in orders {
            let firsts = (1..=self.starts).flat_map(|number| on_sale.tickets(self.home, order[0].0, day(number)));
            let is_day_trip = matches!(&order[..], [(_, nights)] if *nights == [0]);
            let lands_on_the_day = |ticket: &Ticket| ticket.legs[0].arrives.date() <= ticket.legs[0].departs.date();
            let firsts = firsts.filter(|ticket| !is_day_trip || lands_on_the_day(ticket));
            let mut reached = firsts.map(|ticket| (ticket.price, ticket.legs[0].arrives)).collect_vec();
            for (position, (from, nights)) in order.iter().enumerate() {
                let to = order.get(position + 1).map_or(self.home, |(stop, _)| stop);
                let leaving = reached.iter().cartesian_product(nights);
                let dates =
                    leaving.map(|((_, landed), nights)| add_days(landed.date(), *nights as i64)).unique().collect_vec();
                reached.sort_by(|one, other| one.0.total_cmp(&other.0));
                let mut next = Vec::new();
                for ticket in dates.into_iter().flat_map(|date| on_sale.tickets(from, to, date)) {
                    let leaves = ticket.legs[0].departs;
                    let before = reached.iter().find(|(_, landed)| {
                        let stay = days_between(landed.date(), leaves.date());
                        nights.contains(&(stay as usize))
                            && leaves.duration_since(*landed) >= SignedDuration::from_hours(4)
                    });
                    next.extend(before.map(|(price, _)| (price + ticket.price, ticket.legs[0].arrives)));
                }
                reached = next;
            }
            totals.extend(reached.into_iter().map(|(price, _)| price));
        }
        totals.into_iter().min_by(f64::total_cmp)
    }
}

struct OnSale<'a> {
    market: &'a Simulator,
    is_nonstop: bool,
    known: HashMap<(&'static str, &'static str, Date), Vec<Ticket>>,
}

impl OnSale<'_> {
    fn tickets(&mut self, from: &'static str, to: &'static str, date: Date) -> Vec<Ticket> {
        let cell = Cell { nonstop: self.is_nonstop, ..Cell::one_way(from, to, date) };
        self.known.entry((from, to, date)).or_insert_with(|| self.market.tickets(&cell, Party::default())).clone()
    }
}

/// Each row's tickets add up to its total, and follow each other by its nights and at least four hours.
fn assert_tours_hold_together(reply: &Reply) {
    let time = |value: &Value| value.as_str().unwrap().parse::<jiff::civil::DateTime>().unwrap();
    for row in reply.rows() {
        let tickets = items(&row["tickets"]);
        assert_eq!(tickets.iter().map(|ticket| ticket["price_as_number"].as_f64().unwrap()).sum::<f64>(), total(row));
        for ((one, next), nights) in tickets.iter().tuple_windows().zip(items(&row["nights"])) {
            let (landed, leaves) = (time(&one["arrives_at"]), time(&next["departs_at"]));
            assert_eq!(json!(days_between(landed.date(), leaves.date())), *nights);
            assert!(leaves.duration_since(landed) >= SignedDuration::from_hours(4), "{row}");
        }
    }
}

impl TestApp {
    pub async fn destinations(&self, arguments: Value) -> Reply {
        self.client().call(DESTINATIONS, arguments).await
    }

    pub async fn tours(&self, arguments: Value) -> Reply {
        let reply = self.client().call(TOURS, arguments).await;
        assert_tours_hold_together(&reply);
        reply
    }
}
