// A key store of the test's own: GNOME Keyring on a private bus, with its files in a fresh folder.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { until } from "./wait.mjs";

/**
 * It names no folder of services, so the bus starts nothing that the system has installed.
 * @param {string} folder
 */
const busConfig = (folder) => `<busconfig>
  <type>session</type>
  <listen>unix:path=${join(folder, "bus")}</listen>
  <auth>EXTERNAL</auth>
  <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>`;

/**
 * @param {import("./home.mjs").Scope} t
 * @returns {Promise<string>} The address of its bus.
 */
export async function startKeyStore(t) {
  const folder = await mkdtemp(join(tmpdir(), "atlan-keys-"));
  // Nothing else is inherited, so nothing leads to the user's own bus or keyring.
  const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, DBUS_SESSION_BUS_ADDRESS: "disabled:" };
  /** @type {import("node:child_process").ChildProcess[]} */
  const daemons = [];
  t.after(async () => {
    for (const daemon of daemons.reverse()) if (daemon.kill("SIGKILL")) await once(daemon, "exit");
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  /**
   * @param {string} program
   * @param {string[]} args
   */
  async function start(program, ...args) {
    const daemon = spawn(program, args, { env, stdio: ["pipe", "pipe", "ignore"] });
    await once(daemon, "spawn").catch((cause) => {
      throw new Error(`${program} did not start; install dbus and gnome-keyring, or use scripts/test.`, { cause });
    });
    daemons.push(daemon);
    return daemon;
  }

  const config = join(folder, "bus.conf");
  await writeFile(config, busConfig(folder));
  const bus = await start("dbus-daemon", `--config-file=${config}`, "--nofork", "--print-address");
  const { value: address } = await createInterface({ input: bus.stdout })[Symbol.asyncIterator]().next();
  if (!address) throw new Error("The bus ended before it printed its address.");
  env.DBUS_SESSION_BUS_ADDRESS = address;

  const keyring = await start("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets");
  keyring.stdin.end("password");
  const service = ["--session", "--print-reply", "--dest=org.freedesktop.secrets", "/org/freedesktop/secrets"];
  const defaultKeyring = [...service, "org.freedesktop.Secret.Service.ReadAlias", "string:default"];
  await until("the key store", () =>
    promisify(execFile)("dbus-send", defaultKeyring, { env }).then(
      ({ stdout }) => stdout.includes("/collection/"),
      () => false,
    ),
  );
  return address;
}
