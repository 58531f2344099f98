// What a reply says beside its prices: what is missing, and what it cost.

import { host, openLink, sendMessage } from "./bridge.js";
import { button, counted, day, dotted, el, redraw } from "./elements.js";
import { sentenceFor } from "./sentences.js";
import { planInWords, spendButton } from "./spending.js";

/** @import { Child } from "./elements.js" */
/** @import { Notice, Reply } from "./replies.d.ts" */
/** @import { Purchase } from "./spending.js" */

/** What these say of a reply no longer holds once its search has been continued. */
const OUTDATED_BY_THE_REST = new Set([
  "truncated",
  "searches_not_run",
  "rate_limited",
  "airports_not_asked",
  "nothing_cheaper",
  "all_filtered_out",
  "destination_filtered_out",
  "no_destination_fits",
  "no_tour_within",
  "leg_missing",
]);

/** Each is true of its own reply, and false beside another reply's prices. */
const NOTHING_WAS_FOUND = new Set([
  "all_filtered_out",
  "no_flights",
  "no_flight_lands_in_time",
  "nothing_left_for_hotel",
  "no_destination_fits",
  "no_tour_within",
  "leg_missing",
  "tickets_do_not_connect",
  "no_properties",
  "no_prices",
  "no_such_hotel",
  "no_refundable_rate",
  "sold_out",
]);

/** The title and tone of a reply that has nothing to show but its reason. */
function verdictOn(/** @type {Reply} */ reply) {
  if (reply.invalid_arguments) return ["The question needs a change", "problem"];
  if (reply.search_status === "degraded") return ["The search failed", "problem"];
  if (reply.search_status === "trial_exhausted") return ["No free searches left", "warning"];
  if (reply.search_status === "quota_exceeded") return ["Too large for today's free searches", "warning"];
  if (reply.needs_api_key) return ["A key is needed", "warning"];
  if (reply.quota_exhausted) return ["The plan is used up", "warning"];
  if (reply.search_status === "empty" && "availability" in reply && reply.availability === "no_such_rate") {
    return ["No rate with free cancellation", "plain"];
  }
  if (reply.notices?.some(({ kind }) => kind === "all_filtered_out")) return ["Nothing within your limits", "warning"];
  return [reply.search_status === "empty" ? "Nothing found" : "No prices to show", "warning"];
}

/** @param {{ notices?: Notice[] }} reply */
export const sentencesOf = ({ notices }) => [...new Set(notices?.flatMap((notice) => sentenceFor(notice) ?? []))];

/** @param {Notice} notice */
function outlastsTheRest(notice) {
  if (notice.kind === "searches_failed") return !notice.retry_helps;
  return !OUTDATED_BY_THE_REST.has(notice.kind);
}

/** @type {(notice: Notice, replies: Reply[]) => boolean} */
function isDisproved(notice, replies) {
  if (notice.kind === "destination_filtered_out") {
    return replies.some((reply) => "by_destination" in reply && reply.by_destination[notice.destination]?.cheapest);
  }
  return NOTHING_WAS_FOUND.has(notice.kind) && replies.some((reply) => reply.results.length > 0);
}

/** Whether a call that the view made found nothing, for a reason that may pass. */
export function isWorthRepeating(/** @type {Reply} */ answer) {
  if (answer.results.length > 0 || answer.search_status === "empty") return false;
  const has = (/** @type {Notice["kind"]} */ kind) => answer.notices?.some((notice) => notice.kind === kind);
  if (has("searches_failed") || has("searches_not_run")) return true;
  // Google would cut its list at the same place again.
  return !has("unsettled");
}

/** Why a call that the view made brought no prices. */
export function whyUnanswered(/** @type {Reply} */ reply) {
  return sentencesOf(reply).join(" ") || "The search failed.";
}

/** Whether the filters ruled out every fare, with nothing left to search. */
export function isFinallyFilteredOut(/** @type {Reply} */ reply) {
  const wasFiltered = reply.notices?.some((notice) => notice.kind === "all_filtered_out" && !notice.list_was_cut);
  const isTruncated = "search_coverage" in reply && reply.search_coverage.truncated;
  return wasFiltered && !isTruncated && !reply.partial;
}

/** Where the key or the plan stands in the way, the page that puts it right. */
function accountButton(/** @type {Reply} */ reply) {
  const isBlocked = reply.needs_api_key || reply.quota_exhausted || reply.trial?.exhausted || reply.search_status === "quota_exceeded";
  const needsPlan = reply.quota_exhausted || reply.reason === "not_subscribed";
  const url = (!needsPlan && reply.connect_url) || reply.signup_url;
  if (!isBlocked || !url || !/^https?:\/\//.test(url)) return null;
  const signUp = needsPlan ? "See the plans" : "Get a key";
  return button("button", url === reply.connect_url ? "Open your account" : signUp, () => openLink(url));
}

/** The tool that a reply's `continue_with` is for. */
function toolToContinue(/** @type {Reply} */ reply, /** @type {object} */ args) {
  if (reply.kind === "destinations") return "find_destinations";
  if (reply.kind === "tours") return "search_multi_city";
  if (reply.kind === "trips") return "search_trips";
  if (reply.kind === "stays") return "hotel_name" in args ? "find_hotel_by_name" : "search_hotels";
  return "nights" in args || "return_date" in args ? "search_roundtrip_flights" : "search_oneway_flights";
}

/**
 * The call that searches what a reply left out.
 * @type {(reply: Reply) => Purchase | null}
 */
export function restOf(reply) {
  if (!("search_coverage" in reply)) return null;
  const { continue_with: args, max_searches_per_request: cap } = reply.search_coverage;
  return args && cap > 0 ? { label: "Search the rest", tool: toolToContinue(reply, args), args, cap } : null;
}

/** @type {(reply: Reply, onRest: (rest: Reply) => void) => Child} */
function continueButton(reply, onRest) {
  const purchase = restOf(reply);
  if (!purchase) return null;
  const control = spendButton(purchase, (rest) => {
    if (rest.kind !== reply.kind || rest.search_status === "degraded") return whyUnanswered(rest);
    onRest(rest);
  });
  const wait = "search_coverage" in reply && reply.search_coverage.retry_after_seconds;
  if (wait) control?.append(el("p", `Wait ${counted(wait, "second")} first: the limit for this minute is reached.`));
  return control;
}

/** A reply that cannot be continued has no cap to state, so the assistant is asked instead. */
function retryButton(/** @type {Reply} */ reply) {
  const mayHelp = reply.notices?.some((notice) => notice.kind === "searches_failed" && notice.retry_helps);
  if (!mayHelp || !host.offers.message) return null;
  const retry = button("button", "Ask to try again", async () => {
    retry.disabled = true;
    retry.disabled = await sendMessage("That search failed. Please try it again.");
  });
  return retry;
}

/** @type {(reply: Reply, showRest: (rest: Reply) => void) => Child} */
export function notes(reply, showRest) {
  const box = el("section.note.stack");
  const replies = [reply];

  /** @param {Reply} latest */
  const stepsAfter = (latest) => [continueButton(latest, onRest) ?? retryButton(latest), accountButton(latest)];

  /** @param {Reply} rest */
  function onRest(rest) {
    showRest(rest);
    const earlier = replies.flatMap(({ notices }) => notices ?? []).filter(outlastsTheRest);
    replies.push(rest);
    const isTrue = (/** @type {Notice} */ notice) => !isDisproved(notice, replies);
    const news = sentencesOf({ notices: rest.notices?.filter(isTrue) });
    const lasting = sentencesOf({ notices: earlier.filter(isTrue) }).filter((sentence) => !news.includes(sentence));
    const further = el("p", el("strong", "The further search is included below. "), news.join(" "));
    redraw(box, [lasting.length > 0 && el("p", lasting.join(" ")), further, ...stepsAfter(rest)]);
  }

  const sentences = sentencesOf(reply);
  if (isFinallyFilteredOut(reply)) sentences.push("This is final: searching again with the same limits will not help.");
  const isStandIn = reply.kind === "refusal" && !reply.notices;
  if (isStandIn && reply.message) sentences.push(reply.message);
  const steps = stepsAfter(reply);

  const hasNothing = reply.results.length === 0 && reply.kind !== "watches";
  if (!hasNothing && !reply.partial && sentences.length === 0 && !steps.some(Boolean)) return null;
  const [title, tone] = hasNothing ? verdictOn(reply) : [null, "warning"];
  const incomplete = !hasNothing && reply.partial && el("strong", "Incomplete. ");
  box.classList.add(tone);
  redraw(box, [title && el("h2", title), el("p", incomplete, sentences.join(" ")), ...steps]);
  return box;
}

/** @param {Reply} reply */
function coverageOf(reply) {
  if (!("search_coverage" in reply)) return null;
  const coverage = reply.search_coverage;
  const estimated = "estimated_combinations" in coverage ? coverage.estimated_combinations : 0;
  return dotted(
    `${coverage.searched_combinations} of ${counted(coverage.requested_combinations, "combination")} searched live`,
    estimated > 0 && `${estimated} estimated`,
  );
}

/** @param {Reply} reply */
export function footer(reply) {
  const { api_usage: usage, trial } = reply;
  const fetched = "fetched_at" in reply && reply.fetched_at;
  const line = dotted(
    coverageOf(reply),
    usage && `${counted(usage.requests_used_by_this_call, "request")} used`,
    trial && `${trial.remaining_today} of ${trial.day_cap} free searches left today`,
    planInWords(usage?.plan_requests_remaining),
    fetched && `fetched ${day(fetched)}, ${fetched.slice(11, 16)} UTC`,
  );
  return line && el("footer", line);
}
