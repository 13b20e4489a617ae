import type { Backend } from "../lib/backend";
import type { Notice } from "./notice.svelte";

/** Outlives the models screen, since a trial goes on while the user is elsewhere. */
export class Trial {
  latest = $state.raw<{ model: string; status: "running" | "passed" | "failed" }>();
  readonly running = $derived(this.latest?.status === "running");
  readonly #backend: Backend;
  readonly #notice: Notice;

  constructor(backend: Backend, notice: Notice) {
    this.#backend = backend;
    this.#notice = notice;
  }

  /** Takes the name of the model in use, which is the one that the backend tries. */
  async run(model: string): Promise<void> {
    if (this.running) return;
    this.latest = { model, status: "running" };
    this.#notice.dismiss();
    try {
      this.latest = { model, status: (await this.#backend.tryModel()) ? "passed" : "failed" };
    } catch (error) {
      this.latest = undefined;
      this.#notice.fail(error);
    }
  }
}
