import assert from "node:assert/strict";
import { test } from "node:test";

import { assertLegible } from "./support/legibility.js";
import { daysFromToday } from "./support/questions.js";
import { dollars, fortnight, questions, stay } from "./support/view.js";
import { watch, watchedFare, watches } from "./support/view-states.js";
import { startViewSuite } from "./support/view-suite.js";

const suite = await startViewSuite();
const { client } = suite;

const ask = async (name, args) => (await client.call({ name, arguments: args })).structuredContent;

/** Draws a reply on a phone, where it must be legible. */
async function show(t, reply) {
  const shown = await suite.show(t, { content: [], structuredContent: reply }, { width: 320, theme: "dark" });
  await assertLegible(shown.view);
  return { ...shown, cards: shown.view.locator(".cards > .card") };
}

function assertHas(text, ...parts) {
  for (const part of parts) assert.ok(text.includes(part), `"${part}" is not in:\n${text}`);
}

async function linkOpenedBy(button, { page, opened }) {
  await button.press("Enter");
  await page.waitForFunction(() => globalThis.opened.length > 0);
  return (await opened())[0];
}

test("destinations are ranked, open by keyboard, and say what kind each price is", async (t) => {
  const reply = await ask("find_destinations", { from_airport: "Berlin", destinations: "Europe", nights: 3, ...fortnight });
  const estimates = ["estimate", "live", "filtered_out", "at_least"].map((kind) => ({ code: "OPO", price: 500, kind }));
  const shown = await show(t, { ...reply, estimates });
  const second = reply.results[1];
  const { candidates, candidates_priced: priced } = reply.search_coverage;

  assertHas(await shown.cards.nth(1).innerText(), `2. ${second.destination.name}`, dollars(second.total_price_as_number));
  assertHas(shown.text, `Priced ${priced} of ${candidates} destinations`, "In Europe · Leaving ", "3 nights");
  const prices = await shown.view.locator(".destination-line > :last-child").allTextContents();
  assert.deepEqual(prices, ["~$500estimate", "$500live fare", "$500does not pass your filters", "≥ $500at least this much"]);

  await shown.cards.nth(1).locator("summary").press("Enter");
  assert.equal(await linkOpenedBy(shown.cards.nth(1).locator("button.book"), shown), second.flights[0].buy_link);
});

test("a meeting place shows each party's fare", async (t) => {
  const reply = await ask("find_destinations", { from_airport: "Berlin", meet_from: ["London"], destinations: "Rome, Lisbon", nights: 3, ...fortnight });
  const { cards, text } = await show(t, reply);
  assertHas(text, "Where to meet", "2 parties");
  await cards.first().locator("summary").click();
  const parts = await cards.first().locator(".card-ticket-top strong").allInnerTexts();
  assert.deepEqual(parts, reply.results[0].flights.map((flight) => dollars(flight.total_price_as_number)));
});

test("a tour has its tickets and stays in order, and a broken one has each leg's state", async (t) => {
  const legs = [
    { from_airport: "Berlin", to_airport: "Lisbon", ...fortnight },
    { from_airport: "Porto", to_airport: "Berlin", nights_before: [4] },
  ];
  const reply = await ask("search_multi_city", { legs });
  const [tour] = reply.results;
  const shown = await show(t, reply);
  const [first, between, last] = await shown.cards.first().locator("ol.wide > li").allInnerTexts();
  assertHas(first, dollars(tour.tickets[0].price_as_number), ...tour.tickets[0].flight_numbers);
  assertHas(between, "4 nights", "land at LIS, leave from OPO");
  assertHas(shown.text, "BER → LIS, OPO → BER", "Starting ");
  assertHas(last, "Ticket 2", ...tour.tickets[1].flight_numbers);
  assert.equal(await linkOpenedBy(shown.cards.first().locator("button.book").last(), shown), tour.tickets[1].buy_link);

  const ends = { from: ["BER"], to: ["LIS"] };
  const states = [
    { ...ends, state: "ok", cheapest: tour.tickets[0] },
    { ...ends, state: "estimated", estimate: 80, estimate_date: "2027-03-01" },
    { ...ends, state: "no_flights" },
  ];
  const broken = await show(t, { ...reply, results: [], legs: states, through_fare_link: undefined });
  assertHas(broken.text, "Leg 1: BER → LIS", "~$80", "No flights were found");
});

test("there and back is compared with a return ticket", async (t) => {
  const legs = [
    { from_airport: "Berlin", to_airport: "Lisbon", departure_date: daysFromToday(40) },
    { from_airport: "Lisbon", to_airport: "Berlin", nights_before: [4] },
  ];
  const reply = await ask("search_multi_city", { legs });
  const verdict = reply.cheaper === "return_ticket" ? "costs no more" : "costs more";
  assertHas((await show(t, reply)).text, `One return ticket ${verdict}`, dollars(reply.return_ticket.total_price_as_number));
});

test("a watch's chart tells live fares from estimates, and leaves a gap for a check with no price", async (t) => {
  const shown = await show(t, { ...watches, results: [watch] });
  const attributes = (shapes, name) => shown.view.locator(shapes).evaluateAll((nodes, name) => nodes.map((node) => node.getAttribute(name)), name);
  assert.deepEqual(await attributes("circle", "class"), ["watch-live", "watch-estimate", "watch-live"]);
  assert.equal(await shown.view.locator("line:not(.watch-alert)").count(), 1);

  const [, dearer, cheaper] = (await attributes("circle", "cy")).map(Number);
  const [alertLine] = (await attributes(".watch-alert", "y1")).map(Number);
  assert.ok(dearer < alertLine && alertLine < cheaper);

  assertHas(shown.text, watch.state_note, "alerts at $150", "3 other dates had a lower estimate", "Dropped to $140", "8 of 25 requests");
  assert.equal(await linkOpenedBy(shown.cards.locator("button.book"), shown), watchedFare.link);
});

test("a failed check has no price and no upstream wording, and an empty list says so", async (t) => {
  const failed = { at: "2027-01-04T06:00:00Z", outcome: "failed", reason: "HTTP 503" };
  const { text, view } = await show(t, { ...watches, results: [{ ...watch, last_check: failed, history: [], alerts: [] }] });
  assertHas(text, "it failed, so no price is known");
  assert.doesNotMatch(text, /HTTP/);
  assert.equal(await view.locator("svg, button.book").count(), 0);

  assertHas((await show(t, { ...watches, results: [] })).text, "Nothing is being watched");
});

test("a trip's leg has its flights and waits in order, and its change of airport", async (t) => {
  const reply = await ask("search_trips", { from_airport: "Berlin", to_airport: "Lisbon", nights: 3, departure_date: daysFromToday(40) });
  const [trip] = reply.results;
  const flight = {
    ...trip.flight,
    airport_change: true,
    flight_numbers: ["AS 1", "AS 2", "KE 3"],
    departure_stops_info: [
      { stop_airport: "SEA", stop_duration_seconds: 18 * 3600 },
      { stop_airport: "ICN", stop_duration_seconds: 5400, changes_to: "GMP" },
    ],
  };
  const { view, text } = await show(t, { ...reply, results: [{ ...trip, flight }] });
  const steps = await view.locator(".leg-line").first().locator("li").allTextContents();
  assert.deepEqual(steps.slice(1, -1), ["AS 1", "SEA18 hr wait", "AS 2", "ICN1 hr 30 min waitchange to GMP", "KE 3"]);
  assert.equal(await view.locator(".leg-long").first().innerText(), "18 hr wait");
  assertHas(text, "Changes airport");
});

test("a wide question's rows keep their times and airlines", async (t) => {
  const to = "Rome, Athens, Lisbon, Madrid, Vienna, Prague, Oslo, Dublin";
  const reply = await ask("search_oneway_flights", { from_airport: "Berlin", to_airport: to, ...fortnight });
  const row = { ...reply.results[0], duration: undefined, airline: undefined };
  const { cards } = await show(t, { ...reply, results: reply.results.with(0, row) });
  assertHas(await cards.first().innerText(), row.departs_at.slice(11), ...row.airlines, `${Math.floor(row.duration_seconds / 3600)} hr`);
});

test("the heading has the party, dates and filters as they were asked", async (t) => {
  const party = { adults: 2, children: 1, infants_on_lap: 1 };
  const route = { from_airport: "Berlin", to_airport: "Lisbon", nights: [3, 4], ...fortnight };
  const { view } = await show(t, await ask("search_roundtrip_flights", { ...route, ...party, max_stops: 0, departure_time_min: 8 }));
  assertHas(await view.locator("header").innerText(), "Leaving ", "3, 4 nights", "2 adults · 1 child · 1 infant on a lap", "nonstop", "leaves from 08:00");
});

test("hotels by rating are called that, below the cheapest one", async (t) => {
  const one = await ask("search_hotels", { destination: "Rome", sort_by: "rating", ...stay });
  const several = await ask("search_hotels", { ...questions.search_hotels, sort_by: "rating" });
  for (const [reply, cheapest] of [[one, one.cheapest], [several, several.cheapest_overall.property]]) {
    const { cards, text } = await show(t, reply);
    assertHas(text, "Cheapest of those found", "Highest rated first");
    assertHas(await cards.nth(0).innerText(), cheapest.name);
    assertHas(await cards.nth(1).innerText(), reply.results[0].name);
  }
});

test("a sold-out hotel has no Book button, under a heading with its area and rooms", async (t) => {
  const reply = await ask("find_hotel_by_name", { ...questions.find_hotel_by_name, adults: 4, rooms: 2 });
  const { view, text } = await show(t, { ...reply, results: [{ ...reply.results[0], available: false, price: null }] });
  assertHas(text, "Sold out");
  assertHas(await view.locator("header").innerText(), "Rome", "4 adults · 2 rooms");
  assert.equal(await view.locator("button.book").count(), 0);
});
