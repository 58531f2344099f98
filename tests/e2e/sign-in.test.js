import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { launchBrowser, openPage } from "./support/browser.js";
import { clients } from "./support/clients.js";
import { createDatabase } from "./support/database.js";
import { testWholeSignIn } from "./support/journey.js";
import { startOAuthApp } from "./support/oauth.js";
import { npmBinary } from "./support/paths.js";
import { freePort, start } from "./support/process.js";
import { oneWay } from "./support/questions.js";
import { startServer } from "./support/server.js";
import { approve, OWN_KEY, press, signInAt, signInSettings } from "./support/sign-in.js";
import { startSimulator } from "./support/simulator.js";

let database, simulator, server, browser;
before(async () => {
  database = await createDatabase();
  simulator = await startSimulator({ SIMULATOR_PRO_KEY: OWN_KEY });
  server = await startServer(simulator, signInSettings(database));
  browser = await launchBrowser();
});
after(async () => {
  await Promise.all([browser?.close(), server?.stop(), simulator?.stop()]);
  await database?.drop();
});

async function newPage(t) {
  const { page } = await openPage(browser);
  t.after(() => page.close());
  return page;
}

for (const version of Object.keys(clients)) testWholeSignIn(version, () => ({ server, simulator, browser }));

test("Deny tells the app so, and gives it no code", async (t) => {
  const app = await startOAuthApp("An unwanted app");
  t.after(app.stop);
  const client = await clients.v2(server.url, undefined, { authProvider: app.provider });
  t.after(client.close);
  await assert.rejects(client.call(oneWay));

  const page = await newPage(t);
  await signInAt(page, app.saved.authorizationUrl, "wary@example.com");
  await press(page, "Deny");
  await page.waitForURL(`${app.redirectUrl}?*`);
  const answer = new URL(page.url()).searchParams;
  assert.deepEqual([answer.get("error"), answer.get("iss"), answer.get("code")], ["access_denied", server.url, null]);
});

/** A newly registered app's authorization request. */
async function authorizationUrl(t, name) {
  const app = await startOAuthApp(name);
  t.after(app.stop);
  const client = await clients.v2(server.url, undefined, { authProvider: app.provider });
  t.after(client.close);
  await assert.rejects(client.call(oneWay));
  return app.saved.authorizationUrl.href;
}

async function saveKey(page) {
  await page.locator("#key").fill(`--header 'x-rapidapi-key: ${OWN_KEY}' \\`);
  await press(page, "Save key");
}

const mainText = (page) => page.locator("main").innerText();

test("reload and Back repeat no banner and make no second URL", async (t) => {
  const page = await newPage(t);
  await signInAt(page, `${server.url}/connect/start`, "reloader@example.com");
  await saveKey(page);
  assert.equal(await page.getByRole("status").innerText(), "Your key is saved.");
  await page.reload();
  assert.equal(await page.getByRole("status").count(), 0);

  await press(page, "Reveal URL");
  assert.match(await page.locator("pre").innerText(), /fp_token=fpk_/);
  await page.reload();
  assert.equal(await page.getByRole("button", { name: "End URL" }).count(), 1);
  assert.equal(await page.locator("pre").count(), 0);

  await page.getByRole("link", { name: "Disconnect" }).click();
  await press(page, "Disconnect and delete");
  for (let step = 0; step < 2; step++) {
    await page.goBack();
    assert.doesNotMatch(await mainText(page), /is saved|Signed in as|fpk_/);
  }
});

test("Approve, Back and Deny says that the app still has access", async (t) => {
  const page = await newPage(t);
  await signInAt(page, await authorizationUrl(t, "A regretted app"), "regretful@example.com");
  await approve(page);
  await page.goBack();
  await press(page, "Deny");
  assert.match(await mainText(page), /still has access/);
  await page.getByRole("link", { name: "End its access" }).click();
  await press(page, "End access for A regretted app");
  assert.match(await mainText(page), /No app is signed in/);
});

test("two tabs can sign in at once, and one can change the account", async (t) => {
  const context = await browser.newContext();
  t.after(() => context.close());
  const tabs = [await context.newPage(), await context.newPage()];
  for (const tab of tabs) await tab.goto(await authorizationUrl(t, "An app"));
  for (const tab of tabs) await press(tab, "Continue");
  assert.ok((await approve(tabs[0])).get("code"));

  await press(tabs[1], "Use another account");
  await tabs[1].getByLabel("Email").fill("second@example.com");
  await press(tabs[1], "Continue");
  assert.match(await mainText(tabs[1]), /second@example\.com/);
  assert.ok((await approve(tabs[1])).get("code"));
});

test("the consent, account and confirm pages fit 320 px", async (t) => {
  const page = await newPage(t);
  await page.setViewportSize({ width: 320, height: 640 });
  const assertFits = async () => assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);

  await signInAt(page, await authorizationUrl(t, "W".repeat(100)), `${"long".repeat(15)}@example.com`);
  await assertFits();
  await approve(page);
  await page.goto(`${server.url}/connect`);
  await saveKey(page);
  await press(page, "Reveal URL");
  await assertFits();
  await page.goto(`${server.url}/connect/disconnect`);
  await assertFits();
});

// In one run, because the grant uses the metadata that the first scenario read.
test("the official conformance suite passes its two authorization scenarios", async (t) => {
  const port = await freePort();
  const registration = await fetch(`${server.url}/oauth/register`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({
      client_name: "Conformance suite",
      redirect_uris: [`http://127.0.0.1:${port}/callback`],
      token_endpoint_auth_method: "none",
    }),
  });
  const { client_id: id } = await registration.json();
  const options = [`--url=${server.url}`, `--client-id=${id}`, `--port=${port}`, `--resource=${server.url}/mcp`];
  const suite = await start(npmBinary("conformance"), ["authorization", ...options], {
    ready: /(http:\S+\/connect\/authorize\?\S+)\s/,
  });
  t.after(suite.stop);

  const page = await newPage(t);
  await signInAt(page, suite.url, "conformance@example.com");
  await approve(page);
  await page.close();
  assert.equal(await suite.ended(), 0, suite.output());
  for (const scenario of ["authorization-server-metadata-endpoint", "authorization-code-grant"]) {
    assert.match(suite.output(), new RegExp(`${scenario}: [1-9]\\d* passed, 0 failed`));
  }
});
