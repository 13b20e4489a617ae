import { createContext } from "svelte";
import { SvelteMap, SvelteSet } from "svelte/reactivity";
import type { Backend } from "../lib/backend";
import type {
  Entry,
  Event,
  FileKind,
  JsonValue,
  PageUpdate,
  Publisher,
  Tapped,
  Unfinished,
  Update,
} from "../lib/generated";
import { language, t } from "../lib/i18n/language.svelte";
import { messageText } from "../lib/i18n/messages";
import { wordingOf } from "../lib/i18n/wording";
import { innermost } from "../lib/journal";
import { later } from "../lib/later.svelte";
import { nextPaint } from "../lib/next-paint";
import { string } from "../lib/shape";
import { fromShared } from "../lib/uploads";
import { Day } from "../today/day.svelte";
import { Look } from "../today/look.svelte";
import { Chat } from "./chat.svelte";
import { Downloads } from "./downloads.svelte";
import { Errand } from "./errand.svelte";
import { Importer } from "./importer.svelte";
import { Navigation } from "./navigation.svelte";
import { Notice } from "./notice.svelte";
import { Recovery } from "./recovery.svelte";
import { Settings } from "./settings.svelte";
import { SignIns } from "./sign-ins.svelte";
import { Trial } from "./trial.svelte";
import { Unsent } from "./unsent";
import { Voice } from "./voice.svelte";
import { Waiting } from "./waiting.svelte";

const OPEN_TASK = "open-task";

/** Wires the backend's updates to the state that the screens share. Make it while a component starts. */
export class App {
  readonly backend: Backend;
  readonly notice = new Notice();
  readonly navigation = new Navigation(() => this.notice.leaveScreen());
  readonly signIns = new SignIns();
  readonly recovery = new Recovery(this);
  readonly voice = new Voice(this);
  readonly waiting = new Waiting();
  readonly chat: Chat;
  readonly day: Day;
  readonly downloads: Downloads;
  readonly errand: Errand;
  readonly events: Look;
  readonly importer: Importer;
  readonly settings: Settings;
  readonly trial: Trial;
  readonly unsent: Unsent;
  readonly weather: Look;
  /** The language and theme are known. */
  ready = $state(false);
  /** The first view is on the screen. Whatever it can do without waits for this, so as not to slow it. */
  painted = $state(false);
  firstRun = $state(false);
  modelReady = $state(true);
  platform = $state("");
  readonly onPhone = $derived(this.platform === "android" || this.platform === "ios");
  /** The App Store wants an explanation that precedes the system's permission prompt to lead only to that prompt. */
  readonly promptsOnlyContinue = $derived(this.platform === "ios");
  publisher = $state.raw<Publisher>({ privacy_url: null, takes_reports: false });
  /** The MCP servers whose tools are on screen. */
  readonly shownServers = new SvelteSet<string>();
  importReport = $state<string>();
  /** Rises whenever the list of conversations may have changed. */
  listVersion = $state(0);
  /** Rises whenever items, models or packs may have changed behind a screen's back. */
  dataVersion = $state(0);
  /** Rises whenever the calendar may have changed. */
  calendarVersion = $state(0);
  /** What is typed in the search. It stays while a hit is open. */
  searched = $state("");
  /** The runs heard from during each pending `overview`, whose answer is out of date for them. */
  #heard: string[][] = [];
  /** The skill that each run's next result comes from. */
  readonly #calling = new SvelteMap<string, string>();
  /** The runs of taps and errands, which are answered where they began and never wait anywhere else. */
  readonly #asides = new SvelteSet<string>();
  #started?: Promise<void>;

  constructor(backend: Backend) {
    this.backend = backend;
    this.unsent = new Unsent(backend);
    this.chat = new Chat(backend, this.notice);
    this.downloads = new Downloads(backend);
    this.errand = new Errand(backend);
    this.importer = new Importer(backend);
    this.settings = new Settings(backend);
    this.trial = new Trial(backend, this.notice);
    this.day = new Day(this);
    this.events = new Look(backend, "calendar_query", { when: "today" });
    this.weather = new Look(backend, "weather", {});
    // The backend lists only the runs that nobody drives, so a reload in the middle of one would lose it.
    const openTask = $derived(this.chat.active && this.chat.id);
    $effect(() => {
      if (!this.chat.loading) this.unsent.keep(OPEN_TASK, openTask);
    });
    const hasView = $derived(this.ready && !this.chat.loading && this.day.answered);
    $effect(() => {
      if (hasView && !this.painted) void nextPaint().then(() => this.#afterPaint());
    });
  }

  start(): void {
    this.#started = this.#load(this.notice.attempt(() => this.backend.subscribe((update) => this.#receive(update))));
  }

  #afterPaint(): void {
    if (this.painted) return;
    this.painted = true;
    // The first overview did not wait for the subscription, so an update between the two may be lost.
    void this.#readOverview();
    this.#loadExtras();
    void this.recovery.check();
    void this.notice.attempt(async () => {
      (await later.load()).warmUpMarkdown();
      wordingOf(language.current).whole();
    });
  }

  #loadExtras(): void {
    void this.notice.attempt(async () => (this.publisher = await this.backend.publisher()));
    // A failure here shows when the microphone is tapped.
    this.voice.load().catch(() => undefined);
  }

  /** For when the database was replaced. */
  async reload(): Promise<void> {
    this.notice.dismiss();
    this.show();
    this.weather.forget();
    this.#outdateAll();
    await this.#load();
    this.#loadExtras();
  }

  /** All that the first view needs is asked for at once. */
  async #load(subscribed?: Promise<unknown>): Promise<void> {
    const [unfinished, openTask] = await Promise.all([this.refresh(), this.unsent.read(OPEN_TASK, string), subscribed]);
    // Whoever has set up a model from the command line needs no introduction.
    this.firstRun = this.settings.rows.length > 0 && !this.settings.isOn("ui.welcomed") && !this.modelReady;
    this.ready = true;
    await this.chat.open(openTask ?? unfinished.at(-1)?.conversation);
  }

  #outdateAll(): void {
    this.listVersion++;
    this.dataVersion++;
    this.calendarVersion++;
  }

  /** Updates may be lost while the system has the web view suspended. */
  async wake(): Promise<void> {
    this.#outdateAll();
    await Promise.all([this.refresh(), this.chat.catchUp(), this.notice.attempt(() => this.errand.catchUp())]);
  }

  /** Erasing rewrites titles and entries in place, so no update tells of it. */
  async showErasure(): Promise<void> {
    this.listVersion++;
    // Its place may have come from the fact.
    this.weather.forget();
    await this.chat.reread();
  }

  /** With no id, shows Today, where a new conversation starts. With a run, opens the conversation there. */
  show(conversation?: string, run?: string): void {
    this.navigation.reset();
    void this.chat.open(conversation, run);
  }

  openSearch(): void {
    this.searched = "";
    this.navigation.reset("search");
  }

  /** Rejects if the backend refuses the value. `null` restores the default. */
  async saveSetting(key: string, value: string | null): Promise<void> {
    await this.backend.setSetting(key, value);
    await this.refresh();
  }

  /** A button's or a form's call of a skill. Rejects unless it works. `outside` marks its arguments as outside text. */
  async tap(skill: string, args: JsonValue, outside = false): Promise<Tapped> {
    const tapped = await this.backend.tap(skill, args, language.spoken, outside);
    this.dataVersion++;
    return tapped;
  }

  /** Says what a tap did, with the way to undo it. */
  offerUndo({ run, result }: Tapped, text = messageText(result.message, result.text)): void {
    const undo = { label: t("undo"), action: () => this.chat.undo(run, result.call_id) };
    this.notice.say(text, result.undoable ? undo : undefined);
  }

  async importFile(file: File, wanted: FileKind[]): Promise<void> {
    await this.notice.attempt(async () => {
      const outcome = await this.importer.import(file, wanted);
      const report = messageText(outcome);
      if (report.includes("\n")) this.importReport = report;
      else if (report) this.notice.say(report);
    });
    await this.wake();
  }

  exportFile(save: () => Promise<string | null>): Promise<boolean> {
    return this.notice.attempt(async () => {
      const path = await save();
      if (path) this.notice.say(t("saved-to", { path }));
    });
  }

  openLink(url: string): Promise<boolean> {
    return this.notice.attempt(() => this.backend.openLink(url));
  }

  openSystemSettings(): Promise<boolean> {
    return this.notice.attempt(() => this.backend.openSystemSettings());
  }

  /** Returns the runs that nobody is driving, in the backend's order: oldest first. */
  async refresh(): Promise<Unfinished[]> {
    const [unfinished] = await Promise.all([this.#readOverview(), this.notice.attempt(() => this.settings.load())]);
    return unfinished;
  }

  async #readOverview(): Promise<Unfinished[]> {
    const heard: string[] = [];
    let unfinished: Unfinished[] = [];
    this.#heard.push(heard);
    await this.notice.attempt(async () => {
      const overview = await this.backend.overview();
      this.platform = overview.platform.toLowerCase();
      unfinished = overview.unfinished.filter(({ run }) => !heard.includes(run));
      this.modelReady = overview.model_ready;
      this.chat.setUnfinished(unfinished);
      this.waiting.replace(
        unfinished.filter(({ run }) => !this.#asides.has(run)),
        heard,
      );
    });
    this.#heard = this.#heard.filter((other) => other !== heard);
    return unfinished;
  }

  #receive(update: PageUpdate): void {
    switch (update.kind) {
      case "entry":
        this.#receiveEntry(update.entry);
        break;
      case "compose":
      case "open":
        // These are replayed during start-up, which would otherwise open another conversation over them.
        void Promise.resolve()
          .then(() => this.#started)
          .then(() => this.#obey(update));
        break;
      case "items":
        this.dataVersion++;
        break;
      case "heard":
        this.voice.heard();
        break;
      case "delta":
        this.chat.streams.append(update.run, update.text);
        break;
      case "download":
        this.downloads.progress.set(update.model, update.progress);
        break;
    }
  }

  #receiveEntry(entry: Entry): void {
    const event = innermost(entry);
    const { type } = event;
    const { run } = entry;
    for (const heard of this.#heard) heard.push(run);
    if (type === "request" || type === "run_ended") this.listVersion++;
    if (type === "tool_result" || type === "undone") this.dataVersion++;
    this.chat.receive(entry);
    this.errand.receive(entry);
    this.#followEffects(run, event);
    this.#followWaiting(entry, event);
  }

  #followEffects(run: string, event: Event): void {
    if (event.type === "undone") this.calendarVersion++;
    if (event.type === "verdict" && event.allowed && event.cause !== "undo") this.#calling.set(run, event.skill);
    if (event.type !== "tool_result") return;
    const skill = this.#calling.get(run) ?? "";
    this.#calling.delete(run);
    if (skill === "memory_forget") void this.showErasure();
    if (/^calendar_(add|update|remove)$/.test(skill)) this.calendarVersion++;
  }

  #followWaiting(entry: Entry, event: Event): void {
    const { conversation, run } = entry;
    const isOpen = conversation === this.chat.id;
    if (entry.type === "request" && !isOpen && !entry.text && entry.attachments.length === 0) this.#asides.add(run);
    if (this.#asides.has(run)) {
      if (entry.type === "run_ended") this.#asides.delete(run);
      return;
    }
    this.waiting.receive(entry, event);
    const inView = conversation === this.errand.conversation || (isOpen && !this.navigation.screen);
    if (!inView && (event.type === "approval_requested" || event.type === "question")) {
      const offer = { label: t("open"), action: () => this.show(conversation), anywhere: true };
      this.notice.say(t("turn-waits-elsewhere"), offer);
    }
  }

  #obey(update: Extract<Update, { kind: "compose" | "open" }>): void {
    this.firstRun = false;
    this.show(update.kind === "open" ? update.conversation : undefined);
    if (update.kind === "open") return;
    this.chat.draft.add(update.text, { outside: true });
    void this.notice.attempt(async () =>
      this.chat.draft.attach((await this.backend.takeSharedFiles()).map(fromShared)),
    );
    if (update.listen) void this.voice.start();
  }
}

export const [useApp, provideApp] = createContext<App>();
