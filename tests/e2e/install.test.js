// `farescout`, installed outside the checkout. Both ways build what is committed.

import assert from "node:assert/strict";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { checkedCall } from "./support/checks.js";
import { clients } from "./support/clients.js";
import { projectDir, targetDir } from "./support/paths.js";
import { run } from "./support/process.js";
import { roundTrip } from "./support/questions.js";
import { startServer } from "./support/server.js";
import { startSimulator } from "./support/simulator.js";

const COLD_BUILD_MS = 20 * 60_000;
// Apart from the workspace's own binaries, which other tests run.
const buildDir = join(targetDir, "installed");

let scratch, simulator;

before(async () => {
  scratch = await mkdtemp(join(tmpdir(), "farescout-install-"));
  simulator = await startSimulator();
});

after(() => Promise.all([simulator?.stop(), rm(scratch, { recursive: true, force: true })]));

const cargo = (args, cwd = scratch) => run("cargo", args, { cwd, env: { CARGO_TARGET_DIR: buildDir }, timeoutMs: COLD_BUILD_MS });

async function installAndSearch(t, source) {
  const root = await mkdtemp(join(scratch, "root-"));
  await cargo(["install", ...source, "--bin", "farescout", "--debug", "--root", root]);
  const server = await startServer(simulator, {}, join(root, "bin/farescout"));
  t.after(server.stop);
  const client = await clients.v2(server.url, "a-key-for-the-install-0123456789");
  t.after(client.close);
  const { reply } = await checkedCall(client, simulator, { ...roundTrip, arguments: { ...roundTrip.arguments, to_airport: "London" } });
  assert.equal(reply.search_status, "ok");
  assert.match(await (await fetch(`${server.url}/privacy`)).text(), /<h1>Privacy/);
}

test("from a git URL", (t) => installAndSearch(t, ["--locked", "--git", pathToFileURL(projectDir).href, "farescout"]));

test("from its packages", async (t) => {
  const clone = join(scratch, "clone");
  await run("git", ["clone", "--quiet", projectDir, clone]);
  await cargo(["package", "--no-verify", "--package", "farescout-shared", "--package", "farescout"], clone);
  await rm(clone, { recursive: true });
  for (const file of await readdir(join(buildDir, "package"))) {
    if (file.endsWith(".crate")) await run("tar", ["-xmzf", join(buildDir, "package", file)], { cwd: scratch });
  }
  const unpacked = async (pattern) => join(scratch, (await readdir(scratch)).find((name) => pattern.test(name)));
  // Until the library is published, the unpacked one stands in for it.
  const patch = `patch.crates-io.farescout-shared.path=${JSON.stringify(await unpacked(/^farescout-shared-\d/))}`;
  await installAndSearch(t, ["--path", await unpacked(/^farescout-\d/), "--config", patch]);
});
