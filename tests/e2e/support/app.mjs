// The real app and command line, sharing a fresh home folder. ATLAN_APP and ATLAN_CLI name the two binaries.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { binary, makeHome } from "./home.mjs";
import { startModelServer } from "./model-server.mjs";
import { id, pageOf } from "./page.mjs";
import { familyOf, kill, runs } from "./processes.mjs";
import { startServices } from "./services.mjs";
import { until } from "./wait.mjs";
import { connect, isListening } from "./webdriver.mjs";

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
  const application = binary("ATLAN_APP");
  let driver;

  function closeDriver() {
    if (driver?.pid && driver.exitCode === null && driver.signalCode === null) familyOf(driver.pid).forEach(kill);
    driver = undefined;
  }

  // Before the home folder is removed.
  t.after(closeDriver);
  const inherited = { ...process.env, XDG_CACHE_HOME: CACHE, ...extra };
  const { home, dataDir, env, atlan, configure } = await makeHome(t, inherited, { models });
  const services = await startServices(t);
  await configure({ ...services.settings, ...settings });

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
    dataDir,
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
