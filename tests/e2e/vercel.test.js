import assert from "node:assert/strict";
import { globSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { after, before, describe, test } from "node:test";

import { launchBrowser } from "./support/browser.js";
import { assertProgress, checkedCall } from "./support/checks.js";
import { clients } from "./support/clients.js";
import { createDatabase } from "./support/database.js";
import { testWholeSignIn } from "./support/journey.js";
import { projectDir } from "./support/paths.js";
import { oneWay } from "./support/questions.js";
import { OWN_KEY, signInSettings } from "./support/sign-in.js";
import { startSimulator } from "./support/simulator.js";
import { testEveryExample } from "./support/try.js";
import { stageProject } from "./support/vercel.js";

const HOBBY_FUNCTION_LIMIT = 12;
const { rewrites } = JSON.parse(readFileSync(join(projectDir, "vercel.json"), "utf8"));

const filesUnder = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(dir, join(entry.parentPath, entry.name)))
    .sort();

const isOurs = (response) => response.headers.get("x-content-type-options") === "nosniff";

describe("vercel dev", () => {
  let project, simulator, database, browser, dev;
  before(async () => {
    project = await stageProject();
    simulator = await startSimulator({ SIMULATOR_PRO_KEY: OWN_KEY });
    database = await createDatabase();
    browser = await launchBrowser();
    dev = await project.startDev(simulator, signInSettings(database));
  });
  after(async () => {
    await Promise.all([dev?.stop(), simulator?.stop(), browser?.close()]);
    await Promise.all([project?.remove(), database?.drop()]);
  });

  test("answers /health", async () => {
    const response = await fetch(`${dev.url}/health`);
    assert.equal(response.status, 200, dev.output());
    assert.equal((await response.json()).status, "ok");
  });

  test("leaves a path with no rewrite to the platform, whose 404 is not like our answers", async () => {
    const response = await fetch(`${dev.url}/no-such-path`);
    assert.equal(response.status, 404);
    assert.equal(isOurs(response), false);
  });

  for (const { source } of rewrites) {
    test(`sends ${source} to a function that knows it`, async () => {
      const response = await fetch(dev.url + source, { redirect: "manual" });
      const shown = `${response.status} ${await response.text()}`;
      assert.ok(isOurs(response), shown);
      assert.ok(response.status !== 404 && response.status < 500, shown);
    });
  }

  testWholeSignIn("v2", () => ({ server: dev, simulator, browser }));
  testEveryExample(() => ({ server: dev, simulator, browser }));

  for (const [version, connect] of Object.entries(clients)) {
    test(`gives fares and progress to the ${version} client`, async (t) => {
      const client = await connect(dev.url, "key-sent-through-vercel-dev");
      t.after(client.close);
      const { reply, updates } = await checkedCall(client, simulator, oneWay, { withProgress: true });

      assert.equal(reply.search_status, "ok");
      assert.ok(reply.results[0].price_as_number > 0);
      assertProgress(updates);
    });
  }
});

describe("vercel build", () => {
  let project, output, functions;
  before(async () => {
    project = await stageProject();
    output = await project.build();
    functions = globSync("**/*.func", { cwd: join(output, "functions") }).map((dir) => dir.replace(/\.func$/, ""));
  });
  after(() => project?.remove());

  test("makes one function of each file in api/", () => {
    const sources = globSync("api/**/*.rs", { cwd: projectDir }).map((file) => file.replace(/\.rs$/, ""));
    assert.ok(sources.includes("api/mcp"));
    assert.deepEqual(functions.toSorted(), sources.toSorted());
  });

  test("stays within the Hobby plan's number of functions", () => {
    assert.ok(functions.length <= HOBBY_FUNCTION_LIMIT, `${functions.length} functions`);
  });

  test("rewrites to every function, and to nothing else", () => {
    assert.deepEqual(new Set(rewrites.map(({ destination }) => destination.slice(1))), new Set(functions));
  });

  test("publishes public/ and no source file", () => {
    assert.deepEqual(filesUnder(join(output, "static")), filesUnder(join(projectDir, "public")));
  });
});
