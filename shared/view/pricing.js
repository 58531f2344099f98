// A reply's own question, narrowed to one choice.

import { LIVE } from "./cells.js";
import { daysAfter } from "./reply-cells.js";

/** @import { Cell } from "./cells.js" */
/** @import { DatesAsked, DestinationsAsked, FlightsAsked, FlightsBody, OtherDestination } from "./replies.d.ts" */
/** @import { PlaceAsked, StaysAsked, TripsAsked } from "./replies.d.ts" */
/** @import { Purchase } from "./spending.js" */

/** One search, with room for a retry and for Google's usual range. */
const FARE_CAP = 3;
/** One search of one stay. */
const STAY_CAP = 1;

/**
 * The day of return or checkout. A one-way has none.
 * @type {(dates: Pick<DatesAsked, "until">, cell: Pick<Cell, "date" | "nights">) => string | undefined}
 */
export const lastDayOf = (dates, { date, nights }) => (nights === undefined ? dates.until : daysAfter(date, nights));

/** @param {Pick<PlaceAsked, "code" | "argument">} place */
const placeArgument = (place) => place.argument ?? place.code;

/** @param {FlightsAsked} query */
const termArguments = ({ party, cabin, currency, filters }) => ({ ...party, seat_type: cabin, currency, ...filters });

/** @type {(query: FlightsAsked, dates: DatesAsked, cell: Cell) => Record<string, unknown>} */
function flightArguments(query, dates, cell) {
  /** @type {(places: PlaceAsked[] | undefined, code: string | undefined) => string | undefined} */
  function named(places, code) {
    const place = places?.find((asked) => asked.code === code);
    return place ? placeArgument(place) : code;
  }
  return {
    from_airport: named(query.from, cell.from),
    to_airport: named(query.to, cell.to),
    departure_date: cell.date,
    return_date: lastDayOf(dates, cell),
    sort_by: query.sort_by,
    ...termArguments(query),
  };
}

/** The server's link for a route, moved to other days. They are plain text in its `tfs`, and always as long. */
function linkOnDays(/** @type {string} */ link, /** @type {(string | undefined)[]} */ days) {
  const url = new URL(link);
  const search = atob(String(url.searchParams.get("tfs")).replaceAll("-", "+").replaceAll("_", "/"));
  const moved = search.replace(/\d{4}-\d\d-\d\d/g, () => String(days.shift()));
  url.searchParams.set("tfs", btoa(moved).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  return url.href;
}

/** @type {(reply: FlightsBody, cell: Cell) => Purchase | null} */
export function farePurchase({ query, price_calendar: calendar }, cell) {
  if (!query.dates) return null;
  const back = lastDayOf(query.dates, cell);
  const routeLink = calendar?.links[`${cell.from}-${cell.to}`];
  return {
    label: "Get live fares",
    tool: back ? "search_roundtrip_flights" : "search_oneway_flights",
    args: flightArguments(query, query.dates, cell),
    cap: FARE_CAP,
    link: routeLink && linkOnDays(routeLink, [cell.date, back]),
  };
}

/** @type {(query: TripsAsked, cell: Cell) => Purchase | null} */
export function tripPurchase(query, cell) {
  if (!query.dates) return null;
  const { hotel_filters, hotel_destination, max_total, rooms } = query;
  const args = { ...flightArguments(query, query.dates, cell), hotel_filters, hotel_destination, max_total, rooms };
  return { label: "Price this trip", tool: "search_trips", args, cap: FARE_CAP + STAY_CAP };
}

/** @type {(query: DestinationsAsked, place: OtherDestination) => Purchase | null} */
export function destinationPurchase(query, place) {
  if (!query.dates) return null;
  const [from, ...others] = query.origins ?? [query.from.map(placeArgument).join("; ")];
  const date = place.departure_date ?? query.dates.first;
  const args = {
    from_airport: from,
    meet_from: others.length > 0 ? others : undefined,
    destinations: placeArgument(place),
    departure_date: date,
    return_date: place.return_date ?? lastDayOf(query.dates, { date, nights: query.dates.nights?.[0] }),
    ...termArguments(query),
  };
  return { label: "Get live fares", tool: "find_destinations", args, cap: FARE_CAP * (query.parties ?? 1), link: place.link };
}

/** @type {(query: StaysAsked, cell: Cell) => Purchase | null} */
export function stayPurchase(query, cell) {
  if (!query.dates) return null;
  const { party, currency, price_as_seen_from } = query;
  // As a list of one, because only a range takes a cap.
  const stay = { checkin_dates: [cell.date], checkout_date: lastDayOf(query.dates, cell), ...party, currency, price_as_seen_from };
  const label = cell.state === LIVE ? "See what is on offer" : "Get live prices";
  if ("hotel_name" in query) {
    const { hotel_name, area, free_cancellation } = query;
    return { label, tool: "find_hotel_by_name", args: { hotel_name, area, free_cancellation, ...stay }, cap: STAY_CAP };
  }
  if (!("filters" in query)) return null;
  const { destination, filters, budget_per_night, sort_by } = query;
  return { label, tool: "search_hotels", args: { destination, filters, budget_per_night, sort_by, ...stay }, cap: STAY_CAP };
}
