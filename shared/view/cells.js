// A cell is one day of one route at one length. A choice narrows a reply to some of its cells.

/** @typedef {{ from?: string, to?: string, nights?: number, date: string, price: number | null, state: string }} Cell */
/** @typedef {{ from?: string, to?: string, nights?: number, month?: string, date?: string }} Choice */
/** @typedef {(changes: Choice) => void} Choose */

// A cell's states, as `price_calendar` spells them.
export const LIVE = "L";
export const ESTIMATE = "E";
export const FAILED = "F";
export const NOT_SEARCHED = "-";
export const NOTHING = "N";
/** The day has fares, and none passed the filters. Its price is the lowest that was seen. */
export const FILTERED_OUT = "X";

/** @type {Record<string, [string, string]>} each one's mark and meaning */
export const UNPRICED = { [FAILED]: ["!", "search failed"], [NOT_SEARCHED]: ["?", "not searched"], [NOTHING]: ["–", "nothing found"] };
/** Live before estimated, then the least certain first. */
const STATE_ORDER = [LIVE, ESTIMATE, FAILED, NOT_SEARCHED, FILTERED_OUT, NOTHING];
/** @type {Record<string, number>} how much each state tells */
const KNOWLEDGE = { [NOT_SEARCHED]: 0, [FAILED]: 1, [ESTIMATE]: 2, [NOTHING]: 3, [FILTERED_OUT]: 3, [LIVE]: 3 };

/**
 * For sorting. No price comes last.
 * @type {(one?: number | null, other?: number | null) => number}
 */
export const byPrice = (one, other) => (one ?? Number.MAX_SAFE_INTEGER) - (other ?? Number.MAX_SAFE_INTEGER);

/** @type {(one: { total_price_as_number: number }, other: { total_price_as_number: number }) => number} */
export const byTotalPrice = (one, other) => one.total_price_as_number - other.total_price_as_number;

/** The cell's price, unless the filters ruled it out. */
export const offeredPrice = (/** @type {Cell} */ cell) => (cell.state === FILTERED_OUT ? null : cell.price);

/** The cell with the lowest price on offer. With none, the least certain one. */
export function lowestOf(/** @type {Cell[]} */ cells) {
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

/** @param {Cell} cell */
export const keyOf = ({ from, to, nights, date }) => [from, to, nights, date].join();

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

/**
 * Which of two reports of one cell stands. The rest of a search adds to what was found, and a new search replaces it.
 * @type {(earlier: Cell, later: Cell, isRest: boolean) => Cell}
 */
function standingCell(earlier, later, isRest) {
  if (KNOWLEDGE[later.state] < KNOWLEDGE[earlier.state]) return earlier;
  if (KNOWLEDGE[later.state] > KNOWLEDGE[earlier.state]) return later;
  return isRest ? lowestOf([earlier, later]) : later;
}

/**
 * What several replies know together. It returns the very cells that it was given, so that each can keep its cards.
 * @param {{ cells: Cell[], isRest: boolean }[]} rounds
 */
export function mergedCells(rounds) {
  const known = /** @type {Map<string, Cell>} */ (new Map());
  for (const { cells, isRest } of rounds) {
    for (const [key, cell] of lowestBy(cells, keyOf)) {
      const earlier = known.get(key);
      known.set(key, earlier ? standingCell(earlier, cell, isRest) : cell);
    }
  }
  return [...known.values()];
}
