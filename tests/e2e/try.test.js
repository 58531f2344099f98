import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { launchBrowser } from "./support/browser.js";
import { assertLegible } from "./support/legibility.js";
import { daysFromToday } from "./support/questions.js";
import { startServer } from "./support/server.js";
import { startSimulator } from "./support/simulator.js";
import { openTryPage, shownReply, testEveryExample, TYPED_KEY } from "./support/try.js";
import { ALL_TOOLS } from "./support/view.js";

let simulator, server, browser;

before(async () => {
  simulator = await startSimulator();
  const settings = { ...ALL_TOOLS, BOOKING_REQUESTS_PER_MINUTE: "0", RAPIDAPI_KEY: "the0servers0own0key0000000000000000000000000000000" };
  server = await startServer(simulator, settings);
  browser = await launchBrowser();
});

after(() => Promise.all([browser?.close(), server?.stop(), simulator?.stop()]));

/** The page's tool calls, as they are made. */
function recordCalls(page) {
  const calls = [];
  page.on("request", (request) => {
    if (request.postDataJSON()?.method === "tools/call") calls.push(request);
  });
  return calls;
}

/** The page, with its first example drawn. */
async function openWithAnswer(t) {
  const opened = await openTryPage(t, browser, server.url);
  await opened.examples.first().click();
  await opened.view.locator("h1").waitFor();
  return opened;
}

/** Sends the page a request from inside the view's frame, and gives the answer. */
function askAsView(page, method, params) {
  const ask = (request) =>
    new Promise((resolve) => {
      globalThis.addEventListener("message", ({ data }) => data.id === request.id && resolve(data));
      globalThis.parent.postMessage(request, "*");
    });
  return page.frames()[1].evaluate(ask, { jsonrpc: "2.0", id: crypto.randomUUID(), method, params });
}

testEveryExample(() => ({ server, simulator, browser }));

test("a double click makes one call, and the key goes in its header only", async (t) => {
  const { page, examples } = await openTryPage(t, browser, server.url);
  const calls = recordCalls(page);
  await page.getByLabel("Your RapidAPI key").fill(TYPED_KEY);
  await examples.first().dblclick();
  await shownReply(page);

  assert.equal(calls.length, 1);
  assert.equal(calls[0].headers()["x-rapidapi-key"], TYPED_KEY);
  assert.equal(calls[0].url(), `${server.url}/mcp`);
  assert.equal(page.url(), `${server.url}/try`);
  assert.deepEqual(await page.context().storageState(), { cookies: [], origins: [] });
  assert.equal(await page.evaluate(() => globalThis.sessionStorage.length), 0);
});

test("without its script, the page cannot submit the key", async (t) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  t.after(() => page.close());
  await page.goto(`${server.url}/try`);
  await page.getByLabel("Your RapidAPI key").fill(TYPED_KEY);
  await page.keyboard.press("Enter");

  assert.equal(page.url(), `${server.url}/try`);
  assert.equal(await page.locator("form #key, #key[name]").count(), 0);
});

test("the form works by keyboard at 320 px, on the server's own key", async (t) => {
  const { page, view } = await openTryPage(t, browser, server.url, { viewport: { width: 320, height: 640 } });
  await page.locator("#tool").selectOption("search_oneway_flights");
  await page.locator("#tool").press("Tab");
  await page.keyboard.type("Paris");
  await page.keyboard.press("Enter");

  assert.equal((await shownReply(page)).search_status, "ok");
  assert.match(await view.locator("h1").innerText(), /Paris/);
  assert.equal(await page.evaluate(() => globalThis.document.documentElement.scrollWidth), 320);
});

test("a 401 and a lost connection are said plainly, and the earlier prices stand", async (t) => {
  const { page, view, examples } = await openWithAnswer(t);
  await page.route("**/mcp", (route) => route.fulfill({ status: 401 }));
  await examples.first().click();
  await page.getByRole("status").getByText("This server needs a key").waitFor();

  await page.route("**/mcp", (route) => route.abort());
  await examples.first().click();
  await page.getByRole("status").getByText("could not be reached").waitFor();
  assert.ok(await view.locator(".price").first().isVisible());
});

test("a question that the server refuses is explained beside the form, and costs nothing", async (t) => {
  const { page } = await openTryPage(t, browser, server.url);
  await page.locator("#tool").selectOption("search_oneway_flights");
  await page.locator("#fields input").first().fill("Xqzzv Wkk");
  const { billed } = await simulator.meter(async () => {
    await page.locator("#search").click();
    await page.locator("#status.problem", { hasText: "Xqzzv Wkk" }).waitFor();
  });
  assert.equal(billed, 0);
});

test("five-digit prices fit their days on a phone", async (t) => {
  const { page, view } = await openTryPage(t, browser, server.url, { viewport: { width: 320, height: 640 } });
  await page.route("**/mcp", (route) => {
    const message = route.request().postDataJSON();
    if (message.method === "tools/call") Object.assign(message.params.arguments, { currency: "JPY", departure_date_to: daysFromToday(70) });
    return route.continue({ postData: JSON.stringify(message) });
  });
  await page.locator("#tool").selectOption("search_roundtrip_flights");
  await page.locator("#search").click();
  await view.locator(".months button").first().click();
  await view.locator(".figure", { hasText: /\d{5}/ }).first().waitFor();
  await assertLegible(view);
});

test("the view is sandboxed, may call tools, and may open only safe links", async (t) => {
  const { page } = await openWithAnswer(t);
  assert.equal(await page.locator("iframe").getAttribute("sandbox"), "allow-scripts");

  const call = JSON.parse(await page.locator("#call").innerText());
  const called = await askAsView(page, "tools/call", call);
  assert.equal(called.result.structuredContent.search_status, "ok");

  const refused = await askAsView(page, "ui/open-link", { url: "data:text/plain,hello" });
  assert.deepEqual(refused.result, { isError: true });

  const popup = page.context().waitForEvent("page");
  await askAsView(page, "ui/open-link", { url: `${server.url}/terms` });
  await (await popup).waitForURL(`${server.url}/terms`);
});

test("only /try may run a script, with a new nonce each time", async () => {
  const policyOf = async (path) => (await fetch(server.url + path)).headers.get("content-security-policy");
  assert.match(await policyOf("/try"), /script-src 'nonce-[\w-]{22,}';/);
  assert.notEqual(await policyOf("/try"), await policyOf("/try"));
  assert.doesNotMatch(await policyOf("/"), /script-src/);
});
