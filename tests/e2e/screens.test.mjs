import assert from "node:assert/strict";
import { test } from "node:test";
import { startScripted } from "./support/app.mjs";
import { says } from "./support/model-server.mjs";
import { id } from "./support/page.mjs";

const ITEMS = {
  todo: ["todo_add", { items: ["milk"], list: "shopping" }],
  memo: ["memo_add", { text: "the gate code is 4417" }],
  reminder: ["reminder_set", { text: "water the plants", when: "tomorrow at 9am" }],
  fact: ["memory_save", { fact: "I live in London" }],
};

/** Each screen of the settings, and something on it that only the backend's answer can bring. */
const SETTINGS = {
  models: id("download"),
  packs: '[role="switch"]',
  calendars: id("add-calendar"),
  servers: id("add-server"),
  services: id("setting-search.service"),
  permissions: id("skill-weather"),
  audit: id("verdict"),
  data: id("setting-history.days"),
  health: `${id("finding")}[data-healthy="true"]`,
  advanced: id("setting-run.skill_timeout"),
};

test("every screen opens with its data and shows no error", async (t) => {
  const { app, page } = await startScripted(t, [says("Hello."), says("OK")]);
  for (const [skill, args] of Object.values(ITEMS)) await app.call(skill, args);
  await page.evaluate(() => {
    const errors = (globalThis.errors = []);
    globalThis.addEventListener("error", ({ message }) => errors.push(message));
    globalThis.addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  });
  async function shows(css) {
    await page.see(css);
    assert.deepEqual(await page.texts('[role="alert"]'), [], css);
    assert.doesNotMatch(await page.see("main"), /undefined|NaN|\[object|Invalid Date/, css);
  }
  async function sheet(button, css) {
    await page.tap(id(button));
    await shows(css);
    await page.tap(id("close-sheet"));
  }

  await page.ask("Say hello");
  await page.ends("completed");
  await sheet("run-details", id("thoughts"));
  await sheet("edit-request", "dialog textarea");
  await sheet("microphone", `${id("voice-sheet")} ${id("download")}`);
  await page.tap(id("menu"));
  await sheet("conversation-options", id("rename"));
  await page.tap(id("conversation"));

  for (const kind of [...Object.keys(ITEMS), "routine"]) {
    await page.go(kind);
    await sheet(kind in ITEMS ? "open-item" : "add-item", id("item-text"));
    await page.backToChat();
  }

  await page.go("settings");
  for (const [screen, css] of Object.entries(SETTINGS)) {
    await page.tap(id(`go-${screen}`));
    await shows(css);
    await page.tap(id("back"));
  }
  assert.deepEqual(await page.evaluate(() => globalThis.errors), []);
});
