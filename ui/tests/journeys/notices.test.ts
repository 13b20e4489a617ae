import { expect, test } from "vitest";
import { calls } from "../../../tests/e2e/support/model-server.mjs";
import { alertText, ask, see, shows, tap, textOf, visit } from "../page";
import { go, store } from "./items";
import { launched, LOST, type Runtime, scripted } from "./runtime";

/** Ticks a to-do, and stays on its screen while Undo is on offer. */
async function offeringUndo(): Promise<Runtime> {
  const runtime = await scripted([]);
  await store(runtime, "memory_save", { fact: "I am vegetarian" });
  await store(runtime, "todo_add", { items: ["milk"] });
  await go("todo");
  await tap("tick-item");
  expect(textOf("notice-action")).toBe("Undo");
  return runtime;
}

test("an offer to undo stays behind when the user leaves its screen", async () => {
  const runtime = await offeringUndo();
  await tap("back");
  expect([shows("notice"), await runtime.texts("todo")]).toEqual([false, []]);
});

test("news outlasts the drawer, but not its conversation", async () => {
  await launched();
  await ask("Add milk to my shopping list");
  await tap("undo", "menu", "scrim");
  expect(shows("notice")).toBe(true);
  await tap("start-over");
  expect(shows("notice")).toBe(false);
});

test("a failure follows the user to another screen", async () => {
  const runtime = await launched();
  await store(runtime, "todo_add", { items: ["milk"] });
  await go("todo");
  runtime.drop("tap");
  await tap("tick-item", "back", "menu", "go-today");
  expect(textOf("notice").trim()).toBe(LOST);
});

test("an action that leaves its screen still tells what it did", async () => {
  await launched();
  await visit("data");
  await tap("erase", "confirm");
  expect([shows("screen"), textOf("notice")]).toEqual([false, expect.stringContaining("Everything is deleted")]);
});

test.each([
  ["in a sheet", () => go("fact").then(() => tap("open-item")), "delete"],
  ["on a screen", () => visit("models"), "remove-key"],
])("a waiting task's notice follows the user, and gives way to a confirmation %s", async (_, reach, opener) => {
  const runtime = await scripted([calls("memo_add", { text: "stamps" })], { "skills.memo_add": "ask" });
  await store(runtime, "memory_save", { fact: "I am vegetarian" });
  await runtime.backend.send("elsewhere", "Save a memo: stamps", [], false);
  await see("notice-action");
  await reach();
  expect(textOf("notice-action")).toBe("Open");
  await tap(opener);
  expect([shows("confirm"), shows("notice")]).toEqual([true, false]);
  await tap("cancel");
  expect(shows("notice")).toBe(false);
});

test("a confirmed action's failure is shown beside its confirmation", async () => {
  const runtime = await offeringUndo();
  await tap("back");
  await go("fact");
  await tap("open-item", "delete");
  expect(alertText()).toContain("for good");
  runtime.drop("delete_item");
  await tap("confirm");
  expect([textOf("notice").trim(), shows("confirm")]).toEqual([LOST, true]);
});
