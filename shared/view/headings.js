// The question, as it was asked.

import { counted, day, dotted, el, money } from "./elements.js";
import { legFilterWords, stayFilterWords } from "./filters.js";

/** @import { Child } from "./elements.js" */
/** @import { DatesAsked, DestinationsAsked, FlightsAsked, Nights, Party, PlaceAsked, Room } from "./replies.d.ts" */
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

/** An `argument` starts with the town, island or country that was named. */
function placeName(/** @type {PlaceAsked} */ { argument, name, code }) {
  const named = argument ?? (name && !/airport/i.test(name) ? name : code);
  return named.split(/,| \(/)[0];
}

/** @param {string[]} names */
const someOf = (names) => (names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(", "));

/** @param {PlaceAsked[]} places */
const placeNames = (places) => someOf([...new Set(places.map(placeName))]);

/** @param {FlightsAsked} query */
const routeTitle = ({ from, to }) => `${placeNames(from)} → ${to ? placeNames(to) : "anywhere"}`;

/** @param {FlightsAsked} query */
function flightTerms({ party, cabin, filters = {}, currency }) {
  return dotted(partyOf(party), cabin.replace("_", " "), legFilterWords(filters, currency));
}

/** @param {number[]} nights in order */
function lengthsInWords(nights) {
  const [shortest, longest] = [nights[0], nights[nights.length - 1]];
  if (nights.length === 1) return counted(shortest, "night");
  const isUnbroken = nights.length > 2 && longest - shortest + 1 === nights.length;
  return isUnbroken ? `${shortest} to ${longest} nights` : `${nights.join(", ")} nights`;
}

/** @type {(dates: DatesAsked | undefined, start: string, end?: string) => string | undefined} */
function datesInWords(dates, start, end) {
  if (!dates) return undefined;
  const { first, last, count, nights, until } = dates;
  const span = first === last ? day(first) : `${day(first)} to ${day(last)}`;
  return dotted(`${start} ${span}${count ? ` (${count} of those days)` : ""}`, nights && lengthsInWords(nights), until && `${end} ${day(until)}`);
}

/** @param {FlightsAsked} query */
function flightDates({ dates }) {
  const isOneWay = dates && !dates.nights && !dates.until;
  return dotted(datesInWords(dates, "Leaving", "back"), isOneWay && "one way");
}

/** @param {FlightsAsked} query */
export const routeHeading = (query) => header(routeTitle(query), flightDates(query), flightTerms(query), query.prices);

/** @param {TripsAsked} query */
export function tripHeading(query) {
  return header(
    routeTitle(query),
    flightDates(query),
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
    query.among && `${query.among.length === 1 ? "In" : "Among"} ${someOf(query.among.map((name) => name.split(",")[0]))}`,
    flightDates(query),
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
  return header(`Tour: ${[...places].join(", ")}`, datesInWords(query.dates, "Starting"), flightTerms(query), query.prices);
}

/** @param {StaysAsked} query */
function stayTerms(query) {
  if ("hotel_name" in query) return dotted(query.free_cancellation && "free cancellation");
  if (!("filters" in query)) return null;
  const budget = query.budget_per_night && `up to ${money(query.budget_per_night, query.currency)} a night`;
  return dotted(stayFilterWords(query.filters), budget);
}

/** A clause that names one of the reply's keys is for the model. */
const plainClauses = (/** @type {string} */ text) => text.split("; ").filter((clause) => !clause.includes("_")).join("; ");

/** @param {StayBody | StaysBody} reply */
export function stayHeading(reply) {
  const { query, matched_name: matched } = reply;
  const asked = "hotel_name" in query ? query.hotel_name : query.destination;
  const area = "area" in query && query.area;
  const dates = datesOf(query) ?? datesInWords(query.dates, "Check-in", "checkout");
  return header(matched ?? asked, area, dates, partyOf(query.party), stayTerms(query), plainClauses(query.prices));
}
