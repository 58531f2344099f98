// What a reply says beside its prices: what is missing, and what it cost.

import { host, openLink, sendMessage } from "./bridge.js";
import { button, counted, day, dotted, el } from "./elements.js";
import { sentenceFor } from "./sentences.js";
import { planInWords, spendButton } from "./spending.js";

/** @import { Child } from "./elements.js" */
/** @import { Reply } from "./replies.d.ts" */
/** @import { Purchase } from "./spending.js" */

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

/** @param {Reply} reply */
export const sentencesOf = (reply) => [...new Set(reply.notices?.flatMap((notice) => sentenceFor(notice) ?? []))];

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

/** @type {(reply: Reply, showMore: (more: Reply) => void) => Child} */
function continueButton(reply, showMore) {
  const rest = restOf(reply);
  if (!rest) return null;
  const control = spendButton(rest, (more) => {
    if (more.kind === "refusal" || more.search_status === "degraded") return whyUnanswered(more);
    control?.replaceWith(el("p", "The further results are below these."));
    showMore(more);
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

/** @type {(reply: Reply, showMore: (more: Reply) => void) => Child} */
export function notes(reply, showMore) {
  const sentences = sentencesOf(reply);
  if (isFinallyFilteredOut(reply)) sentences.push("This is final: searching again with the same limits will not help.");
  const isStandIn = reply.kind === "refusal" && !reply.notices;
  if (isStandIn && reply.message) sentences.push(reply.message);
  const steps = [continueButton(reply, showMore) ?? retryButton(reply), accountButton(reply)];

  if (reply.results.length === 0 && reply.kind !== "watches") {
    const [title, tone] = verdictOn(reply);
    return el(`section.note.stack.${tone}`, el("h2", title), el("p", sentences.join(" ")), steps);
  }
  if (!reply.partial && sentences.length === 0 && !steps.some(Boolean)) return null;
  return el("section.note.stack.warning", el("p", reply.partial && el("strong", "Incomplete. "), sentences.join(" ")), steps);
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
