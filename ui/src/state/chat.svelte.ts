import { SvelteSet } from "svelte/reactivity";
import type { Backend } from "../lib/backend";
import { type Entry, type Event, type JsonValue, RUNS_PER_PAGE, type Unfinished } from "../lib/generated";
import { messageText } from "../lib/i18n/messages";
import { Journal } from "../lib/journal";
import type { Reading } from "../lib/readings";
import { showsScreen } from "../lib/screen";
import { callsOf, openCall, openQuestion, type Turn } from "../lib/turn";
import { toUpload } from "../lib/uploads";
import { windowStart } from "../lib/window";
import { now } from "./clock";
import { Draft } from "./draft.svelte";
import type { Notice } from "./notice.svelte";
import { Streams } from "./streams.svelte";

const WINDOWS_PER_TAP = 3;
const LONG_SILENCE_SECONDS = 8;

const isFullPage = (entries: Entry[]) => entries.filter(({ type }) => type === "request").length >= RUNS_PER_PAGE;

/** The open conversation, and what the user can do in it. */
export class Chat {
  id: string = $state(crypto.randomUUID());
  loading = $state(true);
  sending = $state(false);
  /** The run that the transcript opens at, and points out. */
  found = $state<string>();
  readonly draft: Draft;
  readonly streams = new Streams();
  /** The runs that have ended since the app opened, and whose cause the user has not yet gone to see to. */
  readonly justEnded = new SvelteSet<string>();

  readonly #backend: Backend;
  readonly #notice: Notice;
  /** Runs that were cut off with the process, so that their entries still look live. */
  readonly #stalled = new SvelteSet<string>();
  readonly #work: Record<string, unknown> = {};
  #journal = new Journal();
  /** A journal is not reactive, so each change of it comes in a new box. */
  #latest = $state.raw({ journal: this.#journal });
  /** Moved only by reads: a live entry may arrive after earlier ones were lost. */
  #readUpTo?: number;
  #shownFrom = $state(0);
  #hasEarlierPage = $state(false);

  readonly turns = $derived(this.#latest.journal.turns());
  readonly shownTurns = $derived(this.turns.filter(({ seq }) => seq >= this.#shownFrom));
  readonly hasEarlier = $derived(this.#hasEarlierPage || this.shownTurns.length < this.turns.length);

  readonly active = $derived(this.turns.findLast((turn) => this.isActive(turn)));
  /** The last run that has read or worked another app's screen. */
  readonly latestOnScreen = $derived(this.turns.findLast((turn) => callsOf(turn).some(showsScreen))?.run);
  /** For how many seconds a remote model has sent no text. */
  readonly silence = $derived.by(() => {
    const { active, streams } = this;
    if (!active?.awaited || active.stopping) return 0;
    const since = streams.grownAt.get(active.run) ?? Date.parse(active.awaited.since);
    return Math.floor((now() - since) / 1000);
  });
  /** That model's name, once its silence is long. */
  readonly silentModel = $derived(this.silence >= LONG_SILENCE_SECONDS ? this.active?.awaited?.model : undefined);
  /** The call whose question the composer answers. */
  readonly asking = $derived.by(() => {
    const call = this.active && openCall(this.active);
    return openQuestion(call) === undefined ? undefined : call;
  });
  /** An answer cannot be marked as outside text, so such text is never sent as one. */
  readonly canSubmit = $derived.by(() => {
    const { draft } = this;
    if (this.sending) return false;
    return this.active ? !!this.asking && draft.text.trim() !== "" && !draft.outside : draft.request !== "";
  });

  constructor(backend: Backend, notice: Notice) {
    this.#backend = backend;
    this.#notice = notice;
    this.draft = new Draft(backend, notice);
  }

  isActive(turn: Turn): boolean {
    return !turn.ended && !this.#stalled.has(turn.run);
  }

  isInterrupted(turn: Turn): boolean {
    return turn.ended ? turn.ended === "interrupted" : this.#stalled.has(turn.run);
  }

  isLatest(turn: Turn): boolean {
    return turn.run === this.turns.at(-1)?.run;
  }

  /** What the user is doing with one call. It is made once, and outlasts the components that show it. */
  workOn<T>(run: string, callId: string, make: () => T): T {
    return (this.#work[`${run} ${callId}`] ??= make()) as T;
  }

  setUnfinished(runs: Unfinished[]): void {
    this.#stalled.clear();
    for (const { run, phase } of runs) {
      if (phase !== "awaiting_approval" && phase !== "awaiting_answer") this.#stalled.add(run);
    }
  }

  /** With no id, starts a new conversation. With a run, opens it there. */
  async open(id?: string, run?: string): Promise<void> {
    this.#notice.leaveScreen();
    this.found = run;
    this.id = id ?? crypto.randomUUID();
    this.#journal = new Journal();
    this.#readUpTo = undefined;
    this.#latest = { journal: this.#journal };
    this.#shownFrom = 0;
    this.#hasEarlierPage = false;
    this.loading = id !== undefined;
    if (id !== undefined) await this.catchUp();
  }

  async catchUp(): Promise<void> {
    const [journal, after] = [this.#journal, this.#readUpTo];
    await this.#notice.attempt(async () => {
      const entries = await this.#backend.entries(this.id, after ?? null, null);
      if (journal !== this.#journal) return;
      const wasOpen = !this.loading;
      this.#readUpTo = entries.at(-1)?.seq ?? after ?? 0;
      if (after === undefined) this.#hasEarlierPage = isFullPage(entries);
      for (const entry of this.#merge(entries)) if (wasOpen) this.streams.settle(entry);
      if (!wasOpen) await this.#showOpening();
    });
    if (journal !== this.#journal) return;
    this.loading = false;
    const run = this.active?.run;
    if (run) await this.#notice.attempt(() => this.streams.restore(run, () => this.#backend.streamed(run)));
  }

  /** Shows the latest turns, and as many earlier ones as it takes to reach the one that was found. */
  async #showOpening(): Promise<void> {
    const [journal, run] = [this.#journal, this.found];
    const found = () => this.turns.find((turn) => turn.run === run);
    while (run !== undefined && !found() && this.#hasEarlierPage) {
      await this.#loadEarlier();
      if (journal !== this.#journal) return;
    }
    this.#shownFrom = Math.min(windowStart(this.turns), found()?.seq ?? Infinity);
  }

  async #loadEarlier(): Promise<void> {
    const journal = this.#journal;
    const entries = await this.#backend.entries(this.id, null, this.turns[0]?.seq ?? null);
    if (journal !== this.#journal) return;
    this.#shownFrom = this.turns[0]?.seq ?? 0;
    this.#hasEarlierPage = isFullPage(entries);
    this.#merge(entries);
  }

  /** Reads again all that is loaded, and keeps the user's place in it. */
  async reread(): Promise<void> {
    const [journal, [first]] = [this.#journal, this.turns];
    if (!first) return;
    await this.#notice.attempt(async () => {
      const entries = await this.#backend.entries(this.id, first.seq - 1, null);
      if (journal !== this.#journal) return;
      journal.replace(entries);
      this.#latest = { journal };
    });
  }

  async showEarlier(): Promise<void> {
    const journal = this.#journal;
    await this.#notice.attempt(async () => {
      if (this.shownTurns.length === this.turns.length) await this.#loadEarlier();
      if (journal !== this.#journal) return;
      this.#shownFrom = windowStart(
        this.turns.filter(({ seq }) => seq < this.#shownFrom),
        WINDOWS_PER_TAP,
      );
    });
  }

  receive(entry: Entry): void {
    this.streams.settle(entry);
    if (entry.type === "run_ended" && entry.status === "interrupted") this.justEnded.add(entry.run);
    if (showsDriving(entry)) this.#stalled.delete(entry.run);
    if (entry.conversation === this.id) this.#merge([entry]);
  }

  /** Sends the draft as a request or an answer. It is cleared only once the backend has it. */
  async submit(): Promise<void> {
    if (!this.canSubmit) return;
    const { id, draft, active, asking } = this;
    const { request, outside } = draft;
    const files = asking ? [] : draft.files;
    const deliver = async () =>
      active && asking
        ? this.#backend.answer(active.run, asking.id, request)
        : this.#backend.send(id, request, await Promise.all(files.map(toUpload)), outside);
    await this.#start(() => draft.send(id, this.#journal.lastSeq, files, deliver));
  }

  /** Leaves the draft alone. */
  send(text: string): Promise<boolean> {
    return this.#start(() => this.#backend.send(this.id, text, [], false));
  }

  resend(run: string, text: string): Promise<boolean> {
    return this.#start(() => this.#backend.resend(run, text));
  }

  choose({ skill, args }: Reading): Promise<boolean> {
    return this.#start(() => this.#backend.callSkill(this.id, skill, args));
  }

  async #start(command: () => Promise<unknown>): Promise<boolean> {
    this.sending = true;
    this.#notice.dismiss();
    const sent = await this.#notice.attempt(command);
    this.sending = false;
    return sent;
  }

  stop(run: string): Promise<boolean> {
    return this.#notice.attempt(() => this.#backend.stop(run));
  }

  goOnLocally(run: string): Promise<boolean> {
    return this.#notice.attempt(() => this.#backend.goOnLocally(run));
  }

  resume(run: string): Promise<boolean> {
    return this.#notice.attempt(async () => {
      await this.#backend.resume(run);
      this.#stalled.delete(run);
    });
  }

  undo(run: string, callId: string): Promise<boolean> {
    return this.#notice.attempt(async () => this.#notice.say(messageText(await this.#backend.undo(run, callId))));
  }

  callSkill(skill: string, args: JsonValue): Promise<boolean> {
    return this.#notice.attempt(() => this.#backend.callSkill(this.id, skill, args));
  }

  #merge(entries: Entry[]): Entry[] {
    const fresh = this.#journal.merge(entries);
    if (fresh.length > 0) this.#latest = { journal: this.#journal };
    return fresh;
  }
}

/** An undo is written to a run without anyone driving it. */
function showsDriving(event: Event): boolean {
  if (event.type === "worker") return showsDriving(event.event);
  return event.type !== "undone" && !(event.type === "verdict" && event.cause === "undo");
}
