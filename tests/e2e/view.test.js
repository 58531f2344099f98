import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { launchBrowser } from "./support/browser.js";
import { clients } from "./support/clients.js";
import { startServer } from "./support/server.js";
import { startSimulator } from "./support/simulator.js";
import { ALL_TOOLS, questions, showView, viewOf } from "./support/view.js";

let simulator, server, browser, client, html;
const results = {};

before(async () => {
  simulator = await startSimulator({ SIMULATOR_FAILING: "Porto", SIMULATOR_SOLD_OUT: "Nowhere" });
  server = await startServer(simulator, { ...ALL_TOOLS, BOOKING_REQUESTS_PER_MINUTE: "0" });
  browser = await launchBrowser();
  client = await clients.v2(server.url, "a-key-for-the-view-0123456789");
  html = await viewOf(server.url, client.tools[0]);
  for (const { name } of client.tools) results[name] = await client.call({ name, arguments: questions[name] });
});

after(() => Promise.all([client?.close(), browser?.close(), server?.stop(), simulator?.stop()]));

async function show(t, result, options) {
  const shown = await showView(browser, html, result, options);
  t.after(async () => {
    await shown.page.close();
    assert.deepEqual(shown.problems, []);
  });
  return { ...shown, text: await shown.view.locator("main").innerText() };
}

async function untilOpened({ page, opened }, count) {
  await page.waitForFunction((count) => globalThis.opened.length >= count, count);
  return opened();
}

for (const name of Object.keys(questions)) {
  test(`${name} fits a phone, books by keyboard, and needs only the text block`, async (t) => {
    const { content, structuredContent: reply } = results[name];
    const shown = await show(t, results[name], { width: 360, theme: "dark" });
    assert.doesNotMatch(shown.text, /undefined|null|NaN|\[object/);
    assert.ok(shown.text.includes(`${reply.api_usage.requests_used_by_this_call} request`), shown.text);
    const root = shown.view.locator("html");
    assert.deepEqual(await root.evaluate((node) => [node.dataset.theme, node.scrollWidth]), ["dark", 360]);

    await shown.view.locator(".cards button.book").first().press("Enter");
    const links = reply.results.map((row) => (row.flight ?? row).buy_link ?? row.link);
    assert.ok(links.includes((await untilOpened(shown, 1))[0]));

    assert.equal((await show(t, { content }, { width: 360 })).text, shown.text);
  });
}

test("the calendar tells estimates from live fares without colour", async (t) => {
  const { view, text } = await show(t, results.search_roundtrip_flights);
  const reply = results.search_roundtrip_flights.structuredContent;
  assert.match(await view.locator("td.estimate").first().innerText(), /~\d+/);
  const lowest = await view.locator("td.live", { hasText: "★" }).first().innerText();
  assert.ok(lowest.includes(`\n${reply.highlights.cheapest.total_price_as_number}\n`), lowest);
  assert.ok(text.includes("Cheapest found"));
  assert.ok(text.includes(`This fare is ${reply.results[0].price_range_in_relation_to_other_periods}.`));

  await view.getByLabel("Route").selectOption("TLV → ATH");
  await view.getByLabel("Length").selectOption("6 nights");
  const series = reply.price_calendar.series.find(({ to, nights }) => to === "ATH" && nights === 6);
  const figures = await view.locator("td > span:nth-child(2)").allInnerTexts();
  assert.deepEqual(figures, series.prices.map((price, at) => `${series.states[at] === "E" ? "~" : ""}${price}`));
});

/** Shows a real reply with some of its fields replaced. */
const showChanged = (t, name, changes) => show(t, { content: [], structuredContent: { ...results[name].structuredContent, ...changes } });

test("each card has its flight numbers, and the tags of the highlights that name its row", async (t) => {
  const { results: rows, highlights } = results.search_roundtrip_flights.structuredContent;
  const { view } = await show(t, results.search_roundtrip_flights);
  await view.getByRole("button", { name: /Show \d more/ }).click();
  const cards = await view.locator(".cards > li").allInnerTexts();

  rows.forEach((row, at) => {
    for (const number of [...row.flight_numbers, ...row.return_flight_numbers]) assert.ok(cards[at].includes(number), cards[at]);
    assert.equal(cards[at].includes("Cheapest found"), highlights.cheapest.row === at);
    assert.equal(cards[at].includes("Fastest"), highlights.fastest.row === at);
  });
});

test("a cheapest fare below the first cards gets a card that opens its row's link", async (t) => {
  const { results: rows, highlights } = results.search_roundtrip_flights.structuredContent;
  const cheapest = { ...highlights.cheapest, row: rows.length - 1 };
  const shown = await showChanged(t, "search_roundtrip_flights", { highlights: { ...highlights, cheapest } });

  await shown.view.locator("li", { hasText: "Cheapest found" }).getByRole("button").click();
  assert.deepEqual(await untilOpened(shown, 1), [rows.at(-1).buy_link]);
});

test("a filtered-out price is never the lowest, and a day not asked about is outside the question", async (t) => {
  const dates = ["2027-03-01", "2027-03-02", "2027-03-03"];
  const series = [
    { from: "JFK", to: "LIS", prices: [100, 300, null], states: "XL." },
    { from: "JFK", to: "OPO", prices: [90, 200, null], states: "XX." },
  ];
  const { view } = await showChanged(t, "search_oneway_flights", { price_calendar: { legend: "", dates, series } });

  assert.deepEqual(await view.locator("td.filtered .figure").allInnerTexts(), ["90"]);
  assert.deepEqual(await view.locator("td.live .figure").allInnerTexts(), ["300"]);
  assert.deepEqual(await view.locator(".day", { hasText: "★" }).allInnerTexts(), ["2 ★"]);
  assert.equal(await view.locator("td.outside").first().innerText(), "3");
});

test("stays that are only counted, and a hotel with no refundable rate, say so", async (t) => {
  const counted = await showChanged(t, "search_hotels", { stays_not_searched: 40 });
  assert.ok(counted.text.includes("Not searched, and not shown: 40 stays."), counted.text);

  const noRate = await showChanged(t, "find_hotel_by_name", { search_status: "empty", availability: "no_such_rate", results: [] });
  assert.ok(noRate.text.includes("No rate with free cancellation"), noRate.text);
});

for (const [name, question] of Object.entries(questions)) {
  test(`${name} draws the upstream's own rows`, async (t) => {
    const { view, text } = await show(t, await client.call({ name, arguments: { ...question, verbose: true } }));
    assert.doesNotMatch(text, /undefined|null|NaN|\[object|No price/);
    assert.ok((await view.locator(".cards button.book").count()) > 0, text);
  });
}

test("months turn, and more rows come on request", async (t) => {
  const { view } = await show(t, results.search_oneway_flights);
  const month = await view.locator("h3").innerText();
  await view.getByLabel("Later month").press("Enter");
  assert.notEqual(await view.locator("h3").innerText(), month);
  await view.getByRole("button", { name: /Show \d more/ }).press("Space");
  assert.equal(await view.locator(".cards > li").count(), results.search_oneway_flights.structuredContent.result_count);
});

test("partial, empty, failed, refused and keyless replies each say what they are", async (t) => {
  const anonymous = await clients.v1(server.url);
  t.after(anonymous.close);
  const stay = (destination) => ({ name: "search_hotels", arguments: { ...questions.search_airbnb, destination } });
  const cases = [
    [results.search_trips, "Incomplete."],
    [await client.call(stay("Nowhere")), "Nothing found"],
    [await client.call(stay("Porto")), "The search failed"],
    [await client.call(stay("")), "The question needs a change"],
    [await anonymous.call(stay("Rome")), "A key is needed"],
    [{ content: [{ type: "text", text: "Not JSON" }], isError: true }, "Not JSON"],
  ];
  for (const [result, title] of cases) {
    const { text } = await show(t, result);
    assert.ok(text.includes(title) && text.includes(result.structuredContent?.message ?? ""), text);
  }
});

test("hostile text stays text, and only https links to the booking sites open", async (t) => {
  const name = `<img src=x onerror="document.title='run'"><b>Hotel</b></script>`;
  const good = ["https://www.booking.com/hotel/it/a.html", "https://www.airbnb.com/rooms/1", "https://www.google.com/travel/flights?tfs=a"];
  const bad = [
    "javascript:alert(1)",
    "http://www.booking.com/hotel",
    "https://www.booking.com.example/hotel",
    "https://www.booking.com@hotels.example/",
    "https://notbooking.com/",
    "https://www.google.com/url?q=https://hotels.example",
  ];
  const reply = results.search_airbnb.structuredContent;
  const rows = [...bad, ...good].map((link) => ({ ...reply.results[0], name, room_type: name, link }));
  const shown = await show(t, { content: [], structuredContent: { ...reply, results: rows, message: name } });
  await shown.view.getByRole("button", { name: /Show \d more/ }).click();

  assert.equal(await shown.view.locator("li h3").first().innerText(), name);
  assert.equal(await shown.view.locator("img, b, a").count(), 0);
  assert.equal(await shown.view.locator("button.book").count(), good.length);
  for (const button of await shown.view.locator("button.book").all()) await button.click();
  assert.deepEqual(await untilOpened(shown, good.length), good);
});
