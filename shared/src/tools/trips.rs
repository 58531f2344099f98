//! `search_trips`: a flight and a hotel, ranked by their total.

use super::{
    Definition,
    arguments::{Amount, Problem, Schema, arguments, read},
    context::{Context, Demand},
    coverage,
    flights::{arguments::RoundTrip, question::Asked, reply as flight_reply, rows::Rows, summaries},
    refusals,
    reply::{Found, Reply, output_schema},
    stays::{arguments::Filters, rows::property_row},
    usage,
};
use crate::{
    fanout::{Budget, Report},
    flights::{self, Findings, Plan, Sort},
    money::Price,
    schedule::Cell,
    stays::{self, Quote, Reason},
    text::counted,
    trips::{self, Candidate},
    upstream::{
        Listing,
        stays::{Guests, HotelOrder, HotelSearch, Target},
    },
};
use itertools::Itertools;
use serde_json::{Value, json};
use std::sync::LazyLock;

/// Live flight searches beyond the shortlist, for estimates that turn out stale.
const FLIGHTS_TO_CHASE: usize = 3;

pub(super) static TRIPS: Definition = Definition {
    name: "search_trips",
    title: "Search flight and hotel together",
    description: "Prices whole trips: a round-trip flight plus a Booking.com hotel, over flexible dates and several \
        cities, ranked by their total. It shortlists flights, then prices the cheapest matching hotel for each, \
        checking in on the day the flight lands. The total covers the whole party in one room. sort_by chooses \
        each date's flight.",
    input_schema: LazyLock::new(Schema::of::<(RoundTrip, Hotel)>),
    output_schema: LazyLock::new(|| output_schema(&[("query", "object"), ("search_coverage", "object")])),
    offered: |product, _| product.has_flights() && product.has_hotels(),
    answer: |context, arguments| Box::pin(answer(context, arguments)),
};

arguments! {
    struct Hotel {
        /// Filters for the hotel. With none, the cheapest room is often in a hostel.
        hotel_filters: Filters,
        /// Highest total for flight and hotel together, in currency.
        max_total: Amount,
    }
}

async fn answer(context: &Context<'_>, arguments: &Value) -> Result<Reply, Reply> {
    let ((round_trip, hotel), given) = read::<(RoundTrip, Hotel)>(arguments)?;
    let mut asked = Asked::round_trip(round_trip, given, context)?;
    let targets = hotel_targets(&asked, &hotel)?;
    let question = &mut asked.question;
    let shortlist = trips::shortlist_size(question);
    question.shortlist = Some(shortlist);
    // The best flight could pass the ceiling where the cheapest does not.
    if hotel.max_total.is_some() && !asked.given.contains_key("sort_by") {
        question.sort = Sort::Price;
    }
    let question = &asked.question;

    let (flight_purse, hotel_purse) = (context.purse(Listing::Flights)?, context.purse(Listing::Booking)?);
    let (mut plan, budget) = flight_plan(context, &asked, shortlist)?;
    let mut run = context.call.run(Listing::Flights, flight_purse, budget).leaving_time_for_more();
    let findings = flights::search(question, &mut plan, &mut run).await;
    let flight_report = run.finish().await;

    let candidates = trips::shortlist(question, &findings, hotel.max_total);
    // Flights from several origins can share a stay.
    let stays = candidates.iter().map(|candidate| (candidate.destination, candidate.stay)).unique().collect_vec();
    let budget = match asked.max_searches {
        Some(requests) => Budget::explicit(requests - flight_report.sent),
        None => Budget::with_spare(shortlist, budget.source),
    };
    let (party, currency) = (question.terms.party, question.terms.currency);
    let guests = Guests { adults: party.adults(), children: party.minors(), currency };
    let searches = stays.iter().map(|&(destination, stay)| HotelSearch {
        target: &targets[destination],
        stay,
        guests,
        seen_from: None,
    });
    let mut run = context.call.run(Listing::Booking, hotel_purse, budget).with_rows_in_hand();
    let quotes = stays::search(&mut run, searches, currency).await;
    let hotel_report = run.finish().await;

    let quote_for = |candidate: &Candidate| {
        quotes.get(stays.iter().position(|stay| *stay == (candidate.destination, candidate.stay))?)
    };
    let trips =
        candidates.iter().filter_map(|candidate| Some(Trip { candidate: *candidate, quote: quote_for(candidate)? }));
    let searched = Searched {
        asked: &asked,
        plan: &plan,
        findings: &findings,
        quotes: &quotes,
        reports: [&flight_report, &hotel_report],
    };
    write(context, &searched, trips.collect(), &hotel)
}

fn hotel_targets(asked: &Asked, hotel: &Hotel) -> Result<Vec<Target>, Problem> {
    let filters = hotel.hotel_filters.iter().flatten().copied().unique().collect_vec();
    let targets = asked.question.destinations.iter().map(|place| {
        let complaint =
            format!("{} is not in our airport table, so its city is unknown. Give the city's name", place.code);
        let name = place.city_name().ok_or_else(|| Problem::new("to_airport", complaint))?;
        Ok(Target::Destination { name, filters: filters.clone(), budget_per_night: None, order: HotelOrder::Price })
    });
    targets.collect()
}

/// The flights' share of the call: enough to fill the shortlist, since the cheapest flight need not be the
/// cheapest trip.
fn flight_plan(context: &Context, asked: &Asked, shortlist: usize) -> Result<(Plan, Budget), Problem> {
    let (mut plan, cells) = (Plan::of(&asked.question), asked.question.grid.size());
    let live = shortlist + FLIGHTS_TO_CHASE;
    if plan.calendars() == 0 && cells > live {
        plan = plan.leanest().filter(|scout| scout.calendars() + live < cells).unwrap_or(plan);
    }
    let calendars = plan.calendars();
    let usual = context.budget(Listing::Flights, Demand { calendars, cells, max_searches: None });
    let budget = match asked.max_searches {
        Some(1) => {
            return Err(Problem::new("max_searches", "1 cannot price both a flight and a hotel. Give at least 2"));
        }
        Some(requests) => Budget::explicit(requests - (requests / 2).min(shortlist).min(cells)),
        None if asked.question.exhaustive => usual,
        None => Budget::with_spare(usual.planned.min(calendars + live.max(calendars)), usual.source),
    };
    Ok((plan, budget))
}

struct Trip<'a> {
    candidate: Candidate<'a>,
    quote: &'a Quote,
}

impl Trip<'_> {
    fn total(&self) -> Option<Price> {
        Some(self.candidate.offer.fare.price?.plus(self.quote.cheapest()?.0))
    }

    fn hotel_is_unknown(&self) -> bool {
        matches!(self.quote.reason(), Reason::SearchFailed | Reason::NotSearched)
    }
}

struct Searched<'a> {
    asked: &'a Asked,
    plan: &'a Plan,
    findings: &'a Findings,
    quotes: &'a [Quote],
    /// Flights, then hotels.
    reports: [&'a Report; 2],
}

fn write(context: &Context, searched: &Searched, mut trips: Vec<Trip>, hotel: &Hotel) -> Result<Reply, Reply> {
    let Searched { asked, plan, findings, quotes, reports } = *searched;
    let question = &asked.question;
    let lacks_hotel =
        |cell: Cell| trips.iter().any(|trip| trip.candidate.offer.cell == cell && trip.hotel_is_unknown());
    let (mut reply, mut coverage) =
        flight_reply::begin(context, asked, plan.method, findings, reports[0], &lacks_hotel)?;
    let shortlisted = trips.len();
    trips.sort_by_key(|trip| (trip.total().is_none(), trip.total(), trip.candidate.offer.fare.price));
    describe_hotels(&mut reply, context, searched, &trips);
    let rows = Rows { question, findings, verbose: asked.verbose };
    let mut by_destination = summaries::by_destination(&rows);
    for (destination, entry) in by_destination.values_mut().enumerate() {
        entry["lowest_total"] =
            json!(trips.iter().find(|trip| trip.candidate.destination == destination).and_then(Trip::total));
    }

    let (currency, lowest) = (question.terms.currency, trips.first().and_then(Trip::total));
    trips.retain(|trip| trip.total().zip(hotel.max_total).is_none_or(|(total, most)| total <= most));
    let cheapest_flight = flights::cheapest(findings.offers()).and_then(|offer| offer.fare.price);
    let ruled_out = match (lowest, cheapest_flight.filter(|fare| hotel.max_total.is_some_and(|most| *fare >= most))) {
        (_, Some(fare)) => {
            Some(format!("max_total leaves nothing for a hotel: the cheapest flight found is {fare} {currency}."))
        }
        (Some(lowest), _) if trips.len() < shortlisted => {
            let removed = counted(shortlisted - trips.len(), "trip");
            Some(format!("max_total removed {removed}. The lowest total found was {lowest} {currency}."))
        }
        _ if shortlisted == 0 && findings.offers().next().is_some() => {
            Some("No priced flight lands before the day of its return, so no hotel was searched.".into())
        }
        _ => None,
    };
    match ruled_out {
        Some(sentence) if trips.is_empty() => reply.admit(sentence),
        Some(sentence) => reply.say(sentence),
        None => {}
    }
    let row = |trip: &Trip| {
        let Candidate { offer, destination, stay } = trip.candidate;
        let hotel = trip.quote.cheapest().map(|(_, property)| property_row(property, stay, trip.quote, asked.verbose));
        json!({
            "total_price_as_number": trip.total(),
            "currency": question.terms.currency,
            "city": question.destinations[destination].city_name(),
            "checkin_date": stay.checkin_date,
            "checkout_date": stay.checkout_date,
            "hotel_nights": stay.nights(),
            "hotel_reason": trip.quote.reason(),
            "flight": rows.full(offer),
            "hotel": hotel,
        })
    };
    reply.set_results(&trips.iter().take(asked.limit).map(row).collect_vec(), trips.len());
    coverage["hub_requests_billed"] = reports.iter().map(|report| report.ledger.used()).sum::<usize>().into();
    coverage["max_searches_per_request"] =
        asked.max_searches.unwrap_or(reports.iter().map(|report| report.budget.planned).sum()).into();
    coverage["trips_shortlisted"] = shortlisted.into();
    coverage["stays_priced"] = quotes.iter().filter(|quote| quote.reason() == Reason::Ok).count().into();
    reply.set("by_destination", by_destination);
    reply.set("search_coverage", coverage);
    usage::report(&mut reply, context, &reports);
    reply.conclude(match flight_reply::found(question, findings) {
        Found::Rows if trips.is_empty() => Found::NothingSoFar,
        found => found,
    });
    Ok(reply)
}

fn describe_hotels(reply: &mut Reply, context: &Context, searched: &Searched, trips: &[Trip]) {
    let (report, shortlisted) = (searched.reports[1], trips.len());
    if shortlisted > 0 {
        let flights = counted(shortlisted, "shortlisted flight");
        reply.say(format!(
            "Only the {flights} got a hotel search, each for the cheapest matching room; other dates may total less."
        ));
    }
    refusals::explain(reply, context, report);
    let unknown = trips.iter().filter(|trip| trip.hotel_is_unknown()).count();
    if unknown > 0 {
        let cause =
            searched.quotes.iter().find_map(Quote::failure).map_or_else(|| coverage::cause(report), String::from);
        reply.admit(format!(
            "{unknown} of {shortlisted} trips have a flight but no hotel price, and so no total: {cause}."
        ));
    }
    if let roomless @ 1.. = trips.iter().filter(|trip| trip.total().is_none()).count() - unknown {
        reply.admit(format!(
            "Booking.com has no priced room that fits for {roomless} of {shortlisted} trips, so they have no total."
        ));
    }
    coverage::retry_after(reply, report);
}
