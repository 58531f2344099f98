// A month of prices as a heat map. Colour only repeats what the figures and marks already say.

import { button, counted, day, el, money } from "./elements.js";

/** @import { PriceCalendar, StayEntry, StayStatus } from "./replies.d.ts" */
/** @typedef {{ route: string, nights?: number, date: string, price: number | null, state: string }} Cell */

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/** @type {Record<string, [string, string]>} */
const UNPRICED = { F: ["!", "search failed"], "-": ["?", "not searched"], N: ["–", "nothing found"] };
/** @type {Record<StayStatus, string>} */
const STAY_STATES = { ok: "L", empty: "N", degraded: "F", not_searched: "-" };
/** The day has fares, and none passed the filters. Its price is the lowest that was seen. */
const FILTERED_OUT = "X";
const NOT_ASKED = ".";
/** Live before estimated, then the least certain first. */
const STATE_ORDER = "LEF-XN";

/** @type {(calendar: PriceCalendar | undefined) => Cell[]} */
export function fareCells(calendar) {
  if (!calendar) return [];
  const cells = calendar.series.flatMap(({ from, to, nights, prices, states }) => {
    const route = `${from} → ${to}`;
    return calendar.dates.map((date, at) => ({ route, nights, date, price: prices[at], state: states[at] }));
  });
  return cells.filter((cell) => cell.state !== NOT_ASKED);
}

/** @type {(stay: StayEntry) => Cell} */
export function stayCell({ checkin_date: date, nights, cheapest_total: price, search_status: status }) {
  return { route: "", nights, date, price, state: STAY_STATES[status] };
}

/** The cell's price, unless the filters ruled it out. */
const offeredPrice = (/** @type {Cell} */ cell) => (cell.state === FILTERED_OUT ? null : cell.price);

/** The cell with the lowest price on offer. With none, the least certain one. */
function lowestOf(/** @type {Cell[]} */ cells) {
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

/** @type {(label: string, any: string, values: string[], onChange: () => void) => HTMLSelectElement} */
function picker(label, any, values, onChange) {
  const choices = [...new Set(values)];
  const select = /** @type {HTMLSelectElement} */ (el("select", [any, ...choices].map((text) => el("option", text))));
  select.ariaLabel = label;
  select.hidden = choices.length < 2;
  select.addEventListener("change", onChange);
  return select;
}

/**
 * How a cell is drawn, and the same in words.
 * @param {Cell} cell
 * @param {number[]} prices all that are on offer, lowest first
 * @param {string} currency
 * @returns {{ spec: string, figure: string, meaning: string, isLowest?: boolean }}
 */
function lookOf({ price, state, route, nights }, prices, currency) {
  if (price === null) {
    const [figure, meaning] = UNPRICED[state] ?? UNPRICED.N;
    return { spec: "td.unknown", figure, meaning };
  }
  const notation = price < 10_000 ? "standard" : "compact";
  const figure = price.toLocaleString("en", { notation, useGrouping: false, maximumFractionDigits: 0 });
  const amount = money(price, currency);
  if (state === FILTERED_OUT) {
    return { spec: "td.unknown.filtered", figure, meaning: `no fare passed the filters, which ruled out ${amount}` };
  }
  const heat = Math.floor((5 * prices.indexOf(price)) / prices.length);
  const isLowest = price === prices[0];
  const trip = [route, nights && counted(nights, "night"), isLowest && "lowest"].filter(Boolean).join(", ");
  if (state === "L") return { spec: `td.heat-${heat}.live`, figure, meaning: `${amount} live price, ${trip}`, isLowest };
  return { spec: `td.heat-${heat}.estimate`, figure: `~${figure}`, meaning: `${amount} estimate, ${trip}`, isLowest };
}

/** @type {(date: string, cell: Cell | undefined, prices: number[], currency: string) => HTMLElement} */
function dayCell(date, cell, prices, currency) {
  const number = el("span.day", Number(date.slice(8)));
  if (!cell) return el("td.outside", number);
  const { spec, figure, meaning, isLowest } = lookOf(cell, prices, currency);
  if (isLowest) number.append(" ★");
  const node = el(spec, number, el("span.figure", figure));
  node.title = `${day(date)}: ${meaning}`;
  for (const child of node.children) child.ariaHidden = "true";
  node.append(el("span.hidden", node.title));
  return node;
}

/** @type {(month: string, byDate: Map<string, Cell>, currency: string) => HTMLElement} */
function monthTable(month, byDate, currency) {
  const prices = [...byDate.values()].flatMap((cell) => offeredPrice(cell) ?? []).sort((one, other) => one - other);
  const [year, number] = month.split("-").map(Number);
  const blanks = (new Date(Date.UTC(year, number - 1, 1)).getUTCDay() + 6) % 7;
  const length = blanks + new Date(Date.UTC(year, number, 0)).getUTCDate();
  const dates = Array.from({ length }, (_, at) => (at < blanks ? "" : `${month}-${String(at - blanks + 1).padStart(2, "0")}`));
  const weeks = Array.from({ length: Math.ceil(length / 7) }, (_, week) => dates.slice(week * 7, week * 7 + 7));
  const rows = weeks
    .filter((week) => week.some((date) => byDate.has(date)))
    .map((week) => el("tr", week.map((date) => (date ? dayCell(date, byDate.get(date), prices, currency) : el("td")))));
  return el("table", el("thead", el("tr", WEEKDAYS.map((name) => el("th", name)))), el("tbody", rows));
}

/** @type {(cells: Cell[], currency: string, title: string) => HTMLElement | false} */
export function priceCalendar(cells, currency, title) {
  if (new Set(cells.map((cell) => cell.date)).size < 2) return false;
  const months = [...new Set(cells.map((cell) => cell.date.slice(0, 7)))].sort();
  let shown = months.indexOf(lowestOf(cells).date.slice(0, 7));
  const lengthOf = (/** @type {Cell} */ cell) => (cell.nights ? counted(cell.nights, "night") : "");
  const route = picker("Route", "Any route", cells.map((cell) => cell.route), draw);
  const length = picker("Length", "Any length", cells.map(lengthOf), draw);
  const [earlier, later] = [-1, 1].map((step) => {
    const turn = button("button", step < 0 ? "‹" : "›", () => {
      shown = (shown + step + months.length) % months.length;
      draw();
    });
    return Object.assign(turn, { ariaLabel: step < 0 ? "Earlier month" : "Later month", hidden: months.length < 2 });
  });
  const [name, table] = [el("h3"), el("div")];
  name.ariaLive = "polite";

  function draw() {
    const chosen = cells.filter((cell) => (!route.selectedIndex || cell.route === route.value) && (!length.selectedIndex || lengthOf(cell) === length.value));
    const byDate = new Map([...Map.groupBy(chosen, (cell) => cell.date)].map(([date, group]) => [date, lowestOf(group)]));
    name.textContent = day(`${months[shown]}-01`, { month: "long", year: "numeric" });
    table.replaceChildren(monthTable(months[shown], byDate, currency));
  }
  draw();
  const has = (/** @type {string} */ state) => cells.some((cell) => cell.state === state);
  const marks = Object.entries(UNPRICED).filter(([state]) => has(state)).map(([, [mark, meaning]]) => `${mark} ${meaning}`);
  const legend = [
    `In ${currency}`,
    has("L") && "outlined: live price",
    has("E") && "~ estimate, not a fare",
    (has("L") || has("E")) && "★ lowest",
    has(FILTERED_OUT) && "struck out: no fare passed the filters",
    ...marks,
  ].filter(Boolean);
  const pickers = !(route.hidden && length.hidden) && el("div.row", route, length);
  return el("section.stack", el("h2", title), pickers, el("div.month", earlier, name, later), table, el("p.small.row", legend.map((item) => el("span", item))));
}
