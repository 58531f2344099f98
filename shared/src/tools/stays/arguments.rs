//! What the tools for stays have in common.

use crate::{
    fanout::MOST_REQUESTS,
    model::{Guests, Stay},
    places,
    schedule::Grid,
    search::{Notice, Rows, stays::HotelQuestion},
    tools::arguments::{
        CurrencyCode, Flag, Int, Kind, List, Problem, Required, Text, Unlisted, adults_among, arguments, choose,
        dates::{self, Day, Days, DaysOfWeek, MOST_DATES, Nights, SkipCode, When},
        scalar,
    },
    upstream::stays::FILTERS,
};
use itertools::Itertools;
use jiff::civil::Date;
use serde_json::{Value, json};

/// About as far ahead as Booking.com sells.
const HORIZON_DAYS: i64 = MOST_DATES as i64 - 1;

arguments! {
    struct Destination {
        /// A city, region or landmark, as in "Rome" or "Lisbon, Portugal".
        destination: Required<Text>,
        /// Rows returned, up to 50. Default 10.
        limit: Int<1, 50>,
    }
}

arguments! {
    struct OneStay {
        /// YYYY-MM-DD.
        checkin_date: Required<Day>,
        /// YYYY-MM-DD, after checkin_date.
        checkout_date: Required<Day>,
    }
}

arguments! {
    struct ManyStays {
        /// One check-in date, YYYY-MM-DD.
        checkin_date: Day,
        /// First check-in date of a range.
        checkin_date_from: Day,
        /// Last check-in date of the range.
        checkin_date_to: Day,
        /// A list of check-in dates, in place of one date or a range.
        checkin_dates: Days,
        /// Keeps check-ins on these days, as in ["friday"].
        checkin_weekdays: DaysOfWeek,
        /// A fixed checkout date. This or nights is required.
        checkout_date: Day,
        /// Stay lengths, as in [3] or [2, 3, 7].
        nights: Nights,
        /// For several stays, a hard cap on upstream requests. Each stay is one.
        max_searches: Int<1, MOST_REQUESTS>,
        /// Stays to leave out, from continue_with.
        skip_combinations: SkipCode,
    }
}

arguments! {
    struct Party {
        /// Default 2.
        adults: Int<1, 30>,
        /// Everyone, in place of adults.
        guests: Unlisted<Int<1, 30>>,
        /// Default 0.
        children: Int<0, 10>,
        /// ISO code. Default USD.
        currency: CurrencyCode,
        /// Returns the upstream's rows untouched.
        verbose: Flag,
    }
}

arguments! {
    struct Rooms {
        /// Default 1. The fullest room is priced, and the total for all is an estimate.
        rooms: Int<1, 15>,
    }
}

arguments! {
    struct SeenFrom {
        /// The country to see Booking.com's prices from, by two-letter code. They can differ.
        price_as_seen_from: Country,
    }
}

impl Party {
    pub fn guests(&self) -> Result<Guests, Problem> {
        let children = self.children.unwrap_or(0);
        let adults = adults_among("guests", self.guests, self.adults, children)?;
        Ok(Guests::in_one_room(adults.unwrap_or(HotelQuestion::USUAL_ADULTS), children))
    }

    pub fn rows(&self, limit: Option<usize>) -> Rows {
        Rows { limit, verbose: self.verbose.unwrap_or_default() }
    }
}

impl Rooms {
    /// Shares the guests out among the rooms.
    pub fn hold(&self, guests: Guests, notes: &mut Vec<Notice>) -> Result<Guests, Problem> {
        let rooms = self.rooms.unwrap_or(1);
        if rooms > guests.adults {
            let complaint = format!("{rooms} is more than adults ({}). Give adults for all the rooms", guests.adults);
            return Err(Problem::new("rooms", complaint));
        }
        let guests = Guests { rooms, ..guests };
        if rooms > 1 {
            notes.push(Notice::RoomsEstimated { rooms, priced_room: guests.fullest_room() });
        }
        Ok(guests)
    }
}

impl OneStay {
    pub fn stay(&self, today: Date) -> Result<Stay, Problem> {
        let when =
            When { prefix: "checkin", date: Some(self.checkin_date), from: None, to: None, list: None, weekdays: None };
        let days = when.days(today, HORIZON_DAYS, &mut Vec::new())?;
        dates::lengths("checkout_date", Some(self.checkout_date), None, &days, &mut Vec::new())?;
        Ok(Stay { checkin_date: self.checkin_date, checkout_date: self.checkout_date })
    }
}

impl ManyStays {
    /// The stays asked for, and whether they are one stay as against a range that happens to hold one.
    pub fn grid(&self, today: Date, notes: &mut Vec<Notice>) -> Result<(Grid, bool), Problem> {
        let when = When {
            prefix: "checkin",
            date: self.checkin_date,
            from: self.checkin_date_from,
            to: self.checkin_date_to,
            list: self.checkin_dates.clone(),
            weekdays: self.checkin_weekdays.clone(),
        };
        let days = when.days(today, HORIZON_DAYS, notes)?;
        let lengths = dates::lengths("checkout_date", self.checkout_date, self.nights.clone(), &days, notes)?;
        // One route, which needs no name.
        let grid = Grid::new(vec![String::new()], &days, lengths, &[]);
        let is_single = self.checkin_date.is_some() && grid.size() == 1;
        if is_single && let Some(cap) = self.max_searches {
            return Err(Problem::new("max_searches", format!("{cap} caps a range, and this is one stay. Remove it")));
        }
        Ok((dates::skip(grid, self.skip_combinations.as_deref())?, is_single))
    }
}

/// Booking.com's filters, each once.
pub struct Filters;

type FilterList = List<Filter, 48>;

impl Kind for Filters {
    type Value = Vec<&'static str>;

    fn schema() -> Value {
        FilterList::schema()
    }

    fn read(value: &Value) -> Result<Option<Self::Value>, String> {
        let Some(filters) = FilterList::read(value)? else { return Ok(None) };
        Ok(Some(filters.into_iter().unique().collect()))
    }
}

struct Filter;

impl Kind for Filter {
    type Value = &'static str;

    fn schema() -> Value {
        json!({ "type": "string", "enum": FILTERS })
    }

    fn read(value: &Value) -> Result<Option<&'static str>, String> {
        choose(value, FILTERS.into_iter().map(|name| (name, name)), &[]).map(Some)
    }
}

pub struct Country;

impl Kind for Country {
    type Value = &'static str;

    fn schema() -> Value {
        Text::schema()
    }

    fn read(value: &Value) -> Result<Option<&'static str>, String> {
        Ok(Some(places::country(&scalar(value)?).ok_or("is not a two-letter country code, such as DE or JP")?))
    }
}
