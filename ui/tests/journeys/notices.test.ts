import { expect, test } from "vitest";
import { alertText, shows, tap, textOf, visit } from "../page";
import { go, store } from "./items";
import { LOST, type Runtime, scripted } from "./runtime";

/** Ticks a to-do, and goes back to the chat while Undo is on offer. */
async function offeringUndo(): Promise<Runtime> {
  const runtime = await scripted([]);
  await store(runtime, "memory_save", { fact: "I am vegetarian" });
  await store(runtime, "todo_add", { items: ["milk"] });
  await go("todo");
  await tap("tick-item", "back");
  return runtime;
}

test.each([
  ["in a sheet", () => go("fact").then(() => tap("open-item")), "delete"],
  ["on a screen", () => visit("models"), "remove-key"],
])("an earlier offer to undo gives way to a confirmation %s, and does not come back", async (_, reach, opener) => {
  const runtime = await offeringUndo();
  await reach();
  expect(textOf("notice-action")).toBe("Undo");
  await tap(opener);
  expect([shows("confirm"), shows("notice")]).toEqual([true, false]);
  await tap("cancel");
  expect([shows("notice"), await runtime.texts("todo")]).toEqual([false, []]);
});

test("a confirmed action's failure is shown beside its confirmation", async () => {
  const runtime = await offeringUndo();
  await go("fact");
  await tap("open-item", "delete");
  expect(alertText()).toContain("for good");
  runtime.drop("delete_item");
  await tap("confirm");
  expect([textOf("notice").trim(), shows("confirm")]).toEqual([LOST, true]);
});
