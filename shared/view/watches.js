// Price watches: each one's state, last check and alerts.

import { openLink, tellModel } from "./bridge.js";
import { bookButton, card } from "./cards.js";
import { button, cardList, counted, day, dotted, el, money, redraw } from "./elements.js";
import { header } from "./headings.js";
import { legDates, legStops } from "./legs.js";
import { callButton, canCall } from "./spending.js";
import { watchChart } from "./watch-chart.js";

/** @import { Alert, LastCheck, Reply, WatchedFare, WatchesBody, WatchRow } from "./replies.d.ts" */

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

/** Stopping deletes the history, so it takes two steps. */
function watchStopper(/** @type {WatchRow} */ { watch_id, title }, /** @type {() => void} */ onStopped) {
  /** @param {Reply} answer */
  function take(answer) {
    if (answer.invalid_arguments) return "It may have been stopped already.";
    if (answer.kind !== "watches") return "The watch was not stopped.";
    onStopped();
    tellModel(watch_id, `In the view, the person stopped the watch "${title}".`);
  }
  const call = { label: `Stop watching ${title}`, tool: "stop_watch", args: { watch_id } };
  const stop = callButton(call, take, { face: "Stop, and delete its history", waiting: "Stopping…", afterFailure: "Your account page shows what is watched." });
  return canCall() && el("details.watch-stop", el("summary", "Stop watching"), stop);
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
  const stopper = watchStopper(watch, () => redraw(whole, [el("p.wide", el("strong", watch.title), " is no longer watched.")]));
  const details = el("div.wide.stack", state, watchLastCheck(watch.last_check), watchChart(watch), watchAlerts(watch), stopper);
  const whole = card([title], price, below, details);
  return whole;
}

/** @param {WatchesBody} reply */
export function watchColumns({ results, manage_url: address }) {
  const watches = cardList("Your watches", results.map(watchCard));
  if (!watches) return [el("p", "Nothing is being watched. Ask to watch a flight, and you will be told when its fare drops.")];
  return [el("div.stack", watches, el("div.row", button("button", "Open your account", () => openLink(address))))];
}
