// The real app and command line, sharing a fresh data folder. ATLAN_APP and ATLAN_CLI name the two binaries.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { id, pageOf } from "./page.mjs";
import { familyOf, kill, runs } from "./processes.mjs";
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

export async function setUpApp(t, settings = {}) {
  const [application, cli] = [binary("ATLAN_APP"), binary("ATLAN_CLI")];
  const dataDir = await mkdtemp(join(tmpdir(), "atlan-e2e-"));
  const atlan = async (...args) => (await promisify(execFile)(cli, ["--data-dir", dataDir, ...args])).stdout;
  let driver;

  function closeDriver() {
    if (driver?.pid && driver.exitCode === null && driver.signalCode === null) familyOf(driver.pid).forEach(kill);
    driver = undefined;
  }

  t.after(async () => {
    closeDriver();
    await rm(dataDir, { recursive: true, force: true, maxRetries: 5 });
  });
  for (const [key, value] of Object.entries(settings)) await atlan("config", "set", key, value);

  return {
    async launch() {
      // A driver serves one window, and does not recover when that is killed.
      closeDriver();
      const [port, nativePort] = await twoFreePorts();
      const env = { ...process.env, ATLAN_DATA_DIR: dataDir };
      driver = spawn("tauri-driver", ["--port", port, "--native-port", nativePort], {
        env,
        stdio: ["ignore", "ignore", "inherit"],
      });
      await once(driver, "spawn");
      const url = `http://127.0.0.1:${port}`;
      await until("tauri-driver", () => isListening(url));
      const page = pageOf(await connect(url, { "tauri:options": { application } }));
      await page.see(`${id("welcome")}, ${id("transcript")}`);
      return page;
    },

    /** Ends the app as a phone does, with no warning. */
    async kill() {
      const pid = familyOf(driver.pid).find((member) => runs(member, application));
      if (!pid) throw new Error("The app is not running.");
      kill(pid);
      await until("the app to end", () => !runs(pid, application));
    },

    async memos() {
      const lines = (await atlan("--json", "call", "memo_search", "{}")).trim().split("\n");
      const result = lines.map((line) => JSON.parse(line)).find(({ type }) => type === "tool_result");
      return result.data.memos.map(({ text }) => text);
    },
  };
}
