// A question's filters, in a traveller's words.

import { counted, day, dotted, money } from "./elements.js";

/** @import { FlightFilters } from "./replies.d.ts" */

/** @param {number} most */
const legStopLimit = (most) => (most === 0 ? "nonstop" : `at most ${counted(most, "stop")}`);

/** @param {string} deadline a date, perhaps with a time */
const legDeadline = (deadline) => `${day(deadline)} ${deadline.slice(11, 16)}`.trim();

/** @type {(event: string, earliest?: number, latest?: number) => string | false} */
function legHours(event, earliest, latest) {
  const clock = (/** @type {number} */ hour) => `${String(hour).padStart(2, "0")}:00`;
  const bounds = [earliest && `from ${clock(earliest)}`, latest && `by ${clock(latest)}`].filter(Boolean);
  return bounds.length > 0 && `${event} ${bounds.join(", ")}`;
}

/** @type {(filters: FlightFilters, currency: string) => string} */
export function legFilterWords(filters, currency) {
  return dotted(
    filters.max_stops !== undefined && legStopLimit(filters.max_stops),
    filters.max_departure_stops !== undefined && `${legStopLimit(filters.max_departure_stops)} out`,
    filters.max_return_stops !== undefined && `${legStopLimit(filters.max_return_stops)} back`,
    filters.airline_codes && `on ${filters.airline_codes.join(", ")}`,
    filters.departure_airline_codes && `out on ${filters.departure_airline_codes.join(", ")}`,
    filters.return_airline_codes && `back on ${filters.return_airline_codes.join(", ")}`,
    filters.exclude_airline_codes && `not on ${filters.exclude_airline_codes.join(", ")}`,
    legHours("leaves", filters.departure_time_min, filters.departure_time_max),
    legHours("lands", filters.arrival_time_min, filters.arrival_time_max),
    legHours("return leaves", filters.return_departure_time_min, filters.return_departure_time_max),
    legHours("return lands", filters.return_arrival_time_min, filters.return_arrival_time_max),
    filters.max_price && `up to ${money(filters.max_price, currency)}`,
    filters.max_duration_hours && `at most ${filters.max_duration_hours} hr a leg`,
    filters.max_layover_hours !== undefined && `waits of at most ${filters.max_layover_hours} hr`,
    filters.exclude_layover_airports && `not via ${filters.exclude_layover_airports.join(", ")}`,
    filters.arrive_by && `there by ${legDeadline(filters.arrive_by)}`,
    filters.back_by && `back by ${legDeadline(filters.back_by)}`,
  );
}

/** @param {string[]} filters as in "free_cancellation" */
export const stayFilterWords = (filters = []) => dotted(...filters.map((filter) => filter.replaceAll("_", " ")));
