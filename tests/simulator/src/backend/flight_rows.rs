//! An itinerary as the upstream writes it.

use super::{buy_link::buy_link, flight_request::FlightRequest, flights::Offer};
use crate::market::itinerary::Leg;
use jiff::civil::DateTime;
use serde_json::{Value, json};

/// Google's view of a whole search, which each of its rows repeats.
#[derive(Clone, Copy)]
pub(super) enum Insight {
    None,
    /// No band, and an empty string for a verdict.
    Blank,
    Band {
        low: u64,
        high: u64,
        lowest: u64,
    },
}

impl Insight {
    fn verdict(self) -> Option<&'static str> {
        match self {
            Self::None => None,
            Self::Blank => Some(""),
            Self::Band { low, lowest, .. } if lowest < low => Some("low"),
            Self::Band { high, lowest, .. } if lowest > high => Some("high"),
            Self::Band { .. } => Some("typical"),
        }
    }
}

pub(super) fn row(request: &FlightRequest, offer: &Offer) -> Value {
    let Offer { route, itinerary, price, insight } = offer;
    let (low, high) = match insight {
        Insight::Band { low, high, .. } => (Some(low), Some(high)),
        Insight::None | Insight::Blank => (None, None),
    };
    let mut row = json!({
        "price_range_in_relation_to_other_periods": insight.verdict(),
        "price_insights_low": low,
        "price_insights_high": high,
        "from_airport": route.from.label(),
        "to_airport": route.to.label(),
        "departure_date": request.date,
    });
    let mut set = |name: &str, value: Value| row[name] = value;
    let price_text = format!("{}{price}", request.currency.sign);
    let seconds = 60 * itinerary.minutes();
    let link = buy_link(request, itinerary);

    if let [outbound, back] = itinerary.legs.as_slice() {
        set("return_date", json!(back.departs.date()));
        set("total_price", price_text.into());
        set("total_price_as_number", json!(price));
        set("total_duration_seconds", seconds.into());
        set("total_stops", itinerary.stops().into());
        set("buy_link", link.into());
        for (name, leg) in [("departure", outbound), ("return", back)] {
            set(&format!("{name}_flight_departure_description"), time_text(leg.departs));
            set(&format!("{name}_flight_arrival_description"), time_text(leg.arrives));
            set(&format!("{name}_flight_airline"), leg.airline.name.into());
            set(&format!("{name}_flight_stops"), leg.layovers.len().into());
            set(&format!("{name}_flight_duration"), duration_text(leg.minutes));
            set(&format!("{name}_stops_info"), stops_info(leg));
        }
    } else {
        let leg = &itinerary.legs[0];
        set("price", price_text.into());
        set("price_as_number", json!(price));
        set("duration", duration_text(leg.minutes));
        set("duration_seconds", seconds.into());
        set("buy_link", link.into());
        set("airline", leg.airline.name.into());
        set("stops", leg.layovers.len().into());
        set("stops_info", stops_info(leg));
        set("departure_description", time_text(leg.departs));
        set("arrival_description", time_text(leg.arrives));
    }
    row
}

fn time_text(time: DateTime) -> Value {
    time.strftime("%-I:%M %p on %a, %b %-d").to_string().into()
}

fn duration_text(minutes: u32) -> Value {
    Value::String(match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        (hours, 0) => format!("{hours} hr"),
        (hours, minutes) => format!("{hours} hr {minutes} min"),
    })
}

fn stops_info(leg: &Leg) -> Value {
    let stops = leg.layovers.iter();
    stops
        .map(|stop| json!({"stop_airport": stop.airport.as_str(), "stop_duration_seconds": 60 * stop.minutes}))
        .collect()
}
