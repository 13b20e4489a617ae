import { fireEvent, screen, within } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { call, decision, ended, reply, request, result, thinking } from "./events";
import { launched } from "./fake-backend";

const textOf = (id: string) => screen.queryByTestId(id)?.textContent?.trim();
const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

test("a call shows at once, and only its result sets its mark", async () => {
  const backend = await launched();
  await backend.emit([request("Weather?"), thinking]);
  expect(textOf("thinking")).toBe("Thinking…");
  await backend.emit([decision(), call("a", "weather")]);
  expect(textOf("step")).toContain("Calling weather…");
  await backend.emit([result("a", "No answer in 15 s.", { status: "timeout" }), reply("All done!"), ended()]);
  expect(screen.getByTestId("step").dataset.status).toBe("timeout");
  expect(textOf("result")).toBe("No answer in 15 s.");
});

test("streamed text waits for a frame, and gives way to the entry that follows", async () => {
  const backend = await launched();
  const delta = (text: string) => backend.push({ kind: "delta", run: "run", text });
  await backend.emit([request("Hi"), thinking]);
  await delta("First ");
  await delta("try");
  expect(textOf("stream")).toBeUndefined();
  await frame();
  expect(textOf("stream")).toBe("First try");

  await delta(" and more");
  await backend.emit([thinking]);
  await delta("Second");
  await frame();
  expect(textOf("stream")).toBe("Second");
  await backend.emit([reply("Second try.")]);
  expect([textOf("stream"), textOf("reply")]).toEqual([undefined, "Second try."]);
});

test("folding keeps cards, credits and Undo", async () => {
  const backend = await launched();
  const credit = { text: "By Abacus", url: "https://example.com/" };
  await backend.emit([
    request("Sum and save"),
    { type: "plan", text: "Two steps." },
    call("a", "calculate"),
    result("a", "1591", { data: { expression: "37*43", value: 1591, credit } }),
    call("b", "memo_add"),
    result("b", "Saved.", { undoable: true }),
    reply("Saved."),
    ended(),
  ]);
  expect(textOf("plan")).toBeUndefined();
  expect(textOf("card")).toContain("1591");
  expect(screen.getByRole("link").textContent).toBe("By Abacus");

  await fireEvent.click(screen.getByTestId("undo"));
  expect(backend.undo).toHaveBeenCalledWith("run", "b");
  await backend.emit([{ type: "undone", call_id: "b" }]);
  expect([textOf("undo"), textOf("undone")]).toEqual([undefined, "Undone"]);
  await fireEvent.click(screen.getByTestId("fold"));
  expect(textOf("plan")).toContain("Two steps.");
});

test.each(["weather", "notes_find", "constructor"])("data that fits no card falls back to text: %s", async (skill) => {
  const backend = await launched();
  await backend.emit([request("Go"), call("a", skill), result("a", "Plain words.", { data: { days: "none" } })]);
  expect([textOf("card"), textOf("result")]).toEqual([undefined, "Plain words."]);
});

test("a request says when it is outside text or came from a routine", async () => {
  const backend = await launched();
  await backend.emit([
    request("Go"),
    { type: "marked", marks: { untrusted: true, private: [] } },
    { type: "scheduled" },
  ]);
  expect([textOf("outside"), textOf("scheduled")]).toEqual(["Outside text", "Routine"]);
});

test("a page's lead image is fetched once, by the backend", async () => {
  const backend = await launched();
  const data = { title: "Walks", url: "https://example.com", image: "https://example.com/a.jpg", page: 1, pages: 1 };
  await backend.emit([request("Read"), call("a", "read_page"), result("a", "Text", { data })]);
  await backend.emit([reply("Read."), ended()]);
  await frame();
  expect(backend.webImage.mock.calls).toEqual([[data.image]]);
  expect(document.querySelector("img")?.src).toMatch(/^data:/);
});

test("a noticed fact is a chip with Undo", async () => {
  const backend = await launched();
  const saved = result("a", "Saved.", { undoable: true, data: { fact: "I live in Oslo", replaced: null } });
  await backend.emit([request("I live in Oslo"), reply("Nice."), decision("noticed"), call("a", "memory_save"), saved]);
  expect(textOf("remembered")).toContain("Remembered: I live in Oslo");
  await fireEvent.click(within(screen.getByTestId("remembered")).getByTestId("undo"));
  expect(backend.undo).toHaveBeenCalledWith("run", "a");
});

test("a box is ticked by the call's result, and cleared by its undo", async () => {
  const backend = await launched();
  const data = { items: [{ text: "milk", list: "shopping" }], more: 0 };
  await backend.emit([request("My list"), call("a", "todo_list"), result("a", "milk", { data }), ended()]);
  const box = screen.getByRole<HTMLInputElement>("checkbox");
  const args = { item: "milk", list: "shopping" };
  await fireEvent.click(box);
  expect(backend.callSkill).toHaveBeenCalledWith(expect.any(String), "todo_done", args);
  expect(box.checked).toBe(false);

  await backend.emit(
    [
      request(""),
      decision("user"),
      call("b", "todo_done", args),
      result("b", "Done.", { data: { text: "milk", list: "shopping" } }),
      ended(),
    ],
    "tick",
  );
  expect(box.checked).toBe(true);
  expect(screen.getAllByTestId("request")).toHaveLength(1);
  await backend.emit([{ type: "undone", call_id: "b" }], "tick");
  expect(box.checked).toBe(false);
});

test("the raw view leaves out the whole of a long MCP result", async () => {
  const backend = await launched();
  const data = {
    server: "docs",
    tool: "read",
    result: "1a2b3c4d",
    page: 1,
    pages: 900,
    whole: "later ".repeat(800_000),
  };
  await backend.emit([request("Read"), call("a", "mcp_docs_read"), result("a", "The first page", { data })]);
  await fireEvent.click(screen.getByTestId("step-details"));
  expect(textOf("raw")).toContain('"pages": 900');
  expect(textOf("turn")?.length).toBeLessThan(1000);
});
