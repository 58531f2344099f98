// A watch's price history, as a chart and as a list.

import { day, dotted, el, money } from "./elements.js";

/** @import { PastCheck, WatchRow } from "./replies.d.ts" */

/** Heights in the chart, in pixels from its top. */
const WATCH_CHART = { highest: 22, lowest: 112, unpriced: 132, dates: 152, height: 158 };

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function watchShape(tag, attributes, ...children) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.append(...children);
  return shape;
}

/** @type {(value: number, low: number, high: number) => number} how far from `low` to `high`, from 0 to 1 */
const watchShare = (value, low, high) => (high === low ? 0.5 : (value - low) / (high - low));

/** Every price that the chart must have room for. */
function watchPrices(/** @type {WatchRow} */ { history, alerts_at: alertsAt }) {
  return [...history.map((check) => check.price), alertsAt].filter((price) => typeof price === "number");
}

/** Where dates and prices are drawn. Dates are in percent, so that the chart stretches and its text does not. */
function watchScales(/** @type {WatchRow} */ watch) {
  const times = watch.history.map((check) => Date.parse(check.date));
  const prices = watchPrices(watch);
  const { highest, lowest } = WATCH_CHART;
  return {
    x: (/** @type {string} */ date) => `${3 + 94 * watchShare(Date.parse(date), Math.min(...times), Math.max(...times))}%`,
    y: (/** @type {number} */ price) => lowest - (lowest - highest) * watchShare(price, Math.min(...prices), Math.max(...prices)),
  };
}

/** @typedef {ReturnType<typeof watchScales>} Scales */

/** @type {(check: PastCheck, currency: string) => string} */
function watchCheckWords({ date, price, is_live: isLive }, currency) {
  if (price === null) return `${day(date)}: no price`;
  return `${day(date)}: ${money(price, currency)}, ${isLive ? "live" : "estimate"}`;
}

/** @type {(check: PastCheck, scales: Scales, currency: string) => SVGElement} */
function watchPoint(check, { x, y }, currency) {
  const title = watchShape("title", {}, watchCheckWords(check, currency));
  if (check.price === null) return watchShape("text", { x: x(check.date), y: WATCH_CHART.unpriced, "text-anchor": "middle" }, "×", title);
  const kind = check.is_live ? "watch-live" : "watch-estimate";
  return watchShape("circle", { class: kind, cx: x(check.date), cy: y(check.price), r: 4 }, title);
}

/** A check with no price leaves a gap. */
function watchLines(/** @type {PastCheck[]} */ history, /** @type {Scales} */ { x, y }) {
  return history.slice(1).flatMap((check, at) => {
    const before = history[at];
    if (before.price === null || check.price === null) return [];
    return watchShape("line", { x1: x(before.date), y1: y(before.price), x2: x(check.date), y2: y(check.price) });
  });
}

/** The highest and lowest prices at the left, and the first and last dates below. */
function watchLabels(/** @type {WatchRow} */ watch, /** @type {Scales} */ { x, y }) {
  const { history, currency } = watch;
  const prices = watchPrices(watch);
  const extremes = new Set([Math.max(...prices), Math.min(...prices)]);
  const priceLabel = (/** @type {number} */ price, /** @type {number} */ at) => {
    const aboveOrBelow = at === 0 ? -9 : 17;
    return watchShape("text", { x: 0, y: y(price) + aboveOrBelow }, money(price, currency));
  };

  const dates = [...new Set([history[0].date, history[history.length - 1].date])];
  const anchors = dates.length === 1 ? ["middle"] : ["start", "end"];
  const dateLabel = (/** @type {string} */ date, /** @type {number} */ at) =>
    watchShape("text", { x: x(date), y: WATCH_CHART.dates, "text-anchor": anchors[at] }, day(date));
  return [...[...extremes].map(priceLabel), ...dates.map(dateLabel)];
}

/** @type {(price: number | undefined, scales: Scales) => SVGElement[]} */
function watchAlertLine(price, { y }) {
  if (price === undefined) return [];
  return [watchShape("line", { class: "watch-alert", x1: 0, x2: "100%", y1: y(price), y2: y(price) })];
}

/** @param {WatchRow} watch */
export function watchChart(watch) {
  const { history, currency, alerts_at: alertsAt } = watch;
  if (history.every((check) => check.price === null)) return null;

  const scales = watchScales(watch);
  const chart = watchShape(
    "svg",
    { class: "watch-chart", height: WATCH_CHART.height, role: "img", "aria-label": "Prices over time. Every check is listed below." },
    ...watchAlertLine(alertsAt, scales),
    ...watchLines(history, scales),
    ...history.map((check) => watchPoint(check, scales, currency)),
    ...watchLabels(watch, scales),
  );
  const hasGaps = history.some((check) => check.price === null);
  const legend = dotted("● live", "○ estimate", hasGaps && "× no price", alertsAt && `dashed: alerts at ${money(alertsAt, currency)}`);
  const checks = history.map((check) => el("li.small", watchCheckWords(check, currency)));
  return el("div", chart, el("p.small", legend), el("details", el("summary", "Every check"), el("ol", checks)));
}
