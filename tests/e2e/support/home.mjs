// A fresh home folder, so that no test meets the user's data, models or downloads. ATLAN_CLI names the command line.
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

/** @typedef {{ after(cleanUp: () => unknown): void }} Scope A test, which runs its clean-ups in their order. */

/** @param {string} variable */
export function binary(variable) {
  const path = process.env[variable];
  if (!path) throw new Error(`Set ${variable} to the path of the binary, or run this through scripts/test.`);
  return resolve(path);
}

/**
 * With `models`, the installed models are seen.
 * @param {Scope} t
 * @param {NodeJS.ProcessEnv} inherited
 */
export async function makeHome(t, inherited, { models = false } = {}) {
  const cli = binary("ATLAN_CLI");
  const home = await mkdtemp(join(tmpdir(), "atlan-e2e-"));
  t.after(() => rm(home, { recursive: true, force: true, maxRetries: 5 }));
  const dataDir = join(home, "data");
  const env = {
    ...inherited,
    HOME: home,
    XDG_CONFIG_HOME: join(home, "config"),
    XDG_DATA_HOME: join(home, "share"),
    ATLAN_DATA_DIR: dataDir,
    ...(!models && { ATLAN_MODELS_DIR: join(home, "models") }),
  };

  /** @param {string[]} args */
  const atlan = async (...args) => (await promisify(execFile)(cli, args, { env })).stdout;

  /** @param {Record<string, string>} settings */
  async function configure(settings) {
    for (const [key, value] of Object.entries(settings)) await atlan("config", "set", key, value);
  }

  return { home, dataDir, env, atlan, configure };
}
