//! Whole trips: which flights get a hotel price, and for which nights. All of it is pure.

use crate::{
    flights::{Findings, Offer, Question, ranked},
    money::Price,
    schedule::add_days,
    upstream::{
        flights::{clock_time, duration_seconds, local_time},
        stays::Stay,
    },
};
use itertools::Itertools;
use jiff::civil::Date;

const SHORTLIST: std::ops::RangeInclusive<usize> = 8..=16;

/// A flight, and the nights that it needs a room for.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub offer: Offer<'a>,
    pub destination: usize,
    pub stay: Stay,
}

/// Eight trips, or one for each destination if that is more.
pub fn shortlist_size(question: &Question) -> usize {
    question.destinations.len().clamp(*SHORTLIST.start(), *SHORTLIST.end())
}

/// The best flight of each cell, dealt out to the destinations in turn: a dearer flight can have a cheaper hotel.
pub fn shortlist<'a>(question: &Question, findings: &'a Findings, max_total: Option<Price>) -> Vec<Candidate<'a>> {
    let candidate = |offer: Offer<'a>| {
        offer.fare.price.filter(|price| max_total.is_none_or(|most| *price < most))?;
        let stay = Stay { checkin_date: landing_day(offer), checkout_date: question.grid.end(offer.cell)? };
        (stay.checkin_date < stay.checkout_date).then(|| Candidate {
            offer,
            destination: question.route(offer.cell).destination,
            stay,
        })
    };
    let mut seen = std::collections::BTreeSet::new();
    let best = ranked(findings.offers(), question.sort).filter_map(|offer| {
        let candidate = (!seen.contains(&offer.cell)).then(|| candidate(offer))??;
        seen.insert(offer.cell);
        Some(candidate)
    });
    let mut turns = vec![0; question.destinations.len()];
    let dealt = best.map(|candidate| {
        turns[candidate.destination] += 1;
        (turns[candidate.destination], candidate)
    });
    dealt.sorted_by_key(|(turn, _)| *turn).map(|(_, candidate)| candidate).take(shortlist_size(question)).collect()
}

/// The local date on which the outbound flight lands.
fn landing_day(offer: Offer) -> Date {
    let (row, departure) = (offer.fare.row(), offer.cell.date);
    let text = |field: &str| row.get(&format!("departure_flight_{field}"))?.as_str();
    let stated = text("arrival_description").and_then(|text| local_time(text, departure));
    // Rows from the upstream's second source have clock times only. The day that fits is the one that implies
    // the smallest difference between the two time zones.
    let inferred = || {
        let on_the_clock =
            clock_time(text("departure_description")?)?.duration_until(clock_time(text("arrival_description")?)?);
        let unexplained = f64::from(duration_seconds(text("duration")?)?) - on_the_clock.as_secs_f64();
        Some(add_days(departure, (unexplained / 86_400.0).round() as i64))
    };
    stated.map(|time| time.date()).or_else(inferred).unwrap_or(departure)
}
