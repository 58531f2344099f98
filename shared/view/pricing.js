// The question that prices one cell live, and what its answer says of that cell.

import { fareOf } from "./cards.js";
import { FILTERED_OUT } from "./cells.js";

/** @import { Cell } from "./cells.js" */
/** @import { Destination, FlightsBody } from "./replies.d.ts" */

/** One search, with room for a retry and for Google's usual range. */
export const PRICING_CAP = 3;

/** @type {(reply: FlightsBody, cell: Cell) => string | undefined} */
function returnDateOf({ results, search_coverage: coverage }, { date, nights }) {
  if (nights === undefined) return results[0]?.return_date ?? coverage.continue_with?.return_date;
  const back = new Date(date);
  back.setUTCDate(back.getUTCDate() + nights);
  return back.toISOString().slice(0, 10);
}

/** A reply with no lengths, fares or continuation does not say whether the trip has a return. */
export function canPrice(/** @type {FlightsBody} */ { results, search_coverage: coverage }, /** @type {Cell} */ cell) {
  return cell.nights !== undefined || results.length > 0 || coverage.continue_with !== undefined;
}

/** The reply's own question, narrowed to the cell. */
export function pricingCall(/** @type {FlightsBody} */ reply, /** @type {Cell} */ cell) {
  const { party, cabin, currency, sort_by, filters } = reply.query;
  const back = returnDateOf(reply, cell);
  const where = { from_airport: cell.from, to_airport: cell.to, departure_date: cell.date, return_date: back };
  const args = { ...where, ...party, seat_type: cabin, currency, sort_by, ...filters };
  return { tool: back ? "search_roundtrip_flights" : "search_oneway_flights", args };
}

/** A search in words, which Google Flights reads. It leaves out the filters. */
export function googleFlightsLink(/** @type {FlightsBody} */ reply, /** @type {Cell} */ cell) {
  const { party, cabin, currency } = reply.query;
  const back = returnDateOf(reply, cell);
  const heads = Object.entries(party).flatMap(([who, count]) => (count ? `${count} ${who}` : []));
  const trip = `Flights from ${cell.from} to ${cell.to} on ${cell.date} ${back ? `through ${back}` : "one way"}`;
  const words = `${trip} ${cabin} class for ${heads.join(" ")}`.replaceAll("_", " ");
  return `https://www.google.com/travel/flights?${new URLSearchParams({ q: words, curr: currency })}`;
}

/**
 * What the answer to `pricingCall` found. Null if it settled nothing.
 * @type {(answer: FlightsBody) => Pick<Cell, "price" | "state"> | null}
 */
export function findingOf({ highlights, by_destination: destinations }) {
  if (highlights.cheapest) return { price: fareOf(highlights.cheapest), state: "L" };
  /** @type {Destination | undefined} */
  const destination = Object.values(destinations)[0];
  if (destination?.reason === "no_flights") return { price: null, state: "N" };
  if (destination?.reason === "filtered_out") return { price: destination.lowest_filtered_out ?? null, state: FILTERED_OUT };
  return null;
}
