import { randomBytes } from "node:crypto";

import pg from "pg";

/** An empty database on the Postgres that `TEST_DATABASE_URL` names. */
export async function createDatabase() {
  const cluster = process.env.TEST_DATABASE_URL;
  if (!cluster) throw new Error("TEST_DATABASE_URL is not set. Run: scripts/with-postgres npm --prefix tests/e2e test");

  /** @param {string} statement */
  async function execute(statement) {
    const client = new pg.Client(cluster);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  }

  const name = `farescout_e2e_${randomBytes(8).toString("hex")}`;
  await execute(`CREATE DATABASE ${name}`);
  const url = new URL(cluster);
  url.pathname = name;
  return { url: url.href, drop: () => execute(`DROP DATABASE ${name} WITH (FORCE)`) };
}
