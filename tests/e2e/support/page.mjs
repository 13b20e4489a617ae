// The window as a user meets it. Selectors are test ids, so they hold in either language.
import { until } from "./wait.mjs";
import { ENTER } from "./webdriver.mjs";

export const id = (name) => `[data-testid="${name}"]`;
export const step = (skill, status) => `${id("step")}[data-skill="${skill}"][data-status="${status}"]`;
export const LAST_TURN = `${id("turn")}:last-of-type`;

export function pageOf(browser) {
  const texts = (css) =>
    browser.evaluate((css) => [...globalThis.document.querySelectorAll(css)].map((node) => node.textContent), css);
  const count = async (css) => (await texts(css)).length;

  /** A wait that fails says what the window showed instead. */
  async function waitFor(what, probe, timeoutMs) {
    try {
      return await until(what, probe, timeoutMs);
    } catch (error) {
      const shown = await browser.evaluate(() => globalThis.document.body.innerText).catch(() => "nothing");
      throw new Error(`${error.message} The window shows:\n${shown}`, { cause: error });
    }
  }

  /** Waits for an element, and returns its text. */
  async function see(css, timeoutMs) {
    const found = await waitFor(css, () => texts(css).then((all) => all.length > 0 && all), timeoutMs);
    return found[0].trim();
  }

  return {
    evaluate: browser.evaluate,
    count,
    see,

    async tap(css) {
      await see(`${css}:enabled`);
      await browser.click(css);
    },

    async ask(text) {
      await see(id("send"));
      const before = await count(id("turn"));
      await browser.type(id("composer"), text + ENTER);
      await waitFor("the request to appear", async () => (await count(id("turn"))) > before);
    },

    /** Waits for the latest run to end, and fails unless it ended in that state. */
    async ends(state, timeoutMs) {
      const shown = await see(`${LAST_TURN}:not([data-state="active"])`, timeoutMs);
      if (!(await count(`${LAST_TURN}[data-state="${state}"]`))) throw new Error(`The run is not ${state}: ${shown}`);
    },
  };
}
