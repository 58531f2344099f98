import assert from "node:assert/strict";
import { test } from "node:test";

import { daysFromToday } from "./support/questions.js";
import { questions } from "./support/view.js";
import { buy, pickUnpricedDay } from "./support/view-states.js";
import { startViewSuite } from "./support/view-suite.js";

const { simulator, client, newClient, show } = await startViewSuite();

const daysAfter = (date, days) => Temporal.PlainDate.from(date).add({ days }).toString();
const CALLS = { serverTools: {}, updateModelContext: { text: {} } };
const heardBy = (page) => page.evaluate(() => globalThis.heard);

async function flights(t, changes) {
  const asker = await newClient(t);
  return asker.call({ name: "search_roundtrip_flights", arguments: { ...questions.search_roundtrip_flights, ...changes } });
}

/** Picks a day that has no live fare, and returns the button that prices it. */
async function buttonOfUnpricedDay(view) {
  await pickUnpricedDay(view);
  return view.getByRole("button", { name: "Get live fares" });
}

for (const blocks of ["both blocks", "the text block"]) {
  test(`a double click prices the same question once, within its stated cost, from ${blocks}`, async (t) => {
    const passed = (result) => (blocks === "both blocks" ? result : { content: result.content });
    const first = await flights(t, { adults: 2, children: 1, seat_type: "business", currency: "EUR", max_stops: 1, max_searches: 8 });
    const answers = [];
    const callTool = async (call) => passed(answers[answers.push(await client.call(call)) - 1]);
    const loading = await simulator.meter(() => show(t, passed(first), { offers: CALLS, callTool }));
    const { view, page } = loading.result;
    const button = await buttonOfUnpricedDay(view);
    const stated = Number((await button.innerText()).match(/up to (\d+)/)[1]);
    const { billed } = await simulator.meter(async () => {
      await button.dblclick();
      await view.locator("td.live [aria-pressed=true]").waitFor();
    });

    assert.deepEqual([loading.billed, answers.length], [0, 1]);
    assert.ok(billed >= 1 && billed <= stated, `${billed} of ${stated}`);
    const kept = ({ structuredContent: { query } }) => [query.party, query.cabin, query.currency, query.filters];
    assert.deepEqual(kept(answers[0]), kept(first));
    assert.ok((await view.locator(".cards button.book").count()) > 0);
    await page.waitForFunction(() => globalThis.heard.contexts.at(-1).text.includes("Priced live"));
  });
}

test("a fixed return date stays in the question that prices a day", async (t) => {
  const back = questions.search_roundtrip_flights.departure_date_to;
  const shown = await show(t, await flights(t, { nights: undefined, return_date: back, max_searches: 4 }), { offers: { message: { text: {} } } });
  await (await buttonOfUnpricedDay(shown.view)).click();
  await shown.view.getByText("Asked in the chat.").waitFor();
  assert.ok((await heardBy(shown.page)).messages[0].text.includes(`"return_date":"${back}"`));
});

test("a failed call leaves the earlier prices standing", async (t) => {
  const callTool = () => Promise.reject(new Error("HTTP 503"));
  const { view } = await show(t, await flights(t), { offers: CALLS, callTool });
  const before = await view.locator(".figure").allInnerTexts();
  await (await buttonOfUnpricedDay(view)).click();
  await view.getByText("The search failed. The earlier prices still stand.").waitFor();
  assert.deepEqual(await view.locator(".figure").allInnerTexts(), before);
});

test("a host with only messages gets one that is a whole question", async (t) => {
  const { view, page } = await show(t, await flights(t), { offers: { message: { text: {} } } });
  await (await buttonOfUnpricedDay(view)).dblclick();
  await view.getByText("Asked in the chat.").waitFor();
  const { messages } = await heardBy(page);
  assert.equal(messages.length, 1);
  const [, name, args] = messages[0].text.match(/Call (\w+) with (.*)/);
  assert.ok((await client.call({ name, arguments: JSON.parse(args) })).structuredContent.result_count > 0);
});

test("a host with neither gets the server's link for that day, and its address if it will not open", async (t) => {
  const terms = { to_airport: "Rome", nights: 5, adults: 2, currency: "EUR", max_stops: 1 };
  const result = await flights(t, terms);
  const { view } = await show(t, result, { offers: {} });
  await view.locator("td.estimate button").last().click();
  await view.getByRole("button", { name: "Get live fares on Google Flights" }).click();

  const { dates, series } = result.structuredContent.price_calendar;
  const day = series[0].states.lastIndexOf("E");
  // A calendar's link is for its first day, and it takes two days to have one.
  const twoDays = { departure_date_from: dates[day], departure_date_to: daysAfter(dates[day], 1) };
  const { links } = (await flights(t, { ...terms, ...twoDays })).structuredContent.price_calendar;
  assert.equal(await view.getByRole("alert").locator("code").innerText(), links["TLV-ROM"]);
});

test("a truncated reply continues within its stated cost, and keeps its fares", async (t) => {
  const { view, text } = await show(t, await flights(t, { exhaustive: true, max_searches: 4 }), { offers: CALLS, callTool: client.call });
  assert.doesNotMatch(text, /[a-z]_[a-z]/);
  const liveDays = await view.locator("td.live").count();
  const { billed } = await simulator.meter(async () => {
    await view.getByRole("button", { name: "Search the rest (up to 4 requests)" }).dblclick();
    await view.getByText("The further search is included").waitFor();
  });
  assert.ok(billed >= 1 && billed <= 4, String(billed));
  assert.ok((await view.locator("td.live").count()) > liveDays);
});

test("nothing under the price limit says what was found, and that it is final", async (t) => {
  const { text } = await show(t, await flights(t, { max_price: 5 }));
  assert.match(text, /Nothing within your limits[^]*lowest found was \$\d+[^]*This is final/);
});

test("a range of stays continues, even with one stay left", async (t) => {
  const first = questions.search_hotels.checkin_date_from;
  const asked = { ...questions.search_hotels, checkin_date_to: first.replace(/01$/, "03"), max_searches: 2 };
  const { view } = await show(t, await client.call({ name: "search_hotels", arguments: asked }), { offers: CALLS, callTool: client.call });
  await view.getByRole("button", { name: "Search the rest (up to 2 requests)" }).click();
  await view.getByText("The further search is included").waitFor();
  assert.equal(await view.locator("td.live").count(), 3);
});

const fortnight = { departure_date_from: daysFromToday(56), departure_date_to: daysFromToday(69) };
const roundTrips = (args) => client.call({ name: "search_roundtrip_flights", arguments: { ...fortnight, nights: 3, ...args } });
const calling = { offers: CALLS, callTool: (call) => client.call(call) };

test("a priced day shows its answer's warnings and its lowest fare, and retires the earlier tags", async (t) => {
  const first = await roundTrips({ from_airport: "Berlin", to_airport: "Lisbon" });
  let lowest;
  async function callTool(call) {
    const { structuredContent: answer } = await client.call(call);
    lowest = answer.highlights.cheapest.total_price_as_number;
    return { content: [], structuredContent: { ...answer, notices: [{ kind: "in_overage", listing: "flights" }] } };
  }
  const { view } = await show(t, first, { offers: CALLS, callTool });
  await (await buttonOfUnpricedDay(view)).click();
  await view.getByText("each request is billed on top").waitFor();
  assert.equal(await view.locator(".card .price").first().innerText(), `$${lowest}`);
  await view.locator("td.live [aria-pressed=true]").click();
  assert.equal(await view.getByText(/^(Fastest|Cheapest nonstop)$/).count(), 0);
});

test("after the rest is searched there is one calendar and one cheapest, and the model keeps what was found", async (t) => {
  const asker = await newClient(t);
  const answers = [await flights(t, { exhaustive: true, max_searches: 4 })];
  const callTool = async (call) => answers[answers.push(await asker.call(call)) - 1];
  const { view, page } = await show(t, answers[0], { offers: CALLS, callTool });
  for (let round = 0; round < 3; round++) await buy(view);

  const lowest = Math.min(...answers.map((answer) => answer.structuredContent.highlights.cheapest.total_price_as_number));
  assert.equal(await view.locator("table").count(), 1);
  assert.deepEqual(await view.locator(".card", { hasText: "Cheapest found" }).locator(".price").allInnerTexts(), [`$${lowest}`]);
  assert.equal(await view.locator(".ranking strong").first().innerText(), `$${lowest}`);
  await view.locator("td.live button").first().click();
  await page.waitForFunction(() => /continued the search[^]*looking at/.test(globalThis.heard.contexts.at(-1).text));
});

test("the second click of a double click spends nothing, though another button has taken the first one's place", async (t) => {
  const asker = await newClient(t);
  const calls = [];
  const callTool = (call) => (calls.push(call), asker.call(call));
  const { view } = await show(t, await flights(t, { exhaustive: true, max_searches: 4 }), { offers: CALLS, callTool });
  await buy(view);
  await view.locator("button.spend").evaluate((node) => node.dispatchEvent(new globalThis.MouseEvent("click", { detail: 2 })));
  assert.equal(await view.locator("button.spend").getAttribute("aria-disabled"), null);
  assert.equal(calls.length, 1);
});

test("a day that is priced in the view pushes no cheaper fare out of sight", async (t) => {
  const first = await flights(t, { to_airport: "Rome" });
  const { view } = await show(t, first, { offers: CALLS, callTool: (await newClient(t)).call });
  await view.locator("td.heat-4 button").first().click();
  await buy(view);
  await view.getByRole("button", { name: "Show all" }).click();
  assert.equal(await view.locator(".card .price").first().innerText(), `$${first.structuredContent.highlights.cheapest.total_price_as_number}`);
});

test("a destination's known fare is shown, and not sold again", async (t) => {
  const { view } = await show(t, await roundTrips({ from_airport: "Berlin", to_airport: "Athens, Lisbon, Madrid", limit: 1, exhaustive: true }), calling);
  await view.locator(".ranking button").last().click();
  assert.deepEqual([await view.locator("button.book").count(), await view.locator("button.spend").count()], [1, 0]);
});

test("once nothing can fit the limit, no day is starred or offered for pricing", async (t) => {
  const { view, text } = await show(t, await roundTrips({ from_airport: "Berlin", to_airport: "Athens", max_price: 20 }), calling);
  assert.match(text, /This is final/);
  assert.equal(await (await buttonOfUnpricedDay(view)).count(), 0);
  assert.equal(await view.locator("td", { hasText: "★" }).count(), 0);
});
