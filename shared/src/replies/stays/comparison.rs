//! The reply of `compare_hotel_rates`.

use super::{PropertyRow, Showing, rows::StayStatus};
use crate::{
    model::{Amount, Currency, Guests, Stay},
    replies::{
        Occasion,
        results::{Results, Row},
        sentences::reason_for_skipping,
    },
    search::stays::{Comparison, ComparisonQuestion, PricedSource, Ranking, SkippedSource, StayState},
    text::counted,
    upstream::{Denial, Listing},
};
use itertools::Itertools;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

const TOP_ROWS: usize = 3;

#[derive(Serialize, JsonSchema)]
pub struct ComparisonBody {
    /// What to read before calling one source cheaper.
    caveats: Vec<String>,
    destination: String,
    #[serde(flatten)]
    stay: Stay,
    nights: usize,
    #[serde(flatten)]
    guests: Guests,
    currency: Currency,
    #[schemars(with = "String")]
    fetched_at: Timestamp,
    /// The sources whose keys worked.
    providers: Vec<Provider>,
    providers_skipped: Vec<SkippedProvider>,
    #[serde(flatten)]
    pub results: Results<Row<PropertyRow>>,
}

/// Its figures cover priced rows only, and are null where nothing is known.
#[derive(Serialize, JsonSchema)]
struct Provider {
    provider: Listing,
    search_status: StayStatus,
    search_reason: SearchReason,
    count: Option<usize>,
    cheapest_total: Option<Amount>,
    cheapest_name: Option<String>,
    cheapest_link: Option<String>,
    median_total: Option<Amount>,
    currency: Option<Currency>,
    rating_scale: u8,
    taxes_included: Option<bool>,
    #[schemars(with = "Option<String>")]
    retrieved_at: Option<Timestamp>,
    /// Its cheapest few.
    top: Vec<Row<PropertyRow>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum SearchReason {
    State(StayState),
    /// Why it gave no answer.
    Failure(String),
}

#[derive(Serialize, JsonSchema)]
struct SkippedProvider {
    provider: Listing,
    /// no_key, key_rejected or not_subscribed.
    reason: &'static str,
    subscribe_url: String,
}

impl ComparisonBody {
    pub fn new(comparison: &Comparison, occasion: &Occasion) -> Self {
        let Comparison { question, priced, skipped } = comparison;
        let rows = priced.iter().flat_map(|source| rows_of(source, question, question.rows.most()));
        let found = priced.iter().map(|source| source.quote.properties().len()).sum();
        let skip = |source: &SkippedSource| SkippedProvider {
            provider: source.listing,
            reason: reason_for_skipping(source.problem),
            subscribe_url: occasion.site.signup_url(source.listing),
        };
        Self {
            caveats: caveats(comparison),
            destination: question.destination.clone(),
            stay: question.stay,
            nights: question.stay.nights(),
            guests: question.guests,
            currency: question.currency,
            fetched_at: occasion.now,
            providers: priced.iter().map(|source| Provider::new(source, question, occasion)).collect(),
            providers_skipped: skipped.iter().map(skip).collect(),
            results: Results::new(rows.collect(), found),
        }
    }
}

impl Provider {
    fn new(source: &PricedSource, question: &ComparisonQuestion, occasion: &Occasion) -> Self {
        let (quote, showing) = (&source.quote, showing(source, question));
        let is_answered = quote.page().is_some();
        let search_reason = match quote.failure() {
            _ if source.spent.report.denial == Some(Denial::QuotaSpent) => {
                SearchReason::Failure("quota_exhausted".into())
            }
            Some(failure) => SearchReason::Failure(failure.to_string()),
            None => SearchReason::State(quote.state()),
        };
        Self {
            provider: source.listing,
            search_status: if is_answered { quote.state().into() } else { StayStatus::Degraded },
            search_reason,
            count: is_answered.then(|| quote.priced_count()),
            cheapest_total: quote.lowest_total().map(|total| total.amount),
            cheapest_name: quote.cheapest().and_then(|property| property.name.as_deref()).map(String::from),
            cheapest_link: quote.cheapest().and_then(|property| showing.link(property, quote)),
            median_total: quote.median().map(|median| median.amount),
            currency: is_answered.then_some(quote.currency),
            rating_scale: showing.rating_scale(),
            taxes_included: (source.listing == Listing::Booking).then_some(true),
            retrieved_at: is_answered.then_some(occasion.now),
            top: rows_of(source, question, TOP_ROWS),
        }
    }
}

fn showing(source: &PricedSource, question: &ComparisonQuestion) -> Showing {
    Showing { listing: source.listing, guests: question.guests, verbose: question.rows.verbose }
}

/// Here the sources' rows stand side by side, so each says whose it is.
fn rows_of(source: &PricedSource, question: &ComparisonQuestion, most: usize) -> Vec<Row<PropertyRow>> {
    let showing = showing(source, question);
    let mut rows = showing.results(&source.quote, Ranking::LowestTotal, most).results;
    for row in &mut rows {
        match row {
            Row::Ours(row) => {
                row.provider = Some(source.listing);
                row.rating_scale = Some(showing.rating_scale());
            }
            Row::Original(row) => {
                row.insert("provider".into(), source.listing.id().into());
                row.insert("rating_scale".into(), showing.rating_scale().into());
            }
        }
    }
    rows
}

fn caveats(Comparison { question, priced, .. }: &Comparison) -> Vec<String> {
    let mut caveats =
        vec!["Figures cover each source's first page in its usual order, not all that it sells.".to_owned()];
    if priced.len() > 1 {
        caveats.push(
            "Booking.com rates out of 10 and Airbnb out of 5, on different habits; the scores do not convert.".into(),
        );
        caveats.push("Booking.com totals include taxes. Airbnb totals include fees, and may not include taxes.".into());
        let booking_only = question.booking_only_arguments();
        if !booking_only.is_empty() {
            caveats.push(format!("{} applied to Booking.com only.", booking_only.join(" and ")));
        }
    }
    let currencies = priced.iter().filter_map(|source| source.quote.lowest_total()).map(|total| total.currency);
    if let Some((one, other)) = currencies.dedup().collect_tuple() {
        caveats.push(format!(
            "The sources answered in {one} and {other}, so their totals are not comparable. Nothing was converted."
        ));
    }
    for source in priced {
        let shifted = source.quote.properties().iter().filter(|property| property.is_for_other_dates).count();
        if shifted > 0 {
            let (name, listings) = (source.listing.id(), counted(shifted, "listing"));
            caveats.push(format!("{name} priced {listings} for other dates, which count in no figure."));
        }
    }
    caveats
}
