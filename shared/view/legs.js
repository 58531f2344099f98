// A fare's legs, each as a timeline of airports, flights and waits.

import { counted, day, dotted, el } from "./elements.js";

/** @import { Child } from "./elements.js" */
/** @import { FareRow, FareSummary, OneWay, RoundTrip, Stop } from "./replies.d.ts" */

/**
 * One direction of a fare. A `verbose` row is the upstream's own, so it has only the times in words.
 * @typedef {object} Leg
 * @property {string[]} ends
 * @property {string} [date]
 * @property {string} [leaves]
 * @property {string} [lands]
 * @property {number} [daysLater]
 * @property {string} [duration]
 * @property {number} [stops]
 * @property {Stop[]} [layovers]
 * @property {string} [airline]
 * @property {string[]} [numbers]
 */

/** A wait this long is marked, so that it is not overlooked. */
const LEG_LONG_WAIT_SECONDS = 6 * 3600;

/** A leg with more stops runs down the page at every width. */
const LEG_MOST_STOPS_ACROSS = 2;

/** @param {number | null | undefined} seconds */
function legTime(seconds) {
  if (!seconds) return undefined;
  const allMinutes = Math.round(seconds / 60);
  const hours = Math.floor(allMinutes / 60);
  const minutes = allMinutes % 60;
  return [hours && `${hours} hr`, minutes && `${minutes} min`].filter(Boolean).join(" ");
}

/** @param {unknown} label "Rome (FCO)" */
export const codeIn = (label) => /\(([A-Z]{3})\)/.exec(String(label))?.[1] ?? String(label ?? "");

/** @param {FareRow | FareSummary} flight */
export const endsOf = (flight) => [flight.from_airport, flight.to_airport].map(codeIn);

/** @param {string | undefined} time "2027-05-05T18:55" */
const clockIn = (time) => time?.slice(11, 16);

/**
 * @param {FareRow} flight
 * @returns {flight is FareRow & RoundTrip}
 */
const isRoundTrip = (flight) => Boolean(flight.return_date);

/** @type {(flight: FareRow & OneWay) => Leg} */
const onlyLeg = (flight) => ({
  ends: endsOf(flight),
  date: flight.departure_date,
  leaves: clockIn(flight.departs_at) ?? flight.departure_description,
  lands: clockIn(flight.arrives_at) ?? flight.arrival_description,
  daysLater: flight.days_later,
  duration: flight.duration ?? legTime(flight.duration_seconds),
  stops: flight.stops,
  layovers: flight.stops_info,
  airline: flight.airline ?? flight.airlines?.join(", "),
  numbers: flight.flight_numbers,
});

/** @type {(flight: FareRow & RoundTrip) => Leg} */
const outboundLeg = (flight) => ({
  ends: endsOf(flight),
  date: flight.departure_date,
  leaves: clockIn(flight.departs_at) ?? flight.departure_flight_departure_description,
  lands: clockIn(flight.arrives_at) ?? flight.departure_flight_arrival_description,
  daysLater: flight.days_later,
  duration: flight.departure_flight_duration,
  stops: flight.departure_flight_stops,
  layovers: flight.departure_stops_info,
  airline: flight.departure_flight_airline,
  numbers: flight.flight_numbers,
});

/** @type {(flight: FareRow & RoundTrip) => Leg} */
const returnLeg = (flight) => ({
  ends: endsOf(flight).reverse(),
  date: flight.return_date,
  leaves: clockIn(flight.return_departs_at) ?? flight.return_flight_departure_description,
  lands: clockIn(flight.return_arrives_at) ?? flight.return_flight_arrival_description,
  daysLater: flight.return_days_later,
  duration: flight.return_flight_duration,
  stops: flight.return_flight_stops,
  layovers: flight.return_stops_info,
  airline: flight.return_flight_airline,
  numbers: flight.return_flight_numbers,
});

/** @param {{ departure_date?: string, return_date?: string }} trip */
export function legDates({ departure_date: leaves, return_date: returns }) {
  return [leaves, returns].flatMap((date) => (date ? day(date) : [])).join(" to ");
}

/** @param {number | undefined} stops */
export function legStops(stops) {
  if (typeof stops !== "number") return null;
  return stops === 0 ? "nonstop" : counted(stops, "stop");
}

/** @type {(airport: string, time?: string, daysLater?: number) => HTMLElement} */
function legEnd(airport, time, daysLater) {
  const dayChange = daysLater && ` (${daysLater > 0 ? "+" : ""}${daysLater})`;
  return el("li.leg-point", el("span", el("strong", time), dayChange), el("span", airport));
}

/** @param {Stop} stop */
function legWait(stop) {
  const seconds = stop?.stop_duration_seconds;
  const isLong = Number(seconds) >= LEG_LONG_WAIT_SECONDS;
  const wait = seconds && el(isLong ? "span.leg-long" : "span.small", `${legTime(seconds)} wait`);
  const change = stop?.changes_to && el("span.leg-long", `change to ${stop.changes_to}`);
  return el("li.leg-point.leg-wait", el("span", stop?.stop_airport ?? "Stop"), wait, change);
}

/** @param {string | undefined} number */
function legFlight(number) {
  const line = el("li.leg-flight.small", number);
  if (!number) line.ariaHidden = "true";
  return line;
}

/** @param {Leg} leg */
function legTimeline(leg) {
  const [from, to] = leg.ends;
  const layovers = Array.isArray(leg.layovers) ? leg.layovers : [];
  const numbers = leg.numbers ?? [];

  // Unless each flight has one number, nothing says which number is whose.
  const numbersFit = numbers.length === layovers.length + 1;
  const flightAt = (/** @type {number} */ at) => legFlight(numbersFit ? numbers[at] : undefined);
  const connections = layovers.flatMap((stop, at) => [legWait(stop), flightAt(at + 1)]);
  const line = el("ol.leg-line", legEnd(from, leg.leaves), flightAt(0), connections, legEnd(to, leg.lands, leg.daysLater));
  line.classList.toggle("leg-across", layovers.length <= LEG_MOST_STOPS_ACROSS);

  const facts = dotted(leg.duration, legStops(leg.stops), leg.airline, !numbersFit && numbers.join(", "));
  const summary = el("p", el("strong", day(leg.date ?? "")), " ", el("span.small", facts));
  return el("div.leg", summary, line);
}

/** @type {(flight: FareRow) => Child[]} */
export function legsOf(flight) {
  const legs = isRoundTrip(flight) ? [outboundLeg(flight), returnLeg(flight)] : [onlyLeg(flight)];
  // A brief row names its airlines only for the whole trip.
  const airlines = !legs.some((leg) => leg.airline) && flight.airlines?.join(", ");
  const airportChange = flight.airport_change && el("div.row", el("span.tag.warning", "Changes airport"));
  return [...legs.map(legTimeline), airlines && el("p.small", airlines), airportChange];
}
