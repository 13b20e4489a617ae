import { SvelteSet } from "svelte/reactivity";
import { type Backend, RUNS_PER_PAGE } from "../lib/backend";
import type { Choice, Entry, Unfinished } from "../lib/generated";
import { Journal } from "../lib/journal";
import { openCall, openQuestion, type Turn } from "../lib/turn";
import { toUpload } from "../lib/uploads";
import type { Notice } from "./notice.svelte";
import { Streams } from "./streams.svelte";

const isFullPage = (entries: Entry[]) => entries.filter(({ type }) => type === "request").length >= RUNS_PER_PAGE;

/** The open conversation, and what the user can do in it. */
export class Chat {
  id: string = $state(crypto.randomUUID());
  turns = $state.raw<Turn[]>([]);
  loading = $state(true);
  hasEarlier = $state(false);
  draft = $state("");
  files = $state.raw<File[]>([]);
  sending = $state(false);
  readonly streams = new Streams();

  readonly #backend: Backend;
  readonly #notice: Notice;
  /** Runs that were cut off with the process, so that their entries still look live. */
  readonly #stalled = new SvelteSet<string>();
  #journal = new Journal();
  /** Moved only by reads: a live entry may arrive after earlier ones were lost. */
  #readUpTo?: number;

  readonly active = $derived(this.turns.findLast((turn) => this.isActive(turn)));
  /** The call whose question the composer answers. */
  readonly asking = $derived.by(() => {
    const call = this.active && openCall(this.active);
    return openQuestion(call) === undefined ? undefined : call;
  });
  readonly canSubmit = $derived(this.draft.trim() !== "" && !this.sending && (!this.active || !!this.asking));

  constructor(backend: Backend, notice: Notice) {
    this.#backend = backend;
    this.#notice = notice;
  }

  isActive(turn: Turn): boolean {
    return !turn.ended && !this.#stalled.has(turn.run);
  }

  isInterrupted(turn: Turn): boolean {
    return turn.ended ? turn.ended === "interrupted" : this.#stalled.has(turn.run);
  }

  setUnfinished(runs: Unfinished[]): void {
    this.#stalled.clear();
    for (const { run, phase } of runs) {
      if (phase !== "awaiting_approval" && phase !== "awaiting_answer") this.#stalled.add(run);
    }
  }

  /** With no id, starts a new conversation. */
  async open(id?: string): Promise<void> {
    this.id = id ?? crypto.randomUUID();
    this.#journal = new Journal();
    this.#readUpTo = undefined;
    this.turns = [];
    this.hasEarlier = false;
    this.loading = id !== undefined;
    if (id !== undefined) await this.catchUp();
  }

  async catchUp(): Promise<void> {
    const [journal, after] = [this.#journal, this.#readUpTo];
    await this.#notice.attempt(async () => {
      const entries = await this.#backend.entries(this.id, { after });
      if (journal !== this.#journal) return;
      const wasOpen = !this.loading;
      this.#readUpTo = entries.at(-1)?.seq ?? after ?? 0;
      if (after === undefined) this.hasEarlier = isFullPage(entries);
      for (const entry of this.#merge(entries)) if (wasOpen) this.streams.settle(entry);
    });
    if (journal === this.#journal) this.loading = false;
  }

  async showEarlier(): Promise<void> {
    const journal = this.#journal;
    await this.#notice.attempt(async () => {
      const entries = await this.#backend.entries(this.id, { before: this.turns[0]?.seq });
      if (journal !== this.#journal) return;
      this.hasEarlier = isFullPage(entries);
      this.#merge(entries);
    });
  }

  receive(entry: Entry): void {
    this.streams.settle(entry);
    if (showsDriving(entry)) this.#stalled.delete(entry.run);
    if (entry.conversation === this.id) this.#merge([entry]);
  }

  /** Sends the draft as a request or an answer. It is cleared only once the backend has it. */
  async submit(): Promise<void> {
    if (!this.canSubmit) return;
    const { id, draft, files, active, asking } = this;
    this.sending = true;
    this.#notice.dismiss();
    await this.#notice.attempt(async () => {
      if (active && asking) {
        await this.#backend.answer(active.run, asking.id, draft.trim());
      } else {
        await this.#backend.send(id, draft.trim(), await Promise.all(files.map(toUpload)));
        this.files = this.files.filter((file) => !files.includes(file));
      }
      // Whatever was typed in the meantime stays.
      if (this.draft.startsWith(draft)) this.draft = this.draft.slice(draft.length);
    });
    this.sending = false;
  }

  approve(run: string, callId: string, choice: Choice): Promise<boolean> {
    return this.#notice.attempt(() => this.#backend.approve(run, callId, choice));
  }

  stop(run: string): Promise<boolean> {
    return this.#notice.attempt(() => this.#backend.stop(run));
  }

  resume(run: string): Promise<boolean> {
    return this.#notice.attempt(async () => {
      await this.#backend.resume(run);
      this.#stalled.delete(run);
    });
  }

  undo(run: string, callId: string): Promise<boolean> {
    return this.#notice.attempt(async () => this.#notice.say(await this.#backend.undo(run, callId)));
  }

  callSkill(skill: string, args: unknown): Promise<boolean> {
    return this.#notice.attempt(() => this.#backend.callSkill(this.id, skill, args));
  }

  #merge(entries: Entry[]): Entry[] {
    const fresh = this.#journal.merge(entries);
    if (fresh.length > 0) this.turns = this.#journal.turns();
    return fresh;
  }
}

/** An undo is written to a run without anyone driving it. */
function showsDriving(entry: Entry): boolean {
  return entry.type !== "undone" && !(entry.type === "verdict" && entry.cause === "undo");
}
