import assert from "node:assert/strict";
import { test } from "node:test";

import { clients } from "./support/clients.js";
import { assertLegible } from "./support/legibility.js";
import { daysFromToday } from "./support/questions.js";
import { questions, viewOf } from "./support/view.js";
import { TROUBLES } from "./support/view-states.js";
import { startViewSuite } from "./support/view-suite.js";

const { server, client, show } = await startViewSuite(TROUBLES);
const results = {};
for (const [name, question] of Object.entries(questions)) results[name] = await client.call({ name, arguments: question });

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
  assert.ok(lowest.endsWith(`\n${reply.highlights.cheapest.total_price_as_number}`), lowest);
  assert.ok(text.includes("Cheapest found"));
  assert.ok(text.includes(`This fare is ${reply.results[0].price_range_in_relation_to_other_periods}.`));

  await view.getByRole("button", { name: "(ATH)" }).first().click();
  await view.getByLabel("Length").selectOption("6 nights");
  const series = reply.price_calendar.series.find(({ to, nights }) => to === "ATH" && nights === 6);
  const figures = await view.locator("td .figure").allInnerTexts();
  assert.deepEqual(figures, series.prices.map((price, at) => `${series.states[at] === "E" ? "~" : ""}${price}`));
});

/** For a made-up calendar, so that no real fare adds a day to it. */
const NO_FARES = { results: [], by_month: undefined, by_destination: {} };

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
  const { view } = await showChanged(t, "search_oneway_flights", { ...NO_FARES, price_calendar: { legend: "", links: {}, dates, series } });

  assert.deepEqual(await view.locator("td.filtered .figure").allInnerTexts(), ["90"]);
  assert.deepEqual(await view.locator("td.live .figure").allInnerTexts(), ["300"]);
  assert.deepEqual(await view.locator(".day", { hasText: "★" }).allInnerTexts(), ["2 ★"]);
  assert.equal(await view.locator("td.outside").first().innerText(), "3");
});

test("stays that are only counted, and a hotel with no refundable rate, say so", async (t) => {
  const range = { checkin_date_from: daysFromToday(20), checkin_date_to: daysFromToday(89), checkin_weekdays: ["mon", "tue", "wed", "thu"] };
  const weekdays = await client.call({ name: "search_hotels", arguments: { destination: "Rome", nights: 1, max_searches: 2, ...range } });
  const { text } = await show(t, weekdays);
  assert.match(text, /\(40 of those days\)[^]*Not searched, and not shown: 38 stays\./);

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

test("several months open on an overview, and a month opens by keyboard", async (t) => {
  const { view, text } = await show(t, results.search_oneway_flights);
  assert.match(text, /Cheapest months?: \w+ \d{4}/);
  assert.equal(await view.locator("table").count(), 0);
  await view.getByRole("button", { name: /Show \d more/ }).press("Space");
  assert.equal(await view.locator(".cards > li").count(), results.search_oneway_flights.structuredContent.result_count);

  await view.locator(".months button").nth(1).press("Enter");
  assert.equal(await view.locator("table").count(), 1);
  assert.equal(await view.locator(".months button:focus").getAttribute("aria-pressed"), "true");
});

test("large figures fit days of 44 px on a small phone", async (t) => {
  const series = [{ from: "JFK", to: "LIS", prices: [19500, 20400, 88888], states: "LEE" }];
  const price_calendar = { legend: "", links: {}, dates: ["2027-03-01", "2027-03-02", "2027-03-03"], series };
  const structuredContent = { ...results.search_oneway_flights.structuredContent, ...NO_FARES, price_calendar };
  const { view } = await show(t, { content: [], structuredContent }, { width: 320 });
  assert.deepEqual(await view.locator(".figure").allInnerTexts(), ["19500", "~20400", "~88888"]);
  await assertLegible(view);
});

test("the view takes the host's colours, fonts and locale, and goes full screen", async (t) => {
  const styles = { variables: { "--color-text-primary": "rgb(1, 2, 3)", "--font-sans": "Hosted" }, css: { fonts: "@font-face { font-family: Hosted; src: local(Arial) }" } };
  const context = { locale: "de-DE", styles, availableDisplayModes: ["inline", "fullscreen"] };
  const { view, text } = await show(t, results.search_roundtrip_flights, { context });
  assert.match(text, /\d\s\$/);
  const look = (node) => [globalThis.getComputedStyle(node).color, globalThis.getComputedStyle(node).fontFamily, node.ownerDocument.fonts.size];
  assert.deepEqual(await view.locator("h1").evaluate(look), ["rgb(1, 2, 3)", "Hosted", 1]);
  await view.getByRole("button", { name: "Full screen" }).click();
  await view.getByRole("button", { name: "Exit full screen" }).waitFor();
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
    [{ content: [{ type: "text", text: "Not JSON" }], isError: true }, "The result did not reach this view."],
    [{ content: [], structuredContent: { kind: "flights" } }, "could not be drawn"],
  ];
  for (const [result, title] of cases) {
    const { text } = await show(t, result);
    assert.ok(text.includes(title), text);
    assert.doesNotMatch(text, /HTTP|[a-z]_[a-z]/);
  }
});

test("a failure that may pass has a button, which asks once", async (t) => {
  const failed = await client.call({ name: "search_hotels", arguments: { ...questions.search_airbnb, destination: "Porto" } });
  const { view, page } = await show(t, failed, { offers: { message: { text: {} } } });
  await view.getByRole("button", { name: "Ask to try again" }).dblclick();
  await page.waitForFunction(() => globalThis.heard.messages.length > 0);
  assert.equal(await page.evaluate(() => globalThis.heard.messages.length), 1);
});

test("a day whose lowest fare has no row says its price, beside the dearer row", async (t) => {
  const { results: [row], price_calendar: calendar } = results.search_roundtrip_flights.structuredContent;
  const series = calendar.series.map((line) => ({ ...line, prices: line.prices.with(calendar.dates.indexOf(row.departure_date), 7), states: line.states.replaceAll("E", "L") }));
  const { view } = await showChanged(t, "search_roundtrip_flights", { price_calendar: { ...calendar, series } });
  await view.locator(`[data-key="${row.departure_date}"]`).click();
  assert.match(await view.locator(".columns .note").innerText(), /: \$7\b/);
  assert.ok((await view.locator("button.book").count()) > 0);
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

test("figures too long for a day share one unit", async (t) => {
  const series = [{ from: "JFK", to: "LIS", prices: [1_950_000, 2_040_400, 888_800], states: "LEE" }];
  const price_calendar = { legend: "", links: {}, dates: ["2027-03-01", "2027-03-02", "2027-03-03"], series };
  const { view, text } = await showChanged(t, "search_oneway_flights", { price_calendar, ...NO_FARES });
  assert.deepEqual(await view.locator(".figure").allInnerTexts(), ["1950", "~2040", "~888.8"]);
  assert.ok(text.includes("In thousands of USD"), text);
});

test("a city with no flights, or cut from the calendar, is named", async (t) => {
  const { by_destination: cities, price_calendar: calendar } = results.search_roundtrip_flights.structuredContent;
  const none = { searched: true, reason: "no_flights", cheapest: null, estimate: null };
  const price_calendar = { ...calendar, series: calendar.series.filter(({ to }) => to === "ATH") };
  const { view, text } = await showChanged(t, "search_roundtrip_flights", { by_destination: { ...cities, OPO: none }, price_calendar });
  assert.match(await view.locator(".ranking li").last().innerText(), /OPO\s+no flights/);
  assert.match(text, /no room for every day to Rome \(ROM\)/);
});

test("months that tie are all named, and two months show their days without a choice", async (t) => {
  const series = [{ from: "JFK", to: "LIS", prices: [200, 300, 200], states: "EEL" }];
  const price_calendar = { legend: "", links: {}, dates: ["2027-03-30", "2027-03-31", "2027-04-01"], series };
  const { view, text } = await showChanged(t, "search_oneway_flights", { price_calendar, ...NO_FARES });
  assert.ok(text.includes("Cheapest months: March 2027, April 2027, from $200"), text);
  assert.equal(await view.locator("table").count(), 2);
});

test("a month's lowest is the server's, though the calendar had no room for it", async (t) => {
  const { by_month: months } = results.search_oneway_flights.structuredContent;
  const [month, lowest] = Object.entries(months)[1];
  const by_month = { ...months, [month]: { ...lowest, price: 7, kind: "estimate", route: "EWR-LIS" } };
  assert.match((await showChanged(t, "search_oneway_flights", { by_month })).text, /Cheapest month: .*, from ~\$7 /);
});

test("where the key or the plan is in the way, a button opens the page that puts it right", async (t) => {
  const pages = { connect_url: "https://farescout.example/connect", signup_url: "https://plans.example/" };
  const cases = [
    [{ needs_api_key: true, ...pages }, "Open your account", pages.connect_url],
    [{ needs_api_key: true, signup_url: pages.signup_url }, "Get a key", pages.signup_url],
    [{ quota_exhausted: true, ...pages }, "See the plans", pages.signup_url],
  ];
  for (const [access, name, url] of cases) {
    const shown = await show(t, { content: [], structuredContent: { kind: "refusal", results: [], ...access } });
    await shown.view.getByRole("button", { name }).click();
    assert.deepEqual(await untilOpened(shown, 1), [url]);
  }
});

test("with a full screen to go to, it starts within 500 px, and opens on a choice, a key or its button", async (t) => {
  const context = { availableDisplayModes: ["inline", "fullscreen"] };
  const ways = [
    (view) => view.locator(".ranking button").first().click(),
    (view) => view.locator("body").press("Tab"),
    (view) => view.getByRole("button", { name: "Show all in full screen" }).click(),
  ];
  for (const open of ways) {
    const { view } = await show(t, results.search_roundtrip_flights, { context, width: 720 });
    const height = () => view.locator("body").evaluate((node) => node.offsetHeight);
    await view.locator(".folded").waitFor();
    assert.equal(await height(), 500);
    await open(view);
    assert.ok((await height()) > 500);
    await assertLegible(view);
  }
});

test("it folds again on leaving full screen, and the keyboard's focus stays on the way back", async (t) => {
  const { view } = await show(t, results.search_roundtrip_flights, { context: { availableDisplayModes: ["inline", "fullscreen"] } });
  await view.getByRole("button", { name: "Show all in full screen" }).press("Enter");
  await view.locator("button:focus", { hasText: "Exit full screen" }).press("Enter");
  await view.locator("button:focus", { hasText: "Show all in full screen" }).waitFor();
  assert.equal(await view.locator("body").evaluate((node) => node.offsetHeight), 500);
});

test("a reply from before the view knew a question's dates is drawn, and offers no search of other dates", async (t) => {
  const { query } = results.search_roundtrip_flights.structuredContent;
  const earlier = { ...results.search_roundtrip_flights.structuredContent, query: { ...query, dates: undefined } };
  const { view } = await show(t, { content: [], structuredContent: earlier }, { offers: { message: { text: {} } } });
  await view.locator("td.estimate button").first().click();
  assert.equal(await view.locator("button.spend").count(), 0);
  assert.equal(await viewOf(server.url, { _meta: { ui: { resourceUri: "ui://farescout/results-v2.html" } } }), await viewOf(server.url, client.tools[0]));
});
