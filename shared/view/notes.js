// What a reply says beside its prices: what is missing, and what it cost.

import { counted, day, dotted, el } from "./elements.js";

/** @import { Reply } from "./replies.d.ts" */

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
  return [reply.search_status === "empty" ? "Nothing found" : "No results yet", "plain"];
}

/** @param {Reply} reply */
export function notes(reply) {
  const hasRows = reply.results?.length > 0;
  const [title, tone] = verdictOn(reply);
  const link = (reply.needs_api_key || reply.trial?.exhausted) && (reply.connect_url ?? reply.signup_url);
  return [
    reply.partial && el("p.note.warning", el("strong", "Incomplete. "), reply.partial),
    !hasRows && el(`section.note.stack.${tone}`, el("h2", title), el("p", reply.message), link && el("p", "Open ", el("code", link))),
  ];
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
  const { api_usage: usage, trial, results, message } = reply;
  const planLeft = usage?.plan_requests_remaining;
  const fetched = "fetched_at" in reply && reply.fetched_at;
  const line = dotted(
    coverageOf(reply),
    usage && `${counted(usage.requests_used_by_this_call, "request")} used`,
    trial && `${trial.remaining_today} of ${trial.day_cap} free searches left today`,
    planLeft !== undefined && planLeft >= 0 && `${planLeft.toLocaleString("en")} left on the plan`,
    fetched && `fetched ${day(fetched)}, ${fetched.slice(11, 16)} UTC`,
  );
  return line && el("footer.stack", results?.length > 0 && message && el("p", message), el("p", line));
}
