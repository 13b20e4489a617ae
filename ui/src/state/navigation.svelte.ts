import { untrack } from "svelte";
import type { ItemView, Kind } from "../lib/generated";

export type Screen =
  | Kind
  | "search"
  | "settings"
  | "models"
  | "permissions"
  | "packs"
  | "servers"
  | "calendars"
  | "services"
  | "data"
  | "audit"
  | "health"
  | "advanced";

/** What a library screen opens at. `found` is the text to point out in the item. */
export interface Target {
  list?: string;
  item?: ItemView;
  found?: string;
}

interface Layer {
  kind: Screen | "drawer" | "sheet" | "step";
  target?: Target;
  onclose?: () => void;
}

const isScreen = (kind: Layer["kind"]): kind is Screen => kind !== "drawer" && kind !== "sheet" && kind !== "step";
const topScreen = (layers: Layer[]) => layers.findLast(({ kind }) => isScreen(kind));

/** What lies over the chat. Each layer has a history entry, so that Android's back button closes the top one. */
export class Navigation {
  #layers = $state.raw<Layer[]>([]);
  /** Set while a conversation is open. It has a history entry too, below those of the layers. */
  #leave?: () => void;
  #historyDepth = 0;
  /** Going back in history is asynchronous, and an entry pushed meanwhile would be lost. */
  #rewinding = false;
  readonly #onScreenChange: () => void;

  readonly screens = $derived(this.#layers.map(({ kind }) => kind).filter(isScreen));
  readonly screen = $derived(this.screens.at(-1));
  readonly target = $derived(topScreen(this.#layers)?.target);
  readonly drawerOpen = $derived(this.#layers.some(({ kind }) => kind === "drawer"));
  readonly sheetOpen = $derived(this.#layers.some(({ kind }) => kind === "sheet"));

  constructor(onScreenChange: () => void) {
    this.#onScreenChange = onScreenChange;
    // A reload keeps the entry's depth, but not the layers.
    history.replaceState(0, "");
  }

  push(kind: Screen | "drawer", target?: Target): void {
    this.#set([...this.#layers, { kind, target }]);
  }

  /** Closes everything, and shows that screen or the chat. */
  reset(screen?: Screen): void {
    this.#closeAbove(0);
    if (screen) this.push(screen);
  }

  back(): void {
    this.#closeAbove(Math.max(0, this.#layers.length - 1));
  }

  /** For a layer that a component draws by itself. Call the result when it goes. */
  hold(kind: "sheet" | "step", onclose: () => void): () => void {
    const layer = { kind, onclose };
    untrack(() => this.#set([...this.#layers, layer]));
    // During teardown, Svelte gives state the values that it had before the change.
    return () => queueMicrotask(() => this.#set(this.#layers.filter((other) => other !== layer)));
  }

  /** What the back button does once no layer is left. With nothing, it leaves the app. */
  leaveBy(leave: (() => void) | undefined): void {
    this.#leave = leave;
    queueMicrotask(() => this.#syncHistory());
  }

  onPopState({ state }: PopStateEvent): void {
    this.#historyDepth = typeof state === "number" ? state : 0;
    const byUser = !this.#rewinding;
    this.#rewinding = false;
    if (!byUser) return this.#syncHistory();
    const depth = this.#historyDepth - (this.#leave ? 1 : 0);
    if (depth < 0) {
      this.#leave?.();
      this.#leave = undefined;
    }
    this.#closeAbove(Math.max(0, depth));
  }

  #closeAbove(depth: number): void {
    const closed = this.#layers.slice(depth);
    this.#set(this.#layers.slice(0, depth));
    for (const layer of closed.reverse()) layer.onclose?.();
  }

  #set(layers: Layer[]): void {
    if (topScreen(layers) !== topScreen(this.#layers)) this.#onScreenChange();
    this.#layers = layers;
    queueMicrotask(() => this.#syncHistory());
  }

  #syncHistory(): void {
    if (this.#rewinding) return;
    const depth = this.#layers.length + (this.#leave ? 1 : 0);
    while (this.#historyDepth < depth) history.pushState(++this.#historyDepth, "");
    this.#rewinding = this.#historyDepth > depth;
    if (this.#rewinding) history.go(depth - this.#historyDepth);
  }
}
