export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The one message shown over the app. */
export class Notice {
  current = $state.raw<{ text: string; failed: boolean }>();
  #timer?: ReturnType<typeof setTimeout>;

  say(text: string): void {
    this.dismiss();
    this.current = { text, failed: false };
    this.#timer = setTimeout(() => this.dismiss(), 4000);
  }

  /** A failure names the way out, so it stays until it is dismissed. */
  fail(error: unknown): void {
    this.dismiss();
    this.current = { text: messageOf(error), failed: true };
  }

  dismiss(): void {
    clearTimeout(this.#timer);
    this.current = undefined;
  }

  /** Shows the failure, if there is one, and tells whether the action worked. */
  async attempt(action: () => Promise<unknown>): Promise<boolean> {
    try {
      await action();
      return true;
    } catch (error) {
      this.fail(error);
      return false;
    }
  }
}
