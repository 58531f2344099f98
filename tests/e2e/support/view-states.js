// The states of the view that are checked for legibility, and that `npm run screenshots` pictures.

import { clients } from "./clients.js";
import { daysFromToday } from "./questions.js";
import { fortnight, questions } from "./view.js";

/** @typedef {import("playwright-core").FrameLocator} View */
/**
 * A reply, and what a person then does. It is a tool's answer to `asked`, or else `reply` itself.
 * @typedef {{ name?: string, asked?: Record<string, unknown>, reply?: object, keyless?: boolean, act?: (view: View) => Promise<unknown> }} State
 */

/** The simulator's settings that these states need. */
export const TROUBLES = { SIMULATOR_FAILING: "Porto", SIMULATOR_SOLD_OUT: "Nowhere" };

export const watchedFare = { price: 140, route: "BER-LIS", departure_date: "2027-03-09", link: "https://www.google.com/travel/flights?tfs=a" };
export const watch = {
  watch_id: "w1",
  title: "Berlin to Lisbon",
  state: "paused_no_key",
  state_note: "Paused until a key is stored.",
  question: {},
  currency: "USD",
  alerts_at: 150,
  requests_a_check: 2,
  last_check: { at: "2027-01-04T06:00:00Z", outcome: "live", ...watchedFare, dates_that_may_be_lower: 3 },
  history: [
    { date: "2027-01-01", price: 200, is_live: true },
    { date: "2027-01-02", price: 180, is_live: false },
    { date: "2027-01-03", price: null, is_live: false },
    { date: "2027-01-04", price: 140, is_live: true },
  ],
  alerts: [{ at: "2027-01-04T06:00:00Z", news: { kind: "drop", fare: watchedFare }, was_mailed: true }],
};
export const watches = { kind: "watches", mail: "on", requests_used: 8, requests_allowed: 25, manage_url: "https://farescout.example/connect" };

const europe = { from_airport: "Berlin", destinations: "Europe", nights: 3, ...fortnight };
const legs = [
  { from_airport: "Berlin", to_airport: "Lisbon", ...fortnight },
  { from_airport: "Lisbon", to_airport: "Madrid", nights_before: [3] },
  { from_airport: "Barcelona", to_airport: "Berlin", nights_before: [4] },
];

/** @type {(name: string, changes?: object) => State} */
const usual = (name, changes) => ({ name, asked: { ...questions[name], ...changes } });
const stayIn = (/** @type {string} */ destination) => ({ name: "search_hotels", asked: { ...questions.search_airbnb, destination } });

export const pickUnpricedDay = (/** @type {View} */ view) => view.locator("td:is(.estimate, .unknown) button").first().click();

/** Presses the last button that spends, and waits until its answer has taken its place. */
export async function buy(/** @type {View} */ view) {
  const button = await view.locator("button.spend").last().elementHandle();
  await button?.click();
  await button?.waitForElementState("hidden");
}

/** @type {Record<string, State>} */
export const STATES = {
  ...Object.fromEntries(Object.keys(questions).map((name) => [name, usual(name)])),
  month: { ...usual("search_oneway_flights"), act: (view) => view.locator(".months button").nth(1).click() },
  estimate: { ...usual("search_roundtrip_flights"), act: pickUnpricedDay },
  priced_day: { ...usual("search_roundtrip_flights"), act: (view) => pickUnpricedDay(view).then(() => buy(view)) },
  yen: usual("search_roundtrip_flights", { currency: "JPY", adults: 2, children: 1, infants_on_lap: 1, max_stops: 1 }),
  thousands: usual("search_roundtrip_flights", { currency: "JPY", to_airport: "Rome", adults: 6 }),
  two_months: usual("search_oneway_flights", { departure_date_from: daysFromToday(20), departure_date_to: daysFromToday(51) }),
  truncated: usual("search_roundtrip_flights", { exhaustive: true, max_searches: 4 }),
  continued: { ...usual("search_roundtrip_flights", { exhaustive: true, max_searches: 4 }), act: buy },
  over_the_limit: usual("search_roundtrip_flights", { max_price: 5 }),
  hotel_day: { ...usual("search_hotels", { nights: [2, 3], max_searches: 12 }), act: (view) => view.locator("td.live button").last().click() },
  hotels_by_rating: usual("search_hotels", { sort_by: "rating" }),
  destinations: { name: "find_destinations", asked: europe, act: (view) => view.locator("summary.destination-line").first().click() },
  further_destinations: { name: "find_destinations", asked: { ...europe, max_searches: 6 }, act: buy },
  meeting: { name: "find_destinations", asked: { ...europe, meet_from: ["London"], destinations: "Rome, Lisbon, Athens, Madrid, Oslo, Vienna" } },
  tour: { name: "search_multi_city", asked: { legs } },
  watch: { reply: { ...watches, results: [watch] }, act: (view) => view.getByText("Stop watching").click() },
  no_watches: { reply: { ...watches, results: [] } },
  empty: stayIn("Nowhere"),
  failed: stayIn("Porto"),
  refused: stayIn(""),
  keyless: { ...stayIn("Rome"), keyless: true },
};

/**
 * A state's tool result, and a host that makes the view's calls. Each state has a key of its own, and so a whole plan.
 * @param {string} origin
 * @param {string} label
 */
export async function reach(origin, label) {
  const { name, asked, reply, keyless } = STATES[label];
  const client = await clients.v1(origin, keyless ? undefined : `a-key-of-its-own-for-${label}`);
  const result = name ? await client.call({ name, arguments: asked ?? {} }) : { content: [], structuredContent: reply };
  return { client, result, host: { offers: { serverTools: {}, message: { text: {} }, openLinks: {} }, callTool: client.call } };
}
