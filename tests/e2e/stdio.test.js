import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, before, test } from "node:test";

import { Client as ClientV2 } from "@modelcontextprotocol/client";
import { StdioClientTransport as TransportV2 } from "@modelcontextprotocol/client/stdio";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as TransportV1 } from "@modelcontextprotocol/sdk/client/stdio.js";

import { assertProgress, checkedCall } from "./support/checks.js";
import { cargoBinary } from "./support/paths.js";
import { oneWay } from "./support/questions.js";
import { OWN_KEY } from "./support/sign-in.js";
import { startSimulator } from "./support/simulator.js";

const IDENTITY = { name: "farescout-e2e", version: "1.0.0" };

let simulator, env;
before(async () => {
  simulator = await startSimulator({ SIMULATOR_LATENCY: "100" });
  // A desktop's environment may hold settings that are meant for other programs.
  env = { ...simulator.env, RAPIDAPI_KEY: OWN_KEY, HOST: "my-laptop", DATABASE_URL: "sqlite:notes.db" };
});
after(() => simulator?.stop());

const versions = {
  v1: () => [new ClientV1(IDENTITY), TransportV1],
  v2: () => [new ClientV2(IDENTITY, { versionNegotiation: { mode: { pin: "2026-07-28" } } }), TransportV2],
};

for (const [version, make] of Object.entries(versions)) {
  test(`the ${version} client searches over stdio, and the log stays off standard output`, async (t) => {
    const [client, Transport] = make();
    const transport = new Transport({ command: cargoBinary("farescout"), args: ["stdio"], env, stderr: "pipe" });
    let log = "";
    transport.stderr.on("data", (text) => (log += text));
    const unreadable = [];
    client.onerror = (error) => error instanceof SyntaxError && unreadable.push(error);
    await client.connect(transport);
    t.after(() => client.close());
    const { tools } = await client.listTools();
    const call = (call, options) => (version === "v1" ? client.callTool(call, undefined, options) : client.callTool(call, options));

    const { reply, billed, updates } = await checkedCall({ tools, call }, simulator, oneWay, { withProgress: true });
    assert.deepEqual([reply.search_status, billed], ["ok", 6]);
    assert.ok(reply.api_usage.plan_requests_remaining > 0, "the key is the person's own, so its plan is shown");
    assertProgress(updates);
    await client.close();
    assert.deepEqual(unreadable, []);
    assert.ok(log.includes("MCP_CALL") && !log.includes(OWN_KEY), log);
  });
}

const runWith = (input, changes) => spawnSync(cargoBinary("farescout"), ["stdio"], { env: { ...env, ...changes }, input, encoding: "utf8" });

test("a bad line gets an error, and the next is still answered", () => {
  const ping = (id, padding = "") => JSON.stringify({ jsonrpc: "2.0", id, method: "ping", params: { padding } });
  const { stdout, status } = runWith(["{", "", ping(1, "x".repeat(900_000)), `${ping(2)}\r`, ping(3)].join("\n"));
  const answers = stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(answers.map(({ id }) => id).sort(), [2, 3, null, null]);
  assert.ok(answers.some(({ error }) => error?.message.includes("256 KB")));
  assert.equal(status, 0);
});

test("a client that has left is not spent for", async () => {
  const wide = { ...oneWay, arguments: { ...oneWay.arguments, to_airport: "FCO,ATH,LIS,MAD,BCN,VIE", exhaustive: true } };
  const { billed } = await simulator.meter(async () => runWith(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: wide })}\n`));
  assert.ok(billed <= 1, `${billed} requests`);
});

test("with no key it says so, and does not start", () => {
  const { stdout, stderr, status } = runWith("", { RAPIDAPI_KEY: "" });
  assert.deepEqual([stdout, status], ["", 1]);
  assert.match(stderr, /RAPIDAPI_KEY/);
});
