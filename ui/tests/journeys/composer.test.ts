import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fireEvent, screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import {
  alertText,
  ask,
  becomes,
  enter,
  fill,
  pick,
  say,
  see,
  shows,
  tap,
  textOf,
  textsOf,
  turnStates,
  valueOf,
} from "../page";
import { launched, LOST } from "./runtime";

const SUM = "What is 37 times 43";

test("Enter sends and clears; Shift+Enter and blank text do not send", async () => {
  const runtime = await launched();
  await fill("composer", "  ");
  await enter();
  await fill("composer", SUM);
  await enter({ shiftKey: true });
  expect(await runtime.requests()).toEqual([]);
  await enter();
  await becomes(() => textsOf("reply"), ["37 * 43 = 1591"]);
  expect([await runtime.requests(), valueOf("composer"), shows("outside")]).toEqual([[SUM], "", false]);
});

test("the Enter that confirms an IME candidate commits the text and sends nothing", async () => {
  const runtime = await launched();
  const field = screen.getByTestId("composer");
  await fireEvent.compositionStart(field);
  await fill("composer", "你好");
  // Chromium reports the key during the composition; WebKit reports it just after, as key code 229.
  expect(await enter({ isComposing: true })).toBe(true);
  await fireEvent.compositionEnd(field, { data: "你好" });
  expect(await enter({ keyCode: 229 })).toBe(true);
  expect([await runtime.requests(), valueOf("composer")]).toEqual([[], "你好"]);
  await enter();
  expect(await runtime.requests()).toEqual(["你好"]);
});

test("with no model, errands are suggested and sent", async () => {
  const runtime = await launched();
  expect(textOf("set-up-model")).toContain("Most errands work without one.");
  await fireEvent.click(screen.getByRole("button", { name: "Add milk and eggs to my shopping list" }));
  await becomes(() => runtime.texts("todo"), ["eggs", "milk"]);
});

test("a failed send shows why, and keeps the text and the file", async () => {
  const runtime = await launched();
  runtime.drop("send");
  await pick("files", new File(["hi"], "a.txt"));
  await say("Read this");
  await becomes(alertText, LOST);
  expect(valueOf("composer")).toBe("Read this");
  await tap("send");
  await becomes(() => valueOf("composer"), "");
  const [request] = await runtime.events("request");
  expect(request).toMatchObject({ text: "Read this", attachments: [{ name: "a.txt" }] });
  const copy = join(runtime.server.dataDir, "attachments", request?.attachments[0]?.file ?? "");
  expect(await readFile(copy, "utf8")).toBe("hi");
});

test("a file over the limit is refused before it is read", async () => {
  await launched();
  await pick("files", Object.defineProperty(new File([], "big.pdf"), "size", { value: 21 * 1024 * 1024 }));
  expect(alertText()).toContain("big.pdf is over 20 MB");
  expect(screen.queryByLabelText("Remove big.pdf")).toBeNull();
});

test("retry and edit start from the earlier run, and leave the draft alone", async () => {
  const runtime = await launched();
  await ask(SUM);
  await fill("composer", "Draft");
  await tap("retry");
  await becomes(turnStates, ["completed", "completed"]);
  await tap("edit-request");
  await fill("request-text", "What is 6 times 7");
  await tap("submit");
  await becomes(() => textsOf("reply"), ["37 * 43 = 1591", "37 * 43 = 1591", "6 * 7 = 42"]);
  expect(await runtime.requests()).toEqual([SUM, SUM, "What is 6 times 7"]);
  expect([valueOf("composer"), shows("edit-request-sheet")]).toEqual(["Draft", false]);
});

async function askedWhen() {
  const runtime = await launched();
  await say("Remind me to call Mia");
  await see("question");
  return runtime;
}

test("an open question takes the text as its answer", async () => {
  const runtime = await askedWhen();
  await fill("composer", "tomorrow at 9");
  await enter();
  await becomes(turnStates, ["completed"]);
  expect(await runtime.events("answer")).toMatchObject([{ text: "tomorrow at 9" }]);
  expect(await runtime.texts("reminder")).toEqual(["call Mia"]);
});

test("after an answer that stops the run, the next text is a request", async () => {
  const runtime = await askedWhen();
  await say("never mind");
  await becomes(turnStates, ["cancelled"]);
  expect([shows("stopped"), shows("stop"), valueOf("composer")]).toEqual([true, false, ""]);
  await ask(SUM);
  expect([await runtime.requests(), await runtime.texts("reminder")]).toEqual([["Remind me to call Mia", SUM], []]);
});

test("a new request in place of an answer stops the run, and starts its own", async () => {
  const runtime = await askedWhen();
  await say("Add milk to my shopping list");
  await becomes(turnStates, ["cancelled", "completed"]);
  expect([await runtime.texts("todo"), await runtime.texts("reminder")]).toEqual([["milk"], []]);
});
