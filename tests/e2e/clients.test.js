import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, describe, test } from "node:test";

import { assertProgress, checkedCall } from "./support/checks.js";
import { clients } from "./support/clients.js";
import { daysFromToday, oneWay, roundTrip } from "./support/questions.js";
import { startServer } from "./support/server.js";
import { startSimulator } from "./support/simulator.js";

let simulator, server;
before(async () => {
  simulator = await startSimulator();
  server = await startServer(simulator);
});
after(() => Promise.all([server?.stop(), simulator?.stop()]));

const searches = [
  { question: oneWay, cells: 6, priceKey: "price_as_number" },
  { question: roundTrip, cells: 4, priceKey: "total_price_as_number" },
];

for (const [version, revision] of [["v1", "2025-11-25"], ["v2", "2026-07-28"]]) {
  describe(`the official TypeScript client ${version}`, () => {
    const key = `key-of-the-${version}-client`;
    const connect = clients[version];
    let client;
    before(async () => (client = await connect(server.url, key)));
    after(() => client?.close());

    test(`speaks ${revision}`, () => assert.equal(client.revision, revision));

    for (const { question, cells, priceKey } of searches) {
      test(`lists ${question.name} with its schemas and annotations`, () => {
        const tool = client.tools.find(({ name }) => name === question.name);
        for (const argument of Object.keys(question.arguments)) {
          assert.ok(argument in tool.inputSchema.properties, argument);
        }
        assert.ok(tool.outputSchema.required.includes("results"));
        assert.equal(tool.annotations.readOnlyHint, true);
      });

      test(`gets fares from ${question.name}, with progress`, async () => {
        const { reply, isError, billed, updates } = await checkedCall(client, simulator, question, {
          withProgress: true,
        });

        assert.deepEqual([reply.search_status, isError], ["ok", false]);
        assert.equal(reply.search_coverage.searched_combinations, cells);
        assert.ok(billed >= cells);
        const prices = reply.results.map((row) => row[priceKey]);
        assert.ok(prices.length > 1 && prices.every((price) => price > 0), `prices: ${prices}`);
        assert.deepEqual(prices, prices.toSorted((a, b) => a - b));
        assertProgress(updates);
      });
    }

    test("is billed no more than max_searches", async () => {
      const question = { ...oneWay, arguments: { ...oneWay.arguments, max_searches: 2 } };
      const { reply, billed } = await checkedCall(client, simulator, question);

      assert.equal(billed, 2);
      assert.equal(reply.search_coverage.truncated, true);
    });

    test("reads a refusal that names the field and the value, and pays nothing", async () => {
      const past = daysFromToday(-10);
      const question = { ...oneWay, arguments: { from_airport: "TLV", to_airport: "FCO", departure_date: past } };
      const { reply, isError, billed } = await checkedCall(client, simulator, question);

      assert.deepEqual({ isError, billed }, { isError: true, billed: 0 });
      assert.match(reply.message, /departure_date/);
      assert.ok(reply.message.includes(past), reply.message);
    });

    test("is told to bring a key when it has none", async (t) => {
      const keyless = await connect(server.url);
      t.after(keyless.close);
      const { reply, billed } = await checkedCall(keyless, simulator, oneWay);

      assert.equal(reply.needs_api_key, true);
      assert.equal(billed, 0);
    });

    test("reads a failing upstream as an error, never as no flights", async (t) => {
      const outage = await startOutage(t);
      const stranded = await startServer(simulator, { RAPIDAPI_BASE_URL: outage.url });
      t.after(stranded.stop);
      const strandedClient = await connect(stranded.url, key);
      t.after(strandedClient.close);
      const { reply, isError } = await checkedCall(strandedClient, outage, roundTrip);

      assert.deepEqual([reply.search_status, isError, reply.results], ["degraded", true, []]);
    });
  });
}

/** An upstream that answers everything with 500, and counts as the simulator does. */
async function startOutage(t) {
  let requests = 0;
  const upstream = createServer((_request, response) => {
    requests += 1;
    response.writeHead(500).end();
  }).listen(0, "127.0.0.1");
  await once(upstream, "listening");
  t.after(() => upstream.close());
  return {
    url: `http://127.0.0.1:${upstream.address().port}`,
    meter: async (action) => ({ result: await action(), billed: requests }),
  };
}
