import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { freePort } from "./process.js";

const PROGRAM = fileURLToPath(new URL("../../../scripts/smtp-server", import.meta.url));

/** A real SMTP server on loopback. */
export async function startMailServer() {
  const port = await freePort();
  const parent = await mkdtemp(join(tmpdir(), "farescout-mail-"));
  const folder = join(parent, "maildir");
  const child = spawn(PROGRAM, [String(port), folder], { stdio: "inherit" });
  while (!(await isListening(port))) {
    if (child.exitCode !== null) throw new Error("The mail server did not start.");
    await sleep(100);
  }

  return {
    env: { SMTP_URL: `smtp://127.0.0.1:${port}`, MAIL_FROM: "Farescout <alerts@fares.example>" },
    /** Every mail so far, as it was sent. */
    async received() {
      const names = await readdir(join(folder, "new"));
      return Promise.all(names.map((name) => readFile(join(folder, "new", name), "utf8")));
    },
    async stop() {
      child.kill();
      await rm(parent, { recursive: true });
    },
  };
}

/** @param {number} port */
async function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  const opened = await once(socket, "connect").then(() => true, () => false);
  socket.destroy();
  return opened;
}
