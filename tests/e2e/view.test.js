import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { launchBrowser } from "./support/browser.js";
import { clients } from "./support/clients.js";
import { daysFromToday } from "./support/questions.js";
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
  assert.ok(lowest.endsWith(`\n${reply.highlights.cheapest.total_price_as_number}`), lowest);
  assert.ok(text.includes("Cheapest found"));
  assert.ok(text.includes(`This fare is ${reply.results[0].price_range_in_relation_to_other_periods}.`));

  await view.getByRole("button", { name: "(ATH)" }).first().click();
  await view.getByLabel("Length").selectOption("6 nights");
  const series = reply.price_calendar.series.find(({ to, nights }) => to === "ATH" && nights === 6);
  const figures = await view.locator("td .figure").allInnerTexts();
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

test("several months open on an overview, and a month opens by keyboard", async (t) => {
  const { view, text } = await show(t, results.search_oneway_flights);
  assert.match(text, /Cheapest month: \w+ \d{4}/);
  assert.equal(await view.locator("table").count(), 0);
  await view.getByRole("button", { name: /Show \d more/ }).press("Space");
  assert.equal(await view.locator(".cards > li").count(), results.search_oneway_flights.structuredContent.result_count);

  await view.locator(".months button").nth(1).press("Enter");
  assert.equal(await view.locator("table").count(), 1);
  assert.equal(await view.locator(".months button:focus").getAttribute("aria-pressed"), "true");
});

const CALLS = { serverTools: {}, updateModelContext: { text: {} } };
const heardBy = (page) => page.evaluate(() => globalThis.heard);
const flights = (changes) => client.call({ name: "search_roundtrip_flights", arguments: { ...questions.search_roundtrip_flights, ...changes } });

/** Picks a day that has no live fare, and returns the button that prices it. */
async function pickUnpricedDay(view) {
  await view.locator("td:is(.estimate, .unknown) button").first().press("Enter");
  return view.getByRole("button", { name: "Get live fares" });
}

for (const blocks of ["both blocks", "the text block"]) {
  test(`a double click prices the same question once, within its stated cost, from ${blocks}`, async (t) => {
    const passed = (result) => (blocks === "both blocks" ? result : { content: result.content });
    const first = await flights({ adults: 2, children: 1, seat_type: "business", currency: "EUR", max_stops: 1, max_searches: 8 });
    const answers = [];
    const callTool = async (call) => passed(answers[answers.push(await client.call(call)) - 1]);
    const loading = await simulator.meter(() => show(t, passed(first), { offers: CALLS, callTool }));
    const { view, page } = loading.result;
    const button = await pickUnpricedDay(view);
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
  const shown = await show(t, await flights({ nights: undefined, return_date: back, max_searches: 4 }), { offers: { message: { text: {} } } });
  await (await pickUnpricedDay(shown.view)).click();
  await shown.view.getByText("Asked in the chat.").waitFor();
  assert.ok((await heardBy(shown.page)).messages[0].text.includes(`"return_date":"${back}"`));
});

test("a failed call leaves the earlier prices standing", async (t) => {
  const callTool = () => Promise.reject(new Error("HTTP 503"));
  const { view } = await show(t, results.search_roundtrip_flights, { offers: CALLS, callTool });
  const before = await view.locator(".figure").allInnerTexts();
  await (await pickUnpricedDay(view)).click();
  await view.getByText("The search failed. The earlier prices still stand.").waitFor();
  assert.deepEqual(await view.locator(".figure").allInnerTexts(), before);
});

test("a host with only messages gets one that is a whole question", async (t) => {
  const { view, page } = await show(t, results.search_roundtrip_flights, { offers: { message: { text: {} } } });
  await (await pickUnpricedDay(view)).dblclick();
  await view.getByText("Asked in the chat.").waitFor();
  const { messages } = await heardBy(page);
  assert.equal(messages.length, 1);
  const [, name, args] = messages[0].text.match(/Call (\w+) with (.*)/);
  assert.ok((await client.call({ name, arguments: JSON.parse(args) })).structuredContent.result_count > 0);
});

test("a host with neither gets a link, and its address if it will not open", async (t) => {
  const { view } = await show(t, results.search_roundtrip_flights, { offers: {} });
  await (await pickUnpricedDay(view)).click();
  assert.match(await view.getByRole("alert").innerText(), /google\.com\/travel\/flights\?q=Flights\+from\+TLV/);
});

test("a truncated reply continues within its stated cost, and keeps its fares", async (t) => {
  const { view, text } = await show(t, await flights({ exhaustive: true, max_searches: 4 }), { offers: CALLS, callTool: client.call });
  assert.doesNotMatch(text, /[a-z]_[a-z]/);
  const { billed } = await simulator.meter(async () => {
    await view.getByRole("button", { name: "Search the rest (up to 4 requests)" }).dblclick();
    await view.getByRole("heading", { name: "Further results" }).waitFor();
  });
  assert.ok(billed >= 1 && billed <= 4, String(billed));
  assert.equal(await view.locator(".reply").count(), 2);
});

test("nothing under the price limit says what was found, and that it is final", async (t) => {
  const { text } = await show(t, await flights({ max_price: 5 }));
  assert.match(text, /Nothing within your limits[^]*lowest found was \$\d+[^]*This is final/);
});

test("large figures fit days of 44 px on a small phone", async (t) => {
  const series = [{ from: "JFK", to: "LIS", prices: [19500, 20400, 88888], states: "LEE" }];
  const price_calendar = { legend: "", dates: ["2027-03-01", "2027-03-02", "2027-03-03"], series };
  const structuredContent = { ...results.search_oneway_flights.structuredContent, price_calendar };
  const { view } = await show(t, { content: [], structuredContent }, { width: 320 });
  assert.deepEqual(await view.locator(".figure").allInnerTexts(), ["19500", "~20400", "~88888"]);
  const misfits = (nodes) => nodes.filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44 || node.scrollWidth > node.offsetWidth).length;
  assert.equal(await view.locator("button").evaluateAll(misfits), 0);
  assert.equal(await view.locator("html").evaluate((node) => node.scrollWidth), 320);
});

test("the view takes the host's colours and locale, and goes full screen", async (t) => {
  const styles = { variables: { "--color-text-primary": "rgb(1, 2, 3)" } };
  const context = { locale: "de-DE", styles, availableDisplayModes: ["inline", "fullscreen"] };
  const { view, text } = await show(t, results.search_roundtrip_flights, { context });
  assert.match(text, /\d\s\$/);
  assert.equal(await view.locator("h1").evaluate((node) => globalThis.getComputedStyle(node).color), "rgb(1, 2, 3)");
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

test("a range of stays continues, even with one stay left", async (t) => {
  const first = questions.search_hotels.checkin_date_from;
  const asked = { ...questions.search_hotels, checkin_date_to: first.replace(/01$/, "03"), max_searches: 2 };
  const { view } = await show(t, await client.call({ name: "search_hotels", arguments: asked }), { offers: CALLS, callTool: client.call });
  await view.getByRole("button", { name: "Search the rest (up to 2 requests)" }).click();
  await view.getByRole("heading", { name: "Further results" }).waitFor();
});

/** Runs in the browser: the texts whose contrast with their background is below WCAG's AA. */
function faintTexts(nodes) {
  const styleOf = (node) => globalThis.getComputedStyle(node);
  const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const lightOf = (colour) => {
    const [red, green, blue] = colour.match(/[\d.]+/g).map((part) => linear(part / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const behind = (node) => (styleOf(node).backgroundColor === "rgba(0, 0, 0, 0)" ? behind(node.parentElement) : styleOf(node).backgroundColor);
  const isFaint = (node) => {
    const ratio = lightOf(styleOf(node).color) / lightOf(behind(node));
    return Math.max(ratio, 1 / ratio) < 4.5;
  };
  return nodes.filter((node) => node.firstChild?.nodeName === "#text" && isFaint(node)).map((node) => node.textContent);
}

for (const theme of ["light", "dark"]) {
  test(`text has AA contrast in the ${theme} theme`, async (t) => {
    const { view } = await show(t, results.search_roundtrip_flights, { theme });
    assert.deepEqual(await view.locator("main *").evaluateAll(faintTexts), []);
    await pickUnpricedDay(view);
    assert.deepEqual(await view.locator("main *").evaluateAll(faintTexts), []);
  });
}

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
  await (await pickUnpricedDay(view)).click();
  await view.getByText("each request is billed on top").waitFor();
  assert.equal(await view.locator(".card .price").first().innerText(), `$${lowest}`);
  await view.locator("td.live [aria-pressed=true]").click();
  assert.equal(await view.getByText(/^(Fastest|Cheapest nonstop)$/).count(), 0);
});

test("further results claim no second cheapest", async (t) => {
  const first = await roundTrips({ from_airport: "Berlin", to_airport: "Lisbon", exhaustive: true, max_searches: 4 });
  const { view } = await show(t, first, calling);
  await view.getByRole("button", { name: "Search the rest" }).click();
  await view.getByText("Further results", { exact: true }).waitFor();
  assert.equal(await view.getByText("Cheapest found").count(), 1);
});

test("a destination's known fare is shown, and not sold again", async (t) => {
  const { view } = await show(t, await roundTrips({ from_airport: "Berlin", to_airport: "Athens, Lisbon, Madrid", limit: 1, exhaustive: true }), calling);
  await view.locator(".ranking button").last().click();
  assert.deepEqual([await view.locator("button.book").count(), await view.locator("button.spend").count()], [1, 0]);
});

test("once nothing can fit the limit, no day is starred or offered for pricing", async (t) => {
  const { view, text } = await show(t, await roundTrips({ from_airport: "Berlin", to_airport: "Athens", max_price: 20 }), calling);
  assert.match(text, /This is final/);
  assert.equal(await (await pickUnpricedDay(view)).count(), 0);
  assert.equal(await view.locator("td", { hasText: "★" }).count(), 0);
});
