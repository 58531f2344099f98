import { test } from "node:test";

import { assertLegible } from "./support/legibility.js";
import { reach, STATES, TROUBLES } from "./support/view-states.js";
import { startViewSuite } from "./support/view-suite.js";

const { server, show } = await startViewSuite(TROUBLES);

for (const [label, { act }] of Object.entries(STATES)) {
  test(`${label} fits 320 px, with targets of 44 px and AA contrast in both themes`, async (t) => {
    const { client, result, host } = await reach(server.url, label);
    t.after(client.close);
    const { view } = await show(t, result, { ...host, width: 320 });
    await act?.(view);
    await assertLegible(view);
  });
}
