import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

import { npmBinary, projectDir, targetDir } from "./paths.js";
import { freePort, run, start } from "./process.js";

const COLD_RELEASE_BUILD_MS = 40 * 60_000;

const OFFLINE = {
  CARGO_NET_OFFLINE: "true",
  CARGO_TARGET_DIR: targetDir,
  NO_UPDATE_NOTIFIER: "1",
  // macOS would get a native build of the CLI; this keeps it the same program everywhere.
  VERCEL_CLI_USE_NATIVE_BINARY: "0",
  VERCEL_TELEMETRY_DISABLED: "1",
};

/**
 * The project in a scratch folder, where the Vercel CLI meets no real `.vercel` link, login or `.env`
 * (which would override our loopback settings).
 */
export async function stageProject() {
  execFileSync("cargo", ["fetch", "--locked", "--quiet"], { cwd: projectDir });
  const scratch = await mkdtemp(join(tmpdir(), "farescout-vercel-"));
  const dir = join(scratch, "project");
  const commonArgs = ["--global-config", join(scratch, "cli")];

  for (const file of projectFiles()) {
    await mkdir(dirname(join(dir, file)), { recursive: true });
    // Links keep cargo's view of what changed true in the shared target folder. Static files must be real.
    const place = file.startsWith("public/") ? copyFile : symlink;
    await place(join(projectDir, file), join(dir, file));
  }

  return {
    /** Runs `vercel build` with plain cargo, as Vercel's builders do, and returns the output folder. */
    async build() {
      await mkdir(join(dir, ".vercel"), { recursive: true });
      await writeFile(join(dir, ".vercel/project.json"), JSON.stringify({ settings: {} }));
      await run(npmBinary("vercel"), ["build", "--prod", ...commonArgs], {
        cwd: dir,
        env: { ...OFFLINE, VERCEL_BUILD_IMAGE: "1" },
        timeoutMs: COLD_RELEASE_BUILD_MS,
      });
      return join(dir, ".vercel/output");
    },

    /**
     * Starts `vercel dev`, which runs each request in a new process.
     * @param {import("./simulator.js").Simulator} simulator
     * @param {import("./process.js").Env} [env] further settings
     */
    async startDev(simulator, env = {}) {
      const address = `127.0.0.1:${await freePort()}`;
      return start(npmBinary("vercel"), ["dev", "--local", "--listen", address, ...commonArgs], {
        cwd: dir,
        env: { ...OFFLINE, ...simulator.env, MCP_PUBLIC_URL: `http://${address}`, ...env },
        ready: /Available at (http:\S+)\n/,
      });
    },

    remove: () => rm(scratch, { recursive: true }),
  };
}

/** What a clone would hold if the work tree were committed now. */
function projectFiles() {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  return execFileSync("git", args, { cwd: projectDir, encoding: "utf8" })
    .split("\0")
    .filter((file) => file && existsSync(join(projectDir, file)));
}
