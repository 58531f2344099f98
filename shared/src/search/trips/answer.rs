//! Answers a question about whole trips: it shortlists flights, then prices a hotel for each.

use super::{
    HotelWishes, TripQuery, TripQuestion,
    shortlist::{Candidate, shortlist, shortlist_size},
};
use crate::{
    model::{Fare, Guests, Money},
    places::Whereabouts,
    schedule::Cell,
    search::{
        Answer, Demand, Notice, Refusal, Spent, Wallet,
        flights::{self, CalendarMemory, Flights, Method, Offer, PaidCalendars, Plan, Question, carry_out, cheapest},
        stays::{Quote, StayState, ignored_filters, notices_about, quotes_for},
    },
    upstream::{
        Listing,
        stays::{HotelOrder, HotelSearch, Target},
    },
};
use itertools::Itertools;
use jiff::civil::Date;
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

/// Live flight searches beyond the shortlist, for estimates that turn out stale.
const FLIGHTS_TO_CHASE: usize = 3;
/// One for each weekday, so that a route with no flights can be called so.
const UNPRICED_DATES_TO_CHECK: usize = 7;

pub struct Trips {
    pub flights: Flights,
    pub hotel: HotelWishes,
    pub cities: Vec<String>,
    pub guests: Guests,
    /// Lowest total first, and those with no total last. Some may be over `max_total`.
    pub shortlisted: Vec<Trip>,
    pub stays_priced: usize,
}

pub struct Trip {
    pub cell: Cell,
    pub fare: Fare,
    pub destination: usize,
    /// Flights from several origins can share one.
    pub quote: Arc<Quote>,
    rooms: usize,
}

pub async fn search(
    question: TripQuestion,
    today: Date,
    wallet: &Wallet<'_>,
    calendars: &CalendarMemory,
) -> Result<Answer<Trips>, Refusal> {
    let TripQuestion { flights: mut question, hotel, cities, guests } = question;
    question.shortlist = Some(shortlist_size(&question));
    wallet.require_room(Listing::Flights)?;
    wallet.require_room(Listing::Booking)?;

    let paid = calendars.of(wallet.payer());
    let (mut plan, demand) = plan_flights(&question, paid, wallet.cap());
    let mut run = wallet.open(Listing::Flights, demand).await?.leaving_time_for_more();
    let findings = carry_out(&question, &mut plan, paid, &mut run).await;
    let on_flights = wallet.close(run).await;

    let candidates = shortlist(&question, &findings, hotel.max_total, today);
    let (shortlisted, on_hotels) = price_hotels(candidates, &question, &hotel, &cities, guests, wallet).await?;
    let (mut flights, mut coverage) = Flights::new(question, plan.method, findings, &cells_to_retry(&shortlisted));
    // Another call would pay for flights again, and get no further with hotels.
    if !shortlisted.is_empty() && shortlisted.iter().all(Trip::hotel_is_unknown) {
        (flights.continuation, coverage.can_continue) = (None, false);
    }

    let mut notices = flights.notices(&coverage);
    notices.extend(coverage.notices(&on_flights));
    let stays_priced = quotes_of(&shortlisted).filter(|quote| quote.state() == StayState::Ok).count();
    let trips = Trips { flights, hotel, cities, guests, shortlisted, stays_priced };
    notices.extend(trips.hotel_notices(&on_hotels));
    if let Some(notice) = trips.ruled_out(coverage.has_results) {
        notices.push(notice);
    }
    coverage.has_results = trips.within_max_total().next().is_some();
    if !coverage.has_results {
        notices.retain(|notice| !matches!(notice, Notice::OthersAreEstimates | Notice::ListWasCut));
    }
    Answer { found: trips, coverage, spend: wallet.spend(), notices }.unless_refused()
}

/// The flights' share of the call: enough to fill the shortlist, since the cheapest flight need not be the
/// cheapest trip.
fn plan_flights(question: &Question, paid: PaidCalendars, cap: Option<usize>) -> (Plan, Demand) {
    let (shortlist, scan) = (shortlist_size(question), question.searches_to_scan());
    let live = shortlist + FLIGHTS_TO_CHASE;
    let mut plan = Plan::of(question, paid);
    if plan.method == Method::Scan {
        plan.scout_if_cheaper(live, scan);
    }
    let calendars = plan.calendars();
    let most_live = live.max(calendars) + UNPRICED_DATES_TO_CHECK;
    let demand = Demand {
        at_most: if question.exhaustive { None } else { Some(calendars + most_live) },
        kept_for_later: cap.map_or(0, |cap| (cap / 2).min(shortlist).min(question.grid.size())),
        ..flights::demand(question, &plan)
    };
    (plan, demand)
}

/// The dates whose hotel search another call could get answered.
fn cells_to_retry(trips: &[Trip]) -> BTreeSet<Cell> {
    trips.iter().filter(|trip| !trip.quote.is_final()).map(|trip| trip.cell).collect()
}

async fn price_hotels(
    candidates: Vec<Candidate>,
    question: &Question,
    hotel: &HotelWishes,
    cities: &[String],
    guests: Guests,
    wallet: &Wallet<'_>,
) -> Result<(Vec<Trip>, Spent), Refusal> {
    let target = |city: &String| Target::Destination {
        name: city.clone(),
        filters: hotel.hotel_filters.clone(),
        budget_per_night: None,
        order: HotelOrder::Price,
    };
    let targets = cities.iter().map(target).collect_vec();
    let currency = question.terms.currency;
    // Two airports can serve one place, whose hotels are then searched once.
    let city_of =
        |destination: usize| cities.iter().position(|city| *city == cities[destination]).unwrap_or(destination);
    let needs = candidates.iter().map(|candidate| (city_of(candidate.destination), candidate.stay));
    let needs = needs.unique().collect_vec();
    let stays = needs.iter().map(|(_, stay)| *stay).collect_vec();
    let search_for = |position: usize, stay| {
        let (destination, _) = needs[position];
        HotelSearch { target: &targets[destination], stay, guests, currency, seen_from: None }
    };

    let demand = Demand { combinations: stays.len(), at_most: Some(shortlist_size(question)), ..Demand::default() };
    let mut run = wallet.open(Listing::Booking, demand).await?.with_rows_in_hand();
    if candidates.iter().any(|candidate| question.is_slow(candidate.cell)) {
        run = run.taking_longer();
    }
    let quotes = quotes_for(&mut run, &stays, search_for, currency).await;
    let spent = wallet.close(run).await;

    let whereabouts = cities.iter().map(|city| Whereabouts::of(city)).collect_vec();
    let mut quote_for = HashMap::new();
    for ((destination, stay), quote) in needs.into_iter().zip(quotes) {
        quote_for.insert((destination, stay), Arc::new(quote.without_strays(whereabouts[destination].as_ref())));
    }
    let mut trips = Vec::new();
    for Candidate { cell, fare, destination, stay } in candidates {
        if let Some(quote) = quote_for.get(&(city_of(destination), stay)) {
            trips.push(Trip { cell, fare, destination, quote: Arc::clone(quote), rooms: guests.rooms });
        }
    }
    trips.sort_by_key(|trip| {
        let total = trip.total().map(|total| total.amount);
        (total.is_none(), total, trip.fare.amount())
    });
    Ok((trips, spent))
}

/// Each hotel search once.
fn quotes_of(trips: &[Trip]) -> impl Iterator<Item = &Quote> + Clone {
    trips.iter().unique_by(|trip| Arc::as_ptr(&trip.quote)).map(|trip| &*trip.quote)
}

impl Trip {
    pub fn offer(&self) -> Offer<'_> {
        Offer { cell: self.cell, fare: &self.fare }
    }

    /// With several rooms it is an estimate.
    pub fn total(&self) -> Option<Money> {
        self.fare.price?.plus(self.quote.lowest_total()?.times(self.rooms))
    }

    fn hotel_is_unknown(&self) -> bool {
        self.quote.page().is_none()
    }
}

impl Trips {
    /// A trip with no total stays, since it may be within it.
    pub fn within_max_total(&self) -> impl Iterator<Item = &Trip> {
        self.shortlisted.iter().filter(|trip| match (trip.total(), self.hotel.max_total) {
            (Some(total), Some(most)) => total.amount <= most,
            _ => true,
        })
    }

    /// For each number of nights at the hotel, its trip with the lowest total.
    pub fn lowest_by_nights(&self) -> BTreeMap<usize, &Trip> {
        let mut lowest = BTreeMap::new();
        for trip in self.within_max_total().filter(|trip| trip.total().is_some()) {
            lowest.entry(trip.quote.stay.nights()).or_insert(trip);
        }
        lowest
    }

    pub fn continuation(&self) -> Option<TripQuery> {
        let mut flights = self.flights.continuation.clone()?;
        // With `max_total` the default order is another, so ours has to be stated.
        if self.hotel.max_total.is_some() {
            flights.sort_by.get_or_insert(self.flights.question.sort);
        }
        Some(TripQuery { flights, hotel: self.hotel.clone() })
    }

    fn hotel_notices(&self, spent: &Spent) -> Vec<Notice> {
        let (trips, shortlisted) = (&self.shortlisted, self.shortlisted.len());
        if shortlisted == 0 {
            return Vec::new();
        }
        let mut notices = vec![Notice::Shortlisted {
            flights: shortlisted,
            others_left: shortlisted < self.flights.question.grid.size(),
        }];
        let nights = self.lowest_by_nights().into_keys().collect_vec();
        if nights.len() > 1 {
            notices.push(Notice::LengthsDiffer { nights });
        }
        let unknown = trips.iter().filter(|trip| trip.hotel_is_unknown()).count();
        if unknown > 0 {
            notices.extend(spent.refusal());
            notices.push(Notice::HotelsUnknown {
                trips: unknown,
                shortlisted,
                reason: quotes_of(trips).find_map(Quote::failure).map(ToString::to_string),
                cause: spent.cause(),
                budget: spent.report.budget.planned,
            });
        }
        let without_total = trips.iter().filter(|trip| trip.total().is_none()).count();
        if without_total > unknown {
            notices.push(Notice::NoRooms { trips: without_total - unknown, shortlisted });
        }
        notices.extend(ignored_filters(quotes_of(trips), &self.hotel.hotel_filters));
        notices.extend(notices_about(quotes_of(trips), Listing::Booking, self.flights.question.terms.currency));
        notices.extend(spent.overage());
        notices.extend(spent.rate_limit());
        notices
    }

    /// Why flights that were found are in no trip.
    fn ruled_out(&self, has_flights: bool) -> Option<Notice> {
        let cheapest_flight = cheapest(self.flights.findings.offers()).and_then(|offer| offer.fare.price);
        if let (Some(fare), Some(most)) = (cheapest_flight, self.hotel.max_total)
            && fare.amount >= most
        {
            return Some(Notice::NothingLeftForHotel { cheapest_flight: fare });
        }
        let Some(lowest) = self.shortlisted.first() else {
            return has_flights.then_some(Notice::NoFlightLandsInTime);
        };
        match self.shortlisted.len() - self.within_max_total().count() {
            0 => None,
            trips => Some(Notice::OverMaxTotal { trips, lowest: lowest.total()? }),
        }
    }
}
