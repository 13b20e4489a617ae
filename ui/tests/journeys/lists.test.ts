import { readFile } from "node:fs/promises";
import { fireEvent, screen } from "@testing-library/svelte";
import { expect, onTestFinished, test, vi } from "vitest";
import { alertText, becomes, fill, gone, see, settled, shows, tap, textOf, textsOf, valueOf } from "../page";
import { checked, go, openItem, store, stored, tapNamed } from "./items";
import { type Runtime, started } from "./runtime";

const chips = () => textsOf("list").map((text) => text.replace(/\s+/g, " "));
const order = async ({ backend }: Runtime, list = "shopping") =>
  (await backend.listItems(list, "en")).map(({ text }) => text);

async function shopping(items: string[], todo: string[] = []): Promise<Runtime> {
  const runtime = await started();
  await store(runtime, "todo_add", { items, list: "shopping" });
  if (todo.length > 0) await store(runtime, "todo_add", { items: todo });
  await runtime.launch();
  await go("todo");
  return runtime;
}

test("one list is shown at a time, and items are added to it one after another", async () => {
  const runtime = await shopping(["milk"], ["call Mia"]);
  expect([chips(), textsOf("item")]).toEqual([["To-do 1", "Shopping 1"], ["call Mia"]]);
  await tapNamed("list", "Shopping");
  for (const text of ["salt and pepper", "eggs"]) {
    await fill("quick-add", text);
    await fireEvent.click(screen.getByTestId("add-item"));
    expect([valueOf("quick-add"), document.activeElement]).toEqual(["", screen.getByTestId("quick-add")]);
  }
  await fireEvent.paste(screen.getByTestId("quick-add"), { clipboardData: { getData: () => "tea\r\njam\n" } });
  await becomes(() => textsOf("item"), ["milk", "salt and pepper", "eggs", "tea", "jam"]);
  expect(chips()).toEqual(["To-do 1", "Shopping 5"]);
  runtime.drop("tap");
  await fill("quick-add", "rice");
  await tap("add-item");
  expect([valueOf("quick-add"), (await order(runtime)).length]).toEqual(["rice", 5]);
});

test("typed items are parted at the Chinese list comma, and at others if the user says so", async () => {
  const runtime = await shopping(["tea"]);
  await fill("quick-add", "milk, eggs");
  await tap("add-item", "add-whole");
  await fill("quick-add", "jam, 1,000 pins");
  await tap("add-item", "add-parted");
  runtime.drop("tap");
  await fill("quick-add", "牛奶，面包、酸奶、");
  await tap("add-item", "add-whole", "add-item", "add-whole");
  expect(await order(runtime)).toEqual(["tea", "milk, eggs", "jam", "1,000 pins", "牛奶，面包", "酸奶"]);
});

test("a double tap ticks one item, whose row stays for a moment; it can then be brought back or deleted", async () => {
  const runtime = await shopping(["rice", "brown rice", "tea"]);
  const first = () => screen.getAllByTestId("tick-item")[0]?.click();
  first();
  first();
  await see("notice");
  expect([textsOf("item"), checked("tick-item")]).toEqual([
    ["rice", "brown rice", "tea"],
    [true, false, false],
  ]);
  expect(shows("done-item")).toBe(false);
  await becomes(() => textsOf("item"), ["brown rice", "tea"]);
  expect([await order(runtime), textsOf("done-item")]).toEqual([["brown rice", "tea"], ["rice"]]);
  await tap("bring-back");
  expect([textsOf("item"), shows("done-item")]).toEqual([["rice", "brown rice", "tea"], false]);
  await tapNamed("tick-item", "tea");
  await tap("delete-done");
  expect(alertText()).toContain("cannot be undone");
  await tap("confirm");
  expect(await runtime.backend.doneItems("todo", null, 9, "en")).toEqual([]);
});

test("an item moves to a list that exists under any of its names, and an edit keeps the rest", async () => {
  const runtime = await shopping(["milk"], ["stamps"]);
  async function move(name: string): Promise<void> {
    await openItem("stamps");
    await fill("item-list", name);
    await tap("submit");
  }
  await move("Shopping list");
  expect([chips(), await order(runtime)]).toEqual([
    ["To-do", "Shopping 2"],
    ["milk", "stamps"],
  ]);
  await tapNamed("list", "Shopping");
  await move("To-do");
  expect([chips(), await order(runtime, "")]).toEqual([["To-do 1", "Shopping 1"], ["stamps"]]);

  await openItem("milk");
  // The form still holds the old words, and must not write them back.
  await store(runtime, "todo_update", { item: "milk", new_text: "oat milk" });
  await tapNamed("move-to", "To-do");
  await tap("submit");
  expect((await order(runtime, "")).sort()).toEqual(["oat milk", "stamps"]);
  await openItem("stamps");
  await tap("delete");
  expect(await runtime.texts("todo")).toEqual(["oat milk"]);
  await tap("notice-action");
  await becomes(() => runtime.texts("todo"), ["oat milk", "stamps"]);
});

test("a new list opens, and another name for one that exists makes no second", async () => {
  await shopping(["milk"]);
  for (const [name, shown, items] of [
    ["Party", "Party", ["cake", "ice"]],
    ["Groceries", "Shopping", ["milk", "cake", "ice"]],
  ] as const) {
    await tap("new-list");
    await fill("item-list", name);
    await fill("item-text", "cake\nice");
    await tap("submit");
    await gone("item-sheet");
    expect([textOf("list-name"), textsOf("item")]).toEqual([shown, items]);
  }
  expect(chips()).toEqual(["To-do", "Party 2", "Shopping 3"]);
});

test("a list is put in order by keys, by buttons and by dragging", async () => {
  const runtime = await shopping(["a", "b", "c"]);
  const grip = (name: string) => screen.getByRole("button", { name: `Reorder ${name}` });
  async function expectOrder(texts: string[]): Promise<void> {
    await settled();
    expect([textsOf("item"), await order(runtime)]).toEqual([texts, texts]);
  }
  grip("a").focus();
  for (let presses = 0; presses < 3; presses++) await fireEvent.keyDown(grip("a"), { key: "ArrowDown" });
  await expectOrder(["b", "c", "a"]);
  expect([document.activeElement, textOf("moved")]).toEqual([grip("a"), "a is now 3 of 3."]);
  await fireEvent.click(grip("c"));
  await tap("move-up");
  await expectOrder(["c", "b", "a"]);

  // jsdom has no layout.
  for (const [index, row] of screen.getAllByTestId("item").entries())
    vi.spyOn(row.parentElement as Element, "getBoundingClientRect").mockReturnValue(
      new DOMRect(0, 50 * index, 300, 50),
    );
  for (const [type, clientY] of [
    ["pointerdown", 125],
    ["pointermove", 30],
    ["pointerup", 30],
  ] as const)
    await fireEvent(grip("a"), new MouseEvent(type, { clientY, bubbles: true }));
  await expectOrder(["a", "c", "b"]);
});

test("a list is shared as text by the system's sheet, or else as a file, and can be copied", async () => {
  const text = "Shopping\n- milk\n- eggs";
  await shopping(["milk", "eggs"]);
  await tap("share");
  expect(await readFile(/Saved to (.*txt)/.exec(textOf("notice"))?.[1] ?? "", "utf8")).toBe(text);
  const [share, writeText] = [vi.fn(async () => undefined), vi.fn(async () => undefined)];
  Object.assign(navigator, { share, clipboard: { writeText } });
  onTestFinished(() => ["share", "clipboard"].forEach((name) => Reflect.deleteProperty(navigator, name)));
  await tap("share", "copy-text");
  expect([share.mock.calls, writeText.mock.calls]).toEqual([[[{ text }]], [[text]]]);
});

test("a search opens the list of an item, and points the item out", async () => {
  const runtime = await shopping(["milk", "fresh éclairs"], ["call Mia"]);
  await tap("back", "menu", "go-search");
  await fill("search-everything", "eclairs");
  await see("hit");
  await tap("hit");
  expect([textOf("list-name"), document.querySelector("[data-testid=item] mark")?.textContent]).toEqual([
    "Shopping",
    "éclairs",
  ]);
  expect(await stored(runtime, "todo")).toHaveLength(3);
});
