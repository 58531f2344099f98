// What a reply says above its prices: what is missing, and the next step.

import { host, openLink, sendMessage } from "./bridge.js";
import { button, counted, el, redraw } from "./elements.js";
import { isDisproved, outlastsTheRest, restOf } from "./rest.js";
import { sentenceFor } from "./sentences.js";
import { spendButton } from "./spending.js";

/** @import { Child } from "./elements.js" */
/** @import { Notice, Reply } from "./replies.d.ts" */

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
