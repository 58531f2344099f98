//! The sentences of `message` and `partial`. Each says what happened and, where it can, what to do next.

use super::{
    Occasion,
    remedies::{allowance_spent, allowance_too_small, cannot_watch, key_needed},
};
use crate::{
    search::{Cause, KeyProblem, LegState, MailState, Notice, Status, flights::tours::HOURS_TO_CONNECT},
    text::counted,
    upstream::Listing,
};
use itertools::Itertools;

/// The sentences of `partial` and of `message`, with those that the status adds.
pub fn with_status(
    status: Option<Status>,
    notices: &[Notice],
    mut gaps: Vec<String>,
    mut remarks: Vec<String>,
) -> (Vec<String>, Vec<String>) {
    if status == Some(Status::Degraded) {
        let warning = "The search failed, so nothing is known: this does not mean that nothing is available.";
        return (Vec::new(), [vec![warning.to_owned()], gaps, remarks].concat());
    }
    if status == Some(Status::Partial) && gaps.is_empty() {
        gaps.push("Nothing that fits was found, but not everything asked was searched live.".into());
    }
    if notices.iter().any(|notice| matches!(notice, Notice::InvalidArgument { .. })) {
        remarks.push("Nothing was searched or billed.".into());
    }
    (gaps, remarks)
}

pub fn sentence(notice: &Notice, occasion: &Occasion) -> String {
    match *notice {
        Notice::InvalidArgument { ref argument, ref problem } => format!("{argument}: {problem}."),
        Notice::KeyNeeded { listing, problem } => key_needed(listing, problem, occasion),
        Notice::PlanSpent { listing } => format!(
            "This key's {} plan has no requests left in this period. Wait for it to reset, or upgrade at {}. A \
             narrower question or max_searches makes a plan go further.",
            listing.title(),
            occasion.site.signup_url(listing),
        ),
        Notice::PlanAtQuota { listing } => format!(
            "This key's {} quota is used up, so nothing was sent. A paid plan bills further requests as overage; \
             giving max_searches allows that. Plans are at {}.",
            listing.title(),
            occasion.site.signup_url(listing),
        ),
        Notice::InOverage { listing } => format!(
            "This key's {} plan is past its quota, so each request is billed as overage. Without max_searches a call \
             sends only a few.",
            listing.title()
        ),
        Notice::AllowanceSpent { reason, day_cap, .. } => {
            format!("{} {}", allowance_spent(reason, day_cap), lifting_the_cap(occasion))
        }
        Notice::AllowanceTooSmall { needed, left, uses_calendars, .. } => {
            format!("{} {}", allowance_too_small(needed, left, uses_calendars), lifting_the_cap(occasion))
        }

        Notice::PastDatesLeftOut { today } => format!("Dates before today ({today}, UTC) were left out."),
        Notice::FarDatesLeftOut { last, days_ahead } => {
            format!("Dates after {last} were left out: a search reaches only {days_ahead} days ahead.")
        }
        Notice::LateDatesLeftOut { argument, end } => format!("Dates from {argument} ({end}) on were left out."),
        Notice::DatesImplied { first, last } => format!(
            "Departures from {first} to {last} were searched, just before the deadline. departure_date_from allows \
             earlier ones."
        ),
        Notice::NightsImplied { ref nights } => {
            format!("The weekdays were taken as trips of {} nights.", nights.iter().join(" or "))
        }
        Notice::ReturnImplied { return_date } => {
            format!("The return was searched on {return_date}, the last day that meets back_by. nights allows others.")
        }
        Notice::RoomsEstimated { rooms, priced_room } => format!(
            "One room for {} was priced. The figure for {rooms} rooms is that times {rooms}, an estimate: the hotel \
             may have fewer at that price. Links ask for all {rooms}.",
            counted(priced_room.adults + priced_room.children, "guest"),
        ),
        Notice::NoAirportNearby { km } => format!("No other airport lies within {km} km of the origin."),
        Notice::PlaceTaken { ref name, ref codes, ref km } if km.is_empty() => {
            format!("{name} was taken as {}.", codes.iter().join(", "))
        }
        Notice::PlaceTaken { ref name, ref codes, ref km } => format!(
            "{name} was taken as {}, measured in a straight line.",
            codes.iter().zip(km).map(|(code, km)| format!("{code} ({km} km)")).join(", ")
        ),
        Notice::UnknownAirport { code } => format!("{code} is not in our airport table, and was searched as given."),
        Notice::SameCityRoutesLeftOut => "Routes within one city were left out.".into(),
        Notice::PassengersReadAsCodes { ref passengers, adults, minors } => {
            format!("passengers {passengers:?} was read as one code a traveller: {adults} adult and {minors} under 12.")
        }

        Notice::SearchesFailed { failed, searched, ref searches, ref reasons, retry_helps, ref hint } => {
            let more = if failed > searches.len() { ", and more" } else { "" };
            let (searched, named, reasons) = (counted(searched, "search"), searches.join(", "), reasons.join("; "));
            let advice = if retry_helps { String::new() } else { instead_of_retrying(hint.as_deref()) };
            format!("{failed} of {searched} failed ({named}{more}): {reasons}.{advice}")
        }
        Notice::SearchesNotRun { searches, cause, budget } => {
            format!("{} did not run: {}.", counted(searches, "planned search"), because(cause, budget))
        }
        Notice::Truncated { unsearched, requested, cause, budget, can_continue } => format!(
            "{unsearched} of {} that could change the answer went unsearched, or were searched in part: {}. {}",
            counted(requested, "combination"),
            because(cause, budget),
            if can_continue { "continue_with asks for the rest." } else { "A narrower question can cover them." },
        ),
        Notice::Unsettled { combinations } => format!(
            "For {}, a better fare may lie beyond the end of the upstream's lists. Naming one airport a side, \
             max_stops or airlines makes them shorter.",
            counted(combinations, "combination")
        ),
        Notice::RateLimited { retry_after_seconds } => {
            format!("The key's per-minute limit allows more searches in {retry_after_seconds} s.")
        }

        Notice::OthersAreEstimates => "Rows are the cheapest and best found on the dates searched live. Other prices \
                                       are calendar estimates, not fares."
            .into(),
        Notice::ListWasCut => {
            "Rows are the quickest. The upstream cut its list, so sort_by price may find a cheaper fare.".into()
        }
        Notice::NothingCheaper { price_to_beat } => format!("No fare was found below price_to_beat, {price_to_beat}."),
        Notice::AirportsNotAsked { ref airports, could_be_cheaper } => format!(
            "No live search took in {}; {}.",
            airports.iter().join(", "),
            if could_be_cheaper { "fares there may be lower" } else { "the city's calendar rules them out" },
        ),
        Notice::CalendarsReused { calendars, age_seconds } => format!(
            "Reused {} from an earlier call, at most {} old.",
            counted(calendars, "price calendar"),
            counted(age_seconds.div_ceil(60).max(1) as usize, "minute"),
        ),
        Notice::NoFlights => {
            "Google Flights has no flights for this search. Nearby dates or airports, or fewer filters, may have some."
                .into()
        }
        Notice::AllFilteredOut { ref removed, lowest, list_was_cut } => format!(
            "No fare fits the filters: {}. The lowest fare seen was {lowest}.{}",
            removed.iter().map(|(filter, fares)| format!("{filter} removed {}", counted(*fares, "fare"))).join(", "),
            if list_was_cut { " The upstream's list was cut, so other fares may exist." } else { "" },
        ),
        Notice::DestinationFilteredOut { destination, lowest, ref filters } => {
            format!("{destination} has fares from {lowest}, but none that was seen passes {}.", filters.join(" and "))
        }
        Notice::FaresDropped { rows } => {
            format!("Dropped {} whose dates, airports or currency contradict the request.", counted(rows, "row"))
        }
        Notice::CalendarsFailed { calendars, ref reason } => format!(
            "{} failed ({reason}), so those dates were left to live searches.",
            counted(calendars, "price calendar")
        ),
        Notice::RowsLost { searches } => format!("The upstream lost some rows in {}.", counted(searches, "search")),

        Notice::CandidatesPriced { priced, only_a_floor, in_part, candidates, by_route_table } => {
            let mut text = format!("Priced {priced} of {}", counted(candidates, "candidate destination"));
            if only_a_floor > 0 {
                text += &format!(", {only_a_floor} of them only as too dear for a row");
            }
            if in_part > only_a_floor {
                text += &format!("; {} have dates, lengths or airports still unsearched", in_part - only_a_floor);
            }
            if by_route_table {
                text += ". Candidates are the direct routes and large airports, so others may be cheaper";
            }
            text + "."
        }
        Notice::EarlierSearchedInPart { destinations } => format!(
            "Earlier calls searched only a part of {}. Naming a few in destinations searches them in full.",
            counted(destinations, "destination")
        ),
        Notice::NoFlightsTo { ref destinations } => {
            format!("No flight that fits goes to {} on these dates.", destinations.iter().join(", "))
        }
        Notice::NoDestinationFits { lowest } => {
            format!("No destination was found that fits. The lowest price seen, before filters, was {lowest}.")
        }
        Notice::EstimatesIgnoreFilters => {
            "Estimates are for any flight, so one that passes the filters may cost more.".into()
        }
        Notice::ChosenByTemperature { too_cold, unknown } => format!(
            "Left out {} as too cold and {unknown} with no known temperature. Temperatures are monthly means of day and \
             night; a row without one was judged by the nearest city that has one.",
            counted(too_cold, "candidate"),
        ),

        Notice::SeparateTickets => {
            "These are separate one-way tickets: a delay on one is no excuse for missing the next. through_fare_link \
             opens Google's search for one ticket, which may be cheaper."
                .into()
        }
        Notice::ReturnTicket { one_ways, return_ticket: Some(price) } if price <= one_ways => {
            format!(
                "An ordinary return on the first row's dates is no dearer: {price} against {one_ways}. See return_ticket."
            )
        }
        Notice::ReturnTicket { one_ways, return_ticket: Some(price) } => {
            format!("The two one-ways are cheaper than an ordinary return on their dates: {one_ways} against {price}.")
        }
        Notice::ReturnTicket { return_ticket: None, .. } => {
            "No ordinary return was priced for these dates. search_roundtrip_flights may find a cheaper one.".into()
        }
        Notice::LegMissing { leg, ref route, state } => format!(
            "Leg {leg}, {route}, {}. legs has what was found for the others.",
            match state {
                LegState::Failed => "could not be searched",
                LegState::FilteredOut => "has no fare that passes the filters on the dates searched",
                _ => "has no flights on the dates searched",
            }
        ),
        Notice::TicketsDoNotConnect => format!(
            "Every leg has fares, but none that were found fit the times and stays, with {HOURS_TO_CONNECT} hours between a landing \
             and the next flight. legs has each one's cheapest."
        ),
        Notice::GapInTour { lands_at, leaves_from } => {
            format!("The first tour lands at {lands_at} and goes on from {leaves_from}. That journey is not priced.")
        }
        Notice::NoTourWithin { max_price } => {
            format!("No tour was found for {max_price} or less. legs has each leg's lowest price.")
        }
        Notice::LongWaitsNotSought => {
            "No search was spent on looking for a ticket that waits over a day on the way, though one could cost less."
                .into()
        }
        Notice::FaresWithoutTimes { rows } => {
            format!("Left out {} with no times, which cannot be shown to connect.", counted(rows, "fare"))
        }

        Notice::CannotWatch { problem } => cannot_watch(problem, occasion),
        Notice::Watching { is_new, requests_a_check, days_between_checks, requests_a_month, alerts_at } => format!(
            "{} It is checked every {} for {}, about {requests_a_month} a month, and a few more to confirm a drop.{}",
            if is_new { "The watch has started." } else { "This was being watched already, so nothing was spent." },
            if days_between_checks == 1 { "day".into() } else { counted(days_between_checks, "day") },
            counted(requests_a_check, "request"),
            alerts_at.map(|price| format!(" A live fare of {price} or less alerts.")).unwrap_or_default(),
        ),
        Notice::AlreadyAtTarget { price } => {
            format!("A live fare of {price} meets the target now; last_check has its link. No alert is sent for it.")
        }
        Notice::NoFirstPrice => "The first check found no live fare; last_check says what it found.".into(),
        Notice::WatchedInTurn => "Calendars cannot apply every filter, so each check searches up to three promising \
                                  dates live, in turn. A fare may be found late, or missed if it is soon gone."
            .into(),
        Notice::NoMail { state } => format!(
            "{}, so alerts wait in list_watches and at {}.",
            if state == MailState::NotSetUp { "This server sends no mail" } else { "This account has turned mail off" },
            occasion.connect_url(),
        ),
        Notice::WatchStopped { ref watch_id } => format!("Stopped {watch_id}, and deleted its history."),

        Notice::FiltersNotApplied { ref filters } => {
            format!("Booking.com did not apply {}, so the rows may not match it.", filters.join(", "))
        }
        Notice::NotInPriceOrder => {
            "The cheapest row here is not the destination's cheapest hotel; sort_by price finds that.".into()
        }
        Notice::NoProperties { listing, has_filters: true } => format!(
            "{} found no properties that fit the filters and budget on the dates searched. Fewer filters may find some.",
            site_of(listing)
        ),
        Notice::NoProperties { listing, has_filters: false } => format!(
            "{} found no properties for this destination on the dates searched. It may not know the name as written.",
            site_of(listing)
        ),
        Notice::NoPrices { listing } => format!("{} listed properties, but none with a price.", site_of(listing)),
        Notice::NoSuchHotel => "No hotel on Booking.com matched this name. Its full name, or area, may find it.".into(),
        Notice::SeveralHotelsMatched { ref names } => {
            format!("The name matched different hotels on different dates: {}. area narrows it.", names.join("; "))
        }
        Notice::SoldOut { ref hotel } => format!("{hotel} is sold out on the dates searched."),
        Notice::NoRefundableRate { ref hotel } => format!(
            "{hotel} has no rate with free cancellation on the dates searched. Without free_cancellation it may have \
             rooms."
        ),
        Notice::PricedForOtherDates { listing, properties } => format!(
            "{} priced {} for other dates. Those rank last and count in no figure.",
            site_of(listing),
            counted(properties, "listing"),
        ),
        Notice::PricedInOtherCurrency { listing, properties, asked } => format!(
            "Dropped {} that {} priced in another currency than {asked}.",
            counted(properties, "row"),
            site_of(listing),
        ),
        Notice::HotelsElsewhere { ref place, properties, were_dropped: true } => {
            format!("Dropped {} in another country than {place}.", counted(properties, "row"))
        }
        Notice::HotelsElsewhere { ref place, were_dropped: false, .. } => format!(
            "Most rows are in another country than {place}, so Booking.com may have read the name as another place."
        ),
        Notice::AnsweredInOtherCurrency { listing, answered, asked } => {
            format!("{} answered in {answered}, not {asked}. Nothing was converted.", site_of(listing))
        }
        Notice::SourceSkipped { listing, problem } => format!(
            "{} was not searched ({}); providers_skipped has the link to subscribe.",
            listing.id(),
            reason_for_skipping(problem),
        ),
        Notice::SourceFailed { listing, ref reason } => no_answer_from(listing, reason),
        Notice::SourceNotSearched { listing, cause, budget } => no_answer_from(listing, &because(cause, budget)),

        Notice::Shortlisted { flights, others_left: true } => format!(
            "Only the {} got a hotel search, each for the cheapest matching room; other dates may total less.",
            counted(flights, "shortlisted flight")
        ),
        Notice::Shortlisted { others_left: false, .. } => "Each trip has the cheapest matching room.".into(),
        Notice::HotelsUnknown { trips, shortlisted, ref reason, cause, budget } => format!(
            "{trips} of {shortlisted} trips have a flight but no hotel price, and so no total: {}.",
            reason.clone().unwrap_or_else(|| because(cause, budget)),
        ),
        Notice::NoRooms { trips, shortlisted } => format!(
            "Booking.com has no priced room that fits for {trips} of {shortlisted} trips, so they have no total."
        ),
        Notice::NothingLeftForHotel { cheapest_flight } => {
            format!("max_total leaves nothing for a hotel: the cheapest flight found is {cheapest_flight}.")
        }
        Notice::OverMaxTotal { trips, lowest } => {
            format!("max_total removed {}. The lowest total found was {lowest}.", counted(trips, "trip"))
        }
        Notice::LengthsDiffer { ref nights } => format!(
            "These trips have {} hotel nights, so a lower total may only be a shorter stay. by_nights has each \
             length's lowest.",
            nights.iter().join(" or ")
        ),
        Notice::NoFlightLandsInTime => {
            "No priced flight lands before the day of its return, so no hotel was searched.".into()
        }
    }
}

pub fn lifting_the_cap(occasion: &Occasion) -> String {
    format!("Connecting a RapidAPI key at {} removes the daily cap.", occasion.connect_url())
}

/// As `providers_skipped` names it.
pub fn reason_for_skipping(problem: KeyProblem) -> &'static str {
    match problem {
        KeyProblem::Rejected | KeyProblem::CutShort => "key_rejected",
        KeyProblem::NotSubscribed => "not_subscribed",
        _ => "no_key",
    }
}

/// It follows a colon.
fn because(cause: Cause, budget: usize) -> String {
    match cause {
        Cause::Budget => format!("the call's budget is {} (max_searches)", counted(budget, "request")),
        Cause::FreeBudget => format!("this call had {}", counted(budget, "free search")),
        Cause::AllowanceSpent => "today's free searches ran out".into(),
        Cause::PerMinuteLimit => "the key reached its per-minute limit".into(),
        Cause::PlanQuota => "more would take the plan past its quota, which only max_searches allows".into(),
        Cause::PlanShare => format!(
            "this call's share of what the plan has left is {}, and max_searches allows more",
            counted(budget, "request")
        ),
        Cause::Deadline => "time ran out".into(),
        Cause::ServerBusy => "the server was too busy for more".into(),
        Cause::GatewayRefused => "RapidAPI refused further requests".into(),
        Cause::UpstreamRefused => "sending stopped after the upstream refused a request".into(),
        Cause::FailuresInARow => "sending stopped after five failures in a row".into(),
        Cause::UpstreamFailing => "the upstream was failing".into(),
        Cause::StoppedShort => "the call stopped short of its budget, to save time and requests".into(),
    }
}

fn instead_of_retrying(hint: Option<&str>) -> String {
    match hint {
        Some(hint) => format!(" Asking the same again will not help. The upstream suggests: \"{hint}\""),
        None => " Asking the same again will not help; other dates, places or filters may.".into(),
    }
}

fn no_answer_from(listing: Listing, reason: &str) -> String {
    format!("{} gave no answer ({reason}), which does not mean that it has no rooms.", listing.id())
}

fn site_of(listing: Listing) -> &'static str {
    match listing {
        Listing::Flights => "Google Flights",
        Listing::Booking => "Booking.com",
        Listing::Airbnb => "Airbnb",
    }
}
