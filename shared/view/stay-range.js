// A reply for several stays: its check-in days, and what is on offer for each.

import { boardColumns, choiceInWords } from "./board.js";
import { calendarParts } from "./calendar.js";
import { stayCard } from "./cards.js";
import { cellsIn, daysAfter, stayState } from "./cells.js";
import { cardList, counted, dotted, el } from "./elements.js";
import { datesOf } from "./headings.js";
import { lastDayOf, stayPurchase } from "./pricing.js";
import { stayColumn, stayOrder } from "./stays.js";

/** @import { Cell, Choice, Finding } from "./cells.js" */
/** @import { DatesAsked, PropertyRow, Reply, StayEntry, StaysBody } from "./replies.d.ts" */

/** @type {(dates: DatesAsked | undefined, stay: StayEntry) => Cell} */
function stayCell(dates, { checkin_date: date, nights, cheapest_total: price, reason }) {
  return { nights: dates?.until ? undefined : nights, date, price, state: stayState(reason) };
}

/** The stays that a long reply only counts. They are known only where every day between its ends was asked for. */
function unlistedCells(/** @type {StaysBody} */ { query: { dates }, stays, stays_not_searched: unlisted }) {
  const cells = /** @type {Cell[]} */ ([]);
  if (!unlisted || !dates || dates.count) return cells;
  const listed = stays.map((stay) => stayCell(dates, stay));
  for (let date = dates.first; date <= dates.last; date = daysAfter(date, 1)) {
    const thatDay = cellsIn(listed, { date });
    const lengths = (dates.nights ?? [undefined]).filter((nights) => cellsIn(thatDay, { nights }).length === 0);
    cells.push(...lengths.map((nights) => ({ date, nights, price: null, state: "-" })));
  }
  return cells;
}

/** The places of a reply's cheapest stay, as the question ordered them. */
function placesColumn(/** @type {StaysBody} */ reply, /** @type {string} */ titleWithoutOrder) {
  const { query, results_for_stay: stay, cheapest_overall: lowest } = reply;
  const title = stay ? dotted(stayOrder(query) ?? titleWithoutOrder, datesOf(stay)) : undefined;
  return stayColumn(reply, lowest?.property, title, lowest ? datesOf(lowest) : undefined);
}

/** @param {Extract<Reply, { kind: "stays" }>} reply */
export function stayRangeColumns(reply) {
  const { query, stays, results_for_stay: best } = reply;
  const unlisted = unlistedCells(reply);
  const cells = [...stays.map((stay) => stayCell(query.dates, stay)), ...unlisted];
  /** Each stay's cheapest place, where the reply had room for it. */
  const cheapestOf = /** @type {Map<Cell, PropertyRow>} */ (new Map());
  /** The stays whose whole list is known, each with the reply that has it. */
  const listOf = /** @type {Map<Cell, StaysBody>} */ (new Map());
  for (const [position, stay] of stays.entries()) {
    if (stay.cheapest) cheapestOf.set(cells[position], stay.cheapest);
    if (stay.checkin_date === best?.checkin_date && stay.nights === best.nights) listOf.set(cells[position], reply);
  }

  /** @type {(cell: Cell, answer: Reply) => Finding | null} */
  function take(cell, answer) {
    if (answer.kind !== "stays") return null;
    const { price, state } = stayCell(query.dates, answer.stays[0]);
    if (state !== "L" && state !== "N") return null;
    listOf.set(cell, answer);
    cheapestOf.delete(cell);
    if (answer.cheapest_overall) cheapestOf.set(cell, answer.cheapest_overall.property);
    return { price, state };
  }

  /** @param {Cell} cell */
  function datedCard(cell) {
    const dates = datesOf({ checkin_date: cell.date, checkout_date: lastDayOf(query.dates ?? {}, cell) });
    return stayCard(/** @type {PropertyRow} */ (cheapestOf.get(cell)), query.currency, dates);
  }

  /** @param {Choice} choice */
  function cards(choice) {
    const chosen = choiceInWords(choice);
    const priced = cellsIn(cells, choice).filter((cell) => cell.state === "L");
    priced.sort((one, other) => Number(one.price) - Number(other.price));
    const wholeList = listOf.get(priced[0]);
    if (!chosen) return [placesColumn(wholeList ?? reply, "Cheapest dates")];
    if (!choice.date || !wholeList) {
      return [cardList(dotted("Cheapest for each stay", chosen), priced.filter((cell) => cheapestOf.has(cell)).map(datedCard))];
    }
    const otherLengths = priced.slice(1).filter((cell) => cheapestOf.has(cell));
    return [placesColumn(wholeList, "Live price"), cardList("Other lengths", otherLengths.map(datedCard))];
  }

  /** @type {(cell: Cell, choice: Choice) => boolean} */
  function isShown(cell, choice) {
    if (cell.state !== "L") return false;
    const needsOnlyTheCheapest = !choice.date || "hotel_name" in query;
    return listOf.has(cell) || (needsOnlyTheCheapest && cheapestOf.has(cell));
  }

  const onlyCounted = (reply.stays_not_searched ?? 0) - unlisted.length;
  const unshown = onlyCounted > 0 && el("p.small", `Not searched, and not shown: ${counted(onlyCounted, "stay")}.`);
  return boardColumns(reply, {
    cells,
    overview: (board) => [...calendarParts(board, "Lowest total by check-in day"), unshown],
    cards,
    isShown,
    purchaseOf: (cell) => (cell.state === "N" ? null : stayPurchase(query, cell)),
    take,
  });
}
