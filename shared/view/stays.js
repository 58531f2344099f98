// Replies about one stay.

import { skippedSourceCard, sourceCard, stayCard } from "./cards.js";
import { byPrice } from "./cells.js";
import { cardList, dotted, el } from "./elements.js";

/** @import { Child } from "./elements.js" */
/** @import { ComparisonBody, PropertyRow, StayBody, StaysAsked, StaysBody } from "./replies.d.ts" */

/** @type {(rows: PropertyRow[], currency: string, title?: string) => Child} */
function stayList(rows, currency, title = "Places to stay") {
  return cardList(title, rows.map((row) => stayCard(row, currency)));
}

const STAY_ORDERS = { price: "Lowest price first", rating: "Highest rated first", best: "Most popular first" };

/** @param {StaysAsked} query */
export const stayOrder = (query) => ("sort_by" in query ? STAY_ORDERS[query.sort_by] : undefined);

/**
 * The rows in the order asked, after the cheapest one where that order would hide it.
 * @param {StayBody | StaysBody} reply
 * @param {PropertyRow | undefined} cheapest
 * @param {string | undefined} title
 * @param {string} [dates] of the cheapest, where the reply has several stays
 */
export function stayColumn({ query, results }, cheapest, title, dates) {
  const list = stayList(results, query.currency, title);
  const isInPriceOrder = !("sort_by" in query) || query.sort_by === "price";
  if (!cheapest || isInPriceOrder) return list;
  return el("div.stack", stayList([cheapest], query.currency, dotted("Cheapest of those found", dates)), list);
}

/** @param {StayBody} reply */
export function stayColumns(reply) {
  return [stayColumn(reply, reply.cheapest, stayOrder(reply.query))];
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
  const total = (/** @type {PropertyRow} */ row) => (row.dates_shifted ? null : row.price);
  return byPrice(total(one), total(other));
}
