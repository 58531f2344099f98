//! Which flights get a hotel price, and for which nights. All of it is pure.

use crate::{
    model::{Amount, Fare, Stay},
    schedule::{Cell, add_days},
    search::flights::{Findings, Offer, Question, ranked},
};
use jiff::civil::Date;
use std::collections::{BTreeMap, BTreeSet};

const FEWEST: usize = 8;
const MOST: usize = 16;
/// Whoever lands before this hour needs the night before.
const MORNING: i8 = 6;

/// A flight, and the nights that it needs a room for.
pub struct Candidate {
    pub cell: Cell,
    pub fare: Fare,
    pub destination: usize,
    pub stay: Stay,
}

/// One trip for each destination, but at least eight and at most sixteen.
pub fn shortlist_size(question: &Question) -> usize {
    question.destinations.len().clamp(FEWEST, MOST)
}

/// The best flight of each cell, dealt out to the destinations in turn, and within each to the lengths: a dearer
/// flight can have a cheaper hotel, or a longer stay.
pub fn shortlist(question: &Question, findings: &Findings, max_total: Option<Amount>, today: Date) -> Vec<Candidate> {
    let mut cells_taken = BTreeSet::new();
    let mut turns_of_length = BTreeMap::new();
    let mut dealt = Vec::new();
    for offer in ranked(findings.offers(), question.sort) {
        let Some(price) = offer.fare.amount() else { continue };
        let Some(stay) = stay_for(question, offer, today) else { continue };
        let leaves_nothing = max_total.is_some_and(|most| price >= most);
        if leaves_nothing || !cells_taken.insert(offer.cell) {
            continue;
        }
        let destination = question.route(offer.cell).destination;
        let turn = turns_of_length.entry((destination, offer.cell.series.length)).or_insert(0);
        *turn += 1;
        dealt.push((*turn, Candidate { cell: offer.cell, fare: offer.fare.clone(), destination, stay }));
    }
    dealt.sort_by_key(|(turn, _)| *turn);
    let mut turns_of_destination = vec![0; question.destinations.len()];
    for (turn, candidate) in &mut dealt {
        turns_of_destination[candidate.destination] += 1;
        *turn = turns_of_destination[candidate.destination];
    }
    dealt.sort_by_key(|(turn, _)| *turn);
    dealt.into_iter().take(shortlist_size(question)).map(|(_, candidate)| candidate).collect()
}

/// `None` if the flight does not land before the day of its return.
fn stay_for(question: &Question, offer: Offer, today: Date) -> Option<Stay> {
    let first_night = match offer.fare.outbound.arrives {
        Some(landing) if landing.hour() < MORNING => add_days(landing.date(), -1),
        Some(landing) => landing.date(),
        None => offer.cell.date,
    };
    // Booking.com sells no night that has begun, and bills the attempt.
    let stay = Stay { checkin_date: first_night.max(today), checkout_date: question.grid.end(offer.cell)? };
    (stay.checkin_date < stay.checkout_date).then_some(stay)
}
