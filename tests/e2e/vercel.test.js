import assert from "node:assert/strict";
import { globSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { after, before, describe, test } from "node:test";

import { assertProgress, checkedCall } from "./support/checks.js";
import { clients } from "./support/clients.js";
import { projectDir } from "./support/paths.js";
import { oneWay } from "./support/questions.js";
import { startSimulator } from "./support/simulator.js";
import { stageProject } from "./support/vercel.js";

const HOBBY_FUNCTION_LIMIT = 12;

const filesUnder = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(dir, join(entry.parentPath, entry.name)))
    .sort();

describe("vercel dev", () => {
  let project, simulator, dev;
  before(async () => {
    project = await stageProject();
    simulator = await startSimulator();
    dev = await project.startDev(simulator);
  });
  after(async () => {
    await Promise.all([dev?.stop(), simulator?.stop()]);
    await project?.remove();
  });

  test("answers /health", async () => {
    const response = await fetch(`${dev.url}/health`);
    assert.equal(response.status, 200, dev.output());
    assert.equal((await response.json()).status, "ok");
  });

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
    const { rewrites } = JSON.parse(readFileSync(join(projectDir, "vercel.json"), "utf8"));
    assert.deepEqual(new Set(rewrites.map(({ destination }) => destination.slice(1))), new Set(functions));
  });

  test("publishes public/ and no source file", () => {
    assert.deepEqual(filesUnder(join(output, "static")), filesUnder(join(projectDir, "public")));
  });
});
