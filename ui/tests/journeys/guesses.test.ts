import { expect, test } from "vitest";
import { becomes, buttonsOf, enabled, say, see, shows, tap, textOf, textsOf, turnStates } from "../page";
import { stored } from "./items";
import { launched, type Runtime } from "./runtime";

const CHOIR = "Remind me tomorrow at 7 to go to choir";

const hours = async (runtime: Runtime) =>
  (await runtime.events("tool_result")).flatMap(({ data }) => Object(data).at?.slice(11, 16) ?? []);

async function press(id: string): Promise<void> {
  await enabled(id);
  await tap(id);
}

test("a plain request is done with no question", async () => {
  const runtime = await launched();
  await say("Remind me tomorrow at 7 pm to go to choir");
  await becomes(turnStates, ["completed"]);
  expect([await hours(runtime), await runtime.events("approval_requested")]).toEqual([["19:00"], []]);
});

test("an hour of either half of the day is shown first, and a button takes the other half", async () => {
  const runtime = await launched();
  await say(CHOIR);
  await see("guess");
  expect(buttonsOf("approval")).toEqual(["Edit", "Make it 19:00", "No", "Yes"]);
  expect(await stored(runtime, "reminder")).toEqual([]);
  await press("guess-other");
  await becomes(() => textsOf("approval-summary").join().includes("19:00"), true);
  await press("approve-once");
  await becomes(() => hours(runtime), ["19:00"]);
});

test("a guess that was turned down is corrected in words, and keeps what they leave out", async () => {
  const runtime = await launched();
  await say(CHOIR);
  await press("approve-deny");
  await becomes(turnStates, ["completed"]);
  expect(textOf("reply")).toContain("Tell me what to change");
  await say("make it 7:30 pm");
  await press("approve-once");
  await becomes(() => hours(runtime), ["19:30"]);
  expect(await runtime.texts("reminder")).toEqual(["go to choir"]);
});

test("an item for no list can be sent to the shopping list", async () => {
  const runtime = await launched();
  await say("把酱油加到清单里");
  await press("guess-other");
  await becomes(() => textsOf("approval-summary").join().includes("购物"), true);
  await press("approve-once");
  await becomes(async () => (await runtime.events("tool_result")).map(({ text }) => text.includes("购物")), [true]);
});

test("a guess still waits after the app was killed", async () => {
  const runtime = await launched();
  await say(CHOIR);
  await see("guess");
  await runtime.relaunch();
  expect((await runtime.backend.overview()).unfinished.map(({ phase }) => phase)).toEqual(["awaiting_approval"]);
  expect(await stored(runtime, "reminder")).toEqual([]);
});

test("with the setting off, a guess is acted on", async () => {
  const runtime = await launched({ "run.show_guesses": "false" });
  await say(CHOIR);
  await becomes(() => hours(runtime), ["07:00"]);
  expect(shows("approval")).toBe(false);
});
