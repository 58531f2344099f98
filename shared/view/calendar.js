// Prices by month and by day, as a heat map. Colour only repeats what the figures and marks already say.

import { cellsIn, ESTIMATE, FILTERED_OUT, LIVE, lowestBy, lowestOf, monthOf, NOTHING, offeredPrice, UNPRICED } from "./cells.js";
import { button, counted, day, el, locales, money, toggle } from "./elements.js";

/** @import { Cell, Choice, Choose } from "./cells.js" */
/** @import { Child } from "./elements.js" */
/** @typedef {{ prices: number[], currency: string, unit: number }} Scale the prices on offer, lowest first */
/** @typedef {{ cells: Cell[], currency: string, choice: Choice, choose: Choose, isAllRuledOut?: boolean }} Board */

const A_MONDAY_IN = "2024-01";
/** A day fits five digits on a phone. */
const WIDEST_FIGURE = 99_999;
/** Longer ones need smaller type. */
const LONGEST_SHORT_FIGURE = 4;
/** A few weeks often cross the end of a month, and their days should show without a choice. */
const MOST_OPEN_MONTHS = 2;
/** @type {Record<number, string>} */
const UNIT_NAMES = { 1: "", 1_000: "thousands of ", 1_000_000: "millions of " };

/** @param {string} month */
export const monthName = (month) => day(`${month}-01`, { month: "long", year: "numeric" });

/** A cell's price in full, or why it has none. */
export function priceInWords(/** @type {Cell} */ { price, state }, /** @type {string} */ currency) {
  if (state === FILTERED_OUT) return `nothing within your limits${price === null ? "" : ` (lowest ${money(price, currency)})`}`;
  if (price === null) return (UNPRICED[state] ?? UNPRICED[NOTHING])[1];
  return state === LIVE ? money(price, currency) : `~${money(price, currency)}`;
}

/** Every figure shares one unit, so that they can be compared. */
function scaleOf(/** @type {Cell[]} */ cells, /** @type {string} */ currency) {
  const prices = cells.flatMap((cell) => offeredPrice(cell) ?? []).sort((one, other) => one - other);
  const highest = Math.max(...cells.map((cell) => cell.price ?? 0));
  const unit = [1, 1_000].find((size) => highest / size <= WIDEST_FIGURE) ?? 1_000_000;
  return { prices, currency, unit };
}

/** @type {(cell: Cell, scale: Scale) => string} */
function figureOf({ price, state }, { unit }) {
  if (price === null) return (UNPRICED[state] ?? UNPRICED[NOTHING])[0];
  const scaled = price / unit;
  const decimals = unit > 1 && scaled < 1_000 ? 1 : 0;
  const figure = scaled.toLocaleString(locales.numbers, { useGrouping: false, maximumFractionDigits: decimals });
  return state === ESTIMATE ? `~${figure}` : figure;
}

/** @type {(cell: Cell, scale: Scale) => string} */
function classesOf({ price, state }, { prices }) {
  if (price === null) return "unknown";
  if (state === FILTERED_OUT) return "unknown.filtered";
  const heat = Math.floor((5 * prices.indexOf(price)) / prices.length);
  return `heat-${heat}.${state === LIVE ? "live" : "estimate"}`;
}

/** @type {(cell: Cell, scale: Scale, board: Board) => boolean} */
const isStarred = (cell, scale, board) => !board.isAllRuledOut && offeredPrice(cell) === scale.prices[0];

/** @type {(date: string, cell: Cell | undefined, scale: Scale, board: Board) => HTMLElement} */
function dayCell(date, cell, scale, board) {
  const { choice, choose } = board;
  const number = el("span.day", Number(date.slice(8)));
  if (!cell) return el("td.outside", number);
  const isLowest = isStarred(cell, scale, board);
  if (isLowest) number.append(" ★");
  const meaning = [
    `${day(date)}: ${priceInWords(cell, scale.currency)}`,
    cell.state === ESTIMATE && "estimate",
    cell.to && `${cell.from} to ${cell.to}`,
    cell.nights && counted(cell.nights, "night"),
    isLowest && "lowest",
  ];
  const label = [number, el("span.figure", figureOf(cell, scale))];
  const isOn = choice.date === date;
  const onClick = () => choose({ date: isOn ? undefined : date });
  const face = toggle("button", label, { key: date, isOn, onClick });
  face.ariaLabel = face.title = meaning.filter(Boolean).join(", ");
  return el(`td.${classesOf(cell, scale)}`, face);
}

/** A month's dates from Monday to Sunday, with "" before its first. */
function weeksOf(/** @type {string} */ month) {
  const [year, number] = month.split("-").map(Number);
  const blanks = (new Date(Date.UTC(year, number - 1, 1)).getUTCDay() + 6) % 7;
  const length = new Date(Date.UTC(year, number, 0)).getUTCDate();
  const dates = Array.from({ length }, (_, at) => `${month}-${String(at + 1).padStart(2, "0")}`);
  const slots = [...Array(blanks).fill(""), ...dates];
  return Array.from({ length: Math.ceil(slots.length / 7) }, (_, week) => slots.slice(week * 7, week * 7 + 7));
}

/** @type {(cells: Cell[], scale: Scale, board: Board) => HTMLElement} */
function calendarLegend(cells, scale, board) {
  const { currency, unit } = scale;
  const has = (/** @type {string} */ state) => cells.some((cell) => cell.state === state);
  const marks = Object.entries(UNPRICED).map(([state, [mark, meaning]]) => has(state) && `${mark} ${meaning}`);
  const items = [
    `In ${UNIT_NAMES[unit]}${currency}`,
    has(LIVE) && "outlined: live price",
    has(ESTIMATE) && "~ estimate, not a fare",
    cells.some((cell) => isStarred(cell, scale, board)) && "★ lowest",
    has(FILTERED_OUT) && "struck out: nothing within your limits",
    ...marks,
  ];
  return el("p.small.row", items.map((item) => item && el("span", item)));
}

/** @type {(months: string[], cells: Cell[], board: Board) => Child[]} */
function monthGrids(months, cells, board) {
  if (months.length === 0) return [];
  const byDate = lowestBy(cells, (cell) => cell.date);
  const lowest = [...byDate.values()];
  const scale = scaleOf(lowest, board.currency);
  const hasLongFigures = lowest.some((cell) => figureOf(cell, scale).length > LONGEST_SHORT_FIGURE);
  const slot = (/** @type {string} */ date) => (date ? dayCell(date, byDate.get(date), scale, board) : el("td"));

  /** @param {string} month */
  function grid(month) {
    const weeks = weeksOf(month).filter((week) => week.some((date) => byDate.has(date)));
    const weekdays = weeksOf(A_MONDAY_IN)[0].map((date) => el("th", day(date, { weekday: "short" })));
    const rows = weeks.map((week) => el("tr", week.map(slot)));
    return [el("h3", monthName(month)), el(hasLongFigures ? "table.days.long" : "table.days", el("thead", el("tr", weekdays)), el("tbody", rows))];
  }
  const shown = lowest.filter((cell) => months.includes(monthOf(cell)));
  return [...months.flatMap(grid), calendarLegend(shown, scale, board)];
}

/** @type {(byMonth: Map<string, Cell>, board: Board) => Child[]} */
function monthOverview(byMonth, { currency, choice, choose }) {
  const months = [...byMonth.keys()].sort();
  const lowestIn = (/** @type {string} */ month) => /** @type {Cell} */ (byMonth.get(month));
  const lowest = lowestOf([...byMonth.values()]);
  const cheapest = offeredPrice(lowest) === null ? [] : months.filter((month) => offeredPrice(lowestIn(month)) === lowest.price);
  const tiles = months.map((month) => {
    const name = day(`${month}-01`, { month: "short", year: "numeric" });
    const star = cheapest.includes(month) && " ★";
    const isOn = choice.month === month;
    const onClick = () => choose({ month: isOn ? undefined : month, date: undefined });
    const label = [el("span", name, star), el("strong", priceInWords(lowestIn(month), currency))];
    return toggle("button", label, { key: month, isOn, onClick });
  });
  const price = `${priceInWords(lowest, currency)}${lowest.state === ESTIMATE ? " (an estimate)" : ""}`;
  const names = el("strong", cheapest.map(monthName).join(", "));
  const verdict = cheapest.length > 0 && el("p", cheapest.length === 1 ? "Cheapest month: " : "Cheapest months: ", names, `, from ${price}`);
  return [verdict, el("div.months", tiles)];
}

/** @type {(field: "from" | "nights", any: string, name: (value: any) => string, board: Board) => Child} */
function choicesOf(field, any, name, { cells, choice, choose }) {
  const values = [...new Set(cells.flatMap((cell) => cell[field] ?? []))];
  values.sort((one, other) => String(one).localeCompare(String(other), "en", { numeric: true }));
  const select = /** @type {HTMLSelectElement} */ (el("select", [any, ...values.map(name)].map((text) => el("option", text))));
  select.ariaLabel = field === "from" ? "Origin" : "Length";
  select.dataset.key = field;
  select.selectedIndex = values.findIndex((value) => value === choice[field]) + 1;
  select.addEventListener("change", () => choose({ [field]: values[select.selectedIndex - 1] }));
  return values.length > 1 && select;
}

/** @type {(board: Board, title: string) => Child[]} */
export function calendarParts(board, title) {
  if (new Set(board.cells.map((cell) => cell.date)).size < 2) return [];
  const cells = cellsIn(board.cells, { ...board.choice, month: undefined, date: undefined });
  const byMonth = lowestBy(cells, monthOf);
  const months = [...byMonth.keys()].sort();
  const overview = months.length > 1 ? monthOverview(byMonth, board) : [];
  const unchosen = months.length <= MOST_OPEN_MONTHS ? months : [];
  const open = board.choice.month ? months.filter((month) => month === board.choice.month) : unchosen;
  return [el("h2", title), ...overview, ...monthGrids(open, cells, board)];
}

/** @param {Board} board */
export function choiceRow(board) {
  const isNarrowed = Object.values(board.choice).some(Boolean);
  const nothing = Object.fromEntries(Object.keys(board.choice).map((field) => [field, undefined]));
  const controls = [
    choicesOf("from", "Any origin", (code) => `From ${code}`, board),
    choicesOf("nights", "Any length", (nights) => counted(nights, "night"), board),
    isNarrowed && button("button", "Show all", () => board.choose(nothing)),
  ];
  return controls.some(Boolean) && el("div.row", controls);
}
