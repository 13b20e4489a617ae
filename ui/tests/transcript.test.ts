import { fireEvent, screen } from "@testing-library/svelte";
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
  expect(textOf("step")).toContain("Calling “Weather”…");
  await backend.emit([result("a", "No answer in 15 s.", { status: "timeout" }), reply("All done!"), ended()]);
  expect(screen.getByTestId("step").dataset.status).toBe("timeout");
  expect(textOf("result")).toBe("No answer in 15 s.");
});

test.each([
  ["its step's second try works", 0, "ok", "looked"],
  ["its step's second try fails", 0, "error", "error"],
  ["only another step's second try works", 1, "ok", "error"],
] as const)("a first try that found nothing, when %s", async (_, step, status, shown) => {
  const backend = await launched();
  await backend.emit([
    request("I already invoiced Kowalski"),
    decision("model", { step: 0, stage: "call" }),
    call("a", "reminder_cancel"),
    result("a", "Nothing matches.", { status: "error" }),
    decision("model", { step, stage: "search" }),
    call("b", "recall"),
    result("b", "invoice Kowalski"),
    decision("model", { step, stage: "again" }),
    call("c", "reminder_cancel"),
    result("c", "The outcome.", { status }),
    reply("The outcome."),
    ended(),
  ]);
  const [first] = screen.getAllByTestId("step");
  expect(first?.dataset.status).toBe(shown);
  const says = (text: string) => first?.textContent.includes(text);
  const failed = shown === "error";
  expect(["Looked for it by its words", "Failed", "Nothing matches."].map(says)).toEqual([!failed, failed, failed]);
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
