import { render, screen } from "@testing-library/svelte";
import { tick } from "svelte";
import { vi } from "vitest";
import App from "../src/App.svelte";
import { type Backend, RUNS_PER_PAGE } from "../src/lib/backend";
import type { Entry, Event, Phase, Update } from "../src/lib/generated";
import { entriesOf } from "./events";

/** A journal in memory, with a spy for every command. */
export function fakeBackend() {
  const journal: Entry[] = [];
  let listener: ((update: Update) => void) | undefined;
  let conversation = "chat";

  const spy = <K extends keyof Backend>(value?: Awaited<ReturnType<Backend[K]>>) =>
    vi.fn<Backend[K]>((() => Promise.resolve(value)) as Backend[K]);

  const backend = {
    subscribe: vi.fn<Backend["subscribe"]>(async (onUpdate) => void (listener = onUpdate)),
    overview: spy<"overview">({ model_ready: true, unfinished: [] }),
    entries: vi.fn<Backend["entries"]>(async (id, { after, before = Infinity }) => {
      const all = journal.filter((entry) => entry.conversation === id);
      if (after !== undefined) return all.filter(({ seq }) => seq > after);
      const requests = all.filter(({ type, seq }) => type === "request" && seq < before).slice(-RUNS_PER_PAGE);
      return all.filter((entry) => requests.some(({ run }) => run === entry.run));
    }),
    send: spy<"send">("run"),
    approve: spy<"approve">(),
    answer: spy<"answer">(),
    stop: spy<"stop">(),
    resume: spy<"resume">(),
    undo: spy<"undo">("Taken back."),
    callSkill: spy<"callSkill">("direct"),
    openLink: spy<"openLink">(),
    conversations: spy<"conversations">([]),
    renameConversation: spy<"renameConversation">(),
    deleteConversation: spy<"deleteConversation">(),
    skills: spy<"skills">([]),
    audit: spy<"audit">([]),
    settings: spy<"settings">([]),
    setSetting: spy<"setSetting">(),
    models: spy<"models">([]),
    pullModel: spy<"pullModel">(),
    pausePull: spy<"pausePull">(),
    removeModel: spy<"removeModel">(),
  } satisfies Backend;

  /** Writes without telling the UI, as when the web view is suspended. */
  function record(events: Event[], run = "run"): Entry[] {
    const entries = entriesOf(events, run, journal.length + 1, conversation);
    journal.push(...entries);
    return entries;
  }

  async function push(...updates: Update[]): Promise<void> {
    for (const update of updates) listener?.(update);
    await tick();
  }

  return {
    ...backend,
    record,
    push,
    emit: (events: Event[], run?: string) =>
      push(...record(events, run).map((entry): Update => ({ kind: "entry", entry }))),

    leaveUnfinished(phase: Phase, run = "run"): void {
      backend.overview.mockResolvedValue({
        model_ready: true,
        unfinished: [{ run, conversation, request: "", phase }],
      });
    },

    /** Starts the app. Later events go to the conversation that it opened. */
    async launch(): Promise<void> {
      render(App, { backend });
      await screen.findAllByTestId(/^(welcome|transcript)$/);
      await wake();
      conversation = backend.entries.mock.lastCall?.[0] ?? conversation;
    },
  };
}

export const settled = () => new Promise((resolve) => setTimeout(resolve));

export async function wake(): Promise<void> {
  document.dispatchEvent(new window.Event("visibilitychange"));
  await settled();
}

export async function launched() {
  const backend = fakeBackend();
  await backend.launch();
  return backend;
}
