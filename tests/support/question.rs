//! A flight question that knows its own right answer, by trying every itinerary in the simulated market.

use super::flights::{ONE_WAY, ROUND_TRIP};
use jiff::{
    ToSpan,
    civil::{Date, date},
};
use serde_json::{Value, json};
use simulator::{Cell, Party, Simulator, Ticket, TicketLeg};

/// How far the top row's score may be above the true best.
const BEST_MARGIN: f64 = 1.25;
/// The server may add a score's terms in another order.
const ROUNDING: f64 = 1e-6;

pub fn on_paused_time<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap().block_on(work)
}

/// Whether a reply claims that nothing better was left unasked.
pub fn looks_complete(reply: &Value) -> bool {
    matches!(reply["search_status"].as_str(), Some("ok" | "empty")) && reply["search_coverage"]["truncated"] != true
}

#[derive(Clone, Debug)]
pub struct Question {
    /// Airport or city codes.
    pub from: Vec<&'static str>,
    pub to: Vec<&'static str>,
    pub first: Date,
    pub days: usize,
    /// Empty for a one-way.
    pub nights: Vec<u16>,
    pub adults: u8,
    pub children: u8,
    /// Otherwise the default order, `best`.
    pub by_price: bool,
    pub limit: Option<usize>,
    pub max_searches: Option<usize>,
    pub filters: Filters,
}

#[derive(Clone, Debug, Default)]
pub struct Filters {
    pub max_stops: Option<usize>,
    pub airlines: Vec<&'static str>,
    pub excluded_airlines: Vec<&'static str>,
    /// These three hours are the outbound flight's.
    pub departs_from: Option<i8>,
    pub departs_until: Option<i8>,
    pub arrives_until: Option<i8>,
    pub return_departs_from: Option<i8>,
    pub max_price: Option<u32>,
    pub max_duration_hours: Option<u32>,
    pub max_layover_hours: Option<u32>,
    pub excluded_layovers: Vec<&'static str>,
}

impl Question {
    /// Any day in May 2027, for one adult, with nothing else set.
    pub fn month(from: &'static str, to: &[&'static str], nights: &[u16]) -> Self {
        Self {
            from: vec![from],
            to: to.to_vec(),
            first: date(2027, 5, 1),
            days: 31,
            nights: nights.to_vec(),
            adults: 1,
            children: 0,
            by_price: false,
            limit: None,
            max_searches: None,
            filters: Filters::default(),
        }
    }

    pub fn tool(&self) -> &'static str {
        if self.nights.is_empty() { ONE_WAY } else { ROUND_TRIP }
    }

    pub fn arguments(&self) -> Value {
        let filters = &self.filters;
        let mut arguments = json!({
            "from_airport": self.from,
            "to_airport": self.to,
            "departure_date_from": self.first,
            "departure_date_to": self.first + (self.days as i64 - 1).days(),
            "nights": self.nights,
            "adults": self.adults,
            "children": (self.children > 0).then_some(self.children),
            "sort_by": self.by_price.then_some("price"),
            "limit": self.limit,
            "max_searches": self.max_searches,
            "max_stops": filters.max_stops,
            "airline_codes": filters.airlines,
            "exclude_airline_codes": filters.excluded_airlines,
            "departure_time_min": filters.departs_from,
            "departure_time_max": filters.departs_until,
            "arrival_time_max": filters.arrives_until,
            "return_departure_time_min": filters.return_departs_from,
            "max_price": filters.max_price,
            "max_duration_hours": filters.max_duration_hours,
            "max_layover_hours": filters.max_layover_hours,
            "exclude_layover_airports": filters.excluded_layovers,
        });
        arguments.as_object_mut().unwrap().retain(|_, value| !value.is_null() && *value != json!([]));
        arguments
    }

    pub fn cells(&self) -> Vec<Cell> {
        let mut lengths: Vec<Option<u16>> = self.nights.iter().copied().map(Some).collect();
        if lengths.is_empty() {
            lengths.push(None);
        }
        let mut cells = Vec::new();
        for day in self.first.series(1.day()).take(self.days) {
            for (from, to, &nights) in itertools::iproduct!(&self.from, &self.to, &lengths) {
                cells.push(Cell { nights, adults: self.adults, ..Cell::one_way(from, to, day) });
            }
        }
        cells
    }

    /// The lowest price, or the best score, of all that pass the filters. `None` if nothing does.
    pub fn true_best(&self, market: &Simulator) -> Option<f64> {
        let party = Party { children: self.children, ..Party::default() };
        let mut ranks = Vec::new();
        for cell in self.cells() {
            for ticket in market.tickets(&cell, party) {
                if self.filters.pass(&ticket) {
                    ranks.push(self.rank(ticket.price, f64::from(ticket.minutes()) / 60.0, ticket.stops() as f64));
                }
            }
        }
        ranks.into_iter().reduce(f64::min)
    }

    /// Whether the best of `top_rows` is a right answer. Each is the first row of a reply.
    pub fn judge(&self, market: &Simulator, top_rows: &[Value]) -> Result<(), String> {
        let found = top_rows.iter().map(|row| self.rank_of_row(row)).reduce(f64::min);
        let (measure, margin) = if self.by_price { ("price", 1.0) } else { ("score", BEST_MARGIN) };
        match (found, self.true_best(market)) {
            (None, None) => Ok(()),
            (None, Some(best)) => Err(format!("no row, though a fare with a {measure} of {best:.0} passes")),
            (Some(found), None) => Err(format!("a row with a {measure} of {found:.0}, though no fare passes")),
            (Some(found), Some(best)) if (best - ROUNDING..=best * margin + ROUNDING).contains(&found) => Ok(()),
            (Some(found), Some(best)) => Err(format!("a {measure} of {found:.0}, and the true best is {best:.0}")),
        }
    }

    fn rank_of_row(&self, row: &Value) -> f64 {
        let prefix = if self.nights.is_empty() { "" } else { "total_" };
        let number = |key: &str| row[format!("{prefix}{key}")].as_f64().unwrap_or_else(|| panic!("no {key}: {row}"));
        self.rank(number("price_as_number"), number("duration_seconds") / 3600.0, number("stops"))
    }

    /// The score is the one in docs/planning.md.
    fn rank(&self, price: f64, hours: f64, stops: f64) -> f64 {
        if self.by_price { price } else { price * (1.0 + 0.03 * hours + 0.10 * stops) }
    }
}

impl Filters {
    fn pass(&self, ticket: &Ticket) -> bool {
        self.max_price.is_none_or(|most| ticket.price <= f64::from(most))
            && self.pass_hours(ticket)
            && ticket.legs.iter().all(|leg| self.pass_leg(leg))
    }

    fn pass_hours(&self, ticket: &Ticket) -> bool {
        let outbound = &ticket.legs[0];
        if let (Some(back), Some(earliest)) = (ticket.legs.get(1), self.return_departs_from)
            && back.departs.hour() < earliest
        {
            return false;
        }
        self.departs_from.is_none_or(|hour| outbound.departs.hour() >= hour)
            && self.departs_until.is_none_or(|hour| outbound.departs.hour() <= hour)
            && self.arrives_until.is_none_or(|hour| outbound.arrives.hour() <= hour)
    }

    fn pass_leg(&self, leg: &TicketLeg) -> bool {
        for layover in &leg.layovers {
            let is_too_long = self.max_layover_hours.is_some_and(|hours| layover.minutes > 60 * hours);
            if is_too_long || self.excluded_layovers.contains(&layover.airport.as_str()) {
                return false;
            }
        }
        self.max_stops.is_none_or(|most| leg.layovers.len() <= most)
            && (self.airlines.is_empty() || self.airlines.contains(&leg.airline))
            && !self.excluded_airlines.contains(&leg.airline)
            && self.max_duration_hours.is_none_or(|hours| leg.minutes <= 60 * hours)
    }
}

/// A reply's first row, if it has one.
pub fn top_row(reply: &Value) -> Option<Value> {
    reply["results"].get(0).cloned()
}
