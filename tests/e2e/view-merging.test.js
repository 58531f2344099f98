// A continued search can cover again what an earlier reply or a button has found.

import assert from "node:assert/strict";
import { test } from "node:test";

import { daysFromToday } from "./support/questions.js";
import { dollars, fortnight, questions } from "./support/view.js";
import { buy, pickUnpricedDay } from "./support/view-states.js";
import { startViewSuite } from "./support/view-suite.js";

const { newClient, show, ask } = await startViewSuite();

async function searchTheRest(view) {
  await view.getByRole("button", { name: "Search the rest" }).first().click();
  await view.getByText("The further search is included").waitFor();
}

async function replyTo(t, name, args) {
  const client = await newClient(t);
  return (await client.call({ name, arguments: args })).structuredContent;
}

/** Shows a reply as one that can be continued, under a host that gives `answer` to every call. */
async function showWithAnswer(t, reply, answer) {
  const resultOf = (structuredContent) => ({ content: [], structuredContent });
  const continuing = (body, args) => ({ ...body, search_coverage: { ...body.search_coverage, continue_with: args } });
  const callTool = () => resultOf(continuing(answer, undefined));
  const { view } = await show(t, resultOf(continuing(reply, {})), { offers: { serverTools: {} }, callTool });
  return { view, prices: view.locator(".cards > .card .price") };
}

async function everyCardsText(view) {
  const more = view.getByRole("button", { name: /^Show \d+ more/ });
  if (await more.isVisible()) await more.click();
  return view.locator(".cards > .card").allInnerTexts();
}

test("a fare that a button and the rest both find has one card", async (t) => {
  const twoDays = { departure_date_from: daysFromToday(40), departure_date_to: daysFromToday(41) };
  const { view } = await ask(t, "search_oneway_flights", { from_airport: "BER", to_airport: "LIS", sort_by: "price", max_searches: 1, ...twoDays });
  await pickUnpricedDay(view);
  await buy(view);
  const before = await everyCardsText(view);
  await searchTheRest(view);
  assert.equal((await everyCardsText(view)).length, before.length);
});

test("the whole list of a stay that was priced outlasts the rest", async (t) => {
  const fourDays = { checkin_date_from: daysFromToday(40), checkin_date_to: daysFromToday(43), nights: 2 };
  const { view, reply, cards } = await ask(t, "search_hotels", { destination: "Rome", max_searches: 2, ...fourDays });
  const unsearched = reply.stays.filter((stay) => stay.reason === "not_searched");
  const days = unsearched.map((stay) => view.locator(`[data-key="${stay.checkin_date}"]`));
  for (const day of days) {
    await day.click();
    await buy(view);
  }
  await searchTheRest(view);
  for (const day of days) {
    await day.click();
    assert.equal(await cards.count(), 4);
  }
});

const withoutHotel = (trip) => ({ ...trip, hotel: null, hotel_reason: "search_failed", total_price_as_number: null });
const dearer = (row) => ({ ...row, total_price_as_number: row.total_price_as_number + 500 });

for (const [outcome, change] of Object.entries({ "no hotel": withoutHotel, "a dearer flight": dearer })) {
  test(`a trip keeps its card when the rest finds it again with ${outcome}`, async (t) => {
    const reply = await replyTo(t, "search_trips", questions.search_trips);
    const { view, prices } = await showWithAnswer(t, reply, { ...reply, results: reply.results.map(change) });
    const before = await prices.allInnerTexts();
    await searchTheRest(view);
    assert.deepEqual(await prices.allInnerTexts(), before);
  });
}

test("a trip whose hotel search failed can be priced", async (t) => {
  const reply = await replyTo(t, "search_trips", questions.search_trips);
  const { view, prices } = await showWithAnswer(t, { ...reply, results: reply.results.map(withoutHotel) }, reply);
  await view.locator(".ranking button").first().click();
  await view.getByRole("button", { name: "Price this trip" }).click();
  await prices.first().getByText("$").waitFor();
});

test("nothing is called sold out beside its prices, whichever reply had them", async (t) => {
  const twoDays = { checkin_date_from: daysFromToday(40), checkin_date_to: daysFromToday(41), nights: 2 };
  const priced = await replyTo(t, "find_hotel_by_name", { hotel_name: "Hotel Example", area: "Rome", ...twoDays });
  const soldOut = { ...priced, results: [], stays: [], notices: [{ kind: "sold_out", hotel: "Hotel Example" }] };
  for (const [first, rest] of [[priced, soldOut], [soldOut, priced]]) {
    const { view, prices } = await showWithAnswer(t, first, rest);
    await searchTheRest(view);
    assert.equal(await prices.count(), 1);
    assert.equal(await view.getByText("is sold out").count(), 0);
  }
});

test("a day is not sold twice where its cut list had nothing within the limits", async (t) => {
  const reply = await replyTo(t, "search_oneway_flights", { from_airport: "BER", to_airport: "LIS", ...fortnight });
  const notices = [{ kind: "all_filtered_out", lowest: { amount: 900, currency: "USD" }, list_was_cut: true }, { kind: "unsettled" }];
  const answer = { ...reply, search_status: "partial", results: [], by_destination: {}, price_calendar: undefined, by_month: undefined, notices };
  const { view } = await showWithAnswer(t, reply, answer);
  await pickUnpricedDay(view);
  await view.getByRole("button", { name: "Get live fares" }).click();
  await view.getByText("The lowest found was $900").waitFor();
  assert.equal(await view.getByRole("button", { name: "Get live fares" }).count(), 0);
});

test("a destination that the rest prices again is listed and counted once", async (t) => {
  const whole = await replyTo(t, "find_destinations", { from_airport: "Berlin", destinations: "Rome, Lisbon, Madrid, Oslo", nights: 3, limit: 2, ...fortnight });
  const reply = { ...whole, search_coverage: { ...whole.search_coverage, candidates: 6, candidates_priced: 4 } };
  const { view, prices } = await showWithAnswer(t, reply, { ...reply, results: reply.results.map(dearer) });
  await searchTheRest(view);
  assert.deepEqual(await prices.allInnerTexts(), reply.results.map((row) => dollars(row.total_price_as_number)));
  assert.equal(await view.locator(".destination-line").count(), reply.estimates.length);
  assert.equal(await view.getByText("Priced 4 of 6 destinations").count(), 1);
});

test("a return ticket that beats every tour outlasts the rest", async (t) => {
  const legs = [
    { from_airport: "BER", to_airport: "LIS", departure_date: daysFromToday(40) },
    { from_airport: "LIS", to_airport: "BER", nights_before: [3] },
  ];
  const found = await replyTo(t, "search_multi_city", { legs });
  const return_ticket = { ...found.return_ticket, total_price_as_number: 11 };
  const reply = { ...found, results: found.results.map(dearer), return_ticket, cheaper: "return_ticket" };
  const { view } = await showWithAnswer(t, reply, { ...found, return_ticket: undefined, cheaper: undefined });
  await searchTheRest(view);
  assert.equal(await view.getByText("Return ticket · $11").count(), 1);
});
