import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fireEvent, screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { calls, hangs, says } from "../../../tests/e2e/support/model-server.mjs";
import { ask, becomes, gone, say, see, shows, tap, textOf, textsOf, turnStates } from "../page";
import { launched, type Runtime, scripted, started } from "./runtime";

/** The process is killed while the model is silent after `steps`. */
async function cutOff(steps: unknown[], later: unknown[] = []): Promise<Runtime> {
  let silent = false;
  const fallsSilent = (response: unknown) => {
    silent = true;
    hangs(response);
  };
  const runtime = await scripted([...steps, fallsSilent, ...later], { "run.max_rounds": "20" });
  await say("Go");
  await becomes(() => silent, true);
  await runtime.relaunch();
  return runtime;
}

test("a run cut off with the process can be continued", async () => {
  await cutOff([], [calls("calculate", { expression: "2+2" }), hangs]);
  expect([shows("thinking"), shows("stop")]).toEqual([false, false]);
  await fireEvent.click(screen.getByRole("button", { name: "Continue the interrupted task" }));
  await see("card");
  expect([shows("interrupted"), shows("stop"), textOf("card")]).toEqual([false, true, expect.stringContaining("4")]);
});

test("an undo does not make a cut-off run look alive", async () => {
  const runtime = await cutOff([calls("memo_add", { text: "stamps" })]);
  await tap("undo");
  await see("undone");
  expect([shows("resume"), await runtime.texts("memo")]).toEqual([true, []]);
});

test("a very long run shows its latest steps first", async () => {
  await cutOff(Array.from({ length: 15 }, (_, index) => calls("calculate", { expression: `${7000 + index}+0` })));
  expect(textOf("transcript")).toContain("7014");
  expect(textOf("transcript")).not.toContain("7000");
  await tap("earlier-steps");
  expect([textsOf("step").length, shows("earlier-steps")]).toEqual([15, false]);
});

test("a run that ends as interrupted says why, and can be discarded", async () => {
  const runtime = await scripted([]);
  await say("Tell me a story");
  await see("interrupted");
  expect(textOf("interrupted")).toContain("The script has ended");
  await tap("discard");
  await becomes(turnStates, ["cancelled"]);
  expect((await runtime.backend.overview()).unfinished).toEqual([]);
});

test("earlier runs load a page at a time", async () => {
  const runtime = await started();
  for (let count = 1; count <= 35; count++) {
    await runtime.backend.send("long", `What is ${count} plus 1`, [], false);
    await becomes(async () => (await runtime.events("run_ended")).length, count);
  }
  await runtime.launch();
  await tap("menu", "conversation");
  expect(textsOf("turn").length).toBeLessThan(30);
  await tap("show-earlier");
  expect(textsOf("turn")).toHaveLength(30);
  await tap("show-earlier");
  expect([textsOf("turn").length, textsOf("request")[0], shows("show-earlier")]).toEqual([
    35,
    "What is 1 plus 1",
    false,
  ]);
});

test("entries of another conversation stay out", async () => {
  const runtime = await launched();
  await runtime.backend.send("elsewhere", "What is 2 plus 2", [], false);
  await becomes(async () => (await runtime.events("run_ended")).length, 1);
  // Updates keep their order, so the other conversation's have arrived by the end of this.
  await ask("What is 3 plus 3");
  expect(textsOf("request")).toEqual(["What is 3 plus 3"]);
});

test("a conversation can be exported, and is deleted only after confirmation", async () => {
  const { backend, server } = await scripted([says("Take the night train.")]);
  await ask("Trip");
  await tap("menu", "conversation-options", "export");
  const file = join(server.home, (await readdir(server.home)).find((name) => name.endsWith(".md")) ?? "");
  expect(textOf("notice")).toContain(file);
  expect(await readFile(file, "utf8")).toContain("Take the night train.");
  await tap("conversation-options", "delete");
  expect(await backend.conversations("")).toMatchObject([{ title: "Trip" }]);
  await tap("confirm");
  await gone("conversation");
  expect(await backend.conversations("")).toEqual([]);
});
