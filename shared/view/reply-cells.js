// Reads the parts of a reply as cells. `query` is the first reply's, which decides what there is to choose.

import { cellsIn, ESTIMATE, FAILED, FILTERED_OUT, LIVE, NOT_SEARCHED, NOTHING } from "./cells.js";
import { codeIn } from "./legs.js";

/** @import { Cell } from "./cells.js" */
/** @import { DatesAsked, FareRow, FareSummary, FlightsAsked, FlightsBody, Lowest } from "./replies.d.ts" */
/** @import { PlaceAsked, PriceCalendar, StayState } from "./replies.d.ts" */

const NOT_ASKED = ".";
const STATE_OF_PRICE = { live: LIVE, estimate: ESTIMATE, filtered_out: FILTERED_OUT };
const STATE_OF_STAY = { ok: LIVE, no_price: NOTHING, no_availability: NOTHING, search_failed: FAILED, not_searched: NOT_SEARCHED };
/** @type {Record<string, string | undefined>} */
const STATE_OF_DESTINATION = { no_flights: NOTHING, filtered_out: FILTERED_OUT, search_failed: FAILED };
const DAY_MS = 86_400_000;

/** @type {(date: string, days: number) => string} */
export const daysAfter = (date, days) => new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/** @type {(first: string, last?: string) => number | undefined} */
const nightsBetween = (first, last) => (last ? (Date.parse(last) - Date.parse(first)) / DAY_MS : undefined);

/**
 * With a fixed last day, a day has one length, and so there is none to choose.
 * @type {(query: { dates?: DatesAsked }, nights?: number) => number | undefined}
 */
export const lengthAsChoice = (query, nights) => (query.dates?.until ? undefined : nights);

/** @param {StayState} reason */
export const stayState = (reason) => STATE_OF_STAY[reason];

/** @param {{ total_price_as_number?: number | null, price_as_number?: number | null }} flight */
export const fareOf = (flight) => flight.total_price_as_number ?? flight.price_as_number ?? null;

/** The place that was asked for, from a label such as "Rome (FCO)". */
function askedCode(/** @type {PlaceAsked[]} */ places = [], /** @type {string | undefined} */ label) {
  const airport = codeIn(label);
  const place = places.find(({ code }) => code === airport) ?? places.find(({ airports }) => airports?.includes(airport));
  return (place ?? (places.length === 1 ? places[0] : null))?.code ?? airport;
}

/** @type {(query: FlightsAsked, fare: FareSummary | FareRow) => Cell} */
export function cellOfFare(query, fare) {
  const from = askedCode(query.from, fare.from_airport);
  const to = askedCode(query.to, fare.to_airport);
  const nights = lengthAsChoice(query, nightsBetween(fare.departure_date, fare.return_date));
  return { from, to, nights, date: fare.departure_date, price: fareOf(fare), state: LIVE };
}

/** @type {(query: FlightsAsked, lowest?: Lowest | null) => Cell | null} */
export function cellOfLowest(query, lowest) {
  if (!lowest?.route || !lowest.departure_date || !lowest.kind) return null;
  const [from, to] = lowest.route.split("-");
  const nights = lengthAsChoice(query, lowest.nights);
  return { from, to, nights, date: lowest.departure_date, price: lowest.price, state: STATE_OF_PRICE[lowest.kind] };
}

/** @type {(calendar: PriceCalendar | undefined) => Cell[]} */
export function calendarCells(calendar) {
  if (!calendar) return [];
  const cells = calendar.series.flatMap(({ from, to, nights, prices, states }) => {
    return calendar.dates.map((date, at) => ({ from, to, nights, date, price: prices[at], state: states[at] }));
  });
  return cells.filter((cell) => cell.state !== NOT_ASKED);
}

/**
 * Adds the first day of each destination that has no cell, so that it can be chosen and priced like the others.
 * @type {(query: FlightsAsked, reply: Pick<FlightsBody, "query" | "by_destination">, cells: Cell[]) => Cell[]}
 */
export function withEveryDestination(query, { query: { dates, from: origins }, by_destination: destinations }, cells) {
  if (!dates) return cells;
  const lengths = dates.nights ?? [nightsBetween(dates.first, dates.until)];
  const isOneCell = dates.first === dates.last && origins.length * lengths.length === 1;
  const added = /** @type {Cell[]} */ ([]);
  for (const [to, { reason, lowest_filtered_out: lowest }] of Object.entries(destinations)) {
    if (cellsIn(cells, { to }).length > 0) continue;
    const known = { to, date: dates.first, price: (isOneCell && lowest) || null, state: STATE_OF_DESTINATION[reason] ?? NOT_SEARCHED };
    for (const { code: from } of origins) added.push(...lengths.map((nights) => ({ ...known, from, nights: lengthAsChoice(query, nights) })));
  }
  return [...cells, ...added];
}
