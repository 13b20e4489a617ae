import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { screen } from "@testing-library/svelte";
import { expect, test } from "vitest";
import { hangs } from "../../../tests/e2e/support/model-server.mjs";
import { ask, becomes, enabled, fill, pick, see, settled, shows, tap, textsOf, turnStates, valueOf } from "../page";
import { go } from "./items";
import { launched, type Runtime, scripted } from "./runtime";

const BYTES = Uint8Array.from([0, 200, 255, 10, 65]);

/** The file in which the attachments wait. */
async function keptFiles({ server }: Runtime): Promise<string | undefined> {
  const folder = join(server.dataDir, "unsent");
  for (const name of await readdir(folder).catch(() => [])) {
    const text = await readFile(join(folder, name), "utf8").catch(() => "");
    if (text.includes("base64")) return join(folder, name);
  }
}

test("a draft and its attachment outlast a kill, until they are sent", async () => {
  const runtime = await launched();
  await pick("files", new File([BYTES], "a.txt"));
  await becomes(() => keptFiles(runtime), expect.any(String));
  const written = async () => (await stat((await keptFiles(runtime)) ?? "")).mtimeMs;
  const before = await written();
  await fill("composer", "What is 37 times 43");
  await settled();
  expect(await written()).toBe(before);

  await runtime.relaunch();
  expect([valueOf("composer"), textsOf("draft-file"), shows("outside-draft")]).toEqual([
    "What is 37 times 43",
    ["a.txt"],
    false,
  ]);
  await tap("send");
  await see("turn");
  const [request] = await runtime.events("request");
  const copy = await readFile(join(runtime.server.dataDir, "attachments", request?.attachments[0]?.file ?? ""));
  expect([...copy]).toEqual([...BYTES]);
  await becomes(() => keptFiles(runtime), undefined);
  await runtime.relaunch();
  expect([valueOf("composer"), shows("draft-file")]).toEqual(["", false]);
});

/** Sends the draft, and kills the app before it hears back. */
async function killWhileSending(runtime: Runtime, arrives: boolean): Promise<void> {
  const reached = new Promise((resolve) => runtime.hang("send", arrives, resolve));
  (await enabled("send")).click();
  await reached;
  await runtime.relaunch();
}

test.each([
  [true, "", []],
  [false, "What is 2 plus 2", ["a.txt"]],
])("after a kill during Send, a draft is in the journal (%s) or in the composer", async (arrives, text, files) => {
  const runtime = await launched();
  // The same words, sent earlier, are not taken for this request.
  await ask("What is 2 plus 2");
  await pick("files", new File([BYTES], "a.txt"));
  await becomes(() => keptFiles(runtime), expect.any(String));
  await fill("composer", "What is 2 plus 2");
  await killWhileSending(runtime, arrives);
  const state = async () => [valueOf("composer"), textsOf("draft-file"), (await runtime.requests()).length];
  expect(await state()).toEqual([text, files, arrives ? 2 : 1]);
  await runtime.relaunch();
  expect(await state()).toEqual([text, files, arrives ? 2 : 1]);
});

test("a second tap on Send neither sends again nor stops the task", async () => {
  const runtime = await scripted([hangs]);
  await fill("composer", "Tell me a story");
  const send = await enabled("send");
  // The second tap lands just as Stop takes the place of Send.
  const tapped = new Promise<void>((resolve) => {
    const observer = new MutationObserver(() => {
      const stop = screen.queryByTestId("stop");
      if (!stop) return;
      observer.disconnect();
      resolve(stop.click());
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  send.click();
  send.click();
  await tapped;
  await settled();
  await enabled("stop");
  expect([await runtime.requests(), await runtime.events("stop_requested"), turnStates()]).toEqual([
    ["Tell me a story"],
    [],
    ["active"],
  ]);
});

test("a new memo that was never saved is shown above the memos until it is", async () => {
  const runtime = await launched();
  await go("memo");
  await tap("add-item");
  await fill("item-text", "Bulbs go in the cellar");
  await settled();
  await runtime.relaunch();
  await go("memo");
  await becomes(() => textsOf("unsaved"), [expect.stringContaining("Bulbs go in the cellar")]);
  await tap("unsaved");
  await becomes(() => valueOf("item-text"), "Bulbs go in the cellar");
  await tap("submit");
  await becomes(() => textsOf("item"), ["Bulbs go in the cellar"]);
  await becomes(() => textsOf("unsaved"), []);
});
