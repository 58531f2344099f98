import { randomBytes } from "node:crypto";

import pg from "pg";

/** An empty database on the Postgres that `TEST_DATABASE_URL` names. */
export async function createDatabase() {
  const cluster = process.env.TEST_DATABASE_URL;
  if (!cluster) throw new Error("TEST_DATABASE_URL is not set. Run: scripts/with-postgres npm --prefix tests/e2e test");

  const name = `farescout_e2e_${randomBytes(8).toString("hex")}`;
  await execute(cluster, `CREATE DATABASE ${name}`);
  const url = new URL(cluster);
  url.pathname = name;
  return {
    url: url.href,
    execute: (/** @type {string} */ statement) => execute(url.href, statement),
    drop: () => execute(cluster, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}

/** @type {(url: string, statement: string) => Promise<void>} */
async function execute(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
