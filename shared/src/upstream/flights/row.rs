//! Reads one row of a fare search into a [`Fare`].

use super::{StatedTime, duration_seconds, stated_time};
use crate::{
    model::{Band, Currency, Fare, FareWording, Layover, Leg, LegWording, Source},
    places::Code,
    upstream::loose::Loose,
};
use bytes::Bytes;
use jiff::civil::Date;
use serde::Deserialize;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// More than any real leg has. It bounds what a malformed answer can make us hold.
const MOST_LAYOVERS: usize = 9;

/// Every row has the first group of fields. A one-way has the second too, and a round trip the other three.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Row<'a> {
    from_airport: Loose<'a>,
    to_airport: Loose<'a>,
    departure_date: Loose<'a>,
    price_insights_low: Loose<'a>,
    price_insights_high: Loose<'a>,
    buy_link: Loose<'a>,

    price: Loose<'a>,
    price_as_number: Loose<'a>,
    duration_seconds: Loose<'a>,
    departure_description: Loose<'a>,
    arrival_description: Loose<'a>,
    airline: Loose<'a>,
    stops: Loose<'a>,
    duration: Loose<'a>,
    stops_info: Stops<'a>,

    return_date: Loose<'a>,
    total_price: Loose<'a>,
    total_price_as_number: Loose<'a>,
    total_duration_seconds: Loose<'a>,
    total_stops: Loose<'a>,

    departure_flight_departure_description: Loose<'a>,
    departure_flight_arrival_description: Loose<'a>,
    departure_flight_airline: Loose<'a>,
    departure_flight_stops: Loose<'a>,
    departure_flight_duration: Loose<'a>,
    departure_stops_info: Stops<'a>,

    return_flight_departure_description: Loose<'a>,
    return_flight_arrival_description: Loose<'a>,
    return_flight_airline: Loose<'a>,
    return_flight_stops: Loose<'a>,
    return_flight_duration: Loose<'a>,
    return_stops_info: Stops<'a>,
}

type Stops<'a> = Loose<'a, Box<Stop<'a>>>;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Stop<'a> {
    stop_airport: Loose<'a>,
    stop_duration_seconds: Loose<'a>,
}

/// One leg's fields, whatever the row calls them.
struct LegFields<'r, 'a> {
    departs: &'r Loose<'a>,
    arrives: &'r Loose<'a>,
    airline: &'r Loose<'a>,
    stops: &'r Loose<'a>,
    duration: &'r Loose<'a>,
    seconds: Option<u32>,
    layovers: &'r Stops<'a>,
}

/// What was asked for, which fills in what a row leaves unsaid.
pub(super) struct Asked {
    /// `None` where several airports were asked for.
    pub from: Option<Code>,
    pub to: Option<Code>,
    pub departure: Date,
    pub return_date: Option<Date>,
    pub currency: Currency,
}

impl<'a> Row<'a> {
    /// An object with neither a price nor a link is not a fare.
    pub fn fare(&self, asked: &Asked, source: Source) -> Option<Fare> {
        let answer = &source.answer;
        let amount = self.total_price_as_number.amount().or(self.price_as_number.amount());
        let link = self.buy_link.kept_from(answer);
        if amount.is_none() && link.is_none() {
            return None;
        }
        let currency = link.as_deref().and_then(currency_in).unwrap_or(asked.currency);
        let from = self.from_airport.text().and_then(last_code).or(asked.from);
        let to = self.to_airport.text().and_then(last_code).or(asked.to);

        let outbound_fields = if asked.return_date.is_some() { self.outbound() } else { self.only_leg() };
        let outbound = outbound_fields.leg(from, to, asked.departure, answer);
        let inbound = asked.return_date.map(|date| self.inbound().leg(to, from, date, answer));
        Some(Fare {
            id: self.id(),
            price: amount.map(|amount| amount.of(currency)),
            band: self.band(),
            departure_date: self.departure_date.text().and_then(|date| date.parse().ok()),
            return_date: self.return_date.text().and_then(|date| date.parse().ok()),
            seconds: positive(&self.total_duration_seconds).or(positive(&self.duration_seconds)),
            stops: self.total_stops.count().or(self.stops.count()),
            wording: FareWording {
                from: self.from_airport.kept_from(answer),
                to: self.to_airport.kept_from(answer),
                price: self.total_price.kept_from(answer).or_else(|| self.price.kept_from(answer)),
            },
            outbound,
            inbound,
            link,
            source,
        })
    }

    /// A link names its flights. Without one, the times and the price tell rows apart.
    fn id(&self) -> u64 {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        if let Some(link) = self.buy_link.text() {
            return hasher.hash_one(link);
        }
        let legs = [self.only_leg(), self.outbound(), self.inbound()];
        let legs = legs.map(|leg| [leg.departs.text(), leg.arrives.text(), leg.airline.text(), leg.duration.text()]);
        let ends = [&self.from_airport, &self.to_airport, &self.departure_date, &self.return_date].map(Loose::text);
        let prices = [self.price_as_number.amount(), self.total_price_as_number.amount()];
        hasher.hash_one((legs, ends, prices))
    }

    fn band(&self) -> Option<Band> {
        let band = Band { low: self.price_insights_low.amount()?, high: self.price_insights_high.amount()? };
        (band.low <= band.high).then_some(band)
    }

    fn only_leg(&self) -> LegFields<'_, 'a> {
        LegFields {
            departs: &self.departure_description,
            arrives: &self.arrival_description,
            airline: &self.airline,
            stops: &self.stops,
            duration: &self.duration,
            seconds: positive(&self.duration_seconds),
            layovers: &self.stops_info,
        }
    }

    fn outbound(&self) -> LegFields<'_, 'a> {
        LegFields {
            departs: &self.departure_flight_departure_description,
            arrives: &self.departure_flight_arrival_description,
            airline: &self.departure_flight_airline,
            stops: &self.departure_flight_stops,
            duration: &self.departure_flight_duration,
            seconds: None,
            layovers: &self.departure_stops_info,
        }
    }

    fn inbound(&self) -> LegFields<'_, 'a> {
        LegFields {
            departs: &self.return_flight_departure_description,
            arrives: &self.return_flight_arrival_description,
            airline: &self.return_flight_airline,
            stops: &self.return_flight_stops,
            duration: &self.return_flight_duration,
            seconds: None,
            layovers: &self.return_stops_info,
        }
    }
}

impl LegFields<'_, '_> {
    fn leg(&self, from: Option<Code>, to: Option<Code>, date: Date, answer: &Bytes) -> Leg {
        let stops = self.layovers.list().unwrap_or_default().iter().filter_map(Loose::object);
        let mut leg = Leg {
            from,
            to,
            seconds: self.seconds.or_else(|| duration_seconds(self.duration.text()?)),
            stops: self.stops.count(),
            layovers: stops.take(MOST_LAYOVERS).map(|stop| stop.layover(answer)).collect(),
            wording: LegWording {
                departs: self.departs.kept_from(answer),
                arrives: self.arrives.kept_from(answer),
                duration: self.duration.kept_from(answer),
                airlines: self.airline.kept_from(answer),
            },
            ..Leg::default()
        };
        let stated = |time: &Loose| stated_time(time.text()?, date);
        leg.departs = match stated(self.departs) {
            Some(StatedTime::Dated(time)) => Some(time),
            Some(StatedTime::ClockOnly(clock)) => Some(date.to_datetime(clock)),
            None => None,
        };
        leg.arrives = match stated(self.arrives) {
            Some(StatedTime::Dated(time)) => Some(time),
            Some(StatedTime::ClockOnly(clock)) => leg.landing_at(clock),
            None => None,
        };
        leg
    }
}

impl Stop<'_> {
    fn layover(&self, answer: &Bytes) -> Layover {
        let label = self.stop_airport.text().unwrap_or_default();
        Layover {
            lands_at: codes_in(label).next(),
            leaves_from: last_code(label),
            seconds: self.stop_duration_seconds.count(),
            wording: self.stop_airport.kept_from(answer),
        }
    }
}

fn positive(seconds: &Loose) -> Option<u32> {
    seconds.count().filter(|seconds| *seconds > 0)
}

/// Rows state no currency, but their links do.
fn currency_in(link: &str) -> Option<Currency> {
    let (_, rest) = link.rsplit_once("&curr=")?;
    Currency::parse(rest.get(..3)?)
}

/// The airport codes in a label such as "Tel Aviv (TLV)".
fn codes_in(label: &str) -> impl DoubleEndedIterator<Item = Code> {
    let words = label.split(|c: char| !c.is_alphabetic());
    words.filter(|word| word.bytes().all(|letter| letter.is_ascii_uppercase())).filter_map(Code::parse)
}

fn last_code(label: &str) -> Option<Code> {
    codes_in(label).next_back()
}
