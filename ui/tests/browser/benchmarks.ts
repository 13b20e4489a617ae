// Runs in the page. Each benchmark fills a backend, and measures once the app is up.
import type { Backend } from "../../src/lib/backend";
import type { Event } from "../../src/lib/generated";
import { call, decision, ended, reply, request, result, thinking } from "../events";
import { memoryBackend } from "../memory-backend";
import { conversationsIn } from "./conversations";

interface Benchmark {
  backend: Backend;
  measure: () => Promise<Record<string, number>>;
}

const EVENTS = 5000;
const CHARACTERS_PER_FRAME = 60;
const SECTION = `## A heading\n\nSome **bold** words, some \`code\` and [a link](https://example.com). ${"Plain words follow. ".repeat(12)}\n\n- one\n- two\n  - nested\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n\`\`\`js\nconst a = 1;\n\`\`\`\n\n`;

/** Resolves after the next frame has been laid out and painted. */
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const find = (id: string) => document.querySelector(`[data-testid="${id}"]`);

function runOf(events: number): Event[] {
  const forecast = conversationsIn((en) => en).task?.[0]?.find((event) => event.type === "tool_result");
  const steps = Array.from({ length: Math.ceil((events - 4) / 6) }, (_, index): Event[] => [
    thinking,
    decision(),
    call(`${index}`, "weather"),
    { type: "resolved", call_id: `${index}`, action: { summary: "Weather", detail: null } },
    { type: "verdict", call_id: `${index}`, skill: "weather", allowed: true, cause: "default" },
    result(`${index}`, "Rain.", { data: forecast?.data }),
  ]);
  return [request("What is the weather?"), ...steps.flat(), thinking, reply(SECTION), ended()];
}

function opening(runs: number, runsPerPage?: number): Benchmark {
  const { backend, record, notify } = memoryBackend(runsPerPage);
  let stored = 0;
  let read = 0;
  for (let run = 0; run < runs; run++) stored += record(runOf(EVENTS / runs), `${run}`, "long").length;
  return {
    backend: {
      ...backend,
      // Entries cross the real bridge as JSON.
      async entries(...range) {
        const entries = await backend.entries(...range);
        read += entries.length;
        return JSON.parse(JSON.stringify(entries));
      },
    },
    async measure() {
      const start = performance.now();
      notify({ kind: "open", conversation: "long" });
      do await painted();
      while (!find("reply"));
      return { "events stored": stored, "events read": read, "ms to open": performance.now() - start };
    },
  };
}

function streaming(text: string): Benchmark {
  const { backend, record, notify } = memoryBackend();
  const emit = (...events: Event[]) =>
    record(events, "run", "long").forEach((entry) => notify({ kind: "entry", entry }));
  return {
    backend,
    async measure() {
      notify({ kind: "open", conversation: "long" });
      await painted();
      emit(request("Write at length"), thinking);
      await painted();
      const longTasks: number[] = [];
      new PerformanceObserver((list) => longTasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
        type: "longtask",
      });
      let longest = 0;
      /** From the start of a frame to the first task after its paint. */
      const frame = (act: () => void) =>
        new Promise<void>((resolve) => {
          let start = 0;
          requestAnimationFrame(() => {
            start = performance.now();
            setTimeout(() => {
              longest = Math.max(longest, performance.now() - start);
              resolve();
            });
          });
          act();
        });
      for (let at = 0; at < text.length; at += CHARACTERS_PER_FRAME) {
        await frame(() => notify({ kind: "delta", run: "run", text: text.slice(at, at + CHARACTERS_PER_FRAME) }));
      }
      await frame(() => requestAnimationFrame(() => emit(reply(text), ended())));
      await painted();
      if (!find("reply")) throw new Error("The reply was not drawn.");
      return { characters: text.length, "tasks over 50 ms": longTasks.length, "longest frame in ms": longest };
    },
  };
}

export const benchmarks: Record<string, () => Benchmark> = {
  "open: 500 runs, paged": () => opening(500),
  "open: 30 runs in one page": () => opening(30),
  "open: 500 runs in one page": () => opening(500, Infinity),
  "open: one run": () => opening(1),
  "stream: mixed Markdown": () => streaming(SECTION.repeat(50)),
  "stream: one list": () => streaming("- An item with **bold** words and a little more text\n".repeat(150)),
};
