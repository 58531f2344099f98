//! One itinerary of a search's answer: the facts that filter and rank it, and the row itself.

use crate::{
    money::{Currency, Price},
    places::Code,
    upstream::{loose::Loose, times::duration_seconds},
};
use bytes::Bytes;
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::{Map, Value};

/// Google's usual price range for a route and date.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub low: Price,
    pub high: Price,
}

impl Band {
    pub fn verdict(self, price: Price) -> &'static str {
        match price {
            _ if price < self.low => "low",
            _ if price > self.high => "high",
            _ => "typical",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Fare {
    raw: Bytes,
    pub from: Option<Code>,
    pub to: Option<Code>,
    pub departure: Option<Date>,
    pub return_date: Option<Date>,
    pub price: Option<Price>,
    /// As the booking link states it.
    pub currency: Option<Currency>,
    pub band: Option<Band>,
    /// All legs together, layovers included.
    pub seconds: Option<u32>,
    pub longest_leg_seconds: Option<u32>,
    pub stops: Option<u32>,
    pub layovers: Vec<Layover>,
    pub link: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Layover {
    /// Two when the connection changes airport.
    pub airports: Vec<Code>,
    pub seconds: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Row<'a> {
    from_airport: Loose<'a>,
    to_airport: Loose<'a>,
    departure_date: Loose<'a>,
    return_date: Loose<'a>,
    price_as_number: Loose<'a>,
    total_price_as_number: Loose<'a>,
    price_insights_low: Loose<'a>,
    price_insights_high: Loose<'a>,
    duration_seconds: Loose<'a>,
    total_duration_seconds: Loose<'a>,
    departure_flight_duration: Loose<'a>,
    return_flight_duration: Loose<'a>,
    stops: Loose<'a>,
    total_stops: Loose<'a>,
    stops_info: Loose<'a>,
    departure_stops_info: Loose<'a>,
    return_stops_info: Loose<'a>,
    buy_link: Loose<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Stop<'a> {
    stop_airport: Loose<'a>,
    stop_duration_seconds: Loose<'a>,
}

impl Fare {
    /// `text` is one element of `body`. An object with neither a price nor a link is not a fare.
    pub(super) fn read(text: &str, body: &Bytes) -> Option<Self> {
        let row: Row = serde_json::from_str(text).ok().filter(|_| text.starts_with('{'))?;
        let price = row.total_price_as_number.or(row.price_as_number).price();
        let link = row.buy_link.text().map(String::from).filter(|link| !link.is_empty());
        if price.is_none() && link.is_none() {
            return None;
        }
        let airport = |label: Loose| codes_in(&label.text()?).last();
        let leg_seconds = |duration: Loose| duration_seconds(&duration.text()?);
        let positive = |seconds: Loose| seconds.count().filter(|seconds| *seconds > 0);
        let both_legs = leg_seconds(row.departure_flight_duration).zip(leg_seconds(row.return_flight_duration));
        let band = row.price_insights_low.price().zip(row.price_insights_high.price());
        Some(Self {
            raw: body.slice_ref(text.as_bytes()),
            from: airport(row.from_airport),
            to: airport(row.to_airport),
            departure: row.departure_date.parse(),
            return_date: row.return_date.parse(),
            price,
            currency: link.as_deref().and_then(|link| Currency::parse(link.rsplit_once("&curr=")?.1.get(..3)?)),
            band: band.filter(|(low, high)| low <= high).map(|(low, high)| Band { low, high }),
            seconds: positive(row.total_duration_seconds.or(row.duration_seconds)),
            longest_leg_seconds: both_legs.map(|(out, back)| out.max(back)).or(positive(row.duration_seconds)),
            stops: row.total_stops.or(row.stops).count(),
            layovers: [row.stops_info, row.departure_stops_info, row.return_stops_info]
                .into_iter()
                .flat_map(|stops| stops.parse::<Vec<Stop>>().unwrap_or_default())
                .map(|stop| Layover {
                    airports: stop.stop_airport.text().map(|text| codes_in(&text).collect()).unwrap_or_default(),
                    seconds: stop.stop_duration_seconds.count(),
                })
                .collect(),
            link,
        })
    }

    /// What makes two rows the same itinerary.
    pub fn identity(&self) -> &[u8] {
        self.link.as_ref().map_or(&self.raw[..], String::as_bytes)
    }

    /// The upstream's row, untouched.
    pub fn row(&self) -> Map<String, Value> {
        serde_json::from_slice(&self.raw).unwrap_or_default()
    }
}

/// The airport codes in a label such as "Tel Aviv (TLV)".
fn codes_in(label: &str) -> impl Iterator<Item = Code> {
    let words = label.split(|c: char| !c.is_alphabetic());
    words.filter(|word| word.bytes().all(|letter| letter.is_ascii_uppercase())).filter_map(Code::parse)
}
