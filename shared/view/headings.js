// The question, as it was asked.

import { counted, day, dotted, el, money } from "./elements.js";
import { legFilterWords, stayFilterWords } from "./filters.js";

/** @import { Child } from "./elements.js" */
/** @import { DestinationsAsked, FlightsAsked, FlightsBody, Nights, Party, PlaceAsked, Room } from "./replies.d.ts" */
/** @import { StayBody, StaysAsked, StaysBody, TripsAsked } from "./replies.d.ts" */

/** @type {(title: string, ...details: Child[]) => HTMLElement} */
export const header = (title, ...details) => el("header", el("h1", title), el("p.muted", dotted(...details)));

/** @param {Partial<Nights>} stay */
export const datesOf = ({ checkin_date: checkin, checkout_date: checkout }) => checkin && checkout && `${day(checkin)} to ${day(checkout)}`;

/** @param {Room & Partial<Party>} party */
export function partyOf({ adults, children, infants_on_lap: onLap, infants_in_seat: inSeat, rooms = 1 }) {
  return dotted(
    counted(adults, "adult"),
    children && (children === 1 ? "1 child" : `${children} children`),
    onLap && `${counted(onLap, "infant")} on a lap`,
    inSeat && `${counted(inSeat, "infant")} in a seat`,
    rooms > 1 && counted(rooms, "room"),
  );
}

/** @param {PlaceAsked} place */
const placeName = ({ name, code }) => (!name || /airport/i.test(name) ? code : name.split(",")[0]);

/** @param {PlaceAsked[]} places */
function placeNames(places) {
  return places.length > 3 ? `${placeName(places[0])} and ${places.length - 1} more` : places.map(placeName).join(", ");
}

/** @param {FlightsAsked} query */
const routeTitle = ({ from, to }) => `${placeNames(from)} → ${to ? placeNames(to) : "anywhere"}`;

/** @param {FlightsAsked} query */
function flightTerms({ party, cabin, filters = {}, currency }) {
  return dotted(partyOf(party), cabin.replace("_", " "), legFilterWords(filters, currency));
}

/** @type {(event: string, dates: string[]) => string | false} */
function spanOfDates(event, dates) {
  const ends = new Set([dates[0], dates[dates.length - 1]]);
  return dates.length > 0 && `${event} ${[...ends].map((date) => day(date)).join(" to ")}`;
}

/** @param {(number | undefined)[]} lengths */
function stayLengths(lengths) {
  const nights = [...new Set(lengths)].filter((length) => length !== undefined).sort((one, other) => one - other);
  if (nights.length === 0) return null;
  return nights.length === 1 ? counted(nights[0], "night") : `${nights.join(", ")} nights`;
}

/** @param {FlightsBody} reply */
export function routeHeading({ query, price_calendar: calendar, search_coverage: coverage }) {
  const leaving = spanOfDates("Leaving", calendar?.dates ?? coverage.departure_dates_searched);
  // Rows may show only some of the lengths that were asked.
  const lengths = calendar?.series.map((series) => series.nights) ?? [];
  return header(routeTitle(query), leaving, stayLengths(lengths), flightTerms(query), query.prices);
}

/** @param {TripsAsked} query */
export function tripHeading(query) {
  return header(
    routeTitle(query),
    flightTerms(query),
    Number(query.rooms) > 1 && `${query.rooms} rooms`,
    query.hotel_destination && `hotel in ${query.hotel_destination}`,
    stayFilterWords(query.hotel_filters),
    query.max_total && `up to ${money(query.max_total, query.currency)} in all`,
    query.prices,
  );
}

/** @param {DestinationsAsked} query */
export function destinationHeading(query) {
  return header(
    `Where to ${query.parties ? "meet" : "go"} from ${placeNames(query.from)}`,
    query.parties ? `${query.parties} parties, each of ${flightTerms(query)}` : flightTerms(query),
    query.min_temperature_c !== undefined && `at least ${query.min_temperature_c} °C`,
    query.excluded?.length && `not ${query.excluded.join(", ")}`,
    query.prices,
  );
}

/** @param {FlightsAsked} query */
export function tourHeading(query) {
  const [start, ...laterStarts] = query.from;
  const places = new Set([start, ...(query.to ?? []), ...laterStarts].map(placeName));
  return header(`Tour: ${[...places].join(", ")}`, flightTerms(query), query.prices);
}

/** @param {StaysAsked} query */
function stayTerms(query) {
  if ("hotel_name" in query) return dotted(query.free_cancellation && "free cancellation");
  if (!("filters" in query)) return null;
  const budget = query.budget_per_night && `up to ${money(query.budget_per_night, query.currency)} a night`;
  return dotted(stayFilterWords(query.filters), budget);
}

/** @param {StayBody | StaysBody} reply */
function stayDates(reply) {
  if (!("stays" in reply)) return datesOf(reply.query);
  const checkins = reply.stays.map((stay) => stay.checkin_date);
  return dotted(spanOfDates("Check-in", checkins), stayLengths(reply.stays.map((stay) => stay.nights)));
}

/** @param {StayBody | StaysBody} reply */
export function stayHeading(reply) {
  const { query, matched_name: matched } = reply;
  const asked = "hotel_name" in query ? query.hotel_name : query.destination;
  const area = "area" in query && query.area;
  return header(matched ?? asked, area, stayDates(reply), partyOf(query.party), stayTerms(query), query.prices);
}
