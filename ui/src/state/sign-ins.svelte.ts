import { SvelteMap } from "svelte/reactivity";

/** Outlives the servers screen, since a sign-in in the browser takes up to five minutes. */
export class SignIns {
  /** The latest attempt for each server. */
  readonly pending = new SvelteMap<string, Promise<unknown>>();

  /** Tells whether it worked. An attempt that a later one has replaced fails quietly. */
  async follow(name: string, attempt: Promise<unknown>): Promise<boolean> {
    const isLatest = () => this.pending.get(name) === attempt;
    this.pending.set(name, attempt);
    try {
      await attempt;
      return true;
    } catch (error) {
      if (isLatest()) throw error;
      return false;
    } finally {
      if (isLatest()) this.pending.delete(name);
    }
  }
}
