// The app on the real runtime, through the HTTP transport, in a fresh home folder.
import { cleanup } from "@testing-library/svelte";
import { onTestFinished } from "vitest";
import { setUpDevServer } from "../../../tests/e2e/support/dev-server.mjs";
import type { Scope } from "../../../tests/e2e/support/home.mjs";
import { startModelServer } from "../../../tests/e2e/support/model-server.mjs";
import type { Backend } from "../../src/lib/backend";
import type { Entry, Event, JsonValue, Kind, Policy, RunStatus } from "../../src/lib/generated";
import { httpBackend } from "../../src/transports/http";
import { awaited, becomes, open, settled } from "../page";

export const LOST = "The development server does not answer; start it again, and open the URL that it prints.";

/** It is about noon there whenever the tests run, so that there is some of the day left. */
export const ZONE_AT_NOON = ((hours) => `Etc/GMT${hours < 0 ? "" : "+"}${hours}`)(new Date().getUTCHours() - 12);

type Settings = Record<string, string>;

/** The running test, as the loopback servers know one. */
export function thisTest(): Scope {
  const cleanUps: (() => unknown)[] = [];
  onTestFinished(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });
  return { after: (cleanUp) => void cleanUps.push(cleanUp) };
}

export class Runtime {
  /** For a test's own reads and preparations too. */
  backend!: Backend;
  readonly server: Awaited<ReturnType<typeof setUpDevServer>>;
  #dropped?: string;
  #hung?: { path: string; arrives: boolean; reached: (path: string) => void; end?: () => void };

  constructor(server: Runtime["server"]) {
    this.server = server;
  }

  async start(): Promise<void> {
    const url = await this.server.start();
    this.backend = new Proxy(
      httpBackend(url, (address, init) => this.#request(address, init)),
      {
        get:
          (backend, name) =>
          (...args: unknown[]) =>
            awaited(Reflect.get(backend, name)(...args)),
      },
    );
  }

  async #request(address: string, init: RequestInit): Promise<Response> {
    const { origin, pathname } = new URL(address);
    if (pathname === this.#dropped) {
      this.#dropped = undefined;
      throw new Error("The connection was dropped.");
    }
    const deliver = () => fetch(address, { ...init, headers: { ...init.headers, origin } });
    const hung = this.#hung;
    if (pathname !== hung?.path) return deliver();
    if (hung.arrives) await deliver();
    hung.reached(pathname);
    return new Promise((_, reject) => (hung.end = reject));
  }

  async launch(): Promise<this> {
    await open(this.backend);
    return this;
  }

  /** Ends the runtime as a phone does, with no warning, and starts the app again. */
  async relaunch(): Promise<void> {
    cleanup();
    await this.server.stop("SIGKILL");
    this.#hung?.end?.();
    this.#hung = undefined;
    await settled();
    await this.start();
    await this.launch();
  }

  /** Loads the page again, while the runtime goes on. */
  async reload(): Promise<void> {
    cleanup();
    await this.launch();
  }

  /** The next call of that command does not reach the runtime, and fails with `LOST`. */
  drop(command: string): void {
    this.#dropped = `/commands/${command}`;
  }

  /** That command gets no answer until `relaunch`, whether or not it `arrives` at the runtime. */
  hang(command: string, arrives: boolean, reached: (path: string) => void): void {
    this.#hung = { path: `/commands/${command}`, arrives, reached };
  }

  async set(settings: Settings): Promise<void> {
    for (const [key, value] of Object.entries(settings)) await this.backend.setSetting(key, value);
  }

  async setting(key: string): Promise<string | undefined> {
    return (await this.backend.settings()).find((row) => row.key === key)?.value;
  }

  async policy(skill: string): Promise<Policy | null | undefined> {
    return (await this.backend.skills()).find(({ name }) => name === skill)?.policy;
  }

  /** The texts of the stored items, sorted. */
  async texts(kind: Kind): Promise<string[]> {
    return (await this.backend.items(kind, "", 100, "en")).items.map(({ text }) => text).sort();
  }

  /** What the journal holds of that type, in the latest conversation. */
  async events<T extends Event["type"]>(type: T): Promise<(Entry & { type: T })[]> {
    const [latest] = await this.backend.conversations("");
    const entries = latest ? await this.backend.entries(latest.id, 0, null) : [];
    return entries.filter((entry): entry is Entry & { type: T } => entry.type === type);
  }

  async requests(): Promise<string[]> {
    return (await this.events("request")).map(({ text }) => text);
  }

  /** Calls a skill that does not ask, in a conversation that no list shows. */
  async call(skill: string, args: JsonValue, ending: RunStatus = "completed"): Promise<void> {
    const conversation = crypto.randomUUID();
    await this.backend.callSkill(conversation, skill, args);
    const last = async () => (await this.backend.entries(conversation, 0, null)).at(-1);
    await becomes(() => last().then((entry) => entry?.type === "run_ended" && entry.status), ending);
  }
}

/** With no model, and past the first run. The app is not open yet. */
export async function started(settings: Settings = {}, { keyStore = false } = {}): Promise<Runtime> {
  // The pages come from jsdom, so any folder serves.
  const runtime = new Runtime(await setUpDevServer(thisTest(), import.meta.dirname, { keyStore }));
  await runtime.start();
  await runtime.set({
    ...runtime.server.services.settings,
    "ui.welcomed": "true",
    "run.skill_timeout": "120",
    ...settings,
  });
  return runtime;
}

export const launched = async (settings: Settings = {}): Promise<Runtime> => (await started(settings)).launch();

/** Opens the app with a model that follows the script. */
export async function scripted(script: unknown[], settings: Settings = {}): Promise<Runtime> {
  const model = await startModelServer(thisTest(), script);
  return launched({ ...model.settings, ...settings });
}
