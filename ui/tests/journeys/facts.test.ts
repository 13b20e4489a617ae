import { afterEach, expect, test, vi } from "vitest";
import { calls, says } from "../../../tests/e2e/support/model-server.mjs";
import {
  alertText,
  ask,
  becomes,
  fill,
  gone,
  pick,
  say,
  shows,
  tap,
  textOf,
  textsOf,
  turnStates,
  visit,
} from "../page";
import { backupOf, go, openItem } from "./items";
import { launched, type Runtime, scripted } from "./runtime";

const FACT = "I am vegetarian";

afterEach(() => vi.restoreAllMocks());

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

async function addFact(fact: string): Promise<void> {
  await tap("add-item");
  await fill("item-text", fact);
  await tap("submit");
  await gone("item-sheet");
}

async function editFact(fact: string, text: string): Promise<void> {
  await openItem(fact);
  await fill("item-text", text);
  await tap("submit");
  await gone("item-sheet");
}

test.each([
  ["I live in London", "I live in Oslo"],
  ["My phone number is 555 0100", "My phone number is 555 0199"],
])("a fact that takes the place of “%s” says so, and can be undone", async (old, fact) => {
  const runtime = await launched();
  await go("fact");
  await addFact(old);
  await addFact(fact);
  expect([textsOf("item"), textOf("notice")]).toEqual([[fact], expect.stringContaining(`in place of “${old}”`)]);
  await tap("notice-action");
  await becomes(() => textsOf("item"), [old]);
  expect(await runtime.texts("fact")).toEqual([old]);
});

test("a fact edited to compete with another is kept beside it, through a backup too", async () => {
  const both = ["I live in London", "I live in Seattle"];
  const runtime = await launched();
  await go("fact");
  await addFact("I live in London");
  await addFact("I cycle to work");
  await editFact("I cycle to work", "I live in Seattle");
  expect(textsOf("item").sort()).toEqual(both);
  const backup = await backupOf(runtime);
  await runtime.backend.eraseEverything();
  expect(await runtime.texts("fact")).toEqual([]);
  await tap("back");
  await visit("data");
  await pick("import-backup-file", new File([backup], "backup.jsonl"));
  await becomes(() => runtime.texts("fact"), both);
});

test("an edit of a fact can be undone, and once the fact is deleted no backup has either wording", async () => {
  const runtime = await launched();
  await go("fact");
  await addFact("My dog is called Biscuit");
  await editFact("Biscuit", "My dog is called Waffle");
  await tap("notice-action");
  expect(textsOf("item")).toEqual(["My dog is called Biscuit"]);
  await editFact("Biscuit", "My dog is called Pretzel");
  expect(await backupOf(runtime)).toContain("Pretzel");
  await tap("open-item", "delete", "confirm");
  expect([await runtime.texts("fact"), shows("notice")]).toEqual([[], false]);
  expect((await backupOf(runtime)).match(/Biscuit|Waffle|Pretzel/gi)).toBeNull();
});

test("forgetting a fact leaves the words that only hold its letters, and the answers beside it", async () => {
  const runtime = await scripted([says("Steak and green tea it is.")]);
  await ask("Tell me a story about steak and green tea");
  await go("fact");
  await addFact("tea");
  await tap("open-item", "delete", "confirm", "back");
  expect(await runtime.texts("fact")).toEqual([]);
  expect(textOf("transcript")).toMatch(/about steak and green tea.*Steak and green tea it is/s);
  expect((await runtime.backend.conversations(""))[0]?.title).toContain("steak and green tea");
});

test("forgetting a fact keeps the forecast that was asked for with it, and the name of its conversation", async () => {
  const runtime = await scripted([calls("weather", { city: "Paris" }), says("It is mild.")]);
  await ask(`${FACT}. What is the weather in Paris?`);
  const [conversation] = await runtime.backend.conversations("");
  await runtime.backend.renameConversation(conversation?.id ?? "", "Paris trip");
  const forecast = textOf("card");
  await go("fact");
  await tap("open-item", "delete", "confirm", "back");
  expect([textOf("request"), textOf("card")]).toEqual([
    expect.stringMatching(/\[forgotten\].*weather in Paris/),
    forecast,
  ]);
  expect(await runtime.backend.conversations("")).toMatchObject([{ title: "Paris trip" }]);
});

test("a fact that a new one may have outdated is offered for forgetting", async () => {
  const runtime = await launched({ "run.show_guesses": "false" });
  await ask("Remember that Al takes sugar in his tea");
  await ask("Remember that Al takes honey now");
  expect(await runtime.texts("fact")).toEqual(["Al takes honey now", "Al takes sugar in his tea"]);
  expect(textsOf("reply").join()).toContain("is still remembered too");
  await ask("What is 2 plus 3?");
  expect(textsOf("choice")).toEqual(["Forget · Al takes sugar in his tea"]);
  await tap("choice", "approve-once");
  await becomes(() => runtime.texts("fact"), ["Al takes honey now"]);
});
