//! What the four live flight searches accept.

use super::fields::{self, Fields, nights_until, require, require_on_sale, whole};
use super::{Call, Invalid};
use crate::Endpoint;
use crate::market::{airports::Code, currency::Currency, fares::Route, itinerary::Leg, oracle::party_dollars};
use jiff::civil::Date;
use serde_json::Value;
use std::ops::RangeInclusive;

const ADULT: u32 = 1;
const LAP_INFANT: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Overall,
    Price,
    Duration,
}

pub(super) struct FlightRequest<'a> {
    pub routes: Vec<Route>,
    pub date: Date,
    pub nights: Option<u16>,
    pub currency: Currency,
    pub max_price: Option<u32>,
    pub cabin: u32,
    pub passengers: Vec<u32>,
    pub order: Order,
    pub limit: usize,
    pub strict: bool,
    /// One for each leg.
    pub filters: Vec<LegFilter<'a>>,
}

impl<'a> FlightRequest<'a> {
    pub fn read(call: &Call<'a>) -> Result<Self, Invalid> {
        let endpoint = call.endpoint;
        let mut fields = Fields::of(call.body)?;
        let (from, to) = if endpoint.is_multi_airport() {
            several_airports(&mut fields, endpoint)?
        } else {
            (one_airport(&mut fields, "from_airport")?, one_airport(&mut fields, "to_airport")?)
        };
        let date = fields.required("departure_date", Fields::date)?;
        require_on_sale("departure_date", date, call.today)?;
        let (nights, legs): (_, &[&str]) = if endpoint.is_round_trip() {
            fields.within("returns_per_outbound", 1..=5)?;
            let back = fields.required("return_date", Fields::date)?;
            (Some(nights_until("return_date", date, back)?), &["departure_", "return_"])
        } else {
            (None, &[""])
        };

        let limit = fields.count("limit")?.unwrap_or(10) as usize;
        let wants_fallback = fields.flag("use_fallback")? == Some(true);
        fields.flag("use_ext_proxy")?;
        if endpoint.is_multi_airport() {
            let problem = format_args!("limit is {limit}; the multi-airport endpoints take a limit of 1 to 20");
            require((1..=20).contains(&limit), "limit", problem)?;
            let problem = "the multi-airport endpoints use no fallback source; send false or omit it";
            require(!wants_fallback, "use_fallback", problem)?;
        }
        require(limit > 0, "limit", "must be 1 or more")?;

        let request = Self {
            routes: Route::between(&from, &to, nights),
            date,
            nights,
            currency: fields.currency()?,
            max_price: fields.count("max_price")?,
            cabin: fields.within("seat_type", 1..=4)?.unwrap_or(1),
            passengers: passengers(&mut fields)?,
            order: fields.get("sort_type", "Overall, Price or Duration", order)?.unwrap_or(Order::Overall),
            limit,
            strict: fields.flag("strict")?.unwrap_or(false),
            filters: legs.iter().map(|leg| LegFilter::read(&mut fields, leg)).collect::<Result<_, _>>()?,
        };
        fields.refuse_unknown()?;
        Ok(request)
    }

    /// What this party pays in this cabin and currency, given one adult's economy fare.
    pub fn price(&self, dollars: f64) -> u64 {
        self.currency.convert(party_dollars(dollars, &self.passengers, self.cabin))
    }

    pub fn takes_slow_path(&self) -> bool {
        self.passengers.iter().any(|&code| code != ADULT) || self.nights.is_some_and(|nights| nights > 32)
    }
}

fn order(value: &Value) -> Option<Order> {
    match value.as_str()? {
        "Overall" => Some(Order::Overall),
        "Price" => Some(Order::Price),
        "Duration" => Some(Order::Duration),
        _ => None,
    }
}

/// A list or a malformed code is not refused: it finds nothing. So does a city code, which is undocumented here.
fn one_airport(fields: &mut Fields, name: &str) -> Result<Vec<Code>, Invalid> {
    Ok(Code::parse(fields.required(name, Fields::text)?).filter(|code| !code.is_city()).into_iter().collect())
}

fn several_airports(fields: &mut Fields, endpoint: Endpoint) -> Result<(Vec<Code>, Vec<Code>), Invalid> {
    let (from, to) = (side(fields, "from_airport", endpoint)?, side(fields, "to_airport", endpoint)?);
    let (origins, destinations, pairs) = (from.len(), to.len(), from.len() * to.len());
    let problem = format_args!(
        "{origins} origins x {destinations} destinations is {pairs} airport pairs; \
         at most 8 pairs are searched in one request"
    );
    require(pairs <= 8, "to_airport", problem)?;
    if let Some(code) = to.iter().find(|code| from.contains(code)) {
        let problem = format_args!("{code} is on both sides; an airport can be an origin or a destination, not both");
        return Err(Invalid::new("to_airport", problem));
    }
    Ok((from, to))
}

fn side(fields: &mut Fields, name: &str, endpoint: Endpoint) -> Result<Vec<Code>, Invalid> {
    let codes = |value: &Value| -> Option<Vec<Code>> {
        let texts = value.as_str().map(|list| list.split(',').collect()).or_else(|| fields::texts(value))?;
        texts.iter().map(|text| Code::parse(text.trim())).collect::<Option<Vec<_>>>().filter(|codes| !codes.is_empty())
    };
    let mut side = Vec::new();
    for code in fields.required(name, |fields, name| fields.get(name, "1 to 4 three-letter codes", codes))? {
        if endpoint.is_round_trip() && code.is_city() {
            let airports = code.airports().iter().map(Code::to_string).collect::<Vec<_>>().join(", ");
            return Err(Invalid::new(name, format_args!("{code} is a city code; send its airports: {airports}")));
        }
        if !side.contains(&code) {
            side.push(code);
        }
    }
    if side.len() > 4 {
        return Err(Invalid::worded(
            name,
            format!("{name} names {} airports; at most 4 are allowed per side", side.len()),
        ));
    }
    Ok(side)
}

fn passengers(fields: &mut Fields) -> Result<Vec<u32>, Invalid> {
    let codes = |value: &Value| -> Option<Vec<u32>> {
        value.as_array()?.iter().map(|code| whole(code).filter(|code| (1..=4).contains(code))).collect()
    };
    let party = fields.get("passengers", "a list with one code of 1 to 4 for each traveller", codes)?;
    let party = party.unwrap_or_else(|| vec![ADULT]);
    let count = |kind| party.iter().filter(|&&code| code == kind).count();
    require(party.len() <= 9, "passengers", "at most 9 travellers")?;
    require(count(ADULT) > 0, "passengers", "at least one adult is needed")?;
    require(count(LAP_INFANT) <= count(ADULT), "passengers", "each infant on a lap needs an adult")?;
    Ok(party)
}

pub(super) struct LegFilter<'a> {
    max_stops: Option<u32>,
    only_airlines: Vec<&'a str>,
    excluded_airlines: Vec<&'a str>,
    departs: RangeInclusive<u32>,
    arrives: RangeInclusive<u32>,
}

impl<'a> LegFilter<'a> {
    /// `leg` is the part of each field's name that says which leg it is for.
    fn read(fields: &mut Fields<'a>, leg: &str) -> Result<Self, Invalid> {
        Ok(Self {
            max_stops: fields.count(&format!("max_{leg}stops"))?,
            only_airlines: fields.texts(&format!("{leg}airline_codes"))?.unwrap_or_default(),
            excluded_airlines: fields.texts(&format!("{leg}exclude_airline_codes"))?.unwrap_or_default(),
            departs: hours(fields, &format!("{leg}departure_time"))?,
            arrives: hours(fields, &format!("{leg}arrival_time"))?,
        })
    }

    pub fn allows(&self, leg: &Leg) -> bool {
        let is_among = |codes: &[&str]| codes.iter().any(|code| code.eq_ignore_ascii_case(leg.airline.code));
        self.max_stops.is_none_or(|most| leg.layovers.len() <= most as usize)
            && (self.only_airlines.is_empty() || is_among(&self.only_airlines))
            && !is_among(&self.excluded_airlines)
            && self.departs.contains(&(leg.departs.hour() as u32))
            && self.arrives.contains(&(leg.arrives.hour() as u32))
    }
}

/// The last hour counts whole: a maximum of 11 allows 11:55.
fn hours(fields: &mut Fields, name: &str) -> Result<RangeInclusive<u32>, Invalid> {
    let hour = |value: &Value| {
        whole(value).or_else(|| value.as_str()?.strip_suffix(":00")?.parse().ok()).filter(|hour| *hour <= 23)
    };
    let mut bound = |end| fields.get(&format!("{name}_{end}"), "a whole hour, 0 to 23", hour);
    Ok(bound("min")?.unwrap_or(0)..=bound("max")?.unwrap_or(23))
}
