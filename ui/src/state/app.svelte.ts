import { createContext } from "svelte";
import type { Backend } from "../lib/backend";
import type { Unfinished, Update } from "../lib/generated";
import { Chat } from "./chat.svelte";
import { Downloads } from "./downloads.svelte";
import { Navigation } from "./navigation.svelte";
import { Notice } from "./notice.svelte";

/** Wires the backend's updates to the state that the screens share. */
export class App {
  readonly backend: Backend;
  readonly notice = new Notice();
  readonly navigation = new Navigation();
  readonly chat: Chat;
  readonly downloads: Downloads;
  modelReady = $state(true);
  /** Rises whenever the list of conversations may have changed. */
  listVersion = $state(0);
  /** The runs heard from during each pending `overview`, whose answer is out of date for them. */
  #heard: string[][] = [];

  constructor(backend: Backend) {
    this.backend = backend;
    this.chat = new Chat(backend, this.notice);
    this.downloads = new Downloads(backend);
  }

  async start(): Promise<void> {
    await this.notice.attempt(() => this.backend.subscribe((update) => this.#receive(update)));
    const unfinished = await this.refresh();
    await this.chat.open(unfinished.at(-1)?.conversation);
  }

  /** Updates may be lost while the system has the web view suspended. */
  async wake(): Promise<void> {
    this.listVersion++;
    await Promise.all([this.refresh(), this.chat.catchUp()]);
  }

  /** Returns the runs that nobody is driving, in the backend's order: oldest first. */
  async refresh(): Promise<Unfinished[]> {
    const heard: string[] = [];
    let unfinished: Unfinished[] = [];
    this.#heard.push(heard);
    await this.notice.attempt(async () => {
      const overview = await this.backend.overview();
      unfinished = overview.unfinished.filter(({ run }) => !heard.includes(run));
      this.modelReady = overview.model_ready;
      this.chat.setUnfinished(unfinished);
    });
    this.#heard = this.#heard.filter((other) => other !== heard);
    return unfinished;
  }

  #receive(update: Update): void {
    switch (update.kind) {
      case "entry":
        for (const heard of this.#heard) heard.push(update.entry.run);
        if (update.entry.type === "request") this.listVersion++;
        this.chat.receive(update.entry);
        break;
      case "delta":
        this.chat.streams.append(update.run, update.text);
        break;
      case "download":
        this.downloads.progress.set(update.model, update.progress);
        break;
    }
  }
}

export const [useApp, provideApp] = createContext<App>();
