//! The questions, as Farescout's arguments and as the cells that they cover.

use jiff::{
    ToSpan,
    civil::{Date, Weekday, date},
};
use serde_json::{Value, json};
use simulator::{Cell, Simulator};

const MAY_FIRST: Date = date(2027, 5, 1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Flights,
    Hotels,
    Trips,
}

#[derive(Clone, Copy)]
pub struct Question {
    pub kind: Kind,
    pub from: &'static [&'static str],
    pub to: &'static [&'static str],
    /// Empty for a one-way.
    pub nights: &'static [u16],
    pub first: Date,
    pub days: usize,
    pub fridays_only: bool,
    pub adults: u8,
    pub nonstop: bool,
    pub exhaustive: bool,
}

pub const ONE_WAY_MONTH: Question = Question {
    kind: Kind::Flights,
    from: &["BER"],
    to: &["FCO"],
    nights: &[],
    first: MAY_FIRST,
    days: 31,
    fridays_only: false,
    adults: 1,
    nonstop: false,
    exhaustive: false,
};
pub const THREE_LENGTHS: Question = Question { nights: &[5, 6, 7], ..ONE_WAY_MONTH };
pub const THREE_CITIES: Question = Question { to: &["FCO", "ATH", "LIS"], ..THREE_LENGTHS };
pub const FRIDAYS: Question =
    Question { from: &["BER", "HAM"], nights: &[2], days: 92, fridays_only: true, ..ONE_WAY_MONTH };
pub const YEAR: Question = Question { nights: &[7], first: date(2027, 1, 5), days: 330, ..ONE_WAY_MONTH };
pub const HOTEL_MONTH: Question =
    Question { kind: Kind::Hotels, to: &["Rome"], nights: &[3], adults: 2, ..ONE_WAY_MONTH };
pub const TRIP_MONTH: Question = Question {
    kind: Kind::Trips,
    from: &["Berlin"],
    to: &["Lisbon", "Porto"],
    nights: &[4],
    adults: 2,
    ..ONE_WAY_MONTH
};

impl Question {
    pub fn tool(&self) -> &'static str {
        match self.kind {
            Kind::Flights if self.nights.is_empty() => "search_oneway_flights",
            Kind::Flights => "search_roundtrip_flights",
            Kind::Hotels => "search_hotels",
            Kind::Trips => "search_trips",
        }
    }

    /// A null is an argument left unset.
    pub fn arguments(&self, sort_by: Option<&str>) -> Value {
        let last = self.first + (self.days as i64 - 1).days();
        if self.kind == Kind::Hotels {
            return json!({
                "destination": self.to[0],
                "checkin_date_from": self.first.to_string(),
                "checkin_date_to": last.to_string(),
                "nights": self.nights,
                "adults": self.adults,
            });
        }
        json!({
            "from_airport": self.from,
            "to_airport": self.to,
            "departure_date_from": self.first.to_string(),
            "departure_date_to": last.to_string(),
            "departure_weekdays": self.fridays_only.then_some("friday"),
            "nights": self.nights,
            "adults": self.adults,
            "max_stops": self.nonstop.then_some(0),
            "exhaustive": self.exhaustive.then_some(true),
            "sort_by": sort_by,
        })
    }

    pub fn dates(&self) -> impl Iterator<Item = Date> {
        let wanted = |day: &Date| !self.fridays_only || day.weekday() == Weekday::Friday;
        self.first.series(1.day()).take(self.days).filter(wanted)
    }

    /// Each origin, destination and length.
    pub fn series(&self) -> Vec<(&'static str, &'static str, Option<u16>)> {
        let lengths = self.nights.iter().copied().map(Some).chain(self.nights.is_empty().then_some(None));
        itertools::iproduct!(lengths, self.from, self.to).map(|(nights, from, to)| (*from, *to, nights)).collect()
    }

    /// In the original's order: date, length, destination.
    pub fn cells(&self) -> Vec<Cell> {
        let cell = |(date, (from, to, nights))| Cell {
            nights,
            adults: self.adults,
            nonstop: self.nonstop,
            ..Cell::one_way(from, to, date)
        };
        itertools::iproduct!(self.dates(), self.series()).map(cell).collect()
    }

    /// Read from the market itself. A trip has none, as only its shortlist is meant to be priced.
    pub fn true_lowest(&self, market: &Simulator) -> Option<f64> {
        let lowest = |cell: &Cell| match self.kind {
            Kind::Flights => market.lowest_fare(cell),
            Kind::Hotels => market.lowest_stay(&cell.to, cell.date, cell.nights?, cell.adults),
            Kind::Trips => None,
        };
        self.cells().iter().filter_map(lowest).reduce(f64::min)
    }
}
