import type { ItemView, Kind } from "../lib/generated";
import { maybe, object, record, string } from "../lib/shape";
import type { Unsent } from "../state/unsent";

const isDraft = object({ changes: record, base: maybe(string) });

export const draftKey = (kind: Kind, item?: ItemView) => `item:${item?.id ?? kind}`;

/** The text of a new item whose form was left without saving. */
export async function unsavedText(unsent: Unsent, kind: Kind): Promise<string> {
  const text = (await unsent.read(draftKey(kind), isDraft))?.changes.text;
  return string(text) ? text.trim() : "";
}

/**
 * A form's fields, which outlast the form and the app until they are saved. Only what differs from the first values
 * is kept, so a draft never writes back a field that it did not touch. Make it while a component starts.
 */
export class Unsaved<Values extends { text: string }> {
  values: Values;
  /** `outdated` means that the item's own text has changed since the draft was made. */
  restored = $state<"current" | "outdated">();
  readonly #unsent: Unsent;
  readonly #key: string;
  readonly #initial: Values;
  #base: string;
  #isKept = false;

  constructor(unsent: Unsent, key: string, initial: Values) {
    this.#unsent = unsent;
    this.#key = key;
    this.#initial = initial;
    this.#base = initial.text;
    this.values = $state({ ...initial });
    void this.#restore();
    $effect(() => this.#keep());
  }

  get #changes(): Record<string, unknown> {
    const entries = Object.entries(this.values);
    return Object.fromEntries(entries.filter(([name, value]) => value !== Reflect.get(this.#initial, name)));
  }

  /** Goes back to the first values. */
  discard(): void {
    Object.assign(this.values, this.#initial);
    this.restored = undefined;
    this.#base = this.#initial.text;
    this.drop();
  }

  /** For when the form is saved or its item is deleted. */
  drop(): void {
    this.#isKept = false;
    this.#unsent.keep(this.#key, undefined);
  }

  async #restore(): Promise<void> {
    const draft = await this.#unsent.read(this.#key, isDraft);
    if (!draft) return;
    const known = Object.entries(draft.changes).filter(([name, value]) => name in this.#initial && string(value));
    Object.assign(this.values, Object.fromEntries(known), this.#changes);
    if (Object.keys(this.#changes).length === 0) return this.drop();
    if ("text" in draft.changes) this.#base = draft.base ?? this.#base;
    this.restored = this.#base === this.#initial.text ? "current" : "outdated";
  }

  #keep(): void {
    const changes = this.#changes;
    if (Object.keys(changes).length > 0) {
      this.#isKept = true;
      this.#unsent.keep(this.#key, { changes, base: this.#base });
    } else if (this.#isKept) this.drop();
  }
}
