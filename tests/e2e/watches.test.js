import assert from "node:assert/strict";
import { test } from "node:test";

import { launchBrowser, openPage } from "./support/browser.js";
import { checkedCall } from "./support/checks.js";
import { clients } from "./support/clients.js";
import { createDatabase } from "./support/database.js";
import { startMailServer } from "./support/mail.js";
import { startOAuthApp } from "./support/oauth.js";
import { daysFromToday } from "./support/questions.js";
import { startServer } from "./support/server.js";
import { approve, OWN_KEY, press, signInAt, signInSettings } from "./support/sign-in.js";
import { startSimulator } from "./support/simulator.js";
import { showView, viewOf } from "./support/view.js";

const CRON_SECRET = "a-secret-that-only-the-scheduler-has";
const watchFare = {
  name: "watch_fare",
  arguments: {
    from_airport: "Berlin",
    to_airport: "Lisbon",
    departure_date_from: daysFromToday(40),
    departure_date_to: daysFromToday(70),
    nights: [3, 4],
  },
};

test("a watch, from an official client to its mail and back", async (t) => {
  const database = await createDatabase();
  const simulator = await startSimulator({ SIMULATOR_PRO_KEY: OWN_KEY });
  const mail = await startMailServer();
  const server = await startServer(simulator, { ...signInSettings(database), ...mail.env, CRON_SECRET, WATCH_TIMER_SECONDS: "0" });
  const browser = await launchBrowser();
  const app = await startOAuthApp("An assistant");
  const client = await clients.v2(server.url, undefined, { authProvider: app.provider });
  t.after(async () => {
    await Promise.all([client.close(), app.stop(), browser.close(), server.stop(), simulator.stop(), mail.stop()]);
    await database.drop();
  });
  const { page, problems } = await openPage(browser, { viewport: { width: 320, height: 700 } });
  const call = async (name, args = {}) => (await checkedCall(client, simulator, { name, arguments: args })).reply;

  // The server has the real clock, so what it has stored is moved back instead.
  async function nextDay() {
    await database.execute("UPDATE watches SET due_on = due_on - 1; UPDATE watch_checks SET at = at - interval '1 day'");
    const run = () => fetch(`${server.url}/cron/watches`, { headers: { authorization: `Bearer ${CRON_SECRET}` } });
    return (await simulator.meter(run)).billed;
  }

  await assert.rejects(client.call(watchFare));
  await signInAt(page, app.saved.authorizationUrl, "watcher@example.com");
  assert.match(await page.locator("main").innerText(), /It may start price watches/);
  await client.finishSignIn(await approve(page));
  await page.goto(`${server.url}/connect`);
  await page.getByLabel("Your key").fill(OWN_KEY);
  await press(page, "Save key");

  const [watch] = (await call("watch_fare", watchFare.arguments)).results;
  assert.equal((await call("watch_fare", watchFare.arguments)).results[0].watch_id, watch.watch_id);
  assert.equal(await nextDay(), 2, "a quiet day costs a calendar for each length");
  await simulator.scaleFares(1.1);
  await nextDay();
  assert.deepEqual(await mail.received(), []);

  await simulator.scaleFares(0.7);
  await nextDay();
  await nextDay();
  const [letter, ...others] = await mail.received();
  const [listed] = (await call("list_watches")).results;
  const { fare } = listed.alerts[0].news;
  assert.deepEqual([others.length, listed.alerts.length, listed.history.length], [0, 1, 5]);
  assert.ok(fare.price <= watch.alerts_at);
  assert.match(letter, new RegExp(`^Subject: Now ${fare.price} USD: Berlin to Lisbon`, "m"));

  await page.reload();
  assert.equal(await page.locator(".watch circle").count(), 5);
  assert.ok((await page.locator(".watch").innerText()).includes(`Dropped to ${fare.price} USD`));
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "it fits a phone");

  const signedOut = await openPage(browser);
  await signedOut.page.goto(/^List-Unsubscribe:\s+<(.+)>/m.exec(letter)[1]);
  await press(signedOut.page, "Unsubscribe");
  assert.equal(await signedOut.page.locator("h1").innerText(), "You will get no more mail");
  assert.equal((await call("list_watches")).mail, "unsubscribed");

  const html = await viewOf(server.url, client.tools[0]);
  const { view } = await showView(browser, html, await client.call({ name: "list_watches", arguments: {} }), { offers: { serverTools: {} }, callTool: client.call });
  assert.equal(await view.locator("circle").count(), 5);
  await view.getByText("Stop watching").click();
  await view.getByRole("button", { name: "Stop, and delete" }).dblclick();
  await view.getByText("is no longer watched").waitFor();
  assert.deepEqual((await call("list_watches")).results, []);

  // The page is now a stale tab.
  await press(page, "Stop and delete");
  assert.equal(await page.getByRole("status").innerText(), "That had already ended.");
  assert.equal(await nextDay(), 0);
  assert.deepEqual([...problems, ...signedOut.problems], []);
});
