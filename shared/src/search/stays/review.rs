//! Takes stock of a call's quotes: how much they cover, and what to say of them.

use super::{Quote, StayState};
use crate::{
    model::Currency,
    search::{Coverage, FailedSearch, Notice},
    upstream::Listing,
};
use std::collections::BTreeMap;

/// `requested` counts the stays that have no quote too.
pub fn coverage_of<'a>(quotes: impl Iterator<Item = &'a Quote>, requested: usize) -> Coverage {
    let mut coverage = Coverage { requested, ..Coverage::default() };
    for quote in quotes {
        let state = quote.state();
        coverage.searched += usize::from(state != StayState::NotSearched);
        coverage.known += usize::from(quote.page().is_some());
        coverage.lost += usize::from(quote.is_lost());
        coverage.has_results |= state == StayState::Ok;
        if let Some(failure) = quote.failure() {
            let name = format!("{} to {}", quote.stay.checkin_date, quote.stay.checkout_date);
            coverage.failures.push(FailedSearch { name, failure: failure.clone() });
        }
    }
    coverage.open = requested - coverage.searched;
    // One stay cannot be sampled down, so whatever kept it from being searched has lost it.
    if requested == 1 {
        coverage.lost = coverage.open;
    }
    coverage
}

/// The filters that Booking.com says it left out of any of these searches.
pub fn ignored_filters<'a>(quotes: impl Iterator<Item = &'a Quote> + Clone, asked: &[&'static str]) -> Option<Notice> {
    let reports = quotes.filter_map(|quote| quote.page()?.applied_filters.as_ref());
    let was_ignored = |filter: &&str| reports.clone().any(|applied| !applied.iter().any(|name| name == filter));
    let filters: Vec<_> = asked.iter().copied().filter(was_ignored).collect();
    (!filters.is_empty()).then_some(Notice::FiltersNotApplied { filters })
}

/// What was dropped from these quotes, or set aside in them.
pub fn notices_about<'a>(
    quotes: impl Iterator<Item = &'a Quote> + Clone,
    listing: Listing,
    asked: Currency,
) -> Vec<Notice> {
    let mut notices = Vec::new();
    let dropped = quotes.clone().map(|quote| quote.dropped).sum();
    if dropped > 0 {
        notices.push(Notice::PricedInOtherCurrency { listing, properties: dropped, asked });
    }
    if let Some(quote) = quotes.clone().find(|quote| quote.currency != asked) {
        notices.push(Notice::AnsweredInOtherCurrency { listing, answered: quote.currency, asked });
    }
    let mut strays_by_place = BTreeMap::<_, usize>::new();
    for strays in quotes.clone().filter_map(|quote| quote.strays.as_ref()) {
        *strays_by_place.entry((&strays.place, strays.were_dropped)).or_default() += strays.count;
    }
    for ((place, were_dropped), properties) in strays_by_place {
        notices.push(Notice::HotelsElsewhere { place: place.clone(), properties, were_dropped });
    }
    let shifted = quotes.flat_map(Quote::properties).filter(|property| property.is_for_other_dates).count();
    if shifted > 0 {
        notices.push(Notice::PricedForOtherDates { listing, properties: shifted });
    }
    notices
}
