// Price watches: each one's state, last check and alerts.

import { bookButton, card } from "./cards.js";
import { cardList, counted, day, dotted, el, money } from "./elements.js";
import { header } from "./headings.js";
import { legDates, legStops } from "./legs.js";
import { watchChart } from "./watch-chart.js";

/** @import { Alert, LastCheck, WatchedFare, WatchesBody, WatchRow } from "./replies.d.ts" */

const WATCH_MAIL = { on: "alerts come by mail", unsubscribed: "mail is turned off", not_set_up: "this server sends no mail" };

/** @param {WatchesBody} reply */
export function watchHeading({ days_between_checks: days, requests_used: used, requests_allowed: allowed, mail }) {
  const pace = days && (days === 1 ? "Checked daily" : `Checked every ${days} days`);
  const spent = used !== undefined && allowed !== undefined && `${used} of ${counted(allowed, "request")} used in the last 31 days`;
  return header("Price watches", pace, spent, WATCH_MAIL[mail]);
}

/** @param {WatchedFare} fare */
function watchFareWords(fare) {
  return dotted(fare.route.replace("-", " → "), legDates(fare), fare.airlines, legStops(fare.stops));
}

/** @param {LastCheck | undefined} check */
function watchLastCheck(check) {
  if (!check) return el("p.small", "Not checked yet.");
  const when = `Last check, ${day(check.at)}`;
  if (check.outcome === "failed") return el("p.note.warning", `${when}: it failed, so no price is known.`);
  if (check.outcome === "no_fares") return el("p.small", `${when}: no fares were found.`);
  const others = check.dates_that_may_be_lower;
  const caveat = others && el("p.small", `${counted(others, "other date")} had a lower estimate, and no live search.`);
  return el("div", el("p.small", `${when}: ${watchFareWords(check)}`), caveat);
}

/** @type {(alert: Alert, currency: string) => HTMLElement} */
function watchAlert({ at, news, was_mailed: wasMailed }, currency) {
  const what = news.kind === "drop" ? `Dropped to ${money(news.fare.price, currency)}` : "Paused";
  const details = dotted(news.kind === "drop" && watchFareWords(news.fare), wasMailed && "mailed");
  return el("li", el("p", `${day(at)}: `, el("strong", what)), el("p.small", details));
}

/** @param {WatchRow} watch */
function watchAlerts({ alerts, currency }) {
  const newestFirst = alerts.toReversed().map((alert) => watchAlert(alert, currency));
  return alerts.length > 0 && el("ol.note.stack", newestFirst);
}

/** The last check's price, and what stands below it. */
function watchPrice(/** @type {WatchRow} */ { last_check: check, currency, title }) {
  if (!check || !("price" in check)) return { price: "–", below: [] };
  const price = money(check.price, currency);
  if (check.outcome === "estimate") {
    return { price: `~${price}`, below: [el("span.small", "estimate"), bookButton(check.link, "See fares", title)] };
  }
  return { price, below: [el("span.small", "when checked"), bookButton(check.link, "Book", `${price}, ${title}`)] };
}

/** @param {WatchRow} watch */
function watchCard(watch) {
  const { price, below } = watchPrice(watch);
  const terms = dotted(
    watch.target_price && `Target ${money(watch.target_price, watch.currency)}`,
    `${counted(watch.requests_a_check, "request")} a check`,
    watch.next_check && `next check ${day(watch.next_check)}`,
  );
  const title = el("div", el("h3", watch.title), el("p.small", terms));
  const state = watch.state_note && el("p.note.warning", watch.state_note);
  const details = el("div.wide.stack", state, watchLastCheck(watch.last_check), watchChart(watch), watchAlerts(watch));
  return card([title], price, below, details);
}

/** @param {WatchesBody} reply */
export function watchColumns({ results, manage_url: address }) {
  const watches = cardList("Your watches", results.map(watchCard));
  if (!watches) return [el("p", "Nothing is being watched. Ask to watch a flight, and you will be told when its fare drops.")];
  return [el("div.stack", watches, el("p.small", "See or stop them at ", el("code", address)))];
}
