//! A question about hotels, and the same written down as its tool's arguments.

use crate::{
    model::{Amount, Currency, Guests, Stay},
    schedule::{Cell, Grid},
    search::{
        Rows,
        query::{Schedule, if_set, unless},
    },
    upstream::stays::{HotelOrder, Target},
};
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

pub struct HotelQuestion {
    pub target: Target,
    pub grid: Grid,
    /// One stay, as against a range that happens to hold one.
    pub is_single: bool,
    pub guests: Guests,
    pub currency: Currency,
    /// The two-letter code of the country to see prices from.
    pub seen_from: Option<&'static str>,
    pub max_searches: Option<usize>,
    pub rows: Rows,
}

/// Whole arguments for a hotel tool. Defaults are left out.
#[skip_serializing_none]
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct HotelQuery {
    pub destination: Option<String>,
    pub filters: Option<Vec<&'static str>>,
    pub budget_per_night: Option<Amount>,
    pub sort_by: Option<HotelOrder>,
    pub hotel_name: Option<String>,
    pub area: Option<String>,
    pub free_cancellation: Option<bool>,
    #[schemars(with = "Option<String>")]
    pub checkin_date_from: Option<Date>,
    #[schemars(with = "Option<String>")]
    pub checkin_date_to: Option<Date>,
    #[schemars(with = "Option<Vec<String>>")]
    pub checkin_dates: Option<Vec<Date>>,
    pub nights: Option<Vec<usize>>,
    #[schemars(with = "Option<String>")]
    pub checkout_date: Option<Date>,
    pub adults: Option<usize>,
    pub children: Option<usize>,
    pub rooms: Option<usize>,
    pub currency: Option<Currency>,
    pub price_as_seen_from: Option<&'static str>,
    pub limit: Option<usize>,
    pub max_searches: Option<usize>,
    pub verbose: Option<bool>,
    /// An opaque code for the stays that need no search. It fits only these arguments.
    pub skip_combinations: Option<String>,
}

impl HotelQuestion {
    pub const USUAL_ADULTS: usize = 2;

    pub fn stay(&self, cell: Cell) -> Stay {
        Stay { checkin_date: cell.date, checkout_date: self.grid.end(cell).unwrap_or(cell.date) }
    }

    /// This question without its `finished` stays. `None` if no others are left, or they are too scattered to state.
    pub(super) fn query_without(&self, finished: &[Cell]) -> Option<HotelQuery> {
        let remainder = self.grid.remainder(finished, |routes| routes)?;
        let schedule = Schedule::of(&remainder);
        let target = match &self.target {
            Target::Destination { name, filters, budget_per_night, order } => HotelQuery {
                destination: Some(name.clone()),
                filters: unless(Vec::new(), filters.clone()),
                budget_per_night: *budget_per_night,
                sort_by: unless(HotelOrder::Price, *order),
                ..HotelQuery::default()
            },
            Target::Hotel { name, area, free_cancellation } => HotelQuery {
                hotel_name: Some(name.clone()),
                area: area.clone(),
                free_cancellation: if_set(*free_cancellation),
                ..HotelQuery::default()
            },
        };
        Some(HotelQuery {
            checkin_date_from: schedule.first,
            checkin_date_to: schedule.last,
            checkin_dates: schedule.dates,
            nights: schedule.nights,
            checkout_date: schedule.end,
            adults: unless(Self::USUAL_ADULTS, self.guests.adults),
            children: unless(0, self.guests.children),
            rooms: unless(1, self.guests.rooms),
            currency: unless(Currency::default(), self.currency),
            price_as_seen_from: self.seen_from,
            limit: self.rows.limit,
            max_searches: self.max_searches,
            verbose: if_set(self.rows.verbose),
            skip_combinations: remainder.skip_code,
            ..target
        })
    }
}
