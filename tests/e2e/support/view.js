import { join } from "node:path";

import { build } from "esbuild";

import { openPage } from "./browser.js";
import { daysFromToday } from "./questions.js";

/** What a host gives a view that asks for no network. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

const bundled = await build({ entryPoints: [join(import.meta.dirname, "view-host.js")], bundle: true, write: false });

export const ALL_TOOLS = { MCP_AIRBNB: "on", MCP_HOTEL_COMPARE: "on" };

const monthAfterNext = Temporal.PlainDate.from(daysFromToday(0)).add({ months: 2 });
const firstDay = monthAfterNext.with({ day: 1 }).toString();
const lastDay = monthAfterNext.with({ day: monthAfterNext.daysInMonth }).toString();
const departures = { departure_date_from: firstDay, departure_date_to: lastDay };
export const fortnight = { departure_date_from: daysFromToday(40), departure_date_to: daysFromToday(54) };
export const stay = { checkin_date: daysFromToday(40), checkout_date: daysFromToday(43) };

/** @type {Record<string, Record<string, unknown>>} */
export const questions = {
  search_oneway_flights: { from_airport: "JFK", to_airport: "Lisbon", departure_date_from: daysFromToday(20), departure_date_to: daysFromToday(100) },
  search_roundtrip_flights: { from_airport: "Tel Aviv", to_airport: "Rome, Athens", nights: [5, 6, 7], ...departures },
  search_hotels: { destination: "Rome", checkin_date_from: firstDay, checkin_date_to: lastDay, nights: 3 },
  find_hotel_by_name: { hotel_name: "Hotel Example", area: "Rome", ...stay },
  compare_hotel_rates: { destination: "Lisbon", ...stay },
  search_airbnb: { destination: "Lisbon", ...stay },
  search_trips: { from_airport: "Berlin", to_airport: "Lisbon, Porto", nights: 4, adults: 2, ...departures },
};

/** @param {number} amount */
export const dollars = (amount) => `$${amount.toLocaleString("en")}`;

/**
 * The view's document, as the server gives it for a tool.
 * @param {string} origin
 * @param {any} tool
 * @returns {Promise<string>}
 */
export async function viewOf(origin, tool) {
  const message = { jsonrpc: "2.0", id: 1, method: "resources/read", params: { uri: tool._meta.ui.resourceUri } };
  const response = await fetch(`${origin}/mcp`, { method: "POST", body: JSON.stringify(message) });
  return (await response.json()).result.contents[0].text;
}

/** @param {import("playwright-core").Page} page */
export const untilSized = (page) => page.frames()[1].waitForFunction(() => Math.abs(innerHeight - document.body.offsetHeight) < 2);

/**
 * Shows a tool's result in the view, and waits until it is drawn and sized.
 * @param {import("playwright-core").Browser} browser
 * @param {string} html
 * @param {unknown} result
 * @param {{ theme?: "light" | "dark", width?: number, offers?: object, context?: object, callTool?: (call: any) => unknown }} [options]
 * `offers` has the host's capabilities, and `callTool` answers the calls that the view makes
 */
export async function showView(browser, html, result, { theme = "light", width = 1100, offers = { openLinks: {} }, context, callTool } = {}) {
  const { page, problems } = await openPage(browser, { viewport: { width, height: 3000 } });
  page.setDefaultTimeout(10_000);
  if (callTool) await page.exposeFunction("callTool", callTool);
  await page.setContent("<!doctype html><body>");
  await page.addScriptTag({ content: bundled.outputFiles[0].text });
  const confined = html.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`);
  await page.evaluate((view) => /** @type {any} */ (window).mount(view), { html: confined, result, offers, context: { theme, ...context } });
  const view = page.frameLocator("iframe");
  await view.locator("h1, h2").first().waitFor().catch((cause) => Promise.reject(new Error(`The view drew nothing. ${problems}`, { cause })));
  await untilSized(page);
  /** @returns {Promise<string[]>} */
  const opened = () => page.evaluate(() => /** @type {any} */ (window).opened);
  return { page, view, problems, opened };
}
