//! Orders live fares. No tie depends on the order in which answers arrived.

use super::{Offer, Sort};
use itertools::Itertools;
use std::cmp::Ordering;

/// `best` is the price, plus 3% for each hour of travel and 10% for each stop. Being a product, it is free of
/// currency and of the other fares in the list.
const PER_HOUR: f64 = 0.03;
const PER_STOP: f64 = 0.10;
/// What an unknown duration or number of stops counts as, so that missing data never wins.
const UNKNOWN_HOURS: f64 = 48.0;
const UNKNOWN_STOPS: f64 = 2.0;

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
    let first = match sort {
        Sort::Best => score(one).total_cmp(&score(other)),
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

fn score(offer: &Offer) -> f64 {
    let hours = offer.fare.seconds.map_or(UNKNOWN_HOURS, |seconds| f64::from(seconds) / 3600.0);
    let stops = offer.fare.stops.map_or(UNKNOWN_STOPS, f64::from);
    offer.fare.amount().map_or(f64::INFINITY, |price| price.figure() * (1.0 + PER_HOUR * hours + PER_STOP * stops))
}

fn unknown_last<T: Ord>(one: Option<T>, other: Option<T>) -> Ordering {
    (one.is_none(), one).cmp(&(other.is_none(), other))
}
