import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { ask, becomes, fill, see, shows, tap, textOf, textsOf, valueOf } from "../page";
import { launched, started } from "./runtime";

/** Each excerpt, with what is marked in brackets. */
const excerpts = () =>
  screen
    .queryAllByTestId("excerpt")
    .map(({ childNodes }) =>
      Array.from(childNodes, (node) => (node.nodeName === "MARK" ? `[${node.textContent}]` : node.textContent)).join(
        "",
      ),
    );

async function search(query: string): Promise<string[]> {
  await fill("search-everything", query);
  await becomes(() => textOf("search-count").trim() !== "", true);
  return excerpts();
}

/** The words on the screen, and in its fields. */
const shown = () =>
  [document.body.textContent, ...screen.queryAllByRole<HTMLInputElement>("textbox").map(({ value }) => value)].join();

test("the beginning of a word, a word without its accent and a list's name are found and opened", async () => {
  const runtime = await started();
  const memo = `${"Sink notes. ".repeat(20)}Ring the plumber <b>today</b>`;
  await runtime.backend.tap("memo_add", { text: memo }, "en", false);
  await runtime.backend.tap("todo_add", { items: ["Éclairs", "Balloons"], list: "party" }, "en", false);
  await runtime.launch();
  await tap("open-search");
  expect(document.activeElement).toBe(screen.getByTestId("search-everything"));

  expect((await search("plumb"))[0]).toMatch(/^….*Ring the \[plumber\] <b>today<\/b>$/);
  await tap("hit");
  expect(shown()).toContain(memo);
  history.go(1 - history.state);
  await see("search-everything");
  expect(valueOf("search-everything")).toBe("plumb");

  expect((await search("eclairs"))[0]).toBe("[Éclairs]");
  await tap("hit");
  expect([shows("search-everything"), shown()]).toEqual([false, expect.stringContaining("Éclairs")]);
  history.go(1 - history.state);
  await see("search-everything");

  expect((await search("party"))[0]).toBe("[Party]");
  await tap("hit");
  expect([shows("search-everything"), textOf("screen")]).toEqual([false, expect.stringMatching(/Éclairs.*Balloons/s)]);
});

test.each([
  ["a later turn", ["What is 0 plus 1"]],
  ["the turn that gave it its title", []],
])("words in any order find a conversation, which opens at %s", async (_, before) => {
  const runtime = await launched();
  for (const request of before) await ask(request);
  await ask("What is the weather in Seattle?");
  const id = (await runtime.backend.conversations(""))[0]?.id ?? "";
  for (let count = 1; count <= 31; count++) {
    await runtime.backend.send(id, `What is ${count} plus 1`, [], false);
    await becomes(async () => (await runtime.backend.entries(id, null, null)).at(-1)?.type, "run_ended");
  }
  await tap("start-over", "menu", "go-search");
  expect(await search("seattle weather")).toEqual([expect.stringMatching(/\[(weather|Seattle)\]/)]);
  await tap("hit");
  expect([shows("screen"), textsOf("request")[0]]).toEqual([false, "What is the weather in Seattle?"]);
});

test("what is near in meaning follows under Related, and nothing shows twice", async () => {
  const runtime = await launched();
  await runtime.backend.tap("memo_add", { text: "The wifi password is on the fridge" }, "en", false);
  await tap("open-search");
  expect([await search("wifi password"), shows("found-related")]).toEqual([
    ["The [wifi] password is on the fridge"],
    false,
  ]);
  await search("what is my wifi password");
  expect([shows("found-items"), textOf("found-related")]).toEqual([false, expect.stringContaining("fridge")]);
  expect([await search("(zebra"), textOf("empty").trim()]).toEqual([[], "Nothing matches."]);
});

test("events are found only where the calendar may be read, and only after a pause", async () => {
  const runtime = await launched();
  await runtime.backend.tap("calendar_add", { title: "See the dentist", when: "tomorrow at 16:30" }, "en", false);
  await tap("open-search");
  expect(await search("Dentist")).toEqual([]);
  await runtime.set({ "skills.calendar_query": "always" });
  for (const typed of ["d", "den", "denti"]) await fill("search-everything", typed);
  expect(await search("dentist")).toEqual(["See the [dentist]"]);
  expect((await runtime.backend.audit(9)).filter(({ skill }) => skill === "calendar_query")).toHaveLength(1);
  await tap("hit");
  expect(textOf("event-sheet")).toContain("16:30 – 17:30");
});

test("a search that may not read the calendar says so", async () => {
  await launched();
  await tap("open-search");
  await search("dentist");
  expect(textOf("without-events")).toContain("Events were not searched");
});
