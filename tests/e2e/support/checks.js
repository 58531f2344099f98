import assert from "node:assert/strict";

import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";

/**
 * Calls a tool, checks what every reply promises, and returns the reply with its cost and progress.
 * @param {Awaited<ReturnType<typeof import("./clients.js").clients["v1" | "v2"]>>} client
 * @param {import("./simulator.js").Simulator} simulator
 * @param {import("./clients.js").Call} call
 */
export async function checkedCall(client, simulator, call, { withProgress = false } = {}) {
  /** @type {{ progress: number, total?: number }[]} */
  const updates = [];
  const options = withProgress ? { onprogress: updates.push.bind(updates) } : {};
  const { result, billed } = await simulator.meter(async () => /** @type {any} */ (await client.call(call, options)));
  const reply = result.structuredContent;

  assert.deepEqual(JSON.parse(result.content[0].text), reply, "the text block is the structured reply");
  assert.equal(reply.api_usage?.requests_used_by_this_call ?? 0, billed, "our ledger is the upstream's count");

  // Not every client checks an error against the schema, so it is done here for all.
  const schema = /** @type {any} */ (client.tools.find((tool) => tool.name === call.name)?.outputSchema);
  assert.equal(new AjvJsonSchemaValidator().getValidator(schema)(reply).errorMessage, undefined);

  return { reply, isError: result.isError === true, billed, updates };
}

/**
 * Progress came in several steps, each further than the last.
 * @param {{ progress: number, total?: number }[]} updates
 */
export function assertProgress(updates) {
  const shown = JSON.stringify(updates);
  assert.ok(updates.length > 1, `too few progress updates: ${shown}`);
  updates.forEach(({ progress, total = Infinity }, index) => {
    assert.ok(index === 0 || progress > updates[index - 1].progress, `progress must rise: ${shown}`);
    assert.ok(progress <= total, `progress passed its total: ${shown}`);
  });
}
