// A reply's notices, in a traveller's words. The reply's own sentences are written for a model.

import { counted, day, money } from "./elements.js";

/** @import { KeyProblem, Listing, Money, Notice } from "./replies.d.ts" */

/** @type {Record<Listing, string>} */
export const LISTING_NAMES = { flights: "Google Flights", booking: "Booking.com", airbnb: "Airbnb" };

/** @type {Record<KeyProblem, string>} */
const KEY_PROBLEMS = {
  none_sent: "Live prices need a RapidAPI key.",
  none_stored: "Your account has no RapidAPI key yet.",
  not_free: "The free searches do not cover this. It needs your own RapidAPI key.",
  rejected: "RapidAPI did not accept your key.",
  cut_short: "Your key is too short. Part of it may have been lost in copying.",
  not_subscribed: "Your key is not subscribed to these prices.",
  disconnected: "Your key is no longer connected.",
  server_key_refused: "This server's own key was refused. Only its operator can fix that.",
};

/** @param {Money} sum */
const sumOf = ({ amount, currency }) => money(amount, currency);

/** @param {{ failed: number, searched: number }} counts */
const failureInWords = ({ failed, searched }) => (searched === 1 ? "No prices came back." : `${failed} of ${searched} searches failed.`);

/**
 * Nothing, for a notice that only guides the model.
 * @type {(notice: Notice) => string | undefined}
 */
export function sentenceFor(notice) {
  switch (notice.kind) {
    case "invalid_argument": return "Part of the question could not be used. The assistant has been told what to change.";
    case "key_needed": return KEY_PROBLEMS[notice.problem];
    case "plan_spent":
    case "plan_at_quota": return `Your ${LISTING_NAMES[notice.listing]} plan has no requests left.`;
    case "in_overage": return "Your plan is used up, so each request is billed on top of it.";
    case "allowance_spent": return "No free searches are available now. Your own key works at any time.";
    case "allowance_too_small": return `This needs ${counted(notice.needed, "request")}, and today's free searches have ${notice.left} left.`;
    case "rate_limited": return `Too many searches at once. Wait ${counted(notice.retry_after_seconds, "second")}.`;

    case "place_taken": return `${notice.name} was searched as ${notice.codes.join(", ")}.`;
    case "unknown_airport": return `${notice.code} is not an airport that we know. It was searched as given.`;
    case "no_airport_nearby": return `No other airport is within ${notice.km} km.`;
    case "dates_implied": return `Departures from ${day(notice.first)} to ${day(notice.last)} were searched.`;
    case "return_implied": return `The return was taken to be on ${day(notice.return_date)}.`;
    case "past_dates_left_out": return "Dates in the past were left out.";
    case "far_dates_left_out": return `Dates after ${day(notice.last)} are too far ahead to search.`;
    case "late_dates_left_out": return `Dates from ${day(notice.end)} on were left out, because the trip ends then.`;
    case "searches_failed": return `${failureInWords(notice)} Trying again ${notice.retry_helps ? "may" : "will not"} help.`;
    case "searches_not_run": return `${notice.searches} of the searches did not run.`;
    case "truncated": return `${notice.requested === 1 ? "This was" : `${notice.unsearched} of ${notice.requested} options were`} not fully searched, so a better price may exist.`;
    case "unsettled":
    case "list_was_cut": return "Google lists only some flights, so a cheaper one may exist.";
    case "calendars_failed": return "Some days have no estimate, because their prices did not load.";
    case "rows_lost":
    case "fares_dropped": return "Some results were incomplete or did not match the question, and were left out.";
    case "airports_not_asked": return notice.could_be_cheaper ? `Not searched, and perhaps cheaper: ${notice.airports.join(", ")}.` : undefined;
    case "nothing_cheaper": return `Nothing here beats the earlier ${sumOf(notice.price_to_beat)}.`;

    case "no_flights": return "No flights were found on these dates.";
    case "no_flights_to": return `No flights were found to ${notice.destinations.join(", ")}.`;
    case "no_flight_lands_in_time": return "No flight lands in time.";
    case "all_filtered_out": return `This search found no fare within your limits. The lowest found was ${sumOf(notice.lowest)}.`;
    case "destination_filtered_out": return `This search found no fare to ${notice.destination} within your limits. The lowest found was ${sumOf(notice.lowest)}.`;
    case "no_destination_fits": return `No destination is within your limits. The lowest price seen was ${sumOf(notice.lowest)}.`;
    case "earlier_searched_in_part": return `Only some dates were priced for ${counted(notice.destinations, "earlier destination")}.`;
    case "estimates_ignore_filters": return "Estimates may be for flights that your filters rule out.";
    case "chosen_by_temperature": return "Places that are usually too cold, or whose temperature is not known, were left out.";
    case "long_waits_not_sought": return "Fares that land days late were not looked for, and might be cheaper.";
    case "fares_without_times": return `${counted(notice.rows, "fare")} had no times, and could not be used.`;
    case "separate_tickets": return "These are separate tickets. If one flight is late, the next is not protected.";
    case "leg_missing": return `No fare is known for flight ${notice.leg}, ${notice.route}.`;
    case "tickets_do_not_connect": return "The flights that were found do not connect.";
    case "gap_in_tour": return `Travel from ${notice.lands_at} to ${notice.leaves_from} is not included.`;
    case "no_tour_within": return `No tour was found for ${sumOf(notice.max_price)} or less.`;

    case "cannot_watch": return "This fare cannot be watched. The assistant has been told why.";
    case "watching": return `It is checked every ${counted(notice.days_between_checks, "day")}, for about ${counted(notice.requests_a_month, "request")} a month.`;
    case "already_at_target": return "A live fare meets your target already.";
    case "watched_in_turn": return "With filters, dates are searched a few at a time, so a drop may be found late.";
    case "no_first_price": return "The first check found no fare. The watch has started all the same.";
    case "no_mail": return "No mail will be sent. Ask here for news of the price.";
    case "watch_stopped": return "The watch has been stopped.";

    case "rooms_estimated": return `One room was priced. The price for ${notice.rooms} rooms is an estimate.`;
    case "not_in_price_order": return "These are not in order of price, so there may be cheaper places.";
    case "priced_for_other_dates": return "Some places were priced for other dates. They come last.";
    case "priced_in_other_currency": return "Some places were priced in another currency, and were left out.";
    case "shortlisted": return notice.others_left ? `Hotels were searched for only ${counted(notice.flights, "flight")}, so a cheaper trip may exist.` : undefined;
    case "lengths_differ": return "These trips differ in their number of hotel nights.";
    case "filters_not_applied": return "Some of your filters could not be applied.";
    case "no_properties": return `${LISTING_NAMES[notice.listing]} has nothing for these dates${notice.has_filters ? " and filters" : ""}.`;
    case "no_prices": return `${LISTING_NAMES[notice.listing]} listed places, but none with a price.`;
    case "no_such_hotel": return "No hotel of that name was found.";
    case "several_hotels_matched": return `Several hotels match: ${notice.names.join(", ")}.`;
    case "sold_out": return `${notice.hotel} is sold out.`;
    case "no_refundable_rate": return `${notice.hotel} may still have rooms that cannot be cancelled for free.`;
    case "hotels_elsewhere": return notice.were_dropped ? undefined : `Some of these may not be in ${notice.place}.`;
    case "answered_in_other_currency": return `${LISTING_NAMES[notice.listing]} gave its prices in ${notice.answered}, not ${notice.asked}.`;
    case "source_failed": return `The search of ${LISTING_NAMES[notice.listing]} failed.`;
    case "source_skipped":
    case "source_not_searched": return `${LISTING_NAMES[notice.listing]} was not searched.`;
    case "hotels_unknown": return `The hotel's price is unknown for ${counted(notice.trips, "trip")}.`;
    case "no_rooms": return `No room was found for ${counted(notice.trips, "trip")}.`;
    case "nothing_left_for_hotel": return `The cheapest flight, at ${sumOf(notice.cheapest_flight)}, leaves nothing for a hotel.`;
    case "over_max_total": return `${counted(notice.trips, "trip")} cost more than your limit. The lowest total found was ${sumOf(notice.lowest)}.`;

    // The heading, the calendar or the cards show these, or they only guide the model.
    case "nights_implied":
    case "same_city_routes_left_out":
    case "passengers_read_as_codes":
    case "others_are_estimates":
    case "calendars_reused":
    case "candidates_priced":
    case "return_ticket": return undefined;
    // A new kind fails the type check until it has a case.
    default: return void (/** @satisfies {never} */ (notice));
  }
}
