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
  await page.getByRole("link", { name: "Tell the app" }).click();
  await page.waitForURL(`${app.redirectUrl}?*`);
  const answer = new URL(page.url()).searchParams;
  assert.deepEqual([answer.get("error"), answer.get("iss"), answer.get("code")], ["access_denied", server.url, null]);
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
