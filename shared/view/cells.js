// A cell is one day of one route at one length. A choice narrows a reply to some of its cells.

import { codeIn } from "./legs.js";

/** @import { FareRow, FareSummary, FlightsAsked, Lowest, PlaceAsked, PriceCalendar, StayState } from "./replies.d.ts" */
/** @typedef {{ from?: string, to?: string, nights?: number, date: string, price: number | null, state: string }} Cell */
/** @typedef {{ from?: string, to?: string, nights?: number, month?: string, date?: string }} Choice */
/** @typedef {Pick<Cell, "price" | "state">} Finding what a live search found of a cell */
/** @typedef {(changes: Choice) => void} Choose */

/** @type {Record<string, [string, string]>} */
export const UNPRICED = { F: ["!", "search failed"], "-": ["?", "not searched"], N: ["–", "nothing found"] };
/** The day has fares, and none passed the filters. Its price is the lowest that was seen. */
export const FILTERED_OUT = "X";
const NOT_ASKED = ".";
/** Live before estimated, then the least certain first. */
const STATE_ORDER = "LEF-XN";
const STATE_OF_PRICE = { live: "L", estimate: "E", filtered_out: FILTERED_OUT };
const STATE_OF_STAY = { ok: "L", no_price: "N", no_availability: "N", search_failed: "F", not_searched: "-" };
const DAY_MS = 86_400_000;

/** @type {(date: string, days: number) => string} */
export const daysAfter = (date, days) => new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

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

/** With a fixed day of return, a day has one length, and so there is none to choose. */
const lengthAsChoice = (/** @type {FlightsAsked} */ query, /** @type {number | undefined} */ nights) => (query.dates?.until ? undefined : nights);

/** @type {(query: FlightsAsked, fare: FareSummary | FareRow) => Cell} */
export function cellOfFare(query, fare) {
  const { departure_date: date, return_date: back } = fare;
  const nights = back ? (Date.parse(back) - Date.parse(date)) / DAY_MS : undefined;
  const from = askedCode(query.from, fare.from_airport);
  const to = askedCode(query.to, fare.to_airport);
  return { from, to, nights: lengthAsChoice(query, nights), date, price: fareOf(fare), state: "L" };
}

/** @type {(query: FlightsAsked, lowest: Lowest) => Cell | null} */
export function cellOfLowest(query, { route, nights, departure_date: date, price, kind }) {
  if (!route || !date || !kind) return null;
  const [from, to] = route.split("-");
  return { from, to, nights: lengthAsChoice(query, nights), date, price, state: STATE_OF_PRICE[kind] };
}

/** @type {(calendar: PriceCalendar | undefined) => Cell[]} */
export function fareCells(calendar) {
  if (!calendar) return [];
  const cells = calendar.series.flatMap(({ from, to, nights, prices, states }) => {
    return calendar.dates.map((date, at) => ({ from, to, nights, date, price: prices[at], state: states[at] }));
  });
  return cells.filter((cell) => cell.state !== NOT_ASKED);
}

/** The cell's price, unless the filters ruled it out. */
export const offeredPrice = (/** @type {Cell} */ cell) => (cell.state === FILTERED_OUT ? null : cell.price);

/** The cell with the lowest price on offer. With none, the least certain one. */
export function lowestOf(/** @type {Cell[]} */ cells) {
  /** @type {(one: number | null, other: number | null) => number} */
  const byPrice = (one, other) => (one ?? Number.MAX_SAFE_INTEGER) - (other ?? Number.MAX_SAFE_INTEGER);
  const ranked = cells.toSorted(
    (one, other) =>
      byPrice(offeredPrice(one), offeredPrice(other)) ||
      STATE_ORDER.indexOf(one.state) - STATE_ORDER.indexOf(other.state) ||
      byPrice(one.price, other.price),
  );
  return ranked[0];
}

/** @param {Cell} cell */
export const monthOf = (cell) => cell.date.slice(0, 7);

/** @type {(cell: Cell, choice: Choice) => boolean} */
export function fitsChoice(cell, { from, to, nights, month, date }) {
  const pairs = [[from, cell.from], [to, cell.to], [nights, cell.nights], [month, monthOf(cell)], [date, cell.date]];
  return pairs.every(([chosen, actual]) => chosen === undefined || chosen === actual);
}

/** @type {(cells: Cell[], choice: Choice) => Cell[]} */
export const cellsIn = (cells, choice) => cells.filter((cell) => fitsChoice(cell, choice));

/** @type {(cells: Cell[], groupOf: (cell: Cell) => string) => Map<string, Cell>} */
export function lowestBy(cells, groupOf) {
  return new Map([...Map.groupBy(cells, groupOf)].map(([name, group]) => [name, lowestOf(group)]));
}
