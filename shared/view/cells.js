// A cell is one day of one route at one length. A choice narrows a reply to some of its cells.

/** @import { PriceCalendar } from "./replies.d.ts" */
/** @typedef {{ from?: string, to?: string, nights?: number, date: string, price: number | null, state: string }} Cell */
/** @typedef {{ from?: string, to?: string, nights?: number, month?: string, date?: string }} Choice */
/** @typedef {(changes: Choice) => void} Choose */

/** @type {Record<string, [string, string]>} */
export const UNPRICED = { F: ["!", "search failed"], "-": ["?", "not searched"], N: ["–", "nothing found"] };
/** The day has fares, and none passed the filters. Its price is the lowest that was seen. */
export const FILTERED_OUT = "X";
const NOT_ASKED = ".";
/** Live before estimated, then the least certain first. */
const STATE_ORDER = "LEF-XN";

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
