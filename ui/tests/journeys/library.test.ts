import { afterEach, expect, test, vi } from "vitest";
import { calls, says } from "../../../tests/e2e/support/model-server.mjs";
import {
  alertText,
  ask,
  becomes,
  fill,
  gone,
  say,
  see,
  shows,
  tap,
  textOf,
  textsOf,
  turnStates,
  valueOf,
} from "../page";
import { launched, type Runtime, scripted, started } from "./runtime";

const ASKS = { "skills.reminder_set": "ask" };
const FACT = "I am vegetarian";

afterEach(() => vi.restoreAllMocks());

async function addReminder(when: string): Promise<void> {
  await tap("menu", "go-reminder", "add-item");
  await fill("item-text", "Fern");
  await fill("item-when", when);
  await tap("submit");
}

test("adding waits for the skill's result, and puts its approval to the user", async () => {
  const runtime = await launched(ASKS);
  await addReminder("tomorrow at 6 pm");
  await see("approval");
  expect(await runtime.texts("reminder")).toEqual([]);
  await tap("approve-once");
  await gone("item-sheet");
  const { items } = await runtime.backend.items("reminder", "", 10, "en");
  expect(items).toMatchObject([{ text: "Fern", due: expect.stringContaining("T18:00") }]);
  expect([textOf("item"), shows("turn")]).toEqual([expect.stringContaining("Fern"), false]);
});

test("a refused item says why and keeps what was typed", async () => {
  const runtime = await launched();
  await addReminder("1 March 2001 at 9");
  await see("problem");
  expect([textOf("problem"), valueOf("item-when")]).toEqual([
    expect.stringMatching(/past|passed/),
    "1 March 2001 at 9",
  ]);
  expect(await runtime.texts("reminder")).toEqual([]);
});

test("closing the form stops a call that still waits", async () => {
  const runtime = await launched(ASKS);
  const waiting = async () => (await runtime.backend.overview()).unfinished.length;
  await addReminder("tomorrow at 6 pm");
  await see("approval");
  await becomes(waiting, 1);
  await tap("close-sheet");
  await becomes(waiting, 0);
  expect(await runtime.texts("reminder")).toEqual([]);
});

test("an edit keeps what it did not change; a tick can be taken back; deleting asks", async () => {
  const runtime = await started();
  await runtime.call("todo_add", { items: ["milk"], list: "shopping" });
  await runtime.launch();
  await tap("menu", "go-todo", "open-item");
  const { items } = await runtime.backend.items("todo", "", 10, "en");
  // The form still holds the old list, and must not write it back.
  await runtime.backend.editItem(items[0]?.id ?? "", { topic: "market" });
  await fill("item-text", "oat milk");
  await tap("submit");
  expect((await runtime.backend.items("todo", "", 10, "en")).items).toMatchObject([
    { text: "oat milk", topic: "market" },
  ]);
  await tap("tick-item");
  expect([shows("item"), await runtime.texts("todo")]).toEqual([false, []]);
  await tap("notice-action", "open-item", "delete");
  expect(alertText()).toMatch(/cannot be undone\. Messages that mention it stay/);
  expect(await runtime.texts("todo")).toEqual(["oat milk"]);
  await tap("confirm");
  expect([shows("item"), await runtime.texts("todo")]).toEqual([false, []]);
});

test("a paused timer says what it waits for, and can be edited and deleted", async () => {
  const runtime = await started({ "skills.timer_set": "always" });
  await runtime.call("timer_set", { duration: "5 hours" });
  await runtime.call("timer_control", { action: "pause" });
  await runtime.launch();
  await tap("menu", "go-reminder");
  expect(textOf("item")).toMatch(/paused, .* left/);
  await tap("open-item");
  expect([textOf("item-waits"), shows("item-when")]).toEqual([expect.stringMatching(/^paused, .* left$/), false]);
  await fill("item-text", "stock");
  await tap("submit");
  expect(textOf("item")).toMatch(/stock.*paused/s);
  await tap("open-item", "delete", "confirm");
  expect(await runtime.texts("reminder")).toEqual([]);
});

/** In a wide window, where the list of titles stays in view. */
async function stated(...later: unknown[]): Promise<Runtime> {
  const narrow = matchMedia("");
  vi.spyOn(window, "matchMedia").mockImplementation((query) => ({ ...narrow, matches: query.includes("width") }));
  const runtime = await scripted([says("It is mild."), ...later]);
  await ask(`${FACT}. Is it warm?`);
  expect([textOf("request"), textOf("conversation")]).toEqual([
    expect.stringContaining(FACT),
    expect.stringContaining(FACT),
  ]);
  return runtime;
}

async function expectForgotten(runtime: Runtime): Promise<void> {
  expect(document.body.textContent).not.toContain(FACT);
  expect(textOf("conversation")).toContain("[forgotten]");
  expect(textOf("transcript")).toMatch(/\[forgotten\].* Is it warm\?.*It is mild\./s);
  expect(await runtime.texts("fact")).toEqual([]);
}

test("deleting a fact says what else changes, and the transcript and titles then show it", async () => {
  const runtime = await stated();
  await tap("go-fact", "open-item", "delete");
  expect(alertText()).toContain("also erased from the messages that stated or recalled it");
  await tap("confirm");
  await expectForgotten(runtime);
});

test("forgetting a fact by asking shows in the same way", async () => {
  const runtime = await stated(calls("memory_forget", { fact: "vegetarian" }), says("Forgotten."));
  await say("Forget my diet");
  await tap("approve-once");
  await becomes(turnStates, ["completed", "completed"]);
  await expectForgotten(runtime);
});

test("a fact added by form has a notice only if it replaces one, and can then be undone", async () => {
  const runtime = await launched();
  async function add(fact: string): Promise<void> {
    await tap("add-item");
    await fill("item-text", fact);
    await tap("submit");
    await gone("item-sheet");
  }
  await tap("menu", "go-fact");
  await add("I live in London");
  expect([textsOf("item"), shows("notice")]).toEqual([["I live in London"], false]);
  await add("I live in Oslo");
  expect([textsOf("item"), textOf("notice")]).toEqual([
    ["I live in Oslo"],
    expect.stringContaining("in place of “I live in London”"),
  ]);
  await tap("notice-action");
  await becomes(() => textsOf("item"), ["I live in London"]);
  expect(await runtime.texts("fact")).toEqual(["I live in London"]);
});
