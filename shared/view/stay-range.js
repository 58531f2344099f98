// The check-in days of one or more replies for several stays, and what is on offer for each.

import { choiceInWords } from "./board.js";
import { calendarParts } from "./calendar.js";
import { stayCard } from "./cards.js";
import { byPrice, cellsIn, LIVE, mergedCells, NOT_SEARCHED, NOTHING } from "./cells.js";
import { cardList, counted, dotted, el } from "./elements.js";
import { datesOf } from "./headings.js";
import { lastDayOf, stayPurchase } from "./pricing.js";
import { daysAfter, lengthAsChoice, stayState } from "./reply-cells.js";
import { stayColumn, stayOrder } from "./stays.js";

/** @import { Market, Round } from "./board.js" */
/** @import { Cell, Choice } from "./cells.js" */
/** @import { PropertyRow, StayEntry, StaysAsked, StaysBody } from "./replies.d.ts" */
/**
 * What a reply has of one stay's places. It has the whole list only for its own cheapest stay.
 * @typedef {{ cheapest: PropertyRow | null, wholeList?: StaysBody }} Places
 */

/** @type {(query: StaysAsked, stay: StayEntry) => Cell} */
function stayCell(query, { checkin_date: date, nights, cheapest_total: price, reason }) {
  return { nights: lengthAsChoice(query, nights), date, price, state: stayState(reason) };
}

/** Every stay of a question that a reply only counts. They are known only where each day between its ends was asked for. */
function everyStayUnsearched(/** @type {StaysBody} */ { query: { dates }, stays_not_searched: unlisted }) {
  const cells = /** @type {Cell[]} */ ([]);
  if (!unlisted || !dates || dates.count) return cells;
  for (let date = dates.first; date <= dates.last; date = daysAfter(date, 1)) {
    for (const nights of dates.nights ?? [undefined]) cells.push({ date, nights, price: null, state: NOT_SEARCHED });
  }
  return cells;
}

/** @type {(reply: StaysBody, stay: StayEntry) => Places} */
function placesOfStay(reply, stay) {
  const { results_for_stay: best, cheapest_overall: lowest } = reply;
  const isBest = stay.checkin_date === best?.checkin_date && stay.nights === best.nights;
  return isBest ? { cheapest: lowest?.property ?? null, wholeList: reply } : { cheapest: stay.cheapest };
}

/** The places of a reply's cheapest stay, as the question ordered them. */
function placesColumn(/** @type {StaysBody} */ reply, /** @type {string} */ titleWithoutOrder) {
  const { query, results_for_stay: stay, cheapest_overall: lowest } = reply;
  const title = stay ? dotted(stayOrder(query) ?? titleWithoutOrder, datesOf(stay)) : undefined;
  return stayColumn(reply, lowest?.property, title, lowest ? datesOf(lowest) : undefined);
}

/** @type {(rounds: Round<StaysBody>[]) => Market} */
export function stayMarket(rounds) {
  const { reply } = rounds[0];
  const { query } = reply;
  const unsearched = everyStayUnsearched(reply);
  /** By each reply's own cell, so that a stay's cards come from the reply whose price is in the calendar. */
  const places = /** @type {Map<Cell, Places>} */ (new Map());
  const answered = [{ cells: unsearched, isRest: false }];
  for (const round of rounds) {
    const found = [];
    for (const stay of round.reply.stays) {
      const cell = stayCell(query, stay);
      found.push(cell);
      if (cell.state === LIVE) places.set(cell, placesOfStay(round.reply, stay));
    }
    answered.push({ cells: found, isRest: round.isRest });
  }
  const cells = mergedCells(answered);
  const hasOneDay = cells.every((cell) => cell.date === cells[0].date);

  /** @type {(title: string, stays: Cell[]) => HTMLElement | false} */
  function cheapestOfEach(title, stays) {
    const cards = [];
    for (const cell of stays) {
      const cheapest = places.get(cell)?.cheapest;
      const dates = datesOf({ checkin_date: cell.date, checkout_date: lastDayOf(query.dates ?? {}, cell) });
      if (cheapest) cards.push(stayCard(cheapest, query.currency, dates));
    }
    return cardList(title, cards);
  }

  /** @param {Choice} choice */
  function cards(choice) {
    const chosen = choiceInWords(choice);
    const priced = cellsIn(cells, choice).filter((cell) => cell.state === LIVE);
    priced.sort((one, other) => byPrice(one.price, other.price));
    const wholeList = places.get(priced[0])?.wholeList;
    if (!chosen) return [placesColumn(wholeList ?? reply, "Cheapest dates")];
    if (wholeList && (choice.date || hasOneDay)) return [placesColumn(wholeList, "Live price"), cheapestOfEach("Other lengths", priced.slice(1))];
    return [cheapestOfEach(dotted("Cheapest for each stay", chosen), priced)];
  }

  /** @type {(cell: Cell, choice: Choice) => boolean} */
  function isShown(cell, choice) {
    const known = places.get(cell);
    const wantsWholeList = (choice.date || hasOneDay) && !("hotel_name" in query);
    return Boolean(wantsWholeList ? known?.wholeList : known?.cheapest);
  }

  const onlyCounted = unsearched.length === 0 && rounds.length === 1 && reply.stays_not_searched;
  const unshown = onlyCounted && el("p.small", `Not searched, and not shown: ${counted(onlyCounted, "stay")}.`);
  return {
    cells,
    overview: (board) => [...calendarParts(board, "Lowest total by check-in day"), unshown],
    cards,
    isShown,
    purchaseOf: (cell) => (cell.state === NOTHING ? null : stayPurchase(query, cell)),
  };
}
