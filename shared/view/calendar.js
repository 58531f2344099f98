// A month of prices as a heat map. Colour only repeats what the figures and marks already say.

import { button, counted, day, el, money } from "./elements.js";

/** @import { Json } from "./elements.js" */
/** @typedef {{ route: string, nights?: number, date: string, price: number | null, state: string }} Cell */

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/** @type {Record<string, [string, string]>} */
const UNPRICED = { F: ["!", "search failed"], "-": ["?", "not searched"], N: ["–", "nothing found"] };
/** @type {Record<string, string>} */
const STAY_STATES = { ok: "L", empty: "N", degraded: "F", not_searched: "-" };

/** @type {(reply: Json) => Cell[]} */
export function cellsOf({ price_calendar: calendar, stays }) {
  /** @type {(series: Json) => Cell[]} */
  const flights = ({ from, to, nights, prices, states }) =>
    calendar.dates.map((/** @type {string} */ date, /** @type {number} */ at) => ({ route: `${from} → ${to}`, nights, date, price: prices[at], state: states[at] }));
  /** @type {(stay: Json) => Cell} */
  const stay = ({ checkin_date: date, nights, cheapest_total: price, search_status: status }) => ({ route: "", nights, date, price, state: STAY_STATES[status] });
  return calendar?.series.flatMap(flights) ?? stays?.map(stay) ?? [];
}

/** The lowest price, live before estimated. With none, the least certain state. */
function lowestOf(/** @type {Cell[]} */ cells) {
  const rank = (/** @type {Cell} */ cell) => cell.price ?? Number.MAX_SAFE_INTEGER;
  return cells.toSorted((one, other) => rank(one) - rank(other) || "LEF-N".indexOf(one.state) - "LEF-N".indexOf(other.state))[0];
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

/** @type {(date: string, cell: Cell | undefined, prices: number[], currency: string) => HTMLElement} */
function dayCell(date, cell, prices, currency) {
  const number = el("span.day", Number(date.slice(8)));
  if (!cell) return el("td.outside", number);
  const { price, state } = cell;
  const [mark, meaning] = UNPRICED[state] ?? UNPRICED.N;
  const isLowest = price === prices[0];
  const heat = Math.floor((5 * prices.indexOf(price ?? 0)) / prices.length);
  const node = el(price === null ? "td.unknown" : `td.heat-${heat}.${state === "L" ? "live" : "estimate"}`, number);
  const figure = price?.toLocaleString("en", { notation: price < 10_000 ? "standard" : "compact", useGrouping: false, maximumFractionDigits: 0 });
  const kind = state === "L" ? "live price" : "estimate";
  const trip = [cell.route, cell.nights && counted(cell.nights, "night")].filter(Boolean).join(", ");
  node.title = `${day(date)}: ${price === null ? meaning : `${money(price, currency)} ${kind}, ${trip}${isLowest ? ", lowest" : ""}`}`;
  if (isLowest) number.append(" ★");
  node.append(el("span", figure ? `${state === "L" ? "" : "~"}${figure}` : mark));
  for (const child of node.children) child.ariaHidden = "true";
  node.append(el("span.hidden", node.title));
  return node;
}

/** @type {(month: string, byDate: Map<string, Cell>, currency: string) => HTMLElement} */
function monthTable(month, byDate, currency) {
  const prices = [...byDate.values()].flatMap((cell) => cell.price ?? []).sort((one, other) => one - other);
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
  const legend = [`In ${currency}`, "outlined: live price", ...(has("E") ? ["~ estimate, not a fare"] : []), "★ lowest", ...marks];
  const pickers = !(route.hidden && length.hidden) && el("div.row", route, length);
  return el("section.stack", el("h2", title), pickers, el("div.month", earlier, name, later), table, el("p.small.row", legend.map((item) => el("span", item))));
}
