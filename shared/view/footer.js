// What a reply searched, and what it cost.

import { counted, day, dotted, el } from "./elements.js";
import { planInWords } from "./spending.js";

/** @import { Reply } from "./replies.d.ts" */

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
