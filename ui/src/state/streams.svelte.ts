import { SvelteMap } from "svelte/reactivity";
import type { Entry } from "../lib/generated";

const SUPERSEDING: Entry["type"][] = ["thinking", "plan", "tool_call", "reply", "run_ended"];

/** The text that models are still writing, by run. What is shown changes at most once a frame. */
export class Streams {
  readonly shown = new SvelteMap<string, string>();
  /** When each run's text last grew. */
  readonly grownAt = new SvelteMap<string, number>();
  #pending: { run: string; text: string }[] = [];

  append(run: string, text: string): void {
    if (this.#pending.push({ run, text }) === 1) requestAnimationFrame(() => this.#flush());
  }

  /** Drops a run's text once an entry has taken its place. */
  settle({ run, type }: Entry): void {
    if (!SUPERSEDING.includes(type)) return;
    this.#pending = this.#pending.filter((delta) => delta.run !== run);
    this.shown.delete(run);
    this.grownAt.delete(run);
  }

  #flush(): void {
    for (const { run, text } of this.#pending.splice(0)) {
      this.shown.set(run, (this.shown.get(run) ?? "") + text);
      this.grownAt.set(run, Date.now());
    }
  }
}
