// Replies about places to stay.

import { priceCalendar, stayCell } from "./calendar.js";
import { skippedSourceCard, sourceCard, stayCard } from "./cards.js";
import { cardList, counted, el } from "./elements.js";
import { datesOf } from "./headings.js";

/** @import { Child } from "./elements.js" */
/** @import { ComparisonBody, PropertyRow, StaysBody } from "./replies.d.ts" */

/** @type {(rows: PropertyRow[], currency: string, title?: string) => Child} */
export function stayList(rows, currency, title = "Places to stay") {
  return cardList(title, rows.map((row) => stayCard(row, currency)));
}

/** @param {StaysBody} reply */
export function staysColumns({ query: { currency }, results, stays, results_for_stay: best, stays_not_searched: unlisted }) {
  const calendar = priceCalendar(stays.map(stayCell), currency, "Lowest total by check-in day");
  if (calendar && unlisted) calendar.append(el("p.small", `Not searched, and not shown: ${counted(unlisted, "stay")}.`));
  const title = best ? `Cheapest stay: ${datesOf(best)}` : undefined;
  return [calendar, stayList(results, currency, title)];
}

/** @param {ComparisonBody} reply */
export function comparisonColumns({ providers, providers_skipped: skipped, caveats, results, currency }) {
  const sources = cardList("By source", [...providers.map(sourceCard), ...skipped.map(skippedSourceCard)]);
  if (sources) sources.append(...caveats.map((caveat) => el("p.small", caveat)));
  const hasOneCurrency = new Set(results.map((row) => row.currency)).size === 1;
  return [sources, stayList(hasOneCurrency ? results.toSorted(byTotal) : results, currency)];
}

/** @type {(one: PropertyRow, other: PropertyRow) => number} */
function byTotal(one, other) {
  const total = (/** @type {PropertyRow} */ row) => (!row.dates_shifted && row.price) || Number.MAX_SAFE_INTEGER;
  return total(one) - total(other);
}
