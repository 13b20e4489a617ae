// The real app and command line, sharing a fresh home folder. ATLAN_APP and ATLAN_CLI name the two binaries.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { startModelServer } from "./model-server.mjs";
import { id, pageOf } from "./page.mjs";
import { familyOf, kill, runs } from "./processes.mjs";
import { startServices } from "./services.mjs";
import { until } from "./wait.mjs";
import { connect, isListening } from "./webdriver.mjs";

function binary(variable) {
  if (!process.env[variable]) throw new Error(`Set ${variable} to the path of the binary.`);
  return resolve(process.env[variable]);
}

async function twoFreePorts() {
  const servers = [createServer(), createServer()];
  await Promise.all(servers.map((server) => once(server.listen(0, "127.0.0.1"), "listening")));
  const ports = servers.map((server) => String(server.address().port));
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

const CACHE = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");

/** The app sees no installed model unless `models` is set, so that a script is all that can answer. */
export async function setUpApp(t, settings = {}, { models = false, env: extra = {} } = {}) {
  const [application, cli] = [binary("ATLAN_APP"), binary("ATLAN_CLI")];
  const home = await mkdtemp(join(tmpdir(), "atlan-e2e-"));
  const env = {
    ...process.env,
    HOME: home,
    XDG_CONFIG_HOME: join(home, "config"),
    XDG_DATA_HOME: join(home, "share"),
    XDG_CACHE_HOME: CACHE,
    ATLAN_DATA_DIR: join(home, "data"),
    ...(!models && { ATLAN_MODELS_DIR: join(home, "models") }),
    ...extra,
  };
  const atlan = async (...args) => (await promisify(execFile)(cli, args, { env })).stdout;
  const services = await startServices(t);
  let driver;

  function closeDriver() {
    if (driver?.pid && driver.exitCode === null && driver.signalCode === null) familyOf(driver.pid).forEach(kill);
    driver = undefined;
  }

  t.after(async () => {
    closeDriver();
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  });
  for (const [key, value] of Object.entries({ ...services.settings, ...settings }))
    await atlan("config", "set", key, value);

  /** Calls a skill from the command line, and returns its data. */
  async function call(skill, args = {}) {
    const lines = (await atlan("--json", "call", skill, JSON.stringify(args))).trim().split("\n");
    return lines.map((line) => JSON.parse(line)).find(({ type }) => type === "tool_result").data;
  }

  async function end(signal) {
    const pid = familyOf(driver.pid).find((member) => runs(member, application));
    if (!pid) throw new Error("The app is not running.");
    signal(pid);
    await until("the app to end", () => !runs(pid, application));
  }

  return {
    home,
    dataDir: env.ATLAN_DATA_DIR,
    services,
    atlan,
    call,

    async launch() {
      // A driver serves one window, and does not recover when that is killed.
      closeDriver();
      const [port, nativePort] = await twoFreePorts();
      driver = spawn("tauri-driver", ["--port", port, "--native-port", nativePort], {
        env,
        stdio: ["ignore", "ignore", "inherit"],
      });
      await once(driver, "spawn");
      const url = `http://127.0.0.1:${port}`;
      await until("tauri-driver", () => isListening(url));
      const page = pageOf(await connect(url, { "tauri:options": { application } }));
      await page.see(`${id("welcome")}, ${id("transcript")}, ${id("first-run")}`);
      return page;
    },

    /** Ends the app as a phone does, with no warning. */
    kill: () => end(kill),
    /** Asks the app to end, as a desktop does at logout. */
    terminate: () => end((pid) => process.kill(pid, "SIGTERM")),

    memos: async () => (await call("memo_search")).memos.map(({ text }) => text),
    todos: async (list) => (await call("todo_list", { list })).items.map(({ text }) => text),
  };
}

/** Opens the app with a model that follows the script. */
export async function startScripted(t, script, settings = {}) {
  const server = await startModelServer(t, script);
  const app = await setUpApp(t, { ...server.settings, ...settings });
  return { server, app, page: await app.launch() };
}
