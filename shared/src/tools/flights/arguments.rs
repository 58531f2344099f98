//! What the flight tools accept.

use super::airlines::Airlines;
use crate::{
    fanout::MOST_REQUESTS,
    model::Cabin,
    search::flights::Sort,
    tools::arguments::{
        Bound, Choice, CurrencyCode, Flag, Int, Kind, List, OneOf, Places, Price, Problem, Required, Text, Unlisted,
        arguments,
        dates::{Day, Days, DaysOfWeek, Deadline, Nights, SkipCode},
        groups, scalar,
    },
};
use serde_json::Value;

groups! {
    struct OneWay {
        place: Where,
        departure: Departure,
        filters: Filters,
        travellers: Travellers,
        money: InCurrency,
        common: Common,
        options: Options,
        extras: Extras,
    }
}

groups! {
    struct RoundTrip {
        place: Where,
        departure: Departure,
        end: TripEnd,
        back: Return,
        filters: Filters,
        travellers: Travellers,
        money: InCurrency,
        common: Common,
        options: Options,
        extras: Extras,
    }
}

groups! {
    struct AnyTrip {
        place: Where,
        departure: Departure,
        end: TripEnd,
        back: Return,
        filters: Filters,
        travellers: Travellers,
        money: InCurrency,
        extras: Extras,
    }
}

type Stops = Int<0, 9>;
type Heads = Int<0, 9>;

arguments! {
    struct Where {
        /// IATA codes or names, as in "TLV" or "London, Paris". Up to 30.
        from_airport: Required<Places>,
        /// Likewise. A city means all its airports; a town, island, region or country its main ones.
        to_airport: Required<Places>,
        /// Adds up to four airports within this distance of the origin, each as an origin.
        nearby_km: Bound<1000>,
    }
}

arguments! {
    struct Departure {
        /// One date, YYYY-MM-DD.
        departure_date: Day,
        /// First date of a range.
        departure_date_from: Day,
        /// Last date of the range, up to 330 days ahead.
        departure_date_to: Day,
        /// A list of dates, in place of one date or a range.
        departure_dates: Days,
        /// Keeps departures on these days, as in ["friday"].
        departure_weekdays: DaysOfWeek,
        /// Local date and time by which to land, as in "2027-05-03T09:00". It can stand in for the dates.
        arrive_by: Deadline,
    }
}

arguments! {
    struct TripEnd {
        /// Trip lengths, as in [5, 6, 7].
        nights: Nights,
        /// A fixed return date, in place of nights.
        return_date: Day,
        /// Keeps returns on these days. With departure_weekdays it can stand in for nights.
        return_weekdays: DaysOfWeek,
        /// Local date, or date and time, by which the return has landed.
        back_by: Deadline,
    }
}

arguments! {
    struct Return {
        /// Most stops outbound, in place of max_stops.
        max_departure_stops: Stops,
        /// Most stops on the return, in place of max_stops.
        max_return_stops: Stops,
        /// Only these airlines outbound.
        departure_airline_codes: Airlines,
        /// Only these airlines on the return.
        return_airline_codes: Airlines,
        /// Earliest hour the return leaves.
        return_departure_time_min: Hour,
        /// Latest hour the return leaves.
        return_departure_time_max: Hour,
        /// Earliest hour the return lands.
        return_arrival_time_min: Hour,
        /// Latest hour the return lands.
        return_arrival_time_max: Hour,
        /// Returns paired with each outbound flight, 1-5. Default 2.
        returns_per_outbound: Int<1, 5>,
    }
}

arguments! {
    struct Filters {
        /// Most stops each way; 0 is nonstop.
        max_stops: Stops,
        /// The same as max_stops 0.
        nonstop: Unlisted<Flag>,
        /// Only these airlines, by name or IATA code.
        airline_codes: Airlines,
        /// Airlines to leave out, likewise.
        exclude_airline_codes: Airlines,
        /// Earliest local hour (0-23) the outbound flight leaves.
        departure_time_min: Hour,
        /// Latest hour it leaves.
        departure_time_max: Hour,
        /// Earliest hour it lands.
        arrival_time_min: Hour,
        /// Latest hour it lands.
        arrival_time_max: Hour,
        /// Highest fare for the whole party, in currency.
        max_price: Price,
        /// Longest travel time each way, layovers included.
        max_duration_hours: Bound<200>,
        /// Longest single layover.
        max_layover_hours: Bound<200>,
        /// Airports or cities not to connect at.
        exclude_layover_airports: Places,
    }
}

arguments! {
    struct Travellers {
        /// Default 1. A party has at most 9 travellers.
        adults: Int<1, 9>,
        /// Everyone, in place of adults.
        travellers: Unlisted<Int<1, 9>>,
        /// Aged 2-11. Searches with children are slower.
        children: Heads,
        /// Under 2, at most one for each adult.
        infants_on_lap: Heads,
        /// Under 2, with a seat.
        infants_in_seat: Heads,
        /// In place of the counts, a code for each traveller: 1 adult, 2 child, 3 lap infant, 4 seated infant.
        passengers: List<Heads, 9>,
        /// Cabin. Default economy.
        seat_type: OneOf<Cabin>,
    }
}

arguments! {
    struct InCurrency {
        /// ISO code. Default USD.
        currency: CurrencyCode,
    }
}

arguments! {
    #[derive(Default)]
    struct Common {
        /// A hard cap on this call's upstream requests, up to 300.
        max_searches: Int<1, MOST_REQUESTS>,
        /// From continue_with.
        progress: SkipCode,
    }
}

arguments! {
    #[derive(Default)]
    struct Options {
        /// Default best, which weighs price against travel time and stops.
        sort_by: OneOf<Sort>,
        /// The top rows, up to 50. Unset, a wide question gets about six that differ.
        limit: Int<1, 50>,
        /// Searches every combination live, at one request each, with no calendars.
        exhaustive: Flag,
        /// Returns the upstream's rows untouched.
        verbose: Flag,
        /// Forces the upstream's second data source on or off. Unset, it is a last resort.
        use_fallback: Flag,
        /// Combinations to leave out, from continue_with.
        skip_combinations: SkipCode,
        /// From continue_with: dates that cannot beat it are not searched.
        price_to_beat: Price,
    }
}

arguments! {
    struct Extras {
        /// Cannot be priced.
        checked_bags: Unlisted<Bags>,
        /// Cannot be priced.
        carry_on_bags: Unlisted<Bags>,
        /// Cannot be priced.
        exclude_basic_economy: Unlisted<Flag>,
        /// Cannot be priced.
        fare_brand: Unlisted<Text>,
    }
}

impl TripEnd {
    /// `None` for a one-way, which can have no filter on its return.
    pub fn if_any(&self, back: &Return) -> Result<Option<&Self>, Problem> {
        let is_given = self.nights.is_some()
            || self.return_date.is_some()
            || self.return_weekdays.is_some()
            || self.back_by.is_some();
        if !is_given && back.is_given() {
            return Err(Problem::new("nights", "is needed with a filter on the return. Give it, or return_date"));
        }
        Ok(is_given.then_some(self))
    }
}

impl Return {
    fn is_given(&self) -> bool {
        let hours = [
            self.return_departure_time_min,
            self.return_departure_time_max,
            self.return_arrival_time_min,
            self.return_arrival_time_max,
        ];
        let has_stops = self.max_departure_stops.is_some() || self.max_return_stops.is_some();
        let has_airlines = self.departure_airline_codes.is_some() || self.return_airline_codes.is_some();
        has_stops || has_airlines || hours.iter().any(Option::is_some)
    }
}

impl Choice for Cabin {
    const NAMES: &[(&str, Self)] = &[
        ("economy", Self::Economy),
        ("premium_economy", Self::PremiumEconomy),
        ("business", Self::Business),
        ("first", Self::First),
    ];
    const ALIASES: &[(&str, Self)] = &[
        ("1", Self::Economy),
        ("2", Self::PremiumEconomy),
        ("3", Self::Business),
        ("4", Self::First),
        ("coach", Self::Economy),
        ("economy class", Self::Economy),
        ("premium", Self::PremiumEconomy),
        ("business class", Self::Business),
        ("first class", Self::First),
    ];
}

impl Choice for Sort {
    const NAMES: &[(&str, Self)] = &[("best", Self::Best), ("price", Self::Price), ("duration", Self::Duration)];
    const ALIASES: &[(&str, Self)] = &[("overall", Self::Best), ("cheapest", Self::Price), ("fastest", Self::Duration)];
}

pub struct Hour;

impl Kind for Hour {
    type Value = usize;

    fn schema() -> Value {
        Int::<0, 23>::schema()
    }

    /// 8, "08:00" or "8 pm". The upstream filters by whole hours, so "08:30" cannot be honoured.
    /// Midnight is unset: as the start of a day or as its end, it rules nothing out.
    fn read(value: &Value) -> Result<Option<usize>, String> {
        let text = scalar(value)?.to_lowercase();
        match hour_in(&text) {
            Some(0) => Ok(None),
            Some(hour) => Ok(Some(hour)),
            None => Err("is not a whole hour from 0 to 23".into()),
        }
    }
}

/// `text` is in lower case.
fn hour_in(text: &str) -> Option<usize> {
    let number = |digits: &str| Int::<0, 23>::read(&digits.trim().trim_end_matches(":00").into()).ok().flatten();
    for (half_of_day, first_hour) in [("am", 0), ("pm", 12)] {
        if let Some(digits) = text.strip_suffix(half_of_day) {
            let hour @ 1..=12 = number(digits)? else { return None };
            return Some(first_hour + hour % 12);
        }
    }
    number(text)
}

/// A number of bags. "Yes" is one.
pub struct Bags;

impl Kind for Bags {
    type Value = usize;

    fn schema() -> Value {
        Int::<0, 9>::schema()
    }

    fn read(value: &Value) -> Result<Option<usize>, String> {
        if let Ok(wanted) = Flag::read(value) {
            return Ok(wanted.map(usize::from));
        }
        let complaint = "cannot be priced: our fares do not say which bags they include. Remove it, or give a number \
            of bags for a link to Google Flights";
        Int::<0, 9>::read(value).map_err(|_| complaint.into())
    }
}
