//! Orders live fares. No tie depends on the order in which answers arrived.

use super::{Offer, Sort};
use crate::model::Fare;
use itertools::Itertools;
use std::cmp::Ordering;

/// `best` is the price, plus 3% for each hour of travel and 10% for each stop. Being a product, it is free of
/// currency and of the other fares in the list.
const PER_HOUR: f64 = 0.03;
const PER_STOP: f64 = 0.10;
/// What an unknown duration or number of stops counts as, so that missing data never wins.
pub(super) const UNKNOWN_SECONDS: u32 = 48 * 3600;
const UNKNOWN_STOPS: u32 = 2;

/// Best first, and each itinerary once.
pub fn ranked<'a>(offers: impl Iterator<Item = Offer<'a>>, sort: Sort) -> impl Iterator<Item = Offer<'a>> {
    offers.sorted_by(move |one, other| compare(one, other, sort)).unique_by(|offer| offer.fare.id)
}

pub fn cheapest<'a>(offers: impl Iterator<Item = Offer<'a>>) -> Option<Offer<'a>> {
    offers.filter(|offer| offer.fare.amount().is_some()).min_by(|one, other| compare(one, other, Sort::Price))
}

pub fn fastest<'a>(offers: impl Iterator<Item = Offer<'a>>) -> Option<Offer<'a>> {
    offers.filter(|offer| offer.fare.seconds.is_some()).min_by(|one, other| compare(one, other, Sort::Duration))
}

fn compare(one: &Offer, other: &Offer, sort: Sort) -> Ordering {
    let by_price = || unknown_last(one.fare.amount(), other.fare.amount());
    let by_duration = || unknown_last(one.fare.seconds, other.fare.seconds);
    let by_score = |offer: &Offer| score(offer.fare).unwrap_or(f64::INFINITY);
    let first = match sort {
        Sort::Best => by_score(one).total_cmp(&by_score(other)),
        Sort::Price => by_price(),
        Sort::Duration => by_duration(),
    };
    first
        .then_with(by_price)
        .then_with(by_duration)
        .then_with(|| unknown_last(one.fare.stops, other.fare.stops))
        .then_with(|| one.cell.date.cmp(&other.cell.date))
        .then_with(|| one.cell.cmp(&other.cell))
        .then_with(|| one.fare.link.cmp(&other.fare.link))
        .then_with(|| one.fare.id.cmp(&other.fare.id))
}

/// `None` for a fare with no price.
pub(super) fn score(fare: &Fare) -> Option<f64> {
    let (seconds, stops) = (fare.seconds.unwrap_or(UNKNOWN_SECONDS), fare.stops.unwrap_or(UNKNOWN_STOPS));
    Some(score_of(fare.amount()?.figure(), seconds, stops))
}

pub(super) fn score_of(price: f64, seconds: u32, stops: u32) -> f64 {
    let hours = f64::from(seconds) / 3600.0;
    price * (1.0 + PER_HOUR * hours + PER_STOP * f64::from(stops))
}

fn unknown_last<T: Ord>(one: Option<T>, other: Option<T>) -> Ordering {
    (one.is_none(), one).cmp(&(other.is_none(), other))
}
