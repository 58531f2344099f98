// Continuing a search: the call that does it, and which notices still hold afterwards.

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

/** @param {Notice} notice */
export function outlastsTheRest(notice) {
  if (notice.kind === "searches_failed") return !notice.retry_helps;
  return !OUTDATED_BY_THE_REST.has(notice.kind);
}

/** @type {(notice: Notice, replies: Reply[]) => boolean} */
export function isDisproved(notice, replies) {
  if (notice.kind === "destination_filtered_out") {
    return replies.some((reply) => "by_destination" in reply && reply.by_destination[notice.destination]?.cheapest);
  }
  return NOTHING_WAS_FOUND.has(notice.kind) && replies.some((reply) => reply.results.length > 0);
}
