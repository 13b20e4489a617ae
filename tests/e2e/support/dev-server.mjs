// The real runtime behind the development server, which ATLAN_BROWSER names.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { binary, makeHome } from "./home.mjs";
import { startKeyStore } from "./key-store.mjs";
import { startServices } from "./services.mjs";

/**
 * The caller stores `services.settings` before it sends a request. Only with `keyStore` can a key be stored.
 * @param {import("./home.mjs").Scope} t
 * @param {string} pages
 */
export async function setUpDevServer(t, pages, { keyStore = false } = {}) {
  const program = binary("ATLAN_BROWSER");
  /** @type {import("node:child_process").ChildProcess | undefined} */
  let server;

  /** @param {NodeJS.Signals} signal */
  async function stop(signal = "SIGTERM") {
    if (server?.kill(signal)) await once(server, "exit");
  }

  t.after(() => stop("SIGKILL"));
  const services = await startServices(t);
  // Nothing else is inherited: no key, no display, and no session bus with the user's key store on it.
  const home = await makeHome(t, {
    TZ: process.env.TZ,
    DBUS_SESSION_BUS_ADDRESS: keyStore ? await startKeyStore(t) : "disabled:",
    HF_ENDPOINT: services.origin,
  });

  /** @returns {Promise<string>} The page's URL, with its token. */
  async function start() {
    server = spawn(program, [pages], { env: home.env, stdio: ["ignore", "pipe", "inherit"] });
    await once(server, "spawn");
    for await (const url of createInterface({ input: server.stdout })) return url;
    throw new Error("The development server ended before it printed its URL.");
  }

  return { ...home, services, start, stop };
}
