import { language } from "../lib/i18n/language.svelte";
import { errorText } from "../lib/i18n/messages";
import { placeFor } from "../lib/i18n/places";
import { readingTime } from "../lib/reading-time";
import type { Screen } from "./navigation.svelte";

export interface Offer {
  label: string;
  action: () => unknown;
  /** It is about no screen in particular, so it stays when the user goes to another. */
  anywhere?: boolean;
}

/** The one message shown over the app. */
export class Notice {
  current = $state.raw<{ text: string; failed: boolean; offer?: Offer; place?: Screen }>();
  #timer?: ReturnType<typeof setTimeout>;
  #confirmations = 0;
  #heldBack?: { text: string; offer?: Offer };

  say(text: string, offer?: Offer): void {
    this.dismiss();
    if (this.#confirmations > 0) {
      this.#heldBack = { text, offer };
      return;
    }
    this.current = { text, failed: false, offer };
    this.#timer = setTimeout(() => this.dismiss(), (offer ? 2 : 1) * readingTime(text));
  }

  /** A failure names the way out, so it stays until it is dismissed. */
  fail(error: unknown, offer?: Offer): void {
    this.dismiss();
    this.current = { text: errorText(error), failed: true, offer, place: offer ? undefined : placeFor(error) };
  }

  dismiss(): void {
    clearTimeout(this.#timer);
    this.current = this.#heldBack = undefined;
  }

  /** On another screen, news would read as being about that one. An action that navigates says its own afterwards. */
  leaveScreen(): void {
    if (!this.current?.failed && !(this.current ?? this.#heldBack)?.offer?.anywhere) this.dismiss();
  }

  /**
   * A notice could cover a confirmation's buttons, or pass for a part of it. So the present one goes, and later news
   * waits until the result is called. A failure does not wait, since it may be the confirmed action's own.
   */
  makeWay(): () => void {
    this.dismiss();
    this.#confirmations++;
    // During teardown, Svelte gives state the values that it had before the change.
    return () =>
      queueMicrotask(() => {
        this.#confirmations--;
        if (this.#heldBack) this.say(this.#heldBack.text, this.#heldBack.offer);
      });
  }

  /** Shows the failure, if there is one, and tells whether the action worked. */
  async attempt(action: () => Promise<unknown>): Promise<boolean> {
    try {
      await action();
      return true;
    } catch (error) {
      await language.loaded();
      this.fail(error);
      return false;
    }
  }
}
