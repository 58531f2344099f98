//! The reply for several stays: figures for each, and the full list for the cheapest.

use super::{
    PropertyRow, Showing,
    question::{Availability, HotelsMatched, StaysAsked, ranking_for},
    rows::StayStatus,
};
use crate::{
    model::{Amount, Currency, Stay},
    replies::{
        Occasion,
        coverage::SearchCoverage,
        results::{Results, Row},
        schema::keys_may_be_null,
        size,
    },
    schedule::Cell,
    search::{
        Answer,
        stays::{HotelQuery, Hotels, Quote, StayState},
    },
    upstream::{Listing, stays::Target},
};
use itertools::Itertools;
use jiff::{Timestamp, civil::Date};
use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;
use std::collections::{BTreeMap, BTreeSet};

/// More stays than this that were not searched are only counted.
const MOST_UNSEARCHED_LISTED: usize = 31;

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct StaysBody {
    query: StaysAsked,
    #[serde(flatten)]
    matched: HotelsMatched,
    #[schemars(with = "String")]
    fetched_at: Timestamp,
    #[serialize_always]
    cheapest_overall: Option<Winner<Row<PropertyRow>>>,
    /// With several lengths, each one's winner while there is room: the lowest total is nearly always the shortest.
    #[schemars(with = "Option<BTreeMap<String, Winner<PropertySummary>>>")]
    cheapest_by_nights: Option<BTreeMap<usize, Winner<PropertySummary>>>,
    /// The stay that `results` are for, which is the cheapest.
    #[serialize_always]
    results_for_stay: Option<Nights>,
    #[serde(flatten)]
    pub results: Results<Row<PropertyRow>>,
    search_coverage: StayCoverage,
    /// By date.
    stays: Vec<StayEntry>,
    /// How many stays were not searched, where they are too many for `stays` to list.
    stays_not_searched: Option<usize>,
    /// Says so where dearer stays have no `cheapest` row.
    stays_note: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Nights {
    #[serde(flatten)]
    stay: Stay,
    nights: usize,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "StayWith{Property}")]
struct Winner<Property> {
    #[serde(flatten)]
    nights: Nights,
    total: Amount,
    price_per_night: Amount,
    currency: Currency,
    property: Property,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct PropertySummary {
    name: Option<String>,
    matched_name: Option<String>,
    price: Option<Amount>,
    review_score: Option<f64>,
    link: Option<String>,
}

/// Counts are null, not 0, where nothing is known: 0 would read as "no rooms".
#[derive(Serialize, JsonSchema)]
struct StayEntry {
    #[serde(flatten)]
    nights: Nights,
    search_status: StayStatus,
    reason: StayState,
    #[serde(flatten)]
    by_name: Option<NamedStay>,
    property_count: Option<usize>,
    priced_count: Option<usize>,
    cheapest_total: Option<Amount>,
    price_per_night: Option<Amount>,
    median_total: Option<Amount>,
    currency: Option<Currency>,
    cheapest: Option<Row<PropertyRow>>,
}

/// For a hotel by name.
#[derive(Serialize, JsonSchema)]
#[schemars(transform = keys_may_be_null)]
struct NamedStay {
    /// Null where nothing is known.
    availability: Option<Availability>,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
struct StayCoverage {
    #[serde(flatten)]
    common: SearchCoverage,
    #[schemars(with = "Vec<String>")]
    checkin_dates_searched: BTreeSet<Date>,
    stays_searched: BTreeSet<Stay>,
    /// Whole arguments for the same tool, which search what is missing.
    continue_with: Option<HotelQuery>,
}

impl StaysBody {
    pub fn new(answer: &Answer<Hotels>, occasion: &Occasion) -> Self {
        let hotels = &answer.found;
        let question = &hotels.question;
        let showing = Showing { listing: Listing::Booking, guests: question.guests, verbose: question.rows.verbose };
        let priced = hotels.priced();
        let cheapest = priced.first().copied();

        let searched = hotels.quotes.keys().copied().filter(|cell| hotels.state(*cell) != StayState::NotSearched);
        let searched = searched.collect_vec();
        let unsearched = question.grid.size() - searched.len();
        let lists_all = unsearched <= MOST_UNSEARCHED_LISTED;
        let stays_searched: BTreeSet<Stay> = searched.iter().map(|cell| question.stay(*cell)).collect();
        let mut listed = if lists_all { question.grid.cells().collect() } else { searched };
        listed.sort_by_key(|cell| question.stay(*cell));
        let has_several_lengths = !question.grid.cells().map(|cell| question.grid.nights(cell)).all_equal();

        let mut body = Self {
            query: StaysAsked::of_hotels(question, None),
            matched: HotelsMatched::new(hotels),
            fetched_at: occasion.now,
            cheapest_overall: cheapest.and_then(|quote| Winner::new(quote, showing.cheapest(quote)?)),
            cheapest_by_nights: None,
            results_for_stay: cheapest.map(|quote| Nights::new(quote.stay)),
            results: match cheapest {
                Some(quote) => showing.results(quote, ranking_for(&question.target), question.rows.most()),
                None => Results::new(Vec::new(), 0),
            },
            search_coverage: StayCoverage {
                common: SearchCoverage::new(answer, occasion),
                checkin_dates_searched: stays_searched.iter().map(|stay| stay.checkin_date).collect(),
                stays_searched,
                continue_with: hotels.continuation.clone(),
            },
            stays: listed.into_iter().map(|cell| StayEntry::new(hotels, cell)).collect(),
            stays_not_searched: (!lists_all).then_some(unsearched),
            stays_note: None,
        };
        if has_several_lengths {
            body.cheapest_by_nights = Some(cheapest_by_nights(&priced, showing, size::room_beside(&body)));
        }
        body.add_cheapest_rows(&priced, showing);
        body
    }

    /// Each stay gets its cheapest row while there is room, the cheapest stays first.
    fn add_cheapest_rows(&mut self, priced: &[&Quote], showing: Showing) {
        let room = if showing.verbose { usize::MAX } else { size::room_beside(self) };
        let rows = size::keep_within(room, priced.iter().map(|quote| showing.cheapest(quote)));
        if rows.len() < priced.len() {
            let (shown, all) = (rows.len(), priced.len());
            self.stays_note =
                Some(format!("To fit, only the {shown} cheapest of {all} priced stays show their hotel."));
        }
        for (quote, row) in priced.iter().zip(rows) {
            if let Ok(position) = self.stays.binary_search_by_key(&quote.stay, |entry| entry.nights.stay) {
                self.stays[position].cheapest = row;
            }
        }
    }
}

/// `priced` has the lowest total first.
fn cheapest_by_nights(priced: &[&Quote], showing: Showing, room: usize) -> BTreeMap<usize, Winner<PropertySummary>> {
    let winners = priced.iter().unique_by(|quote| quote.stay.nights()).filter_map(|quote| {
        let property = quote.cheapest()?;
        let summary = PropertySummary {
            name: property.name.as_deref().map(String::from),
            matched_name: property.matched.as_ref().and_then(|matched| matched.name.as_deref()).map(String::from),
            price: property.total.map(|total| total.amount),
            review_score: property.rating,
            link: showing.link(property, quote),
        };
        Some((quote.stay.nights(), Winner::new(quote, summary)?))
    });
    size::keep_within(room, winners).into_iter().collect()
}

impl Nights {
    fn new(stay: Stay) -> Self {
        Self { stay, nights: stay.nights() }
    }
}

impl<Property> Winner<Property> {
    fn new(quote: &Quote, property: Property) -> Option<Self> {
        let total = quote.lowest_total()?;
        Some(Self {
            nights: Nights::new(quote.stay),
            total: total.amount,
            price_per_night: total.per(quote.stay.nights()).amount,
            currency: total.currency,
            property,
        })
    }
}

impl StayEntry {
    fn new(hotels: &Hotels, cell: Cell) -> Self {
        let (stay, state) = (hotels.question.stay(cell), hotels.state(cell));
        let target = &hotels.question.target;
        let answered = hotels.quotes.get(&cell).filter(|quote| quote.page().is_some());
        let lowest = answered.and_then(Quote::lowest_total);
        Self {
            nights: Nights::new(stay),
            search_status: state.into(),
            reason: state,
            by_name: matches!(target, Target::Hotel { .. })
                .then(|| NamedStay { availability: Availability::of(target, state) }),
            property_count: answered.map(|quote| quote.properties().len()),
            priced_count: answered.map(Quote::priced_count),
            cheapest_total: lowest.map(|total| total.amount),
            price_per_night: lowest.map(|total| total.per(stay.nights()).amount),
            median_total: answered.and_then(Quote::median).map(|median| median.amount),
            currency: lowest.map(|total| total.currency),
            cheapest: None,
        }
    }
}
