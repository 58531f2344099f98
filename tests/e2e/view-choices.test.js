import assert from "node:assert/strict";
import { test } from "node:test";

import { daysFromToday } from "./support/questions.js";
import { dollars, fortnight, questions } from "./support/view.js";
import { buy, pickUnpricedDay, watch, watches } from "./support/view-states.js";
import { startViewSuite } from "./support/view-suite.js";

const { simulator, newClient, show, ask } = await startViewSuite();

/** Presses the last button that spends. It must send something, and no more than it said. */
async function buyWithinItsCost(view) {
  const stated = Number((await view.locator("button.spend").last().innerText()).match(/up to (\d+)/)[1]);
  const { billed } = await simulator.meter(() => buy(view));
  assert.ok(billed >= 1 && billed <= stated, `${billed} of ${stated}`);
  await view.locator("footer").getByText(`Buttons here have used ${billed} request`).waitFor();
}

test("a city whose code is also an airport's is priced as the city", async (t) => {
  const { view, reply, answers } = await ask(t, "search_oneway_flights", { from_airport: "Singapore", to_airport: "Bangkok", ...fortnight });
  await pickUnpricedDay(view);
  await buyWithinItsCost(view);
  assert.deepEqual(answers[0].query.to, reply.query.to);
  assert.ok(reply.query.to[0].airports.length > 1);
});

test("a priced day that its cap cut short goes on, and keeps the lower fare", async (t) => {
  const oneRequestAtFirst = (call) => (call.arguments.progress ? call : { ...call, arguments: { ...call.arguments, exhaustive: true, max_searches: 1 } });
  const asked = { from_airport: "New York", to_airport: "London", nights: 4, ...fortnight };
  const { view, answers } = await ask(t, "search_roundtrip_flights", asked, oneRequestAtFirst);
  await pickUnpricedDay(view);
  await buy(view);
  assert.match(await view.locator("button.spend").last().innerText(), /^Search the rest/);
  await buy(view);
  const lowest = Math.min(...answers.flatMap((answer) => answer.highlights.cheapest?.total_price_as_number ?? []));
  assert.equal(await view.locator("td [aria-pressed=true] .figure").innerText(), String(lowest));
});

test("a length and a day narrow the hotels, and a day's whole list costs one request", async (t) => {
  const week = { checkin_date_from: daysFromToday(40), checkin_date_to: daysFromToday(41), nights: [2, 3] };
  const asked = { destination: "Rome", filters: ["free_cancellation"], adults: 3, currency: "USD", ...week };
  const { view, reply, answers, cards } = await ask(t, "search_hotels", asked);
  await view.getByLabel("Length").selectOption("3 nights");
  const longer = reply.stays.filter((stay) => stay.nights === 3).sort((one, other) => one.cheapest_total - other.cheapest_total);
  assert.deepEqual(await cards.locator(".price").allInnerTexts(), longer.map((stay) => dollars(stay.cheapest_total)));

  await view.locator(`[data-key="${longer[1].checkin_date}"]`).press("Enter");
  assert.deepEqual(await cards.locator("h3").allInnerTexts(), [longer[1].cheapest.name]);
  await buyWithinItsCost(view);
  assert.deepEqual({ ...answers[0].query, dates: null }, { ...reply.query, dates: null });
  assert.deepEqual(answers[0].results_for_stay, { checkin_date: longer[1].checkin_date, checkout_date: longer[1].checkout_date, nights: 3 });
  assert.deepEqual(await cards.locator("h3").allInnerTexts(), answers[0].results.slice(0, 4).map((row) => row.name));
});

test("a day that a long reply only counted can be priced, for the same hotel and checkout", async (t) => {
  const range = { checkin_date_from: daysFromToday(20), checkin_date_to: daysFromToday(59), nights: 2, max_searches: 3 };
  const { view, reply, answers, cards } = await ask(t, "find_hotel_by_name", { hotel_name: "Hotel Example", area: "Rome", ...range });
  assert.equal(reply.stays_not_searched, 37);
  await view.locator(".months button").nth(1).click();
  await pickUnpricedDay(view);
  await buyWithinItsCost(view);
  assert.deepEqual([answers[0].query.hotel_name, answers[0].query.area, answers[0].stays[0].nights], ["Hotel Example", "Rome", 2]);
  assert.equal(await cards.locator(".price").innerText(), dollars(answers[0].cheapest_overall.total));
});

test("a destination and a length narrow the trips, and one with no trip is priced", async (t) => {
  const asked = { ...questions.search_trips, to_airport: "Lisbon, Madrid", nights: [3, 4], hotel_filters: ["free_cancellation"], limit: 1 };
  const { view, reply, answers, cards } = await ask(t, "search_trips", asked);
  const totals = Object.values(reply.by_destination).map((city) => city.lowest_total).sort((one, other) => one - other);
  assert.deepEqual(await view.locator(".ranking strong").allInnerTexts(), totals.map(dollars));
  await view.locator(".ranking button").last().click();
  assert.equal(await cards.count(), 0);
  await buyWithinItsCost(view);
  assert.equal(answers[0].results[0].total_price_as_number, totals[1]);
  assert.deepEqual(answers[0].query.hotel_filters, reply.query.hotel_filters);
  assert.notEqual(answers[0].results[0].city, reply.results[0].city);
  assert.deepEqual(await cards.locator("> .stack:first-child h3").allInnerTexts(), answers[0].results.map((trip) => trip.city));

  await view.getByRole("button", { name: "Show all" }).click();
  assert.equal(await cards.count(), 1 + answers[0].results.length);
});

test("a destination that was not searched can be priced", async (t) => {
  const asked = { from_airport: "Crete", to_airport: "Lisbon, Madrid, Rome, Oslo", departure_date: daysFromToday(40), max_searches: 2 };
  const { view, answers, cards, text } = await ask(t, "search_oneway_flights", asked);
  assert.ok(text.startsWith("Crete → "), text);
  await view.locator(".ranking button", { hasText: "not searched" }).last().click();
  await buyWithinItsCost(view);
  assert.equal(await cards.locator(".price").first().innerText(), dollars(answers[0].highlights.cheapest.price_as_number));
});

test("with one check-in day, a length is a stay, and shows its whole list", async (t) => {
  const { view, answers, cards } = await ask(t, "search_hotels", { destination: "Rome", checkin_date: daysFromToday(40), nights: [2, 7] });
  await view.getByLabel("Length").selectOption("2 nights");
  assert.deepEqual([await cards.count(), await view.locator("button.spend").count()], [4, 0]);
  await view.getByLabel("Length").selectOption("7 nights");
  await buyWithinItsCost(view);
  assert.deepEqual([await cards.count(), answers[0].results_for_stay.nights], [4, 7]);
});

for (const meeting of [{}, { meet_from: ["Crete", "Istanbul"] }]) {
  test(`an estimated destination is priced for the same people, from ${meeting.meet_from ? "three origins" : "one origin"}`, async (t) => {
    const asked = { from_airport: "Berlin", destinations: "Rome, Lisbon, Madrid, Oslo", nights: 3, adults: 2, limit: 1, ...meeting, ...fortnight };
    const { view, reply, answers } = await ask(t, "find_destinations", asked);
    await view.locator("summary.destination-line").first().press("Enter");
    await buyWithinItsCost(view);

    const [{ code, departure_date, return_date }] = reply.estimates;
    const [row] = answers[0].results;
    assert.deepEqual([row.destination.code, row.departure_date, row.return_date], [code, departure_date, return_date]);
    const people = ({ query }) => [query.from.map((place) => place.code), query.origins, query.party];
    assert.deepEqual(people(answers[0]), people(reply));
    assert.equal(await view.locator(".destination-priced .price").innerText(), dollars(row.total_price_as_number));
  });
}

test("with neither calls nor messages, the nearest estimate opens the server's link", async (t) => {
  const client = await newClient(t);
  const result = await client.call({ name: "find_destinations", arguments: { from_airport: "Berlin", nights: 3, ...fortnight } });
  const { view, page } = await show(t, result);
  await view.locator("summary.destination-line").first().click();
  await view.getByRole("button", { name: "on Google Flights" }).click();
  await page.waitForFunction((link) => globalThis.opened[0] === link, result.structuredContent.estimates[0].link);
});

const unfinished = {
  search_trips: { ...questions.search_trips, max_searches: 4 },
  find_destinations: { from_airport: "Berlin", nights: 3, max_searches: 6, ...fortnight },
  search_multi_city: {
    legs: [
      { from_airport: "Berlin", to_airport: "Lisbon", departure_date_from: daysFromToday(40), departure_date_to: daysFromToday(70) },
      { from_airport: "Lisbon", to_airport: "Rome", nights_before: [2, 3, 4] },
    ],
    max_searches: 8,
    departure_time_min: 17,
  },
};
for (const [name, asked] of Object.entries(unfinished)) {
  test(`${name} goes on with its own tool, into one ranking`, async (t) => {
    const { view, reply, answers, cards } = await ask(t, name, asked);
    const { billed } = await simulator.meter(async () => {
      await view.getByRole("button", { name: `Search the rest (up to ${asked.max_searches} requests)` }).click();
      await view.getByText("The further search is included").waitFor();
    });
    assert.ok(billed >= 1 && billed <= asked.max_searches, String(billed));
    const totals = [...reply.results, ...answers[0].results].map((row) => row.total_price_as_number).sort((one, other) => one - other);
    assert.deepEqual(await cards.locator(".price").allInnerTexts(), totals.slice(0, 4).map(dollars));
  });
}

test("a watch that could not be stopped stays", async (t) => {
  const result = { content: [], structuredContent: { ...watches, results: [watch] } };
  const { view } = await show(t, result, { offers: { serverTools: {} }, callTool: () => Promise.reject(new Error("HTTP 503")) });
  await view.getByText("Stop watching").click();
  await view.getByRole("button", { name: "Stop, and delete" }).click();
  await view.getByText("The watch was not stopped.").waitFor();
  assert.equal(await view.locator("svg").count(), 1);
});
