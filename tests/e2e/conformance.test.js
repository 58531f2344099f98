import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { npmBinary, suiteDir } from "./support/paths.js";
import { run } from "./support/process.js";
import { startServer } from "./support/server.js";
import { startSimulator } from "./support/simulator.js";

// The suite's other scenarios need its own fixture tools, or features that Farescout does not declare.
const EVERY_REVISION = ["tools-list", "prompts-list", "resources-list", "dns-rebinding-protection"];
const SCENARIOS = {
  "2025-11-25": [...EVERY_REVISION, "server-initialize", "ping"],
  "2026-07-28": [
    ...EVERY_REVISION,
    "server-stateless",
    "caching",
    "http-header-validation",
    "sep-2164-resource-not-found",
  ],
};

let simulator, server;
before(async () => {
  simulator = await startSimulator();
  server = await startServer(simulator);
});
after(() => Promise.all([server?.stop(), simulator?.stop()]));

for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
  describe(`the official conformance suite, revision ${revision}`, () => {
    for (const scenario of scenarios) {
      test(scenario, async () => {
        const report = await run(npmBinary("conformance"), [
          "server",
          `--url=${server.url}/mcp`,
          `--spec-version=${revision}`,
          `--scenario=${scenario}`,
          `--expected-failures=${join(suiteDir, "conformance-baseline.yml")}`,
        ]);
        assert.match(report, /Passed: [1-9]/, "a skipped scenario also exits with 0");
      });
    }
  });
}
